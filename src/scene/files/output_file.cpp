#include "scene/files/output_file.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "scene/failure.hpp"

namespace muster {
namespace {

namespace fs = std::filesystem;

bool is_open_as(const fs::path& path, int descriptor) {
    struct stat named {};
    struct stat opened {};
    return ::stat(path.c_str(), &named) == 0 && ::fstat(descriptor, &opened) == 0 &&
           named.st_dev == opened.st_dev && named.st_ino == opened.st_ino;
}

/// Unlike fs::canonical, this also follows a link to a file that does not exist yet.
fs::path follow_links(fs::path path) {
    std::error_code ignored;
    while (fs::is_symlink(path, ignored)) {
        path = path.parent_path() / fs::read_symlink(path, ignored);
    }
    return path;
}

}  // namespace

bool is_standard_output(const fs::path& path) {
    return is_open_as(path, STDOUT_FILENO);
}

OutputFile::OutputFile(fs::path path) : path_(std::move(path)) {
    std::error_code ignored;
    const fs::file_type type = fs::status(path_, ignored).type();
    if (is_standard_output(path_)) {
        stream_ = ::fdopen(::dup(STDOUT_FILENO), "wb");
    } else if (is_open_as(path_, STDERR_FILENO)) {
        stream_ = ::fdopen(::dup(STDERR_FILENO), "wb");
    } else if (type == fs::file_type::regular || type == fs::file_type::not_found) {
        open_draft();
    } else {
        stream_ = std::fopen(path_.c_str(), "wb");
    }
    if (stream_ == nullptr) {
        refuse_with_errno();
    }
}

OutputFile::~OutputFile() {
    if (stream_ != nullptr) {
        std::fclose(stream_);
    }
    if (!draft_.empty()) {
        std::remove(draft_.c_str());
    }
}

void OutputFile::open_draft() {
    target_ = follow_links(path_);
    struct stat old {};
    const bool replaces = ::stat(target_.c_str(), &old) == 0;
    if (replaces && ::access(target_.c_str(), W_OK) != 0) {
        refuse_with_errno();
    }
    int number = 0;
    do {
        draft_ = target_.parent_path() / fmt::format(".muster-{}-{}.tmp", ::getpid(), number++);
        stream_ = std::fopen(draft_.c_str(), "wbx");
    } while (stream_ == nullptr && errno == EEXIST);
    if (stream_ != nullptr && replaces) {
        ::fchmod(::fileno(stream_), old.st_mode);
    }
}

void OutputFile::write(std::string_view bytes) {
    if (std::fwrite(bytes.data(), 1, bytes.size(), stream_) != bytes.size()) {
        refuse_with_errno();
    }
}

void OutputFile::commit() {
    const bool direct = draft_.empty();
    // Some file systems report a full disk only when asked to sync.
    if (std::fflush(stream_) != 0 || (!direct && ::fsync(::fileno(stream_)) != 0) ||
        std::fclose(std::exchange(stream_, nullptr)) != 0 ||
        (!direct && std::rename(draft_.c_str(), target_.c_str()) != 0)) {
        refuse_with_errno();
    }
    draft_.clear();
}

void OutputFile::refuse_with_errno() const {
    const std::string cause = std::generic_category().message(errno);
    refuse(ErrorCode::io, "{}: cannot write: {}", path_.string(), cause);
}

}  // namespace muster
