#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <set>

#include "model/arch/generate/contract.hpp"

namespace rastrum::generate {
namespace {

using fmt::format;

std::string config_member(const std::string& key) { return "config." + key; }

std::string wrap(const std::set<std::string>& includes, const std::string& body) {
  std::string text =
      "// Generated from model/arch/contract/.\n#pragma once\n\n"
      "#include \"model/arch/reflection.hpp\"\n";
  for (const std::string& file : includes) {
    text += format("#include \"model/arch/contract/{}.hpp\"\n", file);
  }
  return text + "\nnamespace rastrum::arch {\n\n" + body + "}  // namespace rastrum::arch\n";
}

std::string doc_line(const std::string& doc) { return doc.empty() ? "" : "/// " + doc + "\n"; }
std::string doc_tail(const std::string& doc) { return doc.empty() ? "" : "  ///< " + doc; }

std::string field_type(const Contract& contract, const Field& field) {
  std::string type = camel(field.type);
  if (field.type == "f32") {
    type = "float";
  } else if (field.type == "u1") {
    type = "bool";
  } else if (contract.find_type(field.type) == nullptr) {
    const auto bits = std::bit_ceil<std::uint64_t>(std::max(8L, contract.bits_of(field.type)));
    type = format("std::{}int{}_t", field.type[0] == 'u' ? "u" : "", bits);
  }
  for (std::size_t i = field.extents.size(); i-- > 0;) {
    type = format("std::array<{}, {}>", type, field.extents[i]);
  }
  return type;
}

std::string enum_text(const Type& type) {
  std::string values;
  std::string names;
  for (const Named& value : type.values) {
    values += format("  k{},{}\n", camel(value.name), doc_tail(value.doc));
    names += format("\"{}\", ", value.name);
  }
  return format(
      "{0}enum class {1} : std::uint8_t {{\n{2}}};\n"
      "template <>\ninline constexpr std::array<std::string_view, {3}> kNames<{1}>{{{4}}};\n\n",
      doc_line(type.doc), camel(type.name), values, type.values.size(), names);
}

std::string struct_text(const Contract& contract, const Type& type) {
  std::string members;
  std::string visits;
  for (const Field& field : type.fields) {
    members += format("  {} {};{}\n", field_type(contract, field), field.name, doc_tail(field.doc));
    visits += format("    visit(Field{{\"{0}\", {1}}}, objects.{0}...);\n", field.name,
                     contract.bits_of(field.type));
  }
  return format(
      "{}struct {} {{\n{}\n  static constexpr unsigned kBits = {};\n"
      "  static void for_each_field(auto&& visit, auto&... objects) {{\n{}  }}\n}};\n\n",
      doc_line(type.doc), camel(type.name), members, contract.bits_of(type.name), visits);
}

std::string types_text(const Contract& contract, const std::string& file,
                       std::set<std::string>& includes) {
  std::string text;
  for (const Type& type : contract.types) {
    if (type.file != file) continue;
    text += type.values.empty() ? struct_text(contract, type) : enum_text(type);
    for (const Field& field : type.fields) {
      if (const Type* used = contract.find_type(field.type)) includes.insert(used->file);
    }
  }
  return text;
}

std::string stream_visit(const Port& port, const std::string& producer,
                         const std::string& consumer) {
  return format(
      "    visit(StreamInfo{{\"{0}\", \"{1}\", \"{2}\", Role::k{3}, {4}}}, owners.{0}...);\n",
      port.name, producer, consumer, camel(port.role), spell_keys(port.depth, config_member));
}

std::string counter_visit(const std::string& name, const Counter& counter,
                          const std::string& path) {
  return format("    visit(CounterInfo{{\"{}\", {}}}, owners.{}{}...);\n", name, counter.timed,
                path, snake(counter.name));
}

constexpr const char* kUnitTemplate = R"(struct {name}Unit {{
  static constexpr std::string_view kName = "{unit}";

  struct Counters {{
{counters}  }};

  template <template <class> class Stream>
  struct Ports {{
    const Config& config;
    Memory& memory;
    Counters& counters;
{references}  }};

  /// The streams of the unit on its own.
  template <template <class> class Stream>
  struct Streams {{
{members}
    Ports<Stream> ports(const Config& config, Memory& memory, Counters& counters) {{
      return {{config, memory, counters{arguments}}};
    }}
  }};

  static void for_each_stream([[maybe_unused]] const auto& config, auto&& visit, auto&... owners) {{
{stream_visits}  }}
  static void for_each_counter(auto&& visit, auto&... owners) {{
{counter_visits}  }}
}};

)";

std::string unit_text(const Unit& unit) {
  std::string counters, counter_visits, references, members, arguments, stream_visits;
  for (const Counter& counter : unit.counters) {
    counters += format("    std::uint64_t {} = 0;{}\n", snake(counter.name), doc_tail(counter.doc));
    counter_visits += counter_visit(snake(counter.name), counter, "");
  }
  for (const Port& port : unit.ports) {
    references += format("    Stream<{}>& {};\n", camel(port.type), port.name);
    members += format("    Stream<{}> {};\n", camel(port.type), port.name);
    arguments += ", " + port.name;
    stream_visits += port.is_input ? stream_visit(port, "host", unit.name)
                                   : stream_visit(port, unit.name, "host");
  }
  return format(fmt::runtime(kUnitTemplate), fmt::arg("name", camel(unit.name)),
                fmt::arg("unit", unit.name), fmt::arg("counters", counters),
                fmt::arg("references", references), fmt::arg("members", members),
                fmt::arg("arguments", arguments), fmt::arg("stream_visits", stream_visits),
                fmt::arg("counter_visits", counter_visits));
}

constexpr const char* kPipelineTemplate = R"(struct Pipeline {{
  struct Counters {{
{counters}  }};

  template <template <class> class Stream>
  struct Streams {{
{members}  }};

  static void for_each_stream(const Config& config, auto&& visit, auto&... owners) {{
{stream_visits}  }}
  static void for_each_counter(auto&& visit, auto&... owners) {{
{counter_visits}  }}
  /// Calls `visit(name, unit, ports)` in pipeline order.
  template <template <class> class Stream>
  static void for_each_instance(const Config& config, Memory& memory, Counters& counters,
                                Streams<Stream>& streams, auto&& visit) {{
{instance_visits}  }}
}};

)";

}  // namespace

std::string cpp_header(const Contract& contract, const std::string& file) {
  std::set<std::string> includes;
  std::string text;
  for (const Constant& constant : contract.constants) {
    if (constant.file != file) continue;
    text += format("{}inline constexpr std::uint32_t k{} = {};\n\n", doc_line(constant.doc),
                   camel(constant.name), constant.value);
  }
  text += types_text(contract, file, includes);
  for (const auto& [name, unit] : contract.units) {
    if (unit.file != file) continue;
    text += unit_text(unit);
    for (const Port& port : unit.ports) includes.insert(contract.find_type(port.type)->file);
  }
  includes.erase(file);
  return wrap(includes, text);
}

std::string cpp_config(const Contract& contract) {
  std::set<std::string> includes;
  std::map<std::string, std::string> groups;
  std::string visits;
  for (const Key& key : contract.keys) {
    const std::size_t dot = key.name.find('.');
    groups[key.name.substr(0, dot)] +=
        format("    {} {}{{{}}};{}\n", key.type.empty() ? "std::uint32_t" : camel(key.type),
               key.name.substr(dot + 1), key.fallback, doc_tail(key.doc));
    visits += format("    visit(KeyInfo{{\"{0}\", {1}, {2}, {3}, {4}}}, configs.{0}...);\n",
                     key.name, key.minimum, key.maximum, key.power_of_two, key.in_rtl);
  }
  std::string text = types_text(contract, "config", includes) + "struct Config {\n";
  for (const auto& [group, members] : groups) {
    text += format("  struct {{\n{}  }} {};\n", members, group);
  }
  text +=
      format("\n  static void for_each_key(auto&& visit, auto&... configs) {{\n{}  }}\n", visits);
  text += "  /// Calls `visit(rule, holds)` for each rule that ties keys together.\n";
  text += "  static void for_each_rule(auto&& visit, const Config& config) {\n";
  for (const std::string& rule : contract.rules) {
    text += format("    visit(\"{}\", {});\n",
                   spell_keys(rule, [](const std::string& key) { return key; }),
                   spell_keys(rule, config_member));
  }
  return wrap(includes, text + "  }\n};\n\n");
}

std::string cpp_pipeline(const Contract& contract) {
  std::set<std::string> includes{"config"};
  std::string counters, counter_visits, members, stream_visits, instance_visits;
  for (const Stream& stream : contract.streams) {
    members += format("    Stream<{}> {};\n", camel(stream.type), stream.name);
    stream_visits += stream_visit(stream, stream.producer, stream.consumer);
  }
  for (const Instance& instance : contract.instances) {
    const std::string unit = camel(instance.unit->name) + "Unit";
    includes.insert(instance.unit->file);
    counters += format("    {}::Counters {};\n", unit, instance.name);
    for (const Counter& counter : instance.unit->counters) {
      counter_visits += counter_visit(full_name(instance, counter), counter, instance.name + ".");
    }
    instance_visits += format(
        "    visit(\"{0}\", {1}{{}},\n"
        "          {1}::Ports<Stream>{{config, memory, counters.{0}, streams.{2}}});\n",
        instance.name, unit, fmt::join(instance.streams, ", streams."));
  }
  return wrap(includes,
              format(fmt::runtime(kPipelineTemplate), fmt::arg("counters", counters),
                     fmt::arg("members", members), fmt::arg("stream_visits", stream_visits),
                     fmt::arg("counter_visits", counter_visits),
                     fmt::arg("instance_visits", instance_visits)));
}

}  // namespace rastrum::generate
