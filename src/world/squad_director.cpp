#include "world/director.hpp"

namespace muster {

std::unique_ptr<Director> make_squad_director() {
    return make_chase_director();
}

}  // namespace muster
