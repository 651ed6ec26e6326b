// Finding a world's agents by where they are.
#include "object.hpp"

using namespace muster;
using namespace muster::c;

namespace {

AgentFilter filter_from_c(const muster_agent_filter* given) {
    AgentFilter filter;
    if (given == nullptr) {
        return filter;
    }
    if (given->has_group) {
        filter.group = Group{given->group};
    }
    if (given->has_team) {
        filter.team = byte(given->team, "team");
    }
    if (given->has_enemies_of) {
        filter.enemies_of = byte(given->enemies_of, "enemies_of");
    }
    if (given->has_min_height) {
        filter.min_height = given->min_height;
    }
    if (given->has_max_height) {
        filter.max_height = given->max_height;
    }
    return filter;
}

}  // namespace

muster_result muster_world_nearest(const muster_world* world, muster_vec2 point, uint32_t group,
                                   float range, muster_agent_id* out) {
    return give(out, [&] {
        const auto found = must(world_of(world).nearest(from_c(point), Group{group}, range));
        return to_c(found.value_or(AgentId{}));
    });
}

muster_result muster_world_find_in_circle(const muster_world* world, muster_vec2 centre,
                                          float radius, const muster_agent_filter* filter,
                                          muster_agent_hit out[], size_t capacity, size_t* count) {
    return call([&] {
        auto& hits = scratch<AgentHit>();
        must(world_of(world).find_in_circle(from_c(centre), radius, filter_from_c(filter), hits));
        copy_list(hits, out, capacity, count);
    });
}

muster_result muster_world_find_in_box(const muster_world* world, muster_box2 box,
                                       const muster_agent_filter* filter, muster_agent_hit out[],
                                       size_t capacity, size_t* count) {
    return call([&] {
        auto& hits = scratch<AgentHit>();
        must(world_of(world).find_in_box({from_c(box.min), from_c(box.max)}, filter_from_c(filter),
                                         hits));
        copy_list(hits, out, capacity, count);
    });
}

muster_result muster_world_find_along_ray(const muster_world* world, muster_vec2 from,
                                          muster_vec2 to, float radius,
                                          const muster_agent_filter* filter, muster_agent_hit out[],
                                          size_t capacity, size_t* count) {
    return call([&] {
        auto& hits = scratch<AgentHit>();
        must(world_of(world).find_along_ray(from_c(from), from_c(to), radius, filter_from_c(filter),
                                            hits));
        copy_list(hits, out, capacity, count);
    });
}
