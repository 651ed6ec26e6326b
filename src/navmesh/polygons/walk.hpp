// The two ways to move over a surface. Both go through portals only, and so keep to one floor.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "navmesh/polygons/segment.hpp"
#include "navmesh/polygons/surface.hpp"

namespace muster::navmesh {

/// The edge by which the line from `from` to `to` leaves a polygon, or null if it ends there.
const Edge* exit_edge(const Surface& surface, std::uint32_t polygon, Vec2 from, Vec2 to);

struct TraceEnd {
    std::uint32_t polygon = none;  ///< The last one on the line.
    const Edge* blocker = nullptr;
};

/// Follows a straight line, and calls `may_cross(polygon)` for each polygon on it, the first too.
/// If that gives false, the result has no polygon.
template <class MayCross>
TraceEnd trace(const Surface& surface, Spot from, Vec2 to, MayCross may_cross) {
    std::uint32_t polygon = from.polygon;
    // The count only guards against a malformed mesh.
    for (std::size_t left = surface.polygons.size(); left > 0 && may_cross(polygon); --left) {
        const Edge* const edge = exit_edge(surface, polygon, from.point, to);
        if (edge == nullptr || edge->is_wall()) {
            return {polygon, edge};
        }
        polygon = edge->across;
    }
    return {};
}

/// The polygon in which a straight walk ends, or `none` if a wall is in the way.
std::uint32_t walk(const Surface& surface, Spot from, Vec2 to);

/// The polygons that a flood has reached. Each thread has one, so floods do not nest.
class Frontier {
public:
    static Frontier& start(const Surface& surface, std::uint32_t polygon);

    void add(std::uint32_t polygon) {
        if (marks_[polygon] != mark_) {
            marks_[polygon] = mark_;
            queue_.push_back(polygon);
        }
    }
    /// The next polygon to look at, or `none`.
    std::uint32_t take() { return taken_ < queue_.size() ? queue_[taken_++] : none; }

private:
    std::vector<std::uint64_t> marks_;
    std::vector<std::uint32_t> queue_;
    std::size_t taken_ = 0;
    std::uint64_t mark_ = 0;
};

/// Spreads over the portals for which `is_near(edge)` holds, and calls `visit(edge)` for such
/// walls.
template <class IsNear, class Visit>
void flood(const Surface& surface, std::uint32_t start, IsNear is_near, Visit visit) {
    Frontier& frontier = Frontier::start(surface, start);
    for (std::uint32_t polygon = frontier.take(); polygon != none; polygon = frontier.take()) {
        for (const Edge& edge : surface.edges_of(polygon)) {
            if (!is_near(edge)) {
                continue;
            }
            if (edge.is_wall()) {
                visit(edge);
            } else {
                frontier.add(edge.across);
            }
        }
    }
}

/// Calls `visit(wall, offset to it)` for the walls that face `at` from within `range`, which the
/// visitor may shrink.
template <class Visit>
void for_walls_near(const Surface& surface, Spot at, const float& range, Visit visit) {
    Vec2 offset;
    const auto is_near = [&](const Edge& edge) {
        const float beyond = edge.beyond(at.point);
        if (beyond < -range || beyond > surface.skin) {
            return false;
        }
        offset = offset_to(at.point, edge.right.point, edge.left.point);
        return squared(offset) <= range * range;
    };
    flood(surface, at.polygon, is_near, [&](const Edge& wall) { visit(wall, offset); });
}

/// Whether a line inside one polygon crosses a gate that is too narrow for `clearance`.
inline bool squeezes(const Surface& surface, std::uint32_t polygon, Vec2 from, Vec2 to,
                     float clearance) {
    const float needed = 2 * clearance + std::min(clearance, surface.skin);
    return surface.polygons[polygon].narrowest < needed &&
           std::ranges::any_of(surface.gates[polygon], [&](const Gate& gate) {
               return gate.width < needed && segments_meet(from, to, gate.a, gate.b, surface.skin);
           });
}

/// Like `walk`, but also fails on ground dearer than `max_cost`, and in gates that are too narrow.
std::uint32_t shortcut(const Surface& surface, Spot from, Vec2 to, float max_cost, float clearance);

}  // namespace muster::navmesh
