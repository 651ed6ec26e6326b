// The check of the formula's answer against other directions.
#pragma once

#include <algorithm>
#include <span>

#include "muster/evasion.hpp"

namespace muster::evasion {

/// What one decision is made from.
struct Situation {
    const Prey& prey;
    std::span<const Threat> threats;  ///< Only those that count: see `alarms`.
    const Level& level;
    const EvasionSettings& settings;
};

inline float top_speed(const Threat& threat) {
    return std::max(threat.max_speed, length(threat.velocity));
}

/// How far the prey can go from `from` along the unit vector `heading`, up to `limit`, before a
/// wall.
float free_run(const Situation& now, const Place& from, Vec2 heading, float limit);

/// The least distance, within the horizon, from the prey to where any threat could be by then. The
/// prey goes along `heading` and stops after `run`. At most twice the safe margin.
float worst_margin(const Situation& now, Vec2 heading, float run);

/// How much of `run` the prey covers before any threat could cut it off.
float safe_run(const Situation& now, Vec2 heading, float run);

struct Rating {
    float score = 0;  ///< In metres of margin.
    float safe_run = 0;
};

/// `last_heading` is zero at the start of a flight, here and below.
Rating rate_heading(const Situation& now, Vec2 heading, Vec2 last_heading);

struct Verdict {
    Vec2 heading;                ///< The one that scores best.
    float longest_safe_run = 0;  ///< Along any of them.
};

/// Rates `proposal` and the even directions.
Verdict check_headings(const Situation& now, Vec2 proposal, Vec2 last_heading);

}  // namespace muster::evasion
