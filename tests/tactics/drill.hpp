// A squad without a World, whose bodies the test moves as a game would.
#pragma once

#include <algorithm>
#include <vector>

#include "evasion/slide.hpp"
#include "muster/squad.hpp"
#include "muster/terrain.hpp"
#include "support/must.hpp"
#include "tactics/siege.hpp"

namespace muster {

struct Drill {
    void add(Place position, Role role = Role::assault) {
        soldiers.push_back({.id = next_id++, .position = position, .role = role});
    }

    /// In a block, 20 east of the target.
    void add_from_east(int count, std::optional<Role> role = {}) {
        for (int i = 0; i < count; ++i) {
            const int file = i / 8;
            const Vec2 offset{20 + 1.2f * static_cast<float>(file),
                              1.2f * (static_cast<float>(i % 8) - 3.5f)};
            add(target.position.ground + offset, role.value_or(static_cast<Role>(i % 4)));
        }
    }

    void wall(CellRect cells) { must(terrain.set_cost(cells, Terrain::wall)); }

    /// Calls `watch` after each step.
    template <class Watch>
    void run(float seconds, Watch watch) {
        for (long step = std::max(std::lround(seconds / dt), 1L); step > 0; --step) {
            const auto decided = squad.update(soldiers, target, dt, &terrain).value();
            orders.assign(decided.begin(), decided.end());
            for (std::size_t i = 0; i < soldiers.size(); ++i) {
                Soldier& soldier = soldiers[i];
                const Vec2 to =
                    slide(terrain, soldier.position, orders[i].velocity * dt, soldier.radius);
                soldier.velocity = (to - soldier.position.ground) / dt;
                soldier.position = to;
            }
            target.position.ground += target.velocity * dt;
            watch();
        }
    }
    void run(float seconds) {
        run(seconds, [] {});
    }

    [[nodiscard]] Vec2 offset(std::size_t i) const {
        return soldiers[i].position.ground - target.position.ground;
    }
    [[nodiscard]] float widest_gap() const {
        std::vector<Vec2> positions(soldiers.size());
        std::ranges::transform(soldiers, positions.begin(),
                               [](const Soldier& s) { return s.position.ground; });
        return siege::widest_gap(target.position.ground, positions);
    }
    [[nodiscard]] long in_slots() const {
        return std::ranges::count(orders, true, &SoldierOrder::in_slot);
    }

    Terrain terrain = Terrain::create(80, 80).value();
    SquadTarget target{.position = {40, 40}};
    float dt = 1.0f / 30;
    Squad squad;
    std::vector<Soldier> soldiers;
    std::vector<SoldierOrder> orders;
    std::uint32_t next_id = 0;
};

}  // namespace muster
