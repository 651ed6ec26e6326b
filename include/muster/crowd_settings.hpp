// How agents get along in a crowd. No setting can make them overlap or enter a wall.
#pragma once

#include "muster/parameters.hpp"

namespace muster {

/// Lengths count in an agent's own radii, so that one setting suits every size.
struct CrowdSettings {
    float sense_range = 5.5f;
    float look_ahead = 1.6f;
    float sidestep = 0.9f;
    float passing_room = 0.7f;
    float keep_right = 0.6f;
    float following = 1.15f;
    float spreading = 0.3f;
    float personal_space = 0.22f;
    float headway = 0.14f;
    float smoothing = 0.105f;
    float detour = 45;
    float patience = 1.0f;
    float stuck_after = 10;
};

template <>
std::span<const Parameter<CrowdSettings>> parameters<CrowdSettings>();

}  // namespace muster
