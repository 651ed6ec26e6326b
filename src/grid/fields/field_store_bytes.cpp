// A field store in a snapshot.
#include "grid/fields/field_store.hpp"

namespace muster::grid {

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
            const Recipe& recipe = lane.task->build->recipe;
            archive.write_grid(*recipe.grid);
            out.write(lane.task->meter.credit());
            out.write(lane.task->entry);
            if (lane.task->entry != no_field) {
                out.write_array(recipe.goals);
                out.write(std::uint8_t{recipe.graph != nullptr});
            }
        }
    }
}

void FieldStore::load(ByteReader& in, ArchiveReader& archive, const FieldStore& before) {
    recent_ = before.recent_;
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
    if (has_task) {
        load_task(in, archive, gait, lane);
    }
}

void FieldStore::load_task(ByteReader& in, ArchiveReader& archive, Gait gait, Lane& lane) {
    auto grid = archive.read_grid();
    Meter meter;
    meter.load(in);
    if (const auto id = in.read<FieldId>(); id == no_field) {
        lane.task = graph_task(gait, lane, std::move(grid));
    } else {
        std::vector<Cell> goals = archive.read_goals();
        const bool tiled = read_flag(in);
        if (!in.require(id < entries_.size() && !entries_[id].goals.empty() &&
                            entries_[id].gait == gait &&
                            (!tiled || (lane.graph && lane.graph->grid->hash() == grid->hash())),
                        "a field's search is invalid")) {
            return;
        }
        lane.task = field_task(id, std::move(goals), std::move(grid), tiled ? lane.graph : nullptr);
    }
    lane.task->meter = meter;
}

ArchiveReader::Warm FieldStore::warm() const {
    ArchiveReader::Warm found{{grid_}, {}, {}};
    recent_.add_to(found);
    for (const Entry& entry : entries_) {
        found.add(entry.field);
    }
    for (const auto& [gait, lane] : lanes_) {
        found.add(lane.graph);
    }
    return found;
}

}  // namespace muster::grid
