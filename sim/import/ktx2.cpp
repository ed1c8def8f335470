// Version 2 of the Khronos texture container, plain or supercompressed with Zstandard.
#include <zstd.h>

#include <algorithm>
#include <cstddef>

#include "sim/import/format_codes.hpp"
#include "sim/import/ktx_keys.hpp"

namespace rastrum::importer {
namespace {

struct Ktx2Header {
  std::array<std::uint32_t, 3> identifier;
  std::uint32_t format, type_bytes;
  Shape shape;
  std::uint32_t scheme, descriptor_offset, descriptor_bytes, key_offset, key_bytes;
  std::uint64_t global_offset, global_bytes;
};

struct Level {
  std::uint64_t offset, size_bytes, uncompressed_bytes;
};

constexpr std::uint32_t kPlain = 0, kBasisLz = 1, kZstandard = 2, kZlib = 3;

FileFormat format_of(const InputFile& file, const Ktx2Header& header) {
  if (header.scheme != kPlain && header.scheme != kZstandard) {
    std::string name = fmt::format("scheme {} of", header.scheme);
    if (header.scheme == kBasisLz) name = "Basis Universal (BasisLZ)";
    if (header.scheme == kZlib) name = "zlib";
    throw file.error(offsetof(Ktx2Header, scheme), "{} supercompression is not supported", name);
  }
  if (const std::optional<FileFormat> format = vulkan_format(header.format)) return *format;
  constexpr std::uint64_t kColorModelOffset = 12;
  constexpr std::uint8_t kUastc = 166;
  const bool is_uastc =
      header.format == 0 && file.read<std::uint8_t>(header.descriptor_offset + kColorModelOffset,
                                                    "the format's descriptor") == kUastc;
  throw file.error(offsetof(Ktx2Header, format), "{} is not supported",
                   is_uastc ? "Basis Universal (UASTC)" : vulkan_name(header.format));
}

/// The output grows with what the stream really holds, not with what a header claims.
Bytes expand(const InputFile& file, const Level& level, const std::string& what) {
  const Bytes compressed = file.read(level.offset, level.size_bytes, what);
  const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context(ZSTD_createDCtx(),
                                                                     ZSTD_freeDCtx);
  Bytes bytes;
  ZSTD_inBuffer in{compressed.data(), compressed.size(), 0};
  ZSTD_outBuffer out{};
  std::size_t unfinished = 0;
  do {
    if (out.pos == bytes.size()) {
      bytes.resize(std::min(4 * out.pos + ZSTD_DStreamOutSize(), level.uncompressed_bytes + 1));
    }
    out = {bytes.data(), bytes.size(), out.pos};
    unfinished = ZSTD_decompressStream(context.get(), &out, &in);
    if (ZSTD_isError(unfinished) != 0) {
      throw file.error(level.offset, "{} is not valid Zstandard: {}", what,
                       ZSTD_getErrorName(unfinished));
    }
  } while (out.pos <= level.uncompressed_bytes &&
           (in.pos < in.size || (unfinished != 0 && out.pos == out.size)));
  if (unfinished != 0 || out.pos != level.uncompressed_bytes) {
    throw file.error(level.offset, "{} does not expand to its {} bytes", what,
                     level.uncompressed_bytes);
  }
  bytes.resize(out.pos);
  return bytes;
}

}  // namespace

Texture read_ktx2(const InputFile& file) {
  const auto header = file.read<Ktx2Header>(0, "the KTX2 header");
  Texture texture(file, offsetof(Ktx2Header, shape), header.shape, format_of(file, header));
  apply_ktx_keys(file, header.key_offset, header.key_bytes, false, texture);
  for (std::uint32_t index = 0; index < texture.resource.levels; ++index) {
    const std::uint64_t entry = sizeof(Ktx2Header) + index * sizeof(Level);
    const auto level = file.read<Level>(entry, "the index of levels");
    const std::string what = texture.describe(index);
    const bool is_plain = header.scheme == kPlain;
    const std::uint64_t stated = is_plain ? level.size_bytes : level.uncompressed_bytes;
    if (stated != texture.stored_bytes(index)) {
      throw file.error(entry, "{} takes {} bytes, not {}", what, texture.stored_bytes(index),
                       stated);
    }
    if (level.offset < sizeof(Ktx2Header) + texture.resource.levels * sizeof(Level)) {
      throw file.error(entry, "{} starts inside the header", what);
    }
    texture.append(index,
                   is_plain ? file.read(level.offset, stated, what) : expand(file, level, what));
  }
  return texture;
}

}  // namespace rastrum::importer
