// Steering from afar, in three passes over a batch: what each agent looks for, with an agent in
// each lane; the look, with a neighbour in each lane; and the swerve that results. Terms are summed
// as integers, which is exact in any order.
#include <array>

#include "core/simd.hpp"
#include "crowd/crowd_step.hpp"
#include "crowd/rank.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "crowd/steer.cpp"
#include <hwy/foreach_target.h>

#include "crowd/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace muster::HWY_NAMESPACE {
namespace {

constexpr float bystander_gain = 1.4f;      // Of sidestepping, for one that stands at its place.
constexpr float right_of_way_gain = 0.55f;  // And toward a lower rank or a mate.
constexpr float column_lean = 0.3f;         // Radii.
constexpr float lone_lean = 2;              // Radii.
constexpr float stream_range = 0.55f;       // Of the sensed gap.
constexpr float progress_gain = 5;          // A fifth of full speed counts as getting somewhere.
constexpr float narrowing = 1.2f;           // How oncoming traffic stops a column from widening.
constexpr float opposition_gain = 0.2f;
constexpr float widest_sidestep = 0.8f;  // Of max_speed.
constexpr float fixed_one = 4096;

template <class T>
using PerAgent = std::array<T, batch_slots>;

/// What the agents of a batch look for.
struct Eyes {
    PerAgent<float> wish_x, wish_y;
    PerAgent<float> slowness;   ///< 1 / max_speed.
    PerAgent<float> sense;      ///< The gap beyond which nobody is steered round.
    PerAgent<float> per_sense;  ///< 1 / sense.
    PerAgent<float> horizon;    ///< Seconds.
    PerAgent<float> room;       ///< The gap wished for when passing.
    PerAgent<float> bias;       ///< Makes a neighbour dead ahead seem to be on the left.
    PerAgent<float> gain_above, gain_below;  ///< Of sidestepping, by the neighbour's rank.
    PerAgent<std::int32_t> heeds;            ///< Ranks over this count as above.
};

/// Shares of max_speed, in fixed point.
struct Sums {
    PerAgent<std::int32_t> sidestep_x, sidestep_y, opposition, stream_x, stream_y;
};

HWY_INLINE std::int32_t total(Ints terms) {
    return hn::GetLane(hn::SumOfLanes(ints, terms));
}

HWY_INLINE Ints add_where(Mask mask, Floats term, Ints sum) {
    return hn::Add(sum, hn::ConvertTo(ints, hn::IfThenElseZero(mask, term)));
}

void open_eyes(const CrowdStep& step, std::size_t begin, std::size_t count, Eyes& eyes) {
    const Bodies& b = step.bodies;
    const CrowdSettings& settings = step.settings;
    const float range = settings.sense_range;
    for (std::size_t k = 0; k < count; k += hn::Lanes(floats)) {
        const std::size_t i = begin + k;
        const Ints flags = load(b.flags[i]);
        const Mask settled = equal(load(b.standing[i]), splat(rank::settled));
        const Floats radius = load(b.radius[i]);
        const Floats speed = hn::Max(load(b.max_speed[i]), splat(1e-3f));
        const Floats slowness = hn::Div(splat(1.0f), speed);
        store(hn::Mul(load(b.intent_x[i]), speed), eyes.wish_x[k]);
        store(hn::Mul(load(b.intent_y[i]), speed), eyes.wish_y[k]);
        store(slowness, eyes.slowness[k]);

        // As in sense_gap. The floor only serves the padding past the last slot.
        const Floats usual = hn::Max(hn::Mul(radius, splat(range)), splat(1e-3f));
        const Floats sense = hn::Min(
            hn::Min(hn::Max(usual, hn::Mul(speed, splat(0.07f * range))), hn::Add(usual, usual)),
            hn::Add(radius, splat(0.4f * range)));
        store(sense, eyes.sense[k]);
        store(hn::Div(splat(1.0f), sense), eyes.per_sense[k]);

        // Whoever stands beyond the end of the way is not in it.
        const Floats to_aim = length(hn::Sub(load(b.aim_x[i]), load(b.x[i])),
                                     hn::Sub(load(b.aim_y[i]), load(b.y[i])));
        const Floats ahead = splat(settings.look_ahead);
        store(hn::IfThenElse(hn::AndNot(settled, has(flags, body_flag::stopping)),
                             hn::Min(ahead, hn::Mul(to_aim, slowness)), ahead),
              eyes.horizon[k]);
        store(hn::Mul(radius, splat(settings.passing_room)), eyes.room[k]);
        // A lone walker keeps right, which turns a crossing into a roundabout. In a column or a
        // flock that would only herd it into the wall.
        const Floats lean = hn::IfThenElse(hn::Or(hn::Or(settled, has(flags, body_flag::driven)),
                                                  has(flags, body_flag::in_column)),
                                           splat(column_lean), splat(lone_lean));
        store(hn::Mul(hn::Mul(radius, lean), splat(settings.keep_right < 0 ? -1.0f : 1.0f)),
              eyes.bias[k]);
        const Floats gain = hn::Mul(slowness, splat(settings.sidestep * fixed_one));
        store(hn::IfThenElse(settled, hn::Mul(gain, splat(bystander_gain)), gain),
              eyes.gain_above[k]);
        store(hn::IfThenZeroElse(settled, hn::Mul(gain, splat(right_of_way_gain))),
              eyes.gain_below[k]);
        store(hn::Max(load(b.own_rank[i]), splat(rank::best_of(rank::returning))), eyes.heeds[k]);
    }
}

/// `streaming` adds the terms that keep a column wide and moving; a lone walker is spared them.
template <bool filtered, bool streaming>
HWY_INLINE void look(const CrowdStep& step, const Eyes& eyes, std::size_t k, std::size_t i,
                     Sums& sums) {
    const Bodies& b = step.bodies;
    const Floats zero = hn::Zero(floats);
    const Floats one = splat(1.0f);
    const Floats ix = splat(b.intent_x[i]);
    const Floats iy = splat(b.intent_y[i]);
    Ints sidestep_x = hn::Zero(ints);
    Ints sidestep_y = hn::Zero(ints);
    Ints opposition = hn::Zero(ints);
    Ints stream_x = hn::Zero(ints);
    Ints stream_y = hn::Zero(ints);
    const auto scan = [&](std::uint32_t from, std::uint32_t to) HWY_ATTR {
        for (std::uint32_t j = from; j < to; j += hn::Lanes(floats)) {
            const Floats dx = hn::Sub(load(b.x[j]), splat(b.x[i]));
            const Floats dy = hn::Sub(load(b.y[j]), splat(b.y[i]));
            const Floats radii = hn::Add(load(b.radius[j]), splat(b.radius[i]));
            const Floats gap = hn::Max(hn::Sub(length(dx, dy), radii), zero);
            const Mask sensed =
                hn::And(others<filtered>(step, i, j, to), hn::Lt(gap, splat(eyes.sense[k])));

            // Anticipate: where is the closest approach, if I go as I wish and it goes on as it
            // does?
            const Floats vx = load(b.vx[j]);
            const Floats vy = load(b.vy[j]);
            const Floats rx = hn::Sub(splat(eyes.wish_x[k]), vx);
            const Floats ry = hn::Sub(splat(eyes.wish_y[k]), vy);
            const Floats closing = hn::Add(length(rx, ry), splat(1e-3f));
            const Floats along = dot(dx, dy, rx, ry);
            const Floats miss = cross(rx, ry, dx, dy);  // This and `room` are times `closing`,
            const Floats room = hn::Mul(hn::Add(radii, splat(eyes.room[k])), closing);
            const Floats square = hn::Mul(closing, closing);  // and `along` is a time times this.
            const Mask threat =
                hn::And(hn::And(sensed, hn::Lt(hn::Abs(miss), room)),
                        hn::And(hn::Gt(along, zero),
                                hn::Lt(along, hn::Mul(square, splat(eyes.horizon[k])))));
            const Mask on_right = hn::Gt(miss, hn::Mul(closing, splat(eyes.bias[k])));
            const Floats shift = hn::Add(miss, hn::IfThenElse(on_right, hn::Neg(room), room));
            Mask above = greater(load(b.own_rank[j]), splat(eyes.heeds[k]));
            if constexpr (streaming) {
                above = hn::AndNot(equal(load(b.stream[j]), splat(b.stream[i])), above);
            }
            const Floats gain =
                hn::IfThenElse(above, splat(eyes.gain_above[k]), splat(eyes.gain_below[k]));
            const Floats swerve = hn::Div(hn::Mul(shift, gain),
                                          hn::Add(hn::Abs(along), hn::Mul(square, splat(0.3f))));
            sidestep_x = add_where(
                threat, clamp(hn::Neg(hn::Mul(ry, swerve)), -fixed_one, fixed_one), sidestep_x);
            sidestep_y =
                add_where(threat, clamp(hn::Mul(rx, swerve), -fixed_one, fixed_one), sidestep_y);

            if constexpr (streaming) {
                // Form lanes. Intents tell who opposes whom, since in a jam all velocities are
                // zero.
                const Floats jx = load(b.intent_x[j]);
                const Floats jy = load(b.intent_y[j]);
                const Floats alike = dot(ix, iy, jx, jy);
                const Floats farness = hn::Mul(gap, splat(eyes.per_sense[k]));
                const Mask under_way =
                    hn::And(sensed, greater(load(b.standing[j]), splat(rank::returning)));
                const Mask opposed = hn::And(hn::And(under_way, hn::Lt(alike, splat(-0.5f))),
                                             hn::Gt(dot(dx, dy, ix, iy), zero));
                opposition = add_where(
                    opposed, hn::Mul(hn::Mul(alike, splat(fixed_one)), hn::Sub(farness, one)),
                    opposition);

                // Go along with those who are getting somewhere, and spread out sideways. Without
                // these a column narrows to single file at a corner.
                const Floats press =
                    hn::Max(hn::Sub(one, hn::Mul(farness, splat(1 / stream_range))), zero);
                const Floats weight = hn::Mul(hn::Mul(press, press), splat(fixed_one));
                const Floats progress = clamp(
                    hn::Mul(dot(jx, jy, vx, vy), splat(progress_gain * eyes.slowness[k])), 0, 1);
                const Floats follow =
                    hn::Mul(progress, splat(step.settings.following * eyes.slowness[k]));
                const float calm = std::max(0.0f, 1 - narrowing * b.oncoming[i]);
                const Floats spread =
                    hn::Div(hn::Mul(cross(ix, iy, dx, dy), splat(step.settings.spreading * calm)),
                            hn::Add(gap, radii));
                const Mask mate = hn::And(sensed, hn::Gt(alike, splat(0.01f)));
                stream_x = add_where(
                    mate, hn::Mul(weight, clamp(dot(follow, spread, vx, iy), -8, 8)), stream_x);
                stream_y = add_where(
                    mate, hn::Mul(weight, clamp(cross(follow, spread, ix, vy), -8, 8)), stream_y);
            }
        }
    };
    for (const Tier& tier : step.grid.used_tiers()) {
        step.grid.for_each_run(tier, b.position(i), b.radius[i] + eyes.sense[k] + tier.max_radius,
                               scan);
    }
    sums.sidestep_x[k] = total(sidestep_x);
    sums.sidestep_y[k] = total(sidestep_y);
    if constexpr (streaming) {
        sums.opposition[k] = total(opposition);
        sums.stream_x[k] = total(stream_x);
        sums.stream_y[k] = total(stream_y);
    }
}

template <bool filtered>
HWY_FLATTEN void look_round(const CrowdStep& step, const Eyes& eyes, std::size_t begin,
                            std::size_t count, Sums& sums) {
    const Bodies& b = step.bodies;
    for (std::size_t i = begin; i < begin + count; ++i) {
        if (b.has(i, body_flag::asleep) || b.layers[i] == 0) {
            continue;
        }
        if (b.has(i, body_flag::streaming)) {
            look<filtered, true>(step, eyes, i - begin, i, sums);
        } else {
            look<filtered, false>(step, eyes, i - begin, i, sums);
        }
    }
}

HWY_INLINE Floats share(const std::int32_t& first) {
    return hn::Mul(hn::ConvertTo(floats, load(first)), splat(1 / fixed_one));
}

void form_swerves(const CrowdStep& step, std::size_t begin, std::size_t count, const Sums& sums) {
    Bodies& b = step.bodies;
    for (std::size_t k = 0; k < count; k += hn::Lanes(floats)) {
        const std::size_t i = begin + k;
        const Mask settled = equal(load(b.standing[i]), splat(rank::settled));
        const Floats ix = load(b.intent_x[i]);
        const Floats iy = load(b.intent_y[i]);
        const Floats traffic = hn::Add(
            hn::Min(hn::Mul(share(sums.opposition[k]), splat(opposition_gain)), splat(1.0f)),
            load(b.oncoming[i]));
        const Floats drift = hn::Mul(traffic, splat(step.settings.keep_right));
        const Floats side_x = share(sums.sidestep_x[k]);
        const Floats side_y = share(sums.sidestep_y[k]);
        const Floats cap = shortening(side_x, side_y, widest_sidestep);
        const Floats x = hn::Add(
            hn::Mul(side_x, cap),
            hn::IfThenZeroElse(settled, hn::Sub(share(sums.stream_x[k]), hn::Mul(iy, drift))));
        const Floats y = hn::Add(
            hn::Mul(side_y, cap),
            hn::IfThenZeroElse(settled, hn::Add(share(sums.stream_y[k]), hn::Mul(ix, drift))));
        const Floats limit = shortening(x, y, 4);
        store(hn::Mul(x, limit), b.swerve_x[i]);
        store(hn::Mul(y, limit), b.swerve_y[i]);
    }
}

}  // namespace

void steer(const CrowdStep& step, std::size_t begin, std::size_t end) {
    Eyes eyes{};
    Sums sums{};
    open_eyes(step, begin, end - begin, eyes);
    (step.filtered ? look_round<true> : look_round<false>)(step, eyes, begin, end - begin, sums);
    form_swerves(step, begin, end - begin, sums);
}

}  // namespace muster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace muster {

HWY_EXPORT(steer);

void steer(const CrowdStep& step, std::size_t begin, std::size_t end) {
    MUSTER_KERNEL(steer, step.simd_target)(step, begin, end);
}

}  // namespace muster
#endif
