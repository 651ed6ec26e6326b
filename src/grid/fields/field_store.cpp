#include "grid/fields/field_store.hpp"

#include "grid/terrain_state.hpp"

namespace muster::grid {

FieldStore::FieldStore(std::shared_ptr<const Grid> grid, const FieldSettings& settings)
    : grid_(std::move(grid)), settings_(settings) {}

void FieldStore::follow(const Grid& grid, const FieldSettings& settings) {
    settings_ = settings;
    if (grid.hash() != grid_->hash()) {
        grid_ = std::make_shared<Grid>(grid);
    }
}

FieldId FieldStore::add(Gait gait, std::vector<Cell> goals, std::shared_ptr<const Field> stand_in) {
    lanes_.try_emplace(gait);
    const auto is_free = [](const Entry& entry) { return entry.goals.empty(); };
    const auto id = static_cast<FieldId>(std::find_if(entries_.begin(), entries_.end(), is_free) -
                                         entries_.begin());
    entries_.resize(std::max<std::size_t>(entries_.size(), id + 1));
    entries_[id] = {gait, std::move(goals), std::move(stand_in)};
    return id;
}

void FieldStore::remove(FieldId id) {
    if (is_building(id)) {
        lanes_[entries_[id].gait].task.reset();
    }
    entries_[id] = {};
}

bool FieldStore::matches(const Entry& entry, const Grid& grid) const {
    return entry.field && entry.field->grid->hash() == grid.hash() &&
           entry.field->is_for(entry.gait, entry.goals, is_tiled());
}

bool FieldStore::is_current(FieldId id) const {
    return matches(entries_[id], *grid_);
}

bool FieldStore::is_building(FieldId id) const {
    const std::optional<Task>& task = lanes_.find(entries_[id].gait)->second.task;
    return task && task->entry == id;
}

const std::shared_ptr<const PortalGraph>& FieldStore::graph(Gait gait) {
    Lane& lane = lanes_[gait];
    lane.keeps_graph = true;
    return lane.graph;
}

void FieldStore::prepare() {
    for (std::size_t index = 0; index < grid_->classes().size(); ++index) {
        const Gait gait = class_gait(*grid_, static_cast<std::uint8_t>(index));
        lanes_[gait].graph = make_graph(grid_, gait, graph(gait));
    }
}

bool FieldStore::start_field_task(Gait gait, Lane& lane) {
    if (is_tiled() && !lane.graph) {
        return false;
    }
    const auto& grid = is_tiled() ? lane.graph->grid : grid_;
    for (std::size_t turn = 0; turn < entries_.size(); ++turn) {
        const auto id = static_cast<FieldId>((lane.cursor + turn) % entries_.size());
        const Entry& entry = entries_[id];
        if (entry.gait == gait && entry.wanted && !entry.goals.empty() && !matches(entry, *grid)) {
            lane.task = field_task(id, entry.goals, grid, is_tiled() ? lane.graph : nullptr);
            lane.cursor = id + 1;
            lane.field_next = false;
            return true;
        }
    }
    return false;
}

bool FieldStore::start_task(Gait gait, Lane& lane) {
    const bool graph_lags = (lane.keeps_graph || is_tiled()) &&
                            (!lane.graph || lane.graph->grid->hash() != grid_->hash());
    if ((lane.field_next || !graph_lags || (!is_tiled() && !lane.graph)) &&
        start_field_task(gait, lane)) {
        return true;
    }
    if (graph_lags) {
        lane.task = graph_task(gait, lane, grid_);
        lane.field_next = true;
    }
    return graph_lags;
}

FieldStore::Task FieldStore::graph_task(Gait gait, const Lane& lane,
                                        std::shared_ptr<const Grid> grid) {
    return {no_field, recent_.start({std::move(grid), gait, {}, lane.graph, nullptr}), {}};
}

FieldStore::Task FieldStore::field_task(FieldId id, std::vector<Cell> goals,
                                        std::shared_ptr<const Grid> grid,
                                        std::shared_ptr<const PortalGraph> graph) {
    const Entry& entry = entries_[id];
    Recipe recipe{std::move(grid), entry.gait, std::move(goals), std::move(graph), entry.field};
    return {id, recent_.start(std::move(recipe)), {}};
}

std::int64_t FieldStore::work_lane(Gait gait, Lane& lane, std::int64_t budget) {
    std::int64_t left = budget;
    while (lane.task && lane.task->meter.run(lane.task->build->job, left)) {
        if (const Task& task = *lane.task; task.entry == no_field) {
            lane.graph = task.build->graph;
        } else {
            entries_[task.entry].field = task.build->field;
            ++entries_[task.entry].generation;
        }
        lane.task.reset();
        if (left > 0) {
            start_task(gait, lane);
        }
    }
    return budget - left;
}

std::size_t FieldStore::field_total() const {
    std::size_t total = 0;
    for (const Entry& entry : entries_) {
        total += entry.goals.empty() ? 0 : bytes_for(entry.goals);
    }
    return total;
}

std::size_t FieldStore::tile_total() const {
    std::size_t total = 0;
    for (const Entry& entry : entries_) {
        total += entry.field && entry.field->tiles ? entry.field->tiles->bytes() : 0;
    }
    return total;
}

void FieldStore::trim() {
    // Each may hold an old generation. A whole field is soon made again, and a tiled one is not.
    recent_.age(is_tiled() ? 24 : 4);
    const std::size_t tiles = tile_total();
    if (tiles == 0 || tiles + field_total() <= memory_budget()) {
        return;
    }
    // A field's turn comes seldom enough that every walker has read its tiles in between.
    constexpr std::size_t least_round = 64;
    trim_cursor_ = (trim_cursor_ + 1) % std::max(entries_.size(), least_round);
    if (trim_cursor_ < entries_.size()) {
        if (auto& field = entries_[trim_cursor_].field; field && field->tiles) {
            field = std::make_shared<Field>(sieved(*field));
        }
    }
}

}  // namespace muster::grid
