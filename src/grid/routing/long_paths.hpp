// Long ways that are found at once, outside any budget. Lengths are in cells.
#pragma once

#include <mutex>

#include "grid/routing/path_search.hpp"

namespace muster::grid {

/// Keeps the tiles that a terrain's searches have linked. No answer depends on which those are, and
/// any number of threads may ask.
class LongPaths {
public:
    LongPaths() = default;
    /// A copy starts with none.
    LongPaths(const LongPaths& /*other*/) {}
    LongPaths& operator=(const LongPaths&) = delete;

    /// See PathSearch::find.
    bool find(const Ground& ground, Cell from, Cell to, CellRect area, Way& way);
    /// Where the path for this query ends.
    Vec2 end_of(const Ground& ground, PathQuery query);

private:
    struct Finder {
        std::unique_ptr<PortalGraph> graph;
        PathSearch search;
    };

    std::unique_ptr<Finder> borrow(const Ground& ground);
    void give_back(std::unique_ptr<Finder> finder);

    std::mutex mutex_;
    std::vector<std::unique_ptr<Finder>> idle_;  ///< The last to be used comes last.
};

}  // namespace muster::grid
