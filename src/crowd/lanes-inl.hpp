// Short names for the crowd's kernels. Included once for each Highway target.
#if defined(MUSTER_CROWD_LANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MUSTER_CROWD_LANES_INL
#undef MUSTER_CROWD_LANES_INL
#else
#define MUSTER_CROWD_LANES_INL
#endif

#include <hwy/highway.h>

#include "crowd/crowd_step.hpp"

HWY_BEFORE_NAMESPACE();
namespace muster::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

inline constexpr hn::CappedTag<float, max_lanes> floats;
inline constexpr hn::CappedTag<std::int32_t, max_lanes> ints;
using Floats = hn::Vec<decltype(floats)>;
using Ints = hn::Vec<decltype(ints)>;
using Mask = hn::Mask<decltype(floats)>;

HWY_INLINE Floats splat(float value) {
    return hn::Set(floats, value);
}
HWY_INLINE Ints splat(std::int32_t value) {
    return hn::Set(ints, value);
}
HWY_INLINE Floats load(const float& first) {
    return hn::LoadU(floats, &first);
}
HWY_INLINE Ints load(const std::int32_t& first) {
    return hn::LoadU(ints, &first);
}
HWY_INLINE void store(Floats values, float& first) {
    hn::StoreU(values, floats, &first);
}
HWY_INLINE void store(Ints values, std::int32_t& first) {
    hn::StoreU(values, ints, &first);
}

HWY_INLINE Mask has(Ints flags, std::int32_t flag) {
    return hn::RebindMask(floats, hn::TestBit(flags, splat(flag)));
}
HWY_INLINE Mask equal(Ints a, Ints b) {
    return hn::RebindMask(floats, hn::Eq(a, b));
}
HWY_INLINE Mask greater(Ints a, Ints b) {
    return hn::RebindMask(floats, hn::Gt(a, b));
}
HWY_INLINE Ints choose(Mask mask, Ints yes, Ints no) {
    return hn::IfThenElse(hn::RebindMask(ints, mask), yes, no);
}

/// A bit for each lane. Highway 1.0.3's Compress copies a 1 KB table on every call under GCC.
HWY_INLINE std::uint32_t bits_of(Mask mask) {
    std::uint8_t bits[8];
    hn::StoreMaskBits(floats, mask, bits);
    return bits[0];
}

HWY_INLINE Floats dot(Floats ax, Floats ay, Floats bx, Floats by) {
    return hn::Add(hn::Mul(ax, bx), hn::Mul(ay, by));
}
HWY_INLINE Floats cross(Floats ax, Floats ay, Floats bx, Floats by) {
    return hn::Sub(hn::Mul(ax, by), hn::Mul(ay, bx));
}
HWY_INLINE Floats length(Floats x, Floats y) {
    return hn::Sqrt(dot(x, y, x, y));
}
HWY_INLINE Floats clamp(Floats value, float low, float high) {
    return hn::Min(hn::Max(value, splat(low)), splat(high));
}

/// The factor that shortens (x, y) to `limit`; 1 if it is short enough.
HWY_INLINE Floats shortening(Floats x, Floats y, Floats limit) {
    return hn::Div(limit, hn::Max(hn::Max(length(x, y), limit), splat(1e-20f)));
}
HWY_INLINE Floats shortening(Floats x, Floats y, float limit) {
    return shortening(x, y, splat(limit));
}

/// Which of the slots from `j`, and before `end`, hold a body that collides with body `i`.
template <bool filtered>
HWY_INLINE Mask others(const CrowdStep& step, std::size_t i, std::uint32_t j, std::uint32_t end) {
    const Ints slots = hn::Add(hn::Iota(ints, 0), splat(static_cast<std::int32_t>(j)));
    const Mask listed = hn::AndNot(equal(slots, splat(static_cast<std::int32_t>(i))),
                                   greater(splat(static_cast<std::int32_t>(end)), slots));
    if constexpr (filtered) {
        const Bodies& b = step.bodies;
        const Mask apart = equal(hn::And(load(b.layers[j]), splat(b.layers[i])), hn::Zero(ints));
        const Floats rise = hn::Abs(hn::Sub(load(b.height[j]), splat(b.height[i])));
        return hn::AndNot(apart, hn::And(listed, hn::Le(rise, splat(step.headroom))));
    }
    return listed;
}

}  // namespace muster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
