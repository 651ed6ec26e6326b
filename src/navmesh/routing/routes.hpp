// The routes of a world's agents, and the searches that they wait for.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <memory_resource>
#include <vector>

#include "level/route_table.hpp"
#include "navmesh/routing/follow.hpp"
#include "navmesh/routing/search.hpp"

namespace muster::navmesh {

/// See Navigator for each member.
class Routes {
public:
    explicit Routes(const Surface& surface) : surface_(&surface) {}

    RouteId open(Place from, Place goal, float radius, std::uint32_t sharers);
    void close(RouteId id);
    [[nodiscard]] bool is_open(RouteId id) const { return routes_.is_open(id); }
    void replan(RouteId id, Place from);
    void work(Jobs& jobs);
    Guidance guide(RouteId id, Place at) { return guide(routes_[id], at, routes_[id].progress); }
    void look_along(RouteId id, Place at, float distance, std::vector<Guidance>& ahead) const;

    void save(ByteWriter& out) const;
    /// Into an object that has no routes yet, and that takes over the fields of `before`.
    void load(ByteReader& in, const Routes& before);

    /// How many searches have begun, shared or not. No result depends on it.
    [[nodiscard]] std::uint64_t search_count() const { return lone_searches_ + fields_->made(); }

private:
    /// Searches that run side by side. It is fixed, so that the thread count changes nothing.
    static constexpr std::size_t batch_size = 8;

    enum class Stage : std::uint32_t { unplanned, complete, partial };

    /// What a snapshot stores of a route, beside its corridor.
    struct Request {
        Place from;
        Place goal;
        float radius = 0;
        std::uint32_t sharers = 0;
        Stage stage = Stage::unplanned;
        Progress progress;
    };
    struct Route : Request {
        Corridor corridor;
    };
    /// One route's search, in a batch.
    struct Task {
        RouteId id = no_route;
        Spot start;
        Spot end;
        std::uint32_t work = 0;
    };

    Guidance guide(const Route& route, Place at, Progress& progress) const;
    Route blank() { return {{}, Corridor(&memory_)}; }
    /// Those with one goal then share a field, and it is not dropped while it is still wanted.
    void group_by_goal(std::span<RouteId> ids);
    [[nodiscard]] Task task_for(RouteId id) const;

    /// Both replace `nodes` with the way that they find.
    bool plan_shared(Task& task, std::vector<std::uint32_t>& nodes);
    void plan_alone(Task& task, std::vector<std::uint32_t>& nodes) const;
    void accept(const Task& task, std::span<const std::uint32_t> nodes);
    void load_route(ByteReader& in, RouteId id);

    const Surface* surface_;
    /// For the corridors. It keeps what they give back.
    std::pmr::unsynchronized_pool_resource memory_{std::pmr::pool_options{0, 1U << 16U}};
    RouteTable<Route> routes_;
    std::uint32_t sorted_ = 0;  ///< The queue's first entries, which have been grouped by goal.
    std::array<std::vector<std::uint32_t>, batch_size> ways_;  ///< One for each task of a batch.

    std::shared_ptr<FieldCache> fields_ = std::make_shared<FieldCache>();
    std::uint64_t lone_searches_ = 0;
};

}  // namespace muster::navmesh
