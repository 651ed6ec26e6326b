// A battle of 150 against 150.    example_battle [OUT.gif [SECONDS]]
#include <cstdio>
#include <cstdlib>
#include <muster/picture.hpp>

#include "battle.hpp"

namespace {

using namespace muster;

Result<> film(const char* path, double seconds) {
    battle::Battle game;
    auto gif = GifWriter::create(path, {.view = {{12, 9}, {58, 55}}, .size = 440});
    if (!gif) {
        return tl::unexpected(gif.error());
    }
    DrawList shapes;
    while (static_cast<double>(game.world().step_count()) * battle::dt < seconds) {
        for (int step = 0; step < 3; ++step) {
            game.step();
        }
        shapes.clear();
        game.world().draw(shapes, {.layers = draw_layer::level | draw_layer::agents});
        if (auto added = gif->add_frame(shapes, 3 * battle::dt); !added) {
            return added;
        }
    }
    return gif->finish();
}

}  // namespace

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape): only a bug here throws.
    const char* const path = argc > 1 ? argv[1] : "battle.gif";
    if (const auto done = film(path, argc > 2 ? std::atof(argv[2]) : 20); !done) {
        std::fprintf(stderr, "%s\n", done.error().message.c_str());
        return 1;
    }
    std::printf("Wrote %s\n", path);
}
