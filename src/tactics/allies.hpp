// The soldiers of a large squad, sorted so that each finds its neighbours quickly.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "muster/squad.hpp"
#include "spatial/grid.hpp"

namespace muster::tactics {

class Allies {
public:
    /// It is quicker to look at all of a squad up to this size.
    static constexpr std::size_t few = 32;

    void build(std::span<const Soldier> soldiers, float usual_range) {
        points_.resize(soldiers.size());
        std::ranges::transform(soldiers, points_.begin(),
                               [](const Soldier& one) { return xyz(one.position.ground); });
        grid_.set_cell_size(std::max(usual_range, spatial::Grid::min_cell_size));
        grid_.build(points_);
    }

    /// Calls `visit(index)` for each soldier within `range` of `point`, and for some others.
    template <class Visit>
    void for_near(Vec2 point, float range, Visit& visit) const {
        grid_.search(xyz(point), range, [&](std::uint32_t begin, std::uint32_t end) {
            for (std::uint32_t slot = begin; slot < end; ++slot) {
                visit(std::size_t{grid_.points().index[slot]});
            }
        });
    }

private:
    std::vector<Vec3> points_;
    spatial::Grid grid_;
};

}  // namespace muster::tactics
