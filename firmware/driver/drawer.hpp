// Turns a Draw and the state into registers.
#pragma once

#include "firmware/api/state.hpp"
#include "firmware/driver/programs.hpp"
#include "firmware/driver/resources.hpp"
#include "firmware/driver/textures.hpp"
#include "firmware/driver/vertex_state.hpp"

namespace rastrum::driver {

class Drawer {
 public:
  Drawer(const api::State& state, Resources& resources, Programs& programs, Batch& batch,
         Textures& textures)
      : state_(state),
        resources_(resources),
        programs_(programs),
        batch_(batch),
        textures_(textures) {}

  void draw(const api::Draw& draw);

 private:
  FragmentProgram& fragment_program(arch::Shape shape, api::Format target_format);
  VertexProgram& vertex_program(arch::Shape shape, const FragmentProgram& fragment);
  void set_attributes(const VertexProgram& vertex, const api::Draw& draw, VertexRange vertices,
                      arch::VertexFetchState& fetch);
  std::uint32_t place_constants(const VertexProgram& vertex);
  std::uint32_t place_constants(const FragmentProgram& fragment, std::int32_t target_height);
  void gather_user_constants(api::Stage stage, const compiler::Program& program);

  const api::State& state_;
  Resources& resources_;
  Programs& programs_;
  Batch& batch_;
  Textures& textures_;
  PlacedConstants vertex_constants_;
  PlacedConstants fragment_constants_;
  // Scratch space, kept so that a draw allocates nothing.
  compiler::VertexKey vertex_key_;
  std::vector<float> constants_;
  std::vector<Use> uses_;
};

}  // namespace rastrum::driver
