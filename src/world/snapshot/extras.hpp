// The agents' Extras in a snapshot.
#pragma once

#include "world/state.hpp"

namespace muster {

void save_extras(const WorldState& state, ByteWriter& out);
/// After the agents' durable part.
void load_extras(WorldState& state, ByteReader& in);

void save_vehicles(const WorldState& state, ByteWriter& out);
void load_vehicles(WorldState& state, ByteReader& in);
/// The vehicles' transient state.
void save_drivers(const WorldState& state, ByteWriter& out);
void load_drivers(WorldState& state, ByteReader& in);

}  // namespace muster
