// Runs the tests. First, --rewrite-hashes and --rewrite-snapshot replace the files in data/.
#include <gtest/gtest.h>
#include <oneapi/tbb/global_control.h>

#include <fstream>

#include "stored.hpp"

int main(int argc, char** argv) {
    using namespace muster::testing;
    // Left alone, oneTBB gives no more threads than the machine has cores.
    const tbb::global_control threads(tbb::global_control::max_allowed_parallelism, 4);
    testing::InitGoogleTest(&argc, argv);
    for (const std::string_view option : std::span(argv, argc).subspan(1)) {
        if (option == "--rewrite-hashes") {
            std::ofstream(hashes_file, std::ios::binary) << hash_table({.threads = 1});
        } else if (option == "--rewrite-snapshot") {
            std::vector<std::byte> bytes;
            stored_world().snapshot(bytes);
            std::ofstream(snapshot_file, std::ios::binary)
                .write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes));
        } else {
            std::cerr << "unknown option " << option << '\n';
            return 2;
        }
    }
    return RUN_ALL_TESTS();
}
