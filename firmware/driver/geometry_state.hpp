// The state of primitive assembly and stream output.
#pragma once

#include <vector>

#include "firmware/api/state.hpp"
#include "firmware/compiler/compiler.hpp"
#include "firmware/driver/resources.hpp"

namespace rastrum::driver {

/// What stream output stores of a shader's outputs.
struct Captures {
  std::vector<api::Capture> list;
  std::vector<std::uint32_t> strides_words;
  /// The key's `captured_outputs`: the distinct OUT numbers.
  std::vector<std::uint8_t> outputs;
};

/// What reaches the clipper. `geometry` may be null.
arch::Shape drawn_shape(api::Primitive primitive, const compiler::GeometryProgram* geometry);

/// `geometry` may be null. A null `fragment` discards the primitives, and null `captures` stores
/// none. Throws InputError if the primitive does not suit the geometry shader, or a capture its
/// buffer.
void set_geometry_state(const api::State& state, api::Primitive primitive,
                        const compiler::VertexProgram& vertex,
                        const compiler::GeometryProgram* geometry,
                        const compiler::FragmentProgram* fragment, const Captures* captures,
                        Resources& resources, arch::Registers& registers, std::vector<Use>& uses);

/// A list of triangles whose vertices are only positions.
void set_plain_triangles(arch::Registers& registers);

}  // namespace rastrum::driver
