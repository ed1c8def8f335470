#pragma once

#include <string>

namespace rastrum::record {

/// Corrects what Mesa 22.3 writes wrongly in TGSI.
void mend_shader(std::string& text);

}  // namespace rastrum::record
