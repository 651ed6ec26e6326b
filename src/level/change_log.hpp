// Where a level has changed lately, for caches that do not look at it in every step.
#pragma once

#include <array>
#include <cstdint>

#include "muster/math.hpp"

namespace muster {

class ChangeLog {
public:
    /// Outside `box`, every short query of the level is answered as it was, bit for bit.
    void note(Box2 box) { boxes_[count_++ % boxes_.size()] = box; }
    void note_everywhere() { oldest_ = ++count_; }

    /// It grows with each change.
    [[nodiscard]] std::uint64_t count() const { return count_; }
    /// Whether `box` can give every change from this one on.
    [[nodiscard]] bool reaches_back_to(std::uint64_t change) const {
        return change >= oldest_ && count_ - change <= boxes_.size();
    }
    [[nodiscard]] Box2 box(std::uint64_t change) const { return boxes_[change % boxes_.size()]; }

private:
    std::array<Box2, 256> boxes_{};
    std::uint64_t count_ = 0;
    std::uint64_t oldest_ = 0;
};

}  // namespace muster
