// Off-mesh links: a jump, a ladder, a drop. On one, an agent is in nobody's way, and it lands only
// where nobody is.
#include <algorithm>

#include "core/random.hpp"
#include "core/trig.hpp"
#include "world/state.hpp"

namespace muster {
namespace {

bool is_free(const CrowdStep& step, std::size_t slot, std::uint32_t layers, Place at) {
    const Bodies& b = step.bodies;
    return !step.grid.any_near(b, at.ground, b.radius[slot] + step.skin, [&](std::uint32_t other) {
        return (b.layers[other] & layers) != 0 && !b.is(other, stance_flag::flies) &&
               step.on_one_floor(b.place(other), at);
    });
}

}  // namespace

void take_link(WorldState& state, std::size_t slot, Place exit) {
    Bodies& b = state.bodies;
    OrderState& order = state.order_at(slot);
    order.routed_goal = exit;
    order.requests &= ~(request::route | request::replan);
    b.swerve_x[slot] = b.swerve_y[slot] = b.oncoming[slot] = 0;
    b.nudge_x[slot] = b.nudge_y[slot] = 0;
    b.set_aim(slot, exit.ground);
    b.set(slot, body_flag::driven, false);
    b.set(slot, body_flag::airborne | body_flag::stopping, true);
    b.wake(slot);
}

void fly_link(WorldState& state, const CrowdStep& step, std::size_t slot) {
    Bodies& b = state.bodies;
    OrderState& order = state.order_at(slot);
    const float rise = order.routed_goal.height - b.height[slot];
    const float run = length(b.aim(slot) - b.position(slot));
    const float stride = b.max_speed[slot] * step.dt;
    b.height[slot] += rise * std::min(1.0f, stride / std::max({run, std::abs(rise), 1e-6f}));
    if (b.has(slot, body_flag::vehicle)) {
        const float most =
            state.chassis[b.index[slot]].widest_turn(length(b.velocity(slot)), step.dt);
        const float turn = std::clamp(angle_between(b.facing(slot), b.velocity(slot)), -most, most);
        b.set_facing(slot, rotate(b.facing(slot), direction_of(turn)));
    }
    b.think_in[slot] = 0;
    order.ask(request::landing, run < 0.05f && std::abs(rise) <= stride);
}

void try_landing(WorldState& state, const CrowdStep& step, std::size_t slot) {
    Bodies& b = state.bodies;
    OrderState& order = state.order_at(slot);
    const Place exit = order.routed_goal;
    const Place here = state.navigator->advance(exit, b.position(slot));
    const float radius = b.radius[slot];
    const Level& level = state.navigator->level();
    if (is_free(step, slot, order.layers, here)) {
        b.set_place(slot, here);
        b.halt(slot);
        b.wall_gap[slot] = 0;
        b.set(slot, body_flag::airborne, false);
        update_stance(state, b.index[slot]);
        hold_velocity(b, slot, order.kind == OrderKind::drive ? order.goal.ground : Vec2{});
        close_routes(state, order);
        return;
    }
    // Whoever stands on the exit may never leave, so try a spot beside it.
    Random random(b.index[slot], state.step_count);
    const Vec2 direction = direction_of(random.between(-pi, pi));
    const float distance = random.between(2, 8) * radius;
    if (!level.sweep(exit, direction, distance + 0.1f, radius) &&
        is_free(step, slot, order.layers,
                state.navigator->advance(exit, exit.ground + direction * distance))) {
        b.set_aim(slot, exit.ground + direction * distance);
    }
}

}  // namespace muster
