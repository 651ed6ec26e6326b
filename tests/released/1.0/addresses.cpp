// The functions of release 1.0 that had no overload. A game may take their addresses without a cast.
#include <muster/agent.hpp>
#include <muster/behaviour.hpp>
#include <muster/crowd_settings.hpp>
#include <muster/draw.hpp>
#include <muster/error.hpp>
#include <muster/evasion.hpp>
#include <muster/execution.hpp>
#include <muster/field_cache.hpp>
#include <muster/flock.hpp>
#include <muster/flow_field.hpp>
#include <muster/ids.hpp>
#include <muster/level.hpp>
#include <muster/level_file.hpp>
#include <muster/limits.hpp>
#include <muster/math.hpp>
#include <muster/navmesh.hpp>
#include <muster/panel.hpp>
#include <muster/parameters.hpp>
#include <muster/picture.hpp>
#include <muster/scene.hpp>
#include <muster/spatial.hpp>
#include <muster/squad.hpp>
#include <muster/steering.hpp>
#include <muster/terrain.hpp>
#include <muster/vehicle.hpp>
#include <muster/world.hpp>
#include <muster/world_evaders.hpp>
#include <muster/world_squads.hpp>
#include <muster/world_steering.hpp>

using namespace muster;

template <class... Functions>
void bind_to_script(Functions...);

using Bound = decltype(bind_to_script(
    &perp, &xyz, &xy, &Level::bounds, &Level::sweep, &Level::sees, &Level::nearest_standing,
    &Level::find_path, &Vehicle::side, &Vehicle::direction_to_local, &Vehicle::direction_to_world,
    &Vehicle::point_to_local, &Vehicle::point_to_world, &Vehicle::apply, &Target::at, &Target::of,
    &Target::nearest, &Target::seen, &usual_weight, &uses_parameter, &behaviour_names,
    &arbiter_names, &preset_names, &steering_preset, &palette, &escape_terms, &Evader::set_settings,
    &Evader::settings, &Evader::update, &simd_name, &Terrain::width, &Terrain::height,
    &Terrain::cell_size, &Terrain::cost, &Terrain::current, &Terrain::cell_at, &Terrain::centre,
    &Terrain::set_cost, &Terrain::set_current, &Terrain::movement_classes,
    &Terrain::add_movement_class, &Terrain::set_movement_class, &Terrain::field_settings,
    &Terrain::set_field_settings, &Terrain::draw, &Terrain::bounds, &Terrain::sweep, &Terrain::sees,
    &Terrain::nearest_standing, &Terrain::find_path, &FlowField::build, &FlowField::repair,
    &FlowField::generation, &FlowField::step_cost, &FlowField::integration, &FlowField::direction,
    &FlowField::next, &FlowField::reachable_count, &FlowField::sample, &FlowField::draw,
    &would_cut_off, &FieldCache::request, &FieldCache::move_goal, &FieldCache::update,
    &FieldCache::stats, &SteeringControls::define, &SteeringControls::redefine,
    &SteeringControls::undefine, &SteeringControls::definition, &SteeringControls::definitions,
    &SteeringControls::add_behaviour, &SteeringControls::add_field, &SteeringControls::steer,
    &SteeringControls::set_target, &SteeringControls::set_input, &SteeringControls::report,
    &SteeringControls::set_obstacles, &SteeringControls::obstacles,
    &SteeringControls::set_points_of_interest, &SteeringControls::set_settings,
    &SteeringControls::settings, &FlockView::project, &Flock::set_execution, &Flock::set_level,
    &Flock::add, &Flock::remove, &Flock::steer, &Flock::place, &Flock::step, &Flock::vehicle,
    &Flock::agent_count, &Flock::read_vehicles, &Flock::index_count, &Flock::draw, &load_terrain,
    &load_obj, &parse_obj, &NavMesh::bake, &NavMesh::adopt, &NavMesh::polygon_count,
    &NavMesh::agent_radius, &NavMesh::floor_at, &NavMesh::bounds, &NavMesh::sweep, &NavMesh::sees,
    &NavMesh::nearest_standing, &NavMesh::find_path, &World::set_execution, &World::set_settings,
    &World::settings, &World::add_agent, &World::remove_agent, &World::teleport, &World::place,
    &World::set_max_speed, &World::face, &World::move_to, &World::follow_route, &World::drive,
    &World::stop, &World::steering, &World::evaders, &World::squads, &World::step, &World::agent,
    &World::status, &World::events, &World::agent_count, &World::agents, &World::nearest,
    &World::index_count, &World::read_positions, &World::read_velocities, &World::read_heights,
    &World::level, &World::step_count, &World::step_times, &World::draw, &World::state_hash,
    &World::snapshot, &World::restore, &panel::show, &panel::choose_layers, &panel::show_times,
    &panel::View::to_screen, &panel::View::to_ground, &panel::View::visible, &panel::draw,
    &write_png, &GifWriter::create, &GifWriter::add_frame, &GifWriter::finish, &Squad::set_settings,
    &Squad::settings, &Squad::update, &load_scene, &parse_scene, &save_scene, &make_world,
    &step_scene, &scene_steps, &SpatialIndex::grid, &SpatialIndex::tree, &SpatialIndex::within,
    &SpatialIndex::nearest, &Evaders::agents, &Evaders::evasion, &Evaders::settings,
    &Evaders::set_settings, &Squads::targets, &Squads::soldiers, &Squads::may_fire, &Squads::order,
    &Squads::set_health, &Squads::settings, &Squads::set_settings, &Steering::steer));
