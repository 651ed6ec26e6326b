// Firing tokens, handed round in turn.
#pragma once

#include <span>

#include "tactics/member.hpp"

namespace muster::tactics {

/// Sets each order's `may_fire` from its `clear_line`, and advances the turns by `dt` seconds.
void pass_tokens(std::span<Member> members, const SquadSettings& settings, float dt);

/// From the rest of the order.
Activity activity_of(const SoldierOrder& order, const FiringTurn& turn);

}  // namespace muster::tactics
