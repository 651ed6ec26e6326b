// A router in a snapshot.

#include "grid/routing/router.hpp"
#include "muster/limits.hpp"

namespace muster::grid {
namespace {

/// Far beyond any point of a World, in metres or in cells, and yet safe to compute with.
bool is_sound(Vec2 point) {
    return std::abs(point.x) < 1e9f && std::abs(point.y) < 1e9f;
}

bool is_sound(const Route::Plain& plain) {
    return is_sound(plain.at) && is_sound(plain.goal) && plain.radius >= 0 &&
           plain.radius <= limits::max_radius && plain.need <= Route::Need::answer;
}

bool is_sound(const Corner& corner) {
    return is_sound(corner.point) && corner.remaining >= 0 && corner.remaining < 1e12f;
}

}  // namespace

void Router::save(ByteWriter& out, const Grid& terrain) const {
    out.settings(store_.settings());
    VersionWriter versions(out, *store_.grid(), terrain);
    store_.save(out, versions);
    out.count(fielded_.size());
    for (const GoalEntry* shared : fielded_) {
        out(shared->first);
        out(shared->second.goal);
        out(std::array{shared->second.field, shared->second.spare});
    }
    routes_.save(out, [&](const Route& route) {
        out(route.plain);
        out.array(route.path());
    });
    out(task_ ? task_->route : no_route);
    if (task_) {
        versions.write_graph(task_->graph.get());
        out(task_->query);
        out(task_->meter.credit());
    }
}

std::unique_ptr<Router> Router::load(ByteReader& in, std::shared_ptr<const Grid> terrain) const {
    FieldSettings settings;
    in.settings(settings);
    VersionReader versions(in, std::move(terrain), store_.warm());
    auto loaded = std::make_unique<Router>(FieldStore(versions.base(), settings));
    loaded->store_.load(in, versions, store_);
    loaded->load_goals(in, versions);
    std::vector<Corner> path;
    loaded->routes_.load(
        in, [] { return Route{}; },
        [&](RouteId id) { loaded->load_route(in, loaded->routes_[id], path); });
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

void Router::load_route(ByteReader& in, Route& route, std::vector<Corner>& path) {
    const auto plain = in.read<Route::Plain>();
    in.array(path);
    const auto is_good = [](const Corner& corner) { return is_sound(corner); };
    if (in.require(is_sound(plain) && plain.next < std::max<std::size_t>(path.size(), 1) &&
                       std::ranges::all_of(path, is_good),
                   "a route is invalid")) {
        set_path(route, path);
        route.plain = plain;
        route.shared = &*goals_.try_emplace(key_of(plain)).first;
        ++route.shared->second.routes;
    }
}

void Router::load_task(ByteReader& in, VersionReader& versions) {
    const auto id = in.read<RouteId>();
    if (id == no_route || !in.require(in.ok() && is_open(id), "a search has no route")) {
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
