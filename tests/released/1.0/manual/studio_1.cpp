#include <imgui.h>

#include <muster/panel.hpp>

void show_muster(muster::World& world, std::uint32_t& layers) {
    ImGui::Begin("Muster");
    muster::panel::show(world, layers);
    ImGui::End();

    const muster::panel::View view{.screen = {{0, 0}, {1280, 720}}, .centre = {32, 32}, .zoom = 10};
    muster::DrawList shapes;
    world.draw(shapes, {layers, view.visible()});
    muster::panel::draw(*ImGui::GetBackgroundDrawList(), shapes, view);
}

int main() {  // One frame, without a window.
    muster::World world{muster::Terrain::create(64, 64).value()};
    std::uint32_t layers = muster::draw_layer::usual;
    ImGui::CreateContext();
    ImGui::GetIO().DisplaySize = {1280, 720};
    ImGui::GetIO().IniFilename = nullptr;
    ImGui::GetIO().Fonts->Build();
    ImGui::NewFrame();
    show_muster(world, layers);
    ImGui::Render();
    ImGui::DestroyContext();
}
