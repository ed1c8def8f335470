// The registers of index fetch and vertex fetch, and the bytes that they read.
#pragma once

#include "firmware/api/state.hpp"
#include "firmware/compiler/compiler.hpp"
#include "firmware/driver/resources.hpp"

namespace rastrum::driver {

inline constexpr std::uint32_t kMaxDrawVertices = 1U << 24;
/// The limit on a draw's vertices times its instances.
inline constexpr std::uint32_t kMaxInstancedVertices = 1U << 26;

/// For a draw of one instance or more. It may submit the batch, if that holds writes to the indices
/// or the count.
void set_vertex_state(const api::State& state, const api::Draw& draw,
                      const compiler::VertexProgram& vertex, Resources& resources, Batch& batch,
                      arch::Registers& registers, std::vector<Use>& uses);

/// Three vertices, each of two floats.
void set_corner_fetch(std::uint32_t address, arch::Registers& registers);

}  // namespace rastrum::driver
