#include "grid/fields/build.hpp"

namespace muster::grid {
namespace {

constexpr int kept_steps = 16;

bool same(const PortalGraph* a, const PortalGraph* b) {
    return a == nullptr || b == nullptr ? a == b : a->grid->hash() == b->grid->hash();
}

bool same(const Field* a, const Field* b) {
    return a == nullptr || b == nullptr ? a == b
                                        : a->grid->hash() == b->grid->hash() &&
                                              a->is_for(b->gait, b->goals, b->tiles != nullptr);
}

bool same(const Recipe& a, const Recipe& b) {
    return a.grid->hash() == b.grid->hash() && a.gait == b.gait && a.goals == b.goals &&
           same(a.graph.get(), b.graph.get()) && same(a.before.get(), b.before.get());
}

}  // namespace

Build::Build(Recipe from)
    : recipe(std::move(from)),
      graph(recipe.goals.empty() ? std::make_shared<PortalGraph>(recipe.grid, recipe.gait)
                                 : nullptr),
      field(graph ? nullptr : std::make_shared<Field>(recipe.grid, recipe.gait, recipe.goals)),
      job(graph ? build_graph(*graph, recipe.graph.get())
                : build_field(*field, recipe.graph, recipe.before.get())) {}

std::shared_ptr<Build> RecentBuilds::start(Recipe recipe) {
    for (const auto& [build, idle_steps] : builds_) {
        if (same(build->recipe, recipe)) {
            return build;
        }
    }
    builds_.push_back({std::make_shared<Build>(std::move(recipe))});
    return builds_.back().build;
}

void RecentBuilds::age(std::size_t most) {
    for (auto& [build, idle_steps] : builds_) {
        idle_steps = build.use_count() > 1 ? 0 : idle_steps + 1;
    }
    std::erase_if(builds_, [](const Kept& kept) { return kept.idle_steps > kept_steps; });
    if (builds_.size() > most) {
        builds_.erase(builds_.begin(), builds_.end() - static_cast<std::ptrdiff_t>(most));
    }
}

void RecentBuilds::add_to(ArchiveReader::Warm& warm) const {
    for (const auto& [build, idle_steps] : builds_) {
        warm.grids.push_back(build->recipe.grid);
        warm.add(build->recipe.graph);
        warm.add(build->recipe.before);
        if (build->job.done()) {
            warm.add(build->graph);
            warm.add(build->field);
        }
    }
}

}  // namespace muster::grid
