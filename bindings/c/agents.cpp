// A world's agents: adding, changing, placing and reading one.
#include "object.hpp"

using namespace muster;
using namespace muster::c;

static_assert(static_cast<int>(Status::stuck) == MUSTER_STATUS_STUCK);
static_assert(static_cast<int>(Mobility::external) == MUSTER_MOBILITY_EXTERNAL);

namespace {

AgentDef definition_from_c(const muster_agent_def_ex& def) {
    const muster_agent_def& base = def.base;
    return {.position = from_c(base.position),
            .radius = base.radius,
            .max_speed = base.max_speed,
            .max_accel = base.max_accel,
            .priority = base.priority,
            .mobility = up_to(Mobility::external, base.mobility, "mobility"),
            .solid = base.solid,
            .layers = base.layers,
            .group = Group{base.group},
            .movement_class = byte(base.movement_class, "movement_class"),
            .team = byte(def.team, "team"),
            .flies = def.flies,
            .user_data = def.user_data,
            .facing = from_c(def.facing),
            .turn_rate = def.turn_rate,
            .turn_radius = def.turn_radius};
}

muster_agent_def_ex definition_to_c(const AgentDef& def) {
    return {.base = {.position = to_c(def.position),
                     .radius = def.radius,
                     .max_speed = def.max_speed,
                     .max_accel = def.max_accel,
                     .priority = def.priority,
                     .mobility = static_cast<muster_mobility>(def.mobility),
                     .layers = def.layers,
                     .group = static_cast<uint32_t>(def.group),
                     .movement_class = def.movement_class,
                     .solid = def.solid},
            .user_data = def.user_data,
            .facing = to_c(def.facing),
            .turn_rate = def.turn_rate,
            .turn_radius = def.turn_radius,
            .team = def.team,
            .flies = def.flies};
}

muster_agent_state_ex state_of(const muster_world* world, muster_agent_id id) {
    const Agent agent = must(world_of(world).agent(from_c(id)));
    return {.base = {.position = to_c(agent.position),
                     .velocity = to_c(agent.velocity),
                     .facing = to_c(agent.facing),
                     .radius = agent.radius,
                     .max_speed = agent.max_speed,
                     .max_accel = agent.max_accel,
                     .group = static_cast<uint32_t>(agent.group),
                     .status = static_cast<muster_status>(agent.status)},
            .user_data = agent.user_data,
            .wished_velocity = to_c(agent.wished_velocity),
            .team = agent.team,
            .away = agent.away};
}

muster_agent_id add(muster_world* world, const muster_agent_def_ex& def) {
    return to_c(must(world_of(world).add_agent(definition_from_c(def))));
}

}  // namespace

muster_result muster_agent_defaults(muster_agent_def* out) {
    return give(out, [&] { return definition_to_c({}).base; });
}

muster_result muster_world_add_agent(muster_world* world, const muster_agent_def* def,
                                     muster_agent_id* out) {
    return give(out, [&] {
        muster_agent_def_ex whole{};
        whole.base = *need(def, "def");
        return add(world, whole);
    });
}

muster_result muster_world_add_agent_ex(muster_world* world, const muster_agent_def_ex* def,
                                        muster_agent_id* out) {
    return give(out, [&] { return add(world, *need(def, "def")); });
}

muster_result muster_world_definition(const muster_world* world, muster_agent_id id,
                                      muster_agent_def_ex* out) {
    return give(out, [&] { return definition_to_c(must(world_of(world).definition(from_c(id)))); });
}

muster_result muster_world_set_definition(muster_world* world, muster_agent_id id,
                                          const muster_agent_def_ex* def) {
    return call([&] {
        return world_of(world).set_definition(from_c(id), definition_from_c(*need(def, "def")));
    });
}

muster_result muster_world_put_away(muster_world* world, muster_agent_id id) {
    return call([&] { return world_of(world).put_away(from_c(id)); });
}

muster_result muster_world_bring_back(muster_world* world, muster_agent_id id,
                                      muster_place position) {
    return call([&] { return world_of(world).bring_back(from_c(id), from_c(position)); });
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

muster_result muster_world_shove(muster_world* world, muster_agent_id id, muster_vec2 velocity,
                                 float seconds) {
    return call([&] { return world_of(world).shove(from_c(id), from_c(velocity), seconds); });
}

muster_result muster_world_move_by(muster_world* world, muster_agent_id id, muster_vec2 offset) {
    return call([&] { return world_of(world).move_by(from_c(id), from_c(offset)); });
}

muster_result muster_world_agent(const muster_world* world, muster_agent_id id,
                                 muster_agent_state* out) {
    return give(out, [&] { return state_of(world, id).base; });
}

muster_result muster_world_agent_ex(const muster_world* world, muster_agent_id id,
                                    muster_agent_state_ex* out) {
    return give(out, [&] { return state_of(world, id); });
}
