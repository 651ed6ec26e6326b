#include "muster/flow_field.hpp"

#include <bit>

#include "core/check.hpp"
#include "core/float_mode.hpp"
#include "nav/drawing.hpp"
#include "nav/follow.hpp"
#include "nav/standing.hpp"
#include "nav/terrain_state.hpp"

namespace muster {

using namespace nav;

struct FlowField::State : Field {};

FlowField::FlowField(std::shared_ptr<const State> state) : state_(std::move(state)) {}

Result<FlowField> FlowField::build(const Terrain& terrain, const FieldDef& def) {
    const Grid& grid = TerrainAccess::grid(terrain);
    MUSTER_TRY(check_field_def(grid, def));
    auto core = std::make_shared<Patch>();
    const Field field{std::make_shared<Grid>(grid), class_gait(grid, def.movement_class), def.goals,
                      core};
    build_patch(*core, field.ground(), grid.rect(), def.goals).finish();
    return FlowField(std::make_shared<State>(State{field}));
}

Result<> FlowField::repair(const Terrain& terrain) {
    Field field = *state_;
    field.grid = std::make_shared<Grid>(TerrainAccess::grid(terrain));
    auto core = std::make_shared<Patch>(*field.core);
    const auto changes = field.ground().changes_since(*state_->grid);
    repair_patch(*core, field.ground(), changes, field.goals).finish();
    field.core = core;
    state_ = std::make_shared<State>(State{field});
    return {};
}

std::optional<double> FlowField::step_cost(Cell from, Compass step) const {
    const Cost cost = contains(state_->grid->rect(), from)
                          ? state_->ground().step_cost(from, static_cast<int>(step) & 7)
                          : no_way;
    return cost == no_way ? std::nullopt
                          : std::optional(in_cells(cost) * state_->grid->cell_size());
}

std::optional<double> FlowField::integration(Cell cell) const {
    const Cost cost = state_->cost(cell);
    return cost == no_way ? std::nullopt
                          : std::optional(in_cells(cost) * state_->grid->cell_size());
}

std::optional<Compass> FlowField::direction(Cell cell) const {
    const unsigned best = state_->read(cell).best_steps;
    return best == 0 ? std::nullopt : std::optional(static_cast<Compass>(std::countr_zero(best)));
}

std::optional<Cell> FlowField::next(Cell cell) const {
    const auto step = direction(cell);
    return step ? std::optional(cell + steps[static_cast<int>(*step)]) : std::nullopt;
}

std::size_t FlowField::reachable_count() const {
    std::size_t count = 0;
    for_each_cell(state_->grid->rect(),
                  [&](Cell cell) { count += state_->cost(cell) != no_way ? 1 : 0; });
    return count;
}

std::optional<FieldSample> FlowField::sample(Vec2 position) const {
    const FloatMode mode;
    const Ground ground = state_->ground();
    const float size = ground.grid().cell_size();
    const Vec2 point = position / size;
    const auto start = entry_node(ground, point);
    if (!start || state_->cost(*start) == no_way) {
        return std::nullopt;
    }
    const float radius = ground.grid().classes()[state_->gait.movement_class].radius / size;
    // A point still keeps a little off the corners, or rounding would put it in them.
    const float body = std::max(radius, 0.05f);
    const Lead lead = follow_field(*state_, *start, Sight(ground, point, body), body, std::nullopt);
    return FieldSample{unit(lead.aim - point), lead.aim * size, lead.remaining * size,
                       lead.at_last};
}

void FlowField::draw(DrawList& list, const DrawOptions& options) const {
    draw_field(*state_, list, options);
}

}  // namespace muster
