#include "evasion/check_body.hpp"

#include "core/check.hpp"
#include "muster/limits.hpp"

namespace muster {
namespace {

Result<> check_values(const BodyValues& body) {
    MUSTER_TRY(check_point("position", body.position));
    MUSTER_TRY(check_range("speed", length(body.velocity), 0, limits::speed));
    MUSTER_TRY(check_point("facing", body.facing));
    MUSTER_TRY(check_range("radius", body.radius, limits::min_radius, limits::max_radius));
    return check_range("max_speed", body.max_speed, 0, limits::speed);
}

}  // namespace

Result<> check_body(std::string_view whose, const BodyValues& body) {
    auto checked = check_values(body);
    if (!checked) {
        checked.error().message.insert(0, std::string(whose) + ' ');
    }
    return checked;
}

}  // namespace muster
