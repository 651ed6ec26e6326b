// A router in a snapshot.

#include "grid/routing/router.hpp"
#include "muster/limits.hpp"

namespace muster::grid {
namespace {

struct SavedRoute {
    Route::Plain plain;
    std::uint32_t corners = 0;
};
constexpr std::uint32_t closed = ~std::uint32_t{0};

static_assert(sizeof(Route::Plain) == 28 && sizeof(GoalKey) == 12 && sizeof(Corner) == 12);

/// Far beyond any point of a World, in metres or in cells, and yet safe to compute with.
bool is_sound(Vec2 point) {
    return std::abs(point.x) < 1e9f && std::abs(point.y) < 1e9f;
}

bool is_sound(const Route::Plain& plain) {
    return is_sound(plain.at) && is_sound(plain.goal) && plain.radius >= 0 &&
           plain.radius <= limits::max_radius && plain.need <= Route::Need::answer &&
           plain.queued <= 1;
}

bool is_sound(const Corner& corner) {
    return is_sound(corner.point) && corner.remaining >= 0 && corner.remaining < 1e12f;
}

}  // namespace

void Router::save(ByteWriter& out) const {
    out.write_settings(store_.settings());
    VersionWriter versions(out, *store_.grid());
    store_.save(out, versions);
    out.write(static_cast<std::uint32_t>(fielded_.size()));
    for (const GoalEntry* shared : fielded_) {
        out.write(shared->first);
        out.write(shared->second.goal);
        out.write(std::array{shared->second.field, shared->second.spare});
    }
    out.write(static_cast<std::uint32_t>(routes_.size()));
    for (const Route& route : routes_) {
        out.write(SavedRoute{route.plain, route.shared != nullptr ? route.corner_count : closed});
    }
    for (const Route& route : routes_) {
        if (!route.path().empty()) {
            out.write_array(route.path());
        }
    }
    out.write_array(free_);
    out.write_array(queue_);
    out.write(task_ ? task_->route : no_route);
    if (task_) {
        versions.write_graph(task_->graph.get());
        out.write(task_->query);
        out.write(task_->meter.credit());
    }
}

std::unique_ptr<Router> Router::load(ByteReader& in) const {
    const auto settings = in.read_settings<FieldSettings>();
    VersionReader versions(in, store_.warm());
    auto loaded = std::make_unique<Router>(FieldStore(versions.base(), settings));
    loaded->store_.load(in, versions, store_);
    loaded->load_goals(in, versions);
    loaded->load_routes(in);
    loaded->load_queues(in);
    loaded->load_task(in, versions);
    return in.ok() ? std::move(loaded) : nullptr;
}

void Router::load_goals(ByteReader& in, VersionReader& versions) {
    const auto entries = store_.entries();
    std::vector<bool> owned(entries.size());
    for (auto left = in.read_count(sizeof(GoalKey)); left > 0 && in.ok(); --left) {
        const GoalKey key{versions.read_search_class(), in.read<int>(), in.read<int>()};
        const SharedGoal shared{in.read<Vec2>(), 0, in.read<FieldId>(), in.read<FieldId>()};
        const auto claim = [&](FieldId id) {
            if (id >= entries.size() || owned[id] || entries[id].goals.empty() ||
                entries[id].search_class != key.search_class) {
                return false;
            }
            owned[id] = true;
            return true;
        };
        const auto [place, is_new] = goals_.emplace(key, shared);
        in.require(is_new && is_sound(shared.goal) && claim(shared.field) &&
                       (shared.spare == no_field || claim(shared.spare)),
                   "a shared goal is invalid");
        fielded_.push_back(&*place);
    }
}

void Router::load_routes(ByteReader& in) {
    std::vector<SavedRoute> saved;
    in.read_array(saved);
    routes_.resize(saved.size());
    std::vector<Corner> path;
    for (std::size_t id = 0;
         id < saved.size() && in.require(is_sound(saved[id].plain), "a route is invalid"); ++id) {
        Route& route = routes_[id];
        route.plain = saved[id].plain;
        if (saved[id].corners == closed) {
            in.require(route.plain.need == Route::Need::nothing, "a closed route is waiting");
            continue;
        }
        route.shared = &*goals_.try_emplace(key_of(route.plain)).first;
        ++route.shared->second.routes;
        if (saved[id].corners > 0) {
            in.read_array(path);
            set_path(route, path);
            route.plain = saved[id].plain;
        }
        const auto is_good = [](const Corner& corner) { return is_sound(corner); };
        in.require(route.plain.next < std::max<std::size_t>(route.corner_count, 1) &&
                       std::ranges::all_of(route.path(), is_good),
                   "a path is invalid");
    }
}

void Router::load_queues(ByteReader& in) {
    // Each list names, once each, just the routes that belong in it.
    const auto load_list = [&](std::vector<RouteId>& list, auto belongs) {
        list.reserve(routes_.size());
        in.read_array(list);
        std::vector<bool> listed(routes_.size());
        bool valid = std::ssize(list) == std::count_if(routes_.begin(), routes_.end(), belongs);
        for (const RouteId id : list) {
            valid = valid && id < routes_.size() && belongs(routes_[id]) && !listed[id];
            if (valid) {
                listed[id] = true;
            }
        }
        in.require(valid, "a list of routes is invalid");
    };
    load_list(free_, [](const Route& route) { return route.shared == nullptr; });
    load_list(queue_, [](const Route& route) { return route.plain.queued != 0; });
}

void Router::load_task(ByteReader& in, VersionReader& versions) {
    const auto id = in.read<RouteId>();
    if (id == no_route || !in.require(is_open(id), "a search has no route")) {
        return;
    }
    const SearchClass search_class = routes_[id].shared->first.search_class;
    auto graph = versions.read_graph(search_class);
    const auto query = in.read<PathQuery>();
    if (in.require(graph && store_.graph(search_class) && is_sound(query.from) &&
                       is_sound(query.goal) &&
                       query.radius == routes_[id].plain.radius / store_.grid()->cell_size(),
                   "a search is invalid")) {
        launch(id, std::move(graph), query).meter.load(in);
    }
}

}  // namespace muster::grid
