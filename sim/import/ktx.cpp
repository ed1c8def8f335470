// Version 1 of the Khronos texture container, in either byte order.
#include <algorithm>
#include <bit>
#include <cstddef>

#include "sim/import/format_codes.hpp"
#include "sim/import/ktx_keys.hpp"

namespace rastrum::importer {
namespace {

struct Header {
  std::array<std::uint32_t, 3> identifier;
  std::uint32_t endianness, type, type_bytes, order, internal_format, base_format;
  Shape shape;
  std::uint32_t key_bytes;
};

constexpr std::uint32_t kEndianness = 0x04030201;
constexpr std::uint32_t kRowAlignment = 4;

void reverse_words(std::span<std::uint8_t> bytes, std::size_t word_bytes) {
  for (; bytes.size() >= word_bytes; bytes = bytes.subspan(word_bytes)) {
    std::ranges::reverse(bytes.first(word_bytes));
  }
}

}  // namespace

Texture read_ktx(const InputFile& file) {
  auto raw = file.read<std::array<std::uint8_t, sizeof(Header)>>(0, "the KTX header");
  const bool big_endian = std::bit_cast<Header>(raw).endianness != kEndianness;
  if (big_endian) reverse_words(raw, 4);
  const auto header = std::bit_cast<Header>(raw);
  if (header.endianness != kEndianness) {
    throw file.error(offsetof(Header, endianness), "the KTX header has no valid byte order");
  }
  const std::optional<FileFormat> format =
      gl_format(header.type, header.order, header.internal_format);
  if (!format) {
    throw file.error(offsetof(Header, type), "{} is not supported",
                     gl_name(header.type, header.order, header.internal_format));
  }
  const bool swaps_texels = big_endian && header.type != 0;
  if (swaps_texels && (!std::has_single_bit(header.type_bytes) || header.type_bytes > 4 ||
                       format->row_bytes(1) % header.type_bytes != 0)) {
    throw file.error(offsetof(Header, type_bytes), "{} cannot have a glTypeSize of {}",
                     format->name(), header.type_bytes);
  }
  Texture texture(file, offsetof(Header, shape), header.shape, *format);
  apply_ktx_keys(file, sizeof(Header), header.key_bytes, big_endian, texture);

  // A cube that is not an array states the size of one face.
  const std::uint32_t parts = texture.resource.target == api::Target::Cube ? 6 : 1;
  std::uint64_t offset = sizeof(Header) + std::uint64_t{header.key_bytes};
  for (std::uint32_t level = 0; level < texture.resource.levels; ++level) {
    const std::string what = texture.describe(level);
    const auto stored = file.read<std::uint32_t>(offset, "the size of " + what);
    const std::uint64_t part_bytes = big_endian ? __builtin_bswap32(stored) : stored;
    // Some writers leave out the padding of rows.
    const std::uint32_t alignment =
        parts * part_bytes == texture.stored_bytes(level) ? 1 : kRowAlignment;
    if (parts * part_bytes != texture.stored_bytes(level, alignment)) {
      throw file.error(offset, "{} takes {} bytes, not {}", what,
                       texture.stored_bytes(level, alignment) / parts, part_bytes);
    }
    offset += sizeof stored;
    const std::uint64_t stride = (part_bytes + 3) / 4 * 4;
    file.require(offset, (parts - 1) * stride + part_bytes, what);
    for (std::uint32_t part = 0; part < parts; ++part, offset += stride) {
      Bytes rows = file.read(offset, part_bytes, what);
      if (swaps_texels) reverse_words(rows, header.type_bytes);
      texture.append(level, rows, alignment);
    }
  }
  return texture;
}

}  // namespace rastrum::importer
