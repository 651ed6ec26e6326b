// Random levels, sizes, speeds and step lengths.
#include <rapidcheck.h>

#include "core/random.hpp"
#include "world/arena.hpp"

namespace muster::testing {
namespace {

Terrain random_level(Random& random) {
    const int width = 12 + random.below(30);
    const int height = 12 + random.below(30);
    Terrain terrain =
        must(Terrain::create(width, height, std::array{0.5f, 1.0f, 1.0f, 2.0f}[random.below(4)]));
    for (int blocks = random.below(width * height / 25); blocks > 0; --blocks) {
        const int x = random.below(width - 3);
        const int y = random.below(height - 3);
        const int size = 1 + random.below(2);
        must(
            terrain.set_cost({x, y, x + size, y + size}, random.below(5) == 0 ? 4 : Terrain::wall));
    }
    // A diagonal of cells that touch only at their corners.
    for (int i = random.below(4); i < std::min(width, height); ++i) {
        must(terrain.set_cost({i, i, i + 1, i + 1}, Terrain::wall));
    }
    return terrain;
}

Vec2 random_point(Random& random, const Terrain& terrain) {
    return {random.between(0, terrain.bounds().max.x), random.between(0, terrain.bounds().max.y)};
}

void add_random_agents(World& world, Random& random) {
    const Terrain& terrain = *world.terrain();
    const Vec2 rally = random_point(random, terrain);
    const float largest = random.between(0.1f, 3);
    for (int tries = 0; tries < 70; ++tries) {
        const float share = random.between(0, 1);
        const AgentDef def{
            .position = random_point(random, terrain),
            .radius = 0.1f + (largest - 0.1f) * share * share,
            .max_speed = random.between(0.5f, 10),
            .max_accel = random.below(3) == 0 ? 1e6f : 0,
            .mobility = random.below(15) == 0 ? Mobility::immovable : Mobility::walker};
        std::vector<Agent> agents = read_agents(world);
        agents.push_back(
            {.position = def.position, .velocity = {}, .facing = {}, .radius = def.radius});
        if (deepest_overlap(agents) > 0 ||
            wall_depth(terrain, def.position.ground, def.radius) > 0) {
            continue;
        }
        const AgentId id = must(world.add_agent(def));
        const Vec2 point = random_point(random, terrain);
        switch (def.mobility == Mobility::walker ? random.below(4) : 3) {
            case 0:
                must(world.move_to(id, rally));
                break;
            case 1:
                must(world.move_to(id, point));
                break;
            case 2:
                must(world.drive(id, point - def.position.ground));
                break;
            default:
                break;
        }
    }
}

/// Checks along the move too: a body that jumped a thin wall or a corner is clear at both ends.
bool moved_lawfully(const Terrain& terrain, const Agent& before, const Agent& after, float dt) {
    const Vec2 move = after.position.ground - before.position.ground;
    const int samples = 1 + static_cast<int>(length(move) / before.radius * 2);
    for (int i = 1; i <= samples; ++i) {
        if (wall_depth(terrain, before.position.ground + move * (static_cast<float>(i) / samples),
                       before.radius) > wall_tolerance) {
            return false;
        }
    }
    return length(move) <= before.max_speed * dt + 2e-5f;
}

void keeps_the_promises(std::uint64_t seed) {
    Random random(seed);
    World world{random_level(random)};
    add_random_agents(world, random);
    const float dt =
        1 / std::array{10.0f, 10.0f, 20.0f, 30.0f, 60.0f, 144.0f, 240.0f}[random.below(7)];
    std::vector<Agent> before = read_agents(world);
    for (int step = 0; step < 300; ++step) {
        must(world.step(dt));
        const std::vector<Agent> after = read_agents(world);
        RC_ASSERT(deepest_overlap(after) == 0);
        for (std::size_t i = 0; i < after.size(); ++i) {
            RC_ASSERT(moved_lawfully(*world.terrain(), before[i], after[i], dt));
        }
        before = after;
    }
}

}  // namespace

TEST(Promises, NobodyOverlapsEntersAWallCutsACornerOrSpeeds) {
    const auto result = rc::detail::checkTestable(
        [] {
            keeps_the_promises(*rc::gen::noShrink(
                rc::gen::resize(rc::kNominalSize, rc::gen::arbitrary<std::uint64_t>())));
        },
        rc::detail::TestMetadata{}, rc::detail::TestParams{[] {
            rc::detail::TestParams params;
            params.seed = 1;
            params.maxSuccess = 120;
            return params;
        }()});
    std::ostringstream message;
    rc::detail::printResultMessage(result, message);
    EXPECT_TRUE(result.is<rc::detail::SuccessResult>()) << message.str();
}

TEST(Promises, HoldFarFromTheOriginWhereFloatsAreCoarse) {
    Arena arena(100, 100);
    arena.world = World{must(Terrain::create(100, 100, 320))};
    arena.dt = 1.0f / 240;
    for (int i = 0; i < 40; ++i) {
        const int row = i / 8;
        const AgentId id = arena.add({31980 + 1.3f * (i % 8), 31990 + 1.3f * row});
        must(arena.world.drive(id, {2, 1}));
    }
    arena.run(20);
    EXPECT_GT(arena.at(arena.world.agents()[0]).x, 31985);
}

}  // namespace muster::testing
