#include <gtest/gtest.h>

#include <map>
#include <sstream>

#include "mischief.hpp"
#include "support/contact_check.hpp"
#include "support/heap.hpp"

namespace muster::testing {
namespace {

constexpr double tolerance = 1e-3;  // Metres.
constexpr int steps_to_clear = 200;
constexpr int steps_to_arrive = 2400;
constexpr std::uint64_t round_steps = 2500;

double overlap(const Agent& a, const Agent& b) {
    return double{a.radius} + b.radius - length(a.position.ground - b.position.ground);
}

/// The agents and the cells near an agent, to explain a failure.
std::string surroundings(const World& world, AgentId centre) {
    const Vec2 at = must(world.agent(centre)).position.ground;
    std::ostringstream text;
    text << " in step " << world.step_count() << '\n';
    for (const AgentId id : world.agents()) {
        const Agent agent = must(world.agent(id));
        if (const Vec2 place = agent.position.ground; length(place - at) < 2) {
            text << "agent " << id.index << " at " << place.x << ", " << place.y << ", radius "
                 << agent.radius << ", status " << static_cast<int>(agent.status) << ", facing "
                 << agent.facing.x << ", " << agent.facing.y << ", turn rate "
                 << world.definition(id)->turn_rate << ", turn radius "
                 << world.definition(id)->turn_radius << '\n';
        }
    }
    const Cell cell = world.terrain()->cell_at(at);
    for (int y = cell.y - 2; y <= cell.y + 2; ++y) {
        for (int x = cell.x - 2; x <= cell.x + 2; ++x) {
            text << (world.terrain()->cost({x, y}) == Terrain::wall ? '#' : '.');
        }
        text << '\n';
    }
    return text.str();
}

/// Steps a world, and holds each step to the promises.
class Watch {
public:
    explicit Watch(Mischief& game) : game_(&game), world_(&game.world()) {}

    ::testing::AssertionResult step() {
        ids_ = world_->agents();
        before_ = read_agents(*world_);
        defs_.clear();
        for (const AgentId id : ids_) {
            defs_.push_back(must(world_->definition(id)));
        }
        must(world_->step(Mischief::dt));
        after_ = read_agents(*world_);
        caught_before_ = std::exchange(caught_, {});
        for (std::size_t i = 0; i < ids_.size(); ++i) {
            if (const char* fault = Mischief::is_scenery(ids_[i]) ? nullptr : fault_of(i)) {
                return ::testing::AssertionFailure() << "agent " << ids_[i].index << " " << fault
                                                     << surroundings(*world_, ids_[i]);
            }
        }
        return ::testing::AssertionSuccess();
    }

    /// How often the game has put an agent on another or in a wall.
    [[nodiscard]] int forced() const { return forced_; }

private:
    const char* fault_of(std::size_t i) {
        const Agent& was = before_[i];
        const Agent& is = after_[i];
        // Written so that a NaN fails.
        if (!(length(is.position.ground - was.position.ground) <=
              (is.max_speed + game_->added_speed(ids_[i])) * Mischief::dt + tolerance)) {
            return "went too fast";
        }
        if (is.away || defs_[i].mobility != Mobility::walker) {
            return is.position.ground != was.position.ground ? "has moved by itself" : nullptr;
        }
        double deepest =
            defs_[i].flies ? 0 : wall_depth(*world_->terrain(), is.position.ground, is.radius);
        if (deepest > tolerance &&
            deepest > wall_depth(*world_->terrain(), was.position.ground, is.radius) + 1e-4) {
            return "went into a wall";
        }
        for (std::size_t j = 0; j < ids_.size(); ++j) {
            const bool collide = j != i && !after_[j].away && defs_[i].solid && defs_[j].solid &&
                                 defs_[i].flies == defs_[j].flies;
            const double depth = collide ? overlap(is, after_[j]) : 0;
            // The cart may run into anyone, and a shoved body may follow it.
            const auto is_deeper_in = [&](const Agent& other) {
                return overlap(is, other) > std::max(tolerance, overlap(was, other) + 1e-4);
            };
            if (depth > tolerance &&
                (Mischief::is_scenery(ids_[j]) ? is_deeper_in(before_[j]) && is_deeper_in(after_[j])
                                               : depth > overlap(was, before_[j]) + 1e-4)) {
                return "went into another";
            }
            deepest = std::max(deepest, depth);
        }
        if (deepest <= tolerance) {
            return nullptr;
        }
        const int steps = caught_[ids_[i]] = caught_before_[ids_[i]] + 1;
        forced_ += steps == 1 ? 1 : 0;
        return steps > steps_to_clear ? "has not got clear" : nullptr;
    }

    const Mischief* game_;
    World* world_;
    std::vector<AgentDef> defs_;
    std::vector<AgentId> ids_;
    std::vector<Agent> before_;
    std::vector<Agent> after_;
    std::map<AgentId, int> caught_;  ///< For how many steps each has overlapped something.
    std::map<AgentId, int> caught_before_;
    int forced_ = 0;
};

void expect_everyone_to_arrive(Mischief& game, Watch& watch) {
    game.open_doors();
    auto errands = game.send_everyone();
    for (int step = 0; step < steps_to_arrive && !errands.empty(); ++step) {
        ASSERT_TRUE(watch.step());
        std::erase_if(errands, [&](const auto& errand) {
            const Agent agent = must(game.world().agent(errand.first));
            return agent.status == Status::arrived &&
                   length(agent.position.ground - errand.second) < 3 * agent.radius;
        });
    }
    for (const auto& [id, goal] : errands) {
        ADD_FAILURE() << "agent " << id.index << " has not reached " << goal.x << ", " << goal.y
                      << surroundings(game.world(), id);
    }
}

/// A copy of the world goes on as the world does.
void expect_an_exact_restore(World& world, Watch& watch) {
    std::vector<std::byte> bytes;
    std::vector<std::byte> copied;
    world.snapshot(bytes);
    World copy(must(Terrain::create(1, 1)));
    must(copy.set_execution({.threads = 1}));
    must(copy.restore(bytes));
    for (int step = 0; step < 5; ++step) {
        ASSERT_TRUE(watch.step());
        must(copy.step(Mischief::dt));
    }
    world.snapshot(bytes);
    copy.snapshot(copied);
    ASSERT_TRUE(bytes == copied) << "in step " << world.step_count();
}

// For other seeds, pass --gtest_random_seed=N.
TEST(Soak, RandomPlayKeepsEveryPromiseAndMemoryStaysFlat) {
    Mischief game(GTEST_FLAG_GET(random_seed));
    World& world = game.world();
    Watch watch(game);
    std::array<std::int64_t, 2> most_bytes{};  // In the first half, and in the second.
    while (world.step_count() < SOAK_STEPS) {
        for (std::uint64_t step = 0; step < round_steps; ++step) {
            game.act();
            if (step % 50 == 0) {
                ASSERT_NO_FATAL_FAILURE(expect_an_exact_restore(world, watch));
            }
            ASSERT_TRUE(watch.step());
            std::int64_t& most = most_bytes[world.step_count() > SOAK_STEPS / 2 ? 1 : 0];
            most = std::max(most, heap_bytes());
        }
        ASSERT_NO_FATAL_FAILURE(expect_everyone_to_arrive(game, watch));
    }
    std::cout << world.step_count() << " steps, " << watch.forced() << " forced overlaps; at most "
              << most_bytes[0] << " bytes in the first half, and " << most_bytes[1]
              << " in the second\n";
    EXPECT_GT(watch.forced(), 0);
    // The peak varies with how many fields happen to be in use at once.
    EXPECT_LT(most_bytes[1], most_bytes[0] + most_bytes[0] / 5);
}

}  // namespace
}  // namespace muster::testing
