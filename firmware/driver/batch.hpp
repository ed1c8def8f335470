// The pending submission: its command stream, its constants, and the barriers that it needs.
#pragma once

#include <span>
#include <vector>

#include "firmware/driver/heap.hpp"
#include "firmware/driver/register_image.hpp"
#include "model/arch/device.hpp"

namespace rastrum::driver {

/// The ways to memory that do not see each other's data before a barrier.
enum class Client : std::uint8_t { kFetch, kColor, kDepth };

struct Use {
  Storage* storage = nullptr;
  ByteRange range;
  Client client = Client::kFetch;
  bool writes = false;
  Storage::Grid grid;
};

inline Use fetch_all(Storage& storage) { return {&storage, {0, storage.size_bytes()}}; }

/// The resources that a draw samples, by slot.
struct TextureIds {
  decltype(arch::DrawOrigin::fragment_textures) fragment{};
  decltype(arch::DrawOrigin::vertex_textures) vertex{};
};

/// Where one stage's constants went last.
struct PlacedConstants {
  std::uint64_t submission = 0;
  std::uint32_t address = 0;
  std::size_t words = 0;
};

class Batch {
 public:
  Batch(arch::Device& device, Heap& heap) : device_(device), heap_(heap) {}

  /// Names the draws that follow.
  void set_origin(const arch::DrawOrigin& origin) { origin_ = origin; }

  /// The address of lines that start with `values`: those of `last` if they do, else fresh ones.
  std::uint32_t place(std::span<const float> values, PlacedConstants& last);

  /// Appends a barrier if `uses` need one, the registers that changed, and the draw.
  void draw(const arch::Registers& registers, std::span<const Use> uses,
            const TextureIds& textures);

  /// Has the device run all that is pending. Earlier results of place() lose their meaning.
  void submit();

  /// Whether so much is pending that it should run before the frame ends.
  bool is_full() const;

 private:
  void set_registers(const arch::Registers& registers);
  void barrier();
  void restart();

  arch::Device& device_;
  Heap& heap_;
  std::vector<std::uint32_t> stream_;
  std::vector<arch::DrawOrigin> origins_;
  arch::DrawOrigin origin_;
  RegisterImage image_;
  arch::Packed<arch::Registers> sent_{};
  ByteRange free_constants_;
  std::uint64_t epoch_ = 1;
};

}  // namespace rastrum::driver
