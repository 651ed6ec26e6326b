// The engine in a snapshot.
#include <algorithm>

#include "core/check_limits.hpp"
#include "steering/engine.hpp"

namespace muster::steering {
namespace {

static_assert(sizeof(SteeredAgent) == 164 && sizeof(BehaviourMemory) == 216,
              "These are stored whole: a change needs a new snapshot version.");

/// Far above any acceleration that a definition can ask for, and far below overflow.
constexpr float huge = 1e15f;
constexpr double longest_run = 1e12;

/// Whether it lies in the plane, and is no longer than `limit`. False for NaN, here and below.
bool flat_within(Vec3 v, float limit) {
    return v.z == 0 && length(v) <= limit;
}

bool between(float value, float low, float high) {
    return value >= low && value <= high;
}

bool is_sound(const Vehicle& vehicle) {
    return flat_within(vehicle.position, 2 * limits::coordinate) &&
           flat_within(vehicle.velocity, 1.01f * limits::speed) &&
           flat_within(vehicle.forward, 1.01f) && length(vehicle.forward) > 0.99f &&
           vehicle.up == Vehicle{}.up;
}

bool is_sound(const SteeredAgent& steered, const Library& library) {
    return library.holds(steered.compiled) &&
           steered.state <
               std::max<std::size_t>(library.compiled(steered.compiled).def.states.size(), 1) &&
           is_sound(steered.vehicle) && between(steered.height, -huge, huge) &&
           between(steered.radius, 0, limits::max_radius) &&
           between(steered.max_speed, 0, limits::speed) && between(steered.max_accel, 0, huge) &&
           steered.guide <= Guide::stop_at &&
           flat_within(steered.push.drive,
                       steered.guide == Guide::off ? huge : 3 * limits::speed) &&
           between(steered.push.drag, 0, huge) && flat_within(steered.accel, huge) &&
           flat_within(steered.intent, 1.01f * limits::speed) &&
           between(steered.state_time, 0, huge) && flat_within(steered.wander, 1.01f) &&
           between(steered.reach, 0, huge);
}

bool is_sound(const BehaviourMemory& memory) {
    const WayRoundWalls& way = memory.detour;
    const auto near = [](Vec2 point) { return length(point) <= 4 * limits::coordinate; };
    return memory.target_kind < static_cast<std::uint32_t>(Target::Kind::group) &&
           check_target(memory.target()) && check_point("goal", memory.goal) &&
           std::all_of(memory.inputs.begin(), memory.inputs.end(),
                       [](float value) { return check_input(value).has_value(); }) &&
           way.count <= way.corners.size() && way.next <= way.count && near(way.goal) &&
           std::all_of(way.corners.begin(), way.corners.end(), near);
}

}  // namespace

void Engine::save(ByteWriter& out) const {
    out.write(time_);
    out.write(steps_);
    out.write_settings(settings);
    out.write_array(points_of_interest);
    out.write_array(surroundings.obstacles());
    library.save(out);
    out.write_array(agents_);
    out.write_array(memories_);
}

void Engine::load(ByteReader& in, const std::function<bool(AgentId)>& is_known) {
    time_ = in.read<double>();
    in.require(time_ >= 0 && time_ <= longest_run, "the steering clock is invalid");
    steps_ = in.read<std::uint64_t>();
    settings = in.read_settings<SteeringSettings>();
    in.read_array(points_of_interest);
    in.require(check_points_of_interest(points_of_interest).has_value(),
               "a point of interest is invalid");
    std::vector<Obstacle> obstacles;
    in.read_array(obstacles);
    in.require(surroundings.set_obstacles(obstacles).has_value(), "an obstacle is invalid");
    library.load(in);
    in.read_array(agents_);
    in.read_array(memories_);
    in.require(agents_.size() == memories_.size(), "the steered agents do not add up");
    std::size_t most_behaviours = 0;
    for (std::uint32_t at = 0; at < agents_.size() && in.ok(); ++at) {
        const SteeredAgent& steered = agents_[at];
        if (in.require(is_known(steered.id) && find(steered.id) == none &&
                           is_sound(steered, library) && is_sound(memories_[at]),
                       "a steered agent is invalid")) {
            note_place(at);
            ++library.entry(steered.compiled).users;
            most_behaviours =
                std::max(most_behaviours, library.compiled(steered.compiled).behaviours.size());
        }
    }
    fit_forces(most_behaviours);
}

Result<> check_points_of_interest(std::span<const Vec3> points) {
    MUSTER_TRY(check_at_most("points of interest", points.size(), limits::points_of_interest));
    for (const Vec3& point : points) {
        MUSTER_TRY(check_point("a point of interest", point));
    }
    return {};
}

}  // namespace muster::steering
