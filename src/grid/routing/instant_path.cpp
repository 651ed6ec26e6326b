#include "grid/routing/instant_path.hpp"

#include "grid/routing/node_search.hpp"
#include "grid/terrain/standing.hpp"

namespace muster::grid {
namespace {

/// A thread keeps the memory of a search of up to this many nodes: a few megabytes.
constexpr int most_kept_nodes = 100'000;

NodeSearch::Limits limits_for(const Ground& ground, Vec2 from, Vec2 to, float max_length) {
    // Steps are at most 9% longer than the taut way, and start and end a little off it.
    const float longest =
        std::min(max_length, 1e8f) * 1.09f + 2 * static_cast<float>(ground.span() + 2);
    const int weight = ground.prices().flat ? ground.prices().cheapest : 255;
    return {overlap(rect_around((from + to) * 0.5f, 0.5f * longest), ground.grid().rect()),
            static_cast<Cost>(longest) * weight * straight_cost};
}

/// Lends out the thread's search.
template <class Use>
auto with_search(Use use) {
    thread_local NodeSearch search;
    const auto result = use(search);
    if (search.expanded() > most_kept_nodes) {
        search = {};
    }
    return result;
}

bool find_nodes(const Ground& ground, Cell start, Cell last, const NodeSearch::Limits& limits,
                std::vector<Cell>& nodes) {
    return contains(limits.area, start) && with_search([&](NodeSearch& search) {
               if (search.run(ground, start, last, limits) != NodeSearch::Outcome::found) {
                   return false;
               }
               nodes.assign(1, start);
               search.append_way(last, nodes);
               return true;
           });
}

}  // namespace

std::optional<std::span<const Corner>> find_corners(const Ground& ground, Vec2 from, Vec2 to,
                                                    float radius, float max_length) {
    if (is_direct(ground, from, to, radius)) {
        return std::span<const Corner>();
    }
    thread_local Way way;
    const auto start = entry_node(ground, from);
    const auto last = entry_node(ground, to);
    if (!start || !last || ending_at(ground, *last, to, radius).partial ||
        !find_nodes(ground, *start, *last, limits_for(ground, from, to, max_length), way.nodes)) {
        return std::nullopt;
    }
    way.pull_taut(ground, radius);
    std::span<const Corner> corners = way.corners;
    if (corners.size() > 1 &&
        Sight(ground, corners[corners.size() - 2].point, radius).reaches(to)) {
        corners = corners.first(corners.size() - 1);
    }
    if (corners.size() > 1 && Sight(ground, from, radius).reaches(corners[1].point)) {
        corners = corners.subspan(1);
    }
    return corners;
}

std::optional<Vec2> nearest_reachable(const Ground& ground, Vec2 from, Vec2 to, float radius) {
    const auto start = entry_node(ground, from);
    const auto wanted = entry_node(ground, to);
    if (!start || !wanted) {
        return std::nullopt;
    }
    const Cell last = with_search([&](NodeSearch& search) {
        return search.run(ground, *start, *wanted, {ground.grid().rect()}) ==
                       NodeSearch::Outcome::found
                   ? *wanted
                   : search.nearest_reached(ground, to);
    });
    return ending_at(ground, last, to, radius).point;
}

}  // namespace muster::grid
