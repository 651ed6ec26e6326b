// Counts allocations, by replacing the program's operator new.
#include <atomic>
#include <cstdlib>

#include "steering/rig.hpp"

namespace {
std::atomic<long> allocations = 0;
}

// Kept out of line, or GCC pairs the malloc with an operator delete and warns.
[[gnu::noinline]] void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
    ++allocations;
    return std::malloc(size + 1);
}
void* operator new(std::size_t size) {
    void* memory = operator new(size, std::nothrow);
    return memory != nullptr ? memory : throw std::bad_alloc();
}
[[gnu::noinline]] void operator delete(void* memory) noexcept {
    std::free(memory);
}
void operator delete(void* memory, std::size_t /*size*/) noexcept {
    operator delete(memory);
}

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
        const long cold = allocations;
        rig.step();
        const long warm = allocations;
        rig.run(2, 20);
        EXPECT_GT(warm, cold);
        EXPECT_EQ(allocations, warm);
    }
}

}  // namespace muster
