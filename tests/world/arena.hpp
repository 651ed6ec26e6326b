// A world for tests, which checks the promises after every step.
#pragma once

#include <gtest/gtest.h>

#include "support/contact_check.hpp"

namespace muster::testing {

/// The squeeze through a gap that fits exactly, in metres.
inline constexpr double wall_tolerance = 1e-4;

/// Agents of radius 0.5 and speed 2, at 60 steps a second, unless a test says otherwise.
struct Arena {
    explicit Arena(int width = 40, int height = 40) : world(must(Terrain::create(width, height))) {}

    AgentId add(Vec2 at, Mobility mobility = Mobility::walker) {
        return must(world.add_agent(
            {.position = at, .radius = 0.5f, .max_speed = 2, .mobility = mobility}));
    }
    AgentId send(Vec2 from, Vec2 to) {
        const AgentId id = add(from);
        must(world.move_to(id, to));
        return id;
    }
    void wall(CellRect area) { must(world.terrain()->set_cost(area, Terrain::wall)); }

    [[nodiscard]] Vec2 at(AgentId id) const { return world.agent(id)->position.ground; }
    [[nodiscard]] float speed(AgentId id) const { return length(world.agent(id)->velocity); }
    [[nodiscard]] Status status(AgentId id) const { return must(world.status(id)); }

    void step() {
        must(world.step(dt));
        events.insert(events.end(), world.events().begin(), world.events().end());
        if (keeps_promises) {
            const std::vector<Agent> agents = read_agents(world);
            keeps_promises = deepest_overlap(agents) == 0 &&
                             deepest_in_wall(*world.terrain(), agents) <= wall_tolerance;
            EXPECT_TRUE(keeps_promises) << "an overlap at step " << world.step_count();
        }
    }

    /// Steps until `done()`, and returns the seconds taken; or `limit`, if that comes first.
    template <class Done>
    float run_until(float limit, Done done) {
        for (int steps = 0; steps * dt < limit; ++steps) {
            if (done()) {
                return steps * dt;
            }
            step();
        }
        return limit;
    }
    void run(float seconds) {
        run_until(seconds, [] { return false; });
    }
    float time_to_arrive(AgentId id, float limit = 60) {
        return run_until(limit, [&] { return status(id) == Status::arrived; });
    }

    World world;
    float dt = 1.0f / 60;
    bool keeps_promises = true;  ///< Off while a test forces an overlap.
    std::vector<Event> events;
};

}  // namespace muster::testing
