// Who else is bound for the same point, which decides how near to it is near enough.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <unordered_map>

#include "core/random.hpp"
#include "muster/level.hpp"

namespace muster {

/// The direction in which an agent came up to its goal, in fixed point; zeros until it has.
using Approach = std::array<std::int16_t, 2>;
inline constexpr float approach_one = 1024;

class Gatherings {
public:
    struct Gathering {
        std::uint32_t count = 0;
        std::uint64_t square_radii = 0;  ///< Their sum, in fixed point so that leaving is exact.
        std::uint32_t entered = 0;       ///< How many have come near the point.
        std::array<std::int64_t, 2> approaches{};  ///< The sum of their Approach values.

        /// Counts in (+1) or out (-1) one that has come near.
        void count_approach(Approach approach, int sign) {
            if (approach != Approach{}) {
                entered += sign;
                approaches[0] += sign * approach[0];
                approaches[1] += sign * approach[1];
            }
        }

        /// The way that they come in: of length 1 for a column, and 0 if they come from all sides.
        [[nodiscard]] Vec2 drift() const {
            const Vec2 sum{static_cast<float>(approaches[0]), static_cast<float>(approaches[1])};
            return entered == 0 ? Vec2{} : sum / (approach_one * static_cast<float>(entered));
        }

        /// The radius that holds them all, standing loosely.
        [[nodiscard]] float radius() const {
            return 1.35f * std::sqrt(static_cast<float>(square_radii) / fixed_one);
        }
    };
    /// A stable reference to a gathering that the holder is part of.
    using Seat = std::pair<const std::array<std::uint32_t, 3>, Gathering>*;

    Seat join(Place point, float radius, Approach approach) {
        // Adding 0 turns -0 into 0.
        const std::array key{point.ground.x + 0.0f, point.ground.y + 0.0f, point.height + 0.0f};
        const Seat seat = &*by_point_.try_emplace(std::bit_cast<Key>(key)).first;
        ++seat->second.count;
        seat->second.square_radii += square(radius);
        seat->second.count_approach(approach, 1);
        return seat;
    }

    void leave(Seat seat, float radius, Approach approach) {
        seat->second.count_approach(approach, -1);
        seat->second.square_radii -= square(radius);
        if (--seat->second.count == 0) {
            by_point_.erase(Key{seat->first});
        }
    }

private:
    using Key = std::array<std::uint32_t, 3>;
    struct Hash {
        std::size_t operator()(const Key& key) const noexcept {
            return scramble((std::uint64_t{key[0]} << 32 | key[1]) + scramble(key[2]));
        }
    };
    static constexpr float fixed_one = 1 << 20;
    static std::uint64_t square(float radius) {
        return static_cast<std::uint64_t>(radius * radius * fixed_one);
    }

    std::unordered_map<Key, Gathering, Hash> by_point_;
};

}  // namespace muster
