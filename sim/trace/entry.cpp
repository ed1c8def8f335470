#include "sim/trace/entry.hpp"

#include <type_traits>
#include <utility>

#include "firmware/api/commands_bfbs_generated.h"
#include "model/arch/error.hpp"

namespace rastrum::trace {
namespace {

namespace wire = api::wire;

template <std::size_t kIndex>
void unpack_if(const wire::Entry& entry, api::Command& command) {
  using Table = typename std::variant_alternative_t<kIndex, api::Command>::TableType;
  static_assert(static_cast<std::size_t>(wire::CommandTraits<Table>::enum_value) == kIndex + 1);
  if (entry.command_type() != wire::CommandTraits<Table>::enum_value) return;
  static_cast<const Table*>(entry.command())->UnPackTo(&command.emplace<kIndex>());
}

template <std::size_t... kIndices>
void unpack(const wire::Entry& entry, api::Command& command, std::index_sequence<kIndices...>) {
  (unpack_if<kIndices>(entry, command), ...);
}

void check_enums(const wire::Entry& entry) {
  const auto& table = *static_cast<const flatbuffers::Table*>(entry.command());
  for (const reflection::Field* field : *table_of(entry.command_type()).fields()) {
    const reflection::Enum* values = enum_of(*field);
    if (values == nullptr) continue;
    const std::int64_t value = flatbuffers::GetFieldI<std::uint8_t>(table, *field);
    if (values->values()->LookupByKey(value) == nullptr) {
      throw InputError("{} has the unknown {} {}", wire::EnumNameCommand(entry.command_type()),
                       field->name()->c_str(), value);
    }
  }
}

}  // namespace

std::span<const std::uint8_t> encode(flatbuffers::FlatBufferBuilder& builder,
                                     const api::Command& command, std::uint64_t repeats) {
  builder.Clear();
  const auto pack = [&]<class Native>(const Native& native) {
    return Native::TableType::Pack(builder, &native).Union();
  };
  const auto type = static_cast<wire::Command>(command.index() + 1);
  builder.Finish(wire::CreateEntry(builder, type, std::visit(pack, command), repeats));
  return {builder.GetBufferPointer(), builder.GetSize()};
}

Entry decode(std::span<const std::uint8_t> bytes) {
  flatbuffers::Verifier verifier(bytes.data(), bytes.size());
  if (!wire::VerifyEntryBuffer(verifier)) throw InputError("the command is malformed");
  const wire::Entry& entry = *wire::GetEntry(bytes.data());
  if (entry.command_type() == wire::Command::NONE || entry.command_type() > wire::Command::MAX ||
      entry.command() == nullptr) {
    throw InputError("unknown command {}", static_cast<int>(entry.command_type()));
  }
  check_enums(entry);
  Entry decoded{.repeats = entry.repeats()};
  unpack(entry, decoded.command, std::make_index_sequence<std::variant_size_v<api::Command>>());
  return decoded;
}

const reflection::Schema& schema() {
  return *reflection::GetSchema(wire::EntryBinarySchema::data());
}

const reflection::Object& table_of(wire::Command type) {
  static const reflection::Enum& commands =
      *schema().enums()->LookupByKey("rastrum.api.wire.Command");
  return *schema().objects()->Get(
      commands.values()->Get(static_cast<int>(type))->union_type()->index());
}

const reflection::Enum* enum_of(const reflection::Field& field) {
  const reflection::Type& type = *field.type();
  if (type.base_type() != reflection::UByte || type.index() < 0) return nullptr;
  return schema().enums()->Get(type.index());
}

std::int32_t struct_default(const reflection::Field& member) {
  const std::string_view name = member.name()->string_view();
  return name == "width" || name == "height" || name == "depth" ? 1 : 0;
}

}  // namespace rastrum::trace
