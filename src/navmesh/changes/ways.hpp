// The links that one movement class may use now.
#pragma once

#include "core/equal_span.hpp"
#include "navmesh/changes/ground.hpp"

namespace muster::navmesh {

/// One direction of a link.
struct Way {
    Link link;  ///< With plots at its ends.
    LinkId id = {};
    bool reversed = false;
    float width = 0;

    [[nodiscard]] std::uint32_t from() const { return link.from.polygon; }
    [[nodiscard]] std::uint32_t to() const { return link.to.polygon; }
    friend bool operator==(const Way& a, const Way& b) {
        return a.link.from == b.link.from && a.link.to == b.link.to && a.link.cost == b.link.cost &&
               a.id == b.id && a.reversed == b.reversed && a.width == b.width;
    }
};

class Ways {
public:
    Ways() = default;
    /// `cheapest` is the least that a metre of ground costs.
    Ways(const Ground& ground, const Changes& changes, const AreaCosts& costs, float cheapest);

    [[nodiscard]] std::span<const Way> all() const { return by_start_; }
    [[nodiscard]] std::span<const Way> from(std::uint32_t plot) const {
        return equal_span(by_start_, plot, &Way::from);
    }
    [[nodiscard]] std::span<const Way> into(std::uint32_t plot) const {
        return equal_span(by_end_, plot, &Way::to);
    }
    [[nodiscard]] bool has(const Way& way) const {
        return std::ranges::count(from(way.from()), way) > 0;
    }

    /// What the links that were added make of one of the ground's islands.
    [[nodiscard]] std::uint32_t island(std::uint32_t on_the_ground) const;
    [[nodiscard]] bool has_islands_of(const Ways& other) const { return joined_ == other.joined_; }

private:
    std::vector<Way> by_start_;
    std::vector<Way> by_end_;
    std::map<std::uint32_t, std::uint32_t> joined_;
};

}  // namespace muster::navmesh
