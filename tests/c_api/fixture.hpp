// A world of 32 by 32 metres, with agents at (4, 4) and (8, 4).
#pragma once

#include <deque>
#include <vector>

#include "spoil.hpp"

namespace c_api {

inline constexpr float dt = 1.0f / 60;

class CApi : public testing::Test {
protected:
    CApi() {
        ABUSE(terrain_create, {32, 32, 1}, nullptr, 0, &terrain);
        ABUSE(world_create, terrain, &world);
        ABUSE(agent_defaults, &def);
        a = add(4, 4);
        b = add(8, 4);
    }
    ~CApi() override {
        for (muster_object* object : owned) {
            muster_destroy(object);
        }
    }

    muster_object*& slot() { return owned.emplace_back(); }

    muster_agent_id add(float x, float y) {
        muster_agent_id id{};
        def.position = {x, y, 0};
        ABUSE(world_add_agent, world, &def, &id);
        return id;
    }

    muster_agent_state state(muster_agent_id id) {
        muster_agent_state now{};
        ABUSE(world_agent, world, id, &now);
        return now;
    }

    muster_agent_order order_of(muster_agent_id id) {
        muster_agent_order order{};
        ABUSE(world_order, world, id, &order);
        return order;
    }

    uint64_t run(int steps) {
        for (int step = 0; step < steps; ++step) {
            ABUSE(world_step, world, dt);
        }
        uint64_t hash = 0;
        ABUSE(world_state_hash, world, &hash);
        return hash;
    }

    std::vector<uint8_t> snapshot() {
        OK(world_snapshot(world, nullptr, 0, &count));
        std::vector<uint8_t> bytes(count);
        ABUSE(world_snapshot, world, bytes.data(), bytes.size(), &count);
        return bytes;
    }

    std::deque<muster_object*> owned;
    muster_terrain*& terrain = slot();
    muster_world*& world = slot();
    muster_agent_def def{};
    muster_agent_id a{};
    muster_agent_id b{};
    size_t count = 0;
};

}  // namespace c_api
