#include "navmesh/mesh_navigator.hpp"

#include "core/stopwatch.hpp"
#include "navmesh/polygons/walk.hpp"
#include "navmesh/polygons/walls.hpp"
#include "navmesh/routing/routes.hpp"

namespace muster::navmesh {
namespace {

class MeshNavigator final : public Navigator {
public:
    explicit MeshNavigator(const NavMesh& mesh)
        : mesh_(mesh), surface_(&Access::surface(mesh)), routes_(*surface_) {}

    [[nodiscard]] const Level& level() const override { return mesh_; }
    [[nodiscard]] bool has_movement_class(std::uint8_t index) const override { return index == 0; }

    [[nodiscard]] float headroom() const override { return surface_->headroom; }
    [[nodiscard]] float steepest_slope() const override { return surface_->steepest_slope; }
    [[nodiscard]] Place locate(Place place) const override {
        return navmesh::locate(*surface_, place);
    }
    [[nodiscard]] Place advance(Place from, Vec2 to) const override {
        return navmesh::advance(*surface_, from, to);
    }

    [[nodiscard]] float wall_gap(Place at, Walker walker) const override {
        const float horizon = std::max(2.0f, 4 * walker.radius);
        const Spot spot = spot_of(*surface_, at);
        const float clearance = surface_->clearance(walker.radius);
        const float distance = spot.point == at.ground
                                   ? wall_distance(*surface_, spot, clearance + horizon)
                                   : -length(spot.point - at.ground);
        return distance - clearance;
    }

    void walls_near(Place at, Walker walker, float range,
                    std::vector<WallContact>& out) const override {
        wall_contacts(*surface_, at, surface_->clearance(walker.radius), range, out);
    }

    [[nodiscard]] bool is_direct(Place from, Place to, Walker walker) const override {
        const Surface& surface = *surface_;
        const Spot start = spot_of(surface, from);
        if (start.point != from.ground) {
            return false;
        }
        const float clearance = surface.clearance(walker.radius);
        const Spot end{to.ground, shortcut(surface, start, to.ground, surface.cheapest, clearance)};
        const float resting = surface.resting_clearance(clearance);
        const Vec2 line = to.ground - from.ground;
        return end.polygon != none && is_under(surface, end, to) &&
               wall_distance(surface, end, resting) == resting &&
               !(surface.is_wide(clearance) &&
                 sweep(surface, start, unit(line), length(line), clearance));
    }

    [[nodiscard]] float line_cost(Place from, Place to, Walker walker) const override {
        const Surface& surface = *surface_;
        const Spot start = spot_of(surface, from);
        const Vec2 line = to.ground - start.point;
        float costs = 0;
        float polygons = 0;
        const TraceEnd end = trace(surface, start, to.ground, [&](std::uint32_t polygon) {
            costs += surface.polygons[polygon].cost;
            ++polygons;
            return true;
        });
        const float clearance = surface.clearance(walker.radius);
        const bool clear = end.polygon != none && end.blocker == nullptr &&
                           is_under(surface, {to.ground, end.polygon}, to) &&
                           !(surface.is_wide(clearance) &&
                             sweep(surface, start, unit(line), length(line), clearance));
        return clear ? length(line) * costs / polygons : infinity;
    }

    RouteId open(Place from, Place goal, Walker walker, std::uint32_t sharers) override {
        return routes_.open(from, goal, walker.radius, sharers);
    }
    void close(RouteId route) override { routes_.close(route); }
    [[nodiscard]] bool is_open(RouteId route) const override { return routes_.is_open(route); }
    void replan(RouteId route, Place from) override { routes_.replan(route, from); }
    NavigatorTimes work(Jobs& jobs) override {
        Stopwatch watch;
        routes_.work(jobs);
        return {.build_ms = watch.lap()};
    }
    Guidance guide(RouteId route, Place at) override { return routes_.guide(route, at); }

    void look_along(RouteId route, Place at, float distance,
                    std::vector<Guidance>& ahead) const override {
        routes_.look_along(route, at, distance, ahead);
    }

    void draw(DrawList& list, const DrawOptions& options) const override {
        if ((options.layers & draw_layer::level) != 0) {
            draw_surface(*surface_, list, options.view);
        }
    }

    void save_level(ByteWriter& out) const override { out(surface_->fingerprint); }
    void save_routes(ByteWriter& out) const override { routes_.save(out); }

    [[nodiscard]] std::unique_ptr<Navigator> load(ByteReader& level,
                                                  ByteReader* routes) const override {
        if (!level.require(level.read<std::uint64_t>() == surface_->fingerprint,
                           "it was taken on another level than this navmesh")) {
            return nullptr;
        }
        auto loaded = std::make_unique<MeshNavigator>(mesh_);
        if (routes != nullptr) {
            loaded->routes_.load(*routes, routes_);
        }
        return routes == nullptr || routes->ok() ? std::move(loaded) : nullptr;
    }

private:
    NavMesh mesh_;
    const Surface* surface_;
    Routes routes_;
};

}  // namespace

std::unique_ptr<Navigator> make_navigator(const NavMesh& mesh) {
    return std::make_unique<MeshNavigator>(mesh);
}

}  // namespace muster::navmesh
