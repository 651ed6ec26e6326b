// The agents' Extras in a snapshot.
#pragma once

#include "world/state.hpp"

namespace muster {

void save_extras(const WorldState& state, ByteWriter& out);
/// After the agents' durable part.
void load_extras(WorldState& state, ByteReader& in);

}  // namespace muster
