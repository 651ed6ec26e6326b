// A picture of a run's end, with the way that each agent came.
#pragma once

#include <vector>

#include "muster/world.hpp"
#include "scene/files/output_file.hpp"
#include "scene/picture/painter.hpp"

namespace muster {

class TrailPicture {
public:
    /// However many agents and `steps` there are, the trails take a bounded amount of memory.
    TrailPicture(const std::filesystem::path& path, const Canvas& canvas, const World& world,
                 std::uint64_t steps);

    /// Call after each step.
    void follow(const World& world);
    void finish(const World& world, std::uint32_t layers);

private:
    struct Trail {
        AgentId agent;
        Vec2 end;
    };

    void extend(const World& world, float shortest);

    Painter painter_;
    OutputFile file_;
    std::vector<Trail> trails_;
    DrawList lines_;
    float shortest_line_;  ///< Metres.
    std::uint64_t steps_a_line_ = 1;
};

}  // namespace muster
