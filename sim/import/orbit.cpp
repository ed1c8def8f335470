#include "sim/import/orbit.hpp"

#include <algorithm>
#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>

namespace rastrum::importer {
namespace {

constexpr float kFieldOfView = glm::radians(35.0F);
constexpr float kFirstAzimuth = glm::radians(30.0F), kElevation = glm::radians(25.0F);
constexpr float kFill = 0.92F;  ///< Of the picture's width or height.
constexpr std::uint32_t kMeasuredShots = 32;

glm::quat quaternion(const glm::vec4& value) { return {value.w, value.x, value.y, value.z}; }

glm::vec4 sample(const Track& track, float seconds, const glm::vec4& otherwise) {
  const std::vector<float>& times = track.times_seconds;
  if (times.empty()) return otherwise;
  const bool cubic = track.interpolation == Track::Interpolation::kCubic;
  const auto value = [&](std::size_t key) { return track.values[cubic ? 3 * key + 1 : key]; };
  const std::size_t next = std::ranges::upper_bound(times, seconds) - times.begin();
  if (next == 0) return value(0);
  const std::size_t key = next - 1;
  if (next == times.size() || track.interpolation == Track::Interpolation::kStep) return value(key);
  const float span = times[next] - times[key];
  const float t = (seconds - times[key]) / span;
  if (cubic) {
    const glm::vec4 slopes = (1 - t) * track.values[3 * key + 2] - t * track.values[3 * next];
    return glm::mix(value(key), value(next), t * t * (3 - 2 * t)) + span * t * (1 - t) * slopes;
  }
  if (track.values.components == 3) return glm::mix(value(key), value(next), t);
  const glm::quat turn = glm::slerp(quaternion(value(key)), quaternion(value(next)), t);
  return {turn.x, turn.y, turn.z, turn.w};
}

glm::mat4 local_matrix(const Node& node, float seconds) {
  const glm::vec3 translation = sample(node.translations, seconds, node.translation);
  const glm::quat rotation = quaternion(sample(node.rotations, seconds, node.rotation));
  const glm::vec3 scale = sample(node.scales, seconds, node.scale);
  return glm::scale(
      glm::translate(node.matrix, translation) * glm::mat4_cast(glm::normalize(rotation)), scale);
}

}  // namespace

std::vector<glm::mat4> Shot::matrices(const Instance& instance) const {
  if (instance.joints.empty()) return {nodes[instance.node]};
  std::vector<glm::mat4> result;
  result.reserve(instance.joints.size());
  for (const Joint& joint : instance.joints)
    result.push_back(nodes[joint.node] * joint.inverse_bind);
  return result;
}

void Orbit::visit_vertices(auto visit) const {
  const std::uint32_t shots = std::min(frames_, kMeasuredShots);
  for (std::uint32_t i = 0; i < shots; ++i) {
    const Shot shot = shot_at(static_cast<float>(i) / shots);
    for (const Instance& instance : model_.instances) {
      const std::vector<glm::mat4> matrices = shot.matrices(instance);
      const auto& attributes = model_.parts[instance.part].attributes;
      for (std::size_t j = 0; j < attributes[kPosition].size(); ++j) {
        const glm::vec4 position = attributes[kPosition][j];
        glm::vec3 vertex = instance.joints.empty() ? matrices[0] * position : glm::vec4(0);
        for (int k = 0; k < 4 && !instance.joints.empty(); ++k) {
          const auto joint = static_cast<std::size_t>(attributes[kJoints][j][k]);
          vertex += attributes[kWeights][j][k] * glm::vec3(matrices[joint] * position);
        }
        if (std::isfinite(vertex.x + vertex.y + vertex.z)) visit(vertex, shot);
      }
    }
  }
}

Orbit::Orbit(const Model& model, std::uint32_t frames, float aspect, bool z_up)
    : model_(model), frames_(frames), aspect_(aspect) {
  if (z_up) root_ = glm::mat3(0, 0, 1, 1, 0, 0, 0, 1, 0);
  glm::vec3 low(INFINITY), high(-INFINITY);
  visit_vertices([&](const glm::vec3& vertex, const Shot&) {
    low = glm::min(low, vertex);
    high = glm::max(high, vertex);
  });
  if (low.x > high.x) return;
  const float radius = glm::distance(glm::dvec3(low), glm::dvec3(high)) / 2;
  const glm::mat4 shrink = glm::scale(glm::mat4(1), glm::vec3(radius > 0 ? 1 / radius : 1));
  root_ = glm::translate(shrink, -(low + high) / 2.0F) * root_;

  // From one unit away, stepping back by d adds d to w and leaves x and y alone.
  float step_back = 0.5F;
  visit_vertices([&](const glm::vec3& vertex, const Shot& shot) {
    const glm::vec4 clip = shot.view_projection * glm::vec4(vertex, 1);
    step_back = std::max(step_back, std::max(std::abs(clip.x), std::abs(clip.y)) / kFill - clip.w);
  });
  distance_ += step_back;
}

Shot Orbit::shot_at(float turn) const {
  Shot shot{};
  for (const Node& node : model_.nodes) {
    shot.nodes.push_back((node.parent ? shot.nodes[*node.parent] : root_) *
                         local_matrix(node, turn * model_.duration_seconds));
  }
  const auto direction = [&](float azimuth, float elevation) {
    azimuth += kFirstAzimuth + turn * glm::two_pi<float>();
    return glm::vec3(std::sin(azimuth) * std::cos(elevation), std::sin(elevation),
                     std::cos(azimuth) * std::cos(elevation));
  };
  shot.eye = distance_ * direction(0, kElevation);
  shot.to_light = direction(glm::radians(-35.0F), glm::radians(45.0F));
  shot.view_projection = glm::perspective(kFieldOfView, aspect_, distance_ / 8, distance_ + 2) *
                         glm::lookAt(shot.eye, glm::vec3(0), glm::vec3(0, 1, 0));
  return shot;
}

}  // namespace rastrum::importer
