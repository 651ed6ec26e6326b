// Grids with one character a cell: those written in a scene, and Moving AI maps.
#include <array>

#include "muster/limits.hpp"
#include "scene/failure.hpp"
#include "scene/files/input_file.hpp"
#include "scene/level/cost_grid.hpp"

namespace muster {
namespace {

constexpr std::uint8_t no_cell = 255;

/// The letters are Moving AI's: ground, swamp; out of bounds, trees, water.
constexpr auto legend = [] {
    std::array<std::uint8_t, 256> costs{};
    costs.fill(no_cell);
    for (const char c : std::string_view(".GgSs")) {
        costs[c] = 1;
    }
    for (const char c : std::string_view("#@OoTtWw")) {
        costs[c] = Terrain::wall;
    }
    for (std::uint8_t cost = 1; cost <= 9; ++cost) {
        costs['0' + cost] = cost;
    }
    return costs;
}();

void read_row(std::string_view row, std::size_t line, std::span<std::uint8_t> costs) {
    for (std::size_t x = 0; x < std::min(row.size(), costs.size()); ++x) {
        costs[x] = legend[static_cast<unsigned char>(row[x])];
        if (costs[x] == no_cell) {
            refuse("line {}: {} in column {} is not a cell: use '#', '.' or '1' to '9'", line,
                   quote(row.substr(x, 1)), x + 1);
        }
    }
    if (row.size() != costs.size()) {
        refuse("line {}: ragged row: it has {} cells, but the grid's width is {}", line, row.size(),
               costs.size());
    }
}

CostGrid read_body(Lines lines, std::int64_t width, std::int64_t height) {
    CostGrid grid(width, height);
    for (int y = 0; y < grid.height; ++y) {
        const std::string_view row = lines.next();
        if (Lines ahead = lines;
            std::ssize(row) < width && y + 1 < height && ahead.next().empty()) {
            refuse("line {}: the file is truncated: it has {} whole rows of {}", lines.number(), y,
                   height);
        }
        if (row.empty()) {
            refuse("line {}: the file is truncated: its last row is missing", lines.number());
        }
        read_row(row, lines.number(), {grid.row(y), grid.row(y + 1)});
    }
    if (!lines.next().empty()) {
        refuse("line {}: there are more rows than the height, {}", lines.number(), height);
    }
    return grid;
}

}  // namespace

std::pair<std::int64_t, std::int64_t> measure_rows(std::string_view text) {
    Lines lines(text);
    const auto width = std::ssize(lines.next());
    std::int64_t height = width > 0 ? 1 : 0;
    while (!lines.next().empty()) {
        ++height;
    }
    return {width, height};
}

CostGrid read_rows(std::string_view text, std::size_t first_line) {
    const auto size = measure_rows(text);
    within(fmt::format("line {}", first_line), [&] { check_grid_size(size.first, size.second); });
    return read_body(Lines(text, first_line), size.first, size.second);
}

CostGrid read_moving_ai(std::string_view text) {
    Lines lines(text);
    std::optional<std::int64_t> width;
    std::optional<std::int64_t> height;
    for (std::string_view line = lines.next(); !line.empty(); line = lines.next()) {
        const std::string key = lower_case(take_word(line));
        if (key == "width" || key == "height") {
            auto& side = key == "width" ? width : height;
            side = parse_number<std::int64_t>(trimmed(line));
            if (!side) {
                refuse("line {}: {} must be a whole number up to {}, but is {}", lines.number(),
                       key, limits::grid_side, quote(trimmed(line)));
            }
        } else if (key == "map") {
            if (!width || !height) {
                refuse("line {}: the header gives no {}", lines.number(),
                       width ? "height" : "width");
            }
            return read_body(lines, *width, *height);
        } else if (key != "type") {
            refuse("line {}: unknown key {}: a header has type, height, width and map",
                   lines.number(), quote(key));
        }
    }
    refuse("line {}: the file is empty or truncated: it has no line 'map'", lines.number());
}

}  // namespace muster
