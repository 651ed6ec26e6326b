// Ways round bodies, which a level's routes know nothing of. A detour leaves an agent's route, or
// its straight line, and meets it again farther on.
#pragma once

#include "level/route_table.hpp"
#include "world/guidance/lattice.hpp"

namespace muster {

struct WorldState;

struct Detour {
    enum class Kind : std::uint8_t {
        round_blockers,  ///< It is right for all who share the goal.
        round_jam,
        /// On past the goal to a place aside, to wait there. Whoever has to get by then can, which
        /// is how two trade places in a passage that fits one.
        to_lay_by,
    };
    struct Corner {
        Place at;
        float remaining = 0;  ///< To the end of the whole way.
    };

    Place goal;  ///< The agent's, at the time.
    /// The first few. After the last, the agent finds the rest again.
    std::array<Corner, 16> corners{};
    std::uint8_t count = 0;
    std::uint8_t next = 0;
    std::uint8_t ends_at_goal = 0;
    Kind kind = Kind::round_jam;

    /// The way on from `at`; none once it is over, lost or for another goal.
    std::optional<Guidance> follow(const Occupancy& occupancy, Place at, Place present_goal);
};

class Detours {
public:
    void begin_step();
    [[nodiscard]] Detour& operator[](RouteId id) { return table_[id]; }
    [[nodiscard]] const Detour& operator[](RouteId id) const { return table_[id]; }
    [[nodiscard]] bool is_open(RouteId id) const { return table_.is_open(id); }
    /// Leaves `id` at no_route, which it may be already.
    void close(RouteId& id);
    /// Gives the agent a detour, if there is budget left and a way that is worth it.
    void search(WorldState& state, const CrowdStep& step, std::size_t slot);

    void save(ByteWriter& out) const;
    void load(ByteReader& in);

private:
    RouteTable<Detour> table_;
    SearchBudget budget_;
    /// Looks for a way round a jam pay into this if they find none, so that a queue with no other
    /// way costs little.
    SearchBudget vain_budget_;
};

}  // namespace muster
