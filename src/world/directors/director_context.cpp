#include <algorithm>

#include "core/check.hpp"
#include "muster/limits.hpp"
#include "world/state.hpp"

namespace muster {

const Level& Troop::level() const {
    return state_->navigator->level();
}

Jobs& Troop::jobs() const {
    return state_->jobs;
}

std::uint64_t Troop::step_count() const {
    return state_->step_count;
}

Director& Troop::director(Duty duty) const {
    return *state_->directors[static_cast<std::size_t>(duty)];
}

bool Troop::alive(AgentId id) const {
    return id.index < state_->minds.size() && state_->minds[id.index].generation == id.generation &&
           state_->minds[id.index].has(mind_flag::alive);
}

bool Troop::obeys(AgentId id, Duty duty) const {
    return alive(id) && state_->minds[id.index].duty == static_cast<std::uint8_t>(duty);
}

Result<> Troop::check_alive(AgentId id) const {
    if (!alive(id)) {
        return fail(ErrorCode::stale_id, "agent " + std::to_string(id.index) + " (generation " +
                                             std::to_string(id.generation) +
                                             ") was removed or never existed");
    }
    return {};
}

Result<> Troop::check_walker(AgentId id) const {
    MUSTER_TRY(check_alive(id));
    if (state_->bodies.has(state_->minds[id.index].slot, body_flag::fixed | body_flag::external)) {
        return fail(ErrorCode::unsupported,
                    "agent " + std::to_string(id.index) +
                        " is immovable or moved by the game, and takes no orders");
    }
    return {};
}

Agent Troop::agent(AgentId id) const {
    const Mind& mind = state_->minds[id.index];
    const Bodies& b = state_->bodies;
    const std::size_t slot = mind.slot;
    return {.position = b.place(slot),
            .velocity = b.velocity(slot),
            .facing = unit(Vec2{b.facing_x[slot], b.facing_y[slot]}, {1, 0}),
            .radius = b.radius[slot],
            .max_speed = b.max_speed[slot],
            .max_accel = b.max_accel[slot],
            .group = mind.group,
            .status = mind.status};
}

bool Troop::collide(AgentId a, AgentId b) const {
    return (state_->minds[a.index].layers & state_->minds[b.index].layers) != 0;
}

std::span<const AgentId> Troop::members(Group group) const {
    const auto found = state_->groups.find(group);
    return found == state_->groups.end() ? std::span<const AgentId>{} : found->second;
}

AgentId Troop::nearest(Vec2 point, Group group, float range, AgentId except) const {
    AgentId best;
    float least = range * range;
    for (const AgentId member : members(group)) {
        const Vec2 offset = state_->bodies.position(state_->minds[member.index].slot) - point;
        if (member != except && dot(offset, offset) < least) {
            least = dot(offset, offset);
            best = member;
        }
    }
    return best;
}

void Troop::enlist(AgentId id, Duty duty) {
    begin_order(*state_, id.index, Order::drive);
    state_->minds[id.index].duty = static_cast<std::uint8_t>(duty);
}

void Troop::dismiss(AgentId id) {
    begin_order(*state_, id.index, Order::hold);
}

void Troop::drive(AgentId id, Vec2 velocity) {
    Mind& mind = state_->minds[id.index];
    Bodies& b = state_->bodies;
    if (std::exchange(mind.order, Order::drive) != Order::drive) {
        b.think_in[mind.slot] = 0;
    }
    b.nudge_x[mind.slot] = b.nudge_y[mind.slot] = 0;
    b.wake(mind.slot);
    hold_velocity(b, mind.slot, truncate(velocity, limits::speed));
}

void Troop::head_for(AgentId id, Place goal, bool stop_there) {
    Mind& mind = state_->minds[id.index];
    Bodies& b = state_->bodies;
    goal.ground = {std::clamp(goal.ground.x, -limits::coordinate, limits::coordinate),
                   std::clamp(goal.ground.y, -limits::coordinate, limits::coordinate)};
    const bool jumped = length(goal.ground - mind.goal.ground) > 2 * b.radius[mind.slot];
    if (std::exchange(mind.order, Order::track) != Order::track || jumped) {
        b.think_in[mind.slot] = 0;
    }
    // Between thoughts, one that is walking straight at its goal keeps up with it.
    if (!b.has(mind.slot, body_flag::driven | body_flag::airborne) &&
        b.aim(mind.slot) == mind.goal.ground) {
        b.set_aim(mind.slot, goal.ground);
        b.set(mind.slot, body_flag::stopping, stop_there);
    }
    mind.goal = goal;
    mind.set(mind_flag::stops, stop_there);
}

void Troop::nudge(AgentId id, Vec2 velocity) {
    Bodies& b = state_->bodies;
    const std::size_t slot = state_->minds[id.index].slot;
    const Vec2 share = truncate(velocity / std::max(b.max_speed[slot], 1e-3f), 3);
    b.nudge_x[slot] = share.x;
    b.nudge_y[slot] = share.y;
}

void Troop::face(AgentId id, Vec2 direction) {
    Mind& mind = state_->minds[id.index];
    Bodies& b = state_->bodies;
    b.facing_x[mind.slot] = direction.x;
    b.facing_y[mind.slot] = direction.y;
    b.set(mind.slot, body_flag::holds_facing, true);
    mind.set(mind_flag::faced_by_order, true);
}

}  // namespace muster
