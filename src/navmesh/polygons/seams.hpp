// Where polygons that were not made as neighbours meet.
#pragma once

#include <optional>

#include "navmesh/polygons/surface.hpp"

namespace muster::navmesh {

/// The stretch of an edge that leads into one neighbour, in metres from the edge's right end.
struct Opening {
    float start;
    float end;
    std::uint32_t polygon;
};

/// The stretch of `edge` that an edge from `right` to `left` lies along, facing it.
inline Opening opening_to(const Edge& edge, Vec2 right, Vec2 left, std::uint32_t polygon) {
    const Vec2 along = perp(edge.normal);
    return {dot(left - edge.right.point, along), dot(right - edge.right.point, along), polygon};
}

/// Appends `edge` in pieces: one for each opening, and walls between. None is shorter than
/// `least`, unless all of the edge is.
void add_pieces(const Edge& edge, std::span<Opening> openings, float least,
                std::vector<Edge>& edges);

/// Whether a wall of each of two polygons run along each other, at about one height.
bool walls_meet(const Surface& surface, std::uint32_t polygon, const Edge& wall,
                std::uint32_t other, const Edge& other_wall);

}  // namespace muster::navmesh
