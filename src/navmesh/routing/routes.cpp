#include "navmesh/routing/routes.hpp"

#include <tuple>

#include "navmesh/polygons/walls.hpp"

namespace muster::navmesh {
namespace {

/// A field settles about this many times the nodes that an A* does.
constexpr std::uint32_t min_sharers = 4;
/// Nodes that a step may settle, and more for each route. A search that has begun is finished.
constexpr std::size_t step_budget = 20'000;
constexpr std::size_t budget_per_route = 8;
/// Steps after a search before a change can bring on another, and more after a long one.
constexpr std::uint32_t least_rest = 30;
constexpr std::uint32_t work_for_a_step_of_rest = 200;

/// Whether a body at `end` touches its goal, which may lie against a wall.
bool reaches(const Surface& surface, Spot end, Place goal, float radius) {
    const float reach = std::max(radius, surface.agent_radius) + 0.1f;
    const float rise = place_of(surface, end).height - locate(surface, goal).height;
    return length(end.point - goal.ground) <= reach && std::abs(rise) < surface.headroom;
}

}  // namespace

RouteId Routes::open(Place from, Place goal, float radius, std::uint32_t sharers) {
    const RouteId id = routes_.open(
        {{from, goal, radius, sharers, Stage::unplanned, {}, from}, Corridor(&memory_)});
    routes_.enqueue(id);
    return id;
}

void Routes::close(RouteId id) {
    routes_.close(id, blank());
}

void Routes::replan(RouteId id, Place from) {
    routes_[id].from = routes_[id].at = from;
    routes_.enqueue(id);
}

Routes::Task Routes::task_for(RouteId id) const {
    const Surface& surface = *surface_;
    const Route& route = routes_[id];
    const Spot start = spot_of(surface, route.from);
    if (start.polygon == none) {
        return {id, start, start};
    }
    const auto on_island = [&](std::uint32_t polygon) {
        return surface.polygons[polygon].island == surface.polygons[start.polygon].island;
    };
    const auto end = nearest_standing(surface, route.goal, surface.clearance(route.radius),
                                      infinity, on_island, [](Spot) { return true; });
    return {id, start, end.value_or(start)};
}

bool Routes::plan_shared(Task& task, std::vector<std::uint32_t>& nodes) {
    const Route& route = routes_[task.id];
    if (route.sharers < min_sharers) {
        return false;
    }
    const Field::Answer answer = fields_->to(*surface_, task.end, surface_->clearance(route.radius))
                                     .way_from(*surface_, task.start, nodes);
    // Each pays its share of a fresh field, so that a warm cache changes no timing.
    task.work = answer.work / route.sharers + static_cast<std::uint32_t>(nodes.size());
    return answer.found;
}

void Routes::plan_alone(Task& task, std::vector<std::uint32_t>& nodes) const {
    const Route& route = routes_[task.id];
    LoneSearch& search =
        LoneSearch::start(*surface_, task.start, surface_->clearance(route.radius));
    if (!search.search(task.end, infinity)) {
        task.end = search.nearest_reached(route.goal);
    }
    search.way_to(task.end, nodes);
    task.work += search.work();
}

void Routes::accept(const Task& task, std::span<const std::uint32_t> nodes) {
    lay(task, nodes);
    routes_[task.id].is_in_doubt = 0;
    routes_[task.id].rested_at = clock_ + least_rest + task.work / work_for_a_step_of_rest;
}

void Routes::settle_doubts() {
    has_doubts_ = false;
    for (RouteId id = 0; id < routes_.size(); ++id) {
        const Route& route = routes_[id];
        if (is_open(id) && route.is_in_doubt != 0 && !routes_.is_queued(id)) {
            if (static_cast<std::int32_t>(clock_ - route.rested_at) >= 0) {
                replan(id, route.at);
            } else {
                has_doubts_ = true;
            }
        }
    }
}

void Routes::lay(const Task& task, std::span<const std::uint32_t> nodes) {
    Route& route = routes_[task.id];
    route.corridor.assign(*surface_, nodes, task.end);
    route.progress = {0, route.corridor.first_turn(*surface_, task.start.point, 0)};
    route.stage =
        reaches(*surface_, task.end, route.goal, route.radius) ? Stage::complete : Stage::partial;
}

void Routes::group_by_goal(std::span<RouteId> ids) {
    const auto goal_of = [&](RouteId id) {
        const Place& goal = routes_[id].goal;
        return std::tuple(goal.ground.x, goal.ground.y, goal.height);
    };
    std::ranges::sort(ids, {}, [&](RouteId id) { return std::tuple(goal_of(id), id); });
    while (!ids.empty()) {
        const auto group =
            std::span(ids.begin(), std::ranges::upper_bound(ids, goal_of(ids[0]), {}, goal_of));
        for (const RouteId id : group) {
            routes_[id].sharers = std::max<std::uint32_t>(routes_[id].sharers, group.size());
        }
        ids = ids.subspan(group.size());
    }
}

void Routes::work(Jobs& jobs) {
    ++clock_;
    if (has_doubts_) {
        settle_doubts();
    }
    const std::span<RouteId> queue = routes_.queue();
    group_by_goal(queue.subspan(sorted_));
    const std::size_t budget = step_budget + budget_per_route * routes_.size();
    std::size_t done = 0;
    for (std::size_t spent = 0; done < queue.size() && spent < budget;) {
        std::array<Task, batch_size> batch;
        std::size_t count = 0;
        while (count < batch_size && done < queue.size() && spent < budget) {
            const RouteId id = queue[done++];
            if (is_open(id)) {
                batch[count] = task_for(id);
                if (batch[count].start.polygon == none) {
                    // With no ground left at all, it waits for some.
                    routes_[id].stage = Stage::unplanned;
                    continue;
                }
                ways_[count].reserve(surface_->polygons.capacity());
                if (plan_shared(batch[count], ways_[count])) {
                    accept(batch[count], ways_[count]);
                    spent += batch[count].work;
                } else {
                    ++count;
                }
            }
        }
        jobs.run(count, [&](std::size_t i) { plan_alone(batch[i], ways_[i]); });
        lone_searches_ += count;
        for (std::size_t i = 0; i < count; ++i) {
            accept(batch[i], ways_[i]);
            spent += batch[i].work;
        }
    }
    sorted_ = static_cast<std::uint32_t>(queue.size() - done);
    routes_.dequeue_if([done, at = std::size_t{0}](RouteId) mutable { return at++ < done; });
}

void Routes::look_along(RouteId id, Place at, float distance, std::vector<Guidance>& ahead) const {
    Progress progress = routes_[id].progress;
    trace_guidance([&](Place from) { return guide(routes_[id], from, progress); }, at, distance,
                   ahead);
}

Guidance Routes::guide(const Route& route, Place at, Progress& progress) const {
    const Surface& surface = *surface_;
    if (route.stage < Stage::complete) {
        return {};
    }
    Guidance guidance = follow(surface, route.corridor, spot_of(surface, at),
                               surface.clearance(route.radius), progress);
    guidance.partial = route.stage == Stage::partial;
    return guidance;
}

}  // namespace muster::navmesh
