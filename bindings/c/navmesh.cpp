// Navmeshes. The functions exist in every build, so that one header and one binding serve all.
#include "object.hpp"

using namespace muster;
using namespace muster::c;

namespace {

#ifdef MUSTER_NAVMESH

muster_navmesh* bake(const MeshGeometry& geometry, const muster_settings* settings,
                     const MeshRules& rules) {
    const auto chosen = optional_settings<BakeSettings>(settings, "bake settings");
    return make<SharedMesh>(
        std::make_shared<NavMesh>(must(NavMesh::bake(geometry, chosen, rules))));
}

MeshGeometry read_obj(const char* path) {
    return must(load_obj(path));
}

World make_world(const SharedMesh& mesh) {
    return World(static_cast<const NavMesh&>(*mesh));
}

#else

[[noreturn]] void refuse_mesh() {
    refuse("this library was built without navmeshes", MUSTER_RESULT_UNSUPPORTED);
}

muster_navmesh* bake(const MeshGeometry&, const muster_settings*, const MeshRules&) {
    refuse_mesh();
}

MeshGeometry read_obj(const char*) {
    refuse_mesh();
}

World make_world(const SharedMesh&) {
    refuse_mesh();
}

#endif

template <class T>
std::vector<T> copy_of(const T* first, size_t count, const char* name) {
    const auto values = array(first, count, name);
    return {values.begin(), values.end()};
}

std::vector<MeshLink> mesh_links(const muster_mesh_link* first, size_t count) {
    std::vector<MeshLink> links;
    for (const auto& link : array(first, count, "links")) {
        links.push_back({from_c(link.from), from_c(link.to), link.two_way, link.extra_cost});
    }
    return links;
}

}  // namespace

World muster::c::world_on_mesh(const SharedMesh& mesh) {
    return make_world(mesh);
}

muster_result muster_navmesh_create(const muster_vec3 vertices[], size_t vertices_count,
                                    const uint32_t indices[], size_t indices_count,
                                    const uint8_t areas[], size_t areas_count,
                                    const float area_costs[], size_t area_costs_count,
                                    const muster_mesh_link links[], size_t links_count,
                                    const muster_settings* settings, muster_navmesh** out) {
    return give(out, [&] {
        const MeshGeometry geometry{from_c(vertices, vertices_count, "vertices"),
                                    copy_of(indices, indices_count, "indices"),
                                    copy_of(areas, areas_count, "areas")};
        return bake(
            geometry, settings,
            {copy_of(area_costs, area_costs_count, "area_costs"), mesh_links(links, links_count)});
    });
}

muster_result muster_navmesh_create_from_obj(const char* path, const muster_mesh_link links[],
                                             size_t links_count, const muster_settings* settings,
                                             muster_navmesh** out) {
    return give(out, [&] {
        return bake(read_obj(need(path, "path")), settings,
                    {.links = mesh_links(links, links_count)});
    });
}
