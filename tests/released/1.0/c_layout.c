// Every struct, field and number of muster.h in release 1.0, where a pointer has 64 bits.
#include <muster/muster.h>

#define STRUCT(name, size, alignment) \
    _Static_assert(sizeof(name) == (size) && _Alignof(name) == (alignment), #name " has changed")
#define FIELD(name, field, type, offset)                                     \
    _Static_assert(offsetof(name, field) == (offset) &&                      \
                       _Generic(((name*)0)->field, type : 1, default : 0),   \
                   #name "." #field " has changed")
#define NUMBER(name, value) _Static_assert((name) == (value), #name " has changed")

STRUCT(muster_vec2, 8, 4);
FIELD(muster_vec2, x, float, 0);
FIELD(muster_vec2, y, float, 4);

STRUCT(muster_vec3, 12, 4);
FIELD(muster_vec3, x, float, 0);
FIELD(muster_vec3, y, float, 4);
FIELD(muster_vec3, z, float, 8);

STRUCT(muster_place, 12, 4);
FIELD(muster_place, x, float, 0);
FIELD(muster_place, y, float, 4);
FIELD(muster_place, height, float, 8);

STRUCT(muster_box2, 16, 4);
FIELD(muster_box2, min, muster_vec2, 0);
FIELD(muster_box2, max, muster_vec2, 8);

STRUCT(muster_box3, 24, 4);
FIELD(muster_box3, min, muster_vec3, 0);
FIELD(muster_box3, max, muster_vec3, 12);

STRUCT(muster_agent_id, 8, 4);
FIELD(muster_agent_id, index, uint32_t, 0);
FIELD(muster_agent_id, generation, uint32_t, 4);

STRUCT(muster_parameter, 48, 8);
FIELD(muster_parameter, name, const char*, 0);
FIELD(muster_parameter, unit, const char*, 8);
FIELD(muster_parameter, help, const char*, 16);
FIELD(muster_parameter, min, double, 24);
FIELD(muster_parameter, max, double, 32);
FIELD(muster_parameter, whole, bool, 40);

STRUCT(muster_cell, 8, 4);
FIELD(muster_cell, x, int32_t, 0);
FIELD(muster_cell, y, int32_t, 4);

STRUCT(muster_cell_rect, 16, 4);
FIELD(muster_cell_rect, x0, int32_t, 0);
FIELD(muster_cell_rect, y0, int32_t, 4);
FIELD(muster_cell_rect, x1, int32_t, 8);
FIELD(muster_cell_rect, y1, int32_t, 12);

STRUCT(muster_grid_size, 12, 4);
FIELD(muster_grid_size, width, int32_t, 0);
FIELD(muster_grid_size, height, int32_t, 4);
FIELD(muster_grid_size, cell_size, float, 8);

STRUCT(muster_mesh_link, 32, 4);
FIELD(muster_mesh_link, from, muster_vec3, 0);
FIELD(muster_mesh_link, to, muster_vec3, 12);
FIELD(muster_mesh_link, extra_cost, float, 24);
FIELD(muster_mesh_link, two_way, bool, 28);

STRUCT(muster_wall_hit, 16, 4);
FIELD(muster_wall_hit, distance, float, 0);
FIELD(muster_wall_hit, normal, muster_vec2, 4);
FIELD(muster_wall_hit, found, bool, 12);

STRUCT(muster_standing, 16, 4);
FIELD(muster_standing, place, muster_place, 0);
FIELD(muster_standing, found, bool, 12);

STRUCT(muster_field_sample, 24, 4);
FIELD(muster_field_sample, direction, muster_vec2, 0);
FIELD(muster_field_sample, aim, muster_vec2, 8);
FIELD(muster_field_sample, remaining, float, 16);
FIELD(muster_field_sample, found, bool, 20);

STRUCT(muster_agent_def, 48, 4);
FIELD(muster_agent_def, position, muster_place, 0);
FIELD(muster_agent_def, radius, float, 12);
FIELD(muster_agent_def, max_speed, float, 16);
FIELD(muster_agent_def, max_accel, float, 20);
FIELD(muster_agent_def, priority, int32_t, 24);
FIELD(muster_agent_def, mobility, muster_mobility, 28);
FIELD(muster_agent_def, layers, uint32_t, 32);
FIELD(muster_agent_def, group, uint32_t, 36);
FIELD(muster_agent_def, movement_class, int32_t, 40);
FIELD(muster_agent_def, solid, bool, 44);

STRUCT(muster_agent_state, 48, 4);
FIELD(muster_agent_state, position, muster_place, 0);
FIELD(muster_agent_state, velocity, muster_vec2, 12);
FIELD(muster_agent_state, facing, muster_vec2, 20);
FIELD(muster_agent_state, radius, float, 28);
FIELD(muster_agent_state, max_speed, float, 32);
FIELD(muster_agent_state, max_accel, float, 36);
FIELD(muster_agent_state, group, uint32_t, 40);
FIELD(muster_agent_state, status, muster_status, 44);

STRUCT(muster_agent_event, 12, 4);
FIELD(muster_agent_event, agent, muster_agent_id, 0);
FIELD(muster_agent_event, status, muster_status, 8);

STRUCT(muster_step_times, 64, 8);
FIELD(muster_step_times, sort, double, 0);
FIELD(muster_step_times, decide, double, 8);
FIELD(muster_step_times, field_build, double, 16);
FIELD(muster_step_times, field_cache, double, 24);
FIELD(muster_step_times, guide, double, 32);
FIELD(muster_step_times, solve, double, 40);
FIELD(muster_step_times, integrate, double, 48);
FIELD(muster_step_times, total, double, 56);

STRUCT(muster_target, 44, 4);
FIELD(muster_target, kind, muster_target_kind, 0);
FIELD(muster_target, point, muster_vec3, 4);
FIELD(muster_target, agent, muster_agent_id, 16);
FIELD(muster_target, group, uint32_t, 24);
FIELD(muster_target, offset, muster_vec3, 28);
FIELD(muster_target, perceived, bool, 40);

STRUCT(muster_behaviour_def, 116, 4);
FIELD(muster_behaviour_def, kind, muster_behaviour_kind, 0);
FIELD(muster_behaviour_def, target, muster_target, 4);
FIELD(muster_behaviour_def, other, muster_target, 48);
FIELD(muster_behaviour_def, region, muster_box3, 92);

STRUCT(muster_condition, 56, 4);
FIELD(muster_condition, target, muster_target, 0);
FIELD(muster_condition, min, float, 44);
FIELD(muster_condition, max, float, 48);
FIELD(muster_condition, fade, float, 52);

STRUCT(muster_steering_id, 8, 4);
FIELD(muster_steering_id, index, uint32_t, 0);
FIELD(muster_steering_id, generation, uint32_t, 4);

STRUCT(muster_obstacle, 28, 4);
FIELD(muster_obstacle, centre, muster_vec3, 0);
FIELD(muster_obstacle, radius, float, 12);
FIELD(muster_obstacle, half_size, muster_vec3, 16);

STRUCT(muster_vehicle, 48, 4);
FIELD(muster_vehicle, position, muster_vec3, 0);
FIELD(muster_vehicle, velocity, muster_vec3, 12);
FIELD(muster_vehicle, forward, muster_vec3, 24);
FIELD(muster_vehicle, up, muster_vec3, 36);

STRUCT(muster_steering_report, 24, 4);
FIELD(muster_steering_report, definition, muster_steering_id, 0);
FIELD(muster_steering_report, state, uint32_t, 8);
FIELD(muster_steering_report, force, muster_vec3, 12);

STRUCT(muster_steering_view, 128, 8);
FIELD(muster_steering_view, agent, muster_agent_id, 0);
FIELD(muster_steering_view, self, muster_vehicle, 8);
FIELD(muster_steering_view, target, muster_vehicle, 56);
FIELD(muster_steering_view, max_speed, float, 104);
FIELD(muster_steering_view, time, double, 112);
FIELD(muster_steering_view, has_target, bool, 120);

STRUCT(muster_threat, 24, 4);
FIELD(muster_threat, position, muster_place, 0);
FIELD(muster_threat, velocity, muster_vec2, 12);
FIELD(muster_threat, max_speed, float, 20);

STRUCT(muster_prey, 28, 4);
FIELD(muster_prey, position, muster_place, 0);
FIELD(muster_prey, facing, muster_vec2, 12);
FIELD(muster_prey, radius, float, 20);
FIELD(muster_prey, max_speed, float, 24);

STRUCT(muster_evasion, 20, 4);
FIELD(muster_evasion, velocity, muster_vec2, 0);
FIELD(muster_evasion, facing, muster_vec2, 8);
FIELD(muster_evasion, fleeing, bool, 16);

STRUCT(muster_soldier, 40, 4);
FIELD(muster_soldier, id, uint32_t, 0);
FIELD(muster_soldier, position, muster_place, 4);
FIELD(muster_soldier, velocity, muster_vec2, 16);
FIELD(muster_soldier, radius, float, 24);
FIELD(muster_soldier, max_speed, float, 28);
FIELD(muster_soldier, role, muster_role, 32);
FIELD(muster_soldier, health, float, 36);

STRUCT(muster_squad_target, 32, 4);
FIELD(muster_squad_target, position, muster_place, 0);
FIELD(muster_squad_target, velocity, muster_vec2, 12);
FIELD(muster_squad_target, facing, muster_vec2, 20);
FIELD(muster_squad_target, radius, float, 28);

STRUCT(muster_soldier_order, 40, 4);
FIELD(muster_soldier_order, velocity, muster_vec2, 0);
FIELD(muster_soldier_order, facing, muster_vec2, 8);
FIELD(muster_soldier_order, slot, int32_t, 16);
FIELD(muster_soldier_order, slot_position, muster_place, 20);
FIELD(muster_soldier_order, activity, muster_activity, 32);
FIELD(muster_soldier_order, in_slot, bool, 36);
FIELD(muster_soldier_order, clear_line, bool, 37);
FIELD(muster_soldier_order, may_fire, bool, 38);

STRUCT(muster_colour, 4, 1);
FIELD(muster_colour, r, uint8_t, 0);
FIELD(muster_colour, g, uint8_t, 1);
FIELD(muster_colour, b, uint8_t, 2);
FIELD(muster_colour, a, uint8_t, 3);

STRUCT(muster_shape, 36, 4);
FIELD(muster_shape, kind, muster_shape_kind, 0);
FIELD(muster_shape, colour, muster_colour, 4);
FIELD(muster_shape, a, muster_vec2, 8);
FIELD(muster_shape, b, muster_vec2, 16);
FIELD(muster_shape, c, muster_vec2, 24);
FIELD(muster_shape, radius, float, 32);

NUMBER(MUSTER_RESULT_OK, 0);
NUMBER(MUSTER_RESULT_INVALID_ARGUMENT, 1);
NUMBER(MUSTER_RESULT_STALE_ID, 2);
NUMBER(MUSTER_RESULT_LIMIT_EXCEEDED, 3);
NUMBER(MUSTER_RESULT_BAD_DATA, 4);
NUMBER(MUSTER_RESULT_IO, 5);
NUMBER(MUSTER_RESULT_UNSUPPORTED, 6);
NUMBER(MUSTER_RESULT_SHORT_BUFFER, 7);
NUMBER(MUSTER_RESULT_OUT_OF_MEMORY, 8);
NUMBER(MUSTER_RESULT_INTERNAL, 9);

NUMBER(MUSTER_SETTINGS_KIND_CROWD, 0);
NUMBER(MUSTER_SETTINGS_KIND_FIELD, 1);
NUMBER(MUSTER_SETTINGS_KIND_STEERING, 2);
NUMBER(MUSTER_SETTINGS_KIND_EVASION, 3);
NUMBER(MUSTER_SETTINGS_KIND_SQUAD, 4);
NUMBER(MUSTER_SETTINGS_KIND_VEHICLE, 5);
NUMBER(MUSTER_SETTINGS_KIND_PERCEPTION, 6);
NUMBER(MUSTER_SETTINGS_KIND_BAKE, 7);

NUMBER(MUSTER_COMPASS_EAST, 0);
NUMBER(MUSTER_COMPASS_SOUTH_EAST, 1);
NUMBER(MUSTER_COMPASS_SOUTH, 2);
NUMBER(MUSTER_COMPASS_SOUTH_WEST, 3);
NUMBER(MUSTER_COMPASS_WEST, 4);
NUMBER(MUSTER_COMPASS_NORTH_WEST, 5);
NUMBER(MUSTER_COMPASS_NORTH, 6);
NUMBER(MUSTER_COMPASS_NORTH_EAST, 7);

NUMBER(MUSTER_MOBILITY_WALKER, 0);
NUMBER(MUSTER_MOBILITY_IMMOVABLE, 1);
NUMBER(MUSTER_MOBILITY_EXTERNAL, 2);

NUMBER(MUSTER_STATUS_IDLE, 0);
NUMBER(MUSTER_STATUS_MOVING, 1);
NUMBER(MUSTER_STATUS_ARRIVED, 2);
NUMBER(MUSTER_STATUS_UNREACHABLE, 3);
NUMBER(MUSTER_STATUS_STUCK, 4);

NUMBER(MUSTER_BEHAVIOUR_KIND_SEEK, 0);
NUMBER(MUSTER_BEHAVIOUR_KIND_FLEE, 1);
NUMBER(MUSTER_BEHAVIOUR_KIND_ARRIVE, 2);
NUMBER(MUSTER_BEHAVIOUR_KIND_PURSUE, 3);
NUMBER(MUSTER_BEHAVIOUR_KIND_EVADE, 4);
NUMBER(MUSTER_BEHAVIOUR_KIND_WANDER, 5);
NUMBER(MUSTER_BEHAVIOUR_KIND_SEPARATION, 6);
NUMBER(MUSTER_BEHAVIOUR_KIND_COHESION, 7);
NUMBER(MUSTER_BEHAVIOUR_KIND_ALIGNMENT, 8);
NUMBER(MUSTER_BEHAVIOUR_KIND_AVOID_OBSTACLES, 9);
NUMBER(MUSTER_BEHAVIOUR_KIND_CONTAIN, 10);
NUMBER(MUSTER_BEHAVIOUR_KIND_FOLLOW_PATH, 11);
NUMBER(MUSTER_BEHAVIOUR_KIND_FOLLOW_FIELD, 12);
NUMBER(MUSTER_BEHAVIOUR_KIND_OFFSET_PURSUIT, 13);
NUMBER(MUSTER_BEHAVIOUR_KIND_INTERPOSE, 14);
NUMBER(MUSTER_BEHAVIOUR_KIND_HIDE, 15);
NUMBER(MUSTER_BEHAVIOUR_KIND_FOLLOW_LEADER, 16);
NUMBER(MUSTER_BEHAVIOUR_KIND_CUSTOM, 17);

NUMBER(MUSTER_ARBITER_WEIGHTED, 0);
NUMBER(MUSTER_ARBITER_PRIORITY, 1);
NUMBER(MUSTER_ARBITER_FUZZY, 2);
NUMBER(MUSTER_ARBITER_STATE_MACHINE, 3);

NUMBER(MUSTER_TARGET_KIND_OWN, 0);
NUMBER(MUSTER_TARGET_KIND_POINT, 1);
NUMBER(MUSTER_TARGET_KIND_AGENT, 2);
NUMBER(MUSTER_TARGET_KIND_GROUP, 3);

NUMBER(MUSTER_SPACE_PLANE, 0);
NUMBER(MUSTER_SPACE_VOLUME, 1);

NUMBER(MUSTER_ROLE_TANK, 0);
NUMBER(MUSTER_ROLE_ASSAULT, 1);
NUMBER(MUSTER_ROLE_ASSASSIN, 2);
NUMBER(MUSTER_ROLE_SNIPER, 3);

NUMBER(MUSTER_ACTIVITY_ADVANCING, 0);
NUMBER(MUSTER_ACTIVITY_FIRING, 1);
NUMBER(MUSTER_ACTIVITY_RELOADING, 2);
NUMBER(MUSTER_ACTIVITY_COVERING, 3);
NUMBER(MUSTER_ACTIVITY_SIDESTEPPING, 4);
NUMBER(MUSTER_ACTIVITY_RESERVE, 5);

NUMBER(MUSTER_DRAW_LAYERS_LEVEL, 1);
NUMBER(MUSTER_DRAW_LAYERS_FIELD_COST, 2);
NUMBER(MUSTER_DRAW_LAYERS_FIELD_INTEGRATION, 4);
NUMBER(MUSTER_DRAW_LAYERS_FIELD_DIRECTION, 8);
NUMBER(MUSTER_DRAW_LAYERS_GOALS, 16);
NUMBER(MUSTER_DRAW_LAYERS_AGENTS, 32);
NUMBER(MUSTER_DRAW_LAYERS_FORCES, 64);
NUMBER(MUSTER_DRAW_LAYERS_ESCAPE, 128);
NUMBER(MUSTER_DRAW_LAYERS_SLOTS, 256);
NUMBER(MUSTER_DRAW_LAYERS_FIRE, 512);
NUMBER(MUSTER_DRAW_LAYERS_USUAL, 817);

NUMBER(MUSTER_SHAPE_KIND_DISC, 0);
NUMBER(MUSTER_SHAPE_KIND_CIRCLE, 1);
NUMBER(MUSTER_SHAPE_KIND_LINE, 2);
NUMBER(MUSTER_SHAPE_KIND_ARROW, 3);
NUMBER(MUSTER_SHAPE_KIND_BOX, 4);
NUMBER(MUSTER_SHAPE_KIND_TRIANGLE, 5);
