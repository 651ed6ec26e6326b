// Who else is bound for the same point, which decides how near to it is near enough.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "muster/level.hpp"

namespace muster {

/// The direction in which an agent came up to its goal, in fixed point; zeros until it has.
using Approach = std::array<std::int8_t, 2>;
inline constexpr float approach_one = 127;

/// Its sums are in fixed point, so that leaving undoes joining exactly.
struct Gathering {
    static constexpr float fixed_one = 1 << 20;
    static constexpr std::uint32_t most_tickets = 0xffff;

    std::uint64_t square_radii = 0;
    std::array<std::int32_t, 2> approaches{};
    std::uint32_t count = 0;
    std::uint32_t entered = 0;  ///< How many have come near the point.

    /// Counts in (+1) or out (-1) one that has come near.
    void count_approach(Approach approach, int sign);
    /// How many have come near before the next one; in a vast crowd, as a share of most_tickets.
    [[nodiscard]] std::uint16_t next_ticket() const {
        return static_cast<std::uint16_t>(std::uint64_t{entered} * tickets() / count);
    }
    [[nodiscard]] std::uint32_t tickets() const { return std::min(count, most_tickets); }
    /// The way that they come in: of length 1 for a column, and 0 if they come from all sides.
    [[nodiscard]] Vec2 drift() const;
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
    GatheringId join(Place point, float radius, Approach approach);
    void leave(GatheringId gathering_id, float radius, Approach approach);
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
