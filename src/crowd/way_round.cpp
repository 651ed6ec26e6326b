// A* over points that ring the nearest immovable agents.
#include "crowd/way_round.hpp"

#include <algorithm>
#include <array>
#include <tuple>

namespace muster {
namespace {

constexpr std::size_t most_discs = 64;
constexpr float sight_in_radii = 50;
constexpr float root_half = 0.70710678f;
constexpr std::array<Vec2, 8> ring{{{1, 0},
                                    {root_half, root_half},
                                    {0, 1},
                                    {-root_half, root_half},
                                    {-1, 0},
                                    {-root_half, -root_half},
                                    {0, -1},
                                    {root_half, -root_half}}};
constexpr float ring_scale = 1.1f;  // The octagon's sides clear the circle, with a little to spare.
constexpr float unreached = 1e30f;

/// An immovable agent, grown by the walker's radius.
struct Disc {
    Vec2 centre;
    float radius;
    float distance;
    std::uint32_t slot;
    bool operator<(const Disc& other) const {
        return std::tie(distance, slot) < std::tie(other.distance, other.slot);
    }
};

struct Node {
    Vec2 at;
    float to_aim;
    float cost;
    Vec2 first;  ///< The first corner of the best way here.
    float first_cost;
    bool closed;
};

/// Moving away from a disc is always allowed, even from inside it.
bool blocks(const Disc& disc, Vec2 from, Vec2 to) {
    const Vec2 line = to - from;
    const float along = dot(disc.centre - from, line);
    if (along <= 0) {
        return false;
    }
    const Vec2 offset = disc.centre - from - line * std::min(1.0f, along / dot(line, line));
    return dot(offset, offset) < disc.radius * disc.radius;
}

class Search {
public:
    Search(const CrowdStep& step, std::size_t slot, Vec2 aim)
        : level_(step.navigator.level()),
          start_(step.bodies.place(slot)),
          aim_(aim),
          radius_(step.bodies.radius[slot]) {
        const Bodies& b = step.bodies;
        const float sight =
            std::min(sight_in_radii * radius_, length(aim - start_.ground) + 10 * radius_);
        step.grid.for_each_near(step.grid.tiers()[NeighbourGrid::fixed_tier], start_.ground, sight,
                                [&](std::uint32_t j) {
                                    const Disc disc{
                                        b.position(j), b.radius[j] + radius_,
                                        length(b.position(j) - start_.ground) - b.radius[j], j};
                                    // One that stands on the aim cannot be avoided, only walked up
                                    // to.
                                    if ((b.layers[j] & b.layers[slot]) != 0 &&
                                        disc.distance < sight && b.velocity(j) == Vec2{} &&
                                        std::abs(b.height[j] - start_.height) <= step.headroom &&
                                        length(disc.centre - aim) >= disc.radius) {
                                        keep_if_near(disc);
                                    }
                                });
    }

    [[nodiscard]] bool is_blocked(Vec2 from, Vec2 to) const {
        return std::any_of(discs_.begin(), discs_.begin() + disc_count_,
                           [&](const Disc& disc) { return blocks(disc, from, to); });
    }

    std::optional<WayRound> run() {
        place_nodes();
        const std::span nodes(nodes_.data(), node_count_);
        for (Node* node = &nodes[0]; node != nullptr; node = most_promising(nodes)) {
            node->closed = true;
            if (node != &nodes[0] && is_clear(node->at, aim_)) {
                return WayRound{node->first, node->cost + node->to_aim - node->first_cost};
            }
            for (Node& next : nodes) {
                const float cost = node->cost + length(next.at - node->at);
                if (!next.closed && cost < next.cost && is_clear(node->at, next.at)) {
                    // A corner that the walker is all but on counts as passed.
                    const bool first = node->cost < 0.5f * radius_;
                    next.cost = cost;
                    next.first = first ? next.at : node->first;
                    next.first_cost = first ? cost : node->first_cost;
                }
            }
        }
        return std::nullopt;
    }

private:
    void keep_if_near(const Disc& disc) {
        discs_[disc_count_++] = disc;
        std::push_heap(discs_.begin(), discs_.begin() + disc_count_);
        if (disc_count_ > most_discs) {
            std::pop_heap(discs_.begin(), discs_.begin() + disc_count_--);
        }
    }

    void place_nodes() {
        const std::span discs(discs_.data(), disc_count_);
        std::sort(discs.begin(), discs.end());
        nodes_[node_count_++] = {start_.ground, 0, 0, {}, 0, false};
        for (const Disc& disc : discs) {
            for (const Vec2 direction : ring) {
                const Vec2 at = disc.centre + direction * (disc.radius * ring_scale);
                if (std::ranges::none_of(discs, [&](const Disc& other) {
                        return length(other.centre - at) < other.radius;
                    })) {
                    nodes_[node_count_++] = {at, length(aim_ - at), unreached, {}, 0, false};
                }
            }
        }
    }

    [[nodiscard]] bool is_clear(Vec2 from, Vec2 to) const {
        return !is_blocked(from, to) &&
               !level_.sweep({from, start_.height}, unit(to - from, {1, 0}), length(to - from),
                             0.99f * radius_);
    }

    static Node* most_promising(std::span<Node> nodes) {
        Node* best = nullptr;
        for (Node& node : nodes) {
            if (!node.closed && node.cost < unreached &&
                (best == nullptr || node.cost + node.to_aim < best->cost + best->to_aim)) {
                best = &node;
            }
        }
        return best;
    }

    const Level& level_;
    Place start_;
    Vec2 aim_;
    float radius_;
    std::array<Disc, most_discs + 1> discs_;
    std::size_t disc_count_ = 0;
    std::array<Node, most_discs * ring.size() + 1> nodes_;
    std::size_t node_count_ = 0;
};

}  // namespace

std::optional<WayRound> find_way_round(const CrowdStep& step, std::size_t slot, Vec2 aim) {
    if (step.grid.tiers()[NeighbourGrid::fixed_tier].members == 0) {
        return std::nullopt;
    }
    Search search(step, slot, aim);
    return search.is_blocked(step.bodies.position(slot), aim) ? search.run() : std::nullopt;
}

}  // namespace muster
