// A way that a car can drive, along a stretch of its route: an A* over short arcs in either gear,
// which ends with a curve that hits the target exactly.
#pragma once

#include "world/vehicles/roadway.hpp"

namespace muster {

/// Keeps its memory from one search to the next.
class ManoeuvreSearch {
public:
    struct Query {
        std::span<const Place> corners;  ///< Of the route. The last is the target.
        Vec2 facing = {};                ///< At the target, if any is wanted.
        bool goes_on = false;            ///< Past the target, so it should get there nose first.
        float gear = 0;                  ///< That it moves in now, or 0.
    };

    /// Without a whole way it gives one that gets nearer, or else one with no arcs.
    Manoeuvre run(const Roadway& road, const Query& query);
    /// The work of the last run, in nodes.
    [[nodiscard]] std::int32_t expanded() const { return expanded_; }

private:
    struct Node {
        Roadway::Stop stop;
        Arc arc;  ///< From its parent.
        float cost = 0;
        float left = 0;  ///< An estimate.
        std::uint32_t parent = 0;
        std::uint32_t corner = 0;  ///< The one that it makes for.
    };

    struct Shot {
        Curve curve{};
        float cost = 0;  ///< From the start.
    };

    void add(Node node);
    bool close(const Node& node);
    void expand(std::uint32_t index);
    std::optional<Shot> shoot(std::uint32_t index, Roadway::Stop to, float most,
                              float reversed_cost);
    void try_to_finish(std::uint32_t index);
    [[nodiscard]] float gear_at(std::uint32_t index) const;
    Manoeuvre way_to(std::uint32_t index, std::span<const Arc> last);

    const Roadway* road_ = nullptr;
    Query query_;
    float stride_ = 0;
    std::vector<float> after_;  ///< The length of the route past each corner.
    std::vector<Node> nodes_;
    std::vector<std::uint64_t> heap_;  ///< An estimate's bits above a node: a total order.
    std::vector<bool> closed_;         ///< By a hash of the pose, so it errs now and then.
    std::vector<Curve> curves_;
    std::vector<Arc> arcs_;
    Shot best_;
    std::uint32_t best_node_ = 0;
    std::int32_t expanded_ = 0;
};

}  // namespace muster
