// A way that is found at once, outside any budget. Lengths are in cells.
#pragma once

#include "grid/routing/long_paths.hpp"

namespace muster::grid {

/// The corners between two points, if a way of about `max_length` or less joins them. They last
/// until this thread's next call.
std::optional<std::span<const Corner>> find_corners(const Ground& ground, Vec2 from, Vec2 to,
                                                    float radius, float max_length,
                                                    LongPaths& long_paths);

/// The point nearest to `to` that a disc can get to.
std::optional<Vec2> nearest_reachable(const Ground& ground, Vec2 from, Vec2 to, float radius,
                                      LongPaths& long_paths);

}  // namespace muster::grid
