// Short names for the crowd's kernels. Included once for each Highway target.
#if defined(MUSTER_CROWD_LANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MUSTER_CROWD_LANES_INL
#undef MUSTER_CROWD_LANES_INL
#else
#define MUSTER_CROWD_LANES_INL
#endif

#include <hwy/highway.h>

#include "crowd/crowd_step.hpp"
#include "crowd/tuning.hpp"

HWY_BEFORE_NAMESPACE();
namespace muster::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

inline constexpr hn::CappedTag<float, max_lanes> floats;
inline constexpr hn::CappedTag<std::int32_t, max_lanes> ints;
inline constexpr std::size_t lanes = hn::MaxLanes(floats);
using Floats = hn::Vec<decltype(floats)>;
using Ints = hn::Vec<decltype(ints)>;
using Mask = hn::Mask<decltype(floats)>;

/// A Vec2 in each lane.
struct Vecs {
    Floats x;
    Floats y;
};

// clang-format off
HWY_INLINE Floats splat(float value) { return hn::Set(floats, value); }
HWY_INLINE Ints splat(std::int32_t value) { return hn::Set(ints, value); }
HWY_INLINE Vecs splat(Vec2 value) { return {splat(value.x), splat(value.y)}; }
HWY_INLINE Floats load(const float& first) { return hn::LoadU(floats, &first); }
HWY_INLINE Ints load(const std::int32_t& first) { return hn::LoadU(ints, &first); }
HWY_INLINE Vecs load(const float& x, const float& y) { return {load(x), load(y)}; }
HWY_INLINE void store(Floats values, float& first) { hn::StoreU(values, floats, &first); }
HWY_INLINE void store(Ints values, std::int32_t& first) { hn::StoreU(values, ints, &first); }
HWY_INLINE void store(Vecs values, float& x, float& y) { store(values.x, x); store(values.y, y); }
HWY_INLINE Floats gather(const Bodies::Floats& from, Ints at) { return hn::GatherIndex(floats, from.data(), at); }
HWY_INLINE Ints gather(const Bodies::Ints& from, Ints at) { return hn::GatherIndex(ints, from.data(), at); }
HWY_INLINE Vecs gather(const Bodies::Floats& x, const Bodies::Floats& y, Ints at) { return {gather(x, at), gather(y, at)}; }

HWY_INLINE Mask operator&(Mask a, Mask b) { return hn::And(a, b); }
HWY_INLINE Mask operator|(Mask a, Mask b) { return hn::Or(a, b); }
HWY_INLINE Mask operator~(Mask a) { return hn::Not(a); }
HWY_INLINE Mask no_lanes() { return hn::FirstN(floats, 0); }
HWY_INLINE bool any(Mask mask) { return !hn::AllFalse(floats, mask); }
HWY_INLINE Mask equal(Ints a, Ints b) { return hn::RebindMask(floats, a == b); }
HWY_INLINE Mask greater(Ints a, Ints b) { return hn::RebindMask(floats, a > b); }
/// Whether any of the bits is set.
HWY_INLINE Mask has(Ints flags, std::int32_t bits) { return greater(hn::And(flags, splat(bits)), splat(0)); }

HWY_INLINE Floats choose(Mask mask, Floats yes, Floats no) { return hn::IfThenElse(mask, yes, no); }
HWY_INLINE Floats choose(Mask mask, float yes, float no) { return choose(mask, splat(yes), splat(no)); }
HWY_INLINE Ints choose(Mask mask, Ints yes, Ints no) { return hn::IfThenElse(hn::RebindMask(ints, mask), yes, no); }
HWY_INLINE Vecs choose(Mask mask, Vecs yes, Vecs no) { return {choose(mask, yes.x, no.x), choose(mask, yes.y, no.y)}; }
HWY_INLINE Mask choose(Mask mask, Mask yes, Mask no) { return (mask & yes) | (~mask & no); }
/// The values, and 0 in the other lanes.
HWY_INLINE Floats where(Mask mask, Floats values) { return hn::IfThenElseZero(mask, values); }
HWY_INLINE Ints where(Mask mask, Ints values) { return hn::IfThenElseZero(hn::RebindMask(ints, mask), values); }
HWY_INLINE Vecs where(Mask mask, Vecs values) { return {where(mask, values.x), where(mask, values.y)}; }

HWY_INLINE Floats operator-(Floats a) { return hn::Neg(a); }
HWY_INLINE Floats operator+(Floats a, float b) { return a + splat(b); }
HWY_INLINE Floats operator*(Floats a, float b) { return a * splat(b); }
HWY_INLINE Mask operator<(Floats a, float b) { return a < splat(b); }
HWY_INLINE Mask operator>(Floats a, float b) { return a > splat(b); }
HWY_INLINE Floats at_least(Floats a, float b) { return hn::Max(a, splat(b)); }
HWY_INLINE Floats at_most(Floats a, float b) { return hn::Min(a, splat(b)); }
HWY_INLINE Floats clamp(Floats a, float low, float high) { return at_most(at_least(a, low), high); }

HWY_INLINE Vecs operator+(Vecs a, Vecs b) { return {a.x + b.x, a.y + b.y}; }
HWY_INLINE Vecs operator-(Vecs a, Vecs b) { return {a.x - b.x, a.y - b.y}; }
HWY_INLINE Vecs operator*(Vecs a, Floats s) { return {a.x * s, a.y * s}; }
HWY_INLINE Vecs operator*(Vecs a, float s) { return a * splat(s); }
HWY_INLINE Vecs operator/(Vecs a, Floats s) { return {a.x / s, a.y / s}; }
HWY_INLINE Mask operator==(Vecs a, Vecs b) { return (a.x == b.x) & (a.y == b.y); }
HWY_INLINE Mask is_zero(Vecs a) { return a == splat(Vec2{}); }
HWY_INLINE Floats dot(Vecs a, Vecs b) { return a.x * b.x + a.y * b.y; }
HWY_INLINE Floats cross(Vecs a, Vecs b) { return a.x * b.y - a.y * b.x; }
HWY_INLINE Vecs perp(Vecs a) { return {-a.y, a.x}; }
HWY_INLINE Floats length(Vecs a) { return hn::Sqrt(dot(a, a)); }
// clang-format on

/// The factor that shortens `v` to `limit`; 1 if it is short enough.
HWY_INLINE Floats shortening(Vecs v, Floats limit) {
    return limit / at_least(hn::Max(length(v), limit), 1e-20f);
}
HWY_INLINE Vecs truncate(Vecs v, Floats limit) {
    return v * shortening(v, limit);
}

/// A bit for each lane. Highway 1.0.3's Compress copies a 1 KB table on every call under GCC.
HWY_INLINE std::uint32_t bits_of(Mask mask) {
    std::uint8_t bits[8];
    hn::StoreMaskBits(floats, mask, bits);
    return bits[0];
}

HWY_INLINE Mask are_enemies(Ints stance, Ints other) {
    return has(stance, stance_flag::team) & has(other, stance_flag::team) &
           has(hn::Xor(stance, other), stance_flag::team);
}

/// Which of the run's slots from `j` hold a body that collides with the run's agent. Those
/// up to `slope_rise` above or below count too.
template <bool filtered>
HWY_INLINE Mask others(const CrowdStep& step, Run run, std::uint32_t j,
                       Floats slope_rise = splat(0.0f)) {
    const Ints slots = hn::Iota(ints, 0) + splat(static_cast<std::int32_t>(j));
    const Mask listed = hn::AndNot(equal(slots, splat(static_cast<std::int32_t>(run.slot))),
                                   greater(splat(static_cast<std::int32_t>(run.to)), slots));
    if constexpr (filtered) {
        const Bodies& b = step.bodies;
        const Mask apart =
            equal(hn::And(load(b.layers[j]), splat(b.layers[run.slot])), splat(0)) |
            has(hn::Xor(load(b.stance[j]), splat(b.stance[run.slot])), stance_flag::flies);
        const Floats rise = hn::Abs(load(b.height[j]) - splat(b.height[run.slot]));
        return listed & ~apart & (rise <= at_least(slope_rise, step.headroom));
    }
    return listed;
}

/// The share of a sideways wish that is followed. All of it would carry an agent, in one long step,
/// far past what it steps round.
HWY_INLINE Floats restraint(const CrowdStep& step, std::size_t i) {
    const Bodies& b = step.bodies;
    const Floats stride = at_least(load(b.max_speed[i]) * step.dt, 1e-9f);
    return at_most(load(b.radius[i]) * tuning::widest_stride / stride, 1);
}

/// Whether each agent from slot `i` looks at its neighbours at all.
HWY_INLINE Mask looks(const Bodies& b, std::size_t i) {
    return ~(has(load(b.flags[i]), body_flag::asleep) | equal(load(b.layers[i]), splat(0)));
}

}  // namespace muster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
