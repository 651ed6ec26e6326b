// A pile is dozens of bodies that the game has put on top of each other. To negotiate with all
// would cost the square of their number, so they scatter like a gas, and mind only walls and those
// outside the pile, until it is thin enough.
#pragma once

#include "crowd/bodies.hpp"

namespace muster {

struct CrowdStep;

/// No fewer in one cell of the neighbour grid are a pile.
inline constexpr std::size_t least_pile = 24;

/// Flags those of a cell's slots that can move and overlap another. Tells if there are any.
bool flag_pile(Bodies& bodies, std::span<const std::uint32_t> cell);

/// `most` is the count of the fullest cell of piled bodies near it.
bool stays_piled(const Bodies& bodies, std::size_t slot, std::size_t most, float cells_per_area);

/// Replaces the swerves of the piled among these slots.
void scatter_piles(const CrowdStep& step, std::size_t begin, std::size_t end);

}  // namespace muster
