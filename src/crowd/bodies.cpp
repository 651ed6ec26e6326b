#include "crowd/bodies.hpp"

#include <algorithm>
#include <array>

#include "core/growth.hpp"
#include "crowd/rank.hpp"
#include "muster/limits.hpp"

namespace muster {
namespace {

/// A column that lasts from step to step, and the values that a snapshot may give it.
template <class T>
struct Column {
    std::vector<T> Bodies::*values;
    T min;
    T max;
};

constexpr float far = 4 * limits::coordinate;
constexpr float fast = far / limits::min_step;  // The game may move an agent any distance.
constexpr float huge = 1e30f;

// In the order of the snapshot format.
constexpr auto float_columns = std::to_array<Column<float>>({
    {&Bodies::x, -far, far},
    {&Bodies::y, -far, far},
    {&Bodies::height, -far, far},
    {&Bodies::radius, limits::min_radius, limits::max_radius},
    {&Bodies::max_speed, 0, limits::speed},
    {&Bodies::vx, -fast, fast},
    {&Bodies::vy, -fast, fast},
    {&Bodies::intent_x, -2, 2},
    {&Bodies::intent_y, -2, 2},
    {&Bodies::push_x, -fast, fast},
    {&Bodies::push_y, -fast, fast},
    {&Bodies::max_accel, 0, limits::accel},
    {&Bodies::aim_x, -far, far},
    {&Bodies::aim_y, -far, far},
    {&Bodies::nudge_x, -4, 4},
    {&Bodies::nudge_y, -4, 4},
    {&Bodies::swerve_x, -5, 5},
    {&Bodies::swerve_y, -5, 5},
    {&Bodies::beyond, -rank::head_start, huge},
    {&Bodies::oncoming, 0, 1},
    {&Bodies::unease, 0, 1},
    {&Bodies::think_in, -huge, 60},
    {&Bodies::wall_gap, -huge, far},
    {&Bodies::facing_x, -fast, fast},
    {&Bodies::facing_y, -fast, fast},
});
constexpr auto int_columns = std::to_array<Column<std::int32_t>>({
    {&Bodies::rank, 0, rank::best_of(rank::unyielding)},
    {&Bodies::own_rank, 0, rank::best_of(rank::unyielding)},
    {&Bodies::layers, INT32_MIN, INT32_MAX},
    {&Bodies::stream, INT32_MIN, INT32_MAX},
    {&Bodies::flags, 0, (256 << body_flag::class_shift) - 1},
    {&Bodies::index, 0, INT32_MAX},
    {&Bodies::standing, 0, rank::unyielding},
    {&Bodies::hint, INT32_MIN, INT32_MAX},
});

template <class Visit>
void for_each_column(Visit visit) {
    std::ranges::for_each(float_columns, visit);
    std::ranges::for_each(int_columns, visit);
}

template <class T>
void grow(std::vector<T>& values, std::size_t size) {
    values.reserve(size);  // Exactly, where resize alone would double.
    values.resize(size);
}

template <class T>
void gather(std::vector<T>& values, std::vector<T>& spare, std::span<const std::uint32_t> order,
            Jobs& jobs) {
    jobs.run_ranges(order.size(), 4096, [&](std::size_t begin, std::size_t end) {
        const T* from = values.data();
        T* to = spare.data();
        for (std::size_t i = begin; i < end; ++i) {
            to[i] = from[order[i]];
        }
    });
    values.swap(spare);
}

}  // namespace

void Bodies::resize(std::size_t slots) {
    count = slots;
    if (slots + max_lanes <= x.size()) {
        return;
    }
    const std::size_t size = std::max(slots, grown(x.size())) + max_lanes;
    for_each_column([&](const auto& column) { grow(this->*column.values, size); });
    for (Floats* values : {&next_vx, &next_vy, &next_push_x, &next_push_y}) {
        grow(*values, size);
    }
    grow(next_rank, size);
    grow(news, size);
    grow(woken, size);
}

std::uint32_t Bodies::add() {
    const std::size_t slot = count;
    resize(count + 1);
    for_each_column([&](const auto& column) { (this->*column.values)[slot] = 0; });
    return static_cast<std::uint32_t>(slot);
}

void Bodies::reorder(std::span<const std::uint32_t> order, Jobs& jobs) {
    for (const auto& column : float_columns) {
        gather(this->*column.values, next_vx, order, jobs);
    }
    for (const auto& column : int_columns) {
        gather(this->*column.values, next_rank, order, jobs);
    }
    count = order.size();
}

void Bodies::save(ByteWriter& out) const {
    for_each_column(
        [&](const auto& column) { out.write_array(std::span(this->*column.values).first(count)); });
}

void Bodies::load(ByteReader& in) {
    bool first = true;
    for_each_column([&](const auto& column) {
        auto& values = this->*column.values;
        in.read_array(values);
        count = std::exchange(first, false) ? values.size() : count;
        const auto fits = [&](auto value) { return value >= column.min && value <= column.max; };
        in.require(values.size() == count && std::ranges::all_of(values, fits),
                   "an agent's body is invalid");
    });
    resize(count);
}

}  // namespace muster
