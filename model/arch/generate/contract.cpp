#include "model/arch/generate/contract.hpp"

#include <algorithm>
#include <bit>

#include "model/arch/error.hpp"

namespace rastrum::generate {

const Type* Contract::find_type(const std::string& name) const {
  const auto found = std::ranges::find(types, name, &Type::name);
  return found == types.end() ? nullptr : &*found;
}

std::int64_t Contract::bits_of(const std::string& type) const {
  const Type* named = find_type(type);
  if (named == nullptr) {
    if (type.size() < 2 || std::isdigit(type[1]) == 0) throw InputError("unknown type {}", type);
    return std::stoi(type.substr(1));
  }
  if (!named->values.empty()) return std::max<int>(1, std::bit_width(named->values.size() - 1));
  std::int64_t total = 0;
  for (const Field& field : named->fields) {
    std::int64_t bits = bits_of(field.type);
    for (const std::int64_t extent : field.extents) bits *= extent;
    total += bits;
  }
  return total;
}

std::vector<Stream> Contract::streams_with_role(const std::string& role) const {
  std::vector<Stream> found;
  std::ranges::copy_if(streams, std::back_inserter(found),
                       [&](const Stream& stream) { return stream.role == role; });
  return found;
}

std::string camel(const std::string& name) {
  std::string result;
  bool starts_word = true;
  for (const char letter : snake(name)) {
    if (letter != '_') result += starts_word ? static_cast<char>(std::toupper(letter)) : letter;
    starts_word = letter == '_';
  }
  return result;
}

std::string snake(std::string name) {
  std::ranges::replace(name, '.', '_');
  return name;
}

std::string spell_keys(const std::string& expression, std::string (*spell)(const std::string&)) {
  const std::size_t open = expression.find('{');
  if (open == std::string::npos) return expression;
  const std::size_t close = expression.find('}');
  return expression.substr(0, open) + spell(expression.substr(open + 1, close - open - 1)) +
         spell_keys(expression.substr(close + 1), spell);
}

std::string full_name(const Instance& instance, const Counter& counter) {
  if (counter.name.find('.') == std::string::npos) return instance.name + "." + counter.name;
  const std::string& unit = instance.unit->name;
  return counter.name.starts_with(unit) ? instance.name + counter.name.substr(unit.size())
                                        : counter.name;
}

}  // namespace rastrum::generate
