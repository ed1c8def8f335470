// The shaders of a part, which do only what its attributes and its material ask for.
#pragma once

#include "sim/import/orbit.hpp"

namespace rastrum::importer {

/// Drops the attributes and the maps that the shaders would not read, and adds missing coordinates.
void keep_what_is_shaded(Part& part);

std::string vertex_shader(const Part& part, std::size_t joints);
/// SAMP[n] is the map in slot n.
std::string fragment_shader(const Part& part);

std::vector<float> vertex_constants(const Part& part, const Shot& shot,
                                    const std::vector<glm::mat4>& matrices);
std::vector<float> fragment_constants(const Material& material, const Shot& shot);

}  // namespace rastrum::importer
