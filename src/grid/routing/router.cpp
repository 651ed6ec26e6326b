#include "grid/routing/router.hpp"

#include "core/stopwatch.hpp"

namespace muster::grid {
namespace {

using Need = Route::Need;

/// What a walker's first look along a tiled field costs, in cells: about three tiles.
constexpr int admission_cells = 6 * tile_side * tile_side;

/// Whether an edit to `area` could block a path, or open a shorter one.
bool could_matter(const Route& route, CellRect area, const Ground& ground) {
    const Vec2 at = route.plain.at / ground.grid().cell_size();
    const Corner& next = route.path()[route.plain.next];
    const float around =
        length(offset_to(area, at)) + length(offset_to(area, route.path().back().point));
    return around <=
           length(next.point - at) + next.remaining / static_cast<float>(ground.prices().cheapest);
}

}  // namespace

void Router::follow(const Grid& grid, const FieldSettings& settings) {
    if (grid.same_shape(*store_.grid())) {
        const bool edited = grid.hash() != store_.grid()->hash();
        store_.follow(grid, settings);
        for (const GoalEntry* shared : std::span(fielded_).first(edited ? fielded_.size() : 0)) {
            store_.move_goal(shared->second.field, std::array{target_of(*shared)});
        }
        return;
    }
    task_.reset();
    fielded_.clear();
    goals_.clear();
    store_ = FieldStore(std::make_shared<Grid>(grid), settings);
    for (RouteId id = 0; id < routes_.size(); ++id) {
        if (is_open(id)) {
            set_path(routes_[id], {});
            join(routes_[id], 1);
            ask(id, Need::answer);
        }
    }
}

GoalKey Router::key_of(const Route::Plain& plain) const {
    const float size = store_.grid()->cell_size();
    const Cell cell = cell_under(plain.goal / size);
    return {search_class_of(plain.radius / size, plain.movement_class), cell.x, cell.y};
}

RouteId Router::open(Vec2 from, Vec2 goal, Walker walker, std::uint32_t sharers) {
    const RouteId id = routes_.open({.plain = {.at = from,
                                               .goal = goal,
                                               .radius = walker.radius,
                                               .movement_class = walker.movement_class}});
    join(routes_[id], sharers);
    ask(id, Need::answer);
    return id;
}

void Router::close(RouteId id) {
    Route& route = routes_[id];
    if (task_ && task_->route == id) {
        task_.reset();
    }
    leave(route);
    set_path(route, {});
    routes_.close(id, {});
}

void Router::replan(RouteId id, Vec2 from) {
    routes_[id].plain.at = from;
    ask(id, Need::answer);
}

void Router::set_path(Route& route, std::span<const Corner> path) {
    std::pmr::polymorphic_allocator<Corner> allocator(&memory_);
    if (route.corners != nullptr) {
        allocator.deallocate(route.corners, route.corner_count);
    }
    route.corners = path.empty() ? nullptr : allocator.allocate(path.size());
    route.corner_count = static_cast<std::uint32_t>(path.size());
    std::uninitialized_copy(path.begin(), path.end(), route.corners);
    route.plain.next = 0;
}

void Router::ask(RouteId id, Need need) {
    Route::Plain& plain = routes_[id].plain;
    plain.need = std::max(plain.need, need);
    routes_.enqueue(id);
}

NavigatorTimes Router::work() {
    Stopwatch watch;
    NavigatorTimes times;
    make_room(0, 0);
    store_.trim();
    times.cache_ms = watch.lap();
    std::int64_t left = store_.settings().cells_per_step;
    const auto refresh = [&](const PortalGraph& before, const PortalGraph& after) {
        refresh_routes(before, after);
    };
    const bool contested = task_ || !routes_.queue().empty();
    left -= store_.work(contested ? left / 2 : left, refresh);
    run_path(left);
    PaidTiles paid{};
    serve_queue(Need::answer, left, paid);
    serve_queue(Need::refresh, left, paid);
    if (contested && left > 0) {
        store_.work(left, refresh);
    }
    times.build_ms = watch.lap();
    return times;
}

void Router::refresh_routes(const PortalGraph& before, const PortalGraph& after) {
    const Ground ground = after.ground();
    std::vector<CellRect> changes = ground.changes_since(*before.grid);
    while (changes.size() > 8) {
        const CellRect last = changes.back();
        changes.pop_back();
        changes.back() = joined(changes.back(), last);
    }
    std::vector<bool> scouted(store_.entries().size());
    for (RouteId id = 0; id < routes_.size() && !changes.empty(); ++id) {
        const Route& route = routes_[id];
        if (!is_open(id) || route.plain.need == Need::refresh ||
            route.shared->first.search_class != after.search_class) {
            continue;
        }
        const FieldId spare = route.shared->second.spare;
        const auto matters = [&](CellRect area) {
            return could_matter(route, inflated(area, 2), ground);
        };
        if (route.plain.on_spare != 0 && spare != no_field) {
            // One walker finds the nearest place anew for all.
            if (!scouted[spare]) {
                scouted[spare] = true;
                ask(id, Need::refresh);
            }
        } else if (!route.path().empty() &&
                   (route.plain.partial != 0 ||
                    std::any_of(changes.begin(), changes.end(), matters))) {
            ask(id, Need::refresh);
        }
    }
}

void Router::serve_queue(Need need, std::int64_t& left, PaidTiles& paid) {
    if (left <= 0) {
        return;
    }
    routes_.dequeue_if([&](RouteId id) {
        const Need wanted = routes_[id].plain.need;
        return wanted == Need::nothing || (wanted == need && left > 0 && serve(id, left, paid));
    });
}

/// False if the route has to wait for a field or a graph.
bool Router::serve(RouteId id, std::int64_t& left, PaidTiles& paid) {
    Route& route = routes_[id];
    Route::Plain& plain = route.plain;
    const auto& [key, shared] = *route.shared;
    const float size = store_.grid()->cell_size();
    for (const FieldId field_id : {shared.field, shared.spare}) {
        const Field* const field = published(store_, field_id);
        if (field_id == no_field ||
            (field_id == shared.spare && plain.need == Need::refresh && plain.on_spare != 0)) {
            break;
        }
        if (field == nullptr) {
            return false;
        }
        left -= 4;
        if (field->tiles && plain.admitted == 0) {
            const Cell cell = cell_under(plain.at / size / tile_pitch);
            const std::uint32_t tile = 1 + (field_id * 1021U + cell.y) * 1031U + cell.x;
            left -= std::exchange(paid[tile % paid.size()], tile) == tile ? 0 : admission_cells;
            plain.admitted = 1;
        }
        if (start_on(*field, plain.at / size)) {
            set_path(route, {});
            plain.need = Need::nothing;
            return true;
        }
    }
    const auto& graph = store_.graph(key.search_class);
    if (!graph) {
        return false;
    }
    launch(id, graph, {plain.at / size, plain.goal / size, plain.radius / size});
    run_path(left);
    return !task_ && plain.need == Need::nothing;
}

Router::PathTask& Router::launch(RouteId id, std::shared_ptr<const PortalGraph> graph,
                                 PathQuery query) {
    SlicedJob job = search_.run(graph.get(), query);
    return task_.emplace(PathTask{id, std::move(graph), query, {}, std::move(job)});
}

void Router::run_path(std::int64_t& left) {
    if (!task_ || left <= 0 || !task_->meter.run(task_->job, left)) {
        return;
    }
    Route& route = routes_[task_->route];
    const FoundPath& found = search_.found();
    set_path(route, found.corners);
    route.plain.partial = found.partial ? 1 : 0;
    route.plain.need = Need::nothing;
    if (route.shared->second.spare == no_field || route.plain.on_spare != 0) {
        set_spare(*route.shared, found.stopped_at);
    }
    if (task_->graph->grid->hash() != store_.graph(task_->graph->search_class)->grid->hash()) {
        ask(task_->route, Need::refresh);
    }
    task_.reset();
}

}  // namespace muster::grid
