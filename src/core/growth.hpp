// Arrays with an entry for each agent grow by an eighth, where a vector alone would double.
#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

namespace muster {

constexpr std::size_t grown(std::size_t size) {
    return size + std::max(size / 8, std::min<std::size_t>(size + 1, 256));
}

template <class T>
void append(std::vector<T>& values, const T& value) {
    if (values.size() == values.capacity()) {
        values.reserve(grown(values.size()));
    }
    values.push_back(value);
}

}  // namespace muster
