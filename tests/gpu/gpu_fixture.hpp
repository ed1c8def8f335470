#pragma once

#include <gtest/gtest.h>

#include <memory>

#include "tests/gpu/scene/scene.hpp"

namespace rastrum::test {

/// Every config key at its default, its minimum or its maximum.
enum class Size { kDefault, kSmallest, kLargest };

/// A scene on a device that runs all three levels, and throws where they differ.
class Gpu : public testing::TestWithParam<Size>, public Scene {
 public:
  Gpu();

 private:
  std::unique_ptr<arch::Device> device_;
};

testing::AssertionResult within(int tolerance, const Values& actual, const Values& expected);

}  // namespace rastrum::test
