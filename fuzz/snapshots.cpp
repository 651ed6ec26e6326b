// World::restore. Random bytes never get past a snapshot's first checks, so an input is a list of
// changes to a real one, which is then sealed again with a valid checksum.
#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <sstream>

#include "repeatability/scenes.hpp"
#include "saves/saved_game.hpp"
#include "support/must.hpp"
#include "world/snapshot/snapshot.hpp"

namespace {

using namespace muster;
using Bytes = std::vector<std::byte>;

struct Subject {
    World world;
    Bytes snapshot = {};
};

/// The scenes that between them use every system, early, while searches are under way, and later;
/// and the stored games of format 1.
std::vector<Subject> make_subjects() {
    std::vector<Subject> subjects;
    for (const testing::Scene& scene : testing::scenes()) {
        for (const std::uint64_t steps : {3, 50}) {
            Subject& subject = subjects.emplace_back(Subject{scene.create()});
            must(subject.world.set_execution({.threads = 1}));
            testing::play(scene, subject.world, steps);
            subject.world.snapshot(subject.snapshot);
        }
    }
    for (const auto& [kind, name] : {std::pair{testing::LevelKind::grid, "grid"},
                                     std::pair{testing::LevelKind::navmesh, "navmesh"}}) {
        std::ostringstream text;
        text << std::ifstream(MUSTER_SOURCE_DIR "/tests/saves/data/format_1_" + std::string(name) +
                                  ".snapshot",
                              std::ios::binary)
                    .rdbuf();
        const auto bytes = std::as_bytes(std::span(text.view()));
        Subject& subject = subjects.emplace_back(
            Subject{testing::blank_world(kind), {bytes.begin(), bytes.end()}});
        must(subject.world.restore(subject.snapshot));
    }
    return subjects;
}

using Input = std::span<const std::uint8_t>;

/// A change is three bytes for where, one for what, and four of a new value. It overwrites one to
/// four bytes, or now and then cuts the snapshot short.
Bytes changed(Bytes bytes, Input changes) {
    constexpr std::size_t header = sizeof(SnapshotHeader);
    for (; changes.size() >= 8 && bytes.size() > header; changes = changes.subspan(8)) {
        const std::size_t where = changes[0] | changes[1] << 8 | changes[2] << 16;
        const std::size_t at = header + where % (bytes.size() - header);
        const std::size_t count = std::min<std::size_t>(1 + changes[3] % 4, bytes.size() - at);
        std::memcpy(&bytes[at], &changes[4], count);
        if (changes[3] == 'X') {
            bytes.resize(at);
        }
    }
    seal_snapshot(bytes, ByteReader(bytes).read<SnapshotHeader>().version);
    return bytes;
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static std::vector<Subject> subjects = make_subjects();
    if (size == 0) {
        return 0;
    }
    auto& [world, snapshot] = subjects[data[0] % subjects.size()];
    const std::uint64_t hash = world.state_hash();
    if (!world.restore(changed(snapshot, {data + 1, size - 1}))) {
        if (world.state_hash() != hash) {
            std::abort();  // A refusal changes nothing.
        }
        return 0;
    }
    for (int step = 0; step < 3; ++step) {
        must(world.step(testing::scene_dt));
    }
    for (const AgentId id : world.agents()) {
        const Agent agent = must(world.agent(id));
        if (!std::isfinite(length(agent.position.ground + agent.velocity))) {
            std::abort();
        }
    }
    DrawList list;
    world.draw(list, {.layers = draw_layer::usual | draw_layer::forces | draw_layer::escape});
    return 0;
}
