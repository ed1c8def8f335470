#include "tests/gpu/scene/scene.hpp"

#include <algorithm>

#include "firmware/api/format.hpp"
#include "model/arch/bits.hpp"
#include "model/arch/contract/command.hpp"
#include "model/arch/error.hpp"

namespace rastrum::test {
namespace {

constexpr std::string_view kLetters = ".KRGYBMCW";
constexpr std::array<std::uint32_t, 9> kTexels = {0,          0xff000000, 0xff0000ff,
                                                  0xff00ff00, 0xff00ffff, 0xffff0000,
                                                  0xffff00ff, 0xffffff00, 0xffffffff};

}  // namespace

Words texels(std::string_view letters) {
  Words words;
  for (const char letter : letters) {
    if (letter != ' ') words.push_back(kTexels.at(kLetters.find(letter)));
  }
  return words;
}

void Meter::execute(arch::Memory& memory, const arch::Submission& submission) {
  ++submissions;
  memory_bytes = memory.size();
  origins.clear();
  for (const arch::DrawOrigin& origin : submission.draws) {
    origins.push_back(fmt::format("{} {}", origin.kind, origin.number));
  }
  last_origin = submission.draws.back();
  register_words.clear();
  int words = 0;
  for (std::uint32_t i = 0; i + 1 < submission.size_words; ++i) {
    const auto header =
        arch::unpack<arch::PacketHeader>({memory.load<std::uint32_t>(submission.address + 4 * i)});
    i += header.word_count;
    words += header.word_count;
    if (header.opcode == arch::PacketOpcode::kBarrier) ++barriers;
    if (header.opcode == arch::PacketOpcode::kDraw)
      register_words.push_back(std::exchange(words, 0));
  }
  const arch::Memory before = counts_changes ? memory : arch::Memory();
  if (device != nullptr) device->execute(memory, submission);
  for (std::size_t i = 0; i < before.size(); ++i) {
    changed_bytes += before.load<std::uint8_t>(i) != memory.load<std::uint8_t>(i);
  }
}

Scene::Scene(const arch::Config& config) : driver(meter, config) {
  resize(8, 8);
  vertex_shader("DCL OUT[1], GENERIC[0]\nMOV OUT[0], IN[0]\nMOV OUT[1], IN[1]");
  fragment_shader("DCL IN[0], GENERIC[0], PERSPECTIVE\nMOV OUT[0], IN[0]");
}

std::string Scene::refusal(const api::Command& command) {
  try {
    run(command);
  } catch (const InputError& error) {
    return error.what();
  }
  return "";
}

std::uint32_t Scene::create(api::CreateResource resource) {
  resource.id = resources_.size() + 1;
  run(resource);
  resources_.push_back(resource);
  return resource.id;
}

std::uint32_t Scene::texture(Format format, std::uint32_t width, std::uint32_t height,
                             std::uint32_t levels) {
  return create({.format = format, .width = width, .height = height, .levels = levels});
}

std::uint32_t Scene::cube(std::uint32_t side, std::uint32_t levels) {
  return create({.target = api::Target::Cube,
                 .format = Format::Rgba8,
                 .width = side,
                 .height = side,
                 .layers = 6,
                 .levels = levels});
}

std::uint32_t Scene::stack(api::Target target, Format format, std::uint32_t width,
                           std::uint32_t height, std::uint32_t count, std::uint32_t levels) {
  const bool is_volume = target == api::Target::Texture3D;
  return create({.target = target,
                 .format = format,
                 .width = width,
                 .height = height,
                 .depth = is_volume ? count : 1,
                 .layers = is_volume ? 1 : count,
                 .levels = levels});
}

void Scene::upload_bytes(std::uint32_t id, std::uint32_t level, const api::Box& box,
                         const void* data, std::size_t size) {
  const auto* const first = static_cast<const std::uint8_t*>(data);
  run(api::Upload{.resource = id, .level = level, .box = box, .data = {first, first + size}});
}

void Scene::resize(int new_width, int new_height, Format format, Format depth_format) {
  width = new_width;
  height = new_height;
  color = texture(format, width, height);
  depth = texture(depth_format, width, height);
  run(api::SetColorTarget{.resource = color});
  run(api::SetDepthTarget{.resource = depth});
  const api::Vec3 half = {0.5F * width, 0.5F * height, 0.5F};
  run(api::SetViewport{.scale = half, .translate = half});
}

void Scene::resize_planes(int new_width, int new_height, std::uint32_t samples,
                          std::uint32_t layers) {
  resize(new_width, new_height);
  const auto planes = [&](Format format) {
    return create({.target = layers > 1 ? api::Target::Texture2DArray : api::Target::Texture2D,
                   .format = format,
                   .width = static_cast<std::uint32_t>(width),
                   .height = static_cast<std::uint32_t>(height),
                   .layers = layers,
                   .samples = samples});
  };
  color = planes(Format::Rgba8);
  depth = planes(Format::Z24S8);
  run(api::SetColorTarget{.resource = color, .layers = layers});
  run(api::SetDepthTarget{.resource = depth, .layers = layers});
}

void Scene::set_shader(api::CreateShader shader) {
  shader.id = ++shaders_;
  shader.text += "\nEND\n";
  run(shader);
  run(api::SetShader{.stage = shader.stage, .id = shader.id});
}

void Scene::vertex_shader(const std::string& text) {
  set_shader({.text = "VERT\nDCL IN[0]\nDCL IN[1]\nDCL OUT[0], POSITION\n" + text});
}

void Scene::fragment_shader(const std::string& text) {
  set_shader({.stage = api::Stage::Fragment, .text = "FRAG\nDCL OUT[0], COLOR\n" + text});
}

void Scene::sample(const api::SetTexture& set, const std::string& target,
                   const std::string& opcode) {
  run(set);
  fragment_shader(fmt::format(
      "DCL IN[0], GENERIC[0], PERSPECTIVE\nDCL SAMP[{0}]\n{1} OUT[0], IN[0], SAMP[{0}], {2}",
      set.slot, opcode, target));
}

void Scene::add_blending() {
  run(api::SetBlend{.enable = true,
                    .color_destination = api::BlendFactor::One,
                    .alpha_destination = api::BlendFactor::One});
}

Vec4 Scene::at(float x, float y, float depth, float w) const {
  return {(2 * x / width - 1) * w, (2 * y / height - 1) * w, (2 * depth - 1) * w, w};
}

std::uint32_t Scene::bind(const std::vector<Vertex>& vertices) {
  const std::uint32_t id = buffer(vertices);
  for (const std::uint32_t slot : {0, 1}) {
    run(api::SetVertexAttribute{
        .slot = slot, .buffer = id, .offset_bytes = 16 * slot, .stride_bytes = sizeof(Vertex)});
  }
  return id;
}

void Scene::draw(Primitive primitive, const std::vector<Vertex>& vertices) {
  bind(vertices);
  run(api::Draw{.primitive = primitive, .count = static_cast<std::uint32_t>(vertices.size())});
}

void Scene::rect(float x0, float y0, float x1, float y1, const Vec4& value, float depth) {
  draw(Primitive::TriangleStrip, {{at(x0, y0, depth), value},
                                  {at(x1, y0, depth), value},
                                  {at(x0, y1, depth), value},
                                  {at(x1, y1, depth), value}});
}

void Scene::fill(const Vec4& value, float depth) { rect(0, 0, width, height, value, depth); }

void Scene::gradient(const Vec4& from, const Vec4& to) {
  draw(Primitive::TriangleStrip, {{{-1, -1, 0, 1}, from},
                                  {{1, -1, 0, 1}, {to[0], from[1], from[2], from[3]}},
                                  {{-1, 1, 0, 1}, {from[0], to[1], to[2], to[3]}},
                                  {{1, 1, 0, 1}, to}});
}

void Scene::row_of(const std::vector<Vec4>& values) {
  resize(static_cast<int>(values.size()), 1);
  std::vector<Vertex> points;
  points.reserve(values.size());
  for (const Vec4& value : values) points.push_back({at(points.size() + 0.5F, 0.5F), value});
  draw(Primitive::Points, points);
}

api::Box Scene::level_box(std::uint32_t id, std::uint32_t level) const {
  return api::level_box(resources_.at(id - 1), level);
}

api::Box Scene::layer_box(std::uint32_t id, std::uint32_t level, int layer) const {
  api::Box box = level_box(id, level);
  box.z = layer;
  box.depth = 1;
  return box;
}

Bytes Scene::bytes(std::uint32_t id, std::uint32_t level, int layer) {
  return driver.read(id, level, layer_box(id, level, layer));
}

Words Scene::words(std::uint32_t id, std::uint32_t level, int layer) {
  const Bytes data = bytes(id, level, layer);
  Words words(data.size() / 4);
  std::memcpy(words.data(), data.data(), 4 * words.size());
  return words;
}

std::string Scene::letters(std::uint32_t id, std::uint32_t level, int layer) {
  const int row = layer_box(id, level, layer).width;
  std::string text;
  int count = 0;
  for (const std::uint32_t word : words(id, level, layer)) {
    if (count != 0 && count % row == 0) text += ' ';
    const std::size_t index = std::ranges::find(kTexels, word) - kTexels.begin();
    text += index < kLetters.size() ? kLetters[index] : '?';
    ++count;
  }
  return text;
}

Values Scene::channel(int index) {
  Values values;
  for (const std::uint32_t word : words(color)) values.push_back(word >> 8 * index & 0xff);
  return values;
}

}  // namespace rastrum::test
