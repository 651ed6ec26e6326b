#include "window.hpp"

#include <imgui_impl_sdl.h>
#include <imgui_impl_sdlrenderer.h>
#include <stb_image_write.h>

#include <algorithm>
#include <vector>

#include "scene/failure.hpp"
#include "scene/files/output_file.hpp"

namespace muster::studio {
namespace {

void check(bool worked, const char* what) {
    if (!worked) {
        refuse(ErrorCode::io, "cannot {}: {}", what, SDL_GetError());
    }
}

void set_style() {
    ImGuiStyle& style = ImGui::GetStyle();
    style.WindowBorderSize = 0;
    style.FrameRounding = style.GrabRounding = 3;
    style.IndentSpacing = 12;
    style.Colors[ImGuiCol_WindowBg] = {0.13f, 0.14f, 0.17f, 1};
    style.Colors[ImGuiCol_TextDisabled] = {0.62f, 0.65f, 0.70f, 1};
}

}  // namespace

Window::Video::Video() {
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    check(SDL_Init(SDL_INIT_VIDEO) == 0, "open a display");
}

Window::Video::~Video() {
    SDL_Quit();
}

Window::Window() {
    window_.reset(SDL_CreateWindow("Muster studio", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                   1280, 800, SDL_WINDOW_RESIZABLE));
    check(window_ != nullptr, "open a window");
    SDL_SetWindowMinimumSize(window_.get(), 900, 480);
    renderer_.reset(SDL_CreateRenderer(window_.get(), -1, 0));
    check(renderer_ != nullptr, "draw in the window");
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    set_style();
    ImGui_ImplSDL2_InitForSDLRenderer(window_.get());
    ImGui_ImplSDLRenderer_Init(renderer_.get());
}

Window::~Window() {
    ImGui_ImplSDLRenderer_Shutdown();
    ImGui_ImplSDL2_Shutdown();
    ImGui::DestroyContext();
}

/// Returns whether the next event may share this frame. ImGui sees only the state at a frame's
/// start, so each press and release gets a frame to itself, and a slow frame loses none.
bool Window::take(const SDL_Event& event, Requests& requests) {
    ImGui_ImplSDL2_ProcessEvent(&event);
    switch (event.type) {
        case SDL_QUIT:
            requests.close = true;
            return false;
        case SDL_DROPFILE:
            requests.dropped_file = event.drop.file;
            SDL_free(event.drop.file);
            return false;
        case SDL_MOUSEMOTION:
            pointer_ = {static_cast<float>(event.motion.x), static_cast<float>(event.motion.y)};
            return true;
        case SDL_MOUSEBUTTONDOWN:
        case SDL_MOUSEBUTTONUP: {
            constexpr std::array order{SDL_BUTTON_LEFT, SDL_BUTTON_RIGHT, SDL_BUTTON_MIDDLE};
            for (std::size_t i = 0; i < order.size(); ++i) {
                buttons_[i] = event.button.button == order[i] ? event.type == SDL_MOUSEBUTTONDOWN
                                                              : buttons_[i];
            }
            return false;
        }
        case SDL_KEYDOWN:
        case SDL_KEYUP:
            ImGui::GetIO().KeyCtrl = (event.key.keysym.mod & KMOD_CTRL) != 0;
            ImGui::GetIO().KeyShift = (event.key.keysym.mod & KMOD_SHIFT) != 0;
            return event.key.repeat != 0;
        default:
            return true;
    }
}

Requests Window::begin_frame() {
    Requests requests;
    // SDL_PollEvent, if left before it runs dry, would hold new events back for a frame.
    SDL_PumpEvents();
    SDL_Event event;
    while (SDL_PeepEvents(&event, 1, SDL_GETEVENT, SDL_FIRSTEVENT, SDL_LASTEVENT) > 0 &&
           take(event, requests)) {
    }
    ImGui_ImplSDLRenderer_NewFrame();
    ImGui_ImplSDL2_NewFrame();
    // The back end asks where the mouse is now, which may be ahead of the events taken so far.
    ImGuiIO& io = ImGui::GetIO();
    io.MousePos = pointer_;
    std::ranges::copy(buttons_, io.MouseDown);
    ImGui::NewFrame();
    return requests;
}

void Window::present(const std::filesystem::path& screenshot) {
    SDL_SetRenderDrawColor(renderer_.get(), 208, 208, 204, 255);
    SDL_RenderClear(renderer_.get());
    ImGui_ImplSDLRenderer_RenderDrawData(ImGui::GetDrawData());
    if (!screenshot.empty()) {
        write_screenshot(screenshot);
    }
    SDL_RenderPresent(renderer_.get());
}

void Window::write_screenshot(const std::filesystem::path& path) const {
    constexpr int channels = 3;
    int width = 0;
    int height = 0;
    check(SDL_GetRendererOutputSize(renderer_.get(), &width, &height) == 0, "measure the window");
    std::vector<std::uint8_t> pixels(static_cast<std::size_t>(width) * height * channels);
    check(SDL_RenderReadPixels(renderer_.get(), nullptr, SDL_PIXELFORMAT_RGB24, pixels.data(),
                               width * channels) == 0,
          "read the window");
    std::string png;
    const auto append = [](void* to, void* bytes, int count) {
        static_cast<std::string*>(to)->append(static_cast<const char*>(bytes), count);
    };
    if (stbi_write_png_to_func(append, &png, width, height, channels, pixels.data(), 0) == 0) {
        throw std::bad_alloc();
    }
    OutputFile file(path);
    file.write(png);
    file.commit();
}

bool Window::is_visible() {
    const std::string_view driver = SDL_GetCurrentVideoDriver();
    return driver != "offscreen" && driver != "dummy";
}

std::string Window::renderer_name() const {
    SDL_RendererInfo info;
    check(SDL_GetRendererInfo(renderer_.get(), &info) == 0, "name the renderer");
    return info.name;
}

}  // namespace muster::studio
