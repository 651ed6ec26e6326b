// Seeded scenes that can be solved, over the whole range that the crowd is fitted for.
#pragma once

#include <array>
#include <string>

#include "muster/scene.hpp"

namespace muster::bench {

struct Trial {
    std::string name;
    Scene scene;  ///< On a grid.
    bool as_mesh = false;
    bool uneven = false;    ///< Each step is half to one and a half times the usual length.
    bool confined = false;  ///< Walls leave no room for a round gathering.
    bool has_vehicles = false;
};

inline constexpr std::array family_names{"rally",  "door",  "rooms",   "aisles",
                                         "bodies", "block", "junction"};

/// Its family is the seed's remainder.
Trial generate_trial(std::uint64_t seed);

inline constexpr std::array traffic_names{"yard", "gate", "town"};

/// The same with vehicles and formations.
Trial generate_traffic(std::uint64_t seed);

/// Moves each start by up to 9 cm along each axis.
Scene jittered(Scene scene, std::uint64_t seed);

/// The same ground as a navmesh, baked for the narrowest body.
NavMesh mesh_of(const Scene& scene);

}  // namespace muster::bench
