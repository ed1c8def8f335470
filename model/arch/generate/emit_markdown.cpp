#include <fmt/format.h>

#include "model/arch/generate/contract.hpp"

namespace rastrum::generate {
namespace {

using fmt::format;

std::string key_row(const Contract& contract, const Key& key) {
  std::string fallback = std::to_string(key.fallback);
  std::string legal =
      format("{} to {}{}", key.minimum, key.maximum, key.power_of_two ? ", a power of two" : "");
  if (const Type* type = contract.find_type(key.type)) {
    fallback = format("`{}`", type->values.at(key.fallback).name);
    legal.clear();
    for (const Named& value : type->values) {
      legal += format("{}`{}`", legal.empty() ? "" : ", ", value.name);
    }
  }
  return format("| `{}` | {} | {} | {} |\n", key.name, fallback, legal, key.doc);
}

}  // namespace

std::string markdown_reference(const Contract& contract) {
  std::string text =
      "# Reference tables\n\nGenerated from `model/arch/contract/` by `./dev format`.\n\n"
      "## Config keys\n\n| Key | Default | Legal values | Meaning |\n|---|---|---|---|\n";
  for (const Key& key : contract.keys) text += key_row(contract, key);
  text += "\nA config must also satisfy:\n\n";
  for (const std::string& rule : contract.rules) {
    text += format("- `{}`\n", spell_keys(rule, [](const std::string& key) { return key; }));
  }
  text += "\n## Counters of the units\n\n| Counter | Counts | Levels |\n|---|---|---|\n";
  for (const Instance& instance : contract.instances) {
    for (const Counter& counter : instance.unit->counters) {
      text += format("| `{}` | {} {} | {} |\n", full_name(instance, counter), counter.unit,
                     counter.doc, counter.timed ? "TLM, RTL" : "all");
    }
  }
  text += "\n## Constants\n\n| Name | Value | Meaning |\n|---|---|---|\n";
  for (const Constant& constant : contract.constants) {
    text += format("| `{}` | {} | {} |\n", constant.name, constant.value, constant.doc);
  }
  const Type& opcodes = *contract.find_type("opcode");
  text += format("\n## Opcodes\n\n{}\n\n| Opcode | Effect |\n|---|---|\n", opcodes.doc);
  for (const Named& opcode : opcodes.values)
    text += format("| `{}` | {} |\n", opcode.name, opcode.doc);
  return text;
}

}  // namespace rastrum::generate
