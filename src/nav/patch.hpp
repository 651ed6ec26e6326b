// Exact least costs over a rectangle of nodes, in flat arrays with a closed rim.
#pragma once

#include <limits>
#include <span>
#include <vector>

#include "nav/ground.hpp"
#include "nav/job.hpp"

namespace muster::nav {

struct Patch {
    CellRect area;
    int stride = 0;
    std::array<int, 8> offsets{};     ///< Of each step, in the arrays.
    std::vector<Soil> soil;           ///< See Ground::node_soil.
    std::vector<std::uint8_t> links;  ///< A bit for each step that the corner rule allows.
    std::vector<Cost> cost;

    [[nodiscard]] int index(Cell node) const {
        return (node.y - area.y0 + 1) * stride + node.x - area.x0 + 1;
    }
    [[nodiscard]] Cost cost_at(Cell node) const {
        return contains(area, node) ? cost[index(node)] : no_way;
    }
    /// The cost from a node by way of a step that its links allow; `no_way` or more if there is
    /// none.
    [[nodiscard]] Cost cost_through(int at, int step) const {
        const int next = at + offsets[step];
        const unsigned weight = entry_weight(soil[next], step);
        return weight == 0 ? no_way : cost[next] + weight * plain_cost(step);
    }
    /// A bit for each step that starts a best way.
    [[nodiscard]] unsigned best_steps(int at) const;

    /// Sets the area, and leaves the arrays to be grown to it.
    void reset(CellRect to);
    /// Makes the arrays hold the rows above `y`, closed and unreached.
    void grow(int y);
    /// Reads the nodes of `part` anew, and puts right the links around them.
    void read(const Ground& ground, CellRect part);
    /// All three, for a small area.
    void cover(const Ground& ground, CellRect to);
};

/// Dijkstra's search over a patch, with a bucket for each cell's length of cost. No step is shorter
/// than that, so the order within a bucket does not matter.
class Flood {
public:
    enum class Mode {
        inward,   ///< The costs are to the seeds, on a patch that has none yet.
        outward,  ///< They are from the seeds.
        mend,     ///< Inward, on a patch that has costs already.
    };

    void start(Patch& patch, Mode mode = Mode::inward);
    /// Lowers a node's cost. Seeds come before the first `run`.
    void seed(int at, Cost cost);
    [[nodiscard]] bool done() const { return waiting_ == 0 && seeds_.empty(); }
    /// Settles about `limit` nodes, or all that are left, and returns how many.
    int run(int limit = std::numeric_limits<int>::max());

private:
    /// More than the dearest step, in cells.
    static constexpr std::size_t ring = 512;

    /// Room is made ahead, so that a push needs no test.
    struct Bucket {
        std::vector<int> nodes;
        std::size_t count = 0;
    };

    int* room_for(Bucket& bucket, std::size_t more) {
        if (bucket.count + more >= bucket.nodes.size()) {
            enlarge(bucket, more);
        }
        return bucket.nodes.data() + bucket.count;
    }
    void enlarge(Bucket& bucket, std::size_t more);
    void retire(Bucket& bucket);
    void admit_seeds();
    void push(int at, Cost cost);
    void spread(int at);
    int spread_level();

    Patch* patch_ = nullptr;
    Mode mode_ = Mode::inward;
    bool sorted_ = false;
    std::vector<std::pair<Cost, int>> seeds_;
    std::array<Bucket, ring> buckets_;
    /// The memory of emptied buckets. On plain ground, the same three arrays go round.
    std::vector<std::vector<int>> spares_;
    std::vector<int> uneven_;
    Cost level_ = 0;
    std::size_t waiting_ = 0;
};

Job build_patch(Patch& patch, Ground ground, CellRect area, std::span<const Cell> goals);
Job copy_patch(Patch& patch, const Patch& original);
/// Gives what build_patch would, where `changes` covers the nodes that differ. `goals` is as it
/// was.
Job repair_patch(Patch& patch, Ground ground, std::span<const CellRect> changes,
                 std::span<const Cell> goals);

}  // namespace muster::nav
