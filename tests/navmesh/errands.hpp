// Crowds on a mesh, and a check of the promises. The benchmark uses these too.
#pragma once

#include <algorithm>
#include <vector>

#include "core/random.hpp"
#include "muster/navmesh.hpp"
#include "muster/world.hpp"
#include "support/must.hpp"

namespace muster::testing {

inline constexpr float mesh_dt = 1.0f / 30;

struct Errand {
    Place start;
    Place goal;
};

inline Place random_place(const NavMesh& mesh, Random& random, float radius) {
    const Box2 box = mesh.bounds();
    while (true) {
        const Place tried{random.between(box.min.x, box.max.x),
                          random.between(box.min.y, box.max.y), random.between(-5, 25)};
        if (const auto place = mesh.nearest_standing(tried, radius, 0)) {
            return *place;
        }
    }
}

/// Places that lie apart, and from which `hub` can be reached.
inline std::vector<Place> scatter(const NavMesh& mesh, Random& random, Place hub, std::size_t count,
                                  float radius) {
    std::vector<Place> places;
    std::vector<Place> corners;
    while (places.size() < count) {
        const Place place = random_place(mesh, random, radius);
        const auto is_close = [&](Place other) {
            return length(other.ground - place.ground) < 3 * radius;
        };
        if (std::ranges::none_of(places, is_close) &&
            mesh.find_path(place, hub, radius, 1e9f, corners)) {
            places.push_back(place);
        }
    }
    return places;
}

/// A place in the largest connected part of the mesh, as far as a sample shows.
inline Place find_hub(const NavMesh& mesh, Random& random, float radius) {
    std::vector<Place> sample(24);
    std::ranges::generate(sample, [&] { return random_place(mesh, random, radius); });
    std::vector<Place> corners;
    return std::ranges::max(sample, {}, [&](Place hub) {
        return std::ranges::count_if(
            sample, [&](Place from) { return mesh.find_path(from, hub, radius, 1e9f, corners); });
    });
}

/// `count` agents that take turns at `goal_count` goals.
inline std::vector<Errand> random_errands(const NavMesh& mesh, std::uint64_t seed,
                                          std::size_t count, std::size_t goal_count,
                                          float radius = 0.4f) {
    Random random(seed);
    const Place hub = find_hub(mesh, random, radius);
    const std::vector<Place> goals = scatter(mesh, random, hub, goal_count, radius);
    std::vector<Errand> errands;
    for (const Place start : scatter(mesh, random, hub, count, radius)) {
        errands.push_back({start, goals[errands.size() % goal_count]});
    }
    return errands;
}

inline World send_out(const NavMesh& mesh, const std::vector<Errand>& errands,
                      float radius = 0.4f) {
    World world(mesh);
    must(world.set_execution({.threads = 1}));
    for (const Errand& errand : errands) {
        const AgentId id = world.add_agent({.position = errand.start, .radius = radius}).value();
        must(world.move_to(id, errand.goal));
    }
    return world;
}

struct Outcome {
    std::size_t arrived = 0;
    int steps = 0;
    int off_mesh = 0;   ///< Summed over agents and steps.
    float overlap = 0;  ///< The deepest, in metres.
};

/// Of agents that are less than a body's height apart.
inline float deepest_floor_overlap(std::vector<Agent> agents) {
    const auto left = [](const Agent& agent) { return agent.position.ground.x - agent.radius; };
    std::ranges::sort(agents, {}, left);
    float deepest = 0;
    for (auto a = agents.begin(); a != agents.end(); ++a) {
        for (auto b = a + 1; b != agents.end() && left(*b) < left(*a) + 2 * a->radius; ++b) {
            if (std::abs(a->position.height - b->position.height) < 1.8f) {
                const float distance = length(a->position.ground - b->position.ground);
                deepest = std::max(deepest, a->radius + b->radius - distance);
            }
        }
    }
    return deepest;
}

/// Steps until everyone has arrived, or for `seconds`. `on_mesh(place)` is the judge of that.
template <class OnMesh>
Outcome watch(World& world, float seconds, OnMesh on_mesh) {
    const std::vector<AgentId> ids = world.agents();
    std::vector<Agent> agents(ids.size());
    Outcome outcome;
    for (; outcome.arrived < ids.size() && outcome.steps * mesh_dt < seconds; ++outcome.steps) {
        must(world.step(mesh_dt));
        std::ranges::transform(ids, agents.begin(), [&](AgentId id) { return *world.agent(id); });
        outcome.arrived = std::ranges::count(agents, Status::arrived, &Agent::status);
        outcome.off_mesh += std::ranges::count_if(
            agents, [&](const Agent& agent) { return !on_mesh(agent.position); });
        outcome.overlap = std::max(outcome.overlap, deepest_floor_overlap(agents));
    }
    return outcome;
}

}  // namespace muster::testing
