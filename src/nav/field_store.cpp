#include "nav/field_store.hpp"

#include "nav/terrain_state.hpp"

namespace muster::nav {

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
           entry.field->goals == entry.goals && (entry.field->tiles != nullptr) == is_tiled();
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
            Task& task = lane.task.emplace(Task{});
            task.grid = grid;
            task.entry = id;
            task.goals = entry.goals;
            task.tiled = is_tiled();
            lane.cursor = id + 1;
            lane.field_next = false;
            launch(gait, lane, task);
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
        Task& task = lane.task.emplace(Task{});
        task.grid = grid_;
        lane.field_next = true;
        launch(gait, lane, task);
    }
    return graph_lags;
}

void FieldStore::launch(Gait gait, Lane& lane, Task& task) {
    if (task.entry == no_field) {
        task.graph = std::make_shared<PortalGraph>();
        task.graph->grid = task.grid;
        task.graph->gait = gait;
        task.meter.start(build_graph(*task.graph, lane.graph.get()));
    } else {
        task.before = entries_[task.entry].field;
        task.field = std::make_shared<Field>(task.grid, gait, task.goals);
        task.meter.start(
            build_field(*task.field, task.tiled ? lane.graph : nullptr, task.before.get()));
    }
}

std::int64_t FieldStore::work_lane(Gait gait, Lane& lane, std::int64_t budget) {
    std::int64_t left = budget;
    while (lane.task && lane.task->meter.run(left)) {
        if (const Task& task = *lane.task; task.entry == no_field) {
            lane.graph = task.graph;
        } else {
            entries_[task.entry].field = task.field;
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

void FieldStore::trim_tiles() {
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

void FieldStore::save(ByteWriter& out, ArchiveWriter& archive) const {
    out.write(static_cast<std::uint32_t>(entries_.size()));
    for (const Entry& entry : entries_) {
        out.write(std::uint8_t{!entry.goals.empty()});
        if (!entry.goals.empty()) {
            out.write(entry.gait);
            out.write_array(entry.goals);
            archive.write_field(entry.field.get());
            out.write(std::uint8_t{entry.wanted});
        }
    }
    out.write(static_cast<std::uint32_t>(lanes_.size()));
    for (const auto& [gait, lane] : lanes_) {
        out.write(gait);
        archive.write_graph(lane.graph.get());
        out.write(
            std::array<std::uint8_t, 3>{lane.keeps_graph, lane.field_next, lane.task.has_value()});
        out.write(lane.cursor);
        if (lane.task) {
            archive.write_grid(*lane.task->grid);
            out.write(lane.task->meter.credit());
            out.write(lane.task->entry);
            if (lane.task->entry != no_field) {
                out.write_array(lane.task->goals);
                out.write(std::uint8_t{lane.task->tiled});
            }
        }
    }
}

void FieldStore::load(ByteReader& in, ArchiveReader& archive) {
    entries_.resize(in.read_count(1));
    for (Entry& entry : entries_) {
        if (read_flag(in)) {
            entry.gait = archive.read_gait();
            entry.goals = archive.read_goals();
            entry.field = archive.read_field(entry.gait);
            entry.wanted = read_flag(in);
            lanes_.try_emplace(entry.gait);
        }
    }
    for (auto left = in.read_count(sizeof(Gait)); left > 0 && in.ok(); --left) {
        load_lane(in, archive);
    }
}

void FieldStore::load_lane(ByteReader& in, ArchiveReader& archive) {
    const Gait gait = archive.read_gait();
    Lane& lane = lanes_[gait] = {};
    lane.graph = archive.read_graph(gait);
    lane.keeps_graph = read_flag(in);
    lane.field_next = read_flag(in);
    const bool has_task = read_flag(in);
    lane.cursor = in.read<FieldId>();
    if (!has_task) {
        return;
    }
    Task& task = lane.task.emplace(Task{});
    task.grid = archive.read_grid();
    task.meter.load(in);
    task.entry = in.read<FieldId>();
    if (task.entry != no_field) {
        task.goals = archive.read_goals();
        task.tiled = read_flag(in);
        in.require(
            task.entry < entries_.size() && !entries_[task.entry].goals.empty() &&
                entries_[task.entry].gait == gait &&
                (!task.tiled || (lane.graph && lane.graph->grid->hash() == task.grid->hash())),
            "a field's search is invalid");
    }
    if (in.ok()) {
        launch(gait, lane, task);
    }
}

ArchiveReader::Warm FieldStore::warm() const {
    ArchiveReader::Warm found{grid_, {}, {}};
    for (const Entry& entry : entries_) {
        if (entry.field) {
            found.fields.push_back(entry.field);
        }
        if (entry.field && entry.field->tiles) {
            found.graphs.push_back(entry.field->graph());
        }
    }
    for (const auto& [gait, lane] : lanes_) {
        if (lane.graph) {
            found.graphs.push_back(lane.graph);
        }
    }
    return found;
}

}  // namespace muster::nav
