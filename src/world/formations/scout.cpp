#include "world/formations/scout.hpp"

#include "crowd/tuning.hpp"

namespace muster {

void Scout::close(Navigator& navigator) {
    if (route != no_route) {
        navigator.close(std::exchange(route, no_route));
    }
}

Guidance Scout::ask_the_way(const Errand& errand) {
    if (route == no_route) {
        routed_goal = errand.waypoints[waypoint];
        if (&errand.walls != &errand.navigator ||
            errand.walls.is_direct(at, routed_goal, errand.walker)) {
            return straight_to(routed_goal, at);
        }
        route = errand.navigator.open(at, routed_goal, errand.walker, 1);
    }
    const Guidance way = errand.navigator.guide(route, at);
    if (way.needs_replan) {
        errand.navigator.replan(route, at);
        return {};
    }
    return way;
}

bool Scout::pass_waypoint(const Errand& errand, const Guidance& way) {
    close(errand.navigator);
    if (way.kind == Guidance::Kind::link) {
        link_exit = way.link_exit;
        end = End::link;
        return false;
    }
    if (waypoint + 1 == errand.waypoints.size()) {
        at = way.aim;
        end = way.partial ? End::short_of_goal : End::goal;
        return false;
    }
    ++waypoint;
    is_fresh = true;
    head_start = 0;
    return true;
}

bool Scout::lay(const Errand& errand, Trail& trail, float depth) {
    constexpr int most_looks = 1024;  // In a step.
    const float stride = trail.size().stride;
    Guidance way;
    for (int look = 0; !trail.is_finished() && (trail.ready() == 0 || trail.last_depth() < depth);
         ++look) {
        // A straight leg needs no second look.
        if (route != no_route || way.kind == Guidance::Kind::waiting || is_fresh) {
            way = look < most_looks ? ask_the_way(errand) : Guidance{};
        }
        if (way.kind == Guidance::Kind::waiting) {
            return false;
        }
        const Vec2 line = way.aim.ground - at.ground;
        if (way.kind != Guidance::Kind::corner && length(line) < stride) {
            if (!pass_waypoint(errand, way)) {
                trail.finish(errand.walls, line);
            }
            continue;
        }
        if (std::exchange(is_fresh, false) && trail.count() > 1 &&
            dot(unit(line), unit(trail.last().ground - trail.base(trail.count() - 2).ground)) <
                tuning::about_turn) {
            close(errand.navigator);
            end = End::turn_about;
            trail.finish(errand.walls, line);
            break;
        }
        // Round a corner it takes several short steps to a point.
        const float rest = stride - length(at.ground - trail.last().ground);
        const float step = std::clamp(length(line), 0.1f * stride, std::max(rest, 0.1f * stride));
        at = errand.walls.advance(at, at.ground + unit(line) * step);
        if (head_start > 0) {
            head_start =
                std::min(head_start, (route != no_route ? way.remaining : length(line)) / 2) - step;
            trail.start(trail.size(), at);
        } else if (length(at.ground - trail.last().ground) > 0.95f * stride) {
            trail.add(errand.walls, at);
        }
    }
    return true;
}

}  // namespace muster
