#include "workload.hpp"

#include <set>

#include "core/random.hpp"
#include "core/trig.hpp"
#include "detour_mesh.hpp"
#include "muster/navmesh.hpp"

namespace muster::bench {
namespace {

constexpr float trip = 30;
constexpr float margin = trip + 5;

/// A square block of agents on open ground, with room all round for their goals.
template <class Heading>
Workload block(int count, float spacing, Heading heading) {
    const int side = static_cast<int>(std::ceil(std::sqrt(count)));
    const int size = static_cast<int>(side * spacing + 2 * margin);
    Workload workload{must(Terrain::create(size, size)), {}};
    for (int i = 0; i < count; ++i) {
        const int row = i / side;
        const Vec2 start{margin + (i % side) * spacing, margin + row * spacing};
        workload.errands.push_back({start, start + heading(2 * (i % side) < side) * trip});
    }
    return workload;
}

NavMesh mesh_of(const Terrain& terrain) {
    dtNavMesh polygons;
    bake(terrain, radius, polygons);
    return must(NavMesh::adopt(polygons));
}

}  // namespace

Workload plaza(int count) {
    Random random(1);
    return block(count, 2, [&](bool) { return direction_of(random.between(-pi, pi)); });
}

Workload jam(int count) {
    return block(count, 0.9f, [](bool on_the_left) { return Vec2{on_the_left ? 1.0f : -1.0f, 0}; });
}

Workload strewn(int walkers, int immovable, int side) {
    Workload workload{must(Terrain::create(side, side)), {}};
    Random random(1);
    std::set<std::pair<int, int>> taken;
    const auto free_point = [&] {
        for (;;) {
            const int x = random.below(side);
            if (const int y = random.below(side); taken.emplace(x, y).second) {
                return workload.terrain.centre({x, y});
            }
        }
    };
    while (std::ssize(workload.errands) < walkers) {
        workload.errands.push_back({free_point(), free_point()});
    }
    while (std::ssize(workload.immovable) < immovable) {
        workload.immovable.push_back(free_point());
    }
    return workload;
}

Workload armies(Terrain terrain, int count, int army) {
    Random random(1);
    const auto open_cell = [&](Cell around, int reach) {
        for (;;) {
            const int x = around.x - reach + random.below(2 * reach);
            const Cell cell{x, around.y - reach + random.below(2 * reach)};
            if (terrain.cost(cell) != Terrain::wall) {
                return cell;
            }
        }
    };
    const Cell middle{terrain.width() / 2, terrain.height() / 2};
    const int whole = std::max(middle.x, middle.y);
    std::set<std::pair<int, int>> taken;
    std::vector<Errand> errands;
    while (std::ssize(errands) < count) {
        const Cell camp = open_cell(middle, whole);
        const Cell goal = open_cell(middle, whole);
        for (int tries = 0, placed = 0;
             tries < 5000 && placed < army && std::ssize(errands) < count; ++tries) {
            const Cell cell = open_cell(camp, 22);
            if (taken.emplace(cell.x, cell.y).second) {
                errands.push_back({terrain.centre(cell), terrain.centre(goal)});
                ++placed;
            }
        }
    }
    return {std::move(terrain), std::move(errands)};
}

Workload battle(int count) {
    constexpr int ranks = 20;
    constexpr float spacing = 1.2f;
    const int files = count / (2 * ranks) + 1;
    Workload workload{must(Terrain::create(100, static_cast<int>(files * spacing + 2 * margin))),
                      {}};
    workload.is_battle = true;
    for (int i = 0; i < count; ++i) {
        const int file = i / (2 * ranks);
        const float back = 5 + (i / 2 % ranks) * spacing;
        const Vec2 start{i % 2 == 0 ? 50 - back : 50 + back, margin + file * spacing};
        workload.errands.push_back({start, start});
    }
    return workload;
}

World populate(const Workload& workload, int threads) {
    World world = workload.is_on_mesh ? World(mesh_of(workload.terrain)) : World(workload.terrain);
    must(world.set_execution({.threads = threads}));
    std::vector<AgentId> ids;
    for (const Errand& errand : workload.errands) {
        const auto team = static_cast<std::uint8_t>(workload.is_battle ? 1 + ids.size() % 2 : 0);
        ids.push_back(must(world.add_agent(
            {.position = errand.start, .radius = radius, .max_speed = speed, .team = team})));
    }
    for (std::size_t i = 0; i < ids.size(); ++i) {
        must(workload.is_battle ? world.seek(ids[i], ids[i ^ 1], weapon_reach)
                                : world.move_to(ids[i], workload.errands[i].goal));
    }
    for (const Vec2 point : workload.immovable) {
        must(world.add_agent(
            {.position = point, .radius = radius, .mobility = Mobility::immovable}));
    }
    return world;
}

}  // namespace muster::bench
