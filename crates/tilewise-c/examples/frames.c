/* How long frames of 2 ms really take, over searches of 300 ms on 20 random boards of each size. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "../include/tilewise.h"

static double milliseconds(void) {
    struct timespec now;
    timespec_get(&now, TIME_UTC);
    return now.tv_sec * 1e3 + now.tv_nsec / 1e6;
}

int main(void) {
    const int sides[] = {4, 5, 10};
    TilewiseSolver *solver = tilewise_solver_new();
    for (int size = 0; size < 3; size++) {
        int side = sides[size], frames = 0;
        double longest = 0;
        for (int boards = 0; boards < 20;) {
            int32_t board[100] = {0};
            for (int tile = 1; tile < side * side; tile++) {
                int cell = rand() % (tile + 1);
                board[tile] = board[cell];
                board[cell] = tile;
            }
            TilewiseSearch *search = tilewise_search_new(solver, side, side, board, NULL, false, 300, NULL);
            TilewiseStatus status;
            do {
                double started = milliseconds();
                status = tilewise_search_run(search, 2).status;
                double taken = milliseconds() - started;
                longest = taken > longest ? taken : longest;
                frames++;
            } while (status == TILEWISE_STATUS_SEARCHING);
            boards += status != TILEWISE_STATUS_UNSOLVABLE;
            tilewise_search_free(search);
        }
        printf("%dx%d: the longest of %d frames took %.2f ms\n", side, side, frames, longest);
    }
    tilewise_solver_free(solver);
}
