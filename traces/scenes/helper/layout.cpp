#include "traces/scenes/helper/layout.hpp"

#include <array>
#include <cctype>
#include <string_view>

#include "traces/scenes/helper/mesh.hpp"
#include "traces/scenes/helper/program.hpp"

namespace rastrum::scenes {
namespace {

constexpr std::string_view kLetters = "abcdefghijklmnopqrstuvwxyz0123456789-";
// Three dots wide: an octal digit to a row, from the top.
constexpr std::array<int, kLetters.size()> kGlyphs = {
    025755, 065656, 034443, 065556, 074647, 074644, 034553, 055755, 072227, 011152,
    055655, 044447, 057755, 065555, 025552, 065644, 025563, 065655, 034216, 072222,
    055557, 055552, 055775, 055255, 055222, 071247, 075557, 026227, 061247, 061216,
    055711, 074616, 034757, 071222, 075757, 075716, 000700};
constexpr int kLetterDots = 4;
constexpr int kLineDots = 7;
constexpr int kDotPixels = 2;
constexpr int kMaxLetters = 32;

constexpr const char* kCaptionVertex = R"(
  uniform vec4 area; uniform vec2 dots;
  void main() { place = uv * dots; gl_Position = vec4(area.xy + uv * area.zw, 0.0, 1.0); })";

constexpr const char* kCaptionFragment = R"(
  uniform vec4 glyphs[33];
  void main() {
    ivec2 at = ivec2(place);
    int column = at.x & 3, row = at.y - 1;
    bool is_ink = column > 0 && row >= 0 && row < 5 &&
                  (int(glyphs[at.x >> 2].x) >> (3 * row + 3 - column) & 1) != 0;
    gl_FragColor = is_ink ? vec4(1.0) : vec4(0.1, 0.11, 0.15, 1.0);
  })";

}  // namespace

Panels::Panels(ivec2 window, ivec2 grid, bool has_gaps)
    : window_(window), grid_(grid), border_pixels_(has_gaps ? window.y / 400 : 0) {}

ivec2 Panels::size() const { return glm::max(window_ / grid_ - 2 * border_pixels_, 1); }

void Panels::select(int panel) const {
  const ivec2 cell(panel % grid_.x, grid_.y - 1 - panel / grid_.x);
  const ivec2 low = cell * window_ / grid_ + border_pixels_;
  const ivec2 extent = (cell + 1) * window_ / grid_ - border_pixels_ - low;
  glViewport(low.x, low.y, extent.x, extent.y);
}

void caption(const std::string& text, vec2 place) {
  glm::ivec4 viewport;
  glGetIntegerv(GL_VIEWPORT, &viewport[0]);
  const vec2 room(viewport.z, viewport.w);
  const vec2 dots(kLetterDots * text.size() + 1, kLineDots);
  const vec2 extent = dots * vec2(kDotPixels);
  if (extent.x > room.x || 6 * extent.y > room.y) return;

  std::vector<vec4> glyphs(kMaxLetters + 1, vec4(0));
  for (std::size_t i = 0; i < text.size(); ++i) {
    const std::size_t letter = kLetters.find(static_cast<char>(std::tolower(text[i])));
    if (letter != std::string_view::npos) glyphs.at(i).x = kGlyphs[letter];
  }
  static const Program program(kCaptionVertex, kCaptionFragment);
  const vec2 corner = glm::floor(place * room - extent / 2.0F);
  program.use().set("area", vec4(2.0F * corner / room - 1.0F, 2.0F * extent / room));
  program.set("dots", dots).set("glyphs", glyphs);
  draw_screen();
}

}  // namespace rastrum::scenes
