#include "muster/evasion.hpp"

namespace muster {

template <>
std::span<const Parameter<EvasionSettings>> parameters<EvasionSettings>() {
    using S = EvasionSettings;
    static constexpr Parameter<S> table[] = {
        {"alert_radius", "m", 0.1, 1000, &S::alert_radius, "Threats beyond this are ignored."},
        {"approach_speed", "m/s", 0, 100, &S::approach_speed,
         "A threat that closes faster than this approaches."},
        {"approach_boost", "", 0, 10, &S::approach_boost,
         "The most that approaching adds to a threat's weight."},
        {"boost_speed", "m/s", 0.1, 1000, &S::boost_speed,
         "Closing speed is divided by this to give the boost."},
        {"receding_weight", "", 0.01, 1, &S::receding_weight,
         "The factor for a threat that moves away."},
        {"min_weight", "", 0.001, 1, &S::min_weight, "The weight of a threat at the alert radius."},
        {"radial_share", "", 0, 1, &S::radial_share,
         "How much of the escape is straight away from one threat."},
        {"close_radius", "m", 0, 1000, &S::close_radius,
         "A threat this close starts a flight, even if it stands."},
        {"lock_time", "s", 0, 10, &S::lock_time, "How long the formula's answer is kept."},
        {"flight_time", "s", 0, 60, &S::flight_time, "The shortest flight."},
        {"wall_distance", "m", 0, 100, &S::wall_distance,
         "A wall this far ahead turns the formula's answer along it."},
        {"turn_rate", "rad/s", 0.01, 100, &S::turn_rate, "The fastest that the facing turns."},
        {"turn_accel", "rad/s²", 0.01, 1000, &S::turn_accel,
         "How fast that turn speeds up and slows down."},
        {"checked", "", 0, 1, &S::checked, "Score the formula's answer against other directions."},
        {"check_interval", "s", 0, 10, &S::check_interval, "The time between checks."},
        {"directions", "", 4, 128, &S::directions, "How many even directions a check scores."},
        {"horizon", "s", 0.01, 10, &S::horizon, "How far ahead a check looks for threats."},
        {"safe_margin", "m", 0, 1000, &S::safe_margin,
         "A wider margin to a threat scores no more."},
        {"free_run", "m", 0.1, 1000, &S::free_run, "A longer run before a wall scores no more."},
        {"free_run_weight", "m", 0, 100, &S::free_run_weight, "The score of a full free run."},
        {"heading_weight", "m", 0, 100, &S::heading_weight,
         "The score of keeping the last heading."},
        {"reach", "m", 0, 100, &S::reach, "A threat this near has caught the evader."},
        {"safe_run", "m", 0.1, 1000, &S::safe_run,
         "A longer run that no threat can cut off scores no more."},
        {"safe_run_weight", "m", 0, 100, &S::safe_run_weight,
         "The score of a full safe run, among several threats."},
        {"cornered_run", "m", 0, 1000, &S::cornered_run,
         "With no safe run this long, it plans a breakout."},
        {"plan_time", "s", 0.5, 10, &S::plan_time, "How far ahead a breakout is played out."},
        {"plan_tries", "", 1, 1000, &S::plan_tries, "How many breakouts a check tries."},
        {"route_range", "m", 0, 2000, &S::route_range,
         "Among walls it plans a route this long, against threats as far off. 0 plans none."},
        {"needs_sight", "", 0, 1, &S::needs_sight, "It fears only the threats that it has seen."},
        {"memory", "s", 0, 600, &S::memory, "How long it fears the place where it last saw one."},
        {"fit_to_body", "", 0, 1, &S::fit_to_body,
         "Lengths and speeds that are left at their defaults follow an unusual body."},
    };
    return table;
}

}  // namespace muster
