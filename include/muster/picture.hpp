// Draw lists as PNG pictures and animated GIFs. Part of the scene library, muster::scene.
// A file is written whole or not at all: after an error, one that was there before is unchanged.
#pragma once

#include <filesystem>
#include <memory>

#include "muster/draw.hpp"
#include "muster/error.hpp"

namespace muster {

/// What part of the ground a picture shows. x runs to the right and y downward.
struct Canvas {
    Box2 view = {{0, 0}, {1, 1}};  ///< Metres; usually the level's `bounds()`.
    int size = 720;                ///< Pixels along the longer side, from 16 to 8192.
};

Result<> write_png(const std::filesystem::path& path, const DrawList& list, const Canvas& canvas);

/// An animation that plays in real time and loops. Without `finish`, it leaves no file.
class GifWriter {
public:
    static Result<GifWriter> create(const std::filesystem::path& path, const Canvas& canvas);
    GifWriter(GifWriter&& other) noexcept;
    GifWriter& operator=(GifWriter&& other) noexcept;
    ~GifWriter();

    /// Shows `list` for `seconds`, at most 600. Frames beyond 25 a second are left out, so it may
    /// be called for every step.
    Result<> add_frame(const DrawList& list, double seconds);
    /// Writes the file. It needs at least one frame, and takes no more afterward.
    Result<> finish();

private:
    struct State;
    explicit GifWriter(std::unique_ptr<State> state);
    std::unique_ptr<State> state_;
};

}  // namespace muster
