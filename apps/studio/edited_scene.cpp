#include "edited_scene.hpp"

#include <algorithm>

namespace muster::studio {
namespace {

/// Removes and returns the items whose flag is set.
template <class T>
std::vector<T> extract(std::vector<T>& items, const std::vector<bool>& leaves) {
    std::vector<T> kept;
    std::vector<T> taken;
    for (std::size_t i = 0; i < items.size(); ++i) {
        (leaves[i] ? taken : kept).push_back(items[i]);
    }
    items = std::move(kept);
    return taken;
}

/// Moves some members to a new group at the end, as blends refer to groups by index.
void split(EditedScene& edited, std::size_t index, const std::vector<bool>& leaves) {
    edited.name_group(index);
    SceneGroup& group = edited.scene.groups[index];
    SceneGroup part = group;
    part.positions = extract(group.positions, leaves);
    if (auto* goals = std::get_if<order::Goals>(&group.order)) {
        part.order = order::Goals{extract(goals->points, leaves)};
    }
    edited.scene.groups.push_back(std::move(part));
    edited.members.push_back(extract(edited.members[index], leaves));
}

}  // namespace

void EditedScene::enrol(const World& world) {
    const std::vector<AgentId> agents = world.agents();
    members.clear();
    hunter = {};
    auto next = agents.begin();
    for (const SceneGroup& group : scene.groups) {
        const auto end = next + std::ssize(group.positions);
        members.emplace_back(next, end);
        next = end;
    }
}

void EditedScene::change(std::span<const AgentId> agents,
                         const std::function<void(SceneGroup&)>& edit) {
    const auto chosen = [&](AgentId id) { return std::ranges::binary_search(agents, id); };
    for (std::size_t index = 0, count = members.size(); index < count; ++index) {
        if (std::ranges::none_of(members[index], chosen)) {
            continue;
        }
        // The first member stays, since it is the one that others encircle.
        const bool first_chosen = chosen(members[index].front());
        if (!std::ranges::all_of(members[index], chosen)) {
            std::vector<bool> leaves;
            for (const AgentId id : members[index]) {
                leaves.push_back(chosen(id) != first_chosen);
            }
            split(*this, index, leaves);
        }
        edit(first_chosen ? scene.groups[index] : scene.groups.back());
    }
}

std::string EditedScene::name_group(std::size_t index) {
    std::string& name = scene.groups[index].name;
    if (name.empty()) {
        name = unused_name("group");
    }
    return name;
}

std::string EditedScene::unused_name(const std::string& stem) const {
    for (int number = 1;; ++number) {
        std::string name = stem + " " + std::to_string(number);
        if (find_group(name) == scene.groups.size()) {
            return name;
        }
    }
}

std::uint32_t EditedScene::find_group(const std::string& name) const {
    return static_cast<std::uint32_t>(std::ranges::find(scene.groups, name, &SceneGroup::name) -
                                      scene.groups.begin());
}

std::size_t EditedScene::bytes() const {
    constexpr std::size_t cell_bytes = 4;
    std::size_t total = scene.events.size() * sizeof(SceneEvent);
    for (const SceneGroup& group : scene.groups) {
        total += sizeof group + group.positions.size() * (2 * sizeof(Place) + sizeof(AgentId));
    }
    if (const auto& terrain = scene.level.terrain) {
        total += cell_bytes * terrain->width() * terrain->height();
    }
    return total;
}

}  // namespace muster::studio
