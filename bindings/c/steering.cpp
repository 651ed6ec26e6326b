// The steering of a world or of a flock, and flocks themselves.
#include "object.hpp"

using namespace muster;
using namespace muster::c;

namespace {

template <class Use>
muster_result control(muster_steering* steering, Use use) {
    return call([&] { return with_steering(steering, use); });
}

CustomBehaviour behaviour_of(muster_custom_behaviour function, void* user) {
    return [function, user](const SteeringView& seen) {
        const bool has_target = seen.target != nullptr;
        const muster_steering_view view{to_c(seen.self.id),
                                        to_c(seen.self.vehicle),
                                        has_target ? to_c(seen.target->vehicle) : muster_vehicle{},
                                        seen.max_speed,
                                        seen.time,
                                        has_target};
        muster_vec3 change{};
        function(&view, &change, user);
        return from_c(change);
    };
}

DirectionField field_of(muster_direction_field function, void* user) {
    return [function, user](Vec3 point) {
        const muster_vec3 position = to_c(point);
        muster_vec3 way{};
        function(&position, &way, user);
        return from_c(way);
    };
}

}  // namespace

muster_result muster_steering_define(muster_steering* steering, const muster_blend* blend,
                                     muster_steering_id* out) {
    return give(out, [&] {
        return to_c(must(with_steering(
            steering, [&](SteeringControls& s) { return s.define(blend_of(blend)); })));
    });
}

muster_result muster_steering_redefine(muster_steering* steering, muster_steering_id id,
                                       const muster_blend* blend) {
    return control(steering,
                   [&](SteeringControls& s) { return s.redefine(from_c(id), blend_of(blend)); });
}

muster_result muster_steering_undefine(muster_steering* steering, muster_steering_id id) {
    return control(steering, [&](SteeringControls& s) { return s.undefine(from_c(id)); });
}

muster_result muster_steering_add_behaviour(muster_steering* steering, const char* name,
                                            muster_custom_behaviour function, void* user) {
    return control(steering, [&](SteeringControls& s) {
        return s.add_behaviour(need(name, "name"), behaviour_of(need(function, "function"), user));
    });
}

muster_result muster_steering_add_field(muster_steering* steering, const char* name,
                                        muster_direction_field function, void* user) {
    return control(steering, [&](SteeringControls& s) {
        return s.add_field(need(name, "name"), field_of(need(function, "function"), user));
    });
}

muster_result muster_steering_steer(muster_steering* steering, muster_agent_id agent,
                                    muster_steering_id id) {
    return control(steering,
                   [&](SteeringControls& s) { return s.steer(from_c(agent), from_c(id)); });
}

muster_result muster_steering_set_target(muster_steering* steering, muster_agent_id agent,
                                         const muster_target* target) {
    return control(steering, [&](SteeringControls& s) {
        return s.set_target(from_c(agent), from_c(*need(target, "target")));
    });
}

muster_result muster_steering_set_input(muster_steering* steering, muster_agent_id agent,
                                        const char* name, float value) {
    return control(steering, [&](SteeringControls& s) {
        return s.set_input(from_c(agent), need(name, "name"), value);
    });
}

muster_result muster_steering_last_report(const muster_steering* steering, muster_agent_id agent,
                                          muster_steering_report* out) {
    return give(out, [&] {
        const SteeringReport report = must(
            with_steering(steering, [&](SteeringControls& s) { return s.report(from_c(agent)); }));
        return muster_steering_report{to_c(report.definition), report.state, to_c(report.force)};
    });
}

muster_result muster_steering_set_obstacles(muster_steering* steering,
                                            const muster_obstacle obstacles[],
                                            size_t obstacles_count) {
    return control(steering, [&](SteeringControls& s) {
        return s.set_obstacles(from_c(obstacles, obstacles_count, "obstacles"));
    });
}

muster_result muster_steering_set_points_of_interest(muster_steering* steering,
                                                     const muster_vec3 points[],
                                                     size_t points_count) {
    return control(steering, [&](SteeringControls& s) {
        return s.set_points_of_interest(from_c(points, points_count, "points"));
    });
}

muster_result muster_flock_create(muster_space space, muster_flock** out) {
    return give(out, [&] { return make(Flock(up_to(Space::volume, space, "space"))); });
}

muster_result muster_flock_set_level(muster_flock* flock, const muster_level* level) {
    return call([&] {
        std::shared_ptr<const Level> walls;
        if (const auto* const mesh = find<NavMesh>(level)) {
            walls = std::make_shared<NavMesh>(*mesh);
        } else if (level != nullptr) {
            walls = std::make_shared<Terrain>(terrain_of(level));
        }
        must(flock_of(flock).set_level(walls.get()));
        flock->walls = std::move(walls);
    });
}

muster_result muster_flock_add(muster_flock* flock, muster_vec3 position, muster_vec3 velocity,
                               muster_steering_id steering, uint32_t group, muster_agent_id* out) {
    return give(out, [&] {
        return to_c(must(flock_of(flock).add(
            {from_c(position), from_c(velocity), from_c(steering), Group{group}})));
    });
}

muster_result muster_flock_remove(muster_flock* flock, muster_agent_id id) {
    return call([&] { return flock_of(flock).remove(from_c(id)); });
}

muster_result muster_flock_place(muster_flock* flock, muster_agent_id id, muster_vec3 position,
                                 muster_vec3 velocity) {
    return call(
        [&] { return flock_of(flock).place(from_c(id), from_c(position), from_c(velocity)); });
}

muster_result muster_flock_step(muster_flock* flock, float dt) {
    return call([&] { return flock_of(flock).step(dt); });
}

muster_result muster_flock_agent_count(const muster_flock* flock, size_t* out) {
    return give(out, [&] { return flock_of(flock).agent_count(); });
}

muster_result muster_flock_index_count(const muster_flock* flock, size_t* out) {
    return give(out, [&] { return flock_of(flock).index_count(); });
}

muster_result muster_flock_read_vehicles(const muster_flock* flock, muster_vehicle values[],
                                         size_t values_count) {
    return call([&] {
        const Flock& f = flock_of(flock);
        return f.read_vehicles(in_place<Vehicle>(values, values_count, f.index_count()));
    });
}
