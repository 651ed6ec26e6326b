// A game linked with -ffast-math flushes tiny numbers to zero in its threads, which changes
// results.
#pragma once

#include <cstdint>

#if defined(__SSE2__) || defined(_M_X64)
#include <xmmintrin.h>
#endif

namespace muster {

/// Puts this thread in the standard floating-point mode while it lives.
class FloatMode {
public:
    FloatMode() : saved_(read() & mode_bits) {
        if (saved_ != 0) {
            write(read() & ~mode_bits);
        }
    }
    ~FloatMode() {
        if (saved_ != 0) {
            write(read() | saved_);
        }
    }
    FloatMode(const FloatMode&) = delete;
    FloatMode& operator=(const FloatMode&) = delete;

private:
#if defined(__SSE2__) || defined(_M_X64)
    static constexpr std::uint64_t mode_bits = 0xe040;  // MXCSR: FTZ, rounding and DAZ.
    static std::uint64_t read() {
        return _mm_getcsr();
    }
    static void write(std::uint64_t mode) {
        _mm_setcsr(static_cast<unsigned>(mode));
    }
#elif defined(__aarch64__)
    static constexpr std::uint64_t mode_bits = 0x1c00000;  // FPCR: FZ and rounding.
    static std::uint64_t read() {
        std::uint64_t mode = 0;
        asm volatile("mrs %0, fpcr" : "=r"(mode));
        return mode;
    }
    static void write(std::uint64_t mode) {
        asm volatile("msr fpcr, %0" : : "r"(mode) : "memory");
    }
#else
    static constexpr std::uint64_t mode_bits = 0;
    static std::uint64_t read() {
        return 0;
    }
    static void write(std::uint64_t /*mode*/) {}
#endif
    std::uint64_t saved_;
};

}  // namespace muster
