#include "world/guidance/gatherings.hpp"

#include <gtest/gtest.h>

#include <map>

#include "core/random.hpp"

namespace muster {

TEST(Gatherings, CountJustThoseBoundForEachPointAsTheyComeAndGo) {
    Random random(1);
    Gatherings gatherings;
    std::vector<std::pair<int, GatheringId>> seated;
    std::map<int, std::uint32_t> counts;
    for (int turn = 0; turn < 20'000; ++turn) {
        // It fills up and empties again, twice.
        if (seated.empty() || random.below(10) < (turn % 10'000 < 5000 ? 7 : 3)) {
            const int point = random.below(1500);
            seated.emplace_back(point, gatherings.join({static_cast<float>(point), 0}, 0.5f, {}));
            ++counts[point];
        } else {
            std::swap(seated[random.below(static_cast<int>(seated.size()))], seated.back());
            gatherings.leave(seated.back().second, 0.5f, {});
            --counts[seated.back().first];
            seated.pop_back();
        }
        for (std::size_t i = turn % 100; i < seated.size(); i += 100) {
            ASSERT_EQ(gatherings[seated[i].second].count, counts[seated[i].first]);
        }
    }
}

}  // namespace muster
