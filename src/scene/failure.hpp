// Inside the scene library an error travels as an exception. Its public calls return a Result.
#pragma once

#include <fmt/core.h>

#include <new>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <utility>

#include "muster/error.hpp"

namespace muster {

struct Failure : std::runtime_error {
    Failure(ErrorCode kind, std::string message)
        : runtime_error(on_one_line(std::move(message))), code(kind) {}
    ErrorCode code;

private:
    /// A path or a name from a file may hold line breaks, or a terminal's escape codes.
    static std::string on_one_line(std::string text) {
        for (char& c : text) {
            c = static_cast<unsigned char>(c) < ' ' ? '?' : c;
        }
        return text;
    }
};

template <class... Args>
[[noreturn]] void refuse(ErrorCode code, fmt::format_string<Args...> format, Args&&... args) {
    throw Failure(code, fmt::format(format, std::forward<Args>(args)...));
}

/// Refuses a malformed file.
template <class... Args>
[[noreturn]] void refuse(fmt::format_string<Args...> format, Args&&... args) {
    refuse(ErrorCode::bad_data, format, std::forward<Args>(args)...);
}

/// The value of `result`; its error is thrown.
template <class T>
T must(Result<T> result) {
    if (!result) {
        throw Failure(result.error().code, result.error().message);
    }
    if constexpr (!std::is_void_v<T>) {
        return std::move(*result);
    }
}

/// Runs `work`, and puts `place` before the message of any failure.
template <class Work>
auto within(std::string_view place, const Work& work) {
    try {
        return work();
    } catch (const Failure& failure) {
        refuse(failure.code, "{}: {}", place, failure.what());
    } catch (const std::bad_alloc&) {
        refuse(ErrorCode::limit_exceeded, "{}: there is not enough memory", place);
    }
}

/// Runs `work`, and returns its value or its failure.
template <class Work>
auto attempt(const Work& work) -> Result<decltype(work())> {
    try {
        if constexpr (std::is_void_v<decltype(work())>) {
            work();
            return {};
        } else {
            return work();
        }
    } catch (const Failure& failure) {
        return tl::unexpected(Error{failure.code, failure.what()});
    } catch (const std::bad_alloc&) {
        return tl::unexpected(Error{ErrorCode::limit_exceeded, "there is not enough memory"});
    }
}

}  // namespace muster
