#include "firmware/driver/geometry_state.hpp"

#include <algorithm>

#include "model/arch/error.hpp"

namespace rastrum::driver {
namespace {

using api::Primitive;
using arch::Shape;

constexpr std::uint32_t kMaxStrideWords = 4095;
constexpr std::uint32_t kProgressBytes = 8;

struct Kind {
  Shape shape;
  unsigned vertices;  ///< That a geometry shader sees.
};

Kind kind_of(Primitive primitive) {
  if (primitive == Primitive::Points) return {Shape::kPoint, 1};
  if (primitive < Primitive::Triangles) return {Shape::kLine, 2};
  if (primitive < Primitive::LinesAdjacency) return {Shape::kTriangle, 3};
  if (primitive < Primitive::TrianglesAdjacency) return {Shape::kLine, 4};
  return {Shape::kTriangle, 6};
}

// The two enums list the same things in the same order.
static_assert(static_cast<int>(Primitive::TriangleStripAdjacency) ==
              static_cast<int>(arch::Topology::kTriangleStripAdjacency));

arch::CaptureBuffer capture_buffer(const api::SetStreamOutput& set, std::uint32_t stride_words,
                                   Resources& resources, std::vector<Use>& uses) {
  if (stride_words > kMaxStrideWords) {
    throw InputError("a vertex of {} words is more than the limit, {}", stride_words,
                     kMaxStrideWords);
  }
  if (set.offset_bytes % 4 != 0) {
    throw InputError("the offset, {}, is not a multiple of 4", set.offset_bytes);
  }
  if (set.progress == 0 || set.progress == set.buffer) {
    throw InputError("it needs another buffer for its progress");
  }
  Storage& buffer = resources.buffer(set.buffer);
  Storage& progress = resources.buffer(set.progress);
  if (progress.size_bytes() < kProgressBytes) {
    throw InputError("buffer {} is too small for its progress, {} bytes", set.progress,
                     kProgressBytes);
  }
  const std::uint32_t begin = std::min(set.offset_bytes, buffer.size_bytes());
  const std::uint32_t size_bytes = std::min(set.size_bytes, buffer.size_bytes() - begin);
  uses.push_back({&buffer, {begin, begin + size_bytes}, Client::kStreamOut, true});
  uses.push_back({&progress, {0, kProgressBytes}, Client::kStreamOut, true});
  return {buffer.address() + begin, size_bytes, progress.address(),
          static_cast<std::uint16_t>(stride_words)};
}

/// Leaves out the capture if its buffer is not bound.
void add_capture(const api::Capture& capture, const Captures& captures,
                 const compiler::VertexLayout& layout, arch::StreamOutState& stream_out) {
  if (capture.buffer >= arch::kCaptureBuffers) {
    throw InputError("there is no stream output {}", capture.buffer);
  }
  if (capture.components - 1 > 3 || capture.first_component > 4 - capture.components) {
    throw InputError("OUT[{}] has no {} components from number {} on to capture", capture.output,
                     capture.components, capture.first_component);
  }
  const std::uint32_t stride_words =
      capture.buffer < captures.strides_words.size() ? captures.strides_words[capture.buffer] : 0;
  if (std::uint64_t{capture.offset_words} + capture.components > stride_words) {
    throw InputError("the capture of OUT[{}] ends past its vertex of {} words", capture.output,
                     stride_words);
  }
  const auto output = std::ranges::find(captures.outputs, capture.output);
  if (output == captures.outputs.end())
    throw InputError("there is no OUT[{}] to capture", capture.output);
  if (stream_out.buffers[capture.buffer].stride_words == 0) return;
  arch::Capture& added = stream_out.captures[stream_out.capture_count++];
  added.offset_words = capture.offset_words;
  added.varying = layout.captured_varyings.at(output - captures.outputs.begin());
  added.first_component = capture.first_component;
  added.last_component = capture.first_component + capture.components - 1;
  added.buffer = capture.buffer;
}

void set_captures(const api::State& state, const Captures& captures,
                  const compiler::VertexLayout& layout, Resources& resources,
                  arch::StreamOutState& stream_out, std::vector<Use>& uses) {
  if (captures.list.size() > arch::kMaxCaptures) {
    throw InputError("{} captures are more than the limit, {}", captures.list.size(),
                     arch::kMaxCaptures);
  }
  for (std::size_t slot = 0; slot < state.stream_outputs.size(); ++slot) {
    const api::SetStreamOutput& set = state.stream_outputs[slot];
    if (slot >= captures.strides_words.size()) break;
    if (set.buffer == 0 || captures.strides_words[slot] == 0) continue;
    try {
      stream_out.buffers[slot] = capture_buffer(set, captures.strides_words[slot], resources, uses);
    } catch (const InputError& error) {
      throw InputError("stream output {}: {}", slot, error.what());
    }
  }
  for (const api::Capture& capture : captures.list)
    add_capture(capture, captures, layout, stream_out);
}

}  // namespace

Shape drawn_shape(Primitive primitive, const compiler::GeometryProgram* geometry) {
  return geometry != nullptr ? static_cast<Shape>(geometry->output_corners)
                             : kind_of(primitive).shape;
}

void set_geometry_state(const api::State& state, Primitive primitive,
                        const compiler::VertexProgram& vertex,
                        const compiler::GeometryProgram* geometry,
                        const compiler::FragmentProgram* fragment, const Captures* captures,
                        Resources& resources, arch::Registers& registers, std::vector<Use>& uses) {
  const Kind kind = kind_of(primitive);
  const compiler::VertexLayout& layout = geometry != nullptr ? geometry->layout : vertex.layout;
  arch::PrimitiveAssemblyState& assembly = registers.primitive_assembly;
  assembly = {static_cast<arch::Topology>(primitive), state.rasterizer.provoking_first};
  assembly.position_slots = layout.first_varying_slot;
  assembly.varying_count = layout.varying_count;
  assembly.discards = fragment == nullptr;
  if (geometry != nullptr) {
    if (geometry->input_vertices != kind.vertices) {
      throw InputError("the geometry shader takes primitives of {} vertices, not {}",
                       geometry->input_vertices, kind.vertices);
    }
    assembly.emitted_shape = drawn_shape(primitive, geometry);
    assembly.geometry_input_slots = geometry->inputs.size();
  } else if (fragment != nullptr) {
    const auto id = std::ranges::find(fragment->varyings, compiler::Semantic::kPrimitiveId,
                                      &compiler::Varying::semantic);
    assembly.has_primitive_id = id != fragment->varyings.end();
    if (assembly.has_primitive_id) assembly.primitive_id_varying = id - fragment->varyings.begin();
  }

  arch::StreamOutState& stream_out = registers.stream_out;
  stream_out = {};
  if (captures == nullptr) return;
  stream_out.varying_count = assembly.varying_count;
  stream_out.shape = drawn_shape(primitive, geometry);
  stream_out.provoking_first = assembly.provoking_first;
  set_captures(state, *captures, layout, resources, stream_out, uses);
  assembly.captures = stream_out.capture_count > 0;
}

void set_plain_triangles(arch::Registers& registers) {
  registers.primitive_assembly = {.topology = arch::Topology::kTriangles, .position_slots = 1};
}

}  // namespace rastrum::driver
