#include "crowd/close.hpp"

#include "core/simd.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "crowd/close.cpp"
#include <hwy/foreach_target.h>

#include "crowd/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace muster::HWY_NAMESPACE {
namespace {

constexpr float shell_in_radii = 1.3f;  // No neighbour with a wider gap is negotiated with.
constexpr float closing_time = 0.05f;   // Seconds.

template <bool filtered>
HWY_INLINE std::size_t list_for(const CrowdStep& step, std::size_t i,
                                std::vector<CloseSlots>& close, std::size_t listed) {
    const Bodies& b = step.bodies;
    const float radius = b.radius[i];
    const float touch = (b.max_speed[i] + step.top_speed) * step.dt + 2 * step.skin;
    // One that the game moves wakes others early. Outside a column, only one that is in reach, or
    // on its way there, needs a closer look.
    const bool placed = b.has(i, body_flag::external);
    const float widest = std::max(touch, placed ? radius + 2 : shell_in_radii * radius);
    const float least =
        placed || b.has(i, body_flag::streaming) ? widest : std::max(touch, 0.4f * radius);
    const Floats x = splat(b.x[i]);
    const Floats y = splat(b.y[i]);
    const Floats wish_x = splat(b.intent_x[i] * b.max_speed[i]);
    const Floats wish_y = splat(b.intent_y[i] * b.max_speed[i]);
    const Floats inner = splat(radius + least);
    const Floats outer = splat(radius + widest);
    const Floats lead = splat(closing_time / (2 * radius));
    const auto scan = [&](std::uint32_t from, std::uint32_t to) HWY_ATTR {
        if (listed + (to - from) >= close.size()) [[unlikely]] {
            close.resize(2 * (listed + (to - from)));
        }
        for (std::uint32_t j = from; j < to; j += hn::Lanes(floats)) {
            const Floats dx = hn::Sub(load(b.x[j]), x);
            const Floats dy = hn::Sub(load(b.y[j]), y);
            const Floats along =
                dot(dx, dy, hn::Sub(wish_x, load(b.vx[j])), hn::Sub(wish_y, load(b.vy[j])));
            const Floats range =
                hn::Add(load(b.radius[j]),
                        hn::Min(outer, hn::Max(inner, hn::Add(inner, hn::Mul(along, lead)))));
            const std::uint32_t bits =
                bits_of(hn::And(others<filtered>(step, i, j, to),
                                hn::Lt(dot(dx, dy, dx, dy), hn::Mul(range, range))));
            close[listed] = {j, bits};
            listed += bits != 0 ? 1 : 0;
        }
    };
    for (const Tier& tier : step.grid.used_tiers()) {
        step.grid.for_each_run(tier, b.position(i),
                               radius + widest + step.grid.drift() + tier.max_radius, scan);
    }
    return listed;
}

}  // namespace

HWY_FLATTEN void list_close(const CrowdStep& step, std::size_t begin, std::span<std::uint32_t> ends,
                            std::vector<CloseSlots>& close) {
    const Bodies& b = step.bodies;
    std::size_t listed = 0;
    for (std::size_t i = begin; i < begin + ends.size(); ++i) {
        if (!b.has(i, body_flag::asleep) && b.layers[i] != 0) {
            listed = step.filtered ? list_for<true>(step, i, close, listed)
                                   : list_for<false>(step, i, close, listed);
        }
        ends[i - begin] = static_cast<std::uint32_t>(listed);
    }
}

}  // namespace muster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace muster {

HWY_EXPORT(list_close);

void list_close(const CrowdStep& step, std::size_t begin, std::span<std::uint32_t> ends,
                std::vector<CloseSlots>& close) {
    MUSTER_KERNEL(list_close, step.simd_target)(step, begin, ends, close);
}

}  // namespace muster
#endif
