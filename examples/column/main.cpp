// A column with tanks goes through a town, and forms a line.    example_column [OUT.gif]
#include <algorithm>
#include <array>
#include <cstdio>
#include <muster/picture.hpp>
#include <muster/world.hpp>

namespace {

using namespace muster;

constexpr float dt = 1.0f / 30;

Terrain make_town() {
    Terrain town = Terrain::create(84, 48).value();
    for (const CellRect house : {CellRect{22, 0, 30, 7},
                                 {22, 13, 30, 24},
                                 {22, 26, 30, 48},
                                 {32, 0, 44, 7},
                                 {36, 7, 44, 21},
                                 {30, 27, 42, 48},
                                 {46, 0, 54, 21},
                                 {44, 27, 54, 36},
                                 {42, 38, 54, 48}}) {
        town.set_cost(house, Terrain::wall);
    }
    return town;
}

std::vector<AgentId> muster_company(World& world) {
    std::vector<AgentId> company;
    for (int k = 0; k < 28; ++k) {
        const int row = k / 4;
        const bool is_tank = row == 0;
        const Vec2 at{4 + 3 * static_cast<float>(k % 4), 18 + 2.5f * static_cast<float>(row)};
        company.push_back(world
                              .add_agent({.position = at,
                                          .radius = is_tank ? 1 : 0.4f,
                                          .max_speed = is_tank ? 5.0f : 4.0f,
                                          .group = Group{is_tank ? 1U : 0U},
                                          .turn_rate = is_tank ? 1.2f : 0})
                              .value());
    }
    return company;
}

/// Returns whether all have arrived.
Result<bool> film(const char* path) {
    World world(make_town());
    const std::vector<AgentId> company = muster_company(world);
    auto gif = GifWriter::create(path, {.view = world.level().bounds(), .size = 672});
    if (!gif) {
        return tl::unexpected(gif.error());
    }
    const std::array<Place, 3> street{{{16, 10}, {33, 10}, {66, 24}}};
    world.march(company, street, {.shape = FormationShape::column, .width = 4});

    const auto has_arrived = [&](AgentId id) { return world.status(id) == Status::arrived; };
    const auto is_out_of_town = [&](AgentId id) { return world.agent(id)->position.ground.x > 55; };
    DrawList shapes;
    while (!std::ranges::all_of(company, has_arrived) && world.step_count() < 3000) {
        if (std::ranges::all_of(company, is_out_of_town)) {
            // The same order may be given in every frame.
            world.march(company, {76, 24}, {.shape = FormationShape::line, .facing = {1, 0}});
        }
        world.step(dt);
        if (world.step_count() % 5 == 0) {
            shapes.clear();
            world.draw(shapes, {.layers = draw_layer::level | draw_layer::agents});
            if (auto added = gif->add_frame(shapes, 2.5 * dt); !added) {
                return tl::unexpected(added.error());
            }
        }
    }
    return gif->add_frame(shapes, 1.5).and_then([&] { return gif->finish(); }).map([&] {
        return std::ranges::all_of(company, has_arrived);
    });
}

}  // namespace

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape): only a bug here throws.
    const char* const path = argc > 1 ? argv[1] : "column.gif";
    const auto arrived = film(path);
    if (!arrived || !*arrived) {
        std::fprintf(stderr, "%s\n",
                     arrived ? "Not all have arrived." : arrived.error().message.c_str());
        return 1;
    }
    std::printf("Wrote %s\n", path);
}
