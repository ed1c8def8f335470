#pragma once

#include <functional>

#include "firmware/compiler/builder.hpp"
#include "firmware/compiler/register_files.hpp"
#include "firmware/compiler/tgsi.hpp"

namespace rastrum::compiler {

/// Builds an EMIT or an ENDPRIM.
using Emission = std::function<void(tgsi::Opcode)>;

/// Builds the shader's instructions. `registers` has the inputs before, and the outputs after.
void translate(const tgsi::Shader& shader, RegisterFiles& registers, Builder& builder,
               const Emission& emission);

}  // namespace rastrum::compiler
