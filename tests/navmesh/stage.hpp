// A world on a mesh that changes, which is held to the promises after every step.
#pragma once

#include <gtest/gtest.h>

#include "errands.hpp"
#include "muster/world_mesh.hpp"
#include "support/contact_check.hpp"
#include "support/mesh_levels.hpp"

namespace muster::testing {

struct Stage {
    explicit Stage(const NavMesh& mesh) : world(mesh) { must(world.set_execution({.threads = 1})); }

    AgentId send(const AgentDef& def, Place goal) {
        const AgentId id = must(world.add_agent(def));
        must(world.move_to(id, goal));
        return id;
    }
    /// In rows of five, a metre apart.
    std::vector<AgentId> send_block(AgentDef def, int count, Place goal) {
        std::vector<AgentId> ids;
        const Vec2 corner = def.position.ground;
        for (int k = 0; k < count; ++k) {
            const int row = k / 5;
            def.position.ground = corner + Vec2{static_cast<float>(row), static_cast<float>(k % 5)};
            ids.push_back(send(def, goal));
        }
        return ids;
    }
    [[nodiscard]] Place at(AgentId id) const { return world.agent(id)->position; }
    [[nodiscard]] std::ptrdiff_t count(Status status) const {
        return std::ranges::count(read_agents(world), status, &Agent::status);
    }

    void step() {
        must(world.step(mesh_dt));
        std::vector<Agent> walking;
        for (const AgentId id : world.agents()) {
            if (!world.mesh().link_of(id)) {
                walking.push_back(must(world.agent(id)));
            }
        }
        ASSERT_LT(deepest_floor_overlap(walking), 1e-4f) << world.step_count();
    }
    /// Until everyone has arrived. Returns the seconds taken.
    template <class Each>
    float finish(float limit, Each each_step) {
        int steps = 0;
        for (; count(Status::arrived) < std::ssize(world.agents()) && steps * mesh_dt < limit;
             ++steps) {
            step();
            each_step();
        }
        EXPECT_EQ(count(Status::arrived), std::ssize(world.agents()));
        return steps * mesh_dt;
    }
    float finish(float limit) {
        return finish(limit, [] {});
    }
    void run(float seconds) {
        for (int steps = 0; steps * mesh_dt < seconds; ++steps) {
            step();
        }
    }
    [[nodiscard]] std::vector<std::byte> snapshot() const {
        std::vector<std::byte> bytes;
        world.snapshot(bytes);
        return bytes;
    }

    World world;
};

inline void expect_error(const auto& result, const char* cause) {
    ASSERT_FALSE(result) << cause;
    EXPECT_NE(result.error().message.find(cause), std::string::npos) << result.error().message;
}

}  // namespace muster::testing
