// Finds a scene's groups by name.
#pragma once

#include <map>
#include <string>

#include "muster/scene.hpp"
#include "scene/failure.hpp"
#include "scene/files/input_file.hpp"

namespace muster {

class GroupIndex {
public:
    explicit GroupIndex(const std::vector<SceneGroup>& groups) {
        for (std::uint32_t i = 0; i < groups.size(); ++i) {
            if (!groups[i].name.empty()) {
                first_.try_emplace(groups[i].name, Group{i});
            }
        }
    }

    [[nodiscard]] Group find(const std::string& name) const {
        const auto found = first_.find(name);
        if (found == first_.end()) {
            refuse("no group is called {}", quote(name));
        }
        return found->second;
    }

private:
    std::map<std::string, Group> first_;
};

}  // namespace muster
