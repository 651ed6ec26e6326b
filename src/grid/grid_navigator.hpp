// The crowd's view of a grid.
#pragma once

#include "level/navigator.hpp"
#include "muster/terrain.hpp"

namespace muster {

std::unique_ptr<Navigator> make_grid_navigator(Terrain terrain);

}  // namespace muster
