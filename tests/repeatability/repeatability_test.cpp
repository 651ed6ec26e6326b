#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <cfenv>
#include <thread>

#if defined(__SSE2__)
#include <xmmintrin.h>
#endif

#include "muster/world_evaders.hpp"
#include "muster/world_squads.hpp"
#include "scenes.hpp"
#include "stored.hpp"
#include "support/heap.hpp"
#include "support/must.hpp"

namespace muster::testing {
namespace {

constexpr Execution one_thread{.threads = 1};

/// Worked out here, not read from the file, so that only one test fails when movement is changed.
const std::string& usual_hashes() {
    static const std::string table = hash_table(one_thread);
    return table;
}

std::vector<std::byte> snapshot_of(const World& world) {
    std::vector<std::byte> bytes;
    world.snapshot(bytes);
    return bytes;
}

/// Changes this thread's floating-point mode, and puts it back at the end of the scope.
class OddFloatMode {
public:
    OddFloatMode() { std::fegetenv(&saved_); }
    ~OddFloatMode() { std::fesetenv(&saved_); }
    OddFloatMode(const OddFloatMode&) = delete;
    OddFloatMode& operator=(const OddFloatMode&) = delete;

    /// As in a program that is linked with -ffast-math.
    static void flush_to_zero() {
#if defined(__SSE2__)
        _mm_setcsr(_mm_getcsr() | 0x8040);
#elif defined(__aarch64__)
        asm volatile("msr fpcr, %0" : : "r"(std::uint64_t{1} << 24) : "memory");
#endif
    }

private:
    std::fenv_t saved_{};
};

TEST(Hashes, EqualThePinnedOnes) {
    EXPECT_EQ(usual_hashes(), read_file(hashes_file))
        << "If movement was meant to change, run this program with --rewrite-hashes.";
}

TEST(Hashes, AreTheSameOnOneToFourThreads) {
    for (const int threads : {2, 3, 4}) {
        EXPECT_EQ(hash_table({.threads = threads}), usual_hashes()) << threads << " threads";
    }
}

TEST(Hashes, AreTheSameWhenAGamesJobSystemRunsJobsBackwardsOnANewThread) {
    const auto backwards = [](std::uint32_t count, JobHook::Job job, void* context, void* calls) {
        ++*static_cast<int*>(calls);
        std::thread([=] {
            std::fesetround(FE_UPWARD);
            for (std::uint32_t index = count; index-- > 0;) {
                job(index, context);
            }
        }).join();
    };
    int calls = 0;
    EXPECT_EQ(hash_table({.hook = {backwards, &calls}}), usual_hashes());
    EXPECT_GT(calls, 0);
}

TEST(Hashes, AreTheSameWithEachInstructionSet) {
    const std::string& expected = usual_hashes();
    EXPECT_EQ(hash_table({.threads = 1, .simd = Simd::scalar}), expected) << "scalar";
    // A lower bit is a better target. Each round takes the best one away.
    std::string_view last = simd_name(Simd::best);
    for (std::int64_t left = hwy::SupportedTargets(); left != 0; left &= left - 1) {
        hwy::SetSupportedTargetsForTest(left);
        const std::string_view name = simd_name(Simd::best);
        if (name != last && name != simd_name(Simd::scalar)) {
            std::cout << "Comparing " << name << " too\n";
            EXPECT_EQ(hash_table(one_thread), expected) << name;
        }
        last = name;
    }
    hwy::SetSupportedTargetsForTest(0);
}

TEST(Hashes, AreTheSameWhenTheGameFlushesTinyNumbersToZero) {
    const std::string& expected = usual_hashes();
    const OddFloatMode mode;
    OddFloatMode::flush_to_zero();
    EXPECT_EQ(hash_table(one_thread), expected);
}

class EveryScene : public ::testing::TestWithParam<std::size_t> {
protected:
    EveryScene() { must(world.set_execution(one_thread)); }

    const Scene& scene = scenes()[GetParam()];
    World world = scene.create();
};

INSTANTIATE_TEST_SUITE_P(, EveryScene, ::testing::Range(std::size_t{0}, scenes().size()),
                         [](const auto& one) { return std::string(scenes()[one.param].name); });

TEST_P(EveryScene, AStepIgnoresTheGamesRoundingModeAndLeavesItAlone) {
    World other = scene.create();
    for (int step = 0; step < 20; ++step) {
        must(world.step(scene_dt));
        const OddFloatMode mode;
        std::fesetround(FE_UPWARD);
        must(other.step(scene_dt));
        ASSERT_EQ(std::fegetround(), FE_UPWARD);
    }
    EXPECT_EQ(other.state_hash(), world.state_hash());
}

TEST_P(EveryScene, ARestoredWorldGoesOnBitForBitWarmOrCold) {
    // The first snapshots catch orders that are not yet begun, and searches that are half done.
    for (const std::uint64_t until : {1, 3, 24, 47, 100, 130, 160}) {
        const std::vector<std::byte> before = snapshot_of(world);
        const std::uint64_t expected = play(scene, world, until);

        World cold = scene.blank();
        must(cold.set_execution(one_thread));
        must(cold.restore(before));
        EXPECT_TRUE(snapshot_of(cold) == before) << "saved again, before step " << until;
        EXPECT_EQ(play(scene, cold, until), expected) << "cold, up to step " << until;

        must(world.restore(before));
        EXPECT_EQ(play(scene, world, until), expected) << "warm, up to step " << until;
    }
}

TEST_P(EveryScene, RollingBackAWrongGuessLeavesNoTrace) {
    World straight = scene.create();
    must(straight.set_execution(one_thread));
    for (std::uint64_t until = 20; until <= scene_steps; until += 20) {
        const std::vector<std::byte> before = snapshot_of(world);
        must(world.move_to(world.agents().back(), {12, 12}));
        if (Terrain* terrain = world.terrain()) {
            must(terrain->set_cost({10, 12, 30, 14}, Terrain::wall));
        }
        play(scene, world, world.step_count() + 3);
        must(world.restore(before));
        ASSERT_EQ(play(scene, world, until), play(scene, straight, until)) << "step " << until;
    }
}

// A search that is the largest so far may take more memory, and then keeps it.
TEST(AWarmStep, AllocatesNothing) {
    for (const Scene& scene : scenes()) {
        World world = scene.create();
        must(world.set_execution(one_thread));
        const std::int64_t cold = allocation_count();
        play(scene, world);
        EXPECT_GT(allocation_count(), cold);
        int quiet = 0;
        for (int step = 0; step < 200 && quiet < 20; ++step) {
            const std::int64_t before = allocation_count();
            must(world.step(scene_dt));
            quiet = allocation_count() == before ? quiet + 1 : 0;
        }
        EXPECT_EQ(quiet, 20) << scene.name;
    }
}

TEST_P(EveryScene, ASnapshotIntoAUsedVectorAllocatesNothing) {
    play(scene, world, 30);
    std::vector<std::byte> bytes = snapshot_of(world);
    const std::int64_t before = allocation_count();
    world.snapshot(bytes);
    EXPECT_EQ(allocation_count() - before, 0);
}

class StoredSnapshot : public ::testing::Test {
protected:
    StoredSnapshot() {
        const std::string bytes = read_file(snapshot_file);
        must(world.restore(std::as_bytes(std::span(bytes))));
        ids = world.agents();
    }

    [[nodiscard]] float distance_to(Cast who, Vec2 point) const {
        return length(must(world.agent(ids.at(who))).position.ground - point);
    }

    World world{must(Terrain::create(1, 1))};
    std::vector<AgentId> ids;
};

TEST_F(StoredSnapshot, OpensWithItsLevelAndAllItsAgents) {
    EXPECT_EQ(world.step_count(), stored_steps);
    EXPECT_EQ(world.terrain()->width(), 24);
    EXPECT_EQ(world.terrain()->cost({11, 9}), Terrain::wall);
    ASSERT_EQ(ids.size(), cast_size);
    for (const AgentId id : ids) {
        EXPECT_EQ(must(world.agent(id)).radius, cast_member(id.index).radius);
        EXPECT_EQ(must(world.agent(id)).group, cast_member(id.index).group);
    }
    EXPECT_EQ(world.evaders().agents(), std::vector{ids[evader]});
    EXPECT_EQ(world.squads().soldiers(ids[statue]), std::vector{ids[soldier]});
}

TEST_F(StoredSnapshot, RunsOnUntilEveryOrderIsCarriedOut) {
    bool fled = false;
    for (int step = 0; step < 400; ++step) {
        must(world.step(scene_dt));
        fled = fled || must(world.evaders().evasion(ids.at(evader))).fleeing;
    }
    EXPECT_EQ(must(world.status(ids[walker])), Status::arrived);
    EXPECT_EQ(must(world.status(ids[patrol])), Status::arrived);
    EXPECT_LT(distance_to(walker, walker_goal), 1);
    EXPECT_LT(distance_to(patrol, patrol_route.back().ground), 2);
    EXPECT_LT(distance_to(chaser, patrol_route.back().ground), 3);
    EXPECT_LT(distance_to(driver, {24, 15}), 1);
    EXPECT_LT(distance_to(steered, steered_goal), 1);
    EXPECT_EQ(distance_to(statue, cast_member(statue).position.ground), 0);
    EXPECT_TRUE(must(world.squads().order(ids[soldier])).in_slot);
    EXPECT_TRUE(fled);
}

}  // namespace
}  // namespace muster::testing
