// Writing and reading the bytes of a snapshot. Values are stored as they lie in little-endian
// memory, so a struct that is stored whole has no padding, pointer, bool or size_t in it.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "muster/parameters.hpp"

namespace muster {

static_assert(std::endian::native == std::endian::little);

template <class T>
concept Storable = std::is_trivially_copyable_v<T> && !std::is_same_v<T, bool>;

/// A quick hash that notices any damage; it is no defence against forgery.
std::uint64_t hash_bytes(std::span<const std::byte> bytes, std::uint64_t seed = 0);

class ByteWriter {
public:
    /// Appends to `bytes`.
    explicit ByteWriter(std::vector<std::byte>& bytes) : bytes_(&bytes) {}

    template <Storable T>
    void write(const T& value) {
        append(std::as_bytes(std::span(&value, 1)));
    }

    /// A count, then the elements of a vector, span or string.
    template <class Range>
    void write_array(const Range& values) {
        write(static_cast<std::uint32_t>(std::size(values)));
        append(std::as_bytes(std::span(values)));
    }

    /// By name, so that a later release can add parameters.
    template <class Settings>
    void write_settings(const Settings& settings) {
        write(static_cast<std::uint32_t>(parameters<Settings>().size()));
        for (const auto& parameter : parameters<Settings>()) {
            write_array(std::string_view(parameter.name));
            write(parameter.get(settings));
        }
    }

private:
    void append(std::span<const std::byte> more);
    std::vector<std::byte>* bytes_;
};

/// After the first failure every read gives zeros, so a loader may check `ok` once, at its end.
class ByteReader {
public:
    explicit ByteReader(std::span<const std::byte> bytes) : rest_(bytes) {}

    [[nodiscard]] bool ok() const { return problem_ == nullptr; }
    [[nodiscard]] const char* problem() const { return problem_; }
    [[nodiscard]] bool at_end() const { return rest_.empty(); }

    /// Fails with `problem`, a string literal, unless `condition` holds. Returns `ok()`.
    bool require(bool condition, const char* problem) {
        if (!condition && ok()) {
            problem_ = problem;
        }
        return ok();
    }

    template <Storable T>
    T read() {
        std::array<std::byte, sizeof(T)> raw{};
        take(raw);
        return std::bit_cast<T>(raw);
    }

    /// A count of things that take at least `bytes_each`; 0 if that many cannot follow.
    std::uint32_t read_count(std::size_t bytes_each) {
        const auto count = read<std::uint32_t>();
        return require(count * bytes_each <= rest_.size(), "it ends too soon") ? count : 0;
    }

    template <class Container>
    void read_array(Container& values) {
        values.resize(read_count(sizeof(values[0])));
        take(std::as_writable_bytes(std::span(values)));
    }

    template <class Settings>
    Settings read_settings() {
        Settings settings{};
        std::string name;
        for (auto left = read_count(1); left > 0 && ok(); --left) {
            read_array(name);
            require(set_parameter(settings, name, read<double>()).has_value(),
                    "a setting is invalid");
        }
        return settings;
    }

private:
    void take(std::span<std::byte> out);
    std::span<const std::byte> rest_;
    const char* problem_ = nullptr;
};

}  // namespace muster
