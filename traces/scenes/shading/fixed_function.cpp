// A colonnade in fog, with no shaders: three lights, and stripes from generated coordinates.
#include "traces/scenes/helper.hpp"

namespace rastrum::scenes {
namespace {

void set_light(GLenum light, vec4 position, vec4 color) {
  glEnable(light);
  glLightfv(light, GL_POSITION, &position[0]);
  glLightfv(light, GL_DIFFUSE, &color[0]);
  glLightfv(light, GL_SPECULAR, &color[0]);
}

void set_lights(float time) {
  set_light(GL_LIGHT0, {-0.55, 0.62, 0.56, 0}, {0.4, 0.42, 0.5, 1});
  set_light(GL_LIGHT1, {-2, 1, 2 + glm::sin(time), 1}, {2, 0.8, 0.2, 1});
  glLightf(GL_LIGHT1, GL_QUADRATIC_ATTENUATION, 0.3F);
  set_light(GL_LIGHT2, {2, 6, 2, 1}, {0.2, 0.8, 0.7, 1});
  glLightfv(GL_LIGHT2, GL_SPOT_DIRECTION, &vec3(-0.1, -1, -0.15)[0]);
  glLightf(GL_LIGHT2, GL_SPOT_CUTOFF, 30);
  glLightf(GL_LIGHT2, GL_SPOT_EXPONENT, 30);
}

/// A slab of 80 by 80, finest near the middle, where the lights are.
Vertex floor_vertex(vec2 uv) {
  const vec2 at = 2.0F * uv - 1.0F;
  const vec2 spread = 6.0F * at + 34.0F * at * at * at * at * at;
  return {{spread.x, 0, -spread.y}, {0, 1, 0}, uv};
}

void draw_at(const Mesh& mesh, const mat4& model) {
  glPushMatrix();
  glMultMatrixf(&model[0][0]);
  mesh.draw_fixed_function();
  glPopMatrix();
}

DrawFrame fixed_function(ivec2 size) {
  const Mesh floor({40, 40}, floor_vertex);
  const Mesh ring(torus());
  const Mesh column({16, 12}, [](vec2 uv) {
    const vec3 out(glm::sin(kTurn * uv.x), 0, glm::cos(kTurn * uv.x));
    return Vertex{(0.45F + 0.25F * glm::exp(-14 * uv.y)) * out + vec3(0, 9 * uv.y, 0), out, uv};
  });
  make_texture(32, GL_LINEAR_MIPMAP_LINEAR, [](vec2 uv) {
    return glm::mix(vec3(0.75, 0.3, 0.25), vec3(1),
                    glm::smoothstep(0.15F, 0.25F, glm::abs(uv.x - 0.5F)));
  });
  const Camera camera(size, {0.8, 2.4, 8}, {0, 1.4, 0});
  const vec4 fog(0.55, 0.6, 0.72, 1);
  glClearColor(fog.r, fog.g, fog.b, fog.a);
  glFogfv(GL_FOG_COLOR, &fog[0]);
  glFogi(GL_FOG_MODE, GL_EXP2);
  glFogf(GL_FOG_DENSITY, 0.05F);
  glMaterialfv(GL_FRONT, GL_SPECULAR, &vec4(0.6F)[0]);
  glMaterialf(GL_FRONT, GL_SHININESS, 30);
  glLightModeli(GL_LIGHT_MODEL_COLOR_CONTROL, GL_SEPARATE_SPECULAR_COLOR);
  glLightModeli(GL_LIGHT_MODEL_LOCAL_VIEWER, 1);
  for (const GLenum feature : {GL_FOG, GL_LIGHTING, GL_CULL_FACE, GL_TEXTURE_GEN_S})
    glEnable(feature);
  glMatrixMode(GL_PROJECTION);
  glLoadMatrixf(&camera.projection[0][0]);
  glMatrixMode(GL_MODELVIEW);
  glLoadMatrixf(&camera.view[0][0]);
  glTexGenfv(GL_S, GL_EYE_PLANE, &vec4(0, 3, 0, 0)[0]);
  glTexGenfv(GL_S, GL_OBJECT_PLANE, &vec4(0.5, 0.8, 0, 0)[0]);
  return [=](int frame) {
    set_lights(0.1F * frame);
    glDisable(GL_TEXTURE_2D);
    draw_at(floor, mat4(1));
    glEnable(GL_TEXTURE_2D);
    glTexGeni(GL_S, GL_TEXTURE_GEN_MODE, GL_EYE_LINEAR);
    draw_at(ring, placed({0, 1.3, 1}, 1, 0.5F + 0.05F * frame) * turned(1, {1, 0, 0}));
    glTexGeni(GL_S, GL_TEXTURE_GEN_MODE, GL_OBJECT_LINEAR);
    for (int row = 0; row < 7; ++row) {
      for (const float x : {-3.4F, 3.4F}) draw_at(column, moved({x, 0, 1 - 4 * row}));
    }
  };
}

const Registration kFixedFunction(
    {"fixed-function",
     {"fixed-function lights", "texgen", "fog"},
     "OpenGL 1 state as generated shaders: three lights for each vertex, little for each pixel.",
     fixed_function});

}  // namespace
}  // namespace rastrum::scenes
