#include "sim/import/ktx_keys.hpp"

#include <algorithm>

namespace rastrum::importer {
namespace {

/// Longer entries are other programs' data.
constexpr std::uint32_t kLongestKnownEntryBytes = 64;

void apply_swizzle(const Swizzles& outer, Swizzles& swizzle) {
  const Swizzles inner = swizzle;
  for (std::size_t i = 0; i < swizzle.size(); ++i) {
    swizzle[i] = outer[i] <= api::Swizzle::A ? inner[static_cast<int>(outer[i])] : outer[i];
  }
}

}  // namespace

void apply_ktx_keys(const InputFile& file, std::uint64_t offset, std::uint64_t size_bytes,
                    bool big_endian, Texture& texture) {
  constexpr std::string_view kWhat = "the list of keys and values";
  file.require(offset, size_bytes, kWhat);
  for (const std::uint64_t end = offset + size_bytes; offset + 4 <= end;) {
    const auto stored = file.read<std::uint32_t>(offset, kWhat);
    const std::uint32_t length = big_endian ? __builtin_bswap32(stored) : stored;
    if (length > end - offset - 4) {
      throw file.error(offset, "an entry of {} bytes runs past the end of {}", length, kWhat);
    }
    const Bytes entry = file.read(offset + 4, std::min(length, kLongestKnownEntryBytes), kWhat);
    const auto key_end = std::ranges::find(entry, 0);
    const std::string key(entry.begin(), key_end);
    std::string value(key_end, entry.end());
    std::erase(value, '\0');
    // "S=r,T=d" in version 1, and "rd" in version 2. Early writers had a capital O.
    if (key == "KTXorientation" || key == "KTXOrientation") {
      texture.right_to_left = value.find('l') != std::string::npos;
      texture.bottom_up = value.find('u') != std::string::npos;
    } else if (key == "KTXswizzle") {
      const std::optional<Swizzles> swizzle = parse_swizzle(value);
      if (!swizzle) throw file.error(offset, "KTXswizzle is not four of the letters rgba01");
      apply_swizzle(*swizzle, texture.format.swizzle);
    }
    offset += 4 + (std::uint64_t{length} + 3) / 4 * 4;
  }
}

}  // namespace rastrum::importer
