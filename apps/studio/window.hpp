// The SDL window and Dear ImGui's context. Failures are thrown.
#pragma once

#include <SDL.h>
#include <imgui.h>

#include <array>
#include <filesystem>
#include <memory>
#include <string>

namespace muster::studio {

/// What the desktop asked for during a frame.
struct Requests {
    bool close = false;
    std::string dropped_file = {};
};

class Window {
public:
    Window();
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;
    ~Window();

    /// Takes input, and starts an ImGui frame.
    Requests begin_frame();
    /// Draws the ImGui frame that ended last, and shows it. It also goes to `screenshot`, if given.
    void present(const std::filesystem::path& screenshot = {});

    /// False where SDL found no display, and draws only to memory.
    [[nodiscard]] static bool is_visible();
    [[nodiscard]] std::string renderer_name() const;

private:
    struct Video {
        Video();
        ~Video();
    };

    bool take(const SDL_Event& event, Requests& requests);
    void write_screenshot(const std::filesystem::path& path) const;

    Video video_;
    std::unique_ptr<SDL_Window, decltype(&SDL_DestroyWindow)> window_{nullptr, SDL_DestroyWindow};
    std::unique_ptr<SDL_Renderer, decltype(&SDL_DestroyRenderer)> renderer_{nullptr,
                                                                            SDL_DestroyRenderer};
    ImVec2 pointer_{-FLT_MAX, -FLT_MAX};
    std::array<bool, 3> buttons_{};  ///< In ImGui's order.
};

}  // namespace muster::studio
