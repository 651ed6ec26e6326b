// Grids from Tiled maps.
#include <algorithm>
#include <cmath>
#include <map>

#include "scene/files/input_file.hpp"
#include "scene/level/cost_grid.hpp"
#include "scene/level/tile_data.hpp"
#include "scene/level/xml_file.hpp"

namespace muster {
namespace {

using pugi::xml_node;
/// By global tile id.
using TileCosts = std::map<std::int64_t, std::uint8_t>;

/// A rectangle of tiles: a whole layer, or one chunk of a layer in an infinite map.
struct Patch {
    xml_node layer;
    xml_node holder;
    std::int64_t x = 0;
    std::int64_t y = 0;
    std::int64_t width = 0;
    std::int64_t height = 0;
};

std::uint8_t cost_in(xml_node property) {
    const std::string_view text = property.attribute("value").value();
    const auto cost = parse_number<double>(trimmed(text));
    if (!cost || !(*cost >= 0 && *cost <= 255) || *cost != std::floor(*cost)) {
        refuse("a tile's cost must be a whole number from 0, a wall, to 255, but is {}",
               quote(text));
    }
    return static_cast<std::uint8_t>(*cost);
}

void add_costs(const XmlFile& file, xml_node tileset, std::int64_t first_id,
               const std::string& name, TileCosts& costs) {
    for (const xml_node tile : tileset.children("tile")) {
        for (const xml_node property : tile.child("properties").children("property")) {
            if (lower_case(property.attribute("name").value()) == name) {
                file.at(property,
                        [&] { costs[first_id + whole_attribute(tile, "id")] = cost_in(property); });
            }
        }
    }
}

TileCosts read_costs(const XmlFile& map, const std::filesystem::path& folder,
                     const std::string& name) {
    TileCosts costs;
    std::size_t tilesets = 0;
    std::size_t bytes = 0;
    for (const xml_node tileset : map.root().children("tileset")) {
        const auto first_id = map.at(tileset, [&] { return whole_attribute(tileset, "firstgid"); });
        if (const auto source = tileset.attribute("source")) {
            const auto path = folder / source.value();
            within("tileset " + path.string(), [&] {
                std::string text = read_file(path, limits::level_bytes);
                bytes += text.size();
                const XmlFile file(std::move(text), "tileset");
                add_costs(file, file.root(), first_id, name, costs);
            });
        } else {
            add_costs(map, tileset, first_id, name, costs);
        }
        if (++tilesets > limits::tilesets || bytes > limits::level_bytes) {
            refuse(ErrorCode::limit_exceeded, "the tilesets pass the limit of {}, or of {} MiB",
                   limits::tilesets, limits::level_bytes >> 20);
        }
    }
    return costs;
}

/// From the bottom up, with those inside groups.
std::vector<xml_node> tile_layers(xml_node map) {
    std::vector<xml_node> layers;
    map.find_node([&](xml_node node) {
        if (std::string_view(node.name()) == "layer") {
            layers.push_back(node);
        }
        return false;
    });
    if (layers.empty()) {
        refuse("the map has no tile layer");
    }
    return layers;
}

xml_node choose_layer(const std::vector<xml_node>& layers, const std::string& name) {
    constexpr std::size_t longest_list = 200;
    std::string names;
    for (const xml_node layer : layers) {
        const std::string_view its_name = layer.attribute("name").value();
        if (name.empty() || name == its_name) {
            return layer;
        }
        if (names.size() < longest_list) {
            names += (names.empty() ? "" : ", ") + quote(its_name);
        }
    }
    refuse("no tile layer is called {}: the map has {}", quote(name), names);
}

Patch sized(Patch patch, xml_node node) {
    patch.width = whole_attribute(node, "width");
    patch.height = whole_attribute(node, "height");
    check_grid_size(patch.width, patch.height);
    return patch;
}

std::vector<Patch> patches_of(const XmlFile& map, const std::vector<xml_node>& layers) {
    std::vector<Patch> patches;
    if (!map.root().attribute("infinite").as_bool()) {
        const Patch whole = map.at(map.root(), [&] { return sized({}, map.root()); });
        for (const xml_node layer : layers) {
            patches.push_back({layer, layer.child("data"), 0, 0, whole.width, whole.height});
        }
        return patches;
    }
    for (const xml_node layer : layers) {
        for (const xml_node chunk : layer.child("data").children("chunk")) {
            patches.push_back(map.at(chunk, [&] {
                return sized(
                    {layer, chunk, whole_attribute(chunk, "x"), whole_attribute(chunk, "y")},
                    chunk);
            }));
        }
    }
    if (patches.empty()) {
        refuse("the map is infinite, and has no tiles to give it a size");
    }
    return patches;
}

Patch extent_of(const std::vector<Patch>& patches) {
    Patch extent;
    extent.x = std::ranges::min(patches, {}, &Patch::x).x;
    extent.y = std::ranges::min(patches, {}, &Patch::y).y;
    for (const Patch& patch : patches) {
        extent.width = std::max(extent.width, patch.x + patch.width - extent.x);
        extent.height = std::max(extent.height, patch.y + patch.height - extent.y);
    }
    return extent;
}

void check_cell_count(const std::vector<Patch>& patches) {
    std::size_t cells = 0;
    for (const Patch& patch : patches) {
        cells += patch.width * patch.height;
    }
    if (cells > limits::layer_cells) {
        refuse(ErrorCode::limit_exceeded, "the layers hold {} cells, more than the limit of {}",
               cells, limits::layer_cells);
    }
}

void paint(const Patch& patch, Patch extent, bool walls, const TileCosts& costs, CostGrid& grid) {
    const auto tiles =
        decode_tiles(patch.layer.child("data"), patch.holder, patch.width * patch.height);
    auto tile = tiles.begin();
    for (std::int64_t y = 0; y < patch.height; ++y) {
        std::uint8_t* const row = grid.row(patch.y - extent.y + y) + (patch.x - extent.x);
        for (std::int64_t x = 0; x < patch.width; ++x, ++tile) {
            if (*tile == 0) {
                continue;
            }
            if (const auto cost = costs.find(*tile); cost != costs.end()) {
                row[x] = cost->second;
            } else if (walls) {
                row[x] = Terrain::wall;
            }
        }
    }
}

}  // namespace

CostGrid read_tiled(std::string text, const std::filesystem::path& folder,
                    const TerrainFileOptions& options) {
    const XmlFile map(std::move(text), "map");
    const std::string_view orientation =
        map.root().attribute("orientation").as_string("orthogonal");
    if (orientation != "orthogonal" && orientation != "isometric") {
        refuse(ErrorCode::unsupported,
               "the orientation is {}, but only orthogonal and isometric maps have square cells",
               quote(orientation));
    }
    const auto layers = tile_layers(map.root());
    const xml_node walls = choose_layer(layers, options.layer);
    std::vector<Patch> patches = patches_of(map, layers);
    const Patch extent = extent_of(patches);
    const TileCosts costs = read_costs(map, folder, lower_case(options.cost_property));

    // The walls go on last. The other layers matter only for their costs.
    const auto is_ground = [&](const Patch& patch) { return patch.layer != walls; };
    std::stable_partition(patches.begin(), patches.end(), is_ground);
    if (costs.empty()) {
        std::erase_if(patches, is_ground);
    }
    check_cell_count(patches);
    CostGrid grid(extent.width, extent.height);
    for (const Patch& patch : patches) {
        map.at(patch.holder ? patch.holder : patch.layer,
               [&] { paint(patch, extent, !is_ground(patch), costs, grid); });
    }
    return grid;
}

}  // namespace muster
