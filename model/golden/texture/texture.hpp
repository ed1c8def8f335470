#pragma once

#include "model/golden/common/unit.hpp"
#include "model/golden/texture/sampling.hpp"

namespace rastrum::golden {

class Texture : public Unit<arch::TextureUnit> {
 public:
  explicit Texture(const Ports& ports)
      : Unit(ports), sampling_(ports.config, ports.memory, ports.counters) {}

  void run();

 private:
  texture::Sampling sampling_;
};

}  // namespace rastrum::golden
