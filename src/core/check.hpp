// Checks on arguments, with messages that name the cause.
#pragma once

#include <string>
#include <string_view>

#include "muster/error.hpp"
#include "muster/level.hpp"

/// Returns the error of a failed Result from the enclosing function.
#define MUSTER_TRY(expression)                                      \
    do {                                                            \
        if (auto&& muster_tried = (expression); !muster_tried) {    \
            return tl::unexpected(std::move(muster_tried.error())); \
        }                                                           \
    } while (false)

namespace muster {

tl::unexpected<Error> fail(ErrorCode code, std::string message);

/// A number as a message shows it.
std::string number_text(double value);

/// Fails for NaN too. The ends are allowed.
Result<> check_range(std::string_view name, double value, double min, double max);

/// Each coordinate has to be finite, and within limits::coordinate.
Result<> check_point(std::string_view name, Vec2 point);
Result<> check_point(std::string_view name, Vec3 point);
Result<> check_point(std::string_view name, Place point);

}  // namespace muster
