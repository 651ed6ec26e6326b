// Wavefront OBJ files, through tinyobjloader.
#include <tiny_obj_loader.h>

#include <algorithm>
#include <charconv>
#include <fstream>
#include <sstream>
#include <string>

#include "bake/triangulate.hpp"
#include "core/check.hpp"
#include "core/float_mode.hpp"
#include "muster/navmesh.hpp"
#include "navmesh/polygons/count_limit.hpp"

namespace muster {
namespace {

using navmesh::check_count;

/// Cuts the first word off `line`.
std::string_view take_word(std::string_view& line) {
    const auto is_blank = [](char c) { return c == ' ' || c == '\t'; };
    const auto start = std::ranges::find_if_not(line, is_blank);
    const auto end = std::find_if(start, line.end(), is_blank);
    line = {end, line.end()};
    return {start, end};
}

template <class Number>
bool read_number(std::string_view word, Number& value) {
    word.remove_prefix(word.starts_with('+') && !word.starts_with("+-") ? 1 : 0);
    const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), value);
    return error == std::errc{} && end == word.data() + word.size();
}

/// Calls `read(keyword, rest)` for each line, without its comment, and names the first that fails.
template <class Read>
Result<> for_lines(std::string_view text, Read read) {
    for (std::size_t number = 1; !text.empty(); ++number) {
        const auto end = std::ranges::find_if(text, [](char c) { return c == '\n' || c == '\r'; });
        std::string_view line(text.begin(), end);
        text.remove_prefix(line.size());
        text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(text.size(), 1));
        line = line.substr(0, line.find('#'));
        const std::string_view keyword = take_word(line);
        if (auto ok = read(keyword, line); !ok) {
            return fail(ok.error().code,
                        "line " + std::to_string(number) + ": " + ok.error().message);
        }
    }
    return {};
}

/// A pass of its own, which reads no numbers, so that too large a file is refused quickly.
Result<> check_counts(std::string_view text) {
    std::size_t vertices = 0;
    std::size_t triangles = 0;
    const auto count = [&](std::string_view keyword, std::string_view words) -> Result<> {
        if (keyword != "f") {
            return check_count("vertices", vertices += keyword == "v" ? 1 : 0,
                               limits::mesh_triangles);
        }
        std::size_t corners = 0;
        while (!take_word(words).empty()) {
            ++corners;
        }
        if (corners < 3) {
            return fail(ErrorCode::bad_data, "a face needs at least three corners");
        }
        MUSTER_TRY(check_count("corners in a face", corners, limits::face_corners));
        return check_count("triangles", triangles += corners - 2, limits::mesh_triangles);
    };
    MUSTER_TRY(for_lines(text, count));
    return triangles > 0
               ? Result<>{}
               : fail(ErrorCode::bad_data, "there are no faces: the mesh is empty or cut short");
}

/// tinyobjloader reads "nan" and a missing coordinate as 0, and checks no index. This passes on
/// only sound vertices and faces.
class Screen {
public:
    Result<> read(std::string_view text) {
        return for_lines(text, [this](std::string_view keyword, std::string_view words) {
            if (keyword == "v") {
                return read_vertex(words);
            }
            return keyword == "f" ? read_face(words) : Result<>{};
        });
    }

    std::istream& passed() { return passed_; }

private:
    Result<> read_vertex(std::string_view words) {
        passed_ << 'v';
        for (int axis = 0; axis < 3; ++axis) {
            const std::string_view word = take_word(words);
            if (double value = 0; !read_number(word, value) || !std::isfinite(value)) {
                return fail(ErrorCode::bad_data, "a vertex needs three finite numbers");
            }
            passed_ << ' ' << word;
        }
        passed_ << '\n';
        ++vertices_;
        return {};
    }

    Result<> read_face(std::string_view words) {
        passed_ << 'f';
        std::size_t corners = 0;
        for (auto word = take_word(words); !word.empty(); word = take_word(words)) {
            word = word.substr(0, word.find('/'));
            if (int index = 0; !read_number(word, index) || index == 0 || index > vertices_ ||
                               index < -vertices_) {
                return fail(ErrorCode::bad_data, "corner " + std::to_string(corners + 1) +
                                                     " of a face names none of the " +
                                                     std::to_string(vertices_) +
                                                     " vertices so far");
            }
            ++corners;
            passed_ << ' ' << word;
        }
        passed_ << '\n';
        return {};
    }

    std::stringstream passed_;
    int vertices_ = 0;
};

MeshGeometry read_geometry(std::istream& screened) {
    struct Reading {
        MeshGeometry geometry;
        std::vector<std::uint32_t> corners;
    } reading;
    tinyobj::callback_t callbacks;
    callbacks.vertex_cb = [](void* user, float x, float y, float z, float /*w*/) {
        static_cast<Reading*>(user)->geometry.vertices.push_back({x, y, z});
    };
    callbacks.index_cb = [](void* user, tinyobj::index_t* face, int count) {
        auto& [geometry, corners] = *static_cast<Reading*>(user);
        corners.clear();
        for (const tinyobj::index_t& corner : std::span(face, count)) {
            // A positive index counts from 1, and a negative one back from the last vertex.
            const int index = corner.vertex_index;
            corners.push_back(index > 0 ? index - 1 : std::ssize(geometry.vertices) + index);
        }
        navmesh::add_face(geometry, corners);
    };
    tinyobj::LoadObjWithCallback(screened, callbacks, &reading);
    return std::move(reading.geometry);
}

Result<std::string> read_file(const std::filesystem::path& file) {
    std::error_code error;
    const std::uintmax_t size = std::filesystem::file_size(file, error);
    if (error) {
        return fail(ErrorCode::io, "cannot be read: " + error.message());
    }
    MUSTER_TRY(check_count("bytes", size, limits::obj_bytes));
    std::string text(size, '\0');
    if (!std::ifstream(file, std::ios::binary).read(text.data(), std::ssize(text))) {
        return fail(ErrorCode::io, "cannot be read");
    }
    return text;
}

}  // namespace

Result<MeshGeometry> parse_obj(std::string_view text) {
    const FloatMode mode;
    MUSTER_TRY(check_count("bytes", text.size(), limits::obj_bytes));
    constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
    text.remove_prefix(text.starts_with(byte_order_mark) ? byte_order_mark.size() : 0);
    MUSTER_TRY(check_counts(text));
    Screen screen;
    MUSTER_TRY(screen.read(text));
    return read_geometry(screen.passed());
}

Result<MeshGeometry> load_obj(const std::filesystem::path& file) {
    return read_file(file).and_then(parse_obj).map_error([&](const Error& error) {
        return Error{error.code, file.string() + ": " + error.message};
    });
}

}  // namespace muster
