#include "firmware/driver/batch.hpp"

#include <algorithm>
#include <cstring>

#include "firmware/driver/depth_state.hpp"
#include "firmware/driver/targets.hpp"
#include "model/arch/contract/isa.hpp"

namespace rastrum::driver {
namespace {

constexpr std::uint32_t kConstantChunkBytes = 32 << 10;
static_assert(kConstantChunkBytes >= 4 * arch::kShaderConstants);
constexpr std::uint64_t kMaxPendingBytes = 64 << 20;
constexpr std::size_t kMaxPendingDraws = 1 << 16;

std::uint32_t header(arch::PacketOpcode opcode, std::uint16_t first = 0, std::uint16_t count = 0) {
  return arch::pack(arch::PacketHeader{opcode, first, count})[0];
}

unsigned client_bit(const Use& use) { return 1U << static_cast<unsigned>(use.client); }

void forget_stencils(const arch::DepthStencilState& tests, std::span<const Use> uses) {
  for (const Use& use : uses) {
    if (use.writes && (use.client != Client::kDepth || writes_stencil(tests))) {
      use.storage->uniform_stencil().reset();
    }
  }
}

arch::Registers registers_for(const CacheOrder& order) {
  arch::Registers registers{};
  (order.client == Client::kDepth ? registers.depth_stencil.cache : registers.rop.cache) =
      order.command;
  return registers;
}

}  // namespace

std::uint32_t Batch::place(std::span<const float> values, PlacedConstants& last) {
  if (values.empty()) return 0;
  const std::uint32_t size = values.size_bytes();
  if (last.submission == heap_.submission() && last.words >= values.size() &&
      std::memcmp(heap_.memory().view(last.address, size).data(), values.data(), size) == 0) {
    return last.address;
  }
  if (free_constants_.size() < size) {
    const std::uint32_t chunk = heap_.allocate(kConstantChunkBytes);
    heap_.retire(chunk, kConstantChunkBytes);
    free_constants_ = {chunk, chunk + kConstantChunkBytes};
  }
  last = {heap_.submission(), free_constants_.begin, values.size()};
  free_constants_.begin += (size + arch::kLineBytes - 1) / arch::kLineBytes * arch::kLineBytes;
  std::memcpy(heap_.memory().view(last.address, size).data(), values.data(), size);
  return last.address;
}

void Batch::draw(const arch::Registers& registers, std::span<const Use> uses,
                 const TextureIds& textures, DrawKind kind) {
  if (before_next_draw_ && kind != DrawKind::kPaint) {
    before_next_draw_();
    before_next_draw_ = nullptr;
  }
  values_.clear();
  queries_.add_uses(kind, values_);
  for (const Use& use : uses) compression_.expand_for(use, expansions_);
  if (expand()) barrier();
  forget_stencils(registers.depth_stencil, uses);
  note(uses);
  set_registers(registers);
  queries_.draw(kind, uses);
  origins_.push_back(
      {origin_.kind, origin_.number, textures.fragment, textures.vertex, textures.geometry});
}

bool Batch::clear(const Surface& surface, Client client, const Compression::Value& value) {
  if (is_conditional()) return false;
  const auto order = compression_.clear(surface, client, value, expansions_);
  if (!order) return false;
  if (expand()) barrier();
  draw(registers_for(*order), std::array{target_use(surface, client, true)}, {}, DrawKind::kPaint);
  return true;
}

bool Batch::expand() {
  if (expansions_.empty()) return false;
  for (const CacheOrder& order : expansions_) {
    set_registers(registers_for(order));
    stream_.push_back(header(arch::PacketOpcode::kDraw));
    origins_.push_back({"expansion", order.command.region});
  }
  expansions_.clear();
  return true;
}

void Batch::timestamp(Storage& storage) {
  values_ = {value_use(storage, true)};
  queries_.add_uses(DrawKind::kPaint, values_);
  note({});
  queries_.timestamp(storage);
}

void Batch::note(std::span<const Use> uses) {
  const auto conflicts = [&](const Use& use) {
    const Storage::Cached& cached = use.storage->cached();
    const bool another_way = cached.clients != client_bit(use) || cached.grid != use.grid;
    return cached.epoch == epoch_ && another_way && (cached.dirty || use.writes);
  };
  if (std::ranges::any_of(uses, conflicts) || std::ranges::any_of(values_, conflicts)) barrier();
  const auto mark = [&](const Use& use) {
    Storage::Cached& cached = use.storage->cached();
    if (cached.epoch != epoch_) cached = {epoch_};
    cached.clients |= client_bit(use);
    cached.dirty |= use.writes;
    cached.grid = use.grid;
    use.storage->add_pending(use.range, use.writes);
  };
  std::ranges::for_each(uses, mark);
  std::ranges::for_each(values_, mark);
}

void Batch::set_registers(const arch::Registers& registers) {
  const arch::Packed<arch::Registers>& words = image_.pack(registers);
  constexpr std::size_t kStride = 16;
  for (std::size_t first = 0; first < words.size(); ++first) {
    while (first + kStride < words.size() &&
           std::memcmp(&words[first], &sent_[first], kStride * sizeof(words[0])) == 0) {
      first += kStride;
    }
    if (words[first] == sent_[first]) continue;
    std::size_t end = first + 1;
    while (end < words.size() && words[end] != sent_[end]) ++end;
    stream_.push_back(header(arch::PacketOpcode::kSetRegisters, first, end - first));
    stream_.insert(stream_.end(), words.begin() + first, words.begin() + end);
    first = end;
  }
  sent_ = words;
}

void Batch::barrier() {
  queries_.before_barrier();
  stream_.push_back(header(arch::PacketOpcode::kBarrier));
  ++epoch_;
}

void Batch::run(bool ends_frame) {
  try {
    if (!stream_.empty()) {
      compression_.expand_all(Client::kColor, expansions_);
      if (!ends_frame) compression_.expand_all(Client::kDepth, expansions_);
      expand();
      barrier();
      if (queries_.finish()) barrier();
      const std::size_t readout_draw = origins_.size();
      compression_.expand_all(Client::kDepth, expansions_);
      if (expand()) barrier();
      const Storage commands(heap_, stream_.size() * sizeof(stream_[0]));
      std::memcpy(commands.bytes().data(), stream_.data(), commands.size_bytes());
      device_.execute(heap_.memory(),
                      {commands.address(), static_cast<std::uint32_t>(stream_.size()), origins_,
                       queries_.time_addresses(), origins_.size() - readout_draw});
    }
  } catch (...) {
    restart();
    throw;
  }
  restart();
}

void Batch::restart() {
  stream_.clear();
  origins_.clear();
  queries_.restart();
  compression_.restart();
  sent_ = {};
  free_constants_ = {};
  heap_.end_submission();
}

bool Batch::is_full() const {
  return origins_.size() >= kMaxPendingDraws ||
         heap_.retired_bytes() + stream_.size() * sizeof(stream_[0]) > kMaxPendingBytes;
}

}  // namespace rastrum::driver
