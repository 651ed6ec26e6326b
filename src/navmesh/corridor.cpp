#include "navmesh/corridor.hpp"

#include "navmesh/segment.hpp"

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

Turn::Kind kind_of(const Surface& surface, const Passage& passage) {
    if (passage.edge == none) {
        return Turn::Kind::link;
    }
    const bool same_cost = surface.polygons[passage.from].cost == surface.polygons[passage.to].cost;
    return same_cost ? Turn::Kind::tip : Turn::Kind::crossing;
}

}  // namespace

void Corridor::assign(const Surface& surface, std::span<const std::uint32_t> nodes, Spot end) {
    // Room to spare, so that a route that is planned again and again soon stops allocating.
    if (nodes.size() >= nodes_.capacity()) {
        nodes_.reserve(2 * nodes.size() + 8);
        onward_.reserve(2 * nodes_.capacity() + 1);
    }
    nodes_.assign(nodes.begin(), nodes.end());
    end_ = end;
    onward_.assign(last_turn() + 1, {last_turn(), 0});
    for (TurnId id = last_turn(); id-- > 0;) {
        const std::uint32_t leg = id / 2;
        const Turn here = turn(surface, id);
        const Vec2 from =
            here.kind == Turn::Kind::link ? surface.nodes[nodes[leg]].exit : here.tip.point;
        const TurnId next = first_turn(surface, from, leg + 1);
        onward_[id] = {next, surface.passage_of(nodes[leg]).toll + cost_by(surface, from, next)};
    }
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
    while (leg-- > 0) {
        if (polygon_of(surface, leg) == polygon) {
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
    return {Turn::Kind::tip, left ? portal.left : portal.right, left ? 1.0f : -1.0f, passage.from};
}

float Corridor::cost_by(const Surface& surface, Vec2 from, TurnId id) const {
    const Turn next = turn(surface, id);
    return length(next.tip.point - from) * surface.polygons[next.polygon].cost + onward_[id].cost;
}

}  // namespace muster::navmesh
