#include "grid/routing/long_paths.hpp"

namespace muster::grid {
namespace {

/// One serves one width on one thread.
constexpr std::size_t most_finders = 16;

}  // namespace

std::unique_ptr<LongPaths::Finder> LongPaths::borrow(const Ground& ground) {
    std::unique_lock lock(mutex_);
    const auto kept = std::find_if(idle_.rbegin(), idle_.rend(), [&](const auto& finder) {
        return finder->graph->search_class == ground.search_class();
    });
    auto finder = kept != idle_.rend() ? std::move(*kept) : std::make_unique<Finder>();
    std::erase(idle_, nullptr);
    lock.unlock();
    if (!finder->graph || finder->graph->grid->hash() != ground.grid().hash()) {
        auto graph = std::make_unique<PortalGraph>(std::make_shared<Grid>(ground.grid()),
                                                   ground.search_class());
        lay_out_graph(*graph, finder->graph.get());
        finder->graph = std::move(graph);
    }
    return finder;
}

void LongPaths::give_back(std::unique_ptr<Finder> finder) {
    const std::lock_guard lock(mutex_);
    if (idle_.size() == most_finders) {
        idle_.erase(idle_.begin());
    }
    idle_.push_back(std::move(finder));
}

bool LongPaths::find(const Ground& ground, Cell from, Cell to, CellRect area, Way& way) {
    auto finder = borrow(ground);
    const bool found = finder->search.find(*finder->graph, from, to, area, way);
    give_back(std::move(finder));
    return found;
}

Vec2 LongPaths::end_of(const Ground& ground, PathQuery query) {
    auto finder = borrow(ground);
    finder->search.run(finder->graph.get(), query).finish();
    const Vec2 end = finder->search.found().corners.back().point;
    give_back(std::move(finder));
    return end;
}

}  // namespace muster::grid
