// Calls a C function with each of its arguments spoiled in turn.
#pragma once

#include <gtest/gtest.h>

#include <cstring>
#include <limits>
#include <string>
#include <tuple>
#include <type_traits>
#include <vector>

#include "muster/muster.h"

namespace c_api {

inline constexpr float nan = std::numeric_limits<float>::quiet_NaN();
inline constexpr float inf = std::numeric_limits<float>::infinity();

/// The bad values that can stand in for a good one. A null pointer is optional, and has none.
/// Where infinity is the good value, it stands for any length.
template <class T>
std::vector<T> spoiled(T good) {
    if constexpr (std::is_pointer_v<T>) {
        return std::vector<T>(good != nullptr ? 1 : 0, nullptr);
    } else if constexpr (std::is_floating_point_v<T>) {
        return good == inf ? std::vector<T>{nan, -inf, -1} : std::vector<T>{nan, inf, -inf};
    } else if constexpr (std::is_same_v<T, int32_t>) {
        return {-1, 1 << 16};
    } else if constexpr (requires { good.generation; }) {
        return std::vector<T>(good.generation != 0 ? 1 : 0, {good.index, good.generation + 2});
    } else if constexpr (requires { good.x0; }) {
        return {{INT32_MIN, 0, INT32_MAX, 1}};
    } else if constexpr (requires { good.width; }) {
        return {{-1, 8, 1}, {INT32_MAX, INT32_MAX, 1}, {8, 8, nan}};
    } else if constexpr (requires { good.min; }) {
        return {{{nan, 0}, good.max}, {good.max, good.min}};
    } else if constexpr (requires { requires std::is_same_v<decltype(good.x), float>; }) {
        std::vector<T> bad(2, good);
        bad[0].x = nan;
        bad[1].y = inf;
        return bad;
    } else {
        return {};
    }
}

inline void expect_refusal(muster_result result, const char* name, std::size_t argument) {
    EXPECT_NE(result, MUSTER_RESULT_OK) << name << " took a bad argument " << argument;
    EXPECT_NE(result, MUSTER_RESULT_INTERNAL) << name << ": " << muster_last_error();
    EXPECT_GT(std::strlen(muster_last_error()), 10U) << name;
}

inline void expect_success(muster_result result, const char* name) {
    EXPECT_EQ(result, MUSTER_RESULT_OK) << name << ": " << muster_last_error();
}

template <std::size_t I = 0, class Function, class Arguments>
void spoil_each(const char* name, Function function, const Arguments& good) {
    if constexpr (I < std::tuple_size_v<Arguments>) {
        for (const auto bad : spoiled(std::get<I>(good))) {
            Arguments arguments = good;
            std::get<I>(arguments) = bad;
            expect_refusal(std::apply(function, arguments), name, I);
        }
        spoil_each<I + 1>(name, function, good);
    }
}

/// Every spoiled call has to fail with a message, and then the good one has to succeed.
template <class... Args>
void abuse(const char* name, muster_result (*function)(Args...),
           std::type_identity_t<Args>... args) {
    spoil_each(name, function, std::tuple<Args...>{args...});
    expect_success(function(args...), name);
}

}  // namespace c_api

#define ABUSE(function, ...) c_api::abuse(#function, muster_##function, __VA_ARGS__)
#define OK(call) c_api::expect_success(muster_##call, #call)
