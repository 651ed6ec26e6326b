// Adding, removing and changing agents.
#include <algorithm>

#include "core/check_limits.hpp"
#include "core/float_mode.hpp"
#include "core/growth.hpp"
#include "crowd/rank.hpp"
#include "muster/limits.hpp"
#include "world/state.hpp"

namespace muster {
namespace {

Result<> check_def(const WorldState& state, const AgentDef& def) {
    MUSTER_TRY(check_point("position", def.position));
    MUSTER_TRY(check_range("radius", def.radius, limits::min_radius, limits::max_radius));
    MUSTER_TRY(check_range("max_speed", def.max_speed, 0, limits::speed));
    MUSTER_TRY(check_range("max_accel", def.max_accel, 0, limits::accel));
    MUSTER_TRY(check_range("priority", def.priority, -rank::max_priority, rank::max_priority));
    MUSTER_TRY(check_range("mobility", static_cast<int>(def.mobility), 0,
                           static_cast<int>(Mobility::external)));
    if (!state.navigator->has_movement_class(def.movement_class)) {
        return fail(ErrorCode::invalid_argument,
                    "the level has no movement class " + number_text(def.movement_class));
    }
    return check_at_most("agents", state.orders.size() - state.free_indices.size() + 1,
                         limits::agents);
}

std::uint32_t claim_index(WorldState& state) {
    if (!state.free_indices.empty()) {
        const std::uint32_t index = state.free_indices.back();
        state.free_indices.pop_back();
        return index;
    }
    append(state.orders, OrderState{});
    append(state.gathering_of, no_gathering);
    return static_cast<std::uint32_t>(state.orders.size() - 1);
}

std::uint32_t add_body(Bodies& b, const AgentDef& def, Place at, std::uint32_t index) {
    const bool walks = def.mobility == Mobility::walker;
    const std::uint32_t slot = b.add();
    b.set_place(slot, at);
    b.radius[slot] = def.radius;
    b.max_speed[slot] = walks ? def.max_speed : 0;
    b.max_accel[slot] =
        def.max_accel > 0 ? def.max_accel : 4 * (def.max_speed > 0 ? def.max_speed : 3);
    b.index[slot] = static_cast<std::int32_t>(index);
    b.facing_x[slot] = 1;
    b.flags[slot] = def.movement_class << body_flag::class_shift;
    b.set(slot, body_flag::fixed, def.mobility == Mobility::immovable);
    b.set(slot, body_flag::external, def.mobility == Mobility::external);
    return slot;
}

void leave_group(WorldState& state, const OrderState& order) {
    const auto group = state.groups.find(order.group);
    std::vector<AgentId>& members = group->second;
    members[order.member_at] = members.back();
    state.orders[members.back().index].member_at = order.member_at;
    members.pop_back();
    if (members.empty()) {
        state.groups.erase(group);
    }
}

/// An immovable body never looks round, so those that it is put on have to be told.
void wake_all_near(WorldState& state, Vec2 point, float radius) {
    Bodies& b = state.bodies;
    for (const Tier& tier : state.grid.tiers()) {
        state.grid.for_each_near(tier, point, radius, [&](std::uint32_t slot) {
            if (!b.has(slot, body_flag::removed)) {
                b.wake(slot);
            }
        });
    }
}

}  // namespace

void enrol(WorldState& state, std::uint32_t index) {
    const OrderState& order = state.orders[index];
    std::vector<AgentId>& members = state.groups[order.group];
    while (members.size() <= order.member_at) {
        append(members, AgentId{});
    }
    members[order.member_at] = state.id_of(index);
    state.unusual_layers += order.layers != 1 ? 1 : 0;
    state.externals += state.bodies.has(order.slot, body_flag::external) ? 1 : 0;
    join_gathering(state, index);
}

void prepare_body(Bodies& b, const OrderState& order) {
    const std::size_t slot = order.slot;
    const bool walks = !b.has(slot, body_flag::fixed | body_flag::external);
    b.set_aim(slot, walks ? b.position(slot) : order.goal.ground);
    b.layers[slot] = static_cast<std::int32_t>(order.layers);
    b.standing[slot] = walks ? rank::settled : rank::unyielding;
    b.rank[slot] = b.own_rank[slot] = rank::best_of(b.standing[slot]);
    b.wake(slot);
}

Result<AgentId> World::add_agent(const AgentDef& def) {
    const FloatMode mode;
    WorldState& s = *state_;
    MUSTER_TRY(check_def(s, def));
    const std::uint32_t index = claim_index(s);
    const Place at = s.navigator->locate({def.position.ground, def.position.height});
    const std::uint32_t slot = add_body(s.bodies, def, at, index);
    OrderState& order = s.orders[index];
    order = {.goal = at,
             .routed_goal = at,
             .generation = std::max(order.generation + 1, 1U),
             .slot = slot,
             .layers = def.solid ? def.layers : 0,
             .group = def.group,
             .member_at = static_cast<std::uint32_t>(DirectorContext{s}.members(def.group).size()),
             .priority = static_cast<std::int8_t>(def.priority),
             .alive = true,
             .guidance = {.thought_at = static_cast<std::uint32_t>(s.clock)}};
    prepare_body(s.bodies, order);
    enrol(s, index);
    if (def.mobility == Mobility::immovable) {
        wake_all_near(s, at.ground, def.radius);
    }
    s.grid.invalidate();
    return s.id_of(index);
}

Result<> World::remove_agent(AgentId id) {
    WorldState& s = *state_;
    MUSTER_TRY(DirectorContext{s}.check_alive(id));
    begin_order(s, id.index, OrderKind::hold);
    OrderState& order = s.orders[id.index];
    close_routes(s, order);
    leave_group(s, order);
    s.unusual_layers -= order.layers != 1 ? 1 : 0;
    s.externals -= s.bodies.has(order.slot, body_flag::external) ? 1 : 0;
    s.bodies.flags[order.slot] = body_flag::removed | body_flag::asleep;
    order = {.goal = {}, .routed_goal = {}, .generation = order.generation};
    s.free_indices.push_back(id.index);
    s.grid.invalidate();
    return {};
}

Result<> World::teleport(AgentId id, Place position) {
    const FloatMode mode;
    WorldState& s = *state_;
    MUSTER_TRY(DirectorContext{s}.check_alive(id));
    MUSTER_TRY(check_point("position", position));
    OrderState& order = s.orders[id.index];
    Bodies& b = s.bodies;
    const Place at = s.navigator->locate({position.ground, position.height});
    b.set_place(order.slot, at);
    b.halt(order.slot);
    b.wall_gap[order.slot] = 0;
    b.layers[order.slot] = static_cast<std::int32_t>(order.layers);
    b.set(order.slot, body_flag::airborne, false);
    close_routes(s, order);
    if (order.kind == OrderKind::drive) {
        hold_velocity(b, order.slot, order.goal.ground);
    } else {
        b.set(order.slot, body_flag::driven, false);
        b.set_aim(order.slot, at.ground);
        set_goal(s, order, order.kind == OrderKind::hold ? at : order.goal);
        if (order.kind != OrderKind::hold) {
            order.status = order.status == Status::unreachable ? order.status : Status::moving;
        }
    }
    if (b.has(order.slot, body_flag::fixed)) {
        wake_all_near(s, at.ground, b.radius[order.slot]);
    }
    s.grid.invalidate();
    return {};
}

Result<> World::place(AgentId id, Place position) {
    const FloatMode mode;
    WorldState& s = *state_;
    MUSTER_TRY(DirectorContext{s}.check_alive(id));
    MUSTER_TRY(check_point("position", position));
    const std::uint32_t slot = s.orders[id.index].slot;
    if (!s.bodies.has(slot, body_flag::external)) {
        return fail(ErrorCode::unsupported,
                    "place is for an agent with Mobility::external; teleport moves any agent");
    }
    Place floor = s.navigator->locate({position.ground, position.height});
    floor.ground = s.bodies.position(slot);
    s.bodies.set_place(slot, floor);
    s.bodies.set_aim(slot, position.ground);
    s.orders[id.index].goal.ground = position.ground;
    return {};
}

Result<> World::set_max_speed(AgentId id, float max_speed) {
    WorldState& s = *state_;
    MUSTER_TRY(DirectorContext{s}.check_walker(id));
    MUSTER_TRY(check_range("max_speed", max_speed, 0, limits::speed));
    const float before = std::exchange(s.bodies.max_speed[s.orders[id.index].slot], max_speed);
    if (max_speed > s.grid.max_speed() || (max_speed == 0) != (before == 0)) {
        s.grid.invalidate();
    }
    return {};
}

Result<> World::face(AgentId id, Vec2 direction) {
    const FloatMode mode;
    DirectorContext context{*state_};
    MUSTER_TRY(context.check_alive(id));
    MUSTER_TRY(check_point("direction", direction));
    OrderState& order = state_->orders[id.index];
    const Vec2 facing = unit(direction);
    if (facing == Vec2{}) {
        state_->bodies.set(order.slot, body_flag::holds_facing, false);
    } else {
        context.face(id, facing);
    }
    order.faced_by_order = false;
    return {};
}

}  // namespace muster
