// How a file stores its texels, in the API's terms.
#pragma once

#include <array>
#include <optional>
#include <string>

#include "firmware/api/commands.hpp"

namespace rastrum::importer {

using Swizzles = std::array<api::Swizzle, 4>;

/// A change of layout for texels that no GPU holds as they are. No value changes.
enum class Repack {
  kNone,
  kAddChannel,  ///< Three channels get an unused fourth.
  kAlphaToTop,  ///< The lowest of 16 bits becomes the highest.
};

struct FileFormat {
  api::Format format = api::Format::Default;
  Swizzles swizzle{api::Swizzle::R, api::Swizzle::G, api::Swizzle::B, api::Swizzle::A};
  Repack repack = Repack::kNone;

  std::string_view name() const { return api::wire::EnumNameFormat(format); }
  /// Of a row of texels or blocks in the file, without padding.
  std::uint64_t row_bytes(std::uint32_t width) const;
};

/// `letters` are four of "rgba01".
std::optional<Swizzles> parse_swizzle(std::string_view letters);
FileFormat swizzled(api::Format format, std::string_view letters, Repack repack = Repack::kNone);

/// The API's format of that name, such as "Rg16Float".
std::optional<FileFormat> named_format(std::string_view name);

/// Channels of equal size. `order` is one of "r", "rg", "rgb", "bgr", "rgba", "bgra", "l", "a" and
/// "la", and `suffix` is that of the API's names.
std::optional<FileFormat> channel_format(std::string_view order, int bits, std::string_view suffix);

}  // namespace rastrum::importer
