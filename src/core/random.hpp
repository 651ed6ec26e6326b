// Counter-based random numbers: the same on every platform, and in any order of evaluation.
#pragma once

#include <cstdint>

namespace muster {

/// 2³² over the golden ratio: its multiples spread evenly round a circle, however many are taken.
inline constexpr std::uint32_t golden_turn = 0x9e3779b9;

/// Scrambles 64 bits, one to one (the SplitMix64 finaliser).
constexpr std::uint64_t scramble(std::uint64_t bits) {
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31);
}

/// Draw at most once in a call's arguments or an operator's operands: compilers order those freely.
class Random {
public:
    constexpr explicit Random(std::uint64_t seed, std::uint64_t stream = 0)
        : counter_(scramble(scramble(seed + stride) + stream)) {}

    constexpr std::uint64_t bits() { return scramble(counter_ += stride); }

    constexpr float between(float low, float high) {
        return low + (high - low) * (static_cast<float>(bits() >> 40) * 0x1p-24f);
    }

    /// From 0 to `count` - 1.
    constexpr int below(int count) {
        return static_cast<int>(((bits() >> 32) * static_cast<std::uint64_t>(count)) >> 32);
    }

private:
    static constexpr std::uint64_t stride = 0x9e3779b97f4a7c15;
    std::uint64_t counter_;
};

}  // namespace muster
