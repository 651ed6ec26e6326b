#include "evasion/heading_check.hpp"

#include "core/trig.hpp"

namespace muster::evasion {
namespace {

/// Moments within the horizon at which margins are taken.
constexpr int moments = 4;
/// The score of each metre past the safe margin: enough only to choose among safe directions.
constexpr float tie_break = 0.05f;

}  // namespace

float worst_margin(const Situation& now, Vec2 heading, float run) {
    float worst = 2 * now.settings.safe_margin;
    for (const Threat& threat : now.threats) {
        const Vec2 offset = now.prey.position.ground - threat.position.ground;
        const float speed = top_speed(threat);
        for (int moment = 1; moment <= moments; ++moment) {
            const float time = now.settings.horizon * static_cast<float>(moment) / moments;
            const float travel = std::min(now.prey.max_speed * time, run);
            worst = std::min(worst, length(offset + heading * travel) - speed * time);
        }
    }
    return worst;
}

float free_run(const Situation& now, const Place& from, Vec2 heading, float limit) {
    const auto wall = now.level.sweep(from, heading, limit, now.prey.radius);
    return wall ? wall->distance : limit;
}

float safe_run(const Situation& now, Vec2 heading, float run) {
    for (const Threat& threat : now.threats) {
        // The least x > 0 with |offset + heading·x| = pace·x + reach.
        const Vec2 offset = now.prey.position.ground - threat.position.ground;
        const float pace = top_speed(threat) / std::max(now.prey.max_speed, 1e-3f);
        const float reach = std::min(now.settings.reach, 0.9f * length(offset));
        const float b = pace * reach - dot(offset, heading);
        const float c = dot(offset, offset) - reach * reach;
        if (const float discriminant = b * b - (1 - pace * pace) * c; discriminant >= 0) {
            const float divisor = b + std::sqrt(discriminant);
            run = divisor * run > c ? c / divisor : run;
        }
    }
    return run;
}

Rating rate_heading(const Situation& now, Vec2 heading, Vec2 last_heading) {
    const EvasionSettings& settings = now.settings;
    const float limit =
        std::max({settings.free_run, settings.safe_run, now.prey.max_speed * settings.horizon});
    const float run = free_run(now, now.prey.position, heading, limit);
    const float margin = worst_margin(now, heading, run);
    const float safe = safe_run(now, heading, std::min(run, settings.safe_run));
    // Several threats can herd it into a corner. One cannot, and is not worth brushing past.
    const float breadth =
        now.threats.size() > 1 ? settings.safe_run_weight * safe / settings.safe_run : 0;
    return {std::min(margin, settings.safe_margin) +
                tie_break * std::max(margin - settings.safe_margin, 0.0f) +
                settings.free_run_weight * std::min(run / settings.free_run, 1.0f) + breadth +
                settings.heading_weight * dot(heading, last_heading),
            safe};
}

Verdict check_headings(const Situation& now, Vec2 proposal, Vec2 last_heading) {
    Rating best = rate_heading(now, proposal, last_heading);
    Verdict verdict{proposal, best.safe_run};
    const Vec2 turn = direction_of(2 * pi / static_cast<float>(now.settings.directions));
    Vec2 heading{1, 0};
    for (int i = 0; i < now.settings.directions; ++i) {
        const Rating rating = rate_heading(now, heading, last_heading);
        if (rating.score > best.score) {
            best = rating;
            verdict.heading = heading;
        }
        verdict.longest_safe_run = std::max(verdict.longest_safe_run, rating.safe_run);
        heading = rotate(heading, turn);
    }
    return verdict;
}

}  // namespace muster::evasion
