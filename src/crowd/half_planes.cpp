#include "crowd/half_planes.hpp"

#include <algorithm>

namespace muster {

Vec2 nearest_allowed(Vec2 wish, std::span<const HalfPlane> limits) {
    // An incremental linear program: when a limit is broken, the new answer lies on its edge.
    constexpr float parallel = 1e-6f;
    Vec2 best = wish;
    for (std::size_t k = 0; k < limits.size(); ++k) {
        const HalfPlane& edge = limits[k];
        if (dot(best, edge.normal) <= edge.bound) {
            continue;
        }
        const Vec2 origin = edge.normal * edge.bound;
        const Vec2 along = perp(edge.normal);
        float low = -1e30f;
        float high = 1e30f;
        for (const HalfPlane& earlier : limits.first(k)) {
            const float rate = dot(along, earlier.normal);
            const float slack = earlier.bound - dot(origin, earlier.normal);
            if (rate > parallel) {
                high = std::min(high, slack / rate);
            } else if (rate < -parallel) {
                low = std::max(low, slack / rate);
            }
        }
        // Only rounding can leave no room; slowing down then keeps the earlier limits too.
        best = low <= high ? origin + along * std::clamp(dot(wish, along), low, high)
                           : best * (edge.bound / dot(best, edge.normal));
    }
    return best;
}

Vec2 nearest_compromise(Vec2 wish, std::span<const HalfPlane> limits) {
    // Newton's method on a piecewise quadratic: each round solves for the limits now broken.
    const auto keeps = [wish](const HalfPlane& limit) {
        return dot(wish, limit.normal) <= limit.bound;
    };
    if (std::ranges::all_of(limits, keeps)) {
        return wish;
    }
    Vec2 best = wish;
    for (int round = 0; round < 4; ++round) {
        float xx = 1;
        float xy = 0;
        float yy = 1;
        Vec2 pull = wish;
        for (const HalfPlane& limit : limits) {
            const float weight = dot(best, limit.normal) > limit.bound ? limit.weight : 0;
            const Vec2 weighted = limit.normal * weight;
            xx += weighted.x * limit.normal.x;
            xy += weighted.x * limit.normal.y;
            yy += weighted.y * limit.normal.y;
            pull += weighted * limit.bound;
        }
        const float determinant = std::max(xx * yy - xy * xy, 1.0f);
        const Vec2 next = Vec2{yy * pull.x - xy * pull.y, xx * pull.y - xy * pull.x} / determinant;
        if (next == best) {
            break;
        }
        best = next;
        if (limits.size() == 1) {
            break;
        }
    }
    return best;
}

}  // namespace muster
