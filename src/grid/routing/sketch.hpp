// Rough costs to one goal over a large map, which lead walkers until its field is built.
#pragma once

#include "grid/routing/tile_search.hpp"
#include "grid/routing/way.hpp"

namespace muster::grid {

/// Each region of a tile is left by one portal, the one nearest to the goal, so a sketch takes a
/// small part of a field's work. It is a function of its graph and goal.
class Sketch {
public:
    Sketch(std::shared_ptr<const PortalGraph> graph, Cell goal)
        : graph_(std::move(graph)), goal_(goal), job_(search()) {}
    Sketch(const Sketch&) = delete;
    Sketch& operator=(const Sketch&) = delete;

    [[nodiscard]] const std::shared_ptr<const PortalGraph>& graph() const { return graph_; }
    [[nodiscard]] Cell goal() const { return goal_; }
    [[nodiscard]] SlicedJob& job() { return job_; }

    /// Once the job is done: where a lead-in from a point ends. None if the goal is near, or cannot
    /// be reached. Adds its work in cells to `spent`.
    std::optional<Corner> lead_from(Vec2 point, TileSearch& search, std::int64_t& spent) const;

private:
    /// How the way leaves a region.
    struct Exit {
        float cost = -1;  ///< In cells, from its portal on; negative if it has no way.
        int portal = 0;
    };

    SlicedJob search();
    /// From a gate, across its tile and on.
    [[nodiscard]] Cost cost_from(Gate gate) const;

    std::shared_ptr<const PortalGraph> graph_;
    Cell goal_;
    std::vector<Exit> exits_;  ///< By PortalGraph::region.
    SlicedJob job_;
};

}  // namespace muster::grid
