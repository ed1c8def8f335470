#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <span>

#include "sim/record/recording.hpp"
#include "sim/record/resources.hpp"
#include "sim/record/words.hpp"

namespace rastrum::record {

/// One context's stream output targets. Each keeps its progress in a buffer of the trace.
class StreamTargets {
 public:
  StreamTargets(Recording& recording, Resources& resources)
      : recording_(recording), resources_(resources) {}

  void create(std::uint32_t handle, Words words);
  void destroy(std::uint32_t handle);
  void destroy_all();
  void bind(Words words);
  void emit();

  /// The progress of the target that a draw takes its count from. Mesa gives only its size, so this
  /// is the newest idle one of that size, and in preference one among the draw's `vertex_buffers`.
  std::uint32_t progress_of(std::uint32_t size_bytes,
                            std::span<const std::uint32_t> vertex_buffers) const;

 private:
  struct Target {
    api::SetStreamOutput set;  ///< Its `buffer` is a handle.
    bool was_bound = false;
  };

  Recording& recording_;
  Resources& resources_;
  std::map<std::uint32_t, Target> targets_;
  std::array<std::uint32_t, api::kStreamOutputs> bound_{};
};

}  // namespace rastrum::record
