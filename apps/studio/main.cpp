// muster-studio: plays and edits a scene in a window.
#include <CLI/CLI.hpp>
#include <algorithm>
#include <chrono>
#include <csignal>
#include <thread>

#include "scene/failure.hpp"
#include "studio.hpp"

namespace muster::studio {
namespace {

using Clock = std::chrono::steady_clock;

double seconds_since(Clock::time_point start) {
    return std::chrono::duration<double>(Clock::now() - start).count();
}

void run_until_closed(Studio& studio) {
    if (!Window::is_visible()) {
        refuse("there is no display; --frames N --screenshot F.png works without one");
    }
    constexpr std::chrono::microseconds shortest_frame{16'667};
    constexpr double longest_frame = 0.1;
    for (double seconds = 0;;) {
        const auto start = Clock::now();
        if (!studio.update(std::min(seconds, longest_frame))) {
            return;
        }
        studio.window().present();
        std::this_thread::sleep_until(start + shortest_frame);
        seconds = seconds_since(start);
    }
}

double median_ms(std::vector<double> seconds) {
    std::ranges::sort(seconds);
    return 1000 * seconds[seconds.size() / 2];
}

/// One step a frame, as fast as they come.
void run_frames(Studio& studio, int frames, const std::string& screenshot) {
    std::vector<double> steps;
    std::vector<double> updates;
    std::vector<double> wholes;
    for (bool open = true; open && std::ssize(wholes) < frames;) {
        const auto start = Clock::now();
        open = studio.update(1 / studio.session().scene().rate);
        updates.push_back(seconds_since(start));
        studio.window().present();
        wholes.push_back(seconds_since(start));
        steps.push_back(studio.session().world().step_times().total / 1000);
    }
    if (!screenshot.empty()) {
        // ImGui sizes its tables from the frame before, so even the first needs a second layout.
        studio.update(0);
        studio.window().present(screenshot);
    }
    fmt::print(stderr,
               "{} frames, {} agents, {} renderer. Median ms: step {:.2f}, step and layout {:.2f}, "
               "whole frame {:.2f}\n",
               wholes.size(), studio.session().world().agent_count(),
               studio.window().renderer_name(), median_ms(steps), median_ms(updates),
               median_ms(wholes));
}

void run(int argument_count, char** arguments) {
    std::string scene;
    std::string screenshot;
    int frames = 0;
    CLI::App app("Plays, edits and tunes a Muster scene.", "muster-studio");
    app.set_version_flag("--version", "muster-studio " MUSTER_VERSION);
    app.add_option("SCENE", scene, "A scene file; without one, a built-in scene");
    app.add_option("--frames", frames, "Draw this many frames, one step each, and exit")
        ->check(CLI::Range(1, 10'000'000));
    app.add_option("--screenshot", screenshot, "Write the last frame as a PNG, and exit");
    try {
        app.parse(argument_count, arguments);
    } catch (const CLI::Success& help) {
        app.exit(help);
        return;
    }
    std::error_code missing;
    if (std::filesystem::equivalent(scene, screenshot, missing)) {
        refuse("{}: the screenshot would overwrite the scene", screenshot);
    }
    Studio studio(open_session(scene), scene);
    if (frames == 0 && screenshot.empty()) {
        run_until_closed(studio);
    } else {
        run_frames(studio, std::max(frames, 1), screenshot);
    }
}

}  // namespace
}  // namespace muster::studio

int main(int argument_count, char** arguments) {
    // It becomes an error of the write that caused it, so that the unfinished file is removed.
    std::signal(SIGXFSZ, SIG_IGN);
    try {
        muster::studio::run(argument_count, arguments);
        return 0;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "muster-studio: %s\n", error.what());
        return 2;
    }
}
