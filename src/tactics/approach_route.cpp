#include "tactics/approach_route.hpp"

#include "muster/limits.hpp"

namespace muster::tactics {
namespace {

using Node = WalkGraph::Node;

constexpr std::size_t look_ahead = 6;  // Places.

/// Whether the straight way comes no nearer to the target than its berth, or than its own ends do.
bool keeps_berth(const Engagement& now, const Place& from, const Place& to) {
    const Vec2 start = now.offset(from);
    const Vec2 end = now.offset(to);
    const Vec2 line = end - start;
    const float share = std::clamp(-dot(start, line) / (dot(line, line) + 1e-9f), 0.0f, 1.0f);
    return !now.same_floor(from, now.target.position) ||
           length(start + line * share) >=
               0.95f * std::min({now.berth(), length(start), length(end)});
}

}  // namespace

void ApproachRoute::plan(Survey& survey, const Place& from, const Place& to, bool stealthy) {
    const Engagement& now = survey.now();
    WalkGraph& graph = survey.graph();
    clear();
    const Node start = graph.node_near(from);
    const Node end = graph.node_near(to);
    if (start == WalkGraph::none || end == WalkGraph::none) {
        return;
    }
    GraphSearch& search = survey.search();
    search.start();
    search.offer(start, {.cost = 0});
    for (Node node = search.take(); node != end; node = search.take()) {
        if (node == WalkGraph::none || search.settled().size() >= Survey::most_nodes) {
            return;
        }
        const float cost = search.label(node).cost;
        for (const WalkGraph::Step step : graph.steps(node)) {
            if (search.is_settled(step.to)) {
                continue;
            }
            const float risk =
                stealthy && survey.is_exposed(step.to) ? now.settings.exposure_cost : 0;
            search.offer(step.to, {cost + survey.cost_of(node, step) + risk * step.length, node},
                         length(graph.place(step.to).ground - to.ground));
        }
    }
    places_.reserve(most_places);
    Vec2 last = to.ground;
    for (Node node = end; node != WalkGraph::none; node = search.label(node).parent) {
        if (places_.size() == most_places) {
            places_.erase(places_.begin());
        }
        places_.push_back(graph.place(node));
        const Vec2 at = places_.back().ground;
        hidden_run_ = survey.is_exposed(node) ? 0 : hidden_run_ + length(at - last);
        last = at;
    }
}

void ApproachRoute::plan_shortest(const Level& level, const Soldier& soldier, const Place& to) {
    clear();
    if (!level.find_path(soldier.position, to, soldier.radius, limits::coordinate, places_)) {
        places_.clear();
    }
    places_.resize(std::min(places_.size(), most_places));
    std::ranges::reverse(places_);
}

Place ApproachRoute::follow(const Engagement& now, const Soldier& soldier,
                            const Place& destination) {
    const Place& at = soldier.position;
    const auto is_straight = [&](const Place& to) {
        return keeps_berth(now, at, to) && can_walk(now.level, at, to, 0.9f * soldier.radius);
    };
    // It looks only a little way on, or it would cut across what the route goes round.
    const float range = static_cast<float>(look_ahead) * 2.5f * now.widest;
    while (places_.size() > 1) {
        const Place& after = places_[places_.size() - 2];
        const bool is_passed = length(places_.back().ground - at.ground) < soldier.radius;
        if (!is_passed && !(length(after.ground - at.ground) < range && is_straight(after))) {
            break;
        }
        places_.pop_back();
    }
    const bool is_over =
        places_.empty() ||
        (places_.size() == 1 && length(destination.ground - places_[0].ground) < range);
    return is_over ? destination : places_.back();
}

}  // namespace muster::tactics
