// A scene's boxes, as obstacles on a mesh.
#pragma once

#include "muster/world.hpp"

namespace muster {

/// Places the box, or takes it away. If it is so already, nothing happens.
Result<> set_box(World& world, Box3 box, bool is_there);

}  // namespace muster
