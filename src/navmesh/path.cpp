#include "navmesh/path.hpp"

#include "navmesh/follow.hpp"
#include "navmesh/search.hpp"
#include "navmesh/walk.hpp"
#include "navmesh/walls.hpp"

namespace muster::navmesh {
namespace {

/// Where a walk toward `aim` stops: there, or just clear of the first wall.
Spot stride(const Surface& surface, Spot from, Vec2 aim, float clearance) {
    constexpr float step_back = 0.05f;
    const Vec2 direction = unit(aim - from.point);
    const auto hit = sweep(surface, from, direction, length(aim - from.point), clearance);
    const Vec2 to =
        hit ? from.point + direction * std::max(hit->distance - surface.skin, 0.0f) : aim;
    const std::uint32_t polygon = walk(surface, from, to);
    const Spot stop = polygon != none ? Spot{to, polygon} : from;
    const Vec2 clear = hit ? stop.point + hit->normal * step_back : stop.point;
    const std::uint32_t clear_polygon = walk(surface, stop, clear);
    return clear_polygon != none ? Spot{clear, clear_polygon} : stop;
}

}  // namespace

bool find_path(const Surface& surface, Spot from, Spot end, float clearance, float max_length,
               std::vector<Place>& corners) {
    // The search weighs cost, and its nodes lie a little off the shortest line, so it is given
    // slack, and the length is judged on the way.
    const float max_cost = (1.25f * max_length + 3) * surface.dearest + surface.link_costs;
    thread_local std::vector<std::uint32_t> nodes;
    thread_local Corridor corridor;
    Progress progress;
    Spot at = from;
    float walked = 0;
    const auto plan = [&] {
        Scout& scout = Scout::start(surface, at, clearance);
        if (!scout.search(end, max_cost)) {
            return false;
        }
        scout.way_to(end, nodes);
        corridor.assign(surface, nodes, end);
        progress = {};
        return true;
    };
    const auto go = [&](Spot to) {
        walked += length(to.point - at.point);
        corners.push_back(place_of(surface, to));
        at = to;
    };
    // It is walked as a lone agent would walk it, which keeps a wide disc clear of every corner.
    bool planned = plan();
    for (auto left = 16 * nodes.size() + 32; planned && left > 0 && walked <= max_length; --left) {
        const Guidance guidance = follow(surface, corridor, at, clearance, progress);
        if (guidance.needs_replan) {
            planned = plan();
        } else if (guidance.kind == Guidance::Kind::end) {
            go(end);
            return walked <= max_length;
        } else if (guidance.kind == Guidance::Kind::link) {
            go(spot_of(surface, guidance.aim));
            go(spot_of(surface, guidance.link_exit));
            progress = {progress.turn / 2 + 1, corridor.turn_after(progress.turn)};
        } else {
            go(stride(surface, at, guidance.aim.ground, clearance));
        }
    }
    return false;
}

}  // namespace muster::navmesh
