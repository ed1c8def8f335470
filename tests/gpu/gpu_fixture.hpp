#pragma once

#include <gtest/gtest.h>

#include <memory>

#include "tests/gpu/scene/scene.hpp"

namespace rastrum::test {

/// Every config key at its default, its minimum or its maximum; or another layout of textures.
enum class Size { kDefault, kSmallest, kLargest, kLinear, kMorton };

arch::Config config_of(Size size);

/// Runs all three levels, and throws where they differ. The other layouts leave out the RTL, and so
/// does everything if RASTRUM_TEST_WITHOUT_RTL is set.
std::unique_ptr<arch::Device> make_cosim(Size size);
std::unique_ptr<arch::Device> make_golden();

/// A scene on a co-simulating device.
class Gpu : public testing::TestWithParam<Size>, public Scene {
 public:
  Gpu();

  /// In another layout, the driver submits what it has drawn before that is sampled.
  static bool is_tiled() { return config_of(GetParam()).texture.layout == arch::Layout::kTiled; }

 private:
  std::unique_ptr<arch::Device> device_;
};

testing::AssertionResult within(int tolerance, const Values& actual, const Values& expected);

}  // namespace rastrum::test
