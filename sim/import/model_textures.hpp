#pragma once

#include "sim/import/import.hpp"
#include "sim/import/picture.hpp"
#include "sim/trace/writer.hpp"

namespace rastrum::importer {

/// Colours are sRGB. An opacity is a picture's alpha, or its grey if it is opaque; it ends in
/// green.
enum class Content { kColor, kColorAndAlpha, kData, kOpacity };

/// Creates the texture `id` with all its levels. The GPU makes them, unless they are compressed.
void write_texture(trace::Writer& writer, std::uint32_t id, Picture picture, Content content,
                   Compression compression);

}  // namespace rastrum::importer
