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

}  // namespace

void Routes::save(ByteWriter& out) const {
    routes_.save(out, [&](const Route& route) {
        out(static_cast<const Request&>(route));
        if (route.stage != Stage::unplanned) {
            out(route.corridor.end());
            out.array(route.corridor.nodes());
        }
    });
    out(sorted_);
}

void Routes::load_route(ByteReader& in, RouteId id) {
    Route& route = routes_[id];
    in(static_cast<Request&>(route));
    const bool sound = check_point("", route.from) && check_point("", route.goal) &&
                       route.radius >= 0 && route.radius <= limits::max_radius &&
                       route.stage <= Stage::partial &&
                       (route.stage != Stage::unplanned || routes_.is_queued(id));
    if (!in.require(sound, "a route is invalid") || route.stage == Stage::unplanned) {
        return;
    }
    const auto end = in.read<Spot>();
    std::vector<std::uint32_t>& nodes = ways_[0];
    in.array(nodes);
    if (in.require(is_chain(*surface_, nodes, end) && route.progress.leg <= nodes.size() &&
                       route.progress.turn <= 2 * nodes.size(),
                   "a route does not fit the mesh")) {
        route.corridor.assign(*surface_, nodes, end);
    }
}

void Routes::load(ByteReader& in, const Routes& before) {
    fields_ = before.fields_;
    routes_.load(
        in, [&] { return blank(); }, [&](RouteId id) { load_route(in, id); });
    in.bounded(sorted_, 0U, static_cast<std::uint32_t>(routes_.queue().size()));
}

}  // namespace muster::navmesh
