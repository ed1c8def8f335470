#pragma once

#include "model/golden/primitive/clip_planes.hpp"

namespace rastrum::golden {

/// Where an edge crosses a plane. The result depends only on which end is inside, never on the
/// edge's direction, so triangles that share the edge share the vertex. It is always finite.
ClipVertex intersect(const arch::ClipperState& state, int plane, const ClipVertex& inside,
                     const ClipVertex& outside);

}  // namespace rastrum::golden
