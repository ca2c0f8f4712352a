/* A game's use of tilewise: a hint that is found in 2 ms a frame, and a call in JSON. See docs/c.md. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tilewise.h"

static void expect(bool holds, const char *what) {
    if (!holds) {
        fprintf(stderr, "not so: %s\n", what);
        exit(1);
    }
}

static void hint_in_frames(const TilewiseSolver *solver) {
    const int32_t board[] = {5, 1, 7, 3, 9, 2, 11, 4, 13, 6, 15, 8, 0, 10, 14, 12};
    TilewiseSearch *search = tilewise_search_new(solver, 4, 4, board, NULL, false, 20000, NULL);
    TilewiseAnswer answer;
    do {
        answer = tilewise_search_run(search, 2);
        /* The game draws its frame here. */
    } while (answer.status == TILEWISE_STATUS_SEARCHING);
    printf("the blank goes %c; %d moves are left\n", answer.moves[0], answer.length);
    expect(answer.status == TILEWISE_STATUS_OPTIMAL && answer.length == 15, "the hint is proved");
    tilewise_search_free(search);
}

/* No search proves this board, but a cancelled one still has a solution. */
static void give_up(const TilewiseSolver *solver) {
    int32_t board[81] = {0};
    for (int cell = 1; cell < 81; cell++) board[cell] = 81 - cell;
    TilewiseCancel *cancel = tilewise_cancel_new();
    TilewiseSearch *search = tilewise_search_new(solver, 9, 9, board, NULL, false, 1e6, cancel);
    expect(tilewise_search_run(search, 2).status == TILEWISE_STATUS_SEARCHING, "a frame is too short");
    tilewise_cancel(cancel);
    TilewiseAnswer answer = tilewise_search_run(search, 1e6);
    expect(answer.status == TILEWISE_STATUS_SOLVED && strlen(answer.moves) == (size_t)answer.length, "it is solved");
    tilewise_search_free(search);
    tilewise_cancel_free(cancel);

    tilewise_search_free(tilewise_search_new(solver, 9, 9, board, NULL, false, 1e6, NULL));
    board[1] = 0;
    expect(!tilewise_search_new(solver, 9, 9, board, NULL, false, 1, NULL), "two blanks are refused");
    expect(tilewise_search_run(NULL, 2).status == TILEWISE_STATUS_FAILED, "no search has failed");
}

#ifndef SMALLEST
static void call(const TilewiseSolver *solver, const char *json, const char *part) {
    char *reply = tilewise_call(solver, json, NULL);
    puts(reply);
    expect(strstr(reply, part), part);
    tilewise_text_free(reply);
}
#endif

int main(void) {
    TilewiseSolver *solver = tilewise_solver_new();
    hint_in_frames(solver);
    give_up(solver);
#ifndef SMALLEST
    call(solver, "{\"method\": \"hint\", \"board\": \"BAAC/BAAC/DFFE/DGHE/I..J\", \"options\": {\"rules\": \"klotski\"}}",
         "\"length\":81");
    call(solver, "{\"method\": \"solve\", \"board\": \"1 2/3\"}", "\"error\"");
    call(solver, NULL, "\"error\"");
#endif
    tilewise_solver_free(solver);
}
