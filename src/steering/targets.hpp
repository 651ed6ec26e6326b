// Where steering learns of the agents that are targets.
#pragma once

#include <optional>
#include <vector>

#include "spatial/tree.hpp"
#include "steering/steered_agent.hpp"

namespace muster::steering {

/// The Flock or the World that the agents live in.
class Host {
public:
    virtual ~Host() = default;

    /// Called on many threads at once.
    [[nodiscard]] virtual std::optional<Body> find(AgentId id) const = 0;
    /// Appends a group's members, in an order that repeats.
    virtual void gather(Group group, std::vector<Body>& out) const = 0;
    /// Whether it finds ways to goals itself: see Guide.
    [[nodiscard]] virtual bool guides() const = 0;
    /// Seconds by which its bodies trail the velocity that steering asks for.
    [[nodiscard]] virtual float lag() const = 0;
};

/// The members of each group that is a target, indexed once a step.
class TargetGroups {
public:
    /// `groups` is sorted, and has no repeats.
    void build(std::span<const Group> groups, const Host& host);

    /// The nearest member within `range` that `accept` takes, or null. Ties go to the earlier one.
    template <class Accept>
    const Body* nearest(Group group, Vec3 spot, float range, Accept accept) const {
        const Members& members = find(group);
        const spatial::SortedPoints& points = members.index.points();
        std::pair best{range * range, none};
        members.index.search(spot, range, [&](std::uint32_t begin, std::uint32_t end) {
            for (std::uint32_t slot = begin; slot < end; ++slot) {
                const Vec3 offset = points.at(slot) - spot;
                const std::pair found{dot(offset, offset), points.index[slot]};
                if (found < best && accept(members.bodies[found.second])) {
                    best = found;
                    range = std::sqrt(found.first);
                }
            }
        });
        return best.second == none ? nullptr : &members.bodies[best.second];
    }

private:
    struct Members {
        Group group = {};
        std::vector<Body> bodies;
        spatial::Tree index;
    };

    [[nodiscard]] const Members& find(Group group) const;

    std::vector<Members> groups_;
    std::vector<Vec3> spots_;
};

}  // namespace muster::steering
