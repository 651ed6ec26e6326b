// The same workload in DetourCrowd, with its cheapest avoidance preset and a 3 m query range.
#pragma once

#include <DetourCrowd.h>

#include "workload.hpp"

namespace muster::bench {

class DetourPeer {
public:
    explicit DetourPeer(const Workload& workload);
    void step();
    /// The mean speed, which shows how many of its agents have got their paths.
    [[nodiscard]] float mean_speed();

private:
    dtNavMesh mesh_;
    dtCrowd crowd_;
    bool is_battle_;
};

}  // namespace muster::bench
