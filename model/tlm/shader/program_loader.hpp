#pragma once

#include "model/arch/contract/shader.hpp"
#include "model/golden/common/cache_tags.hpp"
#include "model/tlm/common/channel.hpp"

namespace rastrum::timed {

/// Which blocks of memory a store holds: rtl/shader/store_banks.sv.
class StoreBanks {
 public:
  struct Block {
    std::uint32_t line = 0;
    std::uint32_t count = 0;
  };

  explicit StoreBanks(std::uint32_t lines) : bank_lines_(lines / arch::kShaderDraws) {}

  bool needs_flush(Block block) const {
    return block.count > 0 && (exclusive_ ? block.line != last_line_ : block.count > bank_lines_);
  }
  void flush() {
    tags_.invalidate();
    exclusive_ = false;
  }
  /// Gives the block a bank, and returns how many of its lines must be read.
  std::uint32_t place(Block block);

 private:
  std::uint32_t bank_lines_;
  golden::CacheTags tags_{1, arch::kShaderDraws};
  std::array<std::uint32_t, arch::kShaderDraws> counts_{};
  std::uint32_t last_line_ = 0;
  bool exclusive_ = false;
};

/// When each draw's program and constants are on chip: rtl/shader/program_loader.sv.
class ProgramLoader {
 public:
  using Ports = arch::ShaderCoreUnit::Ports<Channel>;

  ProgramLoader(const Ports& ports, Scheduler& scheduler);

  /// The draws whose inputs may load, which need not wait for the program.
  Channel<arch::ShaderState>& loading() { return loading_; }
  Channel<arch::ShaderState>& draws() { return draws_; }
  void finish_draw(Cycle now) {
    draws_.pop(now);
    finished_.give(now + 1);
  }

 private:
  struct Fill {
    arch::ShaderState state;
    std::uint32_t lines = 0;
  };

  Task request();
  Task fill();

  Ports ports_;
  StoreBanks program_banks_{arch::kProgramStoreLines};
  StoreBanks constant_banks_{arch::kConstantStoreLines};
  Timeline finished_;
  Channel<arch::ShaderState> loading_;
  Channel<Fill> fills_;
  Channel<arch::ShaderState> draws_;
};

}  // namespace rastrum::timed
