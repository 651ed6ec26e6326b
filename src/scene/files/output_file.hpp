// A file that is written whole or not at all.
#pragma once

#include <cstdio>
#include <filesystem>
#include <string_view>

namespace muster {

/// Writes beside the file, and takes its place on `commit`. A device or a pipe cannot be replaced,
/// so it is written directly.
class OutputFile {
public:
    explicit OutputFile(std::filesystem::path path);
    OutputFile(const OutputFile&) = delete;
    OutputFile& operator=(const OutputFile&) = delete;
    ~OutputFile();

    void write(std::string_view bytes);
    void commit();

private:
    void open_draft();
    [[noreturn]] void refuse_with_errno() const;

    std::filesystem::path path_;    ///< As the user gave it.
    std::filesystem::path target_;  ///< With links followed.
    std::filesystem::path draft_;   ///< Empty when writing directly, and once committed.
    std::FILE* stream_ = nullptr;
};

/// Whether `path` is where this process's standard output goes.
bool is_standard_output(const std::filesystem::path& path);

}  // namespace muster
