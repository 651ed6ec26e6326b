// World::restore. Random bytes never get past a snapshot's first checks, so an input is a list of
// changes to a real one, which is then sealed again with a valid checksum.
#include <algorithm>
#include <cstdlib>
#include <cstring>

#include "muster/scene.hpp"
#include "scene/failure.hpp"
#include "world/snapshot.hpp"

namespace {

using namespace muster;
using Bytes = std::vector<std::byte>;

struct Subject {
    World world;
    Bytes snapshot = {};
};

/// Between them, these use every system.
std::vector<Subject> make_subjects() {
    std::vector<Subject> subjects;
    for (const std::string name : {"tag", "encircle", "pasture", "ford", "overpass"}) {
        const Scene scene =
            must(load_scene(MUSTER_SOURCE_DIR "/examples/scenes/" + name + ".toml"));
        Subject& subject = subjects.emplace_back(Subject{must(make_world(scene))});
        must(subject.world.set_execution({.threads = 1}));
        for (int step = 0; step < 60; ++step) {
            must(step_scene(scene, subject.world));
        }
        subject.world.snapshot(subject.snapshot);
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
    seal_snapshot(bytes);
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
        must(world.step(1.0f / 30));
    }
    DrawList list;
    world.draw(list, {.layers = draw_layer::usual | draw_layer::forces | draw_layer::escape});
    must(world.restore(snapshot));
    return 0;
}
