// How well crowds flow: scene files with jittered starts, and generated scenes. Exits with 1 if
// anyone overlaps, if anyone in a scene file is missing, or if over 1% of generated scenes fail.
#include <fmt/core.h>

#include <CLI/CLI.hpp>

#include "support/scene_generator.hpp"
#include "support/scene_score.hpp"

namespace muster::testing {
namespace {

constexpr double wall_tolerance = 1e-4;  // Metres: the squeeze through a gap that fits exactly.

struct Options {
    std::vector<std::filesystem::path> files;
    int jitters = 3;
    int generated = 0;
    int first_seed = 0;
    std::filesystem::path failures;
};

struct Tally {
    int runs = 0;
    int jammed = 0;
    int unsound = 0;
    double last_in = 0;
    double slowest = 0;
    double reversals = 0;
    double ended = 0;

    void run(const Scene& scene, const std::string& name, const Options& options) {
        const Score score = score_scene(scene);
        const bool sound = score.overlap == 0 && score.in_wall <= wall_tolerance;
        ++runs;
        jammed += score.missing > 0 ? 1 : 0;
        unsound += sound ? 0 : 1;
        last_in += score.last_in;
        slowest = std::max(slowest, score.last_in);
        reversals += score.reversals_per_minute;
        ended += score.ended;
        if ((score.missing > 0 || !sound) && !options.failures.empty()) {
            const auto path = options.failures / (name + ".toml");
            must(save_scene(path, scene));
            fmt::print("  {}: {} missing, overlap {:.2g} m, in a wall {:.2g} m\n", path.string(),
                       score.missing, score.overlap, score.in_wall);
        }
    }

    void print(const std::string& name) const {
        fmt::print("{:<16} {:>5} {:>6} {:>8} {:>8.1f} {:>8.1f} {:>8.1f} {:>9.1f}\n", name, runs,
                   jammed, unsound, last_in / runs, slowest, ended / runs, reversals / runs);
        std::fflush(stdout);
    }
};

bool run(const Options& options) {
    bool passed = true;
    fmt::print("{:<16} {:>5} {:>6} {:>8} {:>8} {:>8} {:>8} {:>9}\n", "scene", "runs", "jammed",
               "overlaps", "all in", "slowest", "ended", "reversals");
    for (const auto& file : options.files) {
        const Scene scene = must(load_scene(file));
        Tally tally;
        for (int seed = 0; seed <= options.jitters; ++seed) {
            tally.run(seed == 0 ? scene : jittered(scene, seed),
                      fmt::format("{}_{}", file.stem().string(), seed), options);
        }
        tally.print(file.stem().string());
        passed = passed && tally.jammed + tally.unsound == 0;
    }
    if (options.generated > 0) {
        Tally tally;
        for (int seed = options.first_seed; tally.runs < options.generated; ++seed) {
            tally.run(generate_scene(seed), fmt::format("generated_{}", seed), options);
        }
        tally.print("generated");
        passed = passed && tally.unsound == 0 && 100 * tally.jammed <= tally.runs;
    }
    return passed;
}

}  // namespace
}  // namespace muster::testing

int main(int argc, char** argv) try {
    muster::testing::Options options;
    CLI::App app{"How well crowds flow"};
    app.add_option("scenes", options.files, "Scene files");
    app.add_option("--jitters", options.jitters, "Further runs of each file, with moved starts");
    app.add_option("--generated", options.generated, "How many generated scenes to run");
    app.add_option("--first-seed", options.first_seed);
    app.add_option("--failures", options.failures, "A folder to save failed scenes in");
    CLI11_PARSE(app, argc, argv);
    return muster::testing::run(options) ? 0 : 1;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
}
