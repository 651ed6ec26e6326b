#include "grid/fields/gate_costs.hpp"

#include "grid/fields/gate_queue.hpp"

namespace muster::grid {
namespace {

constexpr int gates_per_slice = slice_cells / cells_per_gate;

using Open = GateQueue::Open;

class GateSearch {
public:
    explicit GateSearch(GateCosts& gates) : gates_(gates), graph_(*gates.graph) {}

    void doubt_tile(int tile) {
        for (int portal = 0; portal < graph_.tiles[tile]->count(); ++portal) {
            doubted_.push_back({tile, portal});
        }
    }

    /// Takes over the costs of the tiles that are as they were, and doubts what the others touch.
    SlicedJob copy(const GateCosts& before) {
        const PortalGraph& old = *before.graph;
        for (int tile = 0; tile < graph_.tile_count(); ++tile) {
            if (graph_.tiles[tile] == old.tiles[tile] ||
                graph_.tiles[tile]->hash == old.tiles[tile]->hash) {
                gates_.costs.insert(gates_.costs.end(),
                                    before.costs.begin() + old.first_gates[tile],
                                    before.costs.begin() + old.first_gates[tile + 1]);
            } else {
                gates_.costs.resize(graph_.first_gates[tile + 1], no_way);
                doubt_tile(tile);
                for (int side = 0; side < 4; ++side) {
                    if ((graph_.sides(tile) >> side & 1U) != 0) {
                        doubt_tile(graph_.beside(tile, side));
                    }
                }
            }
            if (tile % graph_.columns == 0) {
                co_yield 2 * graph_.columns;
            }
        }
    }

    /// Forgets the doubted costs that nothing bears out, and those that rested on them.
    SlicedJob withdraw() {
        unsettled_ = doubted_;
        for (std::size_t done = 0; done < doubted_.size(); ++done) {
            const Gate gate = doubted_[done];
            if (const Cost was = cost(gate); was != no_way && least_onward(gate) > was) {
                cost(gate) = no_way;
                unsettled_.push_back(gate);
                doubt_earlier(gate, was);
            }
            if (done % gates_per_slice == 0) {
                co_yield slice_cells;
            }
        }
    }

    SlicedJob settle() {
        // All are measured before any is lowered, so that only the rim of the hole is queued.
        std::vector<Open> rim;
        for (std::size_t done = 0; done < unsettled_.size(); ++done) {
            if (const Cost least = least_onward(unsettled_[done]); least < cost(unsettled_[done])) {
                rim.emplace_back(least, unsettled_[done]);
            }
            if (done % gates_per_slice == 0) {
                co_yield slice_cells;
            }
        }
        for (const auto& [least, gate] : rim) {
            lower(gate, least);
        }
        while (!open_.empty()) {
            int settled = 0;
            while (!open_.empty() && settled < gates_per_slice) {
                settled += settle_next() ? 1 : 0;
            }
            co_yield settled* cells_per_gate;
        }
    }

private:
    Cost& cost(Gate gate) { return gates_.costs[graph_.index(gate)]; }

    [[nodiscard]] Cost least_onward(Gate gate) const {
        const TileLinks& links = *graph_.tiles[gate.tile];
        Cost least = gates_.core->cost_at(graph_.node(gate));
        for (int exit = 0; exit < links.count(); ++exit) {
            least =
                std::min(least, links.cost(gate.portal, exit) + gates_.beyond({gate.tile, exit}));
        }
        return least;
    }

    void doubt_earlier(Gate gate, Cost was) {
        const Gate exit = graph_.twin(gate);
        const TileLinks& links = *graph_.tiles[exit.tile];
        for (int portal = 0; portal < links.count(); ++portal) {
            const Cost known = cost({exit.tile, portal});
            if (known != no_way && known >= was + links.cost(portal, exit.portal)) {
                doubted_.push_back({exit.tile, portal});
            }
        }
    }

    void lower(Gate gate, Cost to) {
        if (to < cost(gate)) {
            cost(gate) = to;
            open_.push({to, gate});
        }
    }

    bool settle_next() {
        const Open next = open_.pop();
        if (next.first != cost(next.second)) {
            return false;
        }
        // The hot loop of a tiled field, so it reads the arrays directly.
        const Gate exit = graph_.twin(next.second);
        const TileLinks& links = *graph_.tiles[exit.tile];
        const std::span crossings =
            std::span(links.grains).subspan(exit.portal * links.count(), links.count());
        const Cost* const known = &cost({exit.tile, 0});
        for (std::size_t portal = 0; portal < crossings.size(); ++portal) {
            const Cost through = next.first + crossings[portal] * TileLinks::grain;
            if (through < known[portal] && crossings[portal] != TileLinks::none) {
                lower({exit.tile, static_cast<int>(portal)}, through);
            }
        }
        return true;
    }

    GateCosts& gates_;
    const PortalGraph& graph_;
    std::vector<Gate> doubted_;
    std::vector<Gate> unsettled_;
    GateQueue open_;
};

}  // namespace

SlicedJob build_gate_costs(GateCosts& gates, const GateCosts* before) {
    const PortalGraph& graph = *gates.graph;
    GateSearch search(gates);
    gates.costs.reserve(graph.first_gates.back());
    if (before != nullptr) {
        co_yield search.copy(*before);
    } else {
        gates.costs.assign(graph.first_gates.back(), no_way);
        co_yield graph.first_gates.back() / 4;
    }
    if (before == nullptr || before->core != gates.core) {
        graph.for_each_tile(gates.core->area, [&](int tile) { search.doubt_tile(tile); });
    }
    co_yield search.withdraw();
    co_yield search.settle();
}

}  // namespace muster::grid
