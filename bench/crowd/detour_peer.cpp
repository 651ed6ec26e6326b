#include "detour_peer.hpp"

#include "detour_mesh.hpp"
#include "detour_preset.hpp"

namespace muster::bench {

DetourPeer::DetourPeer(const Workload& workload) : is_battle_(workload.is_battle) {
    bake(workload.terrain, radius, mesh_);
    require(crowd_.init(static_cast<int>(workload.errands.size()), radius, &mesh_), "make a crowd");
    const dtCrowdAgentParams agent = use_cheapest_preset(crowd_, radius, speed);
    for (const Errand& errand : workload.errands) {
        const float start[] = {errand.start.x, voxel_height, errand.start.y};
        const float goal[] = {errand.goal.x, voxel_height, errand.goal.y};
        const int index = crowd_.addAgent(start, &agent);
        dtPolyRef polygon = 0;
        float nearest[3] = {};
        crowd_.getNavMeshQuery()->findNearestPoly(goal, crowd_.getQueryHalfExtents(),
                                                  crowd_.getFilter(0), &polygon, nearest);
        require(index >= 0 && (is_battle_ || crowd_.requestMoveTarget(index, polygon, nearest)),
                "order an agent");
    }
}

/// In a battle each is given a velocity, which spares it all searches.
void DetourPeer::step() {
    for (int i = 0; is_battle_ && i < crowd_.getAgentCount(); ++i) {
        const float* own = crowd_.getAgent(i)->npos;
        const float* foe = crowd_.getAgent(i ^ 1)->npos;
        const Vec2 line{foe[0] - own[0], foe[2] - own[2]};
        const Vec2 wish = length(line) > 2 * radius + weapon_reach ? unit(line) * speed : Vec2{};
        const float velocity[] = {wish.x, 0, wish.y};
        crowd_.requestMoveVelocity(i, velocity);
    }
    crowd_.update(dt, nullptr);
}

float DetourPeer::mean_speed() {
    float sum = 0;
    for (int i = 0; i < crowd_.getAgentCount(); ++i) {
        const float* velocity = crowd_.getAgent(i)->vel;
        sum += length(Vec2{velocity[0], velocity[2]});
    }
    return sum / crowd_.getAgentCount();
}

}  // namespace muster::bench
