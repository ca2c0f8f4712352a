// Lanqiao PREV-19, 九宫重排: the fewest moves between two 3x3 boards, or -1.
// Breadth-first search reaches each board first by a shortest path. Depth-first search does not.
#include <iostream>
#include <queue>
#include <string>
#include <unordered_map>

// A board as a number, with four bits a cell and 0 for the blank: far quicker to hash than a string.
typedef unsigned long long Board;

Board pack(const std::string &text) {
    Board board = 0;
    for (int cell = 0; cell < 9; cell++) {
        if (text[cell] != '.') board |= Board(text[cell] - '0') << 4 * cell;
    }
    return board;
}

int fewest_moves(Board start, Board goal) {
    // It is also the visited set. Without one, the same boards come round for ever.
    std::unordered_map<Board, int> moves;
    std::queue<Board> waiting;
    moves[start] = 0;
    for (waiting.push(start); !waiting.empty(); waiting.pop()) {
        Board board = waiting.front();
        int made = moves[board], blank = 0;
        // This comes before any move, since the start may be the goal.
        if (board == goal) return made;
        while (board >> 4 * blank & 15) blank++;
        // Rows and columns, and not blank - 1 and blank + 1, which would wrap round a row's end.
        const int down[] = {-1, 1, 0, 0}, across[] = {0, 0, -1, 1};
        for (int way = 0; way < 4; way++) {
            int row = blank / 3 + down[way], column = blank % 3 + across[way];
            if (row < 0 || row > 2 || column < 0 || column > 2) continue;
            int cell = 3 * row + column;
            Board tile = board >> 4 * cell & 15, next = board ^ tile << 4 * cell ^ tile << 4 * blank;
            if (moves.insert(std::make_pair(next, made + 1)).second) waiting.push(next);
        }
    }
    return -1;  // Half of all boards cannot be reached.
}

int main() {
    std::string start, goal;
    std::cin >> start >> goal;
    std::cout << fewest_moves(pack(start), pack(goal)) << '\n';
}
