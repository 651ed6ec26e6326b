#include "scene/run/trail_picture.hpp"

#include <algorithm>

#include "scene/failure.hpp"

namespace muster {
namespace {

constexpr std::size_t most_trails = 1'000;
constexpr std::uint64_t most_lines = 1'000'000;
constexpr float shortest_line_pixels = 5;
constexpr std::uint32_t under_trails = draw_layer::level | draw_layer::field_cost |
                                       draw_layer::field_integration | draw_layer::field_direction;

/// The more trails there are, the fainter each is.
std::uint8_t opacity(std::size_t trails) {
    return static_cast<std::uint8_t>(40 + 3'200 / (trails + 20));
}

}  // namespace

TrailPicture::TrailPicture(const std::filesystem::path& path, const Canvas& canvas,
                           const World& world, std::uint64_t steps)
    : painter_(canvas),
      file_(path),
      shortest_line_(shortest_line_pixels * (canvas.view.max.x - canvas.view.min.x) /
                     static_cast<float>(painter_.width())) {
    const std::vector<AgentId> agents = world.agents();
    const std::size_t count = std::min(agents.size(), most_trails);
    for (std::size_t i = 0; i < count; ++i) {
        const AgentId id = agents[i * agents.size() / count];
        trails_.push_back({id, must(world.agent(id)).position.ground});
    }
    steps_a_line_ += steps * count / most_lines;
}

void TrailPicture::follow(const World& world) {
    if (world.step_count() % steps_a_line_ == 0) {
        extend(world, shortest_line_);
    }
}

void TrailPicture::extend(const World& world, float shortest) {
    for (Trail& trail : trails_) {
        const Agent agent = must(world.agent(trail.agent));
        if (length(agent.position.ground - trail.end) > shortest) {
            Colour colour = palette(static_cast<std::uint32_t>(agent.group));
            colour.a = opacity(trails_.size());
            lines_.push_back({Shape::Kind::line, colour, trail.end, agent.position.ground});
            trail.end = agent.position.ground;
        }
    }
}

void TrailPicture::finish(const World& world, std::uint32_t layers) {
    extend(world, 0);
    DrawList list;
    world.draw(list, {.layers = layers & under_trails});
    list.insert(list.end(), lines_.begin(), lines_.end());
    world.draw(list, {.layers = layers & ~under_trails});
    painter_.paint(list);
    file_.write(painter_.png());
    file_.commit();
}

}  // namespace muster
