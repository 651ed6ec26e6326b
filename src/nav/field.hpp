// One generation of a flow field.
#pragma once

#include <memory>

#include "nav/patch.hpp"

namespace muster::nav {

struct Reading {
    Cost cost = no_way;
    unsigned best_steps = 0;
};

struct Field {
    std::shared_ptr<const Grid> grid;
    Gait gait;
    std::vector<Cell> goals;
    std::shared_ptr<const Patch> core;

    [[nodiscard]] Ground ground() const { return {*grid, gait}; }
    [[nodiscard]] Cost cost(Cell node) const { return core->cost_at(node); }
    [[nodiscard]] Reading read(Cell node) const {
        return contains(core->area, node) ? Reading{cost(node), core->best_steps(core->index(node))}
                                          : Reading{};
    }
};

}  // namespace muster::nav
