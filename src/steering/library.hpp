// The definitions of one Flock or World, and the functions that they name.
#pragma once

#include "steering/compiled_def.hpp"

namespace muster::steering {

class Library {
public:
    struct Entry {
        CompiledDef compiled;
        std::uint32_t generation = 0;  ///< Odd while it holds a definition.
        std::uint32_t users = 0;

        [[nodiscard]] bool defined() const { return generation % 2 == 1; }
    };

    Functions functions;

    /// The index of a definition.
    [[nodiscard]] Result<std::uint32_t> find(SteeringId id) const;
    Result<SteeringId> add(const SteeringDef& def);
    Result<> remove(SteeringId id);

    [[nodiscard]] std::span<const Entry> entries() const { return entries_; }
    [[nodiscard]] Entry& entry(std::uint32_t index) { return entries_[index]; }
    [[nodiscard]] const CompiledDef& compiled(std::uint32_t index) const {
        return entries_[index].compiled;
    }
    [[nodiscard]] bool holds(std::uint32_t index) const {
        return index < entries_.size() && entries_[index].defined();
    }

    void save(ByteWriter& out) const;
    void load(ByteReader& in);

private:
    std::vector<Entry> entries_;
    std::vector<std::uint32_t> free_;  ///< A heap: the lowest index is reused first.
};

}  // namespace muster::steering
