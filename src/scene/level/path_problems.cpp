#include "scene/level/path_problems.hpp"

#include <array>

#include "scene/failure.hpp"
#include "scene/files/input_file.hpp"

namespace muster {
namespace {

/// A row is read from its end, because the map's name, before these, may hold spaces.
constexpr std::array columns{"the map's width", "the map's height", "start x",           "start y",
                             "goal x",          "goal y",           "the optimal length"};

std::string_view take_last_word(std::string_view& row) {
    const std::size_t gap = row.find_last_of(" \t");
    if (gap == std::string_view::npos) {
        refuse("the row is truncated: it needs 9 columns");
    }
    const std::string_view word = row.substr(gap + 1);
    row = trimmed(row.substr(0, gap));
    return word;
}

PathProblem read_problem(std::string_view row, int width, int height) {
    std::array<std::string_view, columns.size()> words;
    for (auto word = words.rbegin(); word != words.rend(); ++word) {
        *word = take_last_word(row);
    }
    take_last_word(row);
    const auto number = [&](std::size_t column, int min, int max) {
        const auto value = parse_number<int>(words[column]);
        if (!value || *value < min || *value > max) {
            refuse("{} is {}, which does not fit a map of {} x {} cells", columns[column],
                   quote(words[column]), width, height);
        }
        return *value;
    };
    number(0, width, width);
    number(1, height, height);
    return {{number(2, 0, width - 1), number(3, 0, height - 1)},
            {number(4, 0, width - 1), number(5, 0, height - 1)}};
}

}  // namespace

std::vector<PathProblem> read_path_problems(std::string_view text, int width, int height) {
    Lines lines(text);
    if (std::string_view first = lines.next(); lower_case(take_word(first)) != "version") {
        refuse("line {}: a .scen file starts with 'version 1'", lines.number());
    }
    std::vector<PathProblem> problems;
    for (std::string_view row = lines.next(); !row.empty(); row = lines.next()) {
        problems.push_back(within(fmt::format("line {}", lines.number()),
                                  [&] { return read_problem(row, width, height); }));
    }
    return problems;
}

}  // namespace muster
