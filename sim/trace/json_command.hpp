#pragma once

#include <nlohmann/json.hpp>
#include <string>

#include "firmware/api/commands.hpp"

namespace rastrum::trace {

/// Reads `{"Draw": {"count": 3}}`. Throws InputError, with the field at fault left in `field_name`.
api::Command command_from_json(const nlohmann::json& command, std::string& field_name);

}  // namespace rastrum::trace
