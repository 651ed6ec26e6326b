#include "evasion/flight.hpp"

#include <algorithm>

#include "evasion/countdown.hpp"
#include "evasion/facing.hpp"
#include "evasion/formula.hpp"

namespace muster::evasion {
namespace {

constexpr float touching = 0.05f;  // Metres from a wall.
constexpr float storey = 1.5f;     // Metres of height that may put a floor between two places.

bool provoked(const Situation& now) {
    return std::ranges::any_of(now.threats, [&](const Threat& threat) {
        const Bearing bearing = bearing_of(now.prey.position.ground, threat);
        return bearing.closing > now.settings.approach_speed ||
               bearing.distance <= now.settings.close_radius;
    });
}

/// `heading`, bent along a wall that is ahead, and toward the open from one that it touches.
Vec2 mind_walls(const Situation& now, Vec2 heading, int side) {
    const auto wall_along = [&](Vec2 direction) {
        return now.level.sweep(now.prey.position, direction, now.settings.wall_distance,
                               now.prey.radius);
    };
    const auto wall = wall_along(heading);
    if (!wall) {
        return heading;
    }
    Vec2 along = static_cast<float>(side) * perp(wall->normal);
    if (dot(along, heading) < 0) {
        along = -along;
    }
    if (const auto corner = wall_along(along)) {
        return unit(wall->normal + corner->normal * 0.25f, wall->normal);
    }
    return wall->distance <= touching ? unit(along + wall->normal) : along;
}

}  // namespace

bool alarms(const Threat& threat, const Prey& prey, const Level& level,
            const EvasionSettings& settings) {
    return length(prey.position.ground - threat.position.ground) <= settings.alert_radius &&
           (std::abs(threat.position.height - prey.position.height) <= storey ||
            level.sees(prey.position, threat.position));
}

const Evasion& Flight::update(const Situation& now, float dt) {
    if (is_up(time_left_)) {
        if (!provoked(now)) {
            last_ = {};
            heading_ = {};
        } else if (!last_.fleeing) {
            start(now);
        }
    }
    if (last_.fleeing) {
        if (const int count = static_cast<int>(now.threats.size()); count > most_threats_) {
            most_threats_ = count;
            time_left_ = now.settings.flight_time;
        }
        choose_heading(now);
    }
    count_down(dt, time_left_, lock_left_, check_left_);
    breakout_.advance(dt);

    Facing facing{unit(now.prey.facing, Vec2{1, 0}), turn_rate_};
    facing.turn(heading_, now.settings.turn_rate, now.settings.turn_accel, dt);
    turn_rate_ = facing.rate;
    last_.facing = facing.direction;
    last_.velocity = heading_ * now.prey.max_speed;
    return last_;
}

/// Takes the side that scores better, or that needs less of a turn.
void Flight::start(const Situation& now) {
    const auto merit = [&](int side) {
        const Vec2 escape =
            work_out(now.prey.position.ground, now.threats, side, now.settings).escape;
        return rate_heading(now, escape, unit(now.prey.facing) * 0.1f).score;
    };
    last_.fleeing = true;
    last_.side = merit(1) >= merit(-1) ? 1 : -1;
    most_threats_ = 0;
    breakout_.abandon();
}

void Flight::choose_heading(const Situation& now) {
    const bool recount = static_cast<int>(now.threats.size()) != last_.terms.threats;
    if (recount || is_up(lock_left_)) {
        last_.terms = work_out(now.prey.position.ground, now.threats, last_.side, now.settings);
        proposal_ = now.threats.empty() ? heading_ : last_.terms.escape;
        lock_left_ = now.settings.lock_time;
    }
    if (!now.settings.checked) {
        heading_ = proposal_ = mind_walls(now, proposal_, last_.side);
    } else if (recount || is_up(check_left_)) {
        check_heading(now);
        check_left_ = now.settings.check_interval;
    }
}

void Flight::check_heading(const Situation& now) {
    proposal_ = mind_walls(now, proposal_, last_.side);
    const Verdict verdict = check_headings(now, proposal_, heading_);
    if (now.threats.size() > 1 &&
        verdict.longest_safe_run < std::min(now.settings.cornered_run, now.settings.safe_run)) {
        heading_ = breakout_.improve(now, verdict.heading, heading_);
    } else {
        heading_ = verdict.heading;
        breakout_.abandon();
    }
}

}  // namespace muster::evasion
