// Binds a draw's textures: which memory each sampler reads.
#pragma once

#include "firmware/api/state.hpp"
#include "firmware/driver/painter.hpp"
#include "firmware/driver/resources.hpp"

namespace rastrum::driver {

class Textures {
 public:
  Textures(const api::State& state, Resources& resources, Heap& heap, Batch& batch,
           Painter& painter, arch::Layout layout)
      : state_(state),
        resources_(resources),
        heap_(heap),
        batch_(batch),
        painter_(painter),
        layout_(layout) {}

  /// Sets the samplers and the uniform blocks of a program, and appends what they read to `uses`,
  /// which holds the draw's targets. It may draw, or submit.
  void bind(api::Stage stage, const compiler::Program& program, arch::TextureState& textures,
            std::span<std::uint32_t> ids, std::vector<Use>& uses);

  /// Ends the life of the stand-ins that bind() made.
  void release() { snapshots_.clear(); }

 private:
  /// Gives the resource's id, or 0 if the sampler reads nothing.
  std::uint32_t bind(const api::SetTexture& set, const compiler::SamplerUse& use,
                     arch::Sampler& sampler, std::vector<Use>& uses);
  Storage& sampled_level(Resource& texture, std::uint32_t level, std::span<const Use> uses);

  const api::State& state_;
  Resources& resources_;
  Heap& heap_;
  Batch& batch_;
  Painter& painter_;
  arch::Layout layout_;
  /// Stand-ins for the levels that the draw both samples and writes.
  std::map<const Storage*, Storage> snapshots_;
};

}  // namespace rastrum::driver
