// Saved games that were written by one release and are opened by another.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <fstream>
#include <sstream>

#include "core/random.hpp"
#include "muster/world_evaders.hpp"
#include "muster/world_squads.hpp"
#include "saved_game.hpp"
#include "support/contact_check.hpp"
#include "world/snapshot/snapshot.hpp"

namespace muster::testing {
namespace {

using ::testing::HasSubstr;
using Bytes = std::vector<std::byte>;

std::string stored_text(int format, LevelKind kind, const std::string& extension) {
    const std::string path = MUSTER_SOURCE_DIR "/tests/saves/data/format_" +
                             std::to_string(format) +
                             (kind == LevelKind::grid ? "_grid." : "_navmesh.") + extension;
    std::ostringstream text;
    text << std::ifstream(path, std::ios::binary).rdbuf();
    EXPECT_THAT(text.str(), ::testing::Not(::testing::IsEmpty())) << path;
    return text.str();
}

Bytes stored_snapshot(int format, LevelKind kind) {
    const std::string text = stored_text(format, kind, "snapshot");
    const auto bytes = std::as_bytes(std::span(text));
    return {bytes.begin(), bytes.end()};
}

Bytes snapshot_of(const World& world) {
    Bytes bytes;
    world.snapshot(bytes);
    return bytes;
}

/// As another release might have written it: `rewrite(out, section)` is called for each section.
template <class Rewrite>
Bytes rewritten(const Bytes& snapshot, Rewrite rewrite) {
    ByteReader in{std::span(snapshot).subspan(sizeof(SnapshotHeader))};
    Bytes bytes;
    {
        ByteWriter out(bytes);
        out(SnapshotHeader{});
        for (const Section& section : read_sections(in)) {
            rewrite(out, section);
        }
    }
    seal_snapshot(bytes);
    return bytes;
}

void copy(ByteWriter& out, const Section& section) {
    write_section(out, section.id, [&] { out.bytes(section.bytes); });
}

bool is_transient(const Section& section) {
    return section.id.tag[0] >= 'a';
}

Bytes without_transient_state(const Bytes& snapshot) {
    return rewritten(snapshot, [](ByteWriter& out, const Section& section) {
        if (!is_transient(section)) {
            copy(out, section);
        }
    });
}

void expect_every_order_to_be_carried_out(World& world, LevelKind kind) {
    std::array<AgentId, first_of_army + army_size> ids;
    for (const AgentId id : world.agents()) {
        ids.at(id.index) = id;
    }
    const auto agent = [&](int who) { return must(world.agent(ids.at(who))); };
    const auto distance = [&](int who, Place to) {
        const Place at = agent(who).position;
        return length(at.ground - to.ground) + std::abs(at.height - to.height);
    };
    const std::vector<Agent> before = read_agents(world);
    int beats = 0;
    bool fled = false;
    for (int step = 0; step < 600; ++step) {
        must(world.step(game_dt));
        beats += distance(sentry, sentry_beat[beats % 2]) < 1 ? 1 : 0;
        fled = fled || must(world.evaders().evasion(ids[evader])).fleeing;
        std::vector<Agent> solid;
        for (const Agent& one : read_agents(world)) {
            if (one.position.height == 0 && one.group != Group{hunter}) {
                solid.push_back(one);
            }
        }
        ASSERT_EQ(deepest_overlap(solid), 0) << step;
        for (const Event& event : world.events()) {
            EXPECT_NE(event.agent, ids[rested]) << "it arrived before the game was saved";
        }
    }
    for (const auto& [who, goal] :
         {std::pair{walker, walker_goal(kind)}, std::pair{messenger, message_route.back()},
          std::pair{jumper, jumper_goal}}) {
        EXPECT_EQ(agent(who).status, Status::arrived) << int{who};
        EXPECT_LT(distance(who, goal), 0.5f) << int{who};
    }
    for (int who = first_of_army; who < first_of_army + army_size; ++who) {
        EXPECT_EQ(agent(who).status, Status::arrived) << who;
        EXPECT_LT(distance(who, army_goal(kind)), 2.1f) << who;
    }
    EXPECT_GT(beats, 8);
    EXPECT_TRUE(fled);
    EXPECT_EQ(agent(idler).status, Status::idle);
    EXPECT_LT(distance(idler, before[idler].position), 0.1f);
    EXPECT_EQ(agent(rested).status, Status::arrived);
    EXPECT_EQ(agent(castaway).status, Status::unreachable);
    EXPECT_NEAR(agent(driver).velocity.x, 0.25f, 0.01f);
    EXPECT_EQ(agent(driver).facing, (Vec2{0, -1}));
    EXPECT_EQ(distance(statue, before[statue].position), 0);
    EXPECT_EQ(distance(cart, cart_stop), 0);
    EXPECT_LT(distance(chaser, agent(statue).position), 1.5f);
    EXPECT_LT(distance(hunter, agent(messenger).position), 0.5f);
    EXPECT_LT(distance(steered, steered_goal), 0.5f);
    EXPECT_TRUE(must(world.squads().order(ids[soldier])).in_slot);
    EXPECT_EQ(must(world.add_agent({})), (AgentId{casualty, 2}));
}

class SavedGame : public ::testing::TestWithParam<LevelKind> {
protected:
    LevelKind kind = GetParam();
    World world = blank_world(kind);
};

INSTANTIATE_TEST_SUITE_P(, SavedGame, ::testing::Values(LevelKind::grid, LevelKind::navmesh),
                         [](const auto& one) {
                             return one.param == LevelKind::grid ? "grid" : "navmesh";
                         });

TEST_P(SavedGame, OfEveryFormatOpensWholeAndPlaysOn) {
    for (int format = 1; format <= int{SnapshotHeader::current_version}; ++format) {
        SCOPED_TRACE("format " + std::to_string(format) +
                     ". After a change to transient state, raise transient_section::version.");
        must(world.restore(stored_snapshot(format, kind)));
        EXPECT_EQ(describe(world), stored_text(format, kind, "txt"));
        expect_every_order_to_be_carried_out(world, kind);
    }
}

TEST_P(SavedGame, OfFormat1IsSavedAgainAndRolledBackExactly) {
    must(world.restore(stored_snapshot(1, kind)));
    World other = blank_world(kind);
    must(other.restore(snapshot_of(world)));
    for (int step = 0; step < 60; ++step) {
        must(world.step(game_dt));
        must(other.step(game_dt));
    }
    EXPECT_TRUE(snapshot_of(other) == snapshot_of(world));
}

TEST_P(SavedGame, OpensWhenTransientStateHasAFieldMoreOrIsMissing) {
    World original = saved_game(kind);
    const auto with_a_field_more = [&](ByteWriter& out, Section section) {
        const bool grows = section.id.tag == transient_section::crowd.tag;
        section.id.version += is_transient(section) ? 1 : 0;
        write_section(out, section.id, [&] {
            out.array(std::vector<float>(grows ? original.agent_count() : 0, 1));
            out.bytes(section.bytes);
        });
    };
    for (const bool missing : {false, true}) {
        must(world.restore(rewritten(snapshot_of(original), [&](ByteWriter& out, Section section) {
            if (!is_transient(section)) {
                copy(out, section);
            } else if (!missing) {
                with_a_field_more(out, section);
            }
        })));
        EXPECT_EQ(describe(world), describe(original));
        expect_every_order_to_be_carried_out(world, kind);
    }
}

TEST_P(SavedGame, KeepsAFightWithoutItsTransientState) {
    world = kind == LevelKind::grid ? World(must(Terrain::create(20, 20))) : blank_world(kind);
    const AgentId holder = must(world.add_agent({.position = {3, 3}, .team = 1, .user_data = 77}));
    const AgentId archer = must(world.add_agent({.position = {3, 12}, .team = 2}));
    const AgentId guest = must(world.add_agent({.position = {6, 3}}));
    const AgentId flyer = must(world.add_agent({.position = {3, 5, 7}, .flies = true}));
    must(world.hold(holder));
    must(world.seek(archer, holder, 4));
    must(world.put_away(guest));
    must(world.shove(flyer, {8, 0}));
    must(world.restore(without_transient_state(snapshot_of(world))));
    for (int step = 0; step < 300; ++step) {
        must(world.step(game_dt));
    }
    EXPECT_EQ(must(world.order(holder)).kind, AgentOrder::Kind::hold);
    EXPECT_EQ(must(world.agent(holder)).user_data, 77);
    EXPECT_EQ(must(world.status(archer)), Status::arrived);
    EXPECT_NEAR(must(world.agent(archer)).position.ground.y, 7.6f, 0.2f);
    EXPECT_TRUE(must(world.agent(guest)).away);
    EXPECT_NEAR(must(world.agent(flyer)).position.ground.x, 5, 0.02f);
    EXPECT_EQ(must(world.agent(flyer)).position.height, 7);
}

TEST_P(SavedGame, KeepsAMarchWithoutItsTransientState) {
    world = kind == LevelKind::grid ? World(must(Terrain::create(20, 20))) : blank_world(kind);
    const std::array pair{must(world.add_agent({.position = {3, 3}, .turn_rate = 2})),
                          must(world.add_agent({.position = {5, 3}, .turn_radius = 1}))};
    must(world.march(pair, {4, 12}, {.shape = FormationShape::line, .facing = {0, 1}}));
    int events = 0;
    for (int step = 0; step < 400; ++step) {
        if (step == 30 || step == 300) {
            must(world.restore(without_transient_state(snapshot_of(world))));
        }
        must(world.step(game_dt));
        events += static_cast<int>(world.events().size());
    }
    EXPECT_EQ(events, 2);
    EXPECT_EQ(must(world.definition(pair[1])).turn_radius, 1);
    for (const AgentId id : pair) {
        EXPECT_EQ(must(world.order(id)).kind, AgentOrder::Kind::march);
        EXPECT_NEAR(must(world.agent(id)).position.ground.y, 12, 0.1f);
    }
}

TEST_P(SavedGame, OpensExactlyWithSectionsThatTheReaderDoesNotKnow) {
    const Bytes bytes = snapshot_of(saved_game(kind));
    must(world.restore(rewritten(bytes, [](ByteWriter& out, const Section& section) {
        copy(out, {{{'N', 'E', 'W', section.id.tag[0]}, 7}, section.bytes});
        copy(out, section);
    })));
    EXPECT_TRUE(snapshot_of(world) == bytes);
}

TEST_P(SavedGame, IsRefusedWithoutADurableSectionOrWithALaterVersionOfOne) {
    const Bytes bytes = snapshot_of(saved_game(kind));
    const Bytes before = snapshot_of(world);
    for (const bool missing : {false, true}) {
        const auto result = world.restore(rewritten(bytes, [&](ByteWriter& out, Section section) {
            const bool hit = section.id.tag == durable_section::agents.tag;
            section.id.version += hit ? 1 : 0;
            if (!hit || !missing) {
                copy(out, section);
            }
        }));
        ASSERT_FALSE(result);
        EXPECT_THAT(result.error().message, HasSubstr(missing ? "missing" : "later release"));
        EXPECT_TRUE(snapshot_of(world) == before);
    }
}

TEST_P(SavedGame, IsRefusedOnTheOtherKindOfLevel) {
    const LevelKind other = kind == LevelKind::grid ? LevelKind::navmesh : LevelKind::grid;
    EXPECT_FALSE(world.restore(stored_snapshot(1, other)));
    const auto result = world.restore(stored_snapshot(2, other));
    ASSERT_FALSE(result);
    EXPECT_THAT(result.error().message, HasSubstr("another kind of level"));
}

TEST_P(SavedGame, OfFormat1ThatIsDamagedUnderItsChecksumIsRefusedOrPlays) {
    const Bytes good = stored_snapshot(1, kind);
    const int size = static_cast<int>(good.size() - sizeof(SnapshotHeader));
    Random random(1);
    int refusals = 0;
    for (int trial = 0; trial < 400; ++trial) {
        Bytes bytes = good;
        const std::size_t at = sizeof(SnapshotHeader) + random.below(size);
        bytes[at] = static_cast<std::byte>(random.below(256));
        bytes.resize(trial % 10 == 0 ? at : bytes.size());
        seal_snapshot(bytes, 1);
        if (!world.restore(bytes)) {
            ++refusals;
            continue;
        }
        ASSERT_NE(trial % 10, 0) << "cut short at " << at;
        must(world.step(game_dt));
        for (const Agent& agent : read_agents(world)) {
            ASSERT_TRUE(std::isfinite(length(agent.position.ground))) << "byte " << at;
        }
    }
    EXPECT_GT(refusals, 60);
}

}  // namespace
}  // namespace muster::testing
