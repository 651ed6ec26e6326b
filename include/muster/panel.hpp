// Dear ImGui widgets for tuning and watching Muster inside a game. The library is muster::panel.
// Call them during an ImGui frame and between steps. Widgets go into the current window, and those
// that return a bool say whether they changed anything.
#pragma once

#include <cstdint>

#include "muster/draw.hpp"
#include "muster/steering.hpp"
#include "muster/world.hpp"

struct ImDrawList;

namespace muster::panel {

/// The whole panel: `choose_layers`, `tune` and `show_times`. Pass `layers` on to World::draw.
/// Returns whether the world was changed.
bool show(World& world, std::uint32_t& layers);

/// The crowd, steering, evaders, squads and fields. A slider for evaders or squads shows the value
/// of the first one, and sets that one parameter for them all.
bool tune(World& world);
/// Each definition of a Flock or of World::steering(), with presets.
bool tune(SteeringControls& steering);
/// A check box for each `draw_layer` bit that is in `offered`.
bool choose_layers(std::uint32_t& layers, std::uint32_t offered = draw_layer::all);
/// A bar for each stage of a step.
void show_times(const StepTimes& times);

namespace detail {
struct Slider {
    const char* name;
    const char* unit;
    const char* help;
    double min;
    double max;
    double usual;
    std::size_t type;  ///< The index in Parameter::member.
};
bool slide(const Slider& slider, double& value);

template <class Settings>
inline const Settings defaults{};
}  // namespace detail

/// One slider or check box. A right click on it restores the value in `usual`.
template <class Settings>
bool slider(const Parameter<Settings>& p, Settings& settings,
            const Settings& usual = detail::defaults<Settings>) {
    double value = p.get(settings);
    return detail::slide({p.name, p.unit, p.help, p.min, p.max, p.get(usual), p.member.index()},
                         value) &&
           p.set(settings, value).has_value();
}

/// One for each entry of `parameters<Settings>()`.
template <class Settings>
bool sliders(Settings& settings) {
    bool changed = false;
    for (const auto& parameter : parameters<Settings>()) {
        changed |= slider(parameter, settings);
    }
    return changed;
}

/// Where the ground appears on the screen. x runs to the right and y downward.
struct View {
    Box2 screen = {};  ///< Pixels. Nothing is drawn outside it.
    Vec2 centre = {};  ///< The point on the ground in the middle of `screen`, in metres.
    float zoom = 10;   ///< Pixels a metre.

    [[nodiscard]] Vec2 to_screen(Vec2 ground) const;
    [[nodiscard]] Vec2 to_ground(Vec2 pixel) const;
    /// The ground that shows, for DrawOptions::view.
    [[nodiscard]] Box2 visible() const;
};

/// Adds the shapes to a list such as ImGui::GetBackgroundDrawList(). Past 65,536 vertices, the
/// renderer needs ImGuiBackendFlags_RendererHasVtxOffset or 32-bit indices.
void draw(ImDrawList& target, const DrawList& shapes, const View& view);

}  // namespace muster::panel
