// The open gates of a Dijkstra's search over a portal graph.
#pragma once

#include <functional>
#include <queue>

#include "grid/fields/portal_graph.hpp"

namespace muster::grid {

/// Gives out gates in order of cost, to within a cell. The few that come too early come again.
class GateQueue {
public:
    using Open = std::pair<Cost, Gate>;

    [[nodiscard]] bool empty() const { return near_count_ == 0 && far_.empty(); }

    void push(const Open& open) {
        if (level(open) - level_ < near_.size()) {
            near_[level(open) % near_.size()].push_back(open);
            ++near_count_;
        } else {
            far_.push(open);
        }
    }

    Open pop() {
        while (near_[level_ % near_.size()].empty()) {
            level_ = near_count_ == 0 ? level(far_.top()) : level_ + 1;
            for (; !far_.empty() && level(far_.top()) == level_; far_.pop()) {
                push(far_.top());
            }
        }
        std::vector<Open>& bucket = near_[level_ % near_.size()];
        const Open open = bucket.back();
        bucket.pop_back();
        --near_count_;
        return open;
    }

private:
    static Cost level(const Open& open) { return open.first >> cost_bits; }

    std::array<std::vector<Open>, 128> near_;
    std::priority_queue<Open, std::vector<Open>, std::greater<>> far_;
    std::size_t near_count_ = 0;
    Cost level_ = 0;
};

}  // namespace muster::grid
