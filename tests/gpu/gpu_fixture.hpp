#pragma once

#include <gtest/gtest.h>

#include <memory>

#include "tests/gpu/scene/scene.hpp"

namespace rastrum::test {

/// Every config key at its default, its minimum or its maximum.
enum class Size { kDefault, kSmallest, kLargest };

/// Runs all three levels, and throws where they differ.
std::unique_ptr<arch::Device> make_cosim(Size size);
std::unique_ptr<arch::Device> make_golden();

/// A scene on a co-simulating device.
class Gpu : public testing::TestWithParam<Size>, public Scene {
 public:
  Gpu();

 private:
  std::unique_ptr<arch::Device> device_;
};

testing::AssertionResult within(int tolerance, const Values& actual, const Values& expected);

}  // namespace rastrum::test
