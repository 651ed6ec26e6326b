// Saving and loading through one list of a struct's fields, so that the two cannot drift apart.
#pragma once

#include <cmath>
#include <cstdint>

#include "core/bytes.hpp"
#include "muster/level.hpp"

namespace muster {

class Saver {
public:
    explicit Saver(ByteWriter& out) : out_(&out) {}

    template <class... Values>
    void operator()(const Values&... values) {
        (field(values), ...);
    }

    /// A number or an enum, from `low` to `high`.
    template <class T>
    void bounded(const T& value, T /*low*/, T /*high*/) {
        out_->write(value);
    }

    /// A vector of at most unit length.
    void direction(Vec2 value) { out_->write(value); }

    /// The size of `values`, whose elements the caller lists next.
    template <class Vector>
    void count(const Vector& values, std::size_t /*most*/) {
        out_->write(static_cast<std::uint32_t>(values.size()));
    }

    /// Takes one byte if they equal `*previous`, as they mostly do. The first have no previous.
    template <class Settings>
    void settings(const Settings& value, const Settings* previous) {
        const bool same = previous != nullptr && value == *previous;
        field(same);
        if (!same) {
            out_->write_settings(value);
        }
    }

private:
    void field(bool value) { out_->write(static_cast<std::uint8_t>(value)); }
    template <Storable T>
    void field(const T& value) {
        out_->write(value);
    }

    ByteWriter* out_;
};

/// Mirrors Saver, and fails the reader on any value that could not have been saved.
class Loader {
public:
    explicit Loader(ByteReader& in) : in_(&in) {}

    template <class... Values>
    void operator()(Values&... values) {
        (field(values), ...);
    }

    template <class T>
    void bounded(T& value, T low, T high) {
        value = in_->read<T>();
        if (!in_->require(value >= low && value <= high, "a number is out of range")) {
            value = low;
        }
    }

    void direction(Vec2& value) {
        field(value);
        in_->require(length(value) <= 1.01f, "a direction is too long");
    }

    template <class Vector>
    void count(Vector& values, std::size_t most) {
        const std::size_t size = in_->read_count(sizeof(float));
        values.resize(in_->require(size <= most, "a list is too long") ? size : 0);
    }

    template <class Settings>
    void settings(Settings& value, const Settings* previous) {
        bool same = false;
        field(same);
        value = same && previous != nullptr ? *previous : in_->read_settings<Settings>();
    }

private:
    void field(bool& value) {
        std::uint8_t byte = 0;
        bounded<std::uint8_t>(byte, 0, 1);
        value = byte != 0;
    }
    void field(float& value) {
        constexpr float largest = 1e9f;  // Its square, summed many times, is still finite.
        value = in_->read<float>();
        in_->require(std::abs(value) <= largest, "a number is out of range");
    }
    void field(std::uint32_t& value) { value = in_->read<std::uint32_t>(); }
    void field(Vec2& value) { (*this)(value.x, value.y); }
    void field(Place& value) { (*this)(value.ground, value.height, value.hint); }

    ByteReader* in_;
};

}  // namespace muster
