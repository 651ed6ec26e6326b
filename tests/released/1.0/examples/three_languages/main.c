// The run of main.cpp, in C99.
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "muster/muster.h"

enum { MOST_AGENTS = 64 };

static void check(muster_result result) {
    if (result != MUSTER_RESULT_OK) {
        fprintf(stderr, "%s\n", muster_last_error());
        exit(EXIT_FAILURE);
    }
}

static muster_agent_id add(muster_world* world, int x, int y) {
    muster_agent_def def;
    muster_agent_id id;
    check(muster_agent_defaults(&def));
    def.position = (muster_place){(float)x, (float)y, 0};
    check(muster_world_add_agent(world, &def, &id));
    return id;
}

static void populate(muster_world* world) {
    const muster_agent_id fox = add(world, 40, 50);
    check(muster_world_move_to(world, fox, (muster_place){10, 50, 0}));
    check(muster_world_evade(world, add(world, 34, 51), &fox, 1, NULL, 0, NULL));

    muster_blend* blend;
    muster_steering_id bird;
    check(muster_blend_create("bird", &blend));
    check(muster_steering_define(world, blend, &bird));
    muster_destroy(blend);

    for (int i = 0; i < 6; ++i) {
        check(muster_world_encircle(world, add(world, 50 + 2 * i, 60), fox, MUSTER_ROLE_ASSAULT));
        check(muster_steering_steer(world, add(world, 45 + 2 * i, 10), bird));
        for (int row = 0; row < 8; ++row) {
            check(muster_world_move_to(world, add(world, 10 + i, 26 + row),
                                       (muster_place){50, 30, 0}));
        }
    }
}

int main(void) {
    muster_terrain* terrain;
    muster_world* world;
    check(muster_terrain_create((muster_grid_size){64, 64, 1}, NULL, 0, &terrain));
    check(muster_world_create(terrain, &world));
    muster_destroy(terrain);
    check(muster_terrain_set_cost(world, (muster_cell_rect){30, 0, 32, 28}, 0));
    populate(world);

    int arrivals = 0;
    for (int step = 0; step < 1500; ++step) {
        if (step == 60) {
            check(muster_terrain_set_cost(world, (muster_cell_rect){30, 34, 32, 44}, 0));
        }
        check(muster_world_step(world, 1.0f / 60));

        muster_agent_event events[MOST_AGENTS];
        size_t count;
        check(muster_world_events(world, events, MOST_AGENTS, &count));
        for (size_t i = 0; i < count; ++i) {
            arrivals += events[i].status == MUSTER_STATUS_ARRIVED;
        }
    }

    uint64_t hash;
    check(muster_world_state_hash(world, &hash));
    printf("%d arrivals, state hash %016" PRIx64 "\n", arrivals, hash);
    muster_destroy(world);
    return 0;
}
