// Who gets which slot.
#pragma once

#include <span>
#include <utility>
#include <vector>

#include "tactics/assignment.hpp"
#include "tactics/member.hpp"

namespace muster::tactics {

/// Holds nothing between calls but its memory.
class SlotAssigner {
public:
    /// Gives every valid slot to one member, and puts the other members in reserve.
    void assign(const Engagement& now, std::span<const Slot> slots, std::span<Member> members);

private:
    void shortlist(const Engagement& now, std::span<const Member> members);

    std::vector<int> open_slots_;
    std::vector<std::pair<float, std::size_t>> candidates_;  ///< A rank, and a member's index.
    std::vector<float> costs_;
    Assigner assigner_;
};

}  // namespace muster::tactics
