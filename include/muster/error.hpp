// How Muster reports failure. It throws nothing, and a call that fails changes nothing.
#pragma once

#include <string>
#include <tl/expected.hpp>

namespace muster {

enum class ErrorCode {
    invalid_argument = 1,  ///< Not finite, out of range, or otherwise meaningless.
    stale_id,              ///< The id names something that was removed, or never existed.
    limit_exceeded,        ///< Past one of muster::limits.
    bad_data,              ///< A file or a snapshot is malformed.
    io,                    ///< A file could not be read or written.
    unsupported,           ///< The call does not apply here, such as a grid edit on a navmesh.
};

struct Error {
    ErrorCode code = ErrorCode::invalid_argument;
    std::string message;  ///< One sentence that names the cause.
};

/// A value or an Error. Test it with `if`, then read `*result` or `result.error()`.
template <class T = void>
using Result = tl::expected<T, Error>;

}  // namespace muster
