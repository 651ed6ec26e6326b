// Both layouts are released, so this file names none of the library's structs and never changes.
#include "world/snapshot/format_1.hpp"

#include <map>

#include "core/sections.hpp"

namespace muster {
namespace {

using Bytes = std::span<const std::byte>;
using U32 = std::uint32_t;

constexpr U32 none = ~U32{0};
constexpr std::size_t id_bytes = 8;
constexpr std::size_t place_bytes = 16;  // x, y, height and a hint.

/// Where the body's durable columns are among format 1's, in the order that they are wanted:
/// position, radius, top speed, acceleration, velocity, facing and index.
constexpr std::array durable_columns{0, 1, 2, 3, 4, 11, 5, 6, 23, 24, 30};
constexpr std::size_t aim_x_column = 12;
constexpr std::size_t aim_y_column = 13;
constexpr std::size_t flags_column = 29;
constexpr std::size_t column_count = 33;

struct StoredOrder {
    std::array<float, 2> goal;
    float goal_height;
    U32 goal_hint;
    std::array<float, 3> link_exit;
    U32 link_hint;
    U32 generation, slot, route, layers, group, member_at;
    std::array<U32, 9> guidance;
    std::uint16_t flags;
    std::uint8_t kind, status, director, priority;
    std::array<std::uint8_t, 6> more_guidance;
};
static_assert(sizeof(StoredOrder) == 104);

struct StoredGrid {
    Bytes head;  ///< Its hash, shape and movement classes.
    std::map<U32, Bytes> chunks;
};

class Migration {
public:
    Migration(ByteReader& in, ByteWriter& out) : in_(in), out_(out) {}

    void run(bool on_grid) {
        if (on_grid) {
            section({'G', 'R', 'I', 'D'}, [&] { grid_level(); });
        } else {
            section({'M', 'E', 'S', 'H'}, [&] { mesh_level(); });
        }
        const Bytes settings_and_clocks = span_of([&] {
            skip_settings();
            skip(16);
        });
        section({'A', 'G', 'N', 'T'}, [&] { agents(); });
        section({'W', 'R', 'L', 'D'}, [&] {
            out_.bytes(settings_and_clocks);
            copy([&] { array(id_bytes + 1); });  // The events.
        });
        section({'C', 'H', 'A', 'S'}, [&] { chasers(); });
        section({'S', 'T', 'E', 'R'}, [&] { steering(); });
        section({'E', 'V', 'A', 'D'}, [&] { evaders(); });
        section({'S', 'Q', 'A', 'D'}, [&] { squads(); });
        in_.require_end();
    }

private:
    void section(SectionTag tag, auto fill) { write_section(out_, {tag, 1}, fill); }
    void skip(std::size_t size) { in_.bytes(size); }
    bool flag() { return in_.read<bool>(); }
    Bytes array(std::size_t each) { return in_.bytes(in_.read_count(each) * each); }

    /// What `read()` reads.
    Bytes span_of(auto read) {
        const Bytes before = in_.rest();
        read();
        return before.first(before.size() - in_.rest().size());
    }
    void copy(auto read) { out_.bytes(span_of(read)); }

    void list(auto each) {
        for (auto left = in_.read_count(1); left > 0 && in_.ok(); --left) {
            each();
        }
    }
    void copy_count_and_list(auto each) {
        out_(ByteReader(in_.rest()).read<U32>());
        list(each);
    }

    void skip_settings() {
        list([&] {
            array(1);
            skip(sizeof(double));
        });
    }
    void skip_shared_settings() {
        if (!flag()) {
            skip_settings();
        }
    }

    /// A grid that does not promise all its chunks has the others of `base`.
    StoredGrid read_grid(StoredGrid base = {}) {
        constexpr std::size_t class_bytes = 260;
        base.head = span_of([&] {
            skip(20);
            array(class_bytes);
        });
        if (in_.read<U32>() != 0) {
            base.chunks.clear();
        }
        for (auto index = in_.read<U32>(); index != none && in_.ok(); index = in_.read<U32>()) {
            base.chunks[index] = span_of([&] { array(2); });
        }
        return base;
    }
    void skip_grid_version() {
        if (in_.read<std::uint8_t>() == 255) {
            read_grid();
        }
    }
    void skip_graph() {
        if (flag()) {
            skip_grid_version();
        }
    }
    void skip_goals_and_a_flag() {
        array(8);
        skip(1);
    }

    void skip_fields() {
        list([&] {
            if (flag()) {
                skip(4);
                array(8);
                if (flag()) {
                    skip_grid_version();
                    skip_goals_and_a_flag();
                }
                skip(1);
            }
        });
        // The builds under way.
        list([&] {
            skip(4);
            skip_graph();
            skip(2);
            const bool has_task = flag();
            skip(4);
            if (has_task) {
                skip_grid_version();
                skip(8);
                if (in_.read<U32>() != none) {
                    skip_goals_and_a_flag();
                }
            }
        });
    }

    void skip_grid_routes() {
        array(28);  // The shared goals.
        std::size_t paths = 0;
        list([&] {
            skip(28);
            const auto corners = in_.read<U32>();
            paths += corners != 0 && corners != none ? 1 : 0;
        });
        for (; paths > 0; --paths) {
            array(12);
        }
        array(4);
        array(4);
        if (in_.read<U32>() != none) {
            skip_graph();
            skip(28);
        }
    }

    /// The terrain comes last, as what differs from the grid that the searches have seen.
    void grid_level() {
        skip_settings();
        StoredGrid seen = read_grid();
        skip_fields();
        skip_grid_routes();
        const StoredGrid terrain = read_grid(std::move(seen));
        out_.bytes(terrain.head);
        out_.count(terrain.chunks.size());
        for (const auto& [index, packed] : terrain.chunks) {
            out_(index);
            out_.bytes(packed);
        }
        out_(none);
        copy([&] { skip_settings(); });
    }

    void mesh_level() {
        constexpr U32 has_corridor = 2;  // The first such stage.
        copy([&] { skip(8); });
        list([&] {
            skip(2 * place_bytes + 8);
            const auto stage = in_.read<U32>();
            skip(12);
            if (stage >= has_corridor) {
                skip(12);
                array(4);
            }
        });
        array(4);
        array(4);
        skip(4);
    }

    void agents() {
        std::array<std::vector<U32>, column_count> columns;
        for (auto& column : columns) {
            in_.array(column);
            in_.require(column.size() == columns[0].size(), "an agent's body is invalid");
        }
        skip(9 + 4 * 48);  // The neighbour grid.
        array(4);
        if (!in_.ok()) {
            return;
        }
        const std::vector<U32>& flags = columns[flags_column];
        out_.count(flags.size());
        for (const int column : durable_columns) {
            out_.bytes(std::as_bytes(std::span(columns[column])));
        }
        for (const U32 bits : flags) {
            out_(static_cast<std::uint16_t>((bits & 0x9eU) | (bits >> 22U << 8U)));
        }

        std::size_t routes = 0;
        copy_count_and_list([&] {
            constexpr std::uint8_t route = 2;
            constexpr std::uint8_t drive = 3;
            constexpr U32 external = 4;
            constexpr U32 on_link = 8;
            auto order = in_.read<StoredOrder>();
            // A wished velocity, and where the game had placed an agent, were in the body's aim.
            if (order.slot < flags.size() &&
                (order.kind == drive || (flags[order.slot] & external) != 0)) {
                const std::array aim{columns[aim_x_column][order.slot],
                                     columns[aim_y_column][order.slot]};
                order.goal = std::bit_cast<std::array<float, 2>>(
                    (flags[order.slot] & on_link) != 0 ? decltype(aim){} : aim);
            }
            out_(order.goal, order.goal_height, order.link_exit, order.generation, order.layers,
                 order.group, order.member_at, order.kind, order.status, order.director,
                 order.priority, static_cast<std::uint8_t>(order.flags & 0x21U));
            routes += order.kind == route ? 1 : 0;
        });
        copy([&] { array(4); });  // The free indices.
        for (; routes > 0; --routes) {
            copy([&] {
                array(place_bytes);
                skip(5);
            });
            out_(false);
        }
    }

    void chasers() {
        copy_count_and_list([&] {
            copy([&] { skip(2 * id_bytes + 4); });
            out_(in_.read<std::uint16_t>() != 0);
            out_(in_.read<std::uint16_t>() != 0);
        });
    }

    void skip_definition() {
        constexpr std::size_t target_bytes = 38;
        const auto skip_conditions = [&] {
            list([&] {
                skip_settings();
                array(1);
                skip(target_bytes);
            });
        };
        array(1);
        skip_settings();
        skip_settings();
        skip(1);
        list([&] {  // Behaviours.
            skip_settings();
            skip(1 + 2 * target_bytes);
            array(12);
            skip(24);
            array(1);
            array(1);
            skip_conditions();
        });
        list([&] {  // States.
            array(1);
            skip(1);
        });
        list([&] {  // Transitions.
            array(1);
            array(1);
            skip_conditions();
        });
        list([&] {  // Inputs.
            array(1);
            skip(4);
        });
    }

    void steering() {
        copy([&] {
            skip(16);
            skip_settings();
            array(12);  // Points of interest.
            array(28);  // Obstacles.
            list([&] {
                if (in_.read<U32>() % 2 == 1) {
                    skip_definition();
                }
            });
        });
        constexpr std::size_t agent_bytes = 164;
        constexpr std::size_t memory_bytes = 216;
        const Bytes steered = array(agent_bytes);
        const Bytes memories = array(memory_bytes);
        const std::size_t count = steered.size() / agent_bytes;
        in_.require(memories.size() == count * memory_bytes, "the steered agents do not add up");
        out_.count(count);
        for (std::size_t at = 0; at < count && in_.ok(); ++at) {
            out_.bytes(steered.subspan(at * agent_bytes, 16));         // Id, definition and group.
            out_.bytes(steered.subspan(at * agent_bytes + 136, 8));    // State, and time in it.
            out_.bytes(memories.subspan(at * memory_bytes, 40));       // Its own target.
            out_.bytes(memories.subspan(at * memory_bytes + 52, 96));  // Inputs, and waypoints.
        }
    }

    void evaders() {
        constexpr std::size_t flight_bytes = 146;
        copy_count_and_list([&] {
            copy([&] {
                skip(id_bytes);
                array(4);
                array(id_bytes);
                skip_shared_settings();
            });
            skip(flight_bytes);
        });
    }

    void squads() {
        constexpr std::size_t ring_bytes = 49;
        constexpr std::size_t slot_bytes = 42;
        constexpr std::size_t member_bytes = 159;
        copy_count_and_list([&] {
            copy([&] {
                skip(id_bytes);
                array(id_bytes + 5);
                skip_shared_settings();
            });
            skip(ring_bytes);
            array(slot_bytes);
            array(member_bytes);
        });
    }

    ByteReader& in_;
    ByteWriter& out_;
};

}  // namespace

std::vector<std::byte> migrate_format_1(ByteReader& in, bool on_grid) {
    std::vector<std::byte> sections;
    {
        ByteWriter out(sections);
        Migration(in, out).run(on_grid);
    }
    return sections;
}

}  // namespace muster
