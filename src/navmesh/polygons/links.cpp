#include "navmesh/polygons/links.hpp"

#include <string>

#include "core/check.hpp"
#include "navmesh/polygons/count_limit.hpp"
#include "navmesh/polygons/locate.hpp"

namespace muster::navmesh {
namespace {

Result<Spot> attach(const Surface& surface, Vec3 end, const std::string& name) {
    constexpr float reach = 2;
    const auto spot = best_spot(surface, {end.x, end.z, end.y}, reach, [&](Spot nearest) {
        const float rise = place_of(surface, nearest).height - end.y;
        return std::abs(rise) <= reach ? std::optional(nearest) : std::nullopt;
    });
    if (!spot) {
        return fail(ErrorCode::invalid_argument,
                    name + " is more than " + number_text(reach) + " m from the mesh");
    }
    return *spot;
}

}  // namespace

Result<> check_links(std::span<const MeshLink> links) {
    MUSTER_TRY(check_count("links", links.size(), limits::mesh_links));
    for (std::size_t i = 0; i < links.size(); ++i) {
        const std::string name = " of link " + std::to_string(i);
        MUSTER_TRY(check_point("the start" + name, links[i].from));
        MUSTER_TRY(check_point("the end" + name, links[i].to));
        MUSTER_TRY(check_range("the extra cost" + name, links[i].extra_cost, 0, 1e6));
    }
    return {};
}

Result<> add_links(Surface& surface, std::span<const MeshLink> links) {
    for (std::size_t i = 0; i < links.size(); ++i) {
        const MeshLink& link = links[i];
        auto from = attach(surface, link.from, "the start of link " + std::to_string(i));
        auto to = attach(surface, link.to, "the end of link " + std::to_string(i));
        MUSTER_TRY(from);
        MUSTER_TRY(to);
        const float cost = length(link.to - link.from) * surface.cheapest + link.extra_cost;
        add_link(surface, {*from, *to, cost}, link.two_way);
    }
    return {};
}

void add_link(Surface& surface, Link link, bool two_way) {
    for (Spot* const end : {&link.from, &link.to}) {
        *end = nearest_in(surface, end->polygon, end->point);
    }
    // Searches, and walkers who see their goal, rely on nothing being cheaper than a straight walk.
    link.cost = std::max(link.cost, length(link.to.point - link.from.point) * surface.cheapest);
    surface.links.push_back(link);
    if (two_way) {
        surface.links.push_back({link.to, link.from, link.cost});
    }
}

}  // namespace muster::navmesh
