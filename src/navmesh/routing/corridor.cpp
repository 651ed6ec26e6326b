#include "navmesh/routing/corridor.hpp"

#include <bit>
#include <utility>

#include "navmesh/polygons/locate.hpp"
#include "navmesh/polygons/segment.hpp"

namespace muster::navmesh {
namespace {

/// The wedge of directions that pass through every portal so far.
class Funnel {
public:
    /// Narrows it by offsets to a portal's tips. Returns the turn that hides the portal, or `none`.
    TurnId narrow(Vec2 right, Vec2 left, TurnId id) {
        if (right_id_ != none) {
            // A wide portal can reach round behind the wedge, so one tip alone decides nothing.
            const bool past_left = cross(left_, right) > 0 && cross(right_, right) >= 0;
            const bool past_right = cross(right_, left) < 0 && cross(left_, left) <= 0;
            if (past_left || past_right) {
                return past_left ? left_id_ : right_id_;
            }
        }
        if (right_id_ == none || cross(right_, right) >= 0) {
            right_ = right;
            right_id_ = id;
        }
        if (left_id_ == none || cross(left_, left) <= 0) {
            left_ = left;
            left_id_ = id + 1;
        }
        return none;
    }

    /// The turn that hides a point, or `none`.
    [[nodiscard]] TurnId hider_of(Vec2 point) const {
        if (right_id_ == none) {
            return none;
        }
        const bool past_left = cross(left_, point) > 0;
        const bool past_right = cross(right_, point) < 0;
        if (past_left && past_right) {
            return left_id_ < right_id_ ? left_id_ : right_id_;
        }
        return past_left ? left_id_ : (past_right ? right_id_ : none);
    }

private:
    Vec2 right_;
    Vec2 left_;
    TurnId right_id_ = none;
    TurnId left_id_ = none;
};

float walking_cost(const Surface& surface, Vec2 from, const Turn& to) {
    return length(to.tip.point - from) * surface.polygons[to.polygon].cost;
}

Turn::Kind kind_of(const Surface& surface, const Passage& passage) {
    if (passage.edge == none) {
        return Turn::Kind::link;
    }
    const bool same_cost = surface.polygons[passage.from].cost == surface.polygons[passage.to].cost;
    return same_cost ? Turn::Kind::tip : Turn::Kind::crossing;
}

}  // namespace

void Corridor::assign(const Surface& surface, std::span<const std::uint32_t> nodes, Spot end) {
    // Few sizes, so that the memory of one corridor fits many others.
    nodes_.reserve(std::bit_ceil(nodes.size() + 1));
    onward_.reserve(2 * nodes_.capacity());
    nodes_.assign(nodes.begin(), nodes.end());
    end_ = end;
    end_place_ = place_of(surface, end);
    onward_.assign(last_turn() + 1, {});
    onward_.back().next = last_turn();
}

Vec2 Corridor::exit_of(const Surface& surface, TurnId id) const {
    const Turn here = turn(surface, id);
    return here.kind == Turn::Kind::link ? surface.nodes[nodes_[id / 2]].exit : here.tip.point;
}

Corridor::Onward Corridor::onward(const Surface& surface, TurnId id) const {
    // Goes out to a turn that is known, with `next` pointing back for now, and sums on the way
    // home.
    TurnId known = id;
    TurnId before = id;
    while (onward_[known].next == none) {
        onward_[known].next = std::exchange(before, known);
        known = first_turn(surface, exit_of(surface, known), known / 2 + 1);
    }
    while (known != id) {
        const TurnId here = std::exchange(before, onward_[before].next);
        const float toll = surface.passage_of(nodes_[here / 2]).toll;
        const float walk = walking_cost(surface, exit_of(surface, here), turn(surface, known));
        onward_[here] = {known, toll + walk + onward_[known].cost};
        known = here;
    }
    return onward_[id];
}

std::uint32_t Corridor::polygon_of(const Surface& surface, std::uint32_t leg) const {
    return leg < nodes_.size() ? surface.passage_of(nodes_[leg]).from : end_.polygon;
}

std::uint32_t Corridor::find_leg(const Surface& surface, std::uint32_t polygon,
                                 std::uint32_t leg) const {
    for (std::uint32_t ahead = leg; ahead <= nodes_.size(); ++ahead) {
        if (polygon_of(surface, ahead) == polygon) {
            return ahead;
        }
    }
    // A crossing or a link that has been taken is not gone back to: a new search does better.
    while (leg > 0 && kind_of(surface, surface.passage_of(nodes_[leg - 1])) == Turn::Kind::tip) {
        if (polygon_of(surface, --leg) == polygon) {
            return leg;
        }
    }
    return none;
}

TurnId Corridor::first_turn(const Surface& surface, Vec2 from, std::uint32_t leg) const {
    Funnel funnel;
    bool begun = false;
    for (; leg < nodes_.size(); ++leg) {
        const Passage& passage = surface.passage_of(nodes_[leg]);
        if (kind_of(surface, passage) != Turn::Kind::tip) {
            return std::min(funnel.hider_of(surface.nodes[nodes_[leg]].entry - from), 2 * leg);
        }
        const Edge& portal = surface.edges[passage.edge];
        const Vec2 right = portal.right.point - from;
        const Vec2 left = portal.left.point - from;
        // A portal that the point is on has been passed, and would give a wedge with no direction.
        begun = begun || length(offset_to({}, right, left)) > 2 * surface.tolerance();
        if (const TurnId hider = begun ? funnel.narrow(right, left, 2 * leg) : none;
            hider != none) {
            return hider;
        }
    }
    return std::min(funnel.hider_of(end_.point - from), last_turn());
}

Turn Corridor::turn(const Surface& surface, TurnId id) const {
    if (id == last_turn()) {
        return {Turn::Kind::end, {end_.point}, 0, end_.polygon};
    }
    const Node& node = surface.nodes[nodes_[id / 2]];
    const Passage& passage = surface.passages[node.passage];
    if (const Turn::Kind kind = kind_of(surface, passage); kind != Turn::Kind::tip) {
        return {kind, {node.entry}, 0, passage.from};
    }
    const Edge& portal = surface.edges[passage.edge];
    const bool left = id % 2 == 1;
    Tip tip = left ? portal.left : portal.right;
    if (tip.kind != Tip::Kind::corner) {
        tip.room = length(portal.left.point - portal.right.point);
    }
    return {Turn::Kind::tip, tip, left ? 1.0f : -1.0f, passage.from};
}

float Corridor::cost_by(const Surface& surface, Vec2 from, TurnId id) const {
    return walking_cost(surface, from, turn(surface, id)) + onward(surface, id).cost;
}

}  // namespace muster::navmesh
