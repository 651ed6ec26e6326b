// The files in data/, and what they are made from.
#pragma once

#include <array>
#include <string>

#include "muster/world.hpp"

namespace muster::testing {

inline constexpr const char* hashes_file = MUSTER_SOURCE_DIR "/tests/repeatability/data/hashes.txt";
inline constexpr const char* snapshot_file =
    MUSTER_SOURCE_DIR "/tests/repeatability/data/format_1.snapshot";

inline constexpr const char* navmesh_file =
    MUSTER_SOURCE_DIR "/tests/repeatability/data/format_1.navmesh";

std::string read_file(const char* path);

/// A line for each scene, with its name and its hash.
std::string hash_table(const Execution& execution);

/// The agents of the stored snapshot, by index: one under each kind of order.
enum Cast : std::uint8_t {
    walker,
    patrol,
    driver,
    statue,
    chaser,
    evader,
    soldier,
    steered,
    cast_size
};

inline constexpr Vec2 walker_goal{22, 3};
inline constexpr std::array<Place, 2> patrol_route{{{6, 8}, {2, 13}}};
inline constexpr Vec2 steered_goal{8, 2};
inline constexpr std::uint64_t stored_steps = 10;

/// Each differs from the others in its radius and its group.
AgentDef cast_member(std::uint32_t index);

}  // namespace muster::testing
