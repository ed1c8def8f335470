// DirectDraw Surface files, with or without the DX10 header.
#include <algorithm>
#include <bit>
#include <cctype>
#include <cstddef>

#include "sim/import/format_codes.hpp"
#include "sim/import/texture.hpp"

namespace rastrum::importer {
namespace {

using enum api::Format;
using Masks = std::array<std::uint32_t, 4>;

struct DdsHeader {
  std::uint32_t magic, size_bytes, flags, height, width, pitch, depth, levels;
  std::array<std::uint32_t, 11> reserved;
  std::uint32_t format_size_bytes, format_flags, code, bits;
  Masks masks;
  std::uint32_t caps, caps2;
  std::array<std::uint32_t, 3> unused;
};

struct Dx10Header {
  std::uint32_t format, dimension, flags, layers, alpha_mode;
};

constexpr std::uint32_t kHasAlpha = 0x1, kOnlyAlpha = 0x2, kHasCode = 0x4, kYuv = 0x200;
constexpr std::uint32_t kLuminance = 0x20000, kSigned = 0x80000;
constexpr std::uint32_t kAllFacesFlags = 0xfc00, kVolume = 0x200000;
constexpr std::uint32_t kDx10Cube = 0x4, kDx10Line = 2, kDx10Volume = 4;

constexpr std::uint32_t four_cc(std::string_view text) {
  return text[0] | text[1] << 8 | text[2] << 16 | text[3] << 24;
}

std::string code_name(std::uint32_t code) {
  const auto letters = std::bit_cast<std::array<unsigned char, 4>>(code);
  if (!std::ranges::all_of(letters, [](int letter) { return std::isprint(letter) != 0; })) {
    return fmt::format("D3DFORMAT {}", code);
  }
  return fmt::format("FourCC {}", std::string(letters.begin(), letters.end()));
}

FileFormat coded_format(const InputFile& file, std::uint32_t code) {
  switch (code) {
    case four_cc("DXT1"): return {Bc1Rgba};
    case four_cc("DXT2"):
    case four_cc("DXT3"): return {Bc2};
    case four_cc("DXT4"):
    case four_cc("DXT5"): return {Bc3};
    case four_cc("RXGB"): return swizzled(Bc3, "agb1");
    case four_cc("ATI1"):
    case four_cc("BC4U"): return {Bc4};
    case four_cc("BC4S"): return {Bc4Snorm};
    case four_cc("ATI2"):
    case four_cc("BC5U"): return {Bc5};
    case four_cc("BC5S"): return {Bc5Snorm};
    case four_cc("ETC "):
    case four_cc("ETC1"): return {Etc1};
    case 36: return {Rgba16};
    case 110: return {Rgba16Snorm};
    case 111: return {R16Float};
    case 112: return {Rg16Float};
    case 113: return {Rgba16Float};
    case 114: return {R32Float};
    case 115: return {Rg32Float};
    case 116: return {Rgba32Float};
    default: throw file.error(offsetof(DdsHeader, code), "{} is not supported", code_name(code));
  }
}

/// A format whose fields a swizzle can put in any order.
struct Carrier {
  std::uint32_t bits;
  Masks fields;
  api::Format unorm, snorm = Default;
  Repack repack = Repack::kNone;
};

constexpr std::array<Carrier, 11> kCarriers{{
    {8, {0xff}, R8, R8Snorm},
    {16, {0xff, 0xff00}, Rg8, Rg8Snorm},
    {16, {0xffff}, R16, R16Snorm},
    {16, {0xf800, 0x7e0, 0x1f}, B5G6R5},
    {16, {0x7c00, 0x3e0, 0x1f, 0x8000}, Bgr5A1},
    {16, {0xf800, 0x7c0, 0x3e, 0x1}, Bgr5A1, Default, Repack::kAlphaToTop},
    {16, {0xf00, 0xf0, 0xf, 0xf000}, Bgra4},
    {24, {0xff, 0xff00, 0xff0000}, Rgba8, Rgba8Snorm, Repack::kAddChannel},
    {32, {0xff, 0xff00, 0xff0000, 0xff000000}, Rgba8, Rgba8Snorm},
    {32, {0xffff, 0xffff0000}, Rg16, Rg16Snorm},
    {32, {0x3ff, 0xffc00, 0x3ff00000, 0xc0000000}, Rgb10A2},
}};

FileFormat masked_format(const InputFile& file, const DdsHeader& header) {
  Masks masks = header.masks;
  if ((header.format_flags & kLuminance) != 0) masks[1] = masks[2] = masks[0];
  if ((header.format_flags & (kHasAlpha | kOnlyAlpha | kSigned)) == 0) masks[3] = 0;
  for (const Carrier& carrier : kCarriers) {
    FileFormat format{(header.format_flags & kSigned) != 0 ? carrier.snorm : carrier.unorm};
    format.repack = carrier.repack;
    bool fits = carrier.bits == header.bits && format.format != Default && masks != Masks{} &&
                (header.format_flags & kYuv) == 0;
    for (std::size_t i = 0; i < masks.size(); ++i) {
      const auto* const field = std::ranges::find(carrier.fields, masks[i]);
      format.swizzle[i] = static_cast<api::Swizzle>(field - carrier.fields.begin());
      if (masks[i] == 0) format.swizzle[i] = i == 3 ? api::Swizzle::One : api::Swizzle::Zero;
      fits &= masks[i] == 0 || field != carrier.fields.end();
    }
    if (fits) return format;
  }
  throw file.error(
      offsetof(DdsHeader, format_flags),
      "{}texels of {} bits with the masks {:#x}, {:#x}, {:#x}, {:#x} are not supported",
      (header.format_flags & kYuv) != 0 ? "YUV " : "", header.bits, masks[0], masks[1], masks[2],
      masks[3]);
}

FileFormat read_dx10_header(const InputFile& file, const DdsHeader& header, Shape& shape) {
  const auto dx10 = file.read<Dx10Header>(sizeof(DdsHeader), "the DX10 header");
  if (dx10.dimension == kDx10Line && header.height <= 1) shape.height = 0;
  shape.depth = dx10.dimension == kDx10Volume ? std::max(header.depth, 1U) : 0;
  shape.faces = (dx10.flags & kDx10Cube) != 0 ? 6 : 1;
  shape.layers = dx10.layers > 1 ? dx10.layers : 0;
  if (const std::optional<FileFormat> format = dxgi_format(dx10.format)) return *format;
  throw file.error(sizeof(DdsHeader), "{} is not supported", dxgi_name(dx10.format));
}

}  // namespace

Texture read_dds(const InputFile& file) {
  const auto header = file.read<DdsHeader>(0, "the DDS header");
  if (header.size_bytes != sizeof(DdsHeader) - sizeof(header.magic)) {
    throw file.error(offsetof(DdsHeader, size_bytes), "a DDS header has 124 bytes, not {}",
                     header.size_bytes);
  }
  Shape shape{.width = header.width,
              .height = header.height,
              .depth = (header.caps2 & kVolume) != 0 ? header.depth : 0,
              .faces = std::max<std::uint32_t>(std::popcount(header.caps2 & kAllFacesFlags), 1),
              .levels = header.levels};
  std::uint64_t offset = sizeof(DdsHeader);
  FileFormat format;
  if ((header.format_flags & kHasCode) == 0) {
    format = masked_format(file, header);
  } else if (header.code == four_cc("DX10")) {
    format = read_dx10_header(file, header, shape);
    offset += sizeof(Dx10Header);
  } else {
    format = coded_format(file, header.code);
  }
  Texture texture(file, offsetof(DdsHeader, height), shape, format);

  // Each layer has all its levels before the next layer. The first pass only checks their sizes.
  const std::uint32_t layers = texture.resource.layers;
  for (const bool reads : {false, true}) {
    std::uint64_t at = offset;
    for (std::uint32_t i = 0; i < layers * texture.resource.levels; ++i) {
      const std::uint32_t level = i % texture.resource.levels;
      const std::uint64_t size_bytes = texture.stored_bytes(level) / layers;
      file.require(at, size_bytes, texture.describe(level));
      if (reads) texture.append(level, file.read(at, size_bytes, texture.describe(level)));
      at += size_bytes;
    }
  }
  return texture;
}

}  // namespace rastrum::importer
