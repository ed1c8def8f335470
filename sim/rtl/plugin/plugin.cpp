// Compiled with each Verilated model. The builder writes pins.inc.
#include "plugin.hpp"

#include <cstdarg>
#include <cstdio>
#include <cstring>
#include <memory>
#include <string>

#include "Vmodel.h"
#include "Vmodel___024root.h"

namespace {

/// Verilator's runtime prints through a plain function, which has no model to hand.
std::string& printed() {
  static std::string text;
  return text;
}

class VerilatedPlugin final : public rastrum::sim::Plugin {
 public:
  explicit VerilatedPlugin(int seed) {
    context_.threads(1);
    context_.randReset(2);
    context_.randSeed(seed);
    context_.fatalOnError(false);
    model_ = std::make_unique<Vmodel>(&context_);
  }

  rastrum::sim::PinStorage pin(const char* name) override {
#define PIN(member) \
  if (std::strcmp(name, #member) == 0) return {&model_->member, sizeof(model_->member)};
#include "pins.inc"
    return {};
  }

  void settle() override {
    model_->clk_i = 0;
    model_->eval();
  }

  const char* clock() override {
    model_->clk_i = 1;
    model_->eval();
    if (printed().empty()) return nullptr;
    failure_ = printed().substr(0, printed().find('\n'));
    printed().clear();
    return failure_.c_str();
  }

 private:
  VerilatedContext context_;
  std::unique_ptr<Vmodel> model_;
  std::string failure_;
};

}  // namespace

rastrum::sim::Plugin* rastrum_make_plugin(int seed) { return new VerilatedPlugin(seed); }

int rastrum_capture(const char* format, ...) {
  char line[512];
  va_list arguments;
  va_start(arguments, format);
  const int length = std::vsnprintf(line, sizeof line, format, arguments);
  va_end(arguments);
  printed() += line;
  return length;
}
