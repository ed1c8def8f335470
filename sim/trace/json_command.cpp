#include "sim/trace/json_command.hpp"

#include <fmt/format.h>

#include <bit>
#include <charconv>
#include <cmath>
#include <limits>

#include "model/arch/error.hpp"
#include "sim/trace/entry.hpp"

namespace rastrum::trace {
namespace {

using flatbuffers::FlatBufferBuilder;
using nlohmann::json;
using Bytes = std::vector<std::uint8_t>;

InputError expected(std::string_view what, const json& found) {
  return InputError("expected {}, found {:.40}", what,
                    found.is_structured() ? found.type_name() : found.dump());
}

template <class Named>
std::string names_of(const Named& items) {
  std::vector<std::string_view> names;
  for (const auto* item : items) names.push_back(item->name()->string_view());
  return fmt::format("{}", fmt::join(names, ", "));
}

const reflection::Field& field_of(const reflection::Object& object, const std::string& name) {
  const reflection::Field* field = object.fields()->LookupByKey(name.c_str());
  if (field == nullptr || field->name()->string_view() != name) {
    throw InputError("unknown field '{}': there are {}", name, names_of(*object.fields()));
  }
  return *field;
}

template <class Integer>
bool parse_hex(std::string_view digits, Integer& value) {
  const auto [end, error] = std::from_chars(digits.begin(), digits.end(), value, 16);
  return error == std::errc() && end == digits.end();
}

template <class Integer>
bool parse_hex_string(const json& text, Integer& value) {
  if (!text.is_string()) return false;
  const std::string_view view = text.get_ref<const std::string&>();
  return view.starts_with("0x") && parse_hex(view.substr(2), value);
}

template <std::integral T>
T number(const json& value) {
  if (value.is_number_unsigned()) {
    if (std::in_range<T>(value.get<std::uint64_t>())) return value.get<T>();
  } else if (value.is_number_integer()) {
    if (std::in_range<T>(value.get<std::int64_t>())) return value.get<T>();
  } else if (T parsed{}; parse_hex_string(value, parsed)) {
    return parsed;
  }
  using Limits = std::numeric_limits<T>;
  throw expected(fmt::format("an integer from {} to {}", Limits::min(), Limits::max()), value);
}

template <std::floating_point T>
T number(const json& value) {
  using Limits = std::numeric_limits<T>;
  if (value.is_number() && std::isfinite(value.get<T>())) return value.get<T>();
  if (value == "inf") return Limits::infinity();
  if (value == "-inf") return -Limits::infinity();
  if (value == "nan") return Limits::quiet_NaN();
  std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t> bits{};
  if (parse_hex_string(value, bits)) return std::bit_cast<T>(bits);
  throw expected(R"(a float, "inf", "-inf", "nan" or bits such as "0x3f800000")", value);
}

template <class T>
std::vector<T> numbers(const json& values) {
  if (!values.is_array()) throw expected("an array", values);
  std::vector<T> result;
  for (const json& value : values) result.push_back(number<T>(value));
  return result;
}

template <class T>
Bytes bytes_of(const std::vector<T>& values) {
  const auto* start = reinterpret_cast<const std::uint8_t*>(values.data());
  return {start, start + values.size() * sizeof(T)};
}

Bytes data(const json& value) {
  if (value.is_array()) return numbers<std::uint8_t>(value);
  if (value.is_object() && value.size() == 1) {
    if (value.contains("float32")) return bytes_of(numbers<float>(value.front()));
    if (value.contains("uint32")) return bytes_of(numbers<std::uint32_t>(value.front()));
    if (value.contains("uint16")) return bytes_of(numbers<std::uint16_t>(value.front()));
  }
  if (!value.is_string()) {
    throw expected(R"(hex digits, an array of bytes, or {"float32"|"uint32"|"uint16": [...]})",
                   value);
  }
  std::string digits = value.get<std::string>();
  std::erase(digits, ' ');
  if (digits.size() % 2 != 0) throw InputError("an odd number of hex digits");
  Bytes bytes(digits.size() / 2);
  for (std::size_t index = 0; index < bytes.size(); ++index) {
    const std::string_view pair(&digits[2 * index], 2);
    if (!parse_hex(pair, bytes[index])) throw InputError("byte {} is not two hex digits", index);
  }
  return bytes;
}

std::string text(const json& value) {
  if (value.is_string()) return value.get<std::string>();
  if (!value.is_array()) throw expected("text, or an array of lines", value);
  std::string joined;
  for (const json& line : value) {
    if (!line.is_string()) throw expected("a line of text", line);
    joined += line.get<std::string>() + '\n';
  }
  return joined;
}

Bytes struct_bytes(const reflection::Object& object, const json& value) {
  const auto& members = *object.fields();
  if (members[0]->type()->base_type() == reflection::Float) {
    const std::vector<float> floats = numbers<float>(value);
    if (floats.size() != members.size()) {
      throw InputError("expected {} numbers, found {}", members.size(), floats.size());
    }
    return bytes_of(floats);
  }
  if (!value.is_object()) throw expected("an object with " + names_of(members), value);
  std::vector<std::int32_t> words(members.size());
  for (const reflection::Field* member : members) words[member->id()] = struct_default(*member);
  for (auto member = value.begin(); member != value.end(); ++member) {
    words[field_of(object, member.key()).id()] = number<std::int32_t>(*member);
  }
  return bytes_of(words);
}

const reflection::EnumVal& enum_value(const reflection::Enum& values, const json& name) {
  for (const reflection::EnumVal* value : *values.values()) {
    if (name == value->name()->c_str()) return *value;
  }
  throw expected("one of " + names_of(*values.values()), name);
}

// 0 for a field that lies inside the table.
flatbuffers::uoffset_t add_outside(FlatBufferBuilder& builder, const reflection::Type& type,
                                   const json& value) {
  if (type.base_type() == reflection::String) return builder.CreateString(text(value)).o;
  if (type.base_type() != reflection::Vector) return 0;
  if (type.element() == reflection::UByte) return builder.CreateVector(data(value)).o;
  if (type.element() == reflection::Float) return builder.CreateVector(numbers<float>(value)).o;
  if (type.element() != reflection::Obj)
    return builder.CreateVector(numbers<std::uint32_t>(value)).o;
  if (!value.is_array()) throw expected("an array of objects", value);
  const reflection::Object& object = *schema().objects()->Get(type.index());
  std::uint8_t* next = nullptr;
  const flatbuffers::uoffset_t vector =
      builder.CreateUninitializedVector(value.size(), object.bytesize(), &next);
  for (const json& element : value)
    next = std::ranges::copy(struct_bytes(object, element), next).out;
  return vector;
}

void add_inside(FlatBufferBuilder& builder, const reflection::Field& field, const json& value) {
  const auto add = [&](auto scalar) { builder.AddElement(field.offset(), scalar); };
  if (const reflection::Enum* values = enum_of(field)) {
    return add(static_cast<std::uint8_t>(enum_value(*values, value).value()));
  }
  switch (field.type()->base_type()) {
    case reflection::Bool:
      if (!value.is_boolean()) throw expected("true or false", value);
      return add(static_cast<std::uint8_t>(value.get<bool>()));
    case reflection::UByte: return add(number<std::uint8_t>(value));
    case reflection::UShort: return add(number<std::uint16_t>(value));
    case reflection::Int: return add(number<std::int32_t>(value));
    case reflection::UInt: return add(number<std::uint32_t>(value));
    case reflection::ULong: return add(number<std::uint64_t>(value));
    case reflection::Float: return add(number<float>(value));
    case reflection::Double: return add(number<double>(value));
    default: break;
  }
  const Bytes bytes = struct_bytes(*schema().objects()->Get(field.type()->index()), value);
  builder.Align(sizeof(std::uint32_t));
  builder.PushBytes(bytes.data(), bytes.size());
  builder.TrackField(field.offset(), builder.GetSize());
}

api::wire::Command command_type(const std::string& name) {
  const std::span types = std::span(api::wire::EnumValuesCommand()).subspan(1);
  for (const api::wire::Command type : types) {
    if (name == api::wire::EnumNameCommand(type)) return type;
  }
  throw InputError("unknown command '{}': there are {}", name,
                   fmt::join(std::span(api::wire::EnumNamesCommand() + 1, types.size()), ", "));
}

}  // namespace

api::Command command_from_json(const json& command, std::string& field_name) {
  if (!command.is_object() || command.size() != 1 || !command.front().is_object()) {
    throw InputError(R"(expected one command, such as {{"Draw": {{"count": 3}}}})");
  }
  const api::wire::Command type = command_type(command.begin().key());
  const json& fields = command.front();
  const auto for_each_field = [&](const auto& add) {
    for (auto value = fields.begin(); value != fields.end(); ++value) {
      field_name = value.key();
      add(field_of(table_of(type), field_name), *value);
    }
  };

  // FlatBuffers wants vectors and strings before the table that points to them.
  FlatBufferBuilder builder;
  std::vector<flatbuffers::uoffset_t> outside(table_of(type).fields()->size());
  for_each_field([&](const reflection::Field& field, const json& value) {
    outside[field.id()] = add_outside(builder, *field.type(), value);
  });
  const flatbuffers::uoffset_t start = builder.StartTable();
  for_each_field([&](const reflection::Field& field, const json& value) {
    if (outside[field.id()] == 0) return add_inside(builder, field, value);
    builder.AddOffset(field.offset(), flatbuffers::Offset<void>(outside[field.id()]));
  });
  builder.Finish(api::wire::CreateEntry(builder, type, builder.EndTable(start)));
  field_name.clear();
  return decode({builder.GetBufferPointer(), builder.GetSize()}).command;
}

}  // namespace rastrum::trace
