// Moves that are not a body's own walk. They come after the crowd has moved, one body at a time,
// so they can be of any size without making anyone else look farther.
#pragma once

#include "crowd/constrain.hpp"

namespace muster {

/// Keeps its memory from one step to the next.
class Displacer {
public:
    /// Moves a body by `offset`, sliding along what it meets. The grid has to allow for the drift.
    void move(const CrowdStep& step, std::size_t slot, Vec2 offset);

private:
    void list_contacts(const CrowdStep& step, std::size_t slot, float range);

    std::vector<WallContact> walls_;
    std::vector<Contact> contacts_;
    std::vector<HalfPlane> limits_;
};

}  // namespace muster
