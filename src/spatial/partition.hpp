// Points sorted so that those near each other lie in runs, which SIMD kernels load whole.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "muster/math.hpp"

namespace muster::spatial {

inline constexpr std::array<float Vec3::*, 3> axes{&Vec3::x, &Vec3::y, &Vec3::z};

/// Spare entries at the end of each array, so that the widest vector can be loaded anywhere.
inline constexpr std::size_t padding = 64;

/// The least box round some points; at least one.
Box3 bounds_of(std::span<const Vec3> points);

/// The points in sorted order. A place in that order is a slot.
struct SortedPoints {
    std::uint32_t count = 0;
    std::vector<float> x;
    std::vector<float> y;
    std::vector<float> z;
    std::vector<std::uint32_t> index;  ///< Where each was in the input.

    [[nodiscard]] Vec3 at(std::uint32_t slot) const { return {x[slot], y[slot], z[slot]}; }
    void resize(std::size_t points);
    void put(std::uint32_t slot, Vec3 point, std::uint32_t input_index) {
        x[slot] = point.x;
        y[slot] = point.y;
        z[slot] = point.z;
        index[slot] = input_index;
    }
};

class Partition {
public:
    virtual ~Partition() = default;

    /// The points have to be finite. Allocates nothing once warm.
    virtual void build(std::span<const Vec3> input) = 0;
    /// The reach at which a search for the nearest few should start, and double from.
    [[nodiscard]] virtual float first_reach() const = 0;
    [[nodiscard]] const SortedPoints& points() const { return points_; }

    /// Calls `take(begin, end)` for disjoint runs of slots that hold every point within `reach`,
    /// and others too. `take` may lower `reach` to save work.
    template <class Take>
    void search(Vec3 centre, const float& reach, Take take) const {
        if (points_.count > 0) {
            visit({centre, &reach, &take, [](void* erased, std::uint32_t begin, std::uint32_t end) {
                       (*static_cast<Take*>(erased))(begin, end);
                   }});
        }
    }

protected:
    struct Search {
        Vec3 centre;
        const float* reach;
        void* context;
        void (*take)(void* context, std::uint32_t begin, std::uint32_t end);

        /// A little more than the reach, so that rounding loses no point on the rim.
        [[nodiscard]] float safe_reach() const { return *reach * 1.0001f + 1e-9f; }
    };

    Partition() = default;
    Partition(const Partition&) = default;
    Partition(Partition&&) = default;
    Partition& operator=(const Partition&) = default;
    Partition& operator=(Partition&&) = default;

    SortedPoints points_;

private:
    virtual void visit(const Search& search) const = 0;
};

}  // namespace muster::spatial
