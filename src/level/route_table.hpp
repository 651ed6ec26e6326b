// The routes of a navigator: which ids are open, and which of them wait for a search.
#pragma once

#include <algorithm>
#include <vector>

#include "core/growth.hpp"
#include "level/navigator.hpp"

namespace muster {

/// A route keeps its place in the queue when it closes, and passes it to the next with its id.
template <class Route>
class RouteTable {
public:
    RouteId open(Route route) {
        if (free_.empty()) {
            make_room(size() < routes_.capacity() ? 0 : grown(size()));
            routes_.push_back(std::move(route));
            states_.push_back(is_open_bit);
            return size() - 1;
        }
        const RouteId id = free_.back();
        free_.pop_back();
        routes_[id] = std::move(route);
        states_[id] |= is_open_bit;
        return id;
    }

    /// `blank` takes its place.
    void close(RouteId id, Route blank) {
        routes_[id] = std::move(blank);
        states_[id] &= ~is_open_bit;
        free_.push_back(id);
    }

    /// One more than the highest id that has been open.
    [[nodiscard]] RouteId size() const { return static_cast<RouteId>(routes_.size()); }
    [[nodiscard]] bool is_open(RouteId id) const {
        return id < size() && (states_[id] & is_open_bit) != 0;
    }
    [[nodiscard]] Route& operator[](RouteId id) { return routes_[id]; }
    [[nodiscard]] const Route& operator[](RouteId id) const { return routes_[id]; }

    [[nodiscard]] bool is_queued(RouteId id) const { return (states_[id] & is_queued_bit) != 0; }
    void enqueue(RouteId id) {
        if (!is_queued(id)) {
            states_[id] |= is_queued_bit;
            queue_.push_back(id);
        }
    }
    /// The longest wait comes first. It may be reordered.
    [[nodiscard]] std::span<RouteId> queue() { return queue_; }
    /// Calls `leaves(id)` for the whole queue in order, and takes out those for which it is true.
    template <class Leaves>
    void dequeue_if(Leaves leaves) {
        std::size_t kept = 0;
        for (const RouteId id : queue_) {
            if (leaves(id)) {
                states_[id] &= ~is_queued_bit;
            } else {
                queue_[kept++] = id;
            }
        }
        queue_.resize(kept);
    }

    /// Calls `save_route(route)` for each that is open.
    template <class SaveRoute>
    void save(ByteWriter& out, SaveRoute save_route) const {
        out.array(free_);
        out.array(queue_);
        out.count(size());
        for (RouteId id = 0; id < size(); ++id) {
            if (is_open(id)) {
                save_route(routes_[id]);
            }
        }
    }

    /// Into an empty table. Each route is made by `blank()`, and `load_route(id)` fills the open.
    template <class Blank, class LoadRoute>
    void load(ByteReader& in, Blank blank, LoadRoute load_route) {
        in.array(free_);
        in.array(queue_);
        const auto count = in.read<std::uint32_t>();
        if (!in.require(count <= free_.size() + in.rest().size() / least_saved_bytes,
                        "it ends too soon")) {
            return;
        }
        states_.assign(count, is_open_bit);
        make_room(count);
        // An id that is listed twice finds its bit flipped already.
        const auto flip = [&](RouteId id, std::uint8_t bit) {
            return id < count && ((states_[id] ^= bit) & bit) != (is_open_bit & bit);
        };
        in.require(
            std::ranges::all_of(free_, [&](RouteId id) { return flip(id, is_open_bit); }) &&
                std::ranges::all_of(queue_, [&](RouteId id) { return flip(id, is_queued_bit); }),
            "a list of routes is invalid");
        for (RouteId id = 0; id < count && in.ok(); ++id) {
            routes_.push_back(blank());
            if (is_open(id)) {
                load_route(id);
            }
        }
    }

private:
    static constexpr std::uint8_t is_open_bit = 1;
    static constexpr std::uint8_t is_queued_bit = 2;
    static constexpr std::size_t least_saved_bytes = 2 * sizeof(Vec2);  ///< A start and a goal.

    /// So that closing and queueing allocate nothing.
    void make_room(std::size_t routes) {
        routes_.reserve(routes);
        states_.reserve(routes);
        free_.reserve(routes);
        queue_.reserve(routes);
    }

    std::vector<Route> routes_;
    std::vector<std::uint8_t> states_;
    std::vector<RouteId> free_;
    std::vector<RouteId> queue_;
};

}  // namespace muster
