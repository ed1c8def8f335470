// A forest with three real trees; the rest are pictures of that tree, taken each frame.
#include "traces/scenes/helper.hpp"

namespace rastrum::scenes {
namespace {

constexpr int kViews = 4;
constexpr int kImpostors = 400;
constexpr float kReach = 1.6F;  // Half the side of a picture, in the world.

constexpr const char* kTreeVertex =
    "out float rise; void main() { emit(position, normal); rise = position.y; }";

constexpr const char* kTreeFragment = R"(
  in float rise;
  void main() {
    vec3 leaves = mix(vec3(0.2, 0.45, 0.15), vec3(0.95, 0.7, 0.2), smoothstep(1.3, 3.0, rise));
    gl_FragColor = vec4(lit(rise < 1.15 ? vec3(0.4, 0.27, 0.17) : leaves, facing, point), 1.0);
  })";

constexpr const char* kCardVertex = R"(
  layout(location = 3) in vec4 tree;  // x, z, half its height, and its view.
  void main() {
    vec3 foot = vec3(tree.x, 0.0, tree.y), right = normalize(cross(vec3(0.0, 1.0, 0.0), eye - foot));
    emit(foot + tree.z * (position.x * right + vec3(0.0, position.y + 1.0, 0.0)), normal);
    place.x = (uv.x + tree.w) / 4.0;
  })";

constexpr const char* kCardFragment = R"(
  uniform sampler2D views;
  void main() {
    vec4 picture = texture(views, place);
    if (picture.a < 0.5) discard;
    gl_FragColor = vec4(hazed(picture.rgb / picture.a, eye + 0.6 * (point - eye)), 1.0);
  })";

Shape tree_shape() {
  Shape tree;
  tree.add(sphere({8, 6}), scaled({0.16, 2, 0.16}));
  for (int i = 0; i < 14; ++i) {
    const float up = i / 13.0F;
    tree.add(sphere({8, 6}),
             turned(2.4F * i) * placed({0.8F * (1 - up * up), 1.6F + 1.1F * up, 0}, 0.42F));
  }
  return tree;
}

DrawFrame impostors(ivec2 size) {
  std::vector<vec4> cards(kImpostors);
  for (int i = 0; i < kImpostors; ++i) {
    const float away = 7 + 55.0F * i / kImpostors;
    cards[i] = {(away + 12) * 1.3F * (random(i, 0) - 0.5F), -away,
                kReach * (0.7F + 0.5F * random(i, 1)), i % kViews};
  }
  make_buffer(GL_ARRAY_BUFFER, cards);
  glVertexAttribPointer(3, 4, GL_FLOAT, GL_FALSE, 0, nullptr);
  glVertexAttribDivisor(3, 1);
  glEnableVertexAttribArray(3);
  const Program solid(kTreeVertex, kTreeFragment);
  const Program flat(kCardVertex, kCardFragment);
  const Program grass(kMeshVertex, kPaintFragment);
  const Mesh tree(tree_shape());
  const Mesh card(quad());
  const Mesh ground(plane({8, 8}));
  const Stage stage;
  const Target views(ivec2(kViews, 1) * (size.y / 4), {GL_RGBA8}, GL_DEPTH_COMPONENT24);
  const Panels cells(views.size, {kViews, 1});
  glEnable(GL_CULL_FACE);
  return [=](int frame) {
    const Camera camera(size, {0.1F * frame, 5, 9}, {0, 1.8, -4});
    const Camera portrait(ivec2(1), {camera.eye.x, camera.eye.y, 30}, {0, kReach, 0},
                          2 * kReach / 30);
    views.clear();
    for (int view = 0; view < kViews; ++view) {
      cells.select(view);
      solid.use(portrait, turned(kTurn * view / kViews));
      tree.draw();
    }
    bind_window(size);
    stage.draw_sky(camera);
    for (const vec3 foot : {vec3(-3.4, 0, 0), vec3(0.3, 0, -2), vec3(3.6, 0, 0.5)}) {
      solid.use(camera, placed(foot, 1.1F, foot.x));
      tree.draw();
    }
    flat.use(camera).bind("views", 0, views.colors[0]);
    card.draw_instances(kImpostors);
    grass.use(camera, scaled(vec3(120))).set("paint", vec3(0.3, 0.4, 0.18));
    ground.draw();
  };
}

const Registration kImpostorForest(
    {"impostors",
     {"impostors"},
     "A small render to texture, read at once by 400 overlapping cut-out cards.",
     impostors});

}  // namespace
}  // namespace rastrum::scenes
