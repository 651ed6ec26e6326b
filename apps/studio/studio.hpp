// The studio's screen: a bar for time and files, a side panel, a line of hints, and the level.
#pragma once

#include <filesystem>
#include <string>

#include "flock_demo.hpp"
#include "tools.hpp"
#include "window.hpp"

namespace muster::studio {

/// The scene in a file, or with an empty path the built-in one. A failure is thrown.
Session open_session(const std::filesystem::path& path);

class Studio {
public:
    /// `path` is where the session came from, if from a file.
    Studio(Session session, const std::filesystem::path& path);

    /// Takes input, plays `seconds` unless paused, and lays out a frame for `window().present()`.
    /// Returns false once the user has closed the window.
    bool update(double seconds);

    [[nodiscard]] Window& window() { return window_; }
    [[nodiscard]] Session& session() { return session_; }
    [[nodiscard]] const Tools& tools() const { return tools_; }
    [[nodiscard]] const panel::View& view() const { return shows_flock_ ? flock_view_ : view_; }
    /// The outcome of the last save, or the last error.
    [[nodiscard]] const std::string& notice() const { return notice_; }

private:
    template <class Work>
    bool guarded(const Work& work);
    bool may_discard(const char* verb);
    void open(const std::string& path);
    void step();
    void play(double seconds);

    void show_time_controls();
    void show_file_controls();
    void show_side();
    void show_hints() const;
    void show_level(Box2 screen);

    Window window_;
    Session session_;
    FlockDemo flock_demo_;
    Tools tools_;
    panel::View view_;
    panel::View flock_view_;
    DrawList shapes_;
    std::uint32_t layers_ = draw_layer::usual;

    std::string path_;
    std::string notice_;
    bool fitted_ = false;
    bool shows_flock_ = false;
    bool playing_ = true;
    float speed_ = 1;
    double owed_steps_ = 0;
};

}  // namespace muster::studio
