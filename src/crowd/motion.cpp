// The stages that treat each agent alone, with an agent in each lane.
#include <algorithm>
#include <bit>

#include "core/simd.hpp"
#include "crowd/crowd_step.hpp"
#include "crowd/rank.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "crowd/motion.cpp"
#include <hwy/foreach_target.h>

#include "crowd/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace muster::HWY_NAMESPACE {

std::size_t list_due(const CrowdStep& step, std::size_t begin, std::size_t end, std::int32_t* due) {
    float* think_in = step.bodies.think_in.data();
    std::size_t count = 0;
    for (std::size_t i = begin; i < end; i += hn::Lanes(floats)) {
        const Floats left = hn::Sub(load(think_in[i]), splat(step.dt));
        store(left, think_in[i]);
        const auto run_out = hn::And(hn::Le(left, hn::Zero(floats)), hn::FirstN(floats, end - i));
        for (std::uint32_t bits = bits_of(run_out); bits != 0; bits &= bits - 1) {
            due[count++] = static_cast<std::int32_t>(i) + std::countr_zero(bits);
        }
    }
    return count;
}

/// The speed from which a body can still stop within `distance`, after a delay of `lag`.
HWY_INLINE Floats stopping_speed(Floats distance, Floats accel, float lag) {
    // The root of v² / 2a + v·lag = distance, in the form that stays exact for a huge a.
    const Floats delay = splat(lag);
    const Floats braking = hn::Div(hn::Mul(distance, splat(2.5f)), hn::Max(accel, splat(1e-6f)));
    return hn::Div(hn::Add(distance, distance),
                   hn::Add(delay, hn::Sqrt(hn::Add(hn::Mul(delay, delay), braking))));
}

bool form_intents(const CrowdStep& step, std::size_t begin, std::size_t end) {
    Bodies& b = step.bodies;
    const Floats tiny = splat(1e-9f);
    const float lag = std::max(step.dt, 0.08f);
    bool awake = false;
    for (std::size_t i = begin; i < end; i += hn::Lanes(floats)) {
        const Ints flags = load(b.flags[i]);
        if (hn::AllFalse(floats,
                         hn::AndNot(has(flags, body_flag::asleep), hn::FirstN(floats, end - i)))) {
            continue;
        }
        awake = true;
        const auto driven = has(flags, body_flag::driven);
        const Floats dx = hn::Sub(load(b.aim_x[i]), hn::IfThenZeroElse(driven, load(b.x[i])));
        const Floats dy = hn::Sub(load(b.aim_y[i]), hn::IfThenZeroElse(driven, load(b.y[i])));
        const Floats distance = length(dx, dy);
        const Floats max_speed = hn::Max(load(b.max_speed[i]), tiny);
        const Floats wanted =
            hn::IfThenElse(has(flags, body_flag::stopping),
                           stopping_speed(distance, load(b.max_accel[i]), lag), max_speed);
        const Floats speed = hn::Min(hn::IfThenElse(driven, distance, wanted), max_speed);
        const Floats scale = hn::Div(speed, hn::Mul(hn::Max(distance, tiny), max_speed));
        const Floats x = hn::Add(hn::Mul(dx, scale), load(b.nudge_x[i]));
        const Floats y = hn::Add(hn::Mul(dy, scale), load(b.nudge_y[i]));
        const Floats clip = hn::IfThenZeroElse(has(flags, body_flag::asleep), shortening(x, y, 1));
        store(hn::Mul(x, clip), b.intent_x[i]);
        store(hn::Mul(y, clip), b.intent_y[i]);

        const Floats remaining = hn::Add(load(b.beyond[i]), hn::IfThenZeroElse(driven, distance));
        const Floats farness = hn::Min(hn::Mul(remaining, splat(rank::nearness_per_metre)),
                                       splat(static_cast<float>(rank::nearest)));
        const Ints best = hn::Or(hn::ShiftLeft<rank::standing_shift>(load(b.standing[i])),
                                 splat(rank::best_of(0)));
        const Ints own =
            hn::Sub(best, hn::ShiftLeft<rank::nearness_shift>(hn::ConvertTo(ints, farness)));
        store(choose(has(flags, body_flag::asleep), load(b.own_rank[i]), own), b.own_rank[i]);
    }
    return awake;
}

void form_wishes(const CrowdStep& step, std::size_t begin, std::size_t end) {
    Bodies& b = step.bodies;
    for (std::size_t i = begin; i < end; i += hn::Lanes(floats)) {
        const Floats max_speed = load(b.max_speed[i]);
        const Floats x = hn::Add(load(b.intent_x[i]), load(b.swerve_x[i]));
        const Floats y = hn::Add(load(b.intent_y[i]), load(b.swerve_y[i]));
        const Floats scale = hn::Mul(shortening(x, y, 1), max_speed);
        const Floats wish_x = hn::Mul(x, scale);
        const Floats wish_y = hn::Mul(y, scale);
        store(wish_x, b.next_push_x[i]);
        store(wish_y, b.next_push_y[i]);

        const Floats change_x = hn::Sub(wish_x, load(b.vx[i]));
        const Floats change_y = hn::Sub(wish_y, load(b.vy[i]));
        const Floats most = hn::Mul(load(b.max_accel[i]), splat(step.dt));
        const Floats share = shortening(change_x, change_y, most);
        const Floats vx = hn::Add(load(b.vx[i]), hn::Mul(change_x, share));
        const Floats vy = hn::Add(load(b.vy[i]), hn::Mul(change_y, share));
        const Floats legal = shortening(vx, vy, max_speed);
        store(hn::Mul(vx, legal), b.next_vx[i]);
        store(hn::Mul(vy, legal), b.next_vy[i]);
        store(load(b.own_rank[i]), b.next_rank[i]);
        store(hn::Zero(ints), b.news[i]);
    }
}

void move_bodies(const CrowdStep& step, std::size_t begin, std::size_t end) {
    Bodies& b = step.bodies;
    const Floats dt = splat(step.dt);
    for (std::size_t i = begin; i < end; i += hn::Lanes(floats)) {
        const Ints flags = load(b.flags[i]);
        const auto moves = hn::AndNot(has(flags, body_flag::asleep), hn::FirstN(floats, end - i));
        if (hn::AllFalse(floats, moves)) {
            continue;
        }
        const Floats vx = hn::IfThenElseZero(moves, load(b.next_vx[i]));
        const Floats vy = hn::IfThenElseZero(moves, load(b.next_vy[i]));
        store(vx, b.vx[i]);
        store(vy, b.vy[i]);
        store(hn::IfThenElseZero(moves, load(b.next_push_x[i])), b.push_x[i]);
        store(hn::IfThenElseZero(moves, load(b.next_push_y[i])), b.push_y[i]);
        store(choose(moves, load(b.next_rank[i]), load(b.rank[i])), b.rank[i]);
        store(hn::Or(hn::AndNot(splat(body_flag::looks_far), flags),
                     choose(moves, load(b.news[i]), hn::Zero(ints))),
              b.flags[i]);

        const auto placed = has(flags, body_flag::external);
        const Floats x = load(b.x[i]);
        const Floats y = load(b.y[i]);
        const Floats new_x = hn::IfThenElse(placed, load(b.aim_x[i]), hn::Add(x, hn::Mul(vx, dt)));
        const Floats new_y = hn::IfThenElse(placed, load(b.aim_y[i]), hn::Add(y, hn::Mul(vy, dt)));
        store(new_x, b.x[i]);
        store(new_y, b.y[i]);
        const Floats moved = hn::Add(hn::Abs(hn::Sub(new_x, x)), hn::Abs(hn::Sub(new_y, y)));
        store(hn::Sub(load(b.wall_gap[i]), moved), b.wall_gap[i]);

        // A shuffle does not turn an agent round.
        const Floats brisk = hn::Mul(load(b.max_speed[i]), splat(0.2f));
        const auto turns = hn::AndNot(has(flags, body_flag::holds_facing),
                                      hn::Gt(dot(vx, vy, vx, vy), hn::Mul(brisk, brisk)));
        store(hn::IfThenElse(turns, vx, load(b.facing_x[i])), b.facing_x[i]);
        store(hn::IfThenElse(turns, vy, load(b.facing_y[i])), b.facing_y[i]);
    }
}

}  // namespace muster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace muster {

HWY_EXPORT(list_due);
HWY_EXPORT(form_intents);
HWY_EXPORT(form_wishes);
HWY_EXPORT(move_bodies);

std::size_t list_due(const CrowdStep& step, std::size_t begin, std::size_t end, std::int32_t* due) {
    return MUSTER_KERNEL(list_due, step.simd_target)(step, begin, end, due);
}

bool form_intents(const CrowdStep& step, std::size_t begin, std::size_t end) {
    return MUSTER_KERNEL(form_intents, step.simd_target)(step, begin, end);
}

void form_wishes(const CrowdStep& step, std::size_t begin, std::size_t end) {
    MUSTER_KERNEL(form_wishes, step.simd_target)(step, begin, end);
}

void integrate(const CrowdStep& step, std::size_t begin, std::size_t end) {
    Bodies& b = step.bodies;
    if (step.has_floors) {
        constexpr auto exempt = body_flag::asleep | body_flag::airborne | body_flag::external;
        for (std::size_t i = begin; i < end; ++i) {
            if (!b.has(i, exempt)) {
                const Vec2 to = b.position(i) + Vec2{b.next_vx[i], b.next_vy[i]} * step.dt;
                Place floor = step.navigator.advance(b.place(i), to);
                floor.ground = b.position(i);
                b.set_place(i, floor);
            }
        }
    }
    MUSTER_KERNEL(move_bodies, step.simd_target)(step, begin, end);
}

void wake_pushed(Bodies& bodies, std::size_t begin, std::size_t end) {
    std::int32_t any = 0;
    for (std::size_t i = begin; i < end; ++i) {
        any |= bodies.woken[i];
    }
    for (std::size_t i = begin; any != 0 && i < end; ++i) {
        if (std::exchange(bodies.woken[i], 0) != 0) {
            bodies.wake(i);
            bodies.think_in[i] = std::min(bodies.think_in[i], 0.2f);
        }
    }
}

}  // namespace muster
#endif
