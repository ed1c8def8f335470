#include <flatbuffers/util.h>
#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>

#include "model/arch/error.hpp"
#include "sim/trace/entry.hpp"
#include "sim/trace/json.hpp"
#include "sim/trace/reader.hpp"

namespace rastrum::trace {
namespace {

using Texts = std::vector<std::string>;

std::string double_text(double value) {
  if (!std::isfinite(value))
    return fmt::format("\"{:#018x}\"", std::bit_cast<std::uint64_t>(value));
  // "-0" would be read as an integer.
  return value == 0 && std::signbit(value) ? "-0.0" : fmt::format("{}", value);
}

std::string float_text(float value) {
  if (std::isinf(value)) return fmt::format("\"{}\"", value);
  if (std::isnan(value)) return fmt::format("\"{:#010x}\"", std::bit_cast<std::uint32_t>(value));
  // JSON is read through a double, and rounding twice can miss the float.
  std::string shortest = fmt::format("{}", value);
  const bool survives =
      value != 0 && static_cast<float>(std::strtod(shortest.c_str(), nullptr)) == value;
  return survives ? shortest : double_text(value);
}

std::string quoted(std::string_view text) {
  std::string escaped;
  if (!flatbuffers::EscapeString(text.data(), text.size(), &escaped, false, true)) {
    throw InputError("the text is not UTF-8");
  }
  return escaped;
}

std::string lines_text(std::string_view text) {
  if (!text.ends_with('\n')) return quoted(text);
  Texts lines;
  while (!text.empty()) {
    const std::size_t end = text.find('\n');
    lines.push_back(quoted(text.substr(0, end)));
    text.remove_prefix(end + 1);
  }
  return fmt::format("[\n    {}\n  ]", fmt::join(lines, ",\n    "));
}

std::string hex_text(const flatbuffers::Vector<std::uint8_t>& bytes) {
  constexpr std::string_view kDigits = "0123456789abcdef";
  std::string text(2 * std::size_t{bytes.size()} + 2, '"');
  std::size_t at = 1;
  for (const std::uint8_t byte : bytes) {
    text[at++] = kDigits[byte >> 4];
    text[at++] = kDigits[byte & 15];
  }
  return text;
}

template <class Floats>
std::string floats_text(const Floats& values) {
  Texts texts;
  for (const float value : values) texts.push_back(float_text(value));
  return fmt::format("[{}]", fmt::join(texts, ", "));
}

std::vector<const reflection::Field*> in_order(const reflection::Object& object) {
  std::vector<const reflection::Field*> fields(object.fields()->size());
  for (const reflection::Field* field : *object.fields()) fields[field->id()] = field;
  return fields;
}

// A struct of floats is an array, one of integers an object. Empty if it has its default value.
std::string struct_text(const reflection::Object& object, const std::uint8_t* bytes) {
  const std::vector<const reflection::Field*> fields = in_order(object);
  if (fields[0]->type()->base_type() == reflection::Float) {
    if (std::count(bytes, bytes + object.bytesize(), 0) == object.bytesize()) return {};
    return floats_text(std::span(reinterpret_cast<const float*>(bytes), fields.size()));
  }
  Texts members;
  for (const reflection::Field* field : fields) {
    const auto value = flatbuffers::ReadScalar<std::int32_t>(bytes + field->offset());
    if (value == struct_default(*field)) continue;
    members.push_back(fmt::format("\"{}\": {}", field->name()->c_str(), value));
  }
  return members.empty() ? "" : fmt::format("{{{}}}", fmt::join(members, ", "));
}

std::string structs_text(const reflection::Object& object,
                         const flatbuffers::VectorOfAny& structs) {
  Texts texts;
  for (std::size_t i = 0; i < structs.size(); ++i) {
    const std::string text = struct_text(object, structs.Data() + i * object.bytesize());
    texts.push_back(text.empty() ? "{}" : text);
  }
  return fmt::format("[{}]", fmt::join(texts, ", "));
}

std::string field_text(const flatbuffers::Table& table, const reflection::Field& field) {
  using flatbuffers::GetFieldV;
  const reflection::Type& type = *field.type();
  switch (type.base_type()) {
    case reflection::Obj:
      return struct_text(*schema().objects()->Get(type.index()),
                         table.GetAddressOf(field.offset()));
    case reflection::String: return lines_text(flatbuffers::GetFieldS(table, field)->string_view());
    case reflection::Vector:
      if (type.element() == reflection::UByte)
        return hex_text(*GetFieldV<std::uint8_t>(table, field));
      if (type.element() == reflection::Obj)
        return structs_text(*schema().objects()->Get(type.index()),
                            *flatbuffers::GetFieldAnyV(table, field));
      if (type.element() == reflection::Float) return floats_text(*GetFieldV<float>(table, field));
      return fmt::format("[{}]",
                         fmt::join(std::span(GetFieldV<std::uint32_t>(table, field)->data(),
                                             GetFieldV<std::uint32_t>(table, field)->size()),
                                   ", "));
    case reflection::Float: return float_text(flatbuffers::GetFieldF<float>(table, field));
    case reflection::Double: return double_text(flatbuffers::GetFieldF<double>(table, field));
    case reflection::Bool: return flatbuffers::GetAnyFieldI(table, field) != 0 ? "true" : "false";
    // As text, because many JSON tools round 64-bit numbers.
    case reflection::ULong:
      return fmt::format("\"{:#018x}\"", flatbuffers::GetFieldI<std::uint64_t>(table, field));
    default: break;
  }
  const std::int64_t value = flatbuffers::GetAnyFieldI(table, field);
  const reflection::Enum* names = enum_of(field);
  if (names == nullptr) return fmt::format("{}", value);
  return quoted(names->values()->LookupByKey(value)->name()->string_view());
}

std::string command_text(flatbuffers::FlatBufferBuilder& builder, const api::Command& command) {
  const api::wire::Entry& entry = *api::wire::GetEntry(encode(builder, command).data());
  const auto& table = *static_cast<const flatbuffers::Table*>(entry.command());
  Texts members;
  for (const reflection::Field* field : in_order(table_of(entry.command_type()))) {
    if (!table.CheckField(field->offset())) continue;
    const std::string text = field_text(table, *field);
    if (!text.empty()) members.push_back(fmt::format("\"{}\": {}", field->name()->c_str(), text));
  }
  return fmt::format("{{\"{}\": {{{}}}}}", api::name(command), fmt::join(members, ", "));
}

}  // namespace

void dump_json(const std::string& trace_path, FrameRange frames,
               const std::function<void(std::string_view)>& output) {
  Reader reader(trace_path);
  frames = frames.within(reader.summary().frames, trace_path);
  flatbuffers::FlatBufferBuilder builder;
  std::string text = fmt::format("{{\"version\": {}, \"commands\": [", kVersion);
  const char* separator = "\n  ";
  while (const std::optional<api::Command> command = reader.next()) {
    if (reader.frame() > frames.last) break;
    if (reader.frame() < frames.first) continue;
    text += separator;
    text += reader.at_place([&] { return command_text(builder, *command); });
    separator = std::holds_alternative<api::EndFrame>(*command) ? ",\n\n  " : ",\n  ";
    if (text.size() >= 1U << 16) output(std::exchange(text, {}));
  }
  output(text + "\n]}\n");
}

}  // namespace rastrum::trace
