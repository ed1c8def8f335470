#pragma once

#include <flatbuffers/reflection.h>

#include <cstdint>
#include <span>

#include "firmware/api/commands.hpp"

// One command as a flatbuffer, and the schema's own description of it.
namespace rastrum::trace {

/// The bytes belong to `builder`, and last until its next use.
std::span<const std::uint8_t> encode(flatbuffers::FlatBufferBuilder& builder,
                                     const api::Command& command, std::uint64_t repeats = 0);

struct Entry {
  api::Command command;
  std::uint64_t repeats = 0;
};

/// Throws InputError unless the flatbuffer is sound and its enum values are known.
Entry decode(std::span<const std::uint8_t> bytes);

const reflection::Schema& schema();
const reflection::Object& table_of(api::wire::Command type);

/// Null if the field is not an enum.
const reflection::Enum* enum_of(const reflection::Field& field);

/// The value of a struct's integer member in api::Box{} or api::Rect{}.
std::int32_t struct_default(const reflection::Field& member);

}  // namespace rastrum::trace
