// Where each member of a formation belongs. Here x runs along its facing, and y along perp(facing).
#pragma once

#include <span>

#include "muster/formation.hpp"

namespace muster {

struct RankMember {
    Vec2 at;  ///< Where it stands now.
    float radius = 0;
    std::int32_t echelon = 0;
    Vec2 place = {};
    float pitch = 0;          ///< The side of the square that it takes up.
    std::uint32_t batch = 0;  ///< Those of one batch are alike, and may trade places.
};

/// Metres across the front that a shape has by itself.
float natural_width(FormationShape shape, float spacing, std::span<const RankMember> members);

/// Fills in pitches and batches.
void sort_into_batches(float spacing, std::span<RankMember> members);

/// Fills in places too, rank by rank, with the front at x = 0 and the middle at y = 0.
void form_ranks(FormationShape shape, float width, float spacing, std::span<RankMember> members);

/// Trades places, so that no two who set off together and arrive together pass each other.
void uncross(std::span<RankMember> members);

}  // namespace muster
