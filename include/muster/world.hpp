// A level with agents on it, which never overlap, keep out of walls, and arrive.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "muster/agent.hpp"
#include "muster/crowd_settings.hpp"
#include "muster/draw.hpp"
#include "muster/error.hpp"
#include "muster/execution.hpp"
#include "muster/formation.hpp"
#include "muster/terrain.hpp"

namespace muster {

class NavMesh;    // navmesh.hpp
class Steering;   // world_steering.hpp
class Evaders;    // world_evaders.hpp
class Squads;     // world_squads.hpp
class WorldMesh;  // world_mesh.hpp
class Navigator;
struct WorldState;

/// Where the last step's time went, in milliseconds.
struct StepTimes {
    double sort = 0;
    double decide = 0;       ///< Chasers, steering behaviours, evaders, squads and formations.
    double field_build = 0;  ///< Building and repairing fields and paths.
    double field_cache = 0;  ///< Finding, admitting and evicting them.
    double guide = 0;        ///< Sampling them.
    double solve = 0;        ///< Local movement: negotiating and constraining.
    double integrate = 0;
    double total = 0;
};

/// Two worlds share nothing. One thread at a time may change a world.
class World {
public:
    explicit World(Terrain terrain);
    explicit World(const NavMesh& mesh);
    World(World&& other) noexcept;
    World& operator=(World&& other) noexcept;
    ~World();

    Result<> set_execution(const Execution& execution);
    Result<> set_settings(const CrowdSettings& settings);
    [[nodiscard]] const CrowdSettings& settings() const;

    /// An agent that is put in a wall or on another agent walks clear of it.
    Result<AgentId> add_agent(const AgentDef& def);
    Result<> remove_agent(AgentId id);
    /// Jumps to `position`, at rest. An order stays in force; an idle agent now belongs there.
    Result<> teleport(AgentId id, Place position);
    /// Where an agent with Mobility::external is to be at the end of the next step.
    Result<> place(AgentId id, Place position);
    Result<> set_max_speed(AgentId id, float max_speed);
    /// Changes all but the position and the facing. The id and the order stay, though only a walker
    /// carries an order out. An agent that grows into a wall or another agent walks clear of it.
    Result<> set_definition(AgentId id, const AgentDef& def);
    /// Takes the agent off the level, with its id and its order. Nobody meets, finds or chases it.
    Result<> put_away(AgentId id);
    /// Ends that, like a teleport.
    Result<> bring_back(AgentId id, Place position);
    /// Adds a velocity that dies away, and that on open ground carries the agent as far as it would
    /// in `seconds`. Walls and agents stop it. The order goes on, and an idle agent stays there.
    Result<> shove(AgentId id, Vec2 velocity, float seconds = 0.25f);
    /// In the next step the agent moves by `offset`, as far as walls and agents allow, in place of
    /// its own walk. Calls add up. It keeps its order and its route.
    Result<> move_by(AgentId id, Vec2 offset);
    /// Holds the agent's facing. A zero vector lets it follow the movement again. A vehicle turns
    /// to it only while it stands, and if it can; one that is put away turns at once.
    Result<> face(AgentId id, Vec2 direction);

    // Orders. Each replaces the agent's last one.

    /// Agents that are sent to one point share a search, and gather round it.
    Result<> move_to(AgentId id, Place goal);
    /// Stops with its body `within` metres of the goal, or of the rectangle that reaches
    /// `half_size` to each side of it. Those who are blocked go round to the nearer free side.
    Result<> move_to_within(AgentId id, Place goal, float within, Vec2 half_size = {});
    Result<> follow_route(AgentId id, std::span<const Place> waypoints, bool loop = false);
    /// Adds to the route that the agent is on, or to its `move_to`. Any other order is replaced.
    Result<> append_waypoints(AgentId id, std::span<const Place> waypoints);
    /// How the agent is to face when it arrives, until its next order. Zero takes that back.
    Result<> set_end_facing(AgentId id, Vec2 direction);
    /// The members march as one, and form up with their middle on the goal. One that is given
    /// another order leaves the formation.
    Result<> march(std::span<const AgentId> members, Place goal, const Formation& formation = {});
    Result<> march(std::span<const AgentId> members, std::span<const Place> waypoints,
                   const Formation& formation = {});
    /// Holds a wished velocity in metres a second, subject to walls and the crowd.
    Result<> drive(AgentId id, Vec2 velocity);
    /// Heads for another agent, or for the nearest of a group, round any walls.
    Result<> seek(AgentId id, AgentId target);
    Result<> seek(AgentId id, Group targets);
    /// Like seek, but heads for where the target is going to be.
    Result<> pursue(AgentId id, AgentId target);
    Result<> pursue(AgentId id, Group targets);
    // These stop with the two bodies `within` metres of each other.
    Result<> seek(AgentId id, AgentId target, float within);
    Result<> seek(AgentId id, Group targets, float within);
    Result<> pursue(AgentId id, AgentId target, float within);
    Result<> pursue(AgentId id, Group targets, float within);
    /// Stops the agent dead. Others cannot move it, and go round.
    Result<> hold(AgentId id);
    /// Makes the agent idle where it stands.
    Result<> stop(AgentId id);

    // More orders, through light handles that last as long as the world. Each has its own header.

    Steering steering();
    Evaders evaders();
    Squads squads();

    /// Advances by `dt` seconds. The same calls give the same bits on every machine.
    Result<> step(float dt);

    [[nodiscard]] Result<Agent> agent(AgentId id) const;
    [[nodiscard]] Result<Status> status(AgentId id) const;
    /// With the position and facing that it has now, and the acceleration that a 0 stood for.
    [[nodiscard]] Result<AgentDef> definition(AgentId id) const;
    [[nodiscard]] Result<AgentOrder> order(AgentId id) const;
    /// Replaces `corners` with up to `most` of those that it is going to walk to, ending at its
    /// goal or its next waypoint. There are none while its way is not known.
    Result<> next_corners(AgentId id, std::size_t most, std::vector<Place>& corners) const;
    /// Metres to walk until its order ends or it is in range; nothing while its way is not known.
    [[nodiscard]] Result<std::optional<float>> distance_left(AgentId id) const;
    /// What happened in the last step, in order of id.
    [[nodiscard]] std::span<const Event> events() const;
    [[nodiscard]] std::size_t agent_count() const;
    /// Every agent, in order of `AgentId::index`.
    [[nodiscard]] std::vector<AgentId> agents() const;
    /// The member of `group` whose centre is nearest to `point`, if one is nearer than `range`
    /// metres, which may be infinite. It ignores walls and floors, and looks at every member.
    [[nodiscard]] Result<std::optional<AgentId>> nearest(Vec2 point, Group group,
                                                         float range) const;

    // Queries. Each replaces `hits` with the agents whose bodies touch a shape, nearest first.
    // Walls do not count. Any number of threads may ask at once.

    Result<> find_in_circle(Vec2 centre, float radius, const AgentFilter& filter,
                            std::vector<AgentHit>& hits) const;
    Result<> find_in_box(Box2 box, const AgentFilter& filter, std::vector<AgentHit>& hits) const;
    /// Slides a disc from one point to the other. A radius of 0 casts a ray.
    Result<> find_along_ray(Vec2 from, Vec2 to, float radius, const AgentFilter& filter,
                            std::vector<AgentHit>& hits) const;

    // Bulk reads. Each writes an agent's value at its `AgentId::index`, leaves the other entries
    // alone, and needs room for `index_count()` entries.

    [[nodiscard]] std::size_t index_count() const;
    Result<> read_positions(std::span<Vec2> out) const;
    Result<> read_velocities(std::span<Vec2> out) const;
    Result<> read_heights(std::span<float> out) const;
    Result<> read_facings(std::span<Vec2> out) const;
    Result<> read_statuses(std::span<Status> out) const;

    [[nodiscard]] const Level& level() const;
    /// Squads, evaders and steering ask this in place of Level::has_line_of_sight, unless it is
    /// empty. It is no part of a snapshot, and stays through `restore`.
    void set_line_of_sight(LineOfSight function);
    /// The grid, or null on a navmesh. Edit it between steps, and the agents find new ways.
    [[nodiscard]] Terrain* terrain();
    [[nodiscard]] const Terrain* terrain() const;
    /// For changes to a navmesh, and for its links.
    WorldMesh mesh();

    [[nodiscard]] std::uint64_t step_count() const;
    [[nodiscard]] const StepTimes& step_times() const;
    /// Appends the world's shapes to `list`.
    void draw(DrawList& list, const DrawOptions& options = {}) const;

    /// A hash of every agent's position, velocity and status, for finding desyncs.
    [[nodiscard]] std::uint64_t state_hash() const;
    /// Replaces `bytes` with the whole state. Reuse the vector, and nothing is allocated.
    void snapshot(std::vector<std::byte>& bytes) const;
    /// Goes on from a snapshot, bit for bit. A navmesh is not stored, but only its changes: the
    /// world needs the same one, and must have been given each tile that the snapshot has.
    Result<> restore(std::span<const std::byte> bytes);

private:
    explicit World(std::unique_ptr<Navigator> navigator);
    std::unique_ptr<WorldState> state_;
};

}  // namespace muster
