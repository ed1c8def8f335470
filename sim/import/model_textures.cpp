#include "sim/import/model_textures.hpp"

#include <android/ETC1/etc1.h>
#include <stb_dxt.h>
#include <stb_image_resize.h>

#include <algorithm>
#include <bit>

#include "firmware/api/format.hpp"

namespace rastrum::importer {
namespace {

using api::Format;

Format choose_format(Compression compression, bool srgb, bool alpha) {
  if (compression == Compression::kNone) return srgb ? Format::Rgba8Srgb : Format::Rgba8;
  if (compression == Compression::kEtc) return srgb ? Format::Etc2RgbSrgb : Format::Etc2Rgb;
  if (alpha) return Format::Bc3Srgb;
  return srgb ? Format::Bc1RgbSrgb : Format::Bc1Rgb;
}

Picture resized(const Picture& picture, const api::Box& box, bool srgb) {
  Picture result{box.width, box.height, Bytes(4 * box.width * box.height)};
  stbir_resize_uint8_generic(picture.texels.data(), picture.width, picture.height, 0,
                             result.texels.data(), box.width, box.height, 0, 4, 3,
                             STBIR_FLAG_ALPHA_PREMULTIPLIED, STBIR_EDGE_CLAMP, STBIR_FILTER_BOX,
                             srgb ? STBIR_COLORSPACE_SRGB : STBIR_COLORSPACE_LINEAR, nullptr);
  return result;
}

Bytes compress(const Picture& picture, Compression compression, bool alpha) {
  const bool etc = compression == Compression::kEtc;
  const int channels = etc ? 3 : 4;
  Bytes blocks;
  for (int top = 0; top < picture.height; top += 4) {
    for (int left = 0; left < picture.width; left += 4) {
      std::array<std::uint8_t, 64> texels{};
      for (int i = 0; i < 16; ++i) {
        const int x = std::min(left + i % 4, picture.width - 1);
        const int y = std::min(top + i / 4, picture.height - 1);
        std::copy_n(&picture.texels[4 * (y * picture.width + x)], channels, &texels[i * channels]);
      }
      std::array<std::uint8_t, 16> block{};
      if (etc) {
        etc1_encode_block(texels.data(), 0xffff, block.data());
      } else {
        stb_compress_dxt_block(block.data(), texels.data(), alpha, STB_DXT_HIGHQUAL);
      }
      blocks.insert(blocks.end(), block.begin(), block.begin() + (alpha ? 16 : 8));
    }
  }
  return blocks;
}

}  // namespace

void write_texture(trace::Writer& writer, std::uint32_t id, Picture picture, Content content,
                   Compression compression) {
  const bool srgb = content == Content::kColor || content == Content::kColorAndAlpha;
  const bool alpha = content == Content::kColorAndAlpha && compression == Compression::kBc;
  if (content == Content::kOpacity && picture.is_translucent()) {
    Bytes& texels = picture.texels;
    for (std::size_t i = 0; i < texels.size(); i += 4) std::fill_n(&texels[i], 3, texels[i + 3]);
  }
  api::CreateResource texture{.id = id, .format = choose_format(compression, srgb, alpha)};
  texture.width = picture.width;
  texture.height = picture.height;
  texture.levels = std::bit_width(std::max(texture.width, texture.height));
  writer.write(texture);
  for (std::uint32_t level = 0; level < texture.levels; ++level) {
    const api::Box box = api::level_box(texture, level);
    if (compression != Compression::kNone) {
      if (level > 0) picture = resized(picture, box, srgb);
      writer.write(api::Upload{.resource = id,
                               .level = level,
                               .box = box,
                               .data = compress(picture, compression, alpha)});
    } else if (level == 0) {
      writer.write(api::Upload{.resource = id, .box = box, .data = picture.texels});
    } else {
      writer.write(api::Blit{.source = id,
                             .source_level = level - 1,
                             .source_box = api::level_box(texture, level - 1),
                             .destination = id,
                             .destination_level = level,
                             .destination_box = box,
                             .filter = api::Filter::Linear});
    }
  }
}

}  // namespace rastrum::importer
