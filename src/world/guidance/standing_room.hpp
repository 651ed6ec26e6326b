// How far from a goal its agents have to stand: the walk to the nearest ground that holds them all,
// between the walls and beside the strangers who rest there.
#pragma once

#include "world/guidance/lattice.hpp"

namespace muster {

struct WorldState;

class StandingRoom {
public:
    SearchBudget budget;

    /// Sets the agent's GuidanceState::reach, unless that has to wait for budget.
    void measure_reach(WorldState& state, const CrowdStep& step, std::size_t slot);
    /// A passage fills from its depths. Whether one who is near has to pass the agent's goal first.
    bool must_wait(WorldState& state, const CrowdStep& step, std::size_t slot);

    void save(ByteWriter& out) const;
    void load(ByteReader& in);

private:
    /// It serves all of a gathering for a while.
    struct Measure {
        Vec2 end;
        float height = 0;
        float radius = 0;         ///< Of the bodies that it is for.
        float bodies = 0;         ///< How many of those.
        float tight = 0;          ///< The reach if they stand as near as they can.
        float loose = 0;          ///< And if they stand at ease.
        std::uint32_t clock = 0;  ///< WorldState::clock, wrapped.
    };

    void flood(WorldState& state, const Occupancy& occupancy, std::size_t slot, Place end,
               Measure& measure);

    std::array<Measure, 32> recent_{};
    std::vector<WallContact> contacts_;
};

}  // namespace muster
