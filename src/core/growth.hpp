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

/// For what few agents have. It takes memory only up to the last entry that was edited.
template <class T>
class LazyTable {
public:
    [[nodiscard]] const T& operator[](std::size_t index) const {
        static constexpr T plain;
        return index < entries_.size() ? entries_[index] : plain;
    }
    [[nodiscard]] T& edit(std::size_t index) {
        while (entries_.size() <= index) {
            append(entries_, T{});
        }
        return entries_[index];
    }
    void reset(std::size_t index) {
        if (index < entries_.size()) {
            entries_[index] = {};
        }
    }
    [[nodiscard]] std::size_t size() const { return entries_.size(); }

private:
    std::vector<T> entries_;
};

}  // namespace muster
