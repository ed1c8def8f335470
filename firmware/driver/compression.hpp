// Fast clears, and the regions of the two pixel caches that they start.
#pragma once

#include <optional>
#include <set>
#include <vector>

#include "firmware/driver/surface.hpp"
#include "firmware/driver/use.hpp"
#include "model/arch/contract/config.hpp"

namespace rastrum::driver {

/// A command for the cache of `client`.
struct CacheOrder {
  Client client = Client::kColor;
  arch::CacheCommand command{};
};

/// Knows which memory is not plain in the pending submission, and orders what makes it so.
class Compression {
 public:
  using Value = decltype(arch::CacheCommand::value);

  explicit Compression(const arch::Config& config) : config_(config) {}

  /// The order that fills `surface` with `value`, or none if that must be painted. It is to follow
  /// the `expansions`, to which this adds those of the regions in its way.
  std::optional<CacheOrder> clear(const Surface& surface, Client client, const Value& value,
                                  std::vector<CacheOrder>& expansions);
  /// Ends the regions that `use` cannot see as they are.
  void expand_for(const Use& use, std::vector<CacheOrder>& expansions);
  void expand_all(Client client, std::vector<CacheOrder>& expansions);
  void restart() { regions_.clear(); }

 private:
  struct Region {
    CacheOrder clear;
    std::uint32_t resource = 0;

    bool overlaps(std::uint32_t address, std::uint32_t size_bytes) const;
  };

  void expand_if(std::vector<CacheOrder>& expansions, auto condition);
  /// Gives `order` a region and states, if its cache has them to spare.
  bool place(CacheOrder& order) const;
  arch::LineCodec codec_for(const Surface& surface, Client client) const;

  arch::Config config_;
  std::vector<Region> regions_;  ///< In the order of their states.
  /// Resources that were read otherwise after a clear. Compressing them would only add traffic.
  std::set<std::uint32_t> shared_;
};

}  // namespace rastrum::driver
