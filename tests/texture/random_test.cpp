// The agreement of the levels on random streams.
#include <gtest/gtest.h>

#include "tests/texture/random_scene.hpp"

namespace rastrum::test {
namespace {

TEST(Texture, LevelsAgreeOnRandomDrawsUnderStalls) {
  for (const unsigned percent : {0, 5, 50}) {
    RandomScene(percent, 100)
        .check({.percent = percent, .latency_cycles = 4 * percent, .seed = percent + 1});
  }
}

TEST(FullTexture, LevelsAgreeOnAMillionQuads) {
  std::uint64_t requests = 0;
  for (unsigned seed = 100; requests < 1'000'000 && !HasFailure(); ++seed) {
    requests +=
        RandomScene(seed, 1000).check({.percent = seed % 20, .seed = seed}).counters.requests;
  }
}

}  // namespace
}  // namespace rastrum::test
