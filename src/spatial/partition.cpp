#include "spatial/partition.hpp"

#include <algorithm>

namespace muster::spatial {

Box3 bounds_of(std::span<const Vec3> points) {
    Box3 box{points.front(), points.front()};
    for (const Vec3& p : points) {
        box.min = {std::min(box.min.x, p.x), std::min(box.min.y, p.y), std::min(box.min.z, p.z)};
        box.max = {std::max(box.max.x, p.x), std::max(box.max.y, p.y), std::max(box.max.z, p.z)};
    }
    return box;
}

void SortedPoints::resize(std::size_t points) {
    count = static_cast<std::uint32_t>(points);
    x.resize(points + padding);
    y.resize(points + padding);
    z.resize(points + padding);
    index.resize(points + padding);
}

}  // namespace muster::spatial
