// The stages that treat each agent alone, with an agent in each lane.
#include <algorithm>

#include "core/simd.hpp"
#include "crowd/crowd_step.hpp"
#include "crowd/rank.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "crowd/motion.cpp"
#include <hwy/foreach_target.h>
// Has to follow foreach_target.h.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace muster::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::CappedTag<float, max_lanes> floats;
constexpr hn::CappedTag<std::int32_t, max_lanes> ints;
using Floats = hn::Vec<decltype(floats)>;
using Ints = hn::Vec<decltype(ints)>;

HWY_INLINE auto has(Ints flags, std::int32_t flag) {
    return hn::RebindMask(floats, hn::TestBit(flags, hn::Set(ints, flag)));
}

HWY_INLINE Floats square_sum(Floats x, Floats y) {
    return hn::Add(hn::Mul(x, x), hn::Mul(y, y));
}

std::size_t list_due(const CrowdStep& step, std::size_t begin, std::size_t end, std::int32_t* due) {
    float* think_in = step.bodies.think_in.data();
    std::size_t count = 0;
    for (std::size_t i = begin; i < end; i += hn::Lanes(floats)) {
        const Floats left = hn::Sub(hn::LoadU(floats, think_in + i), hn::Set(floats, step.dt));
        hn::StoreU(left, floats, think_in + i);
        const auto run_out = hn::And(hn::Le(left, hn::Zero(floats)), hn::FirstN(floats, end - i));
        count += hn::CompressStore(hn::Iota(ints, static_cast<std::int32_t>(i)),
                                   hn::RebindMask(ints, run_out), ints, due + count);
    }
    return count;
}

/// The speed from which a body can still stop within `distance`, after a delay of `lag`.
HWY_INLINE Floats stopping_speed(Floats distance, Floats accel, float lag) {
    // The root of v² / 2a + v·lag = distance, in the form that stays exact for a huge a.
    const Floats delay = hn::Set(floats, lag);
    const Floats braking = hn::Div(hn::Mul(distance, hn::Set(floats, 2.5f)),
                                   hn::Max(accel, hn::Set(floats, 1e-6f)));
    return hn::Div(hn::Add(distance, distance),
                   hn::Add(delay, hn::Sqrt(hn::Add(hn::Mul(delay, delay), braking))));
}

bool form_intents(const CrowdStep& step, std::size_t begin, std::size_t end) {
    Bodies& b = step.bodies;
    const Floats tiny = hn::Set(floats, 1e-9f);
    const float lag = std::max(step.dt, 0.08f);
    bool awake = false;
    for (std::size_t i = begin; i < end; i += hn::Lanes(floats)) {
        const Ints flags = hn::LoadU(ints, &b.flags[i]);
        if (hn::AllFalse(floats,
                         hn::AndNot(has(flags, body_flag::asleep), hn::FirstN(floats, end - i)))) {
            continue;
        }
        awake = true;
        const auto driven = has(flags, body_flag::driven);
        const Floats dx = hn::Sub(hn::LoadU(floats, &b.aim_x[i]),
                                  hn::IfThenZeroElse(driven, hn::LoadU(floats, &b.x[i])));
        const Floats dy = hn::Sub(hn::LoadU(floats, &b.aim_y[i]),
                                  hn::IfThenZeroElse(driven, hn::LoadU(floats, &b.y[i])));
        const Floats distance = hn::Sqrt(square_sum(dx, dy));
        const Floats max_speed = hn::Max(hn::LoadU(floats, &b.max_speed[i]), tiny);
        const Floats wanted = hn::IfThenElse(
            has(flags, body_flag::stopping),
            stopping_speed(distance, hn::LoadU(floats, &b.max_accel[i]), lag), max_speed);
        const Floats speed = hn::Min(hn::IfThenElse(driven, distance, wanted), max_speed);
        const Floats scale = hn::Div(speed, hn::Mul(hn::Max(distance, tiny), max_speed));
        const Floats x = hn::Add(hn::Mul(dx, scale), hn::LoadU(floats, &b.nudge_x[i]));
        const Floats y = hn::Add(hn::Mul(dy, scale), hn::LoadU(floats, &b.nudge_y[i]));
        const Floats one = hn::Set(floats, 1);
        const Floats clip = hn::IfThenZeroElse(has(flags, body_flag::asleep),
                                               hn::Div(one, hn::Sqrt(hn::Max(square_sum(x, y), one))));
        hn::StoreU(hn::Mul(x, clip), floats, &b.intent_x[i]);
        hn::StoreU(hn::Mul(y, clip), floats, &b.intent_y[i]);

        const Floats remaining =
            hn::Add(hn::LoadU(floats, &b.beyond[i]), hn::IfThenZeroElse(driven, distance));
        const Floats farness = hn::Min(hn::Mul(remaining, hn::Set(floats, rank::nearness_per_metre)),
                                       hn::Set(floats, static_cast<float>(rank::nearest)));
        const Ints best = hn::Or(hn::ShiftLeft<rank::standing_shift>(hn::LoadU(ints, &b.standing[i])),
                                 hn::Set(ints, rank::best_of(0)));
        const Ints own = hn::Sub(best, hn::ShiftLeft<rank::nearness_shift>(hn::ConvertTo(ints, farness)));
        hn::StoreU(hn::IfThenElse(hn::RebindMask(ints, has(flags, body_flag::asleep)), hn::LoadU(ints, &b.own_rank[i]), own), ints, &b.own_rank[i]);
    }
    return awake;
}

void move_bodies(const CrowdStep& step, std::size_t begin, std::size_t end) {
    Bodies& b = step.bodies;
    const Floats dt = hn::Set(floats, step.dt);
    for (std::size_t i = begin; i < end; i += hn::Lanes(floats)) {
        const Ints flags = hn::LoadU(ints, &b.flags[i]);
        const auto moves = hn::AndNot(has(flags, body_flag::asleep), hn::FirstN(floats, end - i));
        if (hn::AllFalse(floats, moves)) {
            continue;
        }
        const Floats vx = hn::IfThenElseZero(moves, hn::LoadU(floats, &b.next_vx[i]));
        const Floats vy = hn::IfThenElseZero(moves, hn::LoadU(floats, &b.next_vy[i]));
        hn::StoreU(vx, floats, &b.vx[i]);
        hn::StoreU(vy, floats, &b.vy[i]);
        hn::StoreU(hn::IfThenElseZero(moves, hn::LoadU(floats, &b.next_push_x[i])), floats, &b.push_x[i]);
        hn::StoreU(hn::IfThenElseZero(moves, hn::LoadU(floats, &b.next_push_y[i])), floats, &b.push_y[i]);
        const auto int_moves = hn::RebindMask(ints, moves);
        hn::StoreU(hn::IfThenElse(int_moves, hn::LoadU(ints, &b.next_rank[i]), hn::LoadU(ints, &b.rank[i])),
                   ints, &b.rank[i]);
        hn::StoreU(hn::Or(flags, hn::IfThenElseZero(int_moves, hn::LoadU(ints, &b.news[i]))), ints,
                   &b.flags[i]);

        const auto placed = has(flags, body_flag::external);
        const Floats x = hn::LoadU(floats, &b.x[i]);
        const Floats y = hn::LoadU(floats, &b.y[i]);
        const Floats new_x = hn::IfThenElse(placed, hn::LoadU(floats, &b.aim_x[i]), hn::Add(x, hn::Mul(vx, dt)));
        const Floats new_y = hn::IfThenElse(placed, hn::LoadU(floats, &b.aim_y[i]), hn::Add(y, hn::Mul(vy, dt)));
        hn::StoreU(new_x, floats, &b.x[i]);
        hn::StoreU(new_y, floats, &b.y[i]);
        const Floats moved = hn::Add(hn::Abs(hn::Sub(new_x, x)), hn::Abs(hn::Sub(new_y, y)));
        hn::StoreU(hn::Sub(hn::LoadU(floats, &b.wall_gap[i]), moved), floats, &b.wall_gap[i]);

        // A shuffle does not turn an agent round.
        const Floats brisk = hn::Mul(hn::LoadU(floats, &b.max_speed[i]), hn::Set(floats, 0.2f));
        const auto turns = hn::AndNot(has(flags, body_flag::holds_facing),
                                      hn::Gt(square_sum(vx, vy), hn::Mul(brisk, brisk)));
        hn::StoreU(hn::IfThenElse(turns, vx, hn::LoadU(floats, &b.facing_x[i])), floats, &b.facing_x[i]);
        hn::StoreU(hn::IfThenElse(turns, vy, hn::LoadU(floats, &b.facing_y[i])), floats, &b.facing_y[i]);
    }
}

}  // namespace muster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace muster {

HWY_EXPORT(list_due);
HWY_EXPORT(form_intents);
HWY_EXPORT(move_bodies);

std::size_t list_due(const CrowdStep& step, std::size_t begin, std::size_t end, std::int32_t* due) {
    return MUSTER_KERNEL(list_due, step.simd_target)(step, begin, end, due);
}

bool form_intents(const CrowdStep& step, std::size_t begin, std::size_t end) {
    return MUSTER_KERNEL(form_intents, step.simd_target)(step, begin, end);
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
