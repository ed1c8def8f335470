#include "sim/import/picture.hpp"

#include <stb_image.h>

#include <algorithm>
#include <filesystem>

namespace rastrum::importer {
namespace {

namespace fs = std::filesystem;

// Windows ignores case, and the glTF library decodes a plus sign as a space.
std::string folded(std::string name) {
  for (char& letter : name) {
    letter = letter == '+' ? ' ' : std::tolower(static_cast<unsigned char>(letter));
  }
  return name;
}

fs::path entry_like(const fs::path& folder, const fs::path& name) {
  std::error_code missing;
  if (fs::exists(folder / name, missing)) return name;
  fs::path best;
  for (const auto& entry : fs::directory_iterator(folder / ".", missing)) {
    const fs::path found = entry.path().filename();
    if (folded(found) == folded(name)) best = std::max(best, found);
  }
  return best.empty() ? name : best;
}

}  // namespace

bool Picture::is_translucent() const {
  for (std::size_t i = 3; i < texels.size(); i += 4) {
    if (texels[i] != 255) return true;
  }
  return false;
}

bool Picture::is_grey() const {
  for (std::size_t i = 0; i < texels.size(); i += 4) {
    if (texels[i] != texels[i + 1] || texels[i] != texels[i + 2]) return false;
  }
  return true;
}

Picture decode_picture(std::span<const std::uint8_t> bytes, std::string_view name) {
  Picture picture;
  const int size = static_cast<int>(bytes.size());
  stbi_info_from_memory(bytes.data(), size, &picture.width, &picture.height, nullptr);
  if (std::max(picture.width, picture.height) > kMaxSide) {
    throw InputError("{}: {}x{} is more than {} texels a side", name, picture.width, picture.height,
                     kMaxSide);
  }
  const std::unique_ptr<stbi_uc, void (*)(void*)> texels(
      stbi_load_from_memory(bytes.data(), size, &picture.width, &picture.height, nullptr, 4),
      stbi_image_free);
  if (!texels || picture.width == 0 || picture.height == 0) {
    throw InputError("{}: not a whole PNG, JPEG, TGA or BMP picture", name);
  }
  picture.texels.assign(texels.get(), texels.get() + 4 * picture.width * picture.height);
  return picture;
}

std::string locate(const std::string& referrer, std::string name) {
  if (name.size() > 2 && name.front() == '"' && name.back() == '"') {
    name = name.substr(1, name.size() - 2);
  }
  std::ranges::replace(name, '\\', '/');
  fs::path wanted = name;
  std::error_code missing;
  if (wanted.is_absolute() || name.find(":/") == 1) {
    if (fs::exists(wanted, missing)) return name;
    wanted = wanted.filename();
  }
  fs::path path = fs::path(referrer).parent_path();
  for (const fs::path& step : wanted) path /= entry_like(path, step);
  return path;
}

Bytes read_whole(const InputFile& file) {
  constexpr std::uint64_t kMaxBytes = 1 << 30;
  if (file.size_bytes() > kMaxBytes) throw InputError("{}: larger than 1 GiB", file.path());
  return file.read(0, file.size_bytes(), "the file");
}

std::string read_text(const InputFile& file) {
  const Bytes bytes = read_whole(file);
  std::string text(bytes.begin(), bytes.end());
  if (text.starts_with("\xef\xbb\xbf")) text.erase(0, 3);
  return text;
}

}  // namespace rastrum::importer
