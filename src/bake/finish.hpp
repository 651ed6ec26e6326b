// What a bake does to Recast's polygons, with the triangles still at hand.
#pragma once

#include "navmesh/polygons/solids.hpp"

namespace muster::navmesh {

/// The plots of the islands that nobody should stand on: those inside a solid, and those under
/// `min_island`, which Recast keeps where its own tiles meet. `bounds` is what was baked.
std::vector<std::uint32_t> find_false_ground(const Surface& surface, const Solids& solids,
                                             const BakeSettings& settings, Box2 bounds,
                                             bool is_tile);

/// Adds the drops and jumps that the settings ask for. `connect` has to follow.
void add_leaps(Surface& surface, const Solids& solids, const BakeSettings& settings);

}  // namespace muster::navmesh
