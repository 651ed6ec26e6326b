#include "tactics/indoor_games.hpp"

#include <algorithm>

#include "core/trig.hpp"
#include "muster/world_evaders.hpp"
#include "muster/world_squads.hpp"
#include "support/must.hpp"

namespace muster::indoors {
namespace {

constexpr float dt = 1.0f / 30;
constexpr float radius = 0.4f;

float distance(Place a, Place b) {
    return length(Vec3{a.ground.x - b.ground.x, a.ground.y - b.ground.y, a.height - b.height});
}

AgentDef body_at(Place position, float speed, float scale) {
    return {.position = position, .radius = radius * scale, .max_speed = speed * scale};
}

const Room& room_away_from(const Building& building, Place place, Random& random) {
    for (;;) {
        const Room& room = building.any_room(random);
        if (distance({(room.box.min + room.box.max) / 2, room.height}, place) >
            12 * building.scale()) {
            return room;
        }
    }
}

/// The side of a passage, 1 or -1, from which the way from `from` comes to it.
float side_of_approach(const Building& building, const Passage& passage, Place from) {
    const auto way_to = [&](float side) {
        const Place end{passage.middle.ground + passage.along * (side * 1.5f * building.scale()),
                        passage.middle.height};
        return building.level().path_length(from, end, 0.9f * radius * building.scale(), 1e9f);
    };
    return way_to(1) < way_to(-1) ? 1 : -1;
}

/// Which side of the passage `place` is on, if it is the nearer on foot and within 12 m; else 0.
float side_at(const Building& building, const Passage& passage, Place place) {
    const bool near = building.level()
                          .path_length(place, passage.middle, 0.9f * radius * building.scale(),
                                       12 * building.scale())
                          .has_value();
    return near ? side_of_approach(building, passage, place) : 0;
}

}  // namespace

float hunt(const Building& building, std::uint64_t seed, const Watcher& watcher) {
    constexpr Group hunters{1};
    const float scale = building.scale();
    Random random(seed ^ 0x5eed);
    World world = building.make_world();
    const Place start = building.place_in(building.any_room(random), random);
    const AgentId prey = must(world.add_agent(body_at(start, 4, scale)));
    must(world.evaders().evade(prey, hunters));
    std::array<AgentId, 3> chasers;
    for (AgentId& chaser : chasers) {
        AgentDef def = body_at(building.place_in(room_away_from(building, start, random), random),
                               2.5f, scale);
        def.group = hunters;
        chaser = must(world.add_agent(def));
        must(world.seek(chaser, prey));
    }
    for (int step = 0; static_cast<float>(step) * dt < hunt_time; ++step) {
        must(world.step(dt));
        if (watcher) {
            watcher(world);
        }
        for (const AgentId chaser : chasers) {
            if (distance(world.agent(chaser)->position, world.agent(prey)->position) < scale) {
                return static_cast<float>(step) * dt;
            }
        }
    }
    return hunt_time;
}

Raid raid(const Building& building, Stand stand, std::uint64_t seed, const Watcher& watcher) {
    const float scale = building.scale();
    Random random(seed ^ 0x5eed);
    const Passage passage =
        building.passages()[random.below(static_cast<int>(building.passages().size()))];
    const Place at = stand == Stand::passage ? passage.middle
                                             : building.place_in(building.any_room(random), random);
    const Room& room = room_away_from(building, at, random);
    const Place middle{(room.box.min + room.box.max) / 2, room.height};
    const float near_side = side_of_approach(building, passage, middle);

    World world = building.make_world();
    AgentDef def = body_at(at, 0, scale);
    def.mobility = Mobility::immovable;
    def.facing =
        stand == Stand::passage ? passage.along * near_side : direction_of(random.between(-pi, pi));
    const AgentId target = must(world.add_agent(def));
    std::array<AgentId, 8> soldiers;
    for (int i = 0; i < 8; ++i) {
        const int row = i / 3;
        const Vec2 offset{static_cast<float>(i % 3 - 1), static_cast<float>(row - 1)};
        const Place start{middle.ground + offset * (1.2f * scale), middle.height};
        soldiers[i] = must(world.add_agent(body_at(start, 4.5f, scale)));
        must(world.squads().encircle(soldiers[i], target, static_cast<Role>(random.below(4))));
    }

    Raid outcome;
    std::array<bool, 8> came_close{};
    const int steps = static_cast<int>(std::lround(raid_time / dt));
    for (int step = 0; step < steps; ++step) {
        must(world.step(dt));
        if (watcher) {
            watcher(world);
        }
        bool is_close = false;
        for (std::size_t i = 0; i < soldiers.size(); ++i) {
            const Place place = world.agent(soldiers[i])->position;
            const SoldierOrder order = must(world.squads().order(soldiers[i]));
            if (distance(place, at) < 1.5f * scale) {
                is_close = came_close[i] = true;
            }
            outcome.firing += order.may_fire && 2 * step >= steps ? 2.0f / steps : 0;
            if (step % 4 == 0 && order.activity == Activity::reloading &&
                building.has_cover(place, at, 4 * scale)) {
                ++outcome.reloads_near_cover;
                outcome.hidden_reloads += building.is_in_view(at, place) ? 0 : 1;
            }
        }
        outcome.close_time += is_close ? dt : 0;
    }
    if (stand == Stand::passage) {
        outcome.has_way_behind = building.has_way_round(passage, middle, -near_side);
        for (std::size_t i = 0; i < soldiers.size(); ++i) {
            const Place place = world.agent(soldiers[i])->position;
            outcome.behind += !came_close[i] && side_at(building, passage, place) == -near_side;
        }
    }
    return outcome;
}

}  // namespace muster::indoors
