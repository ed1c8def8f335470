#pragma once

#include "firmware/compiler/builder.hpp"
#include "firmware/compiler/register_files.hpp"
#include "firmware/compiler/tgsi.hpp"

namespace rastrum::compiler {

/// Builds the shader's instructions. `registers` has the inputs before, and the outputs after.
void translate(const tgsi::Shader& shader, RegisterFiles& registers, Builder& builder);

}  // namespace rastrum::compiler
