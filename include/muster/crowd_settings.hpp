// How agents get along in a crowd. No setting can make them overlap or enter a wall.
#pragma once

#include "muster/parameters.hpp"

namespace muster {

struct CrowdSettings {
    float look_ahead = 1.5f;
};

template <>
std::span<const Parameter<CrowdSettings>> parameters<CrowdSettings>();

}  // namespace muster
