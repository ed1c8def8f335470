#include "sim/run/png.hpp"

#include <png.h>

#include "model/arch/error.hpp"
#include "sim/trace/atomic_file.hpp"

namespace rastrum::sim {

void write_png(const std::string& path, const arch::Image& picture) {
  const auto& [width, height, rgba] = picture;
  png_image image{.version = PNG_IMAGE_VERSION,
                  .width = width,
                  .height = height,
                  .format = PNG_FORMAT_RGBA,
                  .flags = PNG_IMAGE_FLAG_FAST};
  png_alloc_size_t size_bytes = PNG_IMAGE_PNG_SIZE_MAX(image);
  std::string bytes(size_bytes, '\0');
  if (png_image_write_to_memory(&image, bytes.data(), &size_bytes, 0, rgba.data(), 0, nullptr) ==
      0) {
    throw InputError("{}: {}", path, image.message);
  }
  trace::write_file(path, std::string_view(bytes).substr(0, size_bytes));
}

}  // namespace rastrum::sim
