#include "tests/gpu/gpu_fixture.hpp"

#include "model/arch/contract/config.hpp"
#include "model/golden/gpu.hpp"
#include "sim/cosim/cosim.hpp"

namespace rastrum::test {

arch::Config config_of(Size size) {
  arch::Config config;
  if (size == Size::kLinear) config.texture.layout = arch::Layout::kLinear;
  if (size == Size::kMorton) config.texture.layout = arch::Layout::kMorton;
  if (size != Size::kSmallest && size != Size::kLargest) return config;
  const bool largest = size == Size::kLargest;
  arch::Config::for_each_key(
      [&]<class T>(const arch::KeyInfo& key, T& value) {
        if constexpr (std::is_enum_v<T>) {
          value = static_cast<T>(largest ? arch::kNames<T>.size() - 1 : 0);
        } else {
          value = largest ? key.maximum : key.minimum;
        }
      },
      config);
  return config;
}

std::unique_ptr<arch::Device> make_cosim(Size size) {
  const bool without_rtl = size == Size::kLinear || size == Size::kMorton ||
                           std::getenv("RASTRUM_TEST_WITHOUT_RTL") != nullptr;
  return std::make_unique<sim::Cosim>(
      config_of(size), sim::LevelChoice{without_rtl ? sim::LevelKind::kTlm : sim::LevelKind::kRtl});
}

std::unique_ptr<arch::Device> make_golden() { return std::make_unique<golden::Gpu>(); }

Gpu::Gpu() : Scene(config_of(GetParam())), device_(make_cosim(GetParam())) {
  meter.device = device_.get();
}

testing::AssertionResult within(int tolerance, const Values& actual, const Values& expected) {
  const auto close = [&](int a, int b) { return std::abs(a - b) <= tolerance; };
  if (std::ranges::equal(actual, expected, close)) return testing::AssertionSuccess();
  return testing::AssertionFailure() << testing::PrintToString(actual) << " is not within "
                                     << tolerance << " of " << testing::PrintToString(expected);
}

INSTANTIATE_TEST_SUITE_P(Default, Gpu, testing::Values(Size::kDefault));
INSTANTIATE_TEST_SUITE_P(Linear, Gpu, testing::Values(Size::kLinear));
INSTANTIATE_TEST_SUITE_P(Morton, Gpu, testing::Values(Size::kMorton));
INSTANTIATE_TEST_SUITE_P(FullSmallest, Gpu, testing::Values(Size::kSmallest));
INSTANTIATE_TEST_SUITE_P(FullLargest, Gpu, testing::Values(Size::kLargest));

}  // namespace rastrum::test
