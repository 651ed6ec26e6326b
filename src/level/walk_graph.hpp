// A lattice of places to stand, on every floor of any Level, found as searches come upon them.
#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "level/change_log.hpp"
#include "muster/level.hpp"

namespace muster {

/// It is only a cache: a node's place and steps follow from the level alone. Its numbers depend on
/// what was asked before, so no result may depend on their order.
class WalkGraph {
public:
    using Node = std::uint32_t;
    static constexpr Node none = std::numeric_limits<Node>::max();

    struct Step {
        Node to = none;
        float length = 0;
    };
    struct Steps {
        std::array<Step, 8> all;
        std::uint32_t count = 0;

        [[nodiscard]] const Step* begin() const { return all.data(); }
        [[nodiscard]] const Step* end() const { return all.data() + count; }
    };

    WalkGraph(const Level& level, float radius)
        : level_(&level), radius_(radius), pitch_(2.5f * radius) {}

    [[nodiscard]] float radius() const { return radius_; }
    /// Metres between neighbours. Beside a wall they are moved to where a body fits.
    [[nodiscard]] float pitch() const { return pitch_; }
    [[nodiscard]] std::size_t size() const { return places_.size(); }

    /// The nearest that can be walked to in a straight line, or `none`.
    Node node_near(const Place& place);
    [[nodiscard]] Place place(Node node) const { return places_[node]; }
    Steps steps(Node node) {
        if (steps_[node].count == unknown) {
            find_steps(node);
        }
        return steps_[node];
    }

private:
    friend class WalkGraphs;
    static constexpr std::uint32_t unknown = 9;  ///< As a count of steps.
    static constexpr Node forgotten = none - 1;

    struct Cell {
        std::int32_t x = 0;
        std::int32_t y = 0;
        std::int32_t layer = std::numeric_limits<std::int32_t>::min();  ///< That is, no cell.

        friend bool operator==(Cell, Cell) = default;
    };
    struct Entry {
        Cell cell;
        Node node = none;
    };

    void clear();
    void forget(const ChangeLog& log, std::uint64_t first_change);
    [[nodiscard]] Vec2 centre_of(Cell cell) const;
    [[nodiscard]] Cell cell_of(const Place& place) const;
    [[nodiscard]] Entry& entry_of(Cell cell);
    void remember(Cell cell, Node node);
    [[nodiscard]] std::optional<Place> place_in(Cell cell) const;
    Node node_in(Cell cell);
    void find_steps(Node node);

    const Level* level_;
    float radius_;
    float pitch_;
    std::vector<Place> places_;
    std::vector<Cell> cells_;
    std::vector<Steps> steps_;
    std::vector<Entry> table_;  ///< Open addressing; its size is a power of two.
    std::size_t entries_ = 0;
};

/// A graph for each level and size of body.
class WalkGraphs {
public:
    /// Forgets what has changed since the last call.
    void keep_up(const ChangeLog& log);
    /// For a level whose changes nobody reports: forgets all every few seconds.
    void age(float dt);
    /// The graph, and its nodes, last until the next call.
    WalkGraph& graph_for(const Level& level, float radius);

private:
    std::vector<WalkGraph> graphs_;
    std::uint64_t changes_seen_ = 0;
    float age_ = 0;
};

/// Whether a disc can slide straight from `from` to `to`.
inline bool is_free(const Level& level, const Place& from, Vec2 to, float radius) {
    const Vec2 way = to - from.ground;
    return !level.sweep(from, unit(way, Vec2{1, 0}), length(way), radius);
}

/// The same, and it ends on the floor of `to`.
inline bool can_walk(const Level& level, const Place& from, const Place& to, float radius) {
    return is_free(level, from, to.ground, radius) &&
           (from.height == to.height || level.sees(from, to));
}

}  // namespace muster
