#include "crowd/piles.hpp"

#include "core/random.hpp"
#include "core/trig.hpp"
#include "crowd/crowd_step.hpp"

namespace muster {
namespace {

/// The share of a cell that the bodies in it may cover, for them to part by themselves.
constexpr float thin_cover = 0.8f;

/// 2³² over the plastic number and over its square, whose multiples fill a plane evenly.
constexpr std::uint32_t pace_turn = 0xc13fa9a9;
constexpr std::uint32_t heading_turn = 0x91e10da5;

bool can_scatter(const Bodies& b, std::size_t slot) {
    return b.max_speed[slot] > 0 && !b.has(slot, body_flag::suspended | body_flag::airborne) &&
           !b.is(slot, stance_flag::holds);
}

/// From 0 to 1. The multiples of one `turn` spread evenly over that, however many are taken.
float spread(std::uint32_t index, std::uint32_t turn) {
    return static_cast<float>(index * turn) * 0x1p-32f;
}

}  // namespace

bool flag_pile(Bodies& b, std::span<const std::uint32_t> cell) {
    bool found = false;
    for (std::size_t at = 0; at < cell.size(); ++at) {
        const std::uint32_t slot = cell[at];
        if (!can_scatter(b, slot)) {
            continue;
        }
        // In a pile, one of the next few is all but sure to be on top of it.
        for (std::size_t ahead = 1; ahead < least_pile && !b.has(slot, body_flag::piled); ++ahead) {
            const std::uint32_t other = cell[(at + ahead) % cell.size()];
            const Vec2 offset = b.position(other) - b.position(slot);
            const float rise = b.height[other] - b.height[slot];
            const float deep = 0.9f * (b.radius[slot] + b.radius[other]);
            if (dot(offset, offset) + rise * rise < deep * deep && b.collide(slot, other)) {
                b.set(slot, body_flag::piled, true);
                b.wake(slot);
                found = true;
            }
        }
    }
    return found;
}

bool stays_piled(const Bodies& b, std::size_t slot, std::size_t most, float cells_per_area) {
    const float cover =
        static_cast<float>(most) * pi * b.radius[slot] * b.radius[slot] * cells_per_area;
    return can_scatter(b, slot) && (most >= least_pile || cover > thin_cover);
}

void scatter_piles(const CrowdStep& step, std::size_t begin, std::size_t end) {
    Bodies& b = step.bodies;
    for (std::size_t slot = begin; slot < end; ++slot) {
        if (!b.has(slot, body_flag::piled)) {
            continue;
        }
        // These speeds and first headings fill a disc evenly.
        const auto index = static_cast<std::uint32_t>(b.index[slot]);
        const float pace = std::sqrt(0.001f + 0.999f * spread(index, pace_turn));
        const float pushed = length(b.push(slot));
        const bool is_held_up = pushed < 0.99f * pace * b.max_speed[slot];
        const auto turn = static_cast<std::uint32_t>(index + step.number);
        const Vec2 fresh = direction_of(2 * pi * spread(turn, heading_turn));
        // It wavers beside a wall, or all that graze it would go along it in one line.
        const float wavering = b.wall_gap[slot] < 0.5f * b.radius[slot] ? 0.3f : 0;
        const Vec2 heading = is_held_up ? fresh : unit(b.push(slot) / pushed + fresh * wavering);
        const Vec2 swerve = heading * pace - b.intent(slot);
        b.swerve_x[slot] = swerve.x;
        b.swerve_y[slot] = swerve.y;
    }
}

}  // namespace muster
