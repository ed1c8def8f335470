#include "sim/record/formats.hpp"

#include <optional>

#include "firmware/api/format.hpp"
#include "model/arch/error.hpp"

namespace rastrum::record {
namespace {

using enum api::Format;
using Type = api::ComponentType;

struct TextureFormat {
  std::uint32_t virgl;
  api::Format format;
};

// Mesa decodes a family of compressed formats on the CPU unless the whole of it is here.
constexpr TextureFormat kTextureFormats[] = {
    // clang-format off
    {67, Rgba8}, {134, Rgbx8}, {1, Bgra8}, {2, Bgrx8},
    {7, B5G6R5}, {6, Bgra4}, {5, Bgr5A1},
    {9, L8}, {10, A8}, {12, L8A8}, {64, R8}, {65, Rg8},
    {104, Rgba8Srgb}, {230, Rgbx8Srgb}, {100, Bgra8Srgb}, {101, Bgrx8Srgb}, {95, L8Srgb},
    {16, Z16}, {21, Z24X8}, {19, Z24S8}, {18, Z32Float}, {126, Z32FloatS8X24},
    {122, Bgr5X1}, {233, Bgr10X2}, {229, Rgbx8Snorm}, {234, Rgbx16}, {235, Rgbx16Snorm},
    {236, Rgbx16Float}, {239, Rgbx32Float},
    {177, R8Uint}, {178, Rg8Uint}, {180, Rgba8Uint}, {181, R8Sint}, {182, Rg8Sint}, {184, Rgba8Sint},
    {185, R16Uint}, {186, Rg16Uint}, {188, Rgba16Uint},
    {189, R16Sint}, {190, Rg16Sint}, {192, Rgba16Sint},
    {193, R32Uint}, {194, Rg32Uint}, {196, Rgba32Uint},
    {197, R32Sint}, {198, Rg32Sint}, {200, Rgba32Sint},
    {253, Rgb10A2Uint}, {225, Bgr10A2Uint},
    {74, R8Snorm}, {75, Rg8Snorm}, {77, Rgba8Snorm},
    {148, L8Snorm}, {147, A8Snorm}, {149, L8A8Snorm},
    {48, R16}, {49, Rg16}, {51, Rgba16}, {13, L16}, {141, A16}, {140, L16A16},
    {56, R16Snorm}, {57, Rg16Snorm}, {59, Rgba16Snorm},
    {152, L16Snorm}, {151, A16Snorm}, {153, L16A16Snorm},
    {91, R16Float}, {92, Rg16Float}, {94, Rgba16Float},
    {156, L16Float}, {155, A16Float}, {157, L16A16Float},
    {28, R32Float}, {29, Rg32Float}, {31, Rgba32Float},
    {160, L32Float}, {159, A32Float}, {161, L32A32Float},
    {8, Rgb10A2}, {131, Bgr10A2}, {124, Rg11B10Float}, {125, Rgb9E5Float},
    {105, Bc1Rgb}, {106, Bc1Rgba}, {107, Bc2}, {108, Bc3},
    {109, Bc1RgbSrgb}, {110, Bc1RgbaSrgb}, {111, Bc2Srgb}, {112, Bc3Srgb},
    {113, Bc4}, {114, Bc4Snorm}, {115, Bc5}, {116, Bc5Snorm},
    {143, Latc1}, {144, Latc1Snorm}, {145, Latc2}, {146, Latc2Snorm},
    {255, Bc7}, {256, Bc7Srgb}, {257, Bc6hSfloat}, {258, Bc6hUfloat},
    {226, Etc1}, {269, Etc2Rgb}, {270, Etc2RgbSrgb}, {271, Etc2RgbA1}, {272, Etc2RgbA1Srgb},
    {273, Etc2Rgba}, {274, Etc2RgbaSrgb},
    {275, EacR11}, {276, EacR11Snorm}, {277, EacRg11}, {278, EacRg11Snorm},
    // clang-format on
};

/// A view that a trace holds as another format, swizzled.
struct Alias {
  std::uint32_t virgl;
  api::Format format;
  Swizzles swizzle;
};

constexpr Swizzles all(api::Swizzle channel) { return {channel, channel, channel, channel}; }

constexpr std::uint32_t kStencilOfZ24 = 136, kStencilOfZ32 = 138;

constexpr Alias kAliases[] = {{kStencilOfZ24, Rgba8Uint, all(api::Swizzle::A)},
                              {kStencilOfZ32, Rg32Uint, all(api::Swizzle::G)},
                              // Mesa uses intensity for buffers, whatever we advertise.
                              {11, R8, all(api::Swizzle::R)},
                              {142, R16, all(api::Swizzle::R)},
                              {158, R16Float, all(api::Swizzle::R)},
                              {162, R32Float, all(api::Swizzle::R)}};

// So it does integer alpha, intensity, luminance and luminance-alpha, which have consecutive
// numbers.
constexpr std::uint32_t kFirstLegacyInteger = 201;
constexpr std::array<api::Format, 2> kLegacyIntegers[] = {{R8Uint, Rg8Uint},   {R8Sint, Rg8Sint},
                                                          {R16Uint, Rg16Uint}, {R16Sint, Rg16Sint},
                                                          {R32Uint, Rg32Uint}, {R32Sint, Rg32Sint}};

std::optional<Alias> alias_of(std::uint32_t virgl) {
  using enum api::Swizzle;
  for (const Alias& alias : kAliases) {
    if (alias.virgl == virgl) return alias;
  }
  constexpr Swizzles kLegacy[] = {{Zero, Zero, Zero, R}, all(R), {R, R, R, One}, {R, R, R, G}};
  const std::uint32_t index = virgl - kFirstLegacyInteger;
  if (index / 4 >= std::size(kLegacyIntegers)) return std::nullopt;
  return Alias{virgl, kLegacyIntegers[index / 4][index % 4 == 3 ? 1 : 0], kLegacy[index % 4]};
}

/// The formats of one to four components have consecutive numbers.
struct VertexFamily {
  std::uint32_t first_virgl;
  api::ComponentType type;
};

constexpr VertexFamily kVertexFamilies[] = {
    {24, Type::Float64}, {28, Type::Float32},   {32, Type::Unorm32}, {36, Type::Uscaled32},
    {40, Type::Snorm32}, {44, Type::Sscaled32}, {48, Type::Unorm16}, {52, Type::Uscaled16},
    {56, Type::Snorm16}, {60, Type::Sscaled16}, {64, Type::Unorm8},  {69, Type::Uscaled8},
    {74, Type::Snorm8},  {82, Type::Sscaled8},  {87, Type::Fixed32}, {91, Type::Float16},
    {177, Type::Uint8},  {181, Type::Sint8},    {185, Type::Uint16}, {189, Type::Sint16},
    {193, Type::Uint32}, {197, Type::Sint32}};

struct PackedVertexFormat {
  std::uint32_t virgl;
  api::ComponentType type;
  bool bgra = false;
};

constexpr PackedVertexFormat kPackedVertexFormats[] = {
    {1, Type::Unorm8, true},          {8, Type::Unorm1010102},
    {173, Type::Snorm1010102},        {123, Type::Uscaled1010102},
    {172, Type::Sscaled1010102},      {131, Type::Unorm1010102, true},
    {176, Type::Snorm1010102, true},  {174, Type::Uscaled1010102, true},
    {175, Type::Sscaled1010102, true}};

FormatMask mask_of(bool (*wanted)(api::Format)) {
  FormatMask mask{};
  for (const TextureFormat& entry : kTextureFormats) {
    if (wanted(entry.format)) mask[entry.virgl / 32] |= 1U << entry.virgl % 32;
  }
  return mask;
}

}  // namespace

FormatMask texture_formats() {
  FormatMask mask = mask_of([](api::Format /*any*/) { return true; });
  for (const std::uint32_t virgl : {kStencilOfZ24, kStencilOfZ32})
    mask[virgl / 32] |= 1U << virgl % 32;
  return mask;
}

FormatMask target_formats() {
  return mask_of([](api::Format format) {
    return api::info(format).block_side == 1 && format != Rgb9E5Float;
  });
}

FormatMask window_formats() {
  return mask_of([](api::Format format) {
    return format <= Bgr5A1 || (format >= Rgba8Srgb && format <= Bgrx8Srgb);
  });
}

std::uint32_t primitive_mask() {
  std::uint32_t mask = 0;
  for (const api::Primitive primitive : api::wire::EnumValuesPrimitive())
    mask |= 1U << static_cast<int>(primitive);
  return mask;
}

Swizzles view_swizzle(std::uint32_t virgl_format, Swizzles swizzle) {
  const std::optional<Alias> alias = alias_of(virgl_format);
  for (api::Swizzle& channel : swizzle) {
    if (alias && channel <= api::Swizzle::A) channel = alias->swizzle[static_cast<int>(channel)];
  }
  return swizzle;
}

api::Format texture_format(std::uint32_t virgl_format) {
  if (const std::optional<Alias> alias = alias_of(virgl_format)) return alias->format;
  for (const TextureFormat& entry : kTextureFormats) {
    if (entry.virgl == virgl_format) return entry.format;
  }
  throw InputError("virgl's texture format {} is not supported", virgl_format);
}

api::SetVertexAttribute vertex_format(std::uint32_t virgl_format) {
  for (const auto [first, type] : kVertexFamilies) {
    if (virgl_format - first < 4) return {.type = type, .components = virgl_format - first + 1};
  }
  for (const auto [virgl, type, bgra] : kPackedVertexFormats) {
    if (virgl == virgl_format) return {.type = type, .bgra = bgra};
  }
  throw InputError("virgl's vertex format {} is not supported", virgl_format);
}

}  // namespace rastrum::record
