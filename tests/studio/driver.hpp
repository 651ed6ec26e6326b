// Drives a studio's window through SDL's event queue, a frame at a time.
#pragma once

#include <imgui_internal.h>

#include <initializer_list>
#include <stdexcept>

#include "studio.hpp"

namespace muster::studio {

class Driver {
public:
    explicit Driver(Studio& studio) : studio_(studio) {
        frames(2);
        studio_.window().present();
    }

    /// Returns whether the studio is still open.
    bool frames(int count) {
        bool open = true;
        for (int i = 0; i < count; ++i) {
            open &= studio_.update(1 / studio_.session().scene().rate);
        }
        return open;
    }

    bool send(SDL_Event event) {
        SDL_PushEvent(&event);
        return frames(1);
    }

    void point(Vec2 pixel) {
        SDL_Event event{.motion = {}};
        event.type = SDL_MOUSEMOTION;
        event.motion.x = static_cast<int>(pixel.x);
        event.motion.y = static_cast<int>(pixel.y);
        send(event);
    }

    void point_at(Vec2 ground) { point(studio_.view().to_screen(ground)); }

    void button(bool down, Uint8 which = SDL_BUTTON_LEFT) {
        SDL_Event event{.button = {}};
        event.type = down ? SDL_MOUSEBUTTONDOWN : SDL_MOUSEBUTTONUP;
        event.button.button = which;
        send(event);
    }

    void click(Uint8 which = SDL_BUTTON_LEFT) {
        button(true, which);
        button(false, which);
    }

    void click_at(Vec2 ground, Uint8 which = SDL_BUTTON_LEFT) {
        point_at(ground);
        click(which);
    }

    void drag(Vec2 from, Vec2 to, Uint8 which = SDL_BUTTON_LEFT) {
        point_at(from);
        button(true, which);
        point_at(to);
        button(false, which);
    }

    void wheel() {
        SDL_Event event{.wheel = {}};
        event.type = SDL_MOUSEWHEEL;
        event.wheel.y = 1;
        send(event);
    }

    /// The press and the release arrive together, as they do when a frame is slow.
    void key(SDL_Scancode code, Uint16 modifiers = KMOD_NONE) {
        SDL_Event event{.key = {}};
        event.type = SDL_KEYDOWN;
        event.key.keysym.scancode = code;
        event.key.keysym.mod = modifiers;
        SDL_PushEvent(&event);
        event.type = SDL_KEYUP;
        event.key.keysym.mod = KMOD_NONE;
        send(event);
        frames(1);
    }

    /// Runs the pointer down the side panel, `x` pixels from its edge, until it is over the widget
    /// with these nested labels. Returns where that is.
    Vec2 find(std::initializer_list<const char*> labels, float x = 20) {
        const ImGuiWindow& side = *ImGui::FindWindowByName("side");
        ImGuiID id = side.ID;
        for (const char* label : labels) {
            id = ImHashStr(label, 0, id);
        }
        for (int y = 0; y < side.Size.y; y += 8) {
            const Vec2 pixel{side.Pos.x + x, side.Pos.y + static_cast<float>(y)};
            point(pixel);
            if (ImGui::GetCurrentContext()->HoveredId == id) {
                return pixel;
            }
        }
        throw std::runtime_error(std::string("no widget is called ") + *std::rbegin(labels));
    }

private:
    Studio& studio_;
};

}  // namespace muster::studio
