// Who sees whom: by the game's own function if it has given one, and otherwise by the level.
#pragma once

#include "muster/level.hpp"

namespace muster {

struct Eyes {
    const Level* level = nullptr;
    const LineOfSight* custom = nullptr;

    [[nodiscard]] bool are_custom() const { return custom != nullptr && *custom; }
    [[nodiscard]] bool see(const Place& from, const Place& to) const {
        return are_custom() ? (*custom)(from, to) : level->has_line_of_sight(from, to);
    }
};

}  // namespace muster
