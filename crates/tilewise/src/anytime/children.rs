//! A board's moves, each with its estimate and hash worked out from the parent's. This is where the time
//! goes, so directions and slots are constants and the loops over windows are written out.

use super::grid::Point;
use super::network::{ANCHOR, Code, WALL};
use super::position::{BLANK_KEY, Layout, Run, Summary};
use super::vectors::{Lanes, Vectors};
use crate::puzzle::{Metric, Move};

/// The filters' sums for the windows centred on the blank and on its eight neighbours, row by row.
pub(super) type Windows = [Lanes; 9];

/// For each direction, a window's three files of slots, each from the rear to the front.
const FILES: [[[usize; 3]; 3]; 4] = [
    [[6, 3, 0], [7, 4, 1], [8, 5, 2]],
    [[0, 3, 6], [1, 4, 7], [2, 5, 8]],
    [[2, 1, 0], [5, 4, 3], [8, 7, 6]],
    [[0, 1, 2], [3, 4, 5], [6, 7, 8]],
];

/// Repeats `body` with the constant `name` set to each value.
macro_rules! unrolled {
    ($name:ident in [$($value:literal),+] $body:block) => {
        $({
            const $name: usize = $value;
            $body
        })+
    };
}

/// The codes and anchors of the 5x5 cells around one: all that its nine windows read.
struct Surroundings<'a> {
    codes: [&'a [Code; 5]; 5],
    anchors: [&'a [Code; 3]; 3],
}

pub(super) struct Parent<'a, V> {
    pub cpu: V,
    pub layout: &'a Layout<'a>,
    pub board: &'a [u8],
    pub summary: Summary,
    /// The move that led here.
    pub last: Option<Move>,
}

impl<V: Vectors> Parent<'_, V> {
    /// Tells `child` of every move but those that undo or prolong the last, and whether it meets the goal.
    #[inline(always)]
    pub fn expand(&self, [windows, spare]: &mut [Windows; 2], child: &mut impl FnMut(Run, Summary, bool)) {
        let around = self.surroundings(Layout::blank(self.board));
        unrolled!(SLOT in [0, 1, 2, 3, 4, 5, 6, 7, 8] {
            windows[SLOT] = self.cpu.store(self.window(&around, SLOT));
        });
        unrolled!(STEP in [0, 1, 2, 3] {
            if self.layout.metric == Metric::SingleTile {
                self.slide::<STEP, false>(windows, child);
            } else if self.last.is_none_or(|last| last.axis() != Move::ALL[STEP].axis()) {
                *spare = *windows;
                self.slide::<STEP, true>(spare, child);
            }
        });
    }

    /// Nothing in a step reads the cells behind the blank, so a run needs no changes to the board.
    #[inline(always)]
    fn slide<const STEP: usize, const RUNS: bool>(
        &self,
        windows: &mut Windows,
        child: &mut impl FnMut(Run, Summary, bool),
    ) {
        let (layout, step) = (self.layout, Move::ALL[STEP]);
        let (mut blank, mut summary, mut count) = (Layout::blank(self.board), self.summary, 0);
        while self.last != Some(step.opposite()) && self.board[layout.index(blank.step(step))] != WALL {
            let next = blank.step(step);
            let tile = layout.read(self.board, next);
            summary.estimate +=
                self.window_change::<STEP, RUNS>(windows, next, tile.code, tile.on(blank).code);
            if tile.has_home() {
                summary.estimate += self.tile_change::<STEP>(tile.home, next, blank);
            }
            let cell_key = |point: Point| layout.cell_keys[point.index(layout.size)];
            let (tile_key, cell_key) =
                (layout.tile_key(tile).wrapping_sub(BLANK_KEY), cell_key(blank).wrapping_sub(cell_key(next)));
            summary.hash = summary.hash.wrapping_add(tile_key.wrapping_mul(cell_key));
            (blank, count) = (next, count + 1);
            child(Run { step, count }, summary, layout.is_goal(summary.hash, blank));
            if !RUNS {
                return;
            }
        }
    }

    /// The change in distance and conflicts as a tile goes from one cell to the next.
    #[inline(always)]
    fn tile_change<const STEP: usize>(&self, home: Point, from: Point, to: Point) -> i32 {
        let (layout, is_vertical) = (self.layout, STEP < 2);
        let [home_line, old_line, new_line] =
            if is_vertical { [home.y, from.y, to.y] } else { [home.x, from.x, to.x] };
        let change = layout.axis_cost(home_line, new_line) - layout.axis_cost(home_line, old_line);
        let sign = i32::from(new_line == home_line) - i32::from(old_line == home_line);
        let conflicts = match sign {
            0 => 0,
            _ if is_vertical => layout.conflicts::<true>(self.board, home, from.x),
            _ => layout.conflicts::<false>(self.board, home, from.y),
        };
        change + sign * conflicts * layout.network.conflict
    }

    /// The change in the network's output as the blank goes to `next`, whose tile's code turns from `old` to
    /// `new`. With `FOLLOW`, the windows move with the blank.
    ///
    /// Three lines of three windows hold the tile's new cell, and the last two of them its old one too. A
    /// fourth line, further ahead, holds only the old one.
    #[inline(always)]
    fn window_change<const STEP: usize, const FOLLOW: bool>(
        &self,
        windows: &mut Windows,
        next: Point,
        old: Code,
        new: Code,
    ) -> i32 {
        let (cpu, network, ahead) = (self.cpu, self.layout.network, self.surroundings(next));
        let mut change = cpu.load(&Lanes::ZERO);
        unrolled!(FILE in [0, 1, 2] {
            let file = const { FILES[STEP][FILE] };
            unrolled!(LINE in [0, 1, 2, 3] {
                // Where this window is, seen from the blank before the move and after it.
                let (slot, next_slot) = (file[[0, 1, 2, 2][LINE]], file[[0, 0, 1, 2][LINE]]);
                let before = if LINE < 3 { cpu.load(&windows[slot]) } else { self.window(&ahead, next_slot) };
                let mut after = before;
                if LINE < 3 {
                    after = cpu.plus(after, network.filter(cpu, new, 8 - slot));
                }
                if LINE != 0 {
                    after = cpu.minus(after, network.filter(cpu, old, 8 - next_slot));
                    if FOLLOW {
                        windows[next_slot] = cpu.store(after);
                    }
                }
                change = cpu.plus(change, cpu.minus(cpu.rectified(after), cpu.rectified(before)));
            });
        });
        cpu.output(change)
    }

    #[inline(always)]
    fn surroundings(&self, point: Point) -> Surroundings<'_> {
        #[inline(always)]
        fn row<const N: usize>(codes: &[Code], first: usize) -> &[Code; N] {
            codes[first..first + N].try_into().expect("the length is right")
        }
        let (board, anchors, stride) = (self.board, &self.layout.anchors[..], self.layout.stride);
        let top = self.layout.index(point) - 2 * stride - 2;
        let starts = [top, top + stride, top + 2 * stride, top + 3 * stride, top + 4 * stride];
        let [first, second, third, fourth, fifth] = starts;
        Surroundings {
            codes: [
                row(board, first),
                row(board, second),
                row(board, third),
                row(board, fourth),
                row(board, fifth),
            ],
            anchors: [row(anchors, second + 1), row(anchors, third + 1), row(anchors, fourth + 1)],
        }
    }

    #[inline(always)]
    fn window(&self, around: &Surroundings<'_>, which: usize) -> V::Held {
        let (cpu, network, row, column) = (self.cpu, self.layout.network, which / 3, which % 3);
        let mut sums = network.filter(cpu, around.anchors[row][column], ANCHOR);
        unrolled!(ROW in [0, 1, 2] {
            for slot in 0..3 {
                sums = cpu.plus(sums, network.filter(cpu, around.codes[row + ROW][column + slot], 3 * ROW + slot));
            }
        });
        sums
    }
}
