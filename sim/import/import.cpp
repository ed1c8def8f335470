#include "sim/import/import.hpp"

#include <algorithm>

#include "sim/import/texture_frame.hpp"
#include "sim/trace/writer.hpp"

namespace rastrum::importer {
namespace {

using Commands = std::vector<api::Command>;

template <Texture (*Read)(const InputFile&)>
Commands import_texture(const InputFile& file, const Options& options) {
  Texture texture = Read(file);
  if (options.mip_level >= texture.resource.levels) {
    throw InputError("{}: there is no level {}; the last is {}", file.path(), options.mip_level,
                     texture.resource.levels - 1);
  }
  return texture_frame(std::move(texture), options.mip_level);
}

Commands convert(const InputFile& file, const Options& options) {
  constexpr std::uint64_t kMagicBytes = 12;
  const Bytes start = file.read(0, std::min(file.size_bytes(), kMagicBytes), "the file's start");
  const std::string magic(start.begin(), start.end());
  if (magic.starts_with("DDS ")) return import_texture<read_dds>(file, options);
  if (magic == "\xabKTX 11\xbb\r\n\x1a\n") return import_texture<read_ktx>(file, options);
  if (magic == "\xabKTX 20\xbb\r\n\x1a\n") return import_texture<read_ktx2>(file, options);
  if (magic.starts_with("\x13\xab\xa1\x5c")) throw file.error(0, "ASTC is not supported");
  if (magic.starts_with("sB")) throw file.error(0, "Basis Universal is not supported");
  throw file.error(0, "not a DDS, KTX or KTX2 file");
}

}  // namespace

void import_file(const Options& options) {
  const Commands commands = convert(InputFile(options.input), options);
  trace::Writer writer(options.output);
  for (const api::Command& command : commands) writer.write(command);
  writer.finish();
}

}  // namespace rastrum::importer
