// How far each soldier has to walk to each slot, where walls make that much more than a straight
// line.
#pragma once

#include <span>
#include <vector>

#include "tactics/layout.hpp"
#include "tactics/survey.hpp"

namespace muster::tactics {

/// Holds nothing between calls of `measure` but its memory.
class WalkingDistances {
public:
    /// `soldiers` are indices. Round a target that is not enclosed, no way has a detour.
    void measure(Survey& survey, std::span<const Slot> slots,
                 std::span<const std::size_t> soldiers);

    /// What the way from the `row`th of the soldiers adds to the straight line. It is infinite if
    /// the soldier can get to other slots, but to this one only past the target.
    [[nodiscard]] float detour(std::size_t row, std::size_t slot) const {
        return detours_.empty() ? 0 : detours_[row * groups + group_of_[slot]];
    }

private:
    /// Each slot of a small squad has a search of its own. Those of a large one share by bearing.
    static constexpr std::size_t groups = 12;

    void search_from(Survey& survey, std::span<const Slot> slots, std::size_t group);

    std::vector<std::size_t> group_of_;
    std::vector<WalkGraph::Node> starts_;
    NodeTable<bool> is_start_;
    std::size_t start_count_ = 0;
    std::vector<float> detours_;
};

}  // namespace muster::tactics
