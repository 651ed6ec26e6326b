// std::ranges::equal_range as a span. Clang 14 cannot compile the subrange that it returns.
#pragma once

#include <algorithm>
#include <functional>
#include <span>

namespace muster {

template <class Sorted, class Key, class Projection = std::identity>
auto equal_span(Sorted& sorted, const Key& key, Projection projection = {}) {
    return std::span(std::ranges::lower_bound(sorted, key, {}, projection),
                     std::ranges::upper_bound(sorted, key, {}, projection));
}

}  // namespace muster
