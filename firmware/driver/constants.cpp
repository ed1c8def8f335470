#include "firmware/driver/constants.hpp"

#include <bit>
#include <cstring>

#include "model/arch/error.hpp"

namespace rastrum::driver {

ByteRange block_range(const api::SetUniformBlock& block, const Storage& buffer) {
  if (block.offset_bytes % 16 != 0) {
    throw InputError("uniform block {}: the offset {} is not a multiple of 16", block.slot,
                     block.offset_bytes);
  }
  const std::uint32_t begin = std::min(block.offset_bytes, buffer.size_bytes());
  return {begin, begin + std::min(block.size_bytes, buffer.size_bytes() - begin)};
}

void Constants::gather(const compiler::Program& program, std::int32_t target_height) {
  const std::vector<float>& values = state_.constants[stage_].values;
  words_.assign(values.begin(),
                values.begin() + std::min<std::size_t>(values.size(), program.user_constants));
  words_.resize(program.user_constants);
  for (const compiler::DriverConstant& constant : program.driver_constants) {
    words_.push_back(value(constant, target_height));
  }
}

float Constants::value(const compiler::DriverConstant& constant, std::int32_t target_height) {
  using enum compiler::DriverConstant::Kind;
  switch (constant.kind) {
    case kClipPlane: return state_.clip_planes.at(constant.slot).plane.at(constant.word);
    case kUniform: return uniform(state_.uniform_blocks[stage_].at(constant.slot), constant.word);
    case kSamples: {
      const std::uint32_t id = state_.textures[stage_].at(constant.slot).resource;
      return std::bit_cast<float>(id != 0 ? resources_.at(id).description.samples : 1U);
    }
    case kTargetHeight: break;
  }
  return static_cast<float>(target_height);
}

float Constants::uniform(const api::SetUniformBlock& block, std::uint32_t word) {
  float bits = 0;
  if (block.buffer == 0) return bits;
  const Storage& buffer = resources_.buffer(block.buffer);
  const ByteRange range = block_range(block, buffer);
  if (4 * (word + 1) > range.size()) return bits;
  if (buffer.pending().written) batch_.submit();
  std::memcpy(&bits, &buffer.bytes()[range.begin + 4 * word], sizeof(bits));
  return bits;
}

}  // namespace rastrum::driver
