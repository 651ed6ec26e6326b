// The scene as it would be saved, and which agent of the running world each of its positions is.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "muster/scene.hpp"

namespace muster::studio {

struct EditedScene {
    Scene scene = {};
    std::vector<std::vector<AgentId>> members = {};  ///< For each of the scene's groups.
    AgentId hunter = {};                             ///< The pointer's agent, during a chase.

    /// Fills `members` from a world that make_world has just built.
    void enrol(const World& world);
    /// Notes a change to `agents`, which are sorted. A group of which only some get it is split
    /// into two of one name.
    void change(std::span<const AgentId> agents, const std::function<void(SceneGroup&)>& edit);

    /// The name of the group at `index`. One that has none gets one.
    std::string name_group(std::size_t index);
    /// The first of "stem 1", "stem 2"... that no group has.
    [[nodiscard]] std::string unused_name(const std::string& stem) const;
    /// The index of the first group of a name that exists, which is also its `Group` in the world.
    [[nodiscard]] std::uint32_t find_group(const std::string& name) const;

    /// About how much memory a copy takes, once the terrain is no longer shared.
    [[nodiscard]] std::size_t bytes() const;
};

}  // namespace muster::studio
