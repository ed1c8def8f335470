#include "sim/cosim/levels.hpp"

#include <fmt/format.h>

#include <map>

#include "model/arch/error.hpp"
#include "model/golden/gpu.hpp"
#include "model/tlm/gpu.hpp"
#include "sim/rtl/rtl_gpu.hpp"
#include "sim/rtl/rtl_unit.hpp"

namespace rastrum::sim {
namespace {

timed::StandIns rtl_stand_ins(const std::vector<std::string>& units, const arch::Config& config) {
  arch::Memory none;
  timed::Wiring unplugged{config, none};
  std::map<std::string_view, Design> designs;
  unplugged.for_each_instance([&]<class Contract>(std::string_view name, Contract, const auto&) {
    designs[name] = RtlUnit<Contract>::design(config);
  });
  std::map<std::string, std::shared_ptr<RtlModel>, std::less<>> models;
  for (const std::string& unit : units) {
    if (!designs.contains(unit)) {
      std::vector<std::string_view> names;
      names.reserve(designs.size());
      for (const auto& known : designs) names.push_back(known.first);
      throw InputError("--rtl: there is no unit {}; the units are {}", unit,
                       fmt::join(names, ", "));
    }
    models[unit] = std::make_shared<RtlModel>(designs[unit], config);
  }
  return [models](std::string_view wanted, timed::Wiring& wiring) {
    std::shared_ptr<void> unit;
    wiring.for_each_instance(
        [&]<class Contract>(std::string_view name, Contract, const auto& ports) {
          const auto model = models.find(name);
          if (name != wanted || model == models.end()) return;
          unit = std::make_shared<RtlUnit<Contract>>(ports, wiring.scheduler, *model->second);
        });
    return unit;
  };
}

}  // namespace

std::string LevelChoice::name() const {
  if (kind == LevelKind::kTlm) return rtl_units.empty() ? "tlm" : "tlm+rtl";
  return kind == LevelKind::kGolden ? "golden" : "rtl";
}

std::unique_ptr<arch::Level> make_level(const LevelChoice& choice, const arch::Config& config) {
  if (choice.kind == LevelKind::kGolden) return std::make_unique<golden::Gpu>(config);
  if (choice.kind == LevelKind::kRtl) return std::make_unique<RtlGpu>(config);
  return std::make_unique<timed::Gpu>(config, rtl_stand_ins(choice.rtl_units, config));
}

}  // namespace rastrum::sim
