// The pointer, and moving a view with it.
#pragma once

#include "muster/panel.hpp"

namespace muster::studio {

/// In pixels.
Vec2 pointer();
/// How far it moved in this frame.
Vec2 pointer_motion();
/// Whether it is in the window, and no widget has it.
bool points_at_level();
/// Whether a key went down in this frame, other than in a text field.
bool pressed(int scancode, bool repeat = false);

/// Shows all of `ground`.
void fit(panel::View& view, Box2 ground);
/// The wheel zooms about the pointer. The middle button and the arrow keys pan.
void pan_and_zoom(panel::View& view);

}  // namespace muster::studio
