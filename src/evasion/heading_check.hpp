// The check of the formula's answer against other directions.
#pragma once

#include <algorithm>
#include <optional>
#include <span>

#include "muster/evasion.hpp"

namespace muster::evasion {

/// What one decision is made from.
struct Situation {
    const Prey& prey;
    std::span<const Threat> threats;  ///< Only those that count: see Awareness.
    const Level& level;
    const EvasionSettings& settings;
    float size = 1;  ///< See BodyScale.
};

/// A route is planned against the threats within this.
inline float route_alert_radius(const EvasionSettings& settings) {
    return std::max(settings.alert_radius, settings.route_range);
}

inline float top_speed(const Threat& threat) {
    return std::max(threat.max_speed, length(threat.velocity));
}

/// A threat's speed over the prey's. One that stands may yet move.
inline float pace_of(const Threat& threat, const Prey& prey) {
    return std::max(top_speed(threat) / std::max(prey.max_speed, 1e-3f), 0.2f);
}

/// How far the prey can go from `from` along the unit vector `heading`, up to `limit`, before a
/// wall.
float free_run(const Situation& now, const Place& from, Vec2 heading, float limit);

/// The least distance, within the horizon, from the prey to where any threat could be by then. The
/// prey goes along `heading` and stops after `run`. At most twice the safe margin.
float worst_margin(const Situation& now, Vec2 heading, float run);

struct SafeRun {
    float length = 0;
    float weight = 0;  ///< Of the threat that ends it, or 0 if none does.
};

/// How much of `run` the prey covers before any threat could cut it off.
SafeRun safe_run(const Situation& now, Vec2 heading, float run);

struct Rating {
    float score = 0;  ///< In metres of margin.
    float free_run = 0;
    SafeRun safe_run;
};

/// `last_heading` is zero at the start of a flight, here and below.
Rating rate_heading(const Situation& now, Vec2 heading, Vec2 last_heading);

struct Verdict {
    Vec2 heading;                ///< The one that scores best.
    float longest_safe_run = 0;  ///< Along any of them.
    bool is_near_walls = false;  ///< One of them has less than a full free run.
    /// The best once the weights count, if the threats that cut them off differ much in weight.
    std::optional<Vec2> past_weakest = {};
};

/// Rates `proposal` and the even directions.
Verdict check_headings(const Situation& now, Vec2 proposal, Vec2 last_heading);

}  // namespace muster::evasion
