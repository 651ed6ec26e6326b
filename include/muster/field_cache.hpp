// Flow fields that keep up with a changing terrain, within a budget of work and of memory.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>

#include "muster/flow_field.hpp"

namespace muster {

/// Sizes as they are now, and totals since the cache was made.
struct FieldCacheStats {
    std::size_t fields = 0;
    std::size_t lagging = 0;  ///< Fields that are not built yet, or are behind the terrain.
    std::size_t bytes = 0;    ///< Of the fields and their tiles.
    std::uint64_t hits = 0;
    std::uint64_t misses = 0;
    std::uint64_t evictions = 0;
    std::uint64_t cells = 0;  ///< The work of `update`.
    double build_ms = 0;      ///< Building and repairing.
    double cache_ms = 0;      ///< Finding, admitting and evicting.
};

/// For a game that moves its own bodies; a World has its own. The budgets are the terrain's
/// FieldSettings. Any thread may call it, but the calls take turns. Reading a FlowField never waits
/// for `update`.
class FieldCache {
public:
    /// A map that gets its fields tile by tile is surveyed here, once for each movement class.
    explicit FieldCache(const Terrain& terrain);
    FieldCache(FieldCache&& other) noexcept;
    FieldCache& operator=(FieldCache&& other) noexcept;
    ~FieldCache();

    /// The latest whole generation of a field, which may be behind the terrain. None until `update`
    /// has built the first. Ask again in each step: a field that nobody asks for may be evicted.
    Result<std::optional<FlowField>> request(const FieldDef& def);

    /// Gives a cached field other goals. Requests for `to` get the old field until the new is
    /// built.
    Result<> move_goal(const FieldDef& from, const FieldDef& to);

    /// One step's work: takes in the edits to `terrain`, then builds and repairs. A terrain of
    /// another size empties the cache.
    void update(const Terrain& terrain);

    [[nodiscard]] FieldCacheStats stats() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace muster
