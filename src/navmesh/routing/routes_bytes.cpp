// Routes in a snapshot. Fields are not stored, because they give the same answers when made again.
#include "core/check.hpp"
#include "muster/limits.hpp"
#include "navmesh/routing/routes.hpp"

namespace muster::navmesh {
namespace {

bool is_chain(const Surface& surface, std::span<const std::uint32_t> nodes, Spot end) {
    if (end.polygon >= surface.polygons.size() || !check_point("", end.point)) {
        return false;
    }
    std::uint32_t polygon = end.polygon;
    for (auto node = nodes.rbegin(); node != nodes.rend(); ++node) {
        if (*node >= surface.nodes.size() || surface.passage_of(*node).to != polygon) {
            return false;
        }
        polygon = surface.passage_of(*node).from;
    }
    return nodes.size() <= surface.nodes.size();
}

/// Whether `ids` lists, once each, just the routes for which `belongs` holds.
template <class Route, class Belongs>
bool lists_just(std::vector<RouteId> ids, const std::vector<Route>& routes, Belongs belongs) {
    std::ranges::sort(ids);
    std::vector<RouteId> expected;
    for (RouteId id = 0; id < routes.size(); ++id) {
        if (belongs(routes[id])) {
            expected.push_back(id);
        }
    }
    return ids == expected;
}

}  // namespace

void Routes::save(ByteWriter& out) const {
    out.write(static_cast<std::uint32_t>(routes_.size()));
    for (const Route& route : routes_) {
        out.write<Request>(route);
        if (route.stage >= Stage::complete) {
            out.write(route.corridor.end());
            out.write_array(route.corridor.nodes());
        }
    }
    out.write_array(free_);
    out.write_array(queue_);
    out.write(sorted_);
}

void Routes::load_route(ByteReader& in, Route& route) {
    static_cast<Request&>(route) = in.read<Request>();
    const bool sound = check_point("", route.from) && check_point("", route.goal) &&
                       route.radius >= 0 && route.radius <= limits::max_radius &&
                       route.stage <= Stage::partial && route.queued <= 1 &&
                       (route.stage != Stage::unplanned || route.queued == 1);
    if (!in.require(sound, "a route is invalid") || route.stage < Stage::complete) {
        return;
    }
    const auto end = in.read<Spot>();
    std::vector<std::uint32_t>& nodes = ways_[0];
    in.read_array(nodes);
    if (in.require(is_chain(*surface_, nodes, end) && route.progress.leg <= nodes.size() &&
                       route.progress.turn <= 2 * nodes.size(),
                   "a route does not fit the mesh")) {
        route.corridor.assign(*surface_, nodes, end);
    }
}

void Routes::load(ByteReader& in, const Routes& before) {
    fields_ = before.fields_;
    const std::uint32_t count = in.read_count(sizeof(Request));
    routes_.reserve(count);
    free_.reserve(count);
    queue_.reserve(count);
    while (routes_.size() < count) {
        load_route(in, routes_.emplace_back(Route{{}, Corridor(&memory_)}));
    }
    in.read_array(free_);
    in.read_array(queue_);
    sorted_ = in.read<std::uint32_t>();
    in.require(
        lists_just(free_, routes_, [](const Route& r) { return r.stage == Stage::closed; }) &&
            lists_just(queue_, routes_, [](const Route& r) { return r.queued == 1; }) &&
            sorted_ <= queue_.size(),
        "the lists of routes do not agree");
}

}  // namespace muster::navmesh
