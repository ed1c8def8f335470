// The pending submission: its command stream, its constants, and the barriers that it needs.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "firmware/driver/compression.hpp"
#include "firmware/driver/query_packets.hpp"
#include "firmware/driver/register_image.hpp"
#include "model/arch/device.hpp"

namespace rastrum::driver {

/// The resources that a draw samples, by slot.
struct TextureIds {
  decltype(arch::DrawOrigin::fragment_textures) fragment{};
  decltype(arch::DrawOrigin::vertex_textures) vertex{};
  decltype(arch::DrawOrigin::geometry_textures) geometry{};
};

/// Where one stage's constants went last.
struct PlacedConstants {
  std::uint64_t submission = 0;
  std::uint32_t address = 0;
  std::size_t words = 0;
};

class Batch {
 public:
  Batch(arch::Device& device, Heap& heap, const arch::Config& config)
      : device_(device),
        heap_(heap),
        queries_(stream_, heap, config.gpu.clock_mhz),
        compression_(config) {}

  /// Names the draws that follow.
  void set_origin(const arch::DrawOrigin& origin) { origin_ = origin; }

  /// The address of lines that start with `values`: those of `last` if they do, else fresh ones.
  std::uint32_t place(std::span<const float> values, PlacedConstants& last);

  /// Appends a barrier if `uses` need one, the registers that changed, and the draw.
  void draw(const arch::Registers& registers, std::span<const Use> uses, const TextureIds& textures,
            DrawKind kind);

  /// Appends a fast clear of all of `surface` to `value`; or returns false if it must be painted.
  bool clear(const Surface& surface, Client client, const Compression::Value& value);

  /// Appends a packet that writes the time once all that is pending has ended.
  void timestamp(Storage& storage);
  QueryPackets& queries() { return queries_; }
  /// Whether the GPU may skip a draw that obeys the render condition.
  bool is_conditional() const { return queries_.has_condition() || before_next_draw_; }
  /// Before each draw but a plain paint, until it returns without throwing.
  void before_next_draw(std::function<void()> action) { before_next_draw_ = std::move(action); }

  /// Has the device run all that is pending. Earlier results of place() lose their meaning.
  void submit() { run(false); }
  /// The same at a frame's end, where only the host could want the depth to be plain.
  void submit_frame() { run(true); }

  /// Whether so much is pending that it should run before the frame ends.
  bool is_full() const;

 private:
  /// Notes `uses` and `values_`, after a barrier if they need one.
  void note(std::span<const Use> uses);
  void set_registers(const arch::Registers& registers);
  /// Sends `expansions_`, and says whether there were any. A barrier must follow them.
  bool expand();
  void barrier();
  void run(bool ends_frame);
  void restart();

  arch::Device& device_;
  Heap& heap_;
  std::vector<std::uint32_t> stream_;
  QueryPackets queries_;
  Compression compression_;
  std::vector<CacheOrder> expansions_;
  std::vector<Use> values_;  ///< What the command processor itself uses for a packet.
  std::function<void()> before_next_draw_;
  std::vector<arch::DrawOrigin> origins_;
  arch::DrawOrigin origin_;
  RegisterImage image_;
  arch::Packed<arch::Registers> sent_{};
  ByteRange free_constants_;
  std::uint64_t epoch_ = 1;
};

}  // namespace rastrum::driver
