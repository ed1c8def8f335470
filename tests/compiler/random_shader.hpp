#pragma once

#include <functional>
#include <random>
#include <string>
#include <vector>

#include "tests/compiler/machine.hpp"

namespace rastrum::compiler::test {

/// A seeded fragment shader with nested control flow, as text and as closures that evaluate it.
/// All its numbers are whole, so both give exactly the same results.
class RandomShader {
 public:
  struct Thread {
    std::array<Vec4, 4> temporaries{};
    std::array<Vec4, 2> inputs{};
    bool discarded = false;
    bool overflowed = false;

    Vec4 colour() const { return temporaries[0]; }
  };

  explicit RandomShader(unsigned seed);

  std::string text() const { return fragment_shader(body_); }
  const std::vector<float>& constants() const { return constants_; }
  Quad random_quad();
  Thread evaluate(const Vec4& first, const Vec4& second) const;

 private:
  enum class Flow { kNext, kBreak, kContinue };
  using Statement = std::function<Flow(Thread&)>;
  struct Source {
    std::string text;
    std::function<Vec4(const Thread&)> read;
  };

  int below(int bound) { return static_cast<int>(random_() % bound); }
  Source place();
  Source source();
  Statement assignment();
  Statement conditional(int depth, int loops);
  Statement loop(int depth, int loops);
  Statement statement(int depth, int loops);
  Statement block(int depth, int loops);

  std::mt19937 random_;
  std::vector<float> constants_;
  std::string body_;
  Statement main_;
};

}  // namespace rastrum::compiler::test
