#include "firmware/driver/vertex_state.hpp"

#include <algorithm>
#include <limits>

#include "firmware/driver/refuse.hpp"

namespace rastrum::driver {
namespace {

constexpr std::uint32_t kLastVertex = std::numeric_limits<std::uint32_t>::max();

/// The lowest and the highest element number that a draw fetches.
struct ElementRange {
  std::uint32_t first = kLastVertex;
  std::uint32_t last = 0;
  bool empty() const { return first > last; }
};

std::uint32_t clamp_to(const Storage& buffer, std::int64_t offset) {
  return std::clamp<std::int64_t>(offset, 0, buffer.size_bytes());
}

/// The draw's count, or a bound on one that only the GPU will know.
std::uint32_t vertex_count(const api::Draw& draw, Resources& resources, Batch& batch,
                           std::vector<Use>& uses) {
  std::uint32_t count = draw.count;
  if (draw.count_from != 0) {
    Storage& progress = resources.buffer(draw.count_from);
    if (progress.size_bytes() < kQueryValueBytes) {
      throw InputError("buffer {} is too small to hold a count of vertices", draw.count_from);
    }
    // Instances multiply the count, so only the count itself shows whether they pass the limit.
    if (progress.pending().written && draw.instance_count > 1) batch.submit();
    count = kMaxDrawVertices;
    if (!progress.pending().written) std::memcpy(&count, &progress.bytes()[4], sizeof count);
    uses.push_back(value_use(progress, false));
  }
  if (count > kMaxDrawVertices) {
    throw InputError("{} vertices are more than the limit, {}", count, kMaxDrawVertices);
  }
  if (std::uint64_t{count} * draw.instance_count > kMaxInstancedVertices) {
    throw InputError("{} instances of {} vertices are more than the limit, {} vertices in all",
                     draw.instance_count, count, kMaxInstancedVertices);
  }
  return count;
}

template <class Index>
ElementRange range_of(const std::uint8_t* bytes, const arch::IndexFetchState& fetch) {
  const std::span indices(reinterpret_cast<const Index*>(bytes), fetch.available);
  // Indices past the buffer's end read as 0.
  ElementRange range{fetch.available < fetch.count ? 0 : kLastVertex, 0};
  for (const std::uint32_t index : indices) {
    const std::uint32_t cut = fetch.restart && index == fetch.restart_index ? kLastVertex : 0;
    range = {std::min(range.first, index | cut), std::max(range.last, index & ~cut)};
  }
  return range;
}

/// Gives the range of the indices. The host reads them only to learn which bytes the draw needs.
ElementRange set_indices(const api::SetIndexBuffer& set, const api::Draw& draw,
                         Resources& resources, Batch& batch, arch::IndexFetchState& fetch,
                         std::vector<Use>& uses) {
  using enum arch::IndexSize;
  if (set.buffer == 0) throw InputError("no index buffer is set");
  const std::int64_t size = set.index_size_bytes;
  if (size != 1 && size != 2 && size != 4) {
    throw InputError("an index has 1, 2 or 4 bytes, not {}", size);
  }
  if (set.offset_bytes % size != 0) {
    throw InputError("the index buffer's offset, {}, is not a multiple of {}", set.offset_bytes,
                     size);
  }
  Storage& buffer = resources.buffer(set.buffer);
  if (buffer.pending().written) batch.submit();
  const std::int64_t begin = set.offset_bytes + draw.first * size;
  const ByteRange stored{clamp_to(buffer, begin), clamp_to(buffer, begin + fetch.count * size)};
  uses.push_back({&buffer, stored});

  fetch.available = stored.size() / size;
  const std::uint32_t offset = fetch.available == 0 ? 0 : stored.begin;
  fetch.address = buffer.address() + offset;
  fetch.base_vertex = draw.base_vertex;
  fetch.size = std::array{kBits8, kBits16, kBits32}[size / 2];
  fetch.restart = draw.restart;
  fetch.restart_index = draw.restart ? draw.restart_index : 0;
  const std::uint8_t* const bytes = &buffer.bytes()[offset];
  if (size == 1) return range_of<std::uint8_t>(bytes, fetch);
  return size == 2 ? range_of<std::uint16_t>(bytes, fetch) : range_of<std::uint32_t>(bytes, fetch);
}

/// Sets the attribute's type, and gives the size of its element.
std::uint32_t set_type(const api::SetVertexAttribute& set, arch::Attribute& attribute) {
  using enum api::ComponentType;
  using enum arch::ComponentType;
  const auto of = [&](arch::ComponentType type, std::uint32_t component_bytes) {
    attribute.component_type = type;
    return type == kPacked ? 4 : component_bytes * set.components;
  };
  if (set.type == Float32) return of(kFloat32, 4);
  if (set.type == Float16) return of(kFloat16, 2);
  if (set.type == Fixed32) return of(kFixed32, 4);
  if (set.type == Float64) return of(kFloat64, 8);
  // Each width has a pair of integer types, and four others: unorm, snorm, uscaled and sscaled.
  attribute.is_integer = set.type >= Uint8;
  const unsigned number = static_cast<unsigned>(set.type) -
                          static_cast<unsigned>(attribute.is_integer ? Uint8 : Unorm8);
  const unsigned width = number / (attribute.is_integer ? 2 : 4);
  attribute.is_signed = number % 2 == 1;
  attribute.normalized = !attribute.is_integer && number % 4 < 2;
  return of(std::array{kInt8, kInt16, kInt32, kPacked}.at(width), 1U << width);
}

/// Also appends the attribute's use of its buffer.
arch::Attribute attribute_state(const api::SetVertexAttribute& set, const api::Draw& draw,
                                ElementRange elements, Resources& resources,
                                std::vector<Use>& uses) {
  arch::Attribute attribute{};
  const std::uint32_t element_bytes = set_type(set, attribute);
  if (set.buffer == 0) return {.is_integer = attribute.is_integer};
  Storage& buffer = resources.buffer(set.buffer);
  if (set.components < 1 || set.components > 4) {
    throw InputError("there are {} components, not 1 to 4", set.components);
  }
  refuse_if(set.stride_bytes > 0xffff, "strides over 65535 bytes");
  attribute.components = set.components;
  attribute.swap_red_blue = set.bgra;
  attribute.stride_bytes = set.stride_bytes;
  attribute.divisor = set.instance_divisor;
  if (elements.empty()) return attribute;

  const std::int64_t stride = set.stride_bytes;
  std::int64_t offset = static_cast<std::int32_t>(set.offset_bytes);
  if (set.instance_divisor != 0) {
    offset += stride * draw.first_instance;
    elements = {0, (draw.instance_count - 1) / set.instance_divisor};
  }
  const std::int64_t begin = offset + stride * elements.first;
  // The hardware has a bound for the end of a buffer only.
  if (begin < 0) {
    throw InputError("vertex {} lies before the start of buffer {}", elements.first, set.buffer);
  }
  if (offset >= buffer.size_bytes()) return attribute;
  attribute.address = buffer.address() + offset;
  attribute.available_bytes = buffer.size_bytes() - offset;
  uses.push_back({&buffer,
                  {clamp_to(buffer, begin),
                   clamp_to(buffer, offset + stride * elements.last + element_bytes)}});
  return attribute;
}

}  // namespace

void set_vertex_state(const api::State& state, const api::Draw& draw,
                      const compiler::VertexProgram& vertex, Resources& resources, Batch& batch,
                      arch::Registers& registers, std::vector<Use>& uses) {
  arch::IndexFetchState& fetch = registers.index_fetch;
  fetch = {.count = vertex_count(draw, resources, batch, uses), .base_vertex = draw.first};
  ElementRange vertices;
  if (fetch.count != 0) {
    fetch.later_instances = draw.instance_count - 1;
    vertices = {0, fetch.count - 1};
  }
  if (draw.indexed) vertices = set_indices(state.index_buffer, draw, resources, batch, fetch, uses);
  if (!vertices.empty()) {
    vertices = {vertices.first + fetch.base_vertex, vertices.last + fetch.base_vertex};
    if (vertices.empty()) vertices = {0, kLastVertex};  // It wraps round.
  }

  registers.vertex_fetch.attribute_count = vertex.inputs.size();
  for (std::size_t slot = 0; slot < vertex.inputs.size(); ++slot) {
    const compiler::VertexInput& input = vertex.inputs[slot];
    arch::Attribute& attribute = registers.vertex_fetch.attributes.at(slot);
    try {
      if (input.attribute == compiler::VertexInput::kIds) {
        attribute = {.is_ids = true, .divisor = 1};
      } else if (input.mask != 0) {
        attribute =
            attribute_state(state.attributes.at(input.attribute), draw, vertices, resources, uses);
      }
    } catch (const InputError& error) {
      throw InputError("attribute {}: {}", input.attribute, error.what());
    }
  }
}

void set_corner_fetch(std::uint32_t address, arch::Registers& registers) {
  constexpr std::uint16_t kCornerBytes = 2 * sizeof(float);
  registers.index_fetch = {.count = 3};
  registers.vertex_fetch.attribute_count = 1;
  registers.vertex_fetch.attributes[0] = {.address = address,
                                          .available_bytes = 3 * kCornerBytes,
                                          .stride_bytes = kCornerBytes,
                                          .component_type = arch::ComponentType::kFloat32,
                                          .components = 2};
}

}  // namespace rastrum::driver
