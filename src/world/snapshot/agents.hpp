// A world's agents in a snapshot.
#pragma once

#include "world/state.hpp"

namespace muster {

/// Their bodies and their orders.
void save_durable_agents(const WorldState& state, ByteWriter& out);
/// How the solver and guidance have got on with those.
void save_transient_agents(const WorldState& state, ByteWriter& out);

// A new state is loaded in three stages: the durable part, and the extras; the transient part, or
// else `resume_agents`, which works it out; and `enrol_agents`.

void load_durable_agents(WorldState& state, ByteReader& in);
void load_transient_agents(WorldState& state, ByteReader& in);
void resume_agents(WorldState& state);
/// Fills the groups and gatherings, unless `in` has failed.
void enrol_agents(WorldState& state, ByteReader& in);

}  // namespace muster
