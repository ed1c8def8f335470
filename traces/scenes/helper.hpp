// All that the scenes share.
#pragma once

#include "traces/scenes/helper/glsl.hpp"
#include "traces/scenes/helper/layout.hpp"
#include "traces/scenes/helper/mesh.hpp"
#include "traces/scenes/helper/program.hpp"
#include "traces/scenes/helper/registry.hpp"
#include "traces/scenes/helper/stage.hpp"
#include "traces/scenes/helper/texture.hpp"
