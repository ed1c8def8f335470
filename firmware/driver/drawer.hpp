// Turns a Draw and the state into registers.
#pragma once

#include "firmware/api/state.hpp"
#include "firmware/driver/painter.hpp"
#include "firmware/driver/programs.hpp"
#include "firmware/driver/resources.hpp"
#include "firmware/driver/vertex_state.hpp"

namespace rastrum::driver {

class Drawer {
 public:
  Drawer(const api::State& state, Resources& resources, Programs& programs, Heap& heap,
         Batch& batch, Painter& painter)
      : state_(state),
        resources_(resources),
        programs_(programs),
        heap_(heap),
        batch_(batch),
        painter_(painter) {}

  void draw(const api::Draw& draw);

 private:
  FragmentProgram& fragment_program(arch::Shape shape, api::Format target_format);
  VertexProgram& vertex_program(arch::Shape shape, const FragmentProgram& fragment);
  void set_textures(const FragmentProgram& fragment, arch::TextureState& textures);
  Storage snapshot(Resource& texture, std::uint32_t level);
  void set_attributes(const VertexProgram& vertex, const api::Draw& draw, VertexRange vertices,
                      arch::VertexFetchState& fetch);
  std::uint32_t place_constants(const VertexProgram& vertex);
  std::uint32_t place_constants(const FragmentProgram& fragment, std::int32_t target_height);
  void gather_user_constants(api::Stage stage, const compiler::Program& program);

  const api::State& state_;
  Resources& resources_;
  Programs& programs_;
  Heap& heap_;
  Batch& batch_;
  Painter& painter_;
  PlacedConstants vertex_constants_;
  PlacedConstants fragment_constants_;
  // Scratch space, kept so that a draw allocates nothing.
  compiler::VertexKey vertex_key_;
  std::vector<float> constants_;
  std::vector<Use> uses_;
  /// Stand-ins for the levels that the draw both samples and writes.
  std::map<const Storage*, Storage> snapshots_;
};

}  // namespace rastrum::driver
