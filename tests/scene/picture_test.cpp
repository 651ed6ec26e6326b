#include "muster/picture.hpp"

#include <png.h>
#include <sys/resource.h>

#include <csignal>

#include "files.hpp"

namespace muster::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr Canvas canvas{{{10, 10}, {30, 20}}, 40};

DrawList disc_at(float x, Colour colour = {200, 10, 20}) {
    return {{.kind = Shape::Kind::disc, .colour = colour, .a = {x, 12}, .radius = 2}};
}

/// The delay of each frame in hundredths of a second, by walking the file's blocks.
std::vector<int> delays_of(const std::string& gif) {
    const auto byte = [&](std::size_t at) { return static_cast<unsigned char>(gif.at(at)); };
    std::vector<int> delays;
    std::size_t at = 13 + 3 * (2 << (byte(10) & 7));
    while (gif.at(at) != ';') {
        if (gif[at] == '!' && byte(at + 1) == 0xf9) {
            delays.push_back(byte(at + 4) + 256 * byte(at + 5));
        }
        at += gif[at] == '!' ? 2 : 11;
        while (byte(at) != 0) {
            at += byte(at) + 1;
        }
        ++at;
    }
    return delays;
}

/// While it lives, no file can grow past a few bytes, as on a full disk.
class FullDisk {
public:
    FullDisk() : handler_(std::signal(SIGXFSZ, SIG_IGN)) {
        getrlimit(RLIMIT_FSIZE, &saved_);
        const rlimit tiny{20, saved_.rlim_max};
        setrlimit(RLIMIT_FSIZE, &tiny);
    }
    FullDisk(const FullDisk&) = delete;
    FullDisk& operator=(const FullDisk&) = delete;
    ~FullDisk() {
        setrlimit(RLIMIT_FSIZE, &saved_);
        std::signal(SIGXFSZ, handler_);
    }

private:
    void (*handler_)(int);
    rlimit saved_{};
};

TEST(Picture, APngShowsTheViewWithYDownward) {
    const Folder folder;
    ASSERT_TRUE(write_png(folder / "a.png", disc_at(25), canvas));
    png_image image{};
    image.version = PNG_IMAGE_VERSION;
    ASSERT_TRUE(png_image_begin_read_from_file(&image, (folder / "a.png").c_str()));
    image.format = PNG_FORMAT_RGBA;
    std::vector<Colour> pixels(std::size_t{image.width} * image.height);
    ASSERT_TRUE(png_image_finish_read(&image, nullptr, pixels.data(), 0, nullptr));
    ASSERT_EQ(image.width, 40U);
    ASSERT_EQ(image.height, 20U);
    EXPECT_EQ(pixels[4 * 40 + 30].g, 10);
    EXPECT_EQ(pixels[15 * 40 + 30].g, draw_background.g);
}

TEST(Picture, AGifPlaysInRealTimeAtAnyStepRate) {
    for (const int rate : {7, 30, 240}) {
        const Folder folder;
        auto gif = GifWriter::create(folder / "a.gif", canvas);
        for (int step = 0; step < 2 * rate; ++step) {
            ASSERT_TRUE(gif->add_frame(disc_at(12 + 8.0f * step / rate), 1.0 / rate));
        }
        ASSERT_TRUE(gif->finish());
        int total = 0;
        for (const int delay : delays_of(contents(folder / "a.gif"))) {
            EXPECT_GE(delay, 2);
            total += delay;
        }
        EXPECT_NEAR(total, 200, 1) << rate;
    }
}

TEST(Picture, AGifKeepsAColourThatFirstShowsInALaterFrame) {
    const Folder folder;
    auto gif = GifWriter::create(folder / "a.gif", canvas);
    ASSERT_TRUE(gif->add_frame(disc_at(15), 0.5));
    ASSERT_TRUE(gif->add_frame(disc_at(15, {'A', 'z', 'B'}), 1));
    ASSERT_TRUE(gif->finish());
    const std::string bytes = contents(folder / "a.gif");
    EXPECT_EQ(bytes.substr(13, 768).find("AzB") % 3, 0U);
    EXPECT_THAT(bytes.substr(13, 768), HasSubstr("AzB"));
    EXPECT_THAT(delays_of(bytes), ElementsAre(50, 100));
    EXPECT_FALSE(gif->add_frame({}, 1));
}

TEST(Picture, AnUnfinishedGifLeavesNoFile) {
    const Folder folder;
    EXPECT_TRUE(GifWriter::create(folder / "a.gif", canvas)->add_frame(disc_at(15), 1));
    EXPECT_FALSE(GifWriter::create(folder / "b.gif", canvas)->finish());
    EXPECT_EQ(folder.file_count(), 0);
}

TEST(Picture, AFullDiskGivesAnErrorAndLeavesTheOldFileWhole) {
    const Folder folder;
    const fs::path path = folder.write("old", "as it was");
    auto gif = GifWriter::create(path, canvas);
    ASSERT_TRUE(gif->add_frame(disc_at(15), 1));
    const auto [png_result, gif_result] = [&] {
        const FullDisk full;
        return std::pair{write_png(path, disc_at(15), canvas), gif->finish()};
    }();
    EXPECT_THAT(error_of(png_result), HasSubstr("old: cannot write"));
    EXPECT_THAT(error_of(gif_result), HasSubstr("old: cannot write"));
    EXPECT_EQ(contents(path), "as it was");
    EXPECT_EQ(folder.file_count(), 1);
}

TEST(Picture, ReplacingAFileKeepsItsPermissionsAndTheLinkToIt) {
    const Folder folder;
    const auto owner_only = fs::perms::owner_read | fs::perms::owner_write;
    fs::permissions(folder.write("real.png", "old"), owner_only);
    fs::create_symlink("real.png", folder / "link.png");
    ASSERT_TRUE(write_png(folder / "link.png", {}, canvas));
    EXPECT_TRUE(fs::is_symlink(folder / "link.png"));
    EXPECT_EQ(contents(folder / "real.png").substr(1, 3), "PNG");
    EXPECT_EQ(fs::status(folder / "real.png").permissions(), owner_only);
}

TEST(Picture, ABadCanvasOrPathIsRefused) {
    const Folder folder;
    EXPECT_THAT(error_of(write_png(folder / "a.png", {}, {.view = {}})), HasSubstr("width"));
    EXPECT_THAT(error_of(write_png(folder / "a.png", {}, {.size = 1 << 20})), HasSubstr("size"));
    EXPECT_THAT(error_of(write_png(folder / "no/a.png", {}, {})), HasSubstr("No such file"));
    EXPECT_THAT(error_of(write_png(folder / "", {}, {})), HasSubstr("directory"));
    EXPECT_EQ(folder.file_count(), 0);
}

}  // namespace
}  // namespace muster::test
