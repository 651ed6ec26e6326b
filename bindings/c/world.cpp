// Worlds: agents, orders, the step, reads and snapshots.
#include "object.hpp"

using namespace muster;
using namespace muster::c;

static_assert(static_cast<int>(Status::stuck) == MUSTER_STATUS_STUCK);
static_assert(static_cast<int>(Mobility::external) == MUSTER_MOBILITY_EXTERNAL);

muster_result muster_agent_defaults(muster_agent_def* out) {
    return give(out, [&] {
        const AgentDef d;
        return muster_agent_def{to_c(d.position), d.radius,
                                d.max_speed,      d.max_accel,
                                d.priority,       static_cast<muster_mobility>(d.mobility),
                                d.layers,         static_cast<uint32_t>(d.group),
                                d.movement_class, d.solid};
    });
}

muster_result muster_world_create(const muster_level* level, muster_world** out) {
    return give(out, [&] {
        const auto* const mesh = find<SharedMesh>(level);
        return make(mesh != nullptr ? world_on_mesh(*mesh) : World(terrain_of(level)));
    });
}

muster_result muster_world_add_agent(muster_world* world, const muster_agent_def* def,
                                     muster_agent_id* out) {
    return give(out, [&] {
        need(def, "def");
        const AgentDef agent{.position = from_c(def->position),
                             .radius = def->radius,
                             .max_speed = def->max_speed,
                             .max_accel = def->max_accel,
                             .priority = def->priority,
                             .mobility = up_to(Mobility::external, def->mobility, "mobility"),
                             .solid = def->solid,
                             .layers = def->layers,
                             .group = Group{def->group},
                             .movement_class = byte(def->movement_class, "movement_class")};
        return to_c(must(world_of(world).add_agent(agent)));
    });
}

muster_result muster_world_remove_agent(muster_world* world, muster_agent_id id) {
    return call([&] { return world_of(world).remove_agent(from_c(id)); });
}

muster_result muster_world_teleport(muster_world* world, muster_agent_id id,
                                    muster_place position) {
    return call([&] { return world_of(world).teleport(from_c(id), from_c(position)); });
}

muster_result muster_world_place(muster_world* world, muster_agent_id id, muster_place position) {
    return call([&] { return world_of(world).place(from_c(id), from_c(position)); });
}

muster_result muster_world_set_max_speed(muster_world* world, muster_agent_id id, float max_speed) {
    return call([&] { return world_of(world).set_max_speed(from_c(id), max_speed); });
}

muster_result muster_world_face(muster_world* world, muster_agent_id id, muster_vec2 direction) {
    return call([&] { return world_of(world).face(from_c(id), from_c(direction)); });
}

muster_result muster_world_move_to(muster_world* world, muster_agent_id id, muster_place goal) {
    return call([&] { return world_of(world).move_to(from_c(id), from_c(goal)); });
}

muster_result muster_world_follow_route(muster_world* world, muster_agent_id id,
                                        const muster_place waypoints[], size_t waypoints_count,
                                        bool loop) {
    return call([&] {
        return world_of(world).follow_route(from_c(id),
                                            from_c(waypoints, waypoints_count, "waypoints"), loop);
    });
}

muster_result muster_world_drive(muster_world* world, muster_agent_id id, muster_vec2 velocity) {
    return call([&] { return world_of(world).drive(from_c(id), from_c(velocity)); });
}

muster_result muster_world_seek(muster_world* world, muster_agent_id id, muster_agent_id target) {
    return call([&] { return world_of(world).seek(from_c(id), from_c(target)); });
}

muster_result muster_world_seek_group(muster_world* world, muster_agent_id id, uint32_t group) {
    return call([&] { return world_of(world).seek(from_c(id), Group{group}); });
}

muster_result muster_world_pursue(muster_world* world, muster_agent_id id, muster_agent_id target) {
    return call([&] { return world_of(world).pursue(from_c(id), from_c(target)); });
}

muster_result muster_world_pursue_group(muster_world* world, muster_agent_id id, uint32_t group) {
    return call([&] { return world_of(world).pursue(from_c(id), Group{group}); });
}

muster_result muster_world_stop(muster_world* world, muster_agent_id id) {
    return call([&] { return world_of(world).stop(from_c(id)); });
}

muster_result muster_world_step(muster_world* world, float dt) {
    return call([&] { return world_of(world).step(dt); });
}

muster_result muster_world_agent(const muster_world* world, muster_agent_id id,
                                 muster_agent_state* out) {
    return give(out, [&] {
        const Agent a = must(world_of(world).agent(from_c(id)));
        return muster_agent_state{to_c(a.position),
                                  to_c(a.velocity),
                                  to_c(a.facing),
                                  a.radius,
                                  a.max_speed,
                                  a.max_accel,
                                  static_cast<uint32_t>(a.group),
                                  static_cast<muster_status>(a.status)};
    });
}

muster_result muster_world_agent_count(const muster_world* world, size_t* out) {
    return give(out, [&] { return world_of(world).agent_count(); });
}

muster_result muster_world_agents(const muster_world* world, muster_agent_id out[], size_t capacity,
                                  size_t* count) {
    return give_list(out, capacity, count, [&] { return world_of(world).agents(); });
}

muster_result muster_world_nearest(const muster_world* world, muster_vec2 point, uint32_t group,
                                   float range, muster_agent_id* out) {
    return give(out, [&] {
        const auto found = must(world_of(world).nearest(from_c(point), Group{group}, range));
        return to_c(found.value_or(AgentId{}));
    });
}

muster_result muster_world_events(const muster_world* world, muster_agent_event out[],
                                  size_t capacity, size_t* count) {
    return give_list(out, capacity, count, [&] { return world_of(world).events(); });
}

muster_result muster_world_index_count(const muster_world* world, size_t* out) {
    return give(out, [&] { return world_of(world).index_count(); });
}

muster_result muster_world_read_positions(const muster_world* world, muster_vec2 values[],
                                          size_t values_count) {
    return call([&] {
        const World& w = world_of(world);
        return w.read_positions(in_place<Vec2>(values, values_count, w.index_count()));
    });
}

muster_result muster_world_read_velocities(const muster_world* world, muster_vec2 values[],
                                           size_t values_count) {
    return call([&] {
        const World& w = world_of(world);
        return w.read_velocities(in_place<Vec2>(values, values_count, w.index_count()));
    });
}

muster_result muster_world_read_heights(const muster_world* world, float values[],
                                        size_t values_count) {
    return call([&] {
        const World& w = world_of(world);
        return w.read_heights(buffer(values, values_count, w.index_count()));
    });
}

muster_result muster_world_step_count(const muster_world* world, uint64_t* out) {
    return give(out, [&] { return world_of(world).step_count(); });
}

muster_result muster_world_step_times(const muster_world* world, muster_step_times* out) {
    return give(out, [&] {
        const StepTimes& t = world_of(world).step_times();
        return muster_step_times{t.sort,  t.decide, t.field_build, t.field_cache,
                                 t.guide, t.solve,  t.integrate,   t.total};
    });
}

muster_result muster_world_state_hash(const muster_world* world, uint64_t* out) {
    return give(out, [&] { return world_of(world).state_hash(); });
}

muster_result muster_world_snapshot(const muster_world* world, uint8_t out[], size_t capacity,
                                    size_t* count) {
    return give_list(
        out, capacity, count, [&]() -> const auto& {
            auto& bytes = scratch<std::byte>();
            world_of(world).snapshot(bytes);
            return bytes;
        });
}

muster_result muster_world_restore(muster_world* world, const uint8_t bytes[], size_t bytes_count) {
    return call(
        [&] { return world_of(world).restore(std::as_bytes(array(bytes, bytes_count, "bytes"))); });
}
