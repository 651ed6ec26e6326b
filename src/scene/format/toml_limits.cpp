#include "scene/format/toml_limits.hpp"

#include <algorithm>
#include <set>

#include "muster/limits.hpp"
#include "muster/scene.hpp"
#include "scene/failure.hpp"
#include "scene/level/cost_grid.hpp"

namespace muster {
namespace {

/// The format has about ten.
constexpr std::size_t table_names = 1'000;

class Scanner {
public:
    explicit Scanner(std::string_view text) : text_(text) {}

    void scan() {
        check(text_.size(), limits::scene_bytes, "bytes");
        while (at_ < text_.size()) {
            take(text_[at_++]);
        }
    }

private:
    void take(char c) {
        switch (c) {
            case '#':
                at_ = std::min(text_.find('\n', at_), text_.size());
                break;
            case '"':
            case '\'':
                skip_string(c);
                break;
            case '.':
                check(++dots_ + 1, limits::scene_nesting, "nested parts in a key");
                break;
            case '=':
                in_value_ = true;
                end_key();
                count_value();
                break;
            case '[':
            case '{':
                check(++depth_, limits::scene_nesting, "nested brackets");
                opened_at_ = at_;
                count_value();
                break;
            case ']':
            case '}':
                close_bracket();
                break;
            case ',':
                count_value();
                break;
            case '\n':
                in_value_ = in_value_ && depth_ > 0;
                dots_ = 0;
                break;
            default:
                break;
        }
    }

    void skip_string(char mark) {
        const auto marks_from = [&](std::size_t from) {
            return std::min(text_.find_first_not_of(mark, from), text_.size()) - from;
        };
        const std::size_t opening = marks_from(at_ - 1);
        if (opening == 2 || opening >= 6) {  // An empty string, or one of quotes alone.
            at_ += opening - 1;
            return;
        }
        const bool multi_line = opening >= 3;
        const std::size_t start = at_ + opening - 1;
        for (at_ = start; at_ < text_.size(); ++at_) {
            if (text_[at_] == '\\' && mark == '"') {
                ++at_;
            } else if (text_[at_] == mark && (!multi_line || marks_from(at_) >= 3)) {
                const std::size_t end = at_ + (multi_line ? marks_from(at_) : 1);
                if (multi_line) {
                    check_grid(start, at_);
                }
                at_ = end;
                return;
            }
        }
    }

    /// Only a grid takes many lines, and toml++ would need seconds to read an oversized one.
    void check_grid(std::size_t start, std::size_t end) {
        const auto [columns, rows] = measure_rows(text_.substr(start, end - start));
        at_ = start;
        check(columns, limits::grid_side, "columns in the grid");
        check(rows, limits::grid_side, "rows in the grid");
    }

    void close_bracket() {
        if (!in_value_ && opened_at_ > 0) {
            headers_.insert(text_.substr(opened_at_, at_ - opened_at_));
            check(headers_.size(), table_names, "different table names");
            end_key();
        }
        opened_at_ = 0;
        depth_ -= depth_ > 0 ? 1 : 0;
    }

    void end_key() {
        dotted_keys_ += std::exchange(dots_, 0);
        check(dotted_keys_, limits::scene_dotted_keys, "dots in keys");
    }

    void count_value() {
        dots_ = 0;
        check(++values_, limits::scene_values, "values");
    }

    void check(std::size_t count, std::size_t limit, const char* what) const {
        if (count > limit) {
            refuse(ErrorCode::limit_exceeded, "line {}: there are more {} than the limit of {}",
                   1 + std::ranges::count(text_.substr(0, at_), '\n'), what, limit);
        }
    }

    std::string_view text_;
    std::size_t at_ = 0;
    bool in_value_ = false;  ///< After the '=' of a line, and so not in a table's header.
    std::size_t opened_at_ = 0;
    std::size_t depth_ = 0;
    std::size_t dots_ = 0;
    std::size_t dotted_keys_ = 0;
    std::size_t values_ = 0;
    std::set<std::string_view> headers_;
};

}  // namespace

void check_toml_limits(std::string_view text) {
    Scanner(text).scan();
}

}  // namespace muster
