// How well crowds flow: scene files with jittered starts, and generated families. Exits with 1 if
// anyone overlaps, if anyone in a scene file is missing, or if too many generated scenes fail.
#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <cstdio>

#include "fit.hpp"
#include "support/must.hpp"
#include "tally.hpp"

namespace muster::bench {
namespace {

struct Options {
    std::vector<std::filesystem::path> files;
    int jitters = 3;
    Seeds seeds;
    double allowed_failures = 0.01;
    bool quick = false;
    std::filesystem::path failures;
    std::vector<std::pair<std::string, std::string>> constants;
    int fitting_rounds = 0;
};

void report_failure(const Trial& trial, const Score& score, const Options& options) {
    if ((score.missing > 0 || !score.sound) && !options.failures.empty()) {
        must(save_scene(options.failures / (trial.name + ".toml"), trial.scene));
        const AgentDef& agent = trial.scene.groups.back().agent;
        fmt::print(
            "  {}: {} of {} missing, {} falsely arrived{}; radius {:.2g}, speed {:.2g}, {} "
            "Hz{}{}\n",
            trial.name, score.missing, score.agents, score.false_arrivals,
            score.sound ? "" : ", an overlap", agent.radius, agent.max_speed, trial.scene.rate,
            trial.uneven ? ", uneven" : "", trial.as_mesh ? ", navmesh" : "");
    }
}

bool run(const Options& options) {
    const ScoreOptions scoring{.checks_contacts = !options.quick, .pictures = options.failures};
    const auto score = [&](const Trial& trial) {
        const Score result = score_trial(trial, scoring);
        report_failure(trial, result, options);
        return result;
    };
    bool passed = true;
    Tally::print_heading();
    for (const auto& file : options.files) {
        const Scene scene = must(load_scene(file));
        Tally tally;
        for (int seed = 0; seed <= options.jitters; ++seed) {
            tally.add(score({fmt::format("{}_{}", file.stem().string(), seed),
                             seed == 0 ? scene : jittered(scene, seed)}));
        }
        tally.print(file.stem().string());
        passed = passed && tally.failed + tally.unsound == 0;
    }
    const auto names =
        options.seeds.has_vehicles ? std::span<const char* const>(traffic_names) : family_names;
    std::vector<Tally> families(names.size());
    std::map<double, Tally> rates;
    Tally all;
    options.seeds.for_each([&](std::uint64_t seed) {
        const Trial trial = options.seeds.trial(seed);
        const Score result = score(trial);
        for (Tally* tally : {&families[seed % families.size()], &rates[trial.scene.rate], &all}) {
            tally->add(result);
        }
    });
    for (std::size_t family = 0; family < families.size(); ++family) {
        families[family].print(names[family]);
    }
    for (const auto& [rate, tally] : rates) {
        tally.print(fmt::format("{} Hz", rate));
    }
    all.print("generated");
    return passed && all.unsound == 0 && all.failed <= options.allowed_failures * all.runs;
}

}  // namespace
}  // namespace muster::bench

int main(int argc, char** argv) try {
    using namespace muster::bench;
    Options options;
    CLI::App app{"How well crowds flow"};
    app.add_option("scenes", options.files, "Scene files");
    app.add_option("--jitters", options.jitters, "Further runs of each file, with moved starts");
    app.add_option("--generated", options.seeds.count, "How many generated scenes to run");
    app.add_flag("--vehicles", options.seeds.has_vehicles,
                 "Generate scenes with vehicles and formations");
    app.add_option("--first-seed", options.seeds.first);
    app.add_option("--stride", options.seeds.stride, "Between seeds; 7 keeps to one family");
    app.add_option("--allow", options.allowed_failures, "The share of them that may fail");
    app.add_flag("--quick", options.quick, "Do not look for overlaps");
    app.add_option("--failures", options.failures, "A folder for failed scenes and their pictures");
    app.add_option("--set", options.constants, "A constant of crowd/tuning.hpp, and its value");
    app.add_option("--fit", options.fitting_rounds,
                   "Rounds of fitting them to the generated scenes");
    CLI11_PARSE(app, argc, argv);
    for (const auto& [name, value] : options.constants) {
        constant(name) = std::stof(value);
    }
    if (options.fitting_rounds > 0) {
        fit(options.seeds, options.fitting_rounds);
        return 0;
    }
    return run(options) ? 0 : 1;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
}
