#include "firmware/api/values.hpp"

#include <bit>

#include "firmware/api/commands_generated.h"

namespace flatbuffers {

namespace api = rastrum::api;

api::wire::Vec3 Pack(const api::Vec3& value) { return std::bit_cast<api::wire::Vec3>(value); }
api::wire::Vec4 Pack(const api::Vec4& value) { return std::bit_cast<api::wire::Vec4>(value); }
api::wire::Rect Pack(const api::Rect& value) { return std::bit_cast<api::wire::Rect>(value); }
api::wire::Box Pack(const api::Box& value) { return std::bit_cast<api::wire::Box>(value); }
api::wire::Capture Pack(const api::Capture& value) {
  return std::bit_cast<api::wire::Capture>(value);
}
api::Capture UnPack(const api::wire::Capture& value) { return std::bit_cast<api::Capture>(value); }
api::Vec3 UnPack(const api::wire::Vec3& value) { return std::bit_cast<api::Vec3>(value); }
api::Vec4 UnPack(const api::wire::Vec4& value) { return std::bit_cast<api::Vec4>(value); }
api::Rect UnPack(const api::wire::Rect& value) { return std::bit_cast<api::Rect>(value); }
api::Box UnPack(const api::wire::Box& value) { return std::bit_cast<api::Box>(value); }

}  // namespace flatbuffers
