#include "sim/import/format_codes.hpp"

#include <fmt/core.h>

namespace rastrum::importer {
namespace {

using enum api::Format;

/// 0 where a container has no such format.
struct Compressed {
  api::Format format;
  std::uint32_t dxgi, vulkan, gl;
};

// clang-format off
constexpr Compressed kCompressed[] = {
    {Bc1Rgb, 0, 131, 0x83f0},     {Bc1RgbSrgb, 0, 132, 0x8c4c},
    {Bc1Rgba, 71, 133, 0x83f1},   {Bc1RgbaSrgb, 72, 134, 0x8c4d},
    {Bc2, 74, 135, 0x83f2},       {Bc2Srgb, 75, 136, 0x8c4e},
    {Bc3, 77, 137, 0x83f3},       {Bc3Srgb, 78, 138, 0x8c4f},
    {Bc4, 80, 139, 0x8dbb},       {Bc4Snorm, 81, 140, 0x8dbc},
    {Bc5, 83, 141, 0x8dbd},       {Bc5Snorm, 84, 142, 0x8dbe},
    {Bc6hUfloat, 95, 143, 0x8e8f}, {Bc6hSfloat, 96, 144, 0x8e8e},
    {Bc7, 98, 145, 0x8e8c},       {Bc7Srgb, 99, 146, 0x8e8d},
    {Latc1, 0, 0, 0x8c70},        {Latc1Snorm, 0, 0, 0x8c71},
    {Latc2, 0, 0, 0x8c72},        {Latc2Snorm, 0, 0, 0x8c73},
    {Etc1, 0, 0, 0x8d64},
    {Etc2Rgb, 0, 147, 0x9274},    {Etc2RgbSrgb, 0, 148, 0x9275},
    {Etc2RgbA1, 0, 149, 0x9276},  {Etc2RgbA1Srgb, 0, 150, 0x9277},
    {Etc2Rgba, 0, 151, 0x9278},   {Etc2RgbaSrgb, 0, 152, 0x9279},
    {EacR11, 0, 153, 0x9270},     {EacR11Snorm, 0, 154, 0x9271},
    {EacRg11, 0, 155, 0x9272},    {EacRg11Snorm, 0, 156, 0x9273},
};

/// DXGI's typeless formats are read as UNORM, or as floats if they have no such form.
constexpr std::pair<std::uint32_t, api::Format> kOtherDxgi[] = {
    {1, Rgba32Float}, {2, Rgba32Float}, {3, Rgba32Uint}, {4, Rgba32Sint},
    {9, Rgba16}, {10, Rgba16Float}, {11, Rgba16}, {12, Rgba16Uint}, {13, Rgba16Snorm},
    {14, Rgba16Sint}, {15, Rg32Float}, {16, Rg32Float}, {17, Rg32Uint}, {18, Rg32Sint},
    {23, Rgb10A2}, {24, Rgb10A2}, {25, Rgb10A2Uint}, {26, Rg11B10Float},
    {27, Rgba8}, {28, Rgba8}, {29, Rgba8Srgb}, {30, Rgba8Uint}, {31, Rgba8Snorm}, {32, Rgba8Sint},
    {33, Rg16}, {34, Rg16Float}, {35, Rg16}, {36, Rg16Uint}, {37, Rg16Snorm}, {38, Rg16Sint},
    {39, R32Float}, {40, Z32Float}, {41, R32Float}, {42, R32Uint}, {43, R32Sint}, {45, Z24S8},
    {46, Z24X8}, {48, Rg8}, {49, Rg8}, {50, Rg8Uint}, {51, Rg8Snorm}, {52, Rg8Sint},
    {53, R16}, {54, R16Float}, {55, Z16}, {56, R16}, {57, R16Uint}, {58, R16Snorm}, {59, R16Sint},
    {60, R8}, {61, R8}, {62, R8Uint}, {63, R8Snorm}, {64, R8Sint}, {65, A8}, {67, Rgb9E5Float},
    {70, Bc1Rgba}, {73, Bc2}, {76, Bc3}, {79, Bc4}, {82, Bc5}, {94, Bc6hUfloat}, {97, Bc7},
    {85, B5G6R5}, {86, Bgr5A1}, {87, Bgra8}, {88, Bgrx8}, {90, Bgra8}, {91, Bgra8Srgb},
    {92, Bgrx8}, {93, Bgrx8Srgb}, {115, Bgra4},
};

/// A texel of one word. OpenGL's entries are for the orders RGB and RGBA.
struct Packed {
  std::uint32_t vulkan, gl_type;
  api::Format format;
  std::string_view swizzle = "rgba";
  Repack repack = Repack::kNone;
};

constexpr Packed kPacked[] = {
    {2, 0x8033, Bgra4, "argb"}, {3, 0, Bgra4, "grab"}, {1000340000, 0, Bgra4},
    {1000340001, 0x8365, Bgra4, "bgra"},
    {4, 0x8363, B5G6R5}, {5, 0x8364, B5G6R5, "bgra"},
    {6, 0x8034, Bgr5A1, "rgba", Repack::kAlphaToTop}, {7, 0, Bgr5A1, "bgra", Repack::kAlphaToTop},
    {8, 0, Bgr5A1}, {1000470000, 0x8366, Bgr5A1, "bgra"},
    {0, 0x8035, Rgba8, "abgr"}, {0, 0x8367, Rgba8}, {1000470001, 0, A8},
    {58, 0, Rgb10A2, "bgra"}, {62, 0, Rgb10A2Uint, "bgra"},
    {64, 0x8368, Rgb10A2}, {68, 0, Rgb10A2Uint},
    {122, 0x8c3b, Rg11B10Float}, {123, 0x8c3e, Rgb9E5Float},
    {124, 0, Z16}, {125, 0, Z24X8}, {126, 0, Z32Float},
};

constexpr std::pair<std::uint32_t, std::string_view> kGlOrders[] = {
    {0x1903, "r"}, {0x8227, "rg"}, {0x1907, "rgb"}, {0x80e0, "bgr"}, {0x1908, "rgba"},
    {0x80e1, "bgra"}, {0x1906, "a"}, {0x1909, "l"}, {0x190a, "la"}, {0x1902, "r"},
    {0x8c40, "rgb"}, {0x8c42, "rgba"},
};

constexpr std::pair<std::uint32_t, std::string_view> kGlIntegerOrders[] = {
    {0x8d94, "r"}, {0x8228, "rg"}, {0x8d98, "rgb"}, {0x8d9a, "bgr"}, {0x8d99, "rgba"},
    {0x8d9b, "bgra"},
};
// clang-format on

template <class Value, std::size_t Count>
Value find(const std::pair<std::uint32_t, Value> (&table)[Count], std::uint32_t code) {
  for (const auto& [key, value] : table) {
    if (key == code) return value;
  }
  return {};
}

std::optional<FileFormat> find_compressed(std::uint32_t Compressed::*column, std::uint32_t code) {
  for (const Compressed& row : kCompressed) {
    if (code != 0 && row.*column == code) return FileFormat{row.format};
  }
  return {};
}

std::optional<FileFormat> find_packed(std::uint32_t Packed::*column, std::uint32_t code) {
  for (const Packed& row : kPacked) {
    if (code != 0 && row.*column == code) return swizzled(row.format, row.swizzle, row.repack);
  }
  return {};
}

bool within(std::uint32_t code, std::uint32_t first, std::uint32_t last) {
  return code >= first && code <= last;
}

std::string astc_name(std::uint32_t index) {
  constexpr std::array kBlocks{"4x4", "5x4",  "5x5",  "6x5",  "6x6",   "8x5",   "8x6",
                               "8x8", "10x5", "10x6", "10x8", "10x10", "12x10", "12x12"};
  return fmt::format("ASTC {}", kBlocks.at(index));
}

std::string with_family(const std::string& family, const std::string& code) {
  return family.empty() ? code : fmt::format("{} ({})", family, code);
}

}  // namespace

std::optional<FileFormat> dxgi_format(std::uint32_t code) {
  if (within(code, 5, 8)) {
    return channel_format("rgb", 32, std::array{"Float", "Float", "Uint", "Sint"}[code - 5]);
  }
  if (const api::Format format = find(kOtherDxgi, code); format != Default) return {{format}};
  return find_compressed(&Compressed::dxgi, code);
}

std::optional<FileFormat> vulkan_format(std::uint32_t code) {
  // Each order of channels comes with each kind of number in turn.
  constexpr std::array kOrders{"r", "rg", "rgb", "rgba"};
  constexpr std::array kByteOrders{"r", "rg", "rgb", "bgr", "rgba", "bgra", "rgba"};
  const auto suffix = [](std::uint32_t kind, const char* last) {
    return std::array{"", "Snorm", "Uscaled", "Sscaled", "Uint", "Sint", last}[kind];
  };
  if (within(code, 9, 57)) {
    return channel_format(kByteOrders[(code - 9) / 7], 8, suffix((code - 9) % 7, "Srgb"));
  }
  if (within(code, 70, 97)) {
    return channel_format(kOrders[(code - 70) / 7], 16, suffix((code - 70) % 7, "Float"));
  }
  if (within(code, 98, 109)) {
    return channel_format(kOrders[(code - 98) / 3], 32, suffix(4 + (code - 98) % 3, "Float"));
  }
  if (const auto packed = find_packed(&Packed::vulkan, code)) return packed;
  return find_compressed(&Compressed::vulkan, code);
}

std::optional<FileFormat> gl_format(std::uint32_t type, std::uint32_t order,
                                    std::uint32_t internal) {
  if (const auto compressed = find_compressed(&Compressed::gl, internal)) {
    if (type == 0) return compressed;
  }
  const bool is_integer = find(kGlOrders, order).empty();
  const std::string_view channels =
      is_integer ? find(kGlIntegerOrders, order) : find(kGlOrders, order);
  if (channels.empty()) return {};
  const bool is_srgb = within(internal, 0x8c40, 0x8c47) || within(internal, 0x8fbd, 0x8fbe);
  if (auto packed = find_packed(&Packed::gl_type, type)) {
    if (channels.starts_with('b')) std::swap(packed->swizzle[0], packed->swizzle[2]);
    if (is_srgb && type == 0x8367) packed->format = Rgba8Srgb;
    if (is_integer) packed->format = packed->format == Rgb10A2 ? Rgb10A2Uint : Default;
    return packed->format == Default ? std::nullopt : packed;
  }
  // GL_BYTE, GL_UNSIGNED_BYTE, and so on up to GL_UNSIGNED_INT.
  if (within(type, 0x1400, 0x1405)) {
    const char* const if_signed = is_integer ? "Sint" : "Snorm";
    const char* const if_normalized = is_srgb ? "Srgb" : "";
    const char* const if_unsigned = is_integer ? "Uint" : if_normalized;
    return channel_format(channels, 8 << (type - 0x1400) / 2,
                          type % 2 == 0 ? if_signed : if_unsigned);
  }
  if (is_integer) return {};
  if (type == 0x140b || type == 0x8d61) return channel_format(channels, 16, "Float");
  return type == 0x1406 ? channel_format(channels, 32, "Float") : std::nullopt;
}

std::string dxgi_name(std::uint32_t code) {
  std::string family;
  if (within(code, 100, 114)) family = "video";
  if (within(code, 133, 187)) family = astc_name((code - 133) / 4);
  return with_family(family, fmt::format("DXGI format {}", code));
}

std::string vulkan_name(std::uint32_t code) {
  std::string family;
  if (within(code, 157, 184)) family = astc_name((code - 157) / 2);
  if (within(code, 1000066000, 1000066013)) family = astc_name(code - 1000066000);
  if (within(code, 1000288000, 1000288029)) family = "ASTC 3D";
  if (within(code, 1000054000, 1000054007)) family = "PVRTC";
  return with_family(family, fmt::format("VkFormat {}", code));
}

std::string gl_name(std::uint32_t type, std::uint32_t order, std::uint32_t internal) {
  std::string family;
  if (within(internal, 0x93b0, 0x93e9)) family = "ASTC";
  if (within(internal, 0x93b0, 0x93bd) || within(internal, 0x93d0, 0x93dd)) {
    family = astc_name(internal % 16);
  }
  if (within(internal, 0x8c00, 0x8c03) || within(internal, 0x9137, 0x9138)) family = "PVRTC";
  return with_family(family, fmt::format("glInternalFormat {:#x}, glFormat {:#x}, glType {:#x}",
                                         internal, order, type));
}

}  // namespace rastrum::importer
