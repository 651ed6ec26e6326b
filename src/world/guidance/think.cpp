// Where an agent aims.
#include <algorithm>
#include <bit>

#include "core/random.hpp"
#include "crowd/way_round.hpp"
#include "world/guidance/agent_guide.hpp"

namespace muster {
namespace {

constexpr float fan_out = 1.6f;        // Of a gathering's radius; from there it makes for its spot.
constexpr float traffic_wait = 2.3f;   // Seconds.
constexpr float jostled_speed = 0.3f;  // Of max_speed.
constexpr float hindered_speed = 0.7f;  // Of the wished speed.
constexpr float driven_remaining = 20;  // Metres; ranks an agent that has no goal.

}  // namespace

AgentGuide::AgentGuide(WorldState& state, const CrowdStep& step, std::size_t slot)
    : state_(state),
      step_(step),
      b_(state.bodies),
      slot_(slot),
      order_(state.order_at(slot)),
      at_(b_.place(slot)),
      radius_(b_.radius[slot]),
      news_(b_.flags[slot] & body_flag::news) {
    const auto now = static_cast<std::uint32_t>(state.clock);
    elapsed_ = static_cast<float>(now - std::exchange(order_.thought_at, now)) * 1e-6f;
    b_.set(slot, body_flag::news, false);
    if (const GatheringId gathering_id = state.gathering_of[b_.index[slot]];
        gathering_id != no_gathering && state.gatherings[gathering_id].count > 1) {
        gathering_ = &state.gatherings[gathering_id];
        crowd_radius_ = gathering_->radius();
    }
}

float AgentGuide::run() {
    if (order_.kind == OrderKind::drive) {
        order_.set(order_flag::wants_no_route, order_.has_any_route());
        b_.beyond[slot_] = driven_remaining;
        b_.oncoming[slot_] = 0;
        b_.set(slot_, body_flag::streaming | body_flag::in_column, false);
        watch_for_deadlock();
        take_standing(rank::under_way + order_.priority);
        return staggered(0.4f);
    }
    if (order_.kind != OrderKind::track) {
        b_.nudge_x[slot_] = b_.nudge_y[slot_] = 0;
    }
    if (order_.kind == OrderKind::hold &&
        (heard(body_flag::overlapped) || order_.has(order_flag::adrift))) {
        return drift();
    }
    // One that has made way at or near its goal waits for the traffic to pass before it goes back.
    if (has_been_near() && crowd_radius_ == 0) {
        order_.waiting =
            heard(body_flag::shoved) ? traffic_wait : std::max(0.0f, order_.waiting - elapsed_);
        if (order_.waiting > 0) {
            order_.retries = 0;
            hold_velocity(b_, slot_, {});
            b_.standing[slot_] = rank::settled;
            return staggered(0.2f);
        }
    }
    // A gathering that is jostled closes up again.
    if (crowd_radius_ > 0 && length(b_.velocity(slot_)) > jostled_speed * b_.max_speed[slot_] &&
        heard(body_flag::gave_way)) {
        order_.set(order_flag::resting, false);
    }
    if (order_.has(order_flag::resting) && !order_.has_any_route() &&
        length(order_.goal.ground - at_.ground) <= content_radius()) {
        return rest();
    }
    const Guidance way = ask_the_way();
    if (way.kind == Guidance::Kind::waiting) {
        if (order_.kind != OrderKind::track) {
            hold_velocity(b_, slot_, {});
        }
        return 0;
    }
    if (way.kind == Guidance::Kind::link &&
        length(way.aim.ground - at_.ground) < link_reach * radius_) {
        take_link(state_, slot_, way.link_exit);
        return 0;
    }
    return follow(way);
}

/// Spreads the agents' thoughts over the steps.
float AgentGuide::staggered(float seconds) const {
    return seconds * Random(b_.index[slot_], state_.step_count).between(0.75f, 1.25f);
}

float AgentGuide::follow(const Guidance& way) {
    const bool ends = way.kind == Guidance::Kind::end;
    const float to_aim = length(way.aim.ground - at_.ground);
    // Round a corner or on costly ground, the way is longer than the distance.
    const float left =
        ends ? to_aim
             : std::max(way.partial ? to_aim : length(order_.goal.ground - at_.ground),
                        0.7f * way.remaining);
    watch_for_deadlock();
    std::int32_t standing = rank::under_way + order_.priority;
    if (awaits_route()) {
        // The old route says nothing about the new goal.
    } else if (order_.kind == OrderKind::track) {
        report(way.partial ? Status::unreachable : Status::moving);
    } else if (!order_.has(order_flag::stops)) {
        const bool passed = left < std::max(1.5f * radius_, 0.6f * crowd_radius_) ||
                            (left < near_radius() + 2 * radius_ && order_.slow > settling_time);
        order_.set(order_flag::wants_waypoint, passed);
        watch_progress(way);
    } else if (comes_to_rest(way, left)) {
        b_.beyond[slot_] = left;
        return rest();
    } else if (left < accepted_radius() || has_been_near()) {
        standing = standing_near_goal(left, standing);
    }
    take_standing(standing);
    const float wait = aim_along(way, to_aim);
    if (gathering_ != nullptr && order_.has(order_flag::stops) && !awaits_route() &&
        b_.has(slot_, body_flag::stopping) && left < fan_out * near_radius()) {
        gather(way.aim, left);
    }
    return order_.has(order_flag::wants_route) ? 0 : wait;
}

float AgentGuide::aim_along(const Guidance& way, float to_aim) {
    const auto round = find_way_round(step_, slot_, way.aim.ground);
    const Vec2 aim = round ? round->corner : way.aim.ground;
    const bool last = way.kind == Guidance::Kind::end && !round;
    b_.set_aim(slot_, aim);
    const bool hindered = length(b_.velocity(slot_)) <
                          hindered_speed * b_.max_speed[slot_] * length(b_.intent(slot_));
    const bool in_column = crowd_radius_ > 0 || order_.route != no_route;
    b_.set(slot_, body_flag::in_column, in_column);
    b_.set(slot_, body_flag::threading, heard(body_flag::met_settled));
    b_.set(slot_, body_flag::streaming, in_column || (hindered && heard(body_flag::gave_way)));
    b_.set(slot_, body_flag::looks_far, in_column && b_.standing[slot_] > rank::returning);
    b_.oncoming[slot_] = 0;
    b_.stream[slot_] = static_cast<std::int32_t>(
        scramble(std::bit_cast<std::uint64_t>(order_.goal.ground + Vec2{})) | 1);
    b_.beyond[slot_] = std::max(0.0f, way.remaining - to_aim) + (round ? round->beyond : 0);
    if (b_.standing[slot_] > rank::settled && !order_.has(order_flag::reached)) {
        behave_in_queue(way, unit(aim - at_.ground));
    }
    b_.set(slot_, body_flag::driven, false);
    b_.set(slot_, body_flag::stopping, last && order_.has(order_flag::stops));
    b_.wake(slot_);

    // Alone in the open on a straight line, there is little to think about.
    const float speed = std::max(b_.max_speed[slot_], 1e-3f);
    const float distance = length(aim - at_.ground);
    const bool plain = last && order_.route == no_route && order_.kind != OrderKind::track &&
                       crowd_radius_ == 0 && order_.slow == 0 && b_.wall_gap[slot_] > radius_ &&
                       step_.grid.tiers()[NeighbourGrid::fixed_tier].members == 0;
    const float soonest = b_.has(slot_, body_flag::stopping) ? 0.1f : 0;
    const float usual = std::clamp(1.5f * radius_ / speed, 0.05f, 0.25f);
    const float to_zone = std::max(0.0f, distance - near_radius()) / speed;
    return std::min(staggered(plain ? std::clamp(to_zone, usual, 1.0f) : usual),
                    std::max(soonest, 0.7f * distance / speed));
}

void think(WorldState& state, const CrowdStep& step, std::size_t slot) {
    Bodies& b = state.bodies;
    if (b.has(slot, body_flag::fixed | body_flag::external)) {
        b.think_in[slot] = 60;
    } else if (b.has(slot, body_flag::airborne)) {
        fly_link(state, step, slot);
    } else {
        b.think_in[slot] = AgentGuide(state, step, slot).run();
    }
}

}  // namespace muster
