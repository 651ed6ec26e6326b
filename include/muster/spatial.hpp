// Finds the points near a place, in 2D or in 3D, with a uniform grid or a quadtree/octree.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "muster/error.hpp"
#include "muster/math.hpp"

namespace muster {

namespace spatial {
class Partition;
}

/// A point that a query found.
struct Nearby {
    std::uint32_t index = 0;  ///< Its place in the span that the index was built from.
    float distance_squared = 0;
    friend constexpr bool operator==(Nearby, Nearby) = default;
};

/// Both structures give the same answers. Any number of threads may ask at once.
class SpatialIndex {
public:
    /// For evenly spread points. It is fastest when `cell_size` is about the usual query radius.
    static Result<SpatialIndex> grid(float cell_size);
    /// For clustered points: a quadtree over 2D points, and an octree over 3D ones.
    static SpatialIndex tree();

    SpatialIndex(SpatialIndex&& other) noexcept;
    SpatialIndex& operator=(SpatialIndex&& other) noexcept;
    ~SpatialIndex();

    /// Replaces the points with a copy of these.
    Result<> build(std::span<const Vec2> points);
    Result<> build(std::span<const Vec3> points);

    /// Replaces `out` with the points at most `radius` away: nearest first, and ties by index.
    /// The radius may be infinite.
    Result<> within(Vec3 centre, float radius, std::vector<Nearby>& out) const;
    /// The first `count` of those.
    Result<> nearest(Vec3 centre, float radius, std::size_t count, std::vector<Nearby>& out) const;

private:
    explicit SpatialIndex(std::unique_ptr<spatial::Partition> partition);
    std::unique_ptr<spatial::Partition> partition_;
    std::vector<Vec3> lifted_;
};

}  // namespace muster
