#include "steering/rig.hpp"
#include "support/heap.hpp"

namespace muster {

TEST(Flock, AWarmStepAllocatesNothing) {
    for (const bool clustered : {false, true}) {
        Rig rig(Space::volume);
        must(rig.flock.set_settings({.clustered = clustered}));
        must(rig.flock.set_obstacles(std::array{Obstacle{{5, 5, 5}, 2}}));
        SteeringDef def = steering_preset("bird").value();
        def.behaviours.push_back({Kind::evade, Target::nearest(Group{1})});
        rig.add_coasting({}, {1, 1, 1});
        rig.scatter(def, 600, {{}, {20, 20, 20}});
        const std::int64_t cold = testing::allocation_count();
        rig.step();
        const std::int64_t warm = testing::allocation_count();
        rig.run(2, 20);
        EXPECT_GT(warm, cold);
        EXPECT_EQ(testing::allocation_count(), warm);
    }
}

}  // namespace muster
