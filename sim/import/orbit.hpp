#pragma once

#include "sim/import/model.hpp"

namespace rastrum::importer {

/// Where everything is in one frame. The model has been moved and scaled to a radius of about 1.
struct Shot {
  /// The matrix of each of the instance's joints, or its own if it has none.
  std::vector<glm::mat4> matrices(const Instance& instance) const;

  std::vector<glm::mat4> nodes;
  glm::mat4 view_projection;
  glm::vec3 eye, to_light;
};

/// One turn of a camera round a model while its animation plays once, near enough to fill the view.
class Orbit {
 public:
  Orbit(const Model& model, std::uint32_t frames, float aspect, bool z_up);

  Shot shot(std::uint32_t frame) const { return shot_at(static_cast<float>(frame) / frames_); }

 private:
  Shot shot_at(float turn) const;
  /// Calls `visit(vertex, shot)` for each vertex of some evenly spread shots.
  void visit_vertices(auto visit) const;

  const Model& model_;
  std::uint32_t frames_;
  float aspect_;
  glm::mat4 root_{1};
  float distance_ = 1;
};

}  // namespace rastrum::importer
