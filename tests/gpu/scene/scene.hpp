// Builds small scenes through the driver, and reads their pixels back.
#pragma once

#include <cstring>
#include <string>
#include <vector>

#include "firmware/driver/driver.hpp"

namespace rastrum::test {

using api::Format;
using api::Primitive;
using api::Vec4;
using Bytes = std::vector<std::uint8_t>;
using Words = std::vector<std::uint32_t>;
using Values = std::vector<int>;

inline constexpr Vec4 kRed = {1, 0, 0, 1};
inline constexpr Vec4 kGreen = {0, 1, 0, 1};
inline constexpr Vec4 kBlue = {0, 0, 1, 1};
inline constexpr Vec4 kWhite = {1, 1, 1, 1};

/// Rgba8 texels from letters: R, G, B, C, M, Y, K (black) and W are opaque, and '.' is all zero.
/// Spaces, which part the rows, are skipped.
Words texels(std::string_view letters);

struct Vertex {
  Vec4 position;
  Vec4 value;
};

/// Counts what the driver submits, and passes it on.
class Meter : public arch::Device {
 public:
  void execute(arch::Memory& memory, const arch::Submission& submission) override;

  arch::Device* device = nullptr;  ///< With none, nothing is drawn.
  int submissions = 0;
  int barriers = 0;                  ///< Apart from the one that ends each submission.
  Values register_words;             ///< Sent for each draw of the last submission.
  std::vector<std::string> origins;  ///< Of those draws.
  arch::DrawOrigin last_origin;
  std::size_t memory_bytes = 0;
  bool counts_changes = false;
  std::size_t changed_bytes = 0;
};

/// Starts with an 8×8 colour target and a depth and stencil target, all zero, whose row 0 is at
/// y = -1. The shaders pass each vertex's value on as its colour, as GENERIC[0].
class Scene {
 public:
  explicit Scene(const arch::Config& config = {});

  void run(const api::Command& command) { driver.execute(command); }
  /// The message with which the command is refused, or nothing.
  std::string refusal(const api::Command& command);

  std::uint32_t create(api::CreateResource resource);
  std::uint32_t texture(Format format, std::uint32_t width, std::uint32_t height,
                        std::uint32_t levels = 1);
  std::uint32_t cube(std::uint32_t side, std::uint32_t levels = 1);
  /// A 3D texture of `count` slices, or an array of as many layers.
  std::uint32_t stack(api::Target target, Format format, std::uint32_t width, std::uint32_t height,
                      std::uint32_t count, std::uint32_t levels = 1);
  template <class T>
  std::uint32_t texture(Format format, std::uint32_t width, std::uint32_t height,
                        const std::vector<T>& data) {
    const std::uint32_t id = texture(format, width, height);
    upload(id, data);
    return id;
  }
  template <class T>
  std::uint32_t buffer(const std::vector<T>& data) {
    const std::uint32_t size_bytes = data.size() * sizeof(T);
    const std::uint32_t id = create({.target = api::Target::Buffer, .width = size_bytes});
    upload(id, data);
    return id;
  }
  template <class T>
  void upload(std::uint32_t id, const std::vector<T>& data, std::uint32_t level = 0,
              int layer = 0) {
    upload_box(id, layer_box(id, level, layer), data, level);
  }
  /// Every layer or slice of the level.
  template <class T>
  void upload_level(std::uint32_t id, const std::vector<T>& data, std::uint32_t level = 0) {
    upload_box(id, level_box(id, level), data, level);
  }
  template <class T>
  void upload_box(std::uint32_t id, const api::Box& box, const std::vector<T>& data,
                  std::uint32_t level = 0) {
    upload_bytes(id, level, box, data.data(), data.size() * sizeof(T));
  }

  /// New targets, and a viewport over them.
  void resize(int new_width, int new_height, Format format = Format::Rgba8,
              Format depth_format = Format::Z24S8);
  /// As resize(), with `samples` of each of `layers`.
  void resize_planes(int new_width, int new_height, std::uint32_t samples,
                     std::uint32_t layers = 1);
  /// `shader.text` lacks only its END.
  void set_shader(api::CreateShader shader);
  /// The text after the declarations of IN[0..1] and the position, OUT[0].
  void vertex_shader(const std::string& text);
  /// The text after the declaration of the colour, OUT[0].
  void fragment_shader(const std::string& text);
  /// Binds the texture, and a shader that fetches from it at the vertices' value.
  void sample(const api::SetTexture& set, const std::string& target = "2D",
              const std::string& opcode = "TEX");
  void add_blending();

  /// The clip position that lands at this window position.
  Vec4 at(float x, float y, float depth = 0.5F, float w = 1) const;
  std::uint32_t bind(const std::vector<Vertex>& vertices);
  void draw(Primitive primitive, const std::vector<Vertex>& vertices);
  /// Two triangles, clockwise with row 0 at the top.
  void rect(float x0, float y0, float x1, float y1, const Vec4& value, float depth = 0.5F);
  void fill(const Vec4& value, float depth = 0.5F);
  /// Over the whole target, with the value's s and t running from `from` to `to`.
  void gradient(const Vec4& from = {0, 0, 0, 1}, const Vec4& to = {1, 1, 0, 1});

  /// On new targets of one row, a pixel for each value.
  void row_of(const std::vector<Vec4>& values);

  api::Box level_box(std::uint32_t id, std::uint32_t level = 0) const;
  api::Box layer_box(std::uint32_t id, std::uint32_t level = 0, int layer = 0) const;
  Bytes bytes(std::uint32_t id, std::uint32_t level = 0, int layer = 0);
  Words words(std::uint32_t id, std::uint32_t level = 0, int layer = 0);
  /// In the letters of texels(), with '?' for any other colour, and a space between rows.
  std::string letters(std::uint32_t id, std::uint32_t level = 0, int layer = 0);
  std::string picture() { return letters(color); }
  /// One channel of each pixel of the colour target.
  Values channel(int index);

  Meter meter;
  driver::Driver driver;
  int width = 0;
  int height = 0;
  std::uint32_t color = 0;
  std::uint32_t depth = 0;

 private:
  void upload_bytes(std::uint32_t id, std::uint32_t level, const api::Box& box, const void* data,
                    std::size_t size);

  std::vector<api::CreateResource> resources_;
  std::uint32_t shaders_ = 0;
};

}  // namespace rastrum::test
