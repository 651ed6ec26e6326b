#include "steering/targets.hpp"

#include <algorithm>

namespace muster::steering {

void TargetGroups::build(std::span<const Group> groups, const Host& host) {
    groups_.resize(groups.size());
    for (std::size_t i = 0; i < groups.size(); ++i) {
        Members& members = groups_[i];
        members.group = groups[i];
        members.bodies.clear();
        host.gather(members.group, members.bodies);
        spots_.clear();
        for (const Body& body : members.bodies) {
            spots_.push_back(body.spot());
        }
        members.index.build(spots_);
    }
}

const TargetGroups::Members& TargetGroups::find(Group group) const {
    return *std::partition_point(groups_.begin(), groups_.end(),
                                 [&](const Members& members) { return members.group < group; });
}

}  // namespace muster::steering
