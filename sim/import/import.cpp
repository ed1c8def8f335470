#include "sim/import/import.hpp"

#include <algorithm>

#include "sim/import/model_frames.hpp"
#include "sim/import/texture_frame.hpp"

namespace rastrum::importer {
namespace {

enum class Kind { kDds, kKtx, kKtx2, kGltf, kObj, kApitrace };

Kind kind_of(const InputFile& file) {
  constexpr std::uint64_t kMagicBytes = 12;
  const Bytes start = file.read(0, std::min(file.size_bytes(), kMagicBytes), "the file's start");
  const std::string magic(start.begin(), start.end());
  std::string name = file.path();
  for (char& letter : name) letter = std::tolower(static_cast<unsigned char>(letter));
  if (magic.starts_with("DDS ")) return Kind::kDds;
  if (magic.starts_with("\xabKTX 11\xbb\r\n\x1a\n")) return Kind::kKtx;
  if (magic.starts_with("\xabKTX 20\xbb\r\n\x1a\n")) return Kind::kKtx2;
  if (magic.starts_with("glTF") || magic.starts_with('{')) return Kind::kGltf;
  if (name.ends_with(".gltf") || name.ends_with(".glb")) return Kind::kGltf;
  if (name.ends_with(".obj")) return Kind::kObj;
  if (name.ends_with(".trace")) return Kind::kApitrace;
  if (magic.starts_with("\x13\xab\xa1\x5c")) throw file.error(0, "ASTC is not supported");
  if (magic.starts_with("sB")) throw file.error(0, "Basis Universal is not supported");
  throw file.error(0,
                   "not a DDS, KTX or KTX2 file, a glTF, GLB or OBJ model, or an apitrace .trace");
}

void check_options(const Options& options, Kind kind) {
  const auto refuse = [&](bool given, const char* rule) {
    if (given) throw InputError("{}: {}", options.input, rule);
  };
  refuse(options.model != ModelOptions{} && kind != Kind::kGltf && kind != Kind::kObj,
         "--size, --orbit, --filter, --compress and --up are only for models");
  refuse(options.mip_level != 0 && kind > Kind::kKtx2, "--mip-level is only for textures");
  refuse(!options.frames.empty() && kind != Kind::kApitrace,
         "--frames is only for apitrace recordings");
  const auto [least, most] = std::minmax(options.model.width, options.model.height);
  refuse(least == 0 || most > kMaxSide, "--size takes from 1 to 8192 pixels a side");
}

void import_texture(Texture texture, const Options& options) {
  if (options.mip_level >= texture.resource.levels) {
    throw InputError("{}: there is no level {}; the last is {}", options.input, options.mip_level,
                     texture.resource.levels - 1);
  }
  trace::Writer writer(options.output);
  for (const api::Command& command : texture_frame(std::move(texture), options.mip_level)) {
    writer.write(command);
  }
  writer.finish();
}

Model read_model(const InputFile& file, Kind kind) try {
  Model model = kind == Kind::kGltf ? read_gltf(file) : read_obj(file);
  if (model.instances.empty()) throw InputError("it has nothing to draw");
  return model;
} catch (const InputError& error) {
  throw InputError("{}: {}", file.path(), error.what());
}

}  // namespace

std::optional<std::vector<std::string>> replay_command(const Options& options) {
  if (kind_of(InputFile(options.input)) != Kind::kApitrace) return std::nullopt;
  check_options(options, Kind::kApitrace);
  // The replayer answers SIGTERM, which follows the last wanted frame, with a crash report.
  // Without --benchmark it asks for errors after each call.
  return std::vector<std::string>{
      "env",         "--block-signal=TERM",
      "apitrace",    "replay",
      "--benchmark", (options.input.starts_with('-') ? "./" : "") + options.input};
}

void import_file(const Options& options) {
  const InputFile file(options.input);
  const Kind kind = kind_of(file);
  check_options(options, kind);
  if (kind == Kind::kDds) return import_texture(read_dds(file), options);
  if (kind == Kind::kKtx) return import_texture(read_ktx(file), options);
  if (kind == Kind::kKtx2) return import_texture(read_ktx2(file), options);
  if (kind == Kind::kApitrace) throw file.error(0, "an apitrace recording must be replayed");
  Model model = read_model(file, kind);
  trace::Writer writer(options.output);
  write_model(writer, std::move(model), options.model);
  writer.finish();
}

}  // namespace rastrum::importer
