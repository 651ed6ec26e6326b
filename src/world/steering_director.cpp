#include "world/director.hpp"

namespace muster {

std::unique_ptr<Director> make_steering_director() {
    return make_chase_director();
}

}  // namespace muster
