#include <array>

#include "muster/draw.hpp"

namespace muster {

Colour palette(std::uint32_t index) {
    static constexpr std::array<Colour, 8> colours{{{214, 69, 65},
                                                    {48, 112, 200},
                                                    {46, 152, 90},
                                                    {232, 150, 30},
                                                    {142, 84, 184},
                                                    {24, 164, 176},
                                                    {222, 104, 164},
                                                    {132, 100, 64}}};
    return colours[index % colours.size()];
}

}  // namespace muster
