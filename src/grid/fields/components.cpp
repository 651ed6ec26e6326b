#include "grid/fields/components.hpp"

#include <numeric>

#include "grid/fields/portal_graph.hpp"

namespace muster::grid {
namespace {

int root_of(std::vector<int>& parents, int region) {
    while (parents[region] != region) {
        region = parents[region] = parents[parents[region]];
    }
    return region;
}

}  // namespace

Components::Components(const PortalGraph& graph) : labels_(graph.first_gates.back()) {
    // Until the last loop, a label is an earlier region of the same component.
    std::iota(labels_.begin(), labels_.end(), 0);
    for (int tile = 0; tile < graph.tile_count(); ++tile) {
        // Its east and south sides; the others are its neighbours'.
        for (int portal = 0; portal < graph.tiles[tile]->side_starts[2]; ++portal) {
            const int here = root_of(labels_, graph.region({tile, portal}));
            const int there = root_of(labels_, graph.region(graph.twin({tile, portal})));
            labels_[std::max(here, there)] = std::min(here, there);
        }
    }
    for (int tile = 0; tile < graph.tile_count(); ++tile) {
        const CellRect place = rect_of({tile % graph.columns, tile / graph.columns});
        for (int portal = 0; portal < graph.tiles[tile]->count(); ++portal) {
            const int region = graph.index({tile, portal});
            if (region != graph.region({tile, portal})) {
                continue;
            }
            if (labels_[region] == region) {
                labels_[region] = static_cast<int>(bounds_.size());
                bounds_.push_back(place);
            } else {
                labels_[region] = labels_[labels_[region]];
                bounds_[labels_[region]] = joined(bounds_[labels_[region]], place);
            }
        }
    }
}

int Components::of(const PortalGraph& graph, Gate gate) const {
    return labels_[graph.region(gate)];
}

}  // namespace muster::grid
