#include "core/simd.hpp"

namespace muster {

std::int64_t choose_simd_target(Simd simd) {
    // A lower bit is a better target.
    const std::int64_t usable = hwy::SupportedTargets() & HWY_TARGETS;
    return simd == Simd::scalar || usable == 0 ? HWY_BASELINE_SCALAR : usable & -usable;
}

const char* simd_name(Simd simd) {
    const std::int64_t target = choose_simd_target(simd);
    return target == HWY_BASELINE_SCALAR ? "scalar" : hwy::TargetName(target);
}

}  // namespace muster
