// What the steering tests share.
#pragma once

#include <gtest/gtest.h>

#include <array>
#include <cmath>
#include <initializer_list>

#include "core/random.hpp"
#include "muster/flock.hpp"
#include "muster/terrain.hpp"
#include "support/must.hpp"

namespace muster {

using Kind = BehaviourKind;

inline constexpr std::array spaces{Space::plane, Space::volume};

/// A flock with shorthands that expect success.
struct Rig {
    explicit Rig(Space space = Space::plane) : flock(space) {
        must(flock.set_execution({.threads = 1}));
    }

    AgentId add(const SteeringDef& def, Vec3 position = {}, Vec3 velocity = {}) {
        return flock.add({position, velocity, flock.define(def).value()}).value();
    }
    AgentId add_coasting(Vec3 position, Vec3 velocity = {}, Group group = Group{1}) {
        return flock.add({.position = position, .velocity = velocity, .group = group}).value();
    }
    std::vector<AgentId> scatter(const SteeringDef& def, int count, Box3 box, int seed = 1) {
        const SteeringId id = flock.define(def).value();
        Random random(seed);
        std::vector<AgentId> ids(count);
        for (AgentId& added : ids) {
            const Vec3 position{random.between(box.min.x, box.max.x),
                                random.between(box.min.y, box.max.y),
                                random.between(box.min.z, box.max.z)};
            const Vec3 velocity{random.between(-1, 1), random.between(-1, 1),
                                random.between(-1, 1)};
            added = flock.add({position, velocity, id}).value();
        }
        return ids;
    }

    [[nodiscard]] Vec3 position(AgentId id) const { return flock.vehicle(id).value().position; }
    [[nodiscard]] Vec3 velocity(AgentId id) const { return flock.vehicle(id).value().velocity; }
    [[nodiscard]] Vec3 force(AgentId id, std::size_t behaviour) const {
        return flock.report(id).value().forces[behaviour];
    }

    template <class Watch>
    void run(float seconds, int rate, Watch after_each_step) {
        for (long left = std::lround(seconds * static_cast<float>(rate)); left > 0; --left) {
            must(flock.step(1 / static_cast<float>(rate)));
            after_each_step();
        }
    }
    void run(float seconds, int rate = 60) {
        run(seconds, rate, [] {});
    }
    void step() { run(1.0f / 60); }

    Flock flock;
};

inline SteeringDef only(const Behaviour& behaviour, const VehicleSettings& vehicle = {}) {
    return {.vehicle = vehicle, .behaviours = {behaviour}};
}

inline Terrain terrain_with(int width, int height, std::initializer_list<CellRect> walls) {
    Terrain terrain = Terrain::create(width, height).value();
    for (const CellRect& wall : walls) {
        must(terrain.set_cost(wall, Terrain::wall));
    }
    return terrain;
}

/// Whether a disc is clear of every wall.
inline bool stands_free(const Level& level, Vec3 position, float radius) {
    const auto nearest = level.nearest_standing(xy(position), radius, radius);
    return nearest && length(nearest->ground - xy(position)) < 1e-3f;
}

inline testing::AssertionResult is_near(Vec3 actual, Vec3 expected, float tolerance = 1e-3f) {
    if (length(actual - expected) <= tolerance) {
        return testing::AssertionSuccess();
    }
    return testing::AssertionFailure()
           << "(" << actual.x << ", " << actual.y << ", " << actual.z << ") is not within "
           << tolerance << " of (" << expected.x << ", " << expected.y << ", " << expected.z << ")";
}

}  // namespace muster
