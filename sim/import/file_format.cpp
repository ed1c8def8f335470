#include "sim/import/file_format.hpp"

#include <fmt/core.h>

#include "firmware/api/format.hpp"

namespace rastrum::importer {

std::uint64_t FileFormat::row_bytes(std::uint32_t width) const {
  const std::uint64_t bytes = api::row_bytes(format, width);
  return repack == Repack::kAddChannel ? bytes / 4 * 3 : bytes;
}

std::optional<Swizzles> parse_swizzle(std::string_view letters) {
  constexpr std::string_view kSources = "rgba01";
  Swizzles swizzle{};
  if (letters.size() != swizzle.size()) return {};
  for (std::size_t i = 0; i < swizzle.size(); ++i) {
    const std::size_t source = kSources.find(letters[i]);
    if (source == std::string_view::npos) return {};
    swizzle[i] = static_cast<api::Swizzle>(source);
  }
  return swizzle;
}

FileFormat swizzled(api::Format format, std::string_view letters, Repack repack) {
  return {format, parse_swizzle(letters).value_or(Swizzles{}), repack};
}

std::optional<FileFormat> named_format(std::string_view name) {
  for (const api::Format format : api::wire::EnumValuesFormat()) {
    if (name == api::wire::EnumNameFormat(format)) return FileFormat{format};
  }
  return {};
}

std::optional<FileFormat> channel_format(std::string_view order, int bits,
                                         std::string_view suffix) {
  const auto named = [&](std::string_view channels) {
    return named_format(fmt::format("{}{}{}", channels, bits, suffix));
  };
  if (order == "r" && suffix == "Srgb" && bits == 8) return swizzled(api::Format::L8Srgb, "r001");
  if (order == "r") return named("R");
  if (order == "rg") return named("Rg");
  if (order == "l") return named("L");
  if (order == "a") return named("A");
  if (order == "la") return named(fmt::format("L{}A", bits));
  const std::optional<FileFormat> four = named("Rgba");
  if (!four) return {};
  if (order.size() == 4) return swizzled(four->format, order);
  return swizzled(four->format, fmt::format("{}1", order), Repack::kAddChannel);
}

}  // namespace rastrum::importer
