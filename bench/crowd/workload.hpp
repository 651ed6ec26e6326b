// The crowds that are timed: agents of radius 0.4 and speed 3, at 30 steps a second.
#pragma once

#include <vector>

#include "muster/world.hpp"
#include "support/must.hpp"

namespace muster::bench {

inline constexpr float radius = 0.4f;
inline constexpr float speed = 3;
inline constexpr float dt = 1.0f / 30;
inline constexpr float weapon_reach = 1;
inline constexpr int steps = 150;

struct Errand {
    Vec2 start;
    Vec2 goal;
};

struct Workload {
    Terrain terrain;
    std::vector<Errand> errands;
    std::vector<Vec2> immovable = {};
    bool is_on_mesh = false;  ///< On the polygons that the peer has.
    bool is_battle = false;   ///< Each two agents running are foes, and seek each other.
};

/// 2 m apart on open ground, each with a goal 30 m off in a random direction.
Workload plaza(int count);
/// 0.9 m apart, in two halves that walk into each other.
Workload jam(int count);
/// Starts, goals and immovable agents on random cells of a square, each on one of its own.
Workload strewn(int walkers, int immovable, int side);
/// Armies on a level, each sent to one far point.
Workload armies(Terrain terrain, int count, int army = 500);
/// Two armies, 10 m apart and 20 ranks deep, in which each has a foe of its own.
Workload battle(int count);

World populate(const Workload& workload, int threads);

}  // namespace muster::bench
