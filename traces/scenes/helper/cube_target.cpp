#include "traces/scenes/helper/cube_target.hpp"

namespace rastrum::scenes {

CubeTarget::CubeTarget(int side)
    : face_(ivec2(side), {GL_RGBA8}, GL_DEPTH_COMPONENT24),
      texture_(new_texture(GL_TEXTURE_CUBE_MAP, GL_LINEAR, GL_CLAMP_TO_EDGE)) {
  glTexStorage2D(GL_TEXTURE_CUBE_MAP, 1, GL_RGBA8, face_.size.x, face_.size.y);
  glEnable(GL_TEXTURE_CUBE_MAP_SEAMLESS);
}

void CubeTarget::capture(vec3 centre, const std::function<void(const Camera&)>& draw) const {
  for (int face = 0; face < 6; ++face) {
    vec3 ahead(0);
    ahead[face / 2] = face % 2 == 0 ? 1 : -1;
    const vec3 up = ahead.y == 0 ? vec3(0, -1, 0) : vec3(0, 0, ahead.y);
    face_.bind();
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0,
                           GL_TEXTURE_CUBE_MAP_POSITIVE_X + face, texture_, 0);
    face_.clear();
    draw(Camera(face_.size, centre, centre + ahead, kTurn / 4, 0.2F, 200, up));
  }
}

}  // namespace rastrum::scenes
