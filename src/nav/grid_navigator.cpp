// A first navigator, which searches without a budget.
#include <map>

#include "nav/drawing.hpp"
#include "nav/follow.hpp"
#include "nav/navigator.hpp"
#include "nav/standing.hpp"
#include "nav/terrain_state.hpp"

namespace muster {
namespace {

using namespace nav;

class GridNavigator final : public Navigator {
public:
    explicit GridNavigator(Terrain terrain)
        : terrain_(std::move(terrain)), seen_(std::make_shared<Grid>(grid())) {}

    const Level& level() const override { return terrain_; }
    Terrain* terrain() override { return &terrain_; }
    bool has_movement_class(std::uint8_t index) const override {
        return index < grid().classes().size();
    }
    float wall_gap(Place at, Walker w) const override {
        return quick_clearance(Ground(grid(), {1, w.movement_class}), at.ground / size()) * size() -
               w.radius;
    }
    void walls_near(Place at, Walker w, float range, std::vector<WallContact>& out) const override {
        const std::size_t first = out.size();
        wall_contacts(Ground(grid(), {1, w.movement_class}), at.ground / size(), w.radius / size(),
                      range / size(), out);
        for (WallContact& contact : std::span(out).subspan(first)) {
            contact.gap *= size();
        }
    }
    bool is_direct(Place from, Place to, Walker w) const override {
        return nav::is_direct(Ground(grid(), {1, w.movement_class}), from.ground / size(),
                              to.ground / size(), w.radius / size());
    }
    std::span<const Box2> apply_edits() override {
        boxes_.clear();
        if (seen_->hash() != grid().hash()) {
            std::vector<CellRect> changes;
            grid().changes_since(*seen_, std::nullopt, changes);
            for (const CellRect r : changes) {
                boxes_.push_back(
                    {corner_of({r.x0, r.y0}) * size(), corner_of({r.x1, r.y1}) * size()});
            }
            seen_ = std::make_shared<Grid>(grid());
            fields_.clear();
            for (Route& route : routes_) {
                route.field = nullptr;
            }
        }
        return boxes_;
    }
    RouteId open(Place from, Place goal, Walker walker, std::uint32_t /*sharers*/) override {
        RouteId id = 0;
        while (is_open(id)) {
            ++id;
        }
        routes_.resize(std::max<std::size_t>(routes_.size(), id + 1));
        routes_[id] = {true, from.ground / size(), goal.ground / size(), walker, nullptr, {}};
        return id;
    }
    void close(RouteId route) override { routes_[route] = {}; }
    bool is_open(RouteId route) const override {
        return route < routes_.size() && routes_[route].open;
    }
    void replan(RouteId route, Place from) override {
        routes_[route].from = from.ground / size();
        routes_[route].field = nullptr;
    }
    NavigatorTimes work(Jobs& /*jobs*/) override {
        for (Route& route : routes_) {
            if (route.open && !route.field) {
                plan(route);
            }
        }
        return {};
    }
    Guidance guide(RouteId id, Place at) override {
        Route& route = routes_[id];
        Guidance guidance;
        if (!route.field) {
            return guidance;
        }
        const Ground ground = route.field->ground();
        route.from = at.ground / size();
        const auto start = entry_node(ground, route.from);
        if (!start || route.field->cost(*start) == no_way) {
            guidance.needs_replan = true;
            return guidance;
        }
        const float radius = route.walker.radius / size();
        const Lead lead = follow_field(*route.field, *start, Sight(ground, route.from, radius),
                                       radius, route.ending.point);
        guidance.kind = lead.at_last ? Guidance::Kind::end : Guidance::Kind::corner;
        guidance.partial = route.ending.partial;
        guidance.aim = lead.aim * size();
        guidance.remaining = lead.remaining * size();
        return guidance;
    }
    void draw(DrawList& list, const DrawOptions& options) const override {
        draw_grid(grid(), list, options);
        if (!fields_.empty()) {
            draw_field(*fields_.begin()->second, list, options);
        }
    }
    void save(ByteWriter& out) const override {
        grid().save(out, nullptr);
        out.write(static_cast<std::uint32_t>(routes_.size()));
        for (const Route& route : routes_) {
            out.write(std::uint8_t{route.open});
            out.write(route.from);
            out.write(route.goal);
            out.write(route.walker.radius);
            out.write(route.walker.movement_class);
        }
    }
    std::unique_ptr<Navigator> load(ByteReader& in) const override {
        auto loaded = Grid::load(in, grid());
        if (!loaded) {
            return nullptr;
        }
        auto other = std::make_unique<GridNavigator>(TerrainAccess::make(*loaded, {}));
        other->routes_.resize(in.read_count(22));
        for (Route& route : other->routes_) {
            route = {in.read<std::uint8_t>() != 0,
                     in.read<Vec2>(),
                     in.read<Vec2>(),
                     {in.read<float>(), in.read<std::uint8_t>()},
                     nullptr,
                     {}};
        }
        return in.ok() ? std::move(other) : nullptr;
    }

private:
    struct Route {
        bool open = false;
        Vec2 from;
        Vec2 goal;
        Walker walker;
        std::shared_ptr<const Field> field;
        Ending ending;
    };

    const Grid& grid() const { return TerrainAccess::grid(terrain_); }
    float size() const { return grid().cell_size(); }

    std::shared_ptr<const Field> field_to(Gait gait, Cell goal) {
        auto& field = fields_[{gait, goal.x, goal.y}];
        if (!field) {
            auto core = std::make_shared<Patch>();
            field = std::make_shared<Field>(Field{seen_, gait, {goal}, core});
            build_patch(*core, field->ground(), seen_->rect(), field->goals).finish();
        }
        return field;
    }

    void plan(Route& route) {
        const float radius = route.walker.radius / size();
        const Gait gait = gait_of(radius, route.walker.movement_class);
        const Ground ground(*seen_, gait);
        const auto start = entry_node(ground, route.from);
        auto last = entry_node(ground, route.goal);
        if (!start || !last) {
            return;
        }
        if (field_to(gait, *last)->cost(*start) == no_way) {
            const auto back = field_to(gait, *start);
            last = ground
                       .nearest(route.goal, endless, false,
                                [&](Cell node, float) {
                                    return back->cost(node) == no_way
                                               ? endless
                                               : length(ground.position(node) - route.goal);
                                })
                       .cell;
        }
        route.field = field_to(gait, *last);
        route.ending = ending_at(ground, *last, route.goal, radius);
    }

    Terrain terrain_;
    std::shared_ptr<const Grid> seen_;
    std::vector<Box2> boxes_;
    std::vector<Route> routes_;
    std::map<std::tuple<Gait, int, int>, std::shared_ptr<const Field>> fields_;
};

}  // namespace

std::unique_ptr<Navigator> make_grid_navigator(Terrain terrain) {
    return std::make_unique<GridNavigator>(std::move(terrain));
}

}  // namespace muster
