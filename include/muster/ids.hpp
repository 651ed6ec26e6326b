// Handles to the things in a World.
#pragma once

#include <compare>
#include <cstdint>

namespace muster {

/// An index with a generation, so that an id kept past a removal is caught. `{}` names nothing.
template <class Tag>
struct Id {
    std::uint32_t index = 0;
    std::uint32_t generation = 0;
    friend constexpr auto operator<=>(Id, Id) = default;
};

using AgentId = Id<struct AgentTag>;

/// A label of the game's choosing that agents share, so that an order can name them all.
enum class Group : std::uint32_t {};

}  // namespace muster
