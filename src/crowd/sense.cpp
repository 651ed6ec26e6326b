// A neighbour in each lane. Terms are summed as integers, which is exact in any order.
#include "crowd/sense.hpp"

#include "core/simd.hpp"
#include "crowd/knob.hpp"
#include "crowd/rank.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "crowd/sense.cpp"
#include <hwy/foreach_target.h>
// Has to follow foreach_target.h.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace muster::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;
namespace {

constexpr hn::CappedTag<float, max_lanes> floats;
constexpr hn::CappedTag<std::int32_t, max_lanes> ints;
using Floats = hn::Vec<decltype(floats)>;
using Ints = hn::Vec<decltype(ints)>;

constexpr float fixed_one = 4096;

/// The agent that is looking.
struct Eye {
    std::int32_t slot;
    Vec2 at;
    Vec2 intent;
    Vec2 wish;
    float radius;
    float sense;    ///< The gap beyond which nobody is steered round.
    float contact;  ///< The gap under which a neighbour is listed.
    float horizon;  ///< Seconds.
    float room;
    float bias;     ///< Makes a neighbour dead ahead seem to be on the left.
    float gain;
    float inv_speed;
    bool settled;
};

struct Run {
    std::uint32_t begin;
    std::uint32_t end;
};

HWY_INLINE Floats splat(float value) {
    return hn::Set(floats, value);
}

HWY_INLINE Floats dot(Floats ax, Floats ay, Floats bx, Floats by) {
    return hn::Add(hn::Mul(ax, bx), hn::Mul(ay, by));
}

HWY_INLINE float total(Ints terms) {
    return static_cast<float>(hn::GetLane(hn::SumOfLanes(ints, terms))) * (1 / fixed_one);
}

HWY_INLINE Eye eye_of(const CrowdStep& step, std::size_t i) {
    const Bodies& b = step.bodies;
    const CrowdSettings& settings = step.settings;
    const bool placed = b.has(i, body_flag::external);
    const float radius = b.radius[i];
    const float speed = std::max(placed ? length(b.velocity(i)) : b.max_speed[i], 1e-3f);
    const float sense = sense_gap(radius, speed, settings.sense_range);
    const float close = placed ? sense : std::min(sense, KNOB(shell, 1.3f) * radius);
    // Whoever stands beyond the end of the way is not in it.
    const float time_left = b.has(i, body_flag::stopping) && b.standing[i] != rank::settled ? length(b.aim(i) - b.position(i)) / speed
                                                          : settings.look_ahead;
    return {.slot = static_cast<std::int32_t>(i),
            .at = b.position(i),
            .intent = b.intent(i),
            .wish = b.intent(i) * speed,
            .radius = radius,
            .sense = sense,
            .contact = std::max(close, (speed + step.top_speed) * step.dt + 2 * step.skin),
            .horizon = std::min(settings.look_ahead, time_left),
            .room = settings.passing_room * radius,
            .bias = (settings.keep_right < 0 ? -1.0f : 1.0f) * KNOB(bias, 0.3f) * radius,
            .gain = settings.sidestep * fixed_one / speed, .inv_speed = 1 / speed, .settled = b.standing[i] == rank::settled};
}

template <bool filtered>
HWY_INLINE std::size_t scan(const CrowdStep& step, const Eye& eye, std::span<const Run> runs,
                            std::int32_t* contacts, Sensed& out) {
    const Bodies& b = step.bodies;
    const Floats zero = hn::Zero(floats);
    Ints sum_x = hn::Zero(ints);
    Ints sum_y = hn::Zero(ints);
    Ints sum_opposed = hn::Zero(ints);
    Ints sum_side = hn::Zero(ints);
    Ints sum_fx = hn::Zero(ints);
    Ints sum_fy = hn::Zero(ints);
    std::size_t count = 0;
    for (const Run run : runs) {
        for (std::uint32_t j = run.begin; j < run.end; j += hn::Lanes(floats)) {
            const Ints slots = hn::Add(hn::Iota(ints, 0), hn::Set(ints, static_cast<std::int32_t>(j)));
            auto other = hn::RebindMask(
                floats, hn::AndNot(hn::Eq(slots, hn::Set(ints, eye.slot)),
                                   hn::Lt(slots, hn::Set(ints, static_cast<std::int32_t>(run.end)))));
            if constexpr (filtered) {
                const Ints shared = hn::And(hn::LoadU(ints, &b.layers[j]), hn::Set(ints, b.layers[eye.slot]));
                const Floats rise = hn::Abs(hn::Sub(hn::LoadU(floats, &b.height[j]), splat(b.height[eye.slot])));
                other = hn::AndNot(hn::RebindMask(floats, hn::Eq(shared, hn::Zero(ints))),
                                   hn::And(other, hn::Le(rise, splat(step.headroom))));
            }
            const Floats dx = hn::Sub(hn::LoadU(floats, &b.x[j]), splat(eye.at.x));
            const Floats dy = hn::Sub(hn::LoadU(floats, &b.y[j]), splat(eye.at.y));
            const Floats radii = hn::Add(hn::LoadU(floats, &b.radius[j]), splat(eye.radius));
            const Floats gap = hn::Sub(hn::Sqrt(dot(dx, dy, dx, dy)), radii);
            const auto close = hn::And(other, hn::Lt(gap, splat(eye.contact)));
            count += hn::CompressStore(slots, hn::RebindMask(ints, close), ints, contacts + count);
            const auto sensed = hn::And(other, hn::Lt(gap, splat(eye.sense)));

            // Anticipate: where is the closest approach, if I go as I wish and it goes on as it does?
            const Floats rx = hn::Sub(splat(eye.wish.x), hn::LoadU(floats, &b.vx[j]));
            const Floats ry = hn::Sub(splat(eye.wish.y), hn::LoadU(floats, &b.vy[j]));
            const Floats slowness = hn::Div(splat(1), hn::Sqrt(hn::Add(dot(rx, ry, rx, ry), splat(1e-6f))));
            const Floats ux = hn::Mul(rx, slowness);
            const Floats uy = hn::Mul(ry, slowness);
            const Floats time = hn::Mul(dot(dx, dy, ux, uy), slowness);
            const Floats miss = hn::Sub(hn::Mul(ux, dy), hn::Mul(uy, dx));
            const Floats room = hn::Add(radii, splat(eye.room));
            const auto threat = hn::And(hn::And(sensed, hn::Lt(hn::Abs(miss), room)),
                                        hn::And(hn::Gt(time, zero), hn::Lt(time, splat(eye.horizon))));
            const Floats shift = hn::Sub(hn::IfThenElse(hn::Gt(miss, splat(eye.bias)), hn::Neg(room), room), hn::Neg(miss));
            const Floats pace = hn::Div(hn::Mul(shift, hn::IfThenElse(hn::RebindMask(floats, hn::Eq(hn::LoadU(ints, &b.stream[j]), hn::Set(ints, b.stream[eye.slot]))), splat(eye.gain * (eye.settled ? 0 : KNOB(matew, 1.0f))), hn::IfThenElse(hn::RebindMask(floats, hn::Gt(hn::LoadU(ints, &b.own_rank[j]), hn::Set(ints, std::max(b.own_rank[eye.slot], rank::best_of(rank::returning))))), splat(eye.gain), splat(eye.gain * (eye.settled ? 0 : KNOB(lowsw, 0.6f)))))), hn::Add(hn::Abs(time), splat(KNOB(t0, 0.3f))));
            const Floats swerve = hn::IfThenElseZero(threat, hn::Min(hn::Max(pace, splat(-fixed_one)), splat(fixed_one)));
            sum_x = hn::Sub(sum_x, hn::ConvertTo(ints, hn::Mul(uy, swerve)));
            sum_y = hn::Add(sum_y, hn::ConvertTo(ints, hn::Mul(ux, swerve)));

            // Form lanes. Intents tell who opposes whom, since in a jam all velocities are zero.
            const Floats ix = splat(eye.intent.x);
            const Floats iy = splat(eye.intent.y);
            const Floats alike = dot(ix, iy, hn::LoadU(floats, &b.intent_x[j]), hn::LoadU(floats, &b.intent_y[j]));
            const auto opposed = hn::And(hn::And(sensed, hn::Lt(alike, splat(-KNOB(opp, 0.5f)))), hn::Gt(dot(dx, dy, ix, iy), zero));
            const Floats nearness = hn::Mul(hn::Sub(hn::Max(gap, zero), splat(eye.sense)), splat(fixed_one / eye.sense));
            sum_opposed = hn::Add(sum_opposed, hn::ConvertTo(ints, hn::IfThenElseZero(opposed, hn::Mul(alike, nearness))));
            const Floats press = hn::Max(hn::Sub(splat(1), hn::Mul(hn::Max(gap, zero), splat(1 / (KNOB(prange, 0.6f) * eye.sense)))), zero);
            const Floats w = hn::IfThenElseZero(hn::And(sensed, hn::Gt(alike, splat(KNOB(palike, 0.0f)))), hn::Div(hn::Mul(hn::Mul(press, press), splat(fixed_one)), hn::Add(hn::Max(gap, zero), radii)));
            sum_side = hn::Add(sum_side, hn::ConvertTo(ints, hn::Mul(w, hn::Sub(hn::Mul(ix, dy), hn::Mul(iy, dx)))));
            const Floats jx = hn::LoadU(floats, &b.intent_x[j]);
            const Floats jy = hn::LoadU(floats, &b.intent_y[j]);
            const auto above = hn::RebindMask(floats, hn::Gt(hn::LoadU(ints, &b.rank[j]), hn::Set(ints, b.rank[eye.slot])));
            const Floats progress = hn::Min(splat(1), hn::Max(zero, hn::Mul(splat(eye.inv_speed), dot(jx, jy, hn::LoadU(floats, &b.vx[j]), hn::LoadU(floats, &b.vy[j])))));
            const Floats wf = hn::Mul(hn::Mul(progress, hn::Mul(w, hn::Add(hn::Max(gap, zero), radii))), hn::IfThenElse(above, splat(KNOB(flow, 0.0f)), splat(KNOB(flowlow, 0.0f))));
            const Floats p2 = hn::Max(hn::Sub(splat(1), hn::Mul(hn::Max(gap, zero), hn::IfThenElse(hn::Lt(alike, zero), splat(1 / (KNOB(orange, 0.6f) * eye.sense)), splat(1 / (KNOB(rrange, 0.4f) * eye.sense))))), zero);
            const Floats wr = hn::IfThenElseZero(hn::And(sensed, above), hn::Div(hn::Mul(hn::Mul(p2, p2), hn::IfThenElse(hn::Lt(alike, zero), splat(KNOB(orepel, 0.0f) * fixed_one), splat(KNOB(repel, 0.0f) * fixed_one))), hn::Add(hn::Max(gap, zero), radii)));
            const Floats wv = hn::Mul(hn::Mul(hn::Min(splat(1), hn::Mul(progress, splat(KNOB(flowk, 5.0f)))), hn::Mul(w, hn::Add(hn::Max(gap, zero), radii))), splat(KNOB(flowv, 1.2f) * eye.inv_speed));
            sum_fx = hn::Add(sum_fx, hn::ConvertTo(ints, hn::Add(hn::Mul(wv, hn::LoadU(floats, &b.vx[j])), hn::Sub(hn::Mul(wf, jx), hn::Mul(wr, dx)))));
            sum_fy = hn::Add(sum_fy, hn::ConvertTo(ints, hn::Add(hn::Mul(wv, hn::LoadU(floats, &b.vy[j])), hn::Sub(hn::Mul(wf, jy), hn::Mul(wr, dy)))));
        }
    }
    out.sidestep = {total(sum_x), total(sum_y)};
    out.opposition = total(sum_opposed);
    out.side = total(sum_side);
    out.flow = {total(sum_fx), total(sum_fy)};
    return count;
}

template <bool filtered>
void sense_all(const CrowdStep& step, std::size_t begin, std::span<Sensed> out,
               std::vector<std::int32_t>& contacts) {
    const Bodies& b = step.bodies;
    thread_local std::vector<Run> runs(256);
    std::size_t listed = 0;
    for (std::size_t i = begin; i < begin + out.size(); ++i) {
        Sensed& sensed = out[i - begin];
        sensed = {};
        if (!b.has(i, body_flag::asleep) && b.layers[i] != 0) {
            const Eye eye = eye_of(step, i);
            const float reach = eye.radius + std::max(eye.sense, eye.contact + step.grid.drift());
            std::size_t run_count = 0;
            std::size_t candidates = max_lanes;
            for (const Tier& tier : step.grid.tiers()) {
                step.grid.for_each_run(tier, eye.at, reach + tier.max_radius,
                                       [&](std::uint32_t from, std::uint32_t to) {
                                           if (run_count == runs.size()) [[unlikely]] {
                                               runs.resize(2 * run_count);
                                           }
                                           runs[run_count++] = {from, to};
                                           candidates += to - from;
                                       });
            }
            if (listed + candidates > contacts.size()) [[unlikely]] {
                contacts.resize(2 * (listed + candidates));
            }
            listed += scan<filtered>(step, eye, {runs.data(), run_count}, &contacts[listed], sensed);
        }
        sensed.contacts_end = static_cast<std::uint32_t>(listed);
    }
}

}  // namespace

void sense(const CrowdStep& step, std::size_t begin, std::span<Sensed> out,
           std::vector<std::int32_t>& contacts) {
    (step.filtered ? sense_all<true> : sense_all<false>)(step, begin, out, contacts);
}

}  // namespace muster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace muster {

HWY_EXPORT(sense);

void sense(const CrowdStep& step, std::size_t begin, std::span<Sensed> out,
           std::vector<std::int32_t>& contacts) {
    MUSTER_KERNEL(sense, step.simd_target)(step, begin, out, contacts);
}

}  // namespace muster
#endif
