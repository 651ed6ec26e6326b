// One walker that does just what a navigator tells it.
#pragma once

#include "grid/grid_navigator.hpp"
#include "grid/levels.hpp"

namespace muster::test {

inline void step(Navigator& navigator) {
    static Jobs jobs{Execution{.threads = 1}};
    navigator.apply_edits();
    navigator.work(jobs);
}

/// Steps the navigator, and replans when asked, until there is an answer.
inline Guidance await(Navigator& navigator, RouteId route, Vec2 at) {
    Guidance guidance;
    for (int steps = 0;
         steps < 500 && (guidance.kind == Guidance::Kind::waiting || guidance.needs_replan);
         ++steps) {
        if (guidance.needs_replan) {
            navigator.replan(route, at);
        }
        step(navigator);
        guidance = navigator.guide(route, at);
    }
    return guidance;
}

struct Walk {
    Vec2 end;
    bool ended = false;
    bool partial = false;
    float distance = 0;
    float cost = 0;
    float deepest = 0;     ///< Into a wall.
    float worst_rise = 0;  ///< Of `remaining`, from one answer to the next.
};

inline Walk walk(Navigator& navigator, RouteId route, Vec2 at, float radius, float stride = 0.5f) {
    const Terrain& terrain = *navigator.terrain();
    Walk done;
    float remaining = 1e30f;
    for (int turn = 0; turn < 3000 && !done.ended; ++turn) {
        const Guidance guidance = await(navigator, route, at);
        if (guidance.kind == Guidance::Kind::waiting) {
            break;
        }
        const Vec2 move = truncate(guidance.aim.ground - at, stride);
        for (const float share : {0.25f, 0.5f, 0.75f, 1.0f}) {
            done.deepest =
                std::max(done.deepest, radius - wall_distance(terrain, at + move * share, radius));
            done.cost += length(move) / 4 *
                         static_cast<float>(terrain.cost(terrain.cell_at(at + move * share)));
        }
        at += move;
        done.distance += length(move);
        done.worst_rise = std::max(done.worst_rise, guidance.remaining - remaining);
        remaining = guidance.remaining;
        done.partial = guidance.partial;
        done.ended =
            guidance.kind == Guidance::Kind::end && length(guidance.aim.ground - at) < 1e-4f;
    }
    done.end = at;
    return done;
}

inline Walk walk(const Terrain& terrain, Vec2 from, Vec2 goal, Walker walker,
                 std::uint32_t sharers) {
    const auto navigator = make_grid_navigator(terrain);
    return walk(*navigator, navigator->open(from, goal, walker, sharers), from, walker.radius);
}

}  // namespace muster::test
