"""Lanqiao PREV-19, 九宫重排: the fewest moves between two 3x3 boards, or -1.

Python is too slow to visit all 181,440 boards in a second. So parity settles the unsolvable case, and two
breadth-first searches meet in the middle, after about 16,000 boards at most.
"""

import sys

# For each cell, those beside it. Rows and columns keep the blank from wrapping round a row's end.
BESIDE = [[b for b in range(9) if abs(a // 3 - b // 3) + abs(a % 3 - b % 3) == 1] for a in range(9)]


def parity(board: str) -> int:
    """Of the pairs of tiles that are out of order. On a board of odd width, no move changes it."""
    tiles = board.replace(".", "")
    return sum(tile > later for at, tile in enumerate(tiles) for later in tiles[at + 1 :]) % 2


def fewest_moves(start: str, goal: str) -> int:
    if parity(start) != parity(goal):
        return -1
    near, far, seen, moves = {start}, {goal}, {start, goal}, 0
    while near.isdisjoint(far):
        layer = set()
        for board in near:
            for cell in BESIDE[board.index(".")]:
                tile = board[cell]
                after = board.replace(".", "?").replace(tile, ".").replace("?", tile)
                if after in far or after not in seen:
                    layer.add(after)
        seen |= layer
        # The two ends take turns, a whole layer at a time.
        near, far, moves = far, layer, moves + 1
    return moves


print(fewest_moves(*sys.stdin.read().split()))
