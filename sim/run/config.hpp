#pragma once

#include <string>
#include <vector>

#include "model/arch/contract/config.hpp"

namespace rastrum::sim {

/// The config `source` ("default", or a TOML file) with each "KEY=VALUE" of `settings` on top.
/// Throws InputError, naming the file and line, for an unknown key or an illegal value.
arch::Config load_config(const std::string& source, const std::vector<std::string>& settings);

}  // namespace rastrum::sim
