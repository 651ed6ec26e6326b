// Which way an agent follows: a straight line, its route, or the next route once that answers.
#include "world/guidance/agent_guide.hpp"

namespace muster {

Guidance AgentGuide::ask_the_way() {
    Navigator& navigator = *state_.navigator;
    const float distance = length(order_.goal.ground - at_.ground);
    const bool goal_has_moved =
        order_.next_route != no_route || separation(order_.goal, order_.routed_goal) > 0;
    if ((order_.route == no_route || order_.kind == OrderKind::track || goal_has_moved) &&
        ((order_.kind == OrderKind::hold && distance <= on_the_point) ||
         navigator.is_direct(at_, order_.goal, b_.walker(slot_)))) {
        order_.set(order_flag::wants_no_route, order_.has_any_route());
        return {.kind = Guidance::Kind::end,
                .aim = order_.goal,
                .remaining = distance,
                .link_exit = {}};
    }
    const bool has_asked = order_.next_route != no_route;
    if (has_asked) {
        const Guidance way = navigator.guide(order_.next_route, at_);
        order_.set(order_flag::wants_replan, way.needs_replan);
        if (way.kind != Guidance::Kind::waiting) {
            std::swap(order_.route, order_.next_route);
            order_.set(order_flag::has_new_route, true);
            // The goal may have been changed for another while the search went on.
            order_.set(order_flag::wants_route,
                       separation(order_.goal, order_.routed_goal) >
                           std::max(radius_, goal_slack * std::max(way.remaining, distance)));
            return way;
        }
    }
    if (order_.route == no_route) {
        order_.set(order_flag::wants_route, !has_asked);
        return {};
    }
    const Guidance way = navigator.guide(order_.route, at_);
    if (!has_asked) {
        order_.set(order_flag::wants_replan, way.needs_replan);
        order_.set(order_flag::wants_route, goal_has_moved && is_outdated(way));
    }
    // A link that leads to an earlier goal may have no way back.
    return awaits_route() && way.kind == Guidance::Kind::link &&
                   length(way.aim.ground - at_.ground) < link_reach * radius_
               ? Guidance{}
               : way;
}

/// The nearer the end, the less the goal may have moved. A goal that has gone behind a wall, or
/// that could not be reached, may have quite another way to it.
bool AgentGuide::is_outdated(const Guidance& way) const {
    const float moved = separation(order_.goal, order_.routed_goal);
    const float least = order_.kind == OrderKind::track ? radius_ : at_the_point / 2;
    return moved > least &&
           (way.partial || moved > goal_slack * way.remaining ||
            (moved > radius_ && !state_.navigator->level().sees(order_.routed_goal, order_.goal)));
}

}  // namespace muster
