// Graphs and fields in a snapshot. Only the version of the grid that each was made from is stored,
// and loading makes them again, from what is still in memory where it can.
#pragma once

#include "grid/fields/field.hpp"

namespace muster::grid {

class VersionWriter {
public:
    /// Writes `base`, which every later grid shares its shape with, as what differs from `saved`.
    VersionWriter(ByteWriter& out, const Grid& base, const Grid& saved);

    void write_grid(const Grid& grid);
    void write_graph(const PortalGraph* graph);
    void write_field(const Field* field);

private:
    ByteWriter& out_;
    const Grid* last_;  ///< A version is stored as what differs from the one before.
    /// The first few versions, which later mentions refer back to.
    std::array<std::uint64_t, 32> hashes_{};
    std::uint8_t known_ = 0;
};

/// After `in` has failed, what it returns is not to be used.
class VersionReader {
public:
    /// What the loading navigator has in memory.
    struct Warm {
        std::vector<std::shared_ptr<const Grid>> grids;
        std::vector<std::shared_ptr<const PortalGraph>> graphs;
        std::vector<std::shared_ptr<const Field>> fields;

        /// Both add what it was made from too, and ignore null.
        void add(const std::shared_ptr<const PortalGraph>& graph);
        void add(const std::shared_ptr<const Field>& field);
    };

    VersionReader(ByteReader& in, std::shared_ptr<const Grid> saved, Warm warm);

    [[nodiscard]] const std::shared_ptr<const Grid>& base() const { return grids_.front(); }
    SearchClass read_search_class();
    /// At least one, all on the grid.
    std::vector<Cell> read_goals();
    std::shared_ptr<const Grid> read_grid();
    std::shared_ptr<const PortalGraph> read_graph(SearchClass search_class);
    std::shared_ptr<const Field> read_field(SearchClass search_class);

private:
    std::shared_ptr<const PortalGraph> graph_of(const std::shared_ptr<const Grid>& grid,
                                                SearchClass search_class);

    ByteReader& in_;
    Warm warm_;
    std::vector<std::shared_ptr<const Grid>> grids_;  ///< As they were read.
};

}  // namespace muster::grid
