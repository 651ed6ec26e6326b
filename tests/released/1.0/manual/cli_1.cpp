#include <filesystem>
#include <muster/picture.hpp>
#include <muster/world.hpp>

int main() {
    muster::World world{*muster::Terrain::create(32, 18)};
    world.move_to(*world.add_agent({.position = {2, 2}}), {28, 14});
    world.step(1);

    muster::DrawList list;
    world.draw(list);
    const auto path = std::filesystem::temp_directory_path() / "muster-world.png";
    return muster::write_png(path, list, {.view = world.level().bounds()}) ? 0 : 1;
}
