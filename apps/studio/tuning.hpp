// Carries what the panel tunes between a running world and its scene. Failures are thrown.
#pragma once

#include "muster/scene.hpp"

namespace muster::studio {

/// Writes the world's settings into the scene.
void read_tuning(World& world, Scene& scene);
/// Gives a scene, and the world that plays it, the settings and blends of `from`.
void copy_tuning(const Scene& from, Scene& scene, World& world);
/// The world's definition of the blend's name, which is defined if there is none.
SteeringId find_or_define(World& world, const SteeringDef& blend);

}  // namespace muster::studio
