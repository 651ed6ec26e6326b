#include <muster/panel.hpp>

int main() {
    const muster::panel::View view{.screen = {{0, 0}, {200, 100}}};
    return view.to_screen(view.centre) == muster::Vec2{100, 50} ? 0 : 1;
}
