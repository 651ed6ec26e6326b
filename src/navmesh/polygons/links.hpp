// Attaching off-mesh links to a surface that has been surveyed.
#pragma once

#include <span>
#include <string>

#include "muster/navmesh.hpp"
#include "navmesh/polygons/surface.hpp"

namespace muster::navmesh {

/// `name` is what an error calls it.
Result<> check_link(const MeshLink& link, const std::string& name);
Result<> check_area_cost(std::size_t area, float cost);
Result<> check_rules(const MeshRules& rules);

/// Fails if it is too far from the mesh.
Result<Spot> attach_end(const Surface& surface, Vec3 end, const std::string& name);
/// Its forward direction.
Result<Link> attach_link(const Surface& surface, const MeshLink& link, const std::string& name);
/// Attaches those of `link_defs` that have the first `count` ids.
Result<> attach_links(Surface& surface, std::size_t count);
void add_link(Surface& surface, Link link, std::uint32_t def);

/// For a ByteWriter or a ByteReader.
void link_fields(auto& io, auto& link) {
    io(link.from, link.to, link.two_way, link.extra_cost, link.kind, link.width, link.capacity,
       link.area);
}

}  // namespace muster::navmesh
