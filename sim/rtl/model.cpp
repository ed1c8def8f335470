#include "sim/rtl/model.hpp"

#include <dlfcn.h>

#include <regex>

#include "model/arch/error.hpp"

namespace rastrum::sim {
namespace {

/// Long enough for unreset valid bits to drain from a pipeline whose source is reset.
constexpr int kResetCycles = 4;

}  // namespace

RtlModel::RtlModel(const Design& design, const arch::Config& config, int seed) {
  Design with_reset = design;
  with_reset.pins.emplace_back("rst_ni");
  void* const library = dlopen(build_rtl(with_reset, config).c_str(), RTLD_NOW | RTLD_LOCAL);
  if (library == nullptr) throw InputError("cannot load the RTL: {}", dlerror());
  const auto make =
      reinterpret_cast<decltype(&rastrum_make_plugin)>(dlsym(library, "rastrum_make_plugin"));
  plugin_.reset(make(seed));
}

Pin RtlModel::pin(const std::string& name) const {
  const PinStorage storage = plugin_->pin(name.c_str());
  if (storage.data == nullptr) throw std::logic_error("the design does not list the pin " + name);
  return Pin(storage);
}

void RtlModel::reset() {
  std::uint8_t& rst_n = pin("rst_ni").as();
  rst_n = 0;
  // Assertions mean nothing while the state is still random.
  for (int i = 0; i < kResetCycles; ++i) {
    plugin_->settle();
    plugin_->clock();
  }
  rst_n = 1;
}

void RtlModel::report(const char* failure, std::uint64_t cycle) {
  // The message holds the assertion's path, such as TOP.rastrum_gpu.u_pipeline.u_rop.u_blender.
  std::cmatch unit;
  std::regex_search(failure, unit,
                    std::regex(R"(TOP\.(?:rastrum_gpu\.(?:u_pipeline\.)?u_)?(\w+))"));
  throw CheckError("an assertion fails at cycle {}\n  unit       {}\n  message    {}", cycle,
                   unit.str(1), failure);
}

}  // namespace rastrum::sim
