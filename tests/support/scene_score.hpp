// Runs a grid scene of solid agents, and says how well the crowd flowed.
#pragma once

#include "core/random.hpp"
#include "muster/scene.hpp"
#include "support/contact_check.hpp"

namespace muster::testing {

struct Score {
    int missing = 0;     ///< Agents that ended outside their goal's zone.
    double last_in = 0;  ///< Seconds until the last of the others had first entered it.
    double overlap = 0;  ///< Metres, at the worst.
    double in_wall = 0;
    double reversals_per_minute = 0;  ///< Turns of over 90° in a step, for each minute of moving.
    double ended = 0;  ///< Seconds until all stood still in their zones, or time was up.
};

struct Zone {
    Vec2 centre;
    float radius = 1e30f;  ///< Boundless, for an agent without a goal.
    double entered = -1;
};

inline std::vector<Zone> zones_of(const Scene& scene) {
    std::vector<Zone> zones;
    for (const SceneGroup& group : scene.groups) {
        const auto count = static_cast<float>(group.positions.size());
        for (std::size_t i = 0; i < group.positions.size(); ++i) {
            if (const auto* shared = std::get_if<order::Goal>(&group.order)) {
                zones.push_back(
                    {shared->point.ground, 0.5f + 1.35f * group.agent.radius * std::sqrt(count)});
            } else if (const auto* own = std::get_if<order::Goals>(&group.order)) {
                zones.push_back({own->points[i].ground, 0.5f});
            } else {
                zones.emplace_back();
            }
        }
    }
    return zones;
}

/// Moves each start by up to `reach` along each axis.
inline Scene jittered(Scene scene, std::uint64_t seed, float reach = 0.09f) {
    Random random(seed);
    for (SceneGroup& group : scene.groups) {
        for (Place& start : group.positions) {
            start.ground.x += random.between(-reach, reach);
            start.ground.y += random.between(-reach, reach);
        }
    }
    return scene;
}

inline Score score_scene(const Scene& scene) {
    World world = must(make_world(scene));
    must(world.set_execution({.threads = 1}));
    std::vector<Zone> zones = zones_of(scene);
    std::vector<Agent> before = read_agents(world);
    Score score;
    double reversals = 0;
    double moving_steps = 0;
    for (double still_for = 0; score.ended < scene.duration && still_for < 4;) {
        must(step_scene(scene, world));
        score.ended = static_cast<double>(world.step_count()) / scene.rate;
        const std::vector<Agent> agents = read_agents(world);
        score.overlap = std::max(score.overlap, deepest_overlap(agents));
        score.in_wall = std::max(score.in_wall, deepest_in_wall(*world.terrain(), agents));
        score.missing = 0;
        bool still = true;
        for (std::size_t i = 0; i < agents.size(); ++i) {
            const Vec2 velocity = agents[i].velocity;
            const bool moves = length(velocity) > 0.1f;
            const bool inside =
                length(agents[i].position.ground - zones[i].centre) <= zones[i].radius;
            moving_steps += moves ? 1 : 0;
            reversals +=
                moves && length(before[i].velocity) > 0.1f && dot(velocity, before[i].velocity) < 0
                    ? 1
                    : 0;
            still = still && inside && length(velocity) < 0.01f;
            score.missing += inside ? 0 : 1;
            zones[i].entered = inside && zones[i].entered < 0 ? score.ended : zones[i].entered;
        }
        still_for = still ? still_for + 1 / scene.rate : 0;
        before = agents;
    }
    score.last_in = std::ranges::max(zones, {}, &Zone::entered).entered;
    score.reversals_per_minute = reversals / std::max(moving_steps / scene.rate / 60, 1e-9);
    return score;
}

}  // namespace muster::testing
