#include "scene/run/trace.hpp"

#include <charconv>
#include <cmath>

#include "scene/failure.hpp"

namespace muster {
namespace {

constexpr std::size_t longest_number = 24;
constexpr std::size_t longest_row = 7 * longest_number;
constexpr std::size_t rows_a_write = 4096;

/// With five decimals. Several times as fast as a formatter for any float.
char* write_number(char* at, double value) {
    constexpr int decimals = 5;
    constexpr std::int64_t scale = 100'000;
    const std::int64_t scaled = std::llrint(std::abs(value) * scale);
    if (value < 0 && scaled != 0) {
        *at++ = '-';
    }
    at = std::to_chars(at, at + longest_number, scaled / scale).ptr;
    *at = '.';
    auto fraction = static_cast<std::uint32_t>(scaled % scale);
    for (int digit = decimals; digit > 0; --digit, fraction /= 10) {
        at[digit] = static_cast<char>('0' + fraction % 10);
    }
    return at + 1 + decimals;
}

char* write_column(char* at, double value) {
    *at = ',';
    return write_number(at + 1, value);
}

}  // namespace

Trace::Trace(const std::filesystem::path& path, const World& world, bool with_facing)
    : file_(path),
      positions_(world.index_count()),
      facings_(with_facing ? positions_.size() : 0),
      rows_(rows_a_write * longest_row) {
    const bool on_mesh = world.terrain() == nullptr;
    heights_.resize(on_mesh ? positions_.size() : 0);
    file_.write(on_mesh ? "t,id,x,y,height" : "t,id,x,y");
    file_.write(with_facing ? ",fx,fy\n" : "\n");
}

void Trace::add_frame(const World& world, double time) {
    must(world.read_positions(positions_));
    if (!heights_.empty()) {
        must(world.read_heights(heights_));
    }
    if (!facings_.empty()) {
        must(world.read_facings(facings_));
    }
    for (std::size_t first = 0; first < positions_.size(); first += rows_a_write) {
        char* at = rows_.data();
        for (std::size_t id = first; id < std::min(first + rows_a_write, positions_.size()); ++id) {
            at = write_number(at, time);
            *at++ = ',';
            at = std::to_chars(at, at + longest_number, id).ptr;
            at = write_column(at, positions_[id].x);
            at = write_column(at, positions_[id].y);
            if (!heights_.empty()) {
                at = write_column(at, heights_[id]);
            }
            if (!facings_.empty()) {
                at = write_column(write_column(at, facings_[id].x), facings_[id].y);
            }
            *at++ = '\n';
        }
        file_.write({rows_.data(), at});
    }
}

}  // namespace muster
