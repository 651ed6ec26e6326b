#include "world/vehicles/curves.hpp"

#include <utility>

#include "core/trig.hpp"
#include "crowd/tuning.hpp"

namespace muster {
namespace {

/// The short and the long way round from one facing to another.
std::array<Arc, 2> arcs_between(Vec2 from, Vec2 to, float lock, float turn_radius) {
    const float angle = to == Vec2{} ? 0 : angle_between(from, to);
    const float other = angle - (angle > 0 ? 2 * pi : -2 * pi);
    return {{{lock, lock * angle * turn_radius}, {lock, lock * other * turn_radius}}};
}

}  // namespace

Pose drive_along(Pose from, Arc arc, float turn_radius) {
    if (arc.lock == 0) {
        return {from.at + from.facing * arc.length, from.facing};
    }
    const Vec2 facing = rotate(from.facing, direction_of(arc.lock * arc.length / turn_radius));
    return {from.at + perp(from.facing - facing) * (arc.lock * turn_radius), facing};
}

void list_curves(Pose from, Pose to, float turn_radius, std::vector<Curve>& curves) {
    curves.clear();
    const auto add = [&](float first, float last) {
        // The line is a tangent of both circles, so the centres are `aside` apart across it.
        const Vec2 apart =
            to.at - from.at + (perp(to.facing) * last - perp(from.facing) * first) * turn_radius;
        const float aside = (last - first) * turn_radius;
        if (dot(apart, apart) < aside * aside) {
            return;
        }
        const float along = std::sqrt(dot(apart, apart) - aside * aside);
        for (const float line : {along, -along}) {
            const Vec2 heading = unit(apart * line - perp(apart) * aside, from.facing);
            const auto ends = arcs_between(heading, to.facing, last, turn_radius);
            for (const Arc start : arcs_between(from.facing, heading, first, turn_radius)) {
                for (const Arc end : std::span(ends).first(last != 0 ? 2 : 1)) {
                    curves.push_back({start, {0, line}, end});
                }
            }
        }
    };
    for (const float first : {1.0f, -1.0f}) {
        if (to.facing == Vec2{}) {
            add(first, 0);
        } else {
            add(first, 1);
            add(first, -1);
        }
    }
}

float cost_of(Arc arc, float& gear, float turn_radius) {
    if (std::abs(arc.length) < 1e-3f * turn_radius) {
        return 0;
    }
    const bool changes = std::exchange(gear, arc.gear()) == -arc.gear();
    return std::abs(arc.length) * (arc.length < 0 ? tuning::reversing_cost : 1) +
           (changes ? tuning::gear_cost * turn_radius : 0);
}

}  // namespace muster
