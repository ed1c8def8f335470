#include "traces/scenes/helper/registry.hpp"

namespace rastrum::scenes {
namespace {

std::vector<Scene>& registered() {
  static std::vector<Scene> scenes;
  return scenes;
}

}  // namespace

Registration::Registration(const Scene& scene) {
  auto place = registered().begin();
  while (place != registered().end() && place->name < scene.name) ++place;
  registered().insert(place, scene);
}

const std::vector<Scene>& all_scenes() { return registered(); }

}  // namespace rastrum::scenes
