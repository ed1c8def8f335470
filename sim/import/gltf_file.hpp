// Loads a glTF or GLB file, and reads its accessors within their bounds.
#pragma once

#include <tiny_gltf.h>

#include "sim/import/model.hpp"

namespace rastrum::importer {

template <class List>
auto& item(List& list, int index, const char* what) {
  if (index < 0 || static_cast<std::size_t>(index) >= list.size()) {
    throw InputError("there is no {} {}", what, index);
  }
  return list[index];
}

/// Images stay encoded. Throws if a file is missing, or a required extension is one that we lack.
tinygltf::Model load_gltf(const InputFile& file);

std::span<const std::uint8_t> view_bytes(const tinygltf::Model& gltf, int view);

/// Throws unless each element has from `fewest` to `most` components.
Elements read_elements(const tinygltf::Model& gltf, int accessor, int fewest, int most);
std::vector<std::uint32_t> read_indices(const tinygltf::Model& gltf, int accessor,
                                        std::size_t vertices);

}  // namespace rastrum::importer
