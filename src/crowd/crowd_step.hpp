// The crowd's stages. Each takes a range of slots that starts at a multiple of max_lanes, reads
// what the stage before it wrote, and writes only to those slots.
#pragma once

#include <cstddef>
#include <cstdint>

#include "core/growth.hpp"
#include "crowd/bodies.hpp"
#include "crowd/chassis.hpp"
#include "crowd/neighbour_grid.hpp"
#include "crowd/runs.hpp"
#include "level/sky.hpp"
#include "muster/crowd_settings.hpp"

namespace muster {

/// What holds for every agent during one step.
struct CrowdStep {
    Bodies& bodies;
    LazyTable<Chassis>& chassis;  ///< By AgentId::index.
    const NeighbourGrid& grid;
    const Navigator& navigator;
    const Sky& sky;
    const CrowdSettings& settings;
    float dt = 0;
    std::uint64_t number = 0;  ///< Of the step.
    float top_speed = 0;       ///< Of the fastest walker.
    float closing_rate = 0;    ///< The share of a gap that may be closed in a second.
    float blend = 0;           ///< The share of a change of velocity that is made in this step.
    float skin = 0;            ///< The gap left between bodies, which rounding cannot eat through.
    float headroom = 0;        ///< Bodies whose heights differ by less than this are on one floor.
    float steepest_slope = 0;
    bool has_floors = false;
    bool filtered = false;     ///< Some pairs do not collide, for their layers or their floors.
    bool has_stances = false;  ///< Some have a stance_flag::unusual. It is then filtered too.
    std::int64_t simd_target = 0;

    [[nodiscard]] const Walls& walls_of(std::size_t slot) const {
        return has_stances && bodies.is(slot, stance_flag::flies) ? static_cast<const Walls&>(sky)
                                                                  : navigator;
    }

    /// On a slope, two may share a floor though one is far above the other: then they see each
    /// other, or round a corner there is ground halfway up.
    [[nodiscard]] bool on_one_floor(Place a, Place b) const {
        const float rise = std::abs(a.height - b.height);
        if (rise <= headroom || rise > steepest_slope * length(a.ground - b.ground)) {
            return rise <= headroom;
        }
        const Place halfway{(a.ground + b.ground) / 2, (a.height + b.height) / 2};
        return std::abs(navigator.locate(halfway).height - halfway.height) < headroom / 2 ||
               navigator.level().sees(a, b) || navigator.level().sees(b, a);
    }
};

/// Counts down `think_in`, lists the slots where it has run out, and returns how many there are.
std::size_t list_due(const CrowdStep& step, std::size_t begin, std::size_t end, std::int32_t* due);

/// Turns aims into intents, and ranks the agents. Returns whether any of them is awake.
bool form_intents(const CrowdStep& step, std::size_t begin, std::size_t end);

/// Works out the swerve of each agent in one block: round those in its way, and with its column.
void steer(const CrowdStep& step, std::size_t begin, std::size_t end, std::vector<Run>& runs);

/// Fills Bodies::records, which `solve` reads of any slot.
void record_bodies(const CrowdStep& step, std::size_t begin, std::size_t end);

/// Steers, negotiates and constrains: chooses the next velocity of each agent in one piece.
void solve(const CrowdStep& step, std::size_t begin, std::size_t end);

/// Leaves in `next_push` each agent's wish, and in `next_v` its velocity if nothing is close.
void form_wishes(const CrowdStep& step, std::size_t begin, std::size_t end);

/// Moves the agents.
void integrate(const CrowdStep& step, std::size_t begin, std::size_t end);

/// Wakes those that were pushed.
void wake_pushed(Bodies& bodies, std::size_t begin, std::size_t end);

}  // namespace muster
