#include "sim/import/gltf_file.hpp"

#include <algorithm>
#include <cstring>
#include <limits>

namespace rastrum::importer {
namespace {

constexpr std::size_t kMaxElements = 1 << 26;
constexpr std::array<std::string_view, 4> kExtensions{
    "KHR_materials_emissive_strength", "KHR_materials_unlit", "KHR_mesh_quantization",
    "KHR_texture_transform"};

struct Files {
  std::string model;
  std::string first_fault;  ///< The library goes on without an image.
};

bool read_named(Bytes* bytes, std::string* /*error*/, const std::string& name, void* context) {
  Files& files = *static_cast<Files*>(context);
  try {
    const InputFile file(locate(files.model, name));
    if (file.size_bytes() == 0) throw file.error(0, "the file is empty");
    *bytes = read_whole(file);
    return true;
  } catch (const InputError& error) {
    if (files.first_fault.empty()) files.first_fault = error.what();
    return false;
  }
}

bool keep_encoded(tinygltf::Image* image, int /*index*/, std::string* /*error*/,
                  std::string* /*warning*/, int /*width*/, int /*height*/,
                  const unsigned char* bytes, int size, void* /*context*/) {
  // The library has not checked a view's bounds.
  if (image->bufferView < 0) image->image.assign(bytes, bytes + size);
  return true;
}

template <class T>
double load(const std::uint8_t* bytes, bool normalized) {
  T value;
  std::memcpy(&value, bytes, sizeof value);
  if (!normalized) return value;
  return std::max(static_cast<double>(value) / std::numeric_limits<T>::max(), -1.0);
}

struct Layout {
  int view = 0;
  std::size_t offset_bytes = 0, count = 0;
  int type = 0, components = 1;
  bool normalized = false;
};

template <class Stored, class T>
std::vector<T> read_as(const tinygltf::Model& gltf, const Layout& layout) {
  const std::span bytes = view_bytes(gltf, layout.view);
  const std::size_t size_bytes = sizeof(Stored) * layout.components;
  const std::size_t stride_bytes = std::max(gltf.bufferViews[layout.view].byteStride, size_bytes);
  if (layout.count == 0 || layout.count > kMaxElements || layout.offset_bytes > bytes.size() ||
      (layout.count - 1) * stride_bytes + size_bytes > bytes.size() - layout.offset_bytes) {
    throw InputError("{} elements from byte {} do not fit the {} bytes of buffer view {}",
                     layout.count, layout.offset_bytes, bytes.size(), layout.view);
  }
  std::vector<T> values;
  values.reserve(layout.count * layout.components);
  for (std::size_t i = 0; i < layout.count; ++i) {
    const std::uint8_t* element = &bytes[layout.offset_bytes + i * stride_bytes];
    for (int j = 0; j < layout.components; ++j) {
      values.push_back(load<Stored>(element + j * sizeof(Stored),
                                    layout.normalized && std::is_integral_v<Stored>));
    }
  }
  return values;
}

template <class T>
std::vector<T> read_values(const tinygltf::Model& gltf, const Layout& layout) {
  const int type = layout.type;
  if (type == TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE) return read_as<std::uint8_t, T>(gltf, layout);
  if (type == TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT)
    return read_as<std::uint16_t, T>(gltf, layout);
  if (type == TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT) return read_as<std::uint32_t, T>(gltf, layout);
  if constexpr (std::is_floating_point_v<T>) {
    if (type == TINYGLTF_COMPONENT_TYPE_BYTE) return read_as<std::int8_t, T>(gltf, layout);
    if (type == TINYGLTF_COMPONENT_TYPE_SHORT) return read_as<std::int16_t, T>(gltf, layout);
    if (type == TINYGLTF_COMPONENT_TYPE_FLOAT) return read_as<float, T>(gltf, layout);
  }
  throw InputError("component type {} is not allowed here", type);
}

template <class T>
std::vector<T> read_accessor(const tinygltf::Model& gltf, int index, int fewest, int most) try {
  const tinygltf::Accessor& accessor = item(gltf.accessors, index, "accessor");
  const int components = tinygltf::GetNumComponentsInType(accessor.type);
  if (components < fewest || components > most) {
    throw InputError("{} components are not allowed here", components);
  }
  if (accessor.count == 0 || accessor.count > kMaxElements) {
    throw InputError("its count of {} is not from 1 to {}", accessor.count, kMaxElements);
  }
  Layout layout{accessor.bufferView,    accessor.byteOffset, accessor.count,
                accessor.componentType, components,          accessor.normalized};
  std::vector<T> values = accessor.bufferView < 0 ? std::vector<T>(accessor.count * components)
                                                  : read_values<T>(gltf, layout);
  const auto& sparse = accessor.sparse;
  if (!sparse.isSparse) return values;

  layout.view = sparse.values.bufferView;
  layout.offset_bytes = sparse.values.byteOffset;
  layout.count = sparse.count;
  const std::vector<T> changes = read_values<T>(gltf, layout);
  const auto places = read_values<std::uint32_t>(
      gltf, {sparse.indices.bufferView, static_cast<std::size_t>(sparse.indices.byteOffset),
             layout.count, sparse.indices.componentType});
  for (std::size_t i = 0; i < places.size(); ++i) {
    const std::size_t place = places[i];
    if (place >= accessor.count) throw InputError("sparse index {} is past its end", place);
    std::copy_n(&changes[i * components], components, &values[place * components]);
  }
  return values;
} catch (const InputError& error) {
  throw InputError("accessor {}: {}", index, error.what());
}

}  // namespace

tinygltf::Model load_gltf(const InputFile& file) {
  Files files{file.path()};
  tinygltf::TinyGLTF loader;
  loader.SetImageLoader(keep_encoded, nullptr);
  loader.SetFsCallbacks({[](const std::string&, void*) { return true; },
                         [](const std::string& name, void*) { return name; }, read_named, nullptr,
                         &files});
  const std::string text = read_text(file);
  tinygltf::Model gltf;
  std::string error, warning;
  const bool loaded =
      text.starts_with("glTF")
          ? loader.LoadBinaryFromMemory(&gltf, &error, &warning,
                                        reinterpret_cast<const unsigned char*>(text.data()),
                                        text.size())
          : loader.LoadASCIIFromString(&gltf, &error, &warning, text.data(), text.size(), "");
  // These explain a failure better than the library does.
  if (!gltf.asset.version.starts_with("2.")) {
    throw InputError("glTF {} is not supported, only 2", gltf.asset.version);
  }
  for (const std::string& extension : gltf.extensionsRequired) {
    if (std::ranges::count(kExtensions, extension) == 0) {
      throw InputError("it requires the extension {}, which is not supported", extension);
    }
  }
  if (!files.first_fault.empty()) throw InputError("{}", files.first_fault);
  if (!loaded) throw InputError("not valid glTF: {}", error.substr(0, error.find('\n')));
  return gltf;
}

std::span<const std::uint8_t> view_bytes(const tinygltf::Model& gltf, int view) {
  const tinygltf::BufferView& range = item(gltf.bufferViews, view, "buffer view");
  const Bytes& buffer = item(gltf.buffers, range.buffer, "buffer").data;
  if (range.byteOffset > buffer.size() || range.byteLength > buffer.size() - range.byteOffset) {
    throw InputError("buffer view {} ends past the {} bytes of its buffer", view, buffer.size());
  }
  return std::span(buffer).subspan(range.byteOffset, range.byteLength);
}

Elements read_elements(const tinygltf::Model& gltf, int accessor, int fewest, int most) {
  std::vector<float> values = read_accessor<float>(gltf, accessor, fewest, most);
  return {tinygltf::GetNumComponentsInType(gltf.accessors[accessor].type), std::move(values)};
}

std::vector<std::uint32_t> read_indices(const tinygltf::Model& gltf, int accessor,
                                        std::size_t vertices) {
  auto indices = read_accessor<std::uint32_t>(gltf, accessor, 1, 1);
  const std::uint32_t largest = std::ranges::max(indices);
  if (largest >= vertices) {
    throw InputError("accessor {}: index {} is past the {} vertices", accessor, largest, vertices);
  }
  return indices;
}

}  // namespace rastrum::importer
