// Worlds: the step, reads of all agents at once, and snapshots.
#include "object.hpp"

using namespace muster;
using namespace muster::c;

muster_result muster_world_create(const muster_level* level, muster_world** out) {
    return give(out, [&] {
        const auto* const mesh = find<NavMesh>(level);
        return make(mesh != nullptr ? World(*mesh) : World(terrain_of(level)));
    });
}

muster_result muster_world_step(muster_world* world, float dt) {
    return call([&] { return world_of(world).step(dt); });
}

muster_result muster_world_agent_count(const muster_world* world, size_t* out) {
    return give(out, [&] { return world_of(world).agent_count(); });
}

muster_result muster_world_agents(const muster_world* world, muster_agent_id out[], size_t capacity,
                                  size_t* count) {
    return give_list(out, capacity, count, [&] { return world_of(world).agents(); });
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

muster_result muster_world_read_facings(const muster_world* world, muster_vec2 values[],
                                        size_t values_count) {
    return call([&] {
        const World& w = world_of(world);
        return w.read_facings(in_place<Vec2>(values, values_count, w.index_count()));
    });
}

muster_result muster_world_read_statuses(const muster_world* world, muster_status values[],
                                         size_t values_count) {
    return call([&] {
        const World& w = world_of(world);
        const auto wide = buffer(values, values_count, w.index_count());
        // A status is one byte in C++ and four in C. The entry at a free index has to stay.
        constexpr Status no_agent{255};
        auto& narrow = scratch<Status>();
        narrow.resize(wide.size(), no_agent);
        must(w.read_statuses(narrow));
        for (size_t index = 0; index < wide.size(); ++index) {
            if (narrow[index] != no_agent) {
                wide[index] = static_cast<muster_status>(narrow[index]);
            }
        }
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
