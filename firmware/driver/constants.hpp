// A program's constants: the trace's own, and those that the compiler asks the driver for.
#pragma once

#include "firmware/api/state.hpp"
#include "firmware/compiler/compiler.hpp"
#include "firmware/driver/resources.hpp"

namespace rastrum::driver {

/// The bytes of `buffer` that `block` names.
ByteRange block_range(const api::SetUniformBlock& block, const Storage& buffer);

/// Those of one stage.
class Constants {
 public:
  Constants(api::Stage stage, const api::State& state, Resources& resources, Batch& batch)
      : stage_(static_cast<std::size_t>(stage)),
        state_(state),
        resources_(resources),
        batch_(batch) {}

  /// Submits the batch if that holds writes to a uniform block that is needed.
  void gather(const compiler::Program& program, std::int32_t target_height);
  /// The address of what was gathered, until the next submission.
  std::uint32_t place() { return batch_.place(words_, placed_); }

 private:
  float value(const compiler::DriverConstant& constant, std::int32_t target_height);
  float uniform(const api::SetUniformBlock& block, std::uint32_t word);

  std::size_t stage_;
  const api::State& state_;
  Resources& resources_;
  Batch& batch_;
  std::vector<float> words_;
  PlacedConstants placed_;
};

}  // namespace rastrum::driver
