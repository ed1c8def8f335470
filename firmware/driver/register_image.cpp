#include "firmware/driver/register_image.hpp"

#include <algorithm>

namespace rastrum::driver {
namespace {

using Words = std::span<std::uint32_t>;

/// Replaces `count` bits of `words`, from bit `position` on.
void splice(Words words, unsigned position, std::span<const std::uint32_t> bits, unsigned count) {
  const unsigned shift = position % 32;
  for (unsigned done = 0; done < count; done += 32) {
    const std::uint64_t mask = ((1ULL << std::min(count - done, 32U)) - 1) << shift;
    const std::uint64_t value = std::uint64_t{bits[done / 32]} << shift;
    const std::size_t index = (position + done) / 32;
    words[index] = (words[index] & ~mask) | value;
    if (mask >> 32 != 0) words[index + 1] = (words[index + 1] & ~(mask >> 32)) | value >> 32;
  }
}

template <arch::Struct Part>
void update(Words words, unsigned position, const Part& part, Part& last) {
  // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): other padding only costs time.
  if (std::memcmp(&part, &last, sizeof(Part)) == 0) return;
  if constexpr (std::is_same_v<Part, arch::TextureState>) {
    Part::for_each_field(
        [&](arch::Field field, const auto& parts, auto& last_parts) {
          for (std::size_t i = 0; i < parts.size(); ++i, position += field.bits) {
            update(words, position, parts[i], last_parts[i]);
          }
        },
        part, last);
  } else {
    splice(words, position, arch::pack(part), Part::kBits);
    std::memcpy(&last, &part, sizeof(Part));
  }
}

}  // namespace

const arch::Packed<arch::Registers>& RegisterImage::pack(const arch::Registers& registers) {
  unsigned position = 0;
  arch::Registers::for_each_field(
      [&](arch::Field field, const auto& part, auto& last) {
        update(words_, position, part, last);
        position += field.bits;
      },
      registers, last_);
  return words_;
}

}  // namespace rastrum::driver
