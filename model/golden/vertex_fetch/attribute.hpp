// Where the elements of an attribute lie, and how they become a shader's input.
#pragma once

#include <array>
#include <cstdint>

#include "model/arch/contract/vertex_fetch.hpp"
#include "model/arch/memory.hpp"
#include "model/golden/vertex_fetch/quad_gatherer.hpp"

namespace rastrum::golden {

/// One attribute of one vertex.
struct Element {
  std::uint32_t address = 0;
  bool is_read = false;    ///< It has bytes, and all are inside the buffer.
  bool straddles = false;  ///< It would end in the next line.

  std::uint32_t line(bool second) const {
    return (address + (second ? arch::kLineBytes : 0)) / arch::kLineBytes;
  }
};
using QuadElements = std::array<Element, 4>;

/// Of each component but the last of a packed word.
constexpr std::uint32_t component_bits(arch::ComponentType type) {
  switch (type) {
    case arch::ComponentType::kInt8: return 8;
    case arch::ComponentType::kPacked: return 10;
    case arch::ComponentType::kInt16:
    case arch::ComponentType::kFloat16: return 16;
    case arch::ComponentType::kFloat64: return 64;
    default: return 32;
  }
}

constexpr std::uint32_t element_bytes(const arch::Attribute& attribute) {
  if (attribute.component_type == arch::ComponentType::kPacked && attribute.components > 0)
    return 4;
  return attribute.components * component_bits(attribute.component_type) / 8;
}

inline std::uint32_t element_number(const arch::Attribute& attribute, const VertexQuad& quad,
                                    std::uint32_t lane) {
  return attribute.divisor == 0 ? quad.indices[lane] : quad.instances[lane] / attribute.divisor;
}

inline QuadElements locate(const arch::Attribute& attribute, const VertexQuad& quad) {
  const std::uint32_t size = element_bytes(attribute);
  QuadElements elements;
  for (std::uint32_t lane = 0; lane < quad.count; ++lane) {
    const std::uint64_t offset =
        std::uint64_t{element_number(attribute, quad, lane)} * attribute.stride_bytes;
    const auto address = static_cast<std::uint32_t>(attribute.address + offset);
    elements[lane] = {.address = address,
                      .is_read = size > 0 && offset + size <= attribute.available_bytes,
                      .straddles = address % arch::kLineBytes + size > arch::kLineBytes};
  }
  return elements;
}

/// Fills `beat` with the elements of the quad's vertices.
void read_attribute(const arch::Memory& memory, const arch::Attribute& attribute,
                    const QuadElements& elements, const VertexQuad& quad, arch::QuadBeat& beat);

}  // namespace rastrum::golden
