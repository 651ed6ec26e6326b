// The moments that the studio can rewind to.
#pragma once

#include <deque>
#include <memory>
#include <vector>

#include "edited_scene.hpp"

namespace muster::studio {

struct Moment {
    std::vector<std::byte> snapshot = {};
    std::shared_ptr<const EditedScene> edited = {};  ///< Shared by the moments between two edits.
};

/// Oldest first. Past its budget it forgets the oldest, though never the last two.
class History {
public:
    explicit History(std::size_t budget) : budget_(budget) {}

    void add(Moment moment);
    /// Forgets all but the first `count`.
    void truncate(std::size_t count);

    [[nodiscard]] const Moment& operator[](std::size_t index) const { return moments_[index]; }
    [[nodiscard]] std::size_t size() const { return moments_.size(); }
    [[nodiscard]] std::size_t bytes() const { return bytes_; }

private:
    [[nodiscard]] std::size_t own_bytes(std::size_t index, std::size_t neighbour) const;

    std::deque<Moment> moments_;
    std::size_t budget_;
    std::size_t bytes_ = 0;
};

}  // namespace muster::studio
