#include "firmware/driver/vertex_state.hpp"

#include <algorithm>
#include <limits>

#include "firmware/driver/refuse.hpp"

namespace rastrum::driver {
namespace {

constexpr std::uint32_t kLastVertex = std::numeric_limits<std::uint32_t>::max();

std::uint32_t clamp_to(const Storage& buffer, std::int64_t offset) {
  return std::clamp<std::int64_t>(offset, 0, buffer.size_bytes());
}

/// Sets the attribute's type, and gives the size of its element.
std::uint32_t set_type(const api::SetVertexAttribute& set, arch::Attribute& attribute) {
  using enum api::ComponentType;
  using enum arch::ComponentType;
  refuse_if(set.type == Fixed32, "Fixed32 attributes");
  refuse_if(set.type == Float64, "Float64 attributes");
  if (set.type == Float32 || set.type == Float16) {
    attribute.component_type = set.type == Float32 ? kFloat32 : kFloat16;
    return (set.type == Float32 ? 4 : 2) * set.components;
  }
  // Each width has four types: unorm, snorm, uscaled and sscaled.
  const unsigned number = static_cast<unsigned>(set.type) - static_cast<unsigned>(Unorm8);
  const unsigned width = number / 4;
  attribute.component_type = std::array{kInt8, kInt16, kInt32, kPacked}.at(width);
  attribute.is_signed = number % 2 == 1;
  attribute.normalized = number % 4 < 2;
  return attribute.component_type == kPacked ? 4 : set.components << width;
}

}  // namespace

Indices::Indices(const api::Draw& draw, const api::SetIndexBuffer& set, Resources& resources,
                 Batch& batch)
    : draw_(draw) {
  if (draw.count > kMaxDrawVertices) {
    throw InputError("{} vertices are more than the limit, {}", draw.count, kMaxDrawVertices);
  }
  if (!draw.indexed) return;
  if (set.buffer == 0) throw InputError("no index buffer is set");
  index_bytes_ = set.index_size_bytes;
  if (index_bytes_ != 1 && index_bytes_ != 2 && index_bytes_ != 4) {
    throw InputError("an index has 1, 2 or 4 bytes, not {}", index_bytes_);
  }
  if (set.offset_bytes % index_bytes_ != 0) {
    throw InputError("the index buffer's offset, {}, is not a multiple of {}", set.offset_bytes,
                     index_bytes_);
  }
  buffer_ = &resources.buffer(set.buffer);
  if (buffer_->pending().written) batch.submit();
  const std::int64_t begin = set.offset_bytes + std::int64_t{draw.first} * index_bytes_;
  stored_ = {clamp_to(*buffer_, begin), clamp_to(*buffer_, begin + draw.count * index_bytes_)};
}

auto Indices::with_stored(const arch::IndexFetchState& run, auto visit) const {
  const std::size_t count = std::min(run.count, run.available);
  const std::uint8_t* const bytes =
      buffer_->bytes().data() + (count == 0 ? 0 : run.address - buffer_->address());
  if (index_bytes_ == 1) return visit(std::span(bytes, count));
  if (index_bytes_ == 2)
    return visit(std::span(reinterpret_cast<const std::uint16_t*>(bytes), count));
  return visit(std::span(reinterpret_cast<const std::uint32_t*>(bytes), count));
}

arch::IndexFetchState Indices::run_from(std::uint32_t start) const {
  using enum arch::IndexSize;
  if (buffer_ == nullptr) return {.count = draw_.count, .base_vertex = draw_.first};
  const std::uint32_t stored = stored_.size() / index_bytes_;
  arch::IndexFetchState run{.count = draw_.count - start,
                            .base_vertex = static_cast<std::uint32_t>(draw_.base_vertex),
                            .size = std::array{kBits8, kBits16, kBits32}[index_bytes_ / 2]};
  if (start >= stored) return run;
  run.address = buffer_->address() + stored_.begin + start * index_bytes_;
  run.available = stored - start;
  if (draw_.restart) {
    run.count = with_stored(run, [&](auto indices) -> std::uint32_t {
      const auto found = std::find(indices.begin(), indices.end(), draw_.restart_index);
      return found == indices.end() ? run.count : found - indices.begin();
    });
  }
  return run;
}

VertexRange Indices::vertices(const arch::IndexFetchState& run) const {
  VertexRange range{0, run.count - 1};
  if (buffer_ != nullptr) {
    range = with_stored(run, [&](auto indices) {
      // Indices past the buffer's end read as 0.
      VertexRange found{indices.size() < run.count ? 0 : kLastVertex, 0};
      for (const std::uint32_t index : indices) {
        found = {std::min(found.first, index), std::max(found.last, index)};
      }
      return found;
    });
  }
  range = {range.first + run.base_vertex, range.last + run.base_vertex};
  return range.first <= range.last ? range : VertexRange{0, kLastVertex};
}

void Indices::add_use(std::vector<Use>& uses) const {
  if (buffer_ != nullptr) uses.push_back({buffer_, stored_});
}

arch::Attribute attribute_state(const api::SetVertexAttribute& set, const api::Draw& draw,
                                VertexRange vertices, Resources& resources,
                                std::vector<Use>& uses) {
  arch::Attribute attribute{};
  if (set.buffer == 0) return attribute;
  Storage& buffer = resources.buffer(set.buffer);
  if (set.components < 1 || set.components > 4) {
    throw InputError("there are {} components, not 1 to 4", set.components);
  }
  refuse_if(set.stride_bytes > 0xffff, "strides over 65535 bytes");
  const std::uint32_t element_bytes = set_type(set, attribute);
  attribute.components = set.components;
  attribute.swap_red_blue = set.bgra;

  // With one instance, an attribute with a divisor is the same for every vertex.
  const bool per_instance = set.instance_divisor != 0;
  const std::int64_t stride = per_instance ? 0 : set.stride_bytes;
  const std::int64_t offset = static_cast<std::int32_t>(
      set.offset_bytes + (per_instance ? draw.first_instance * set.stride_bytes : 0));
  const std::int64_t begin = offset + stride * vertices.first;
  // The hardware has a bound for the end of a buffer only.
  if (begin < 0) {
    throw InputError("vertex {} lies before the start of buffer {}", vertices.first, set.buffer);
  }
  attribute.stride_bytes = stride;
  if (offset >= buffer.size_bytes()) return attribute;
  attribute.address = buffer.address() + offset;
  attribute.available_bytes = buffer.size_bytes() - offset;
  uses.push_back({&buffer,
                  {clamp_to(buffer, begin),
                   clamp_to(buffer, offset + stride * vertices.last + element_bytes)}});
  return attribute;
}

}  // namespace rastrum::driver
