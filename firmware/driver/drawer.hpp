// Turns a Draw and the state into registers.
#pragma once

#include "firmware/api/state.hpp"
#include "firmware/driver/constants.hpp"
#include "firmware/driver/programs.hpp"
#include "firmware/driver/targets.hpp"
#include "firmware/driver/textures.hpp"

namespace rastrum::driver {

class Drawer {
 public:
  Drawer(const api::State& state, const arch::Config& config, Resources& resources,
         Programs& programs, Batch& batch, Textures& textures)
      : state_(state),
        config_(config),
        resources_(resources),
        programs_(programs),
        batch_(batch),
        textures_(textures) {}

  void draw(const api::Draw& draw);

 private:
  /// A draw may lack all but the vertex program.
  struct Linked {
    VertexProgram* vertex = nullptr;
    GeometryProgram* geometry = nullptr;
    FragmentProgram* fragment = nullptr;
    const Captures* captures = nullptr;
  };

  std::uint32_t shader_id(api::Stage stage) const {
    return state_.shaders[static_cast<std::size_t>(stage)].id;
  }
  const Captures* active_captures();
  /// Compiles from the last stage to the first, so that each makes only what the next reads.
  void link_vertex_stages(api::Primitive primitive, arch::Shape shape, Linked& programs);
  void set_pixel_stages(arch::Shape shape, const Linked& programs, const Targets& targets,
                        const api::Rect& area, arch::Registers& registers);

  const api::State& state_;
  const arch::Config& config_;
  Resources& resources_;
  Programs& programs_;
  Batch& batch_;
  Textures& textures_;
  Constants vertex_constants_{api::Stage::Vertex, state_, resources_, batch_};
  Constants geometry_constants_{api::Stage::Geometry, state_, resources_, batch_};
  Constants fragment_constants_{api::Stage::Fragment, state_, resources_, batch_};
  // Scratch space, kept so that a draw allocates nothing.
  compiler::VertexKey key_;
  std::vector<Use> uses_;
};

}  // namespace rastrum::driver
