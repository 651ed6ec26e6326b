// Who else is bound for the same point, which decides how near to it is near enough.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "muster/level.hpp"

namespace muster {

/// What one agent adds to its gathering.
struct Membership {
    static constexpr float approach_one = 512;

    /// The direction in which it came up to its goal, in fixed point; zeros until it has.
    std::array<std::int16_t, 2> approach{};
    std::uint16_t has_rested = 0;

    [[nodiscard]] Vec2 direction() const {
        return Vec2{static_cast<float>(approach[0]), static_cast<float>(approach[1])} /
               approach_one;
    }
    [[nodiscard]] bool has_approached() const { return approach[0] != 0 || approach[1] != 0; }
};

/// Its sums are in fixed point, so that leaving undoes joining exactly.
struct Gathering {
    static constexpr float fixed_one = 1 << 20;

    std::uint64_t square_radii = 0;
    std::array<std::int32_t, 2> approaches{};
    std::uint32_t count = 0;
    std::uint32_t entered = 0;  ///< How many have come near the point.
    std::uint32_t rested = 0;   ///< How many have come to rest there.

    /// Counts it in (+1) or out (-1).
    void add(Membership member, int sign);
    /// The way that they come in: of length 1 for a column, and 0 if they come from all sides.
    [[nodiscard]] Vec2 drift() const;
    /// How many bodies of one size would cover as much ground.
    [[nodiscard]] float bodies_of(float radius) const {
        return static_cast<float>(square_radii) / (fixed_one * radius * radius);
    }
    /// The radius that holds them all, standing loosely.
    [[nodiscard]] float radius() const {
        return 1.35f * std::sqrt(static_cast<float>(square_radii) / fixed_one);
    }
};

/// Names a gathering for as long as the holder is part of it.
using GatheringId = std::uint32_t;
inline constexpr GatheringId no_gathering = ~GatheringId{0};

/// A hash table with its entries in one array. Most goals are one agent's alone, and a standard
/// map's nodes would take a quarter of each agent's memory.
class Gatherings {
public:
    GatheringId join(Place point, float radius, Membership member);
    void leave(GatheringId gathering_id, float radius, Membership member);
    [[nodiscard]] Gathering& operator[](GatheringId gathering_id) {
        return entries_[gathering_id].gathering;
    }
    [[nodiscard]] const Gathering& operator[](GatheringId gathering_id) const {
        return entries_[gathering_id].gathering;
    }

private:
    using Key = std::array<std::uint32_t, 3>;
    struct Entry {
        Gathering gathering;
        Key key{};
        GatheringId next = no_gathering;  ///< In its bucket, or among the free entries.
    };

    /// The link that leads to the key's entry, or that ends its bucket.
    GatheringId& link_to(const Key& key);
    void add_free_entry();

    std::vector<Entry> entries_;
    std::vector<GatheringId> buckets_ = {no_gathering};  ///< A power of two of them.
    GatheringId free_ = no_gathering;
};

}  // namespace muster
