// Level files and .scen files. The first byte tells the formats apart.
#include <cstdlib>

#include "scene/failure.hpp"
#include "scene/level/cost_grid.hpp"
#include "scene/level/path_problems.hpp"

namespace {

using namespace muster;

void read(std::string_view bytes) {
    if (bytes.starts_with('v')) {
        read_path_problems(bytes, 6, 4);
    } else if (bytes.starts_with('\x89')) {
        read_png(bytes, 9);
    } else if (bytes.starts_with('<')) {
        // Without a choice, a mutation would have to move a layer to the front to reach it.
        for (const char* layer : {"", "base64", "gzip", "zstd", "elements"}) {
            read_tiled(std::string(bytes), MUSTER_SOURCE_DIR "/tests/scene/levels",
                       {.layer = layer});
        }
    } else {
        read_moving_ai(bytes);
    }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const auto result = attempt([&] { read({reinterpret_cast<const char*>(data), size}); });
    if (!result && result.error().message.find('\n') != std::string::npos) {
        std::abort();  // A message is one line.
    }
    return 0;
}
