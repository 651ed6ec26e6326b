#include "steering/library.hpp"

#include <algorithm>

#include "core/check_limits.hpp"

namespace muster::steering {

Result<std::uint32_t> Library::find(SteeringId id) const {
    if (!holds(id.index) || entries_[id.index].generation != id.generation) {
        return fail(ErrorCode::stale_id, "the steering definition was removed, or never existed");
    }
    return id.index;
}

Result<SteeringId> Library::add(const SteeringDef& def) {
    auto compiled = compile_def(def, functions);
    MUSTER_TRY(compiled);
    auto index = static_cast<std::uint32_t>(entries_.size());
    if (free_.empty()) {
        MUSTER_TRY(check_at_most("steering definitions", index + 1, limits::steering_definitions));
        entries_.emplace_back();
    } else {
        std::pop_heap(free_.begin(), free_.end(), std::greater());
        index = free_.back();
        free_.pop_back();
    }
    entries_[index].compiled = std::move(*compiled);
    return SteeringId{index, ++entries_[index].generation};
}

Result<> Library::remove(SteeringId id) {
    MUSTER_TRY(find(id));
    Entry& entry = entries_[id.index];
    if (entry.users > 0) {
        return fail(ErrorCode::invalid_argument, "the steering definition is still used by " +
                                                     std::to_string(entry.users) + " agents");
    }
    entry = {.compiled = {}, .generation = entry.generation + 1};
    free_.push_back(id.index);
    std::push_heap(free_.begin(), free_.end(), std::greater());
    return {};
}

void Library::save(ByteWriter& out) const {
    out.count(entries_.size());
    for (const Entry& entry : entries_) {
        out(entry.generation);
        if (entry.defined()) {
            write_definition(out, entry.compiled.def);
        }
    }
}

void Library::load(ByteReader& in) {
    const std::uint32_t count = in.read_count(sizeof(std::uint32_t));
    in.require(count <= limits::steering_definitions, "it has too many steering definitions");
    for (std::uint32_t index = 0; index < count && in.ok(); ++index) {
        Entry& entry = entries_.emplace_back();
        entry.generation = in.read<std::uint32_t>();
        if (!entry.defined()) {
            free_.push_back(index);
        } else if (auto compiled = compile_def(read_definition(in), functions)) {
            entry.compiled = std::move(*compiled);
        } else {
            in.require(false,
                       "a steering definition is invalid, or names a function that this world "
                       "has not been given");
        }
    }
}

}  // namespace muster::steering
