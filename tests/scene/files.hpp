// Files for the tests of the scene library and of the muster program.
#pragma once

#include <gmock/gmock.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>

#include "muster/terrain.hpp"

namespace muster::test {

namespace fs = std::filesystem;

inline fs::path level(const std::string& name) {
    return fs::path(MUSTER_SOURCE_DIR) / "tests/scene/levels" / name;
}

inline fs::path examples() {
    return fs::path(MUSTER_SOURCE_DIR) / "examples/scenes";
}

inline std::string contents(const fs::path& path) {
    std::ostringstream bytes;
    bytes << std::ifstream(path, std::ios::binary).rdbuf();
    return bytes.str();
}

inline std::string replaced(std::string text, const std::string& from, const std::string& to) {
    EXPECT_THAT(text, testing::HasSubstr(from));
    for (auto at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
        text.replace(at, from.size(), to);
    }
    return text;
}

inline std::string repeated(const std::string& text, std::size_t count) {
    std::string all;
    for (std::size_t i = 0; i < count; ++i) {
        all += text;
    }
    return all;
}

/// With a byte order mark, CRLF and blank lines at the end.
inline std::string as_windows_saves_it(const std::string& text) {
    return "\xEF\xBB\xBF" + replaced(text + "\n\n", "\n", "\r\n");
}

/// The cells as a scene spells them, with a space between rows, or else the error.
inline std::string cells(const Result<Terrain>& terrain) {
    if (!terrain) {
        return terrain.error().message;
    }
    std::string text;
    for (int y = 0; y < terrain->height(); ++y) {
        text += y > 0 ? " " : "";
        for (int x = 0; x < terrain->width(); ++x) {
            text += "#.23456789+"[std::min<int>(terrain->cost({x, y}), 10)];
        }
    }
    return text;
}

template <class T>
std::string error_of(const Result<T>& result) {
    return result ? "" : result.error().message;
}

/// An empty folder that is removed with its contents.
class Folder {
public:
    Folder() {
        std::string name = fs::temp_directory_path() / "muster-test-XXXXXX";
        EXPECT_NE(::mkdtemp(name.data()), nullptr);
        path_ = name;
    }
    Folder(const Folder&) = delete;
    Folder& operator=(const Folder&) = delete;
    ~Folder() {
        std::error_code ignored;
        fs::remove_all(path_, ignored);
    }

    fs::path operator/(const std::string& name) const { return path_ / name; }

    fs::path write(const std::string& name, const std::string& bytes) const {
        std::ofstream(path_ / name, std::ios::binary) << bytes;
        return path_ / name;
    }

    [[nodiscard]] std::ptrdiff_t file_count() const {
        return std::distance(fs::directory_iterator(path_), {});
    }

private:
    fs::path path_;
};

}  // namespace muster::test
