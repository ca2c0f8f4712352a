//! The network's windows that a move touches, and how it changes their output. Most of a beam's time goes here.

use bytemuck::Zeroable;

use super::layout::{Layout, ROW};
use super::position::Position;
use crate::eval::network::{Code, HOMES, Network, PLACES, REACH};
use crate::eval::vectors::{Lanes, Vectors, repeat, unrolled};
use crate::model::Move;

/// A place in a 3x3 square, row by row. As an index it needs no check.
#[derive(Clone, Copy)]
enum Slot {
    TopLeft,
    Top,
    TopRight,
    Left,
    Middle,
    Right,
    BottomLeft,
    Bottom,
    BottomRight,
}

/// For each direction, the slots in three lines from the rear to the front.
const LINES: [[Slot; 9]; 4] = {
    use Slot::*;
    [
        [BottomLeft, Bottom, BottomRight, Left, Middle, Right, TopLeft, Top, TopRight],
        [TopLeft, Top, TopRight, Left, Middle, Right, BottomLeft, Bottom, BottomRight],
        [TopRight, Right, BottomRight, Top, Middle, Bottom, TopLeft, Left, BottomLeft],
        [TopLeft, Left, BottomLeft, Top, Middle, Bottom, TopRight, Right, BottomRight],
    ]
};

#[inline(always)]
fn row<const LENGTH: usize>(codes: &[Code], first: usize) -> [Code; LENGTH] {
    codes[first..first + LENGTH].try_into().expect("the length is right")
}

/// The codes and anchors of the 5x5 cells around one: all that its nine windows read.
pub(super) struct Surroundings<'a> {
    network: &'a Network,
    codes: [[Code; ROW]; 5],
    anchors: [[Code; ROW]; 3],
}

impl<'a> Surroundings<'a> {
    #[inline(always)]
    pub fn of(cell: usize, position: &Position, layout: &Layout<'a>) -> Self {
        let (board, anchors, stride) = (&position.codes[..], &layout.anchors[0][..], layout.stride);
        let top = cell - 2 * stride - 2;
        let starts = [top, top + stride, top + 2 * stride, top + 3 * stride, top + 4 * stride];
        let [first, second, third, fourth, fifth] = starts;
        Surroundings {
            network: layout.network,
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
    fn filters(&self, window: usize) -> Filters<'a> {
        let (codes, anchors) = (self.codes.as_flattened(), self.anchors.as_flattened());
        let corner = window + window / 3 * (ROW - 3);
        macro_rules! filters {
            ($($slot:literal)+) => {
                Filters([
                    $(&self.network.filters(codes[corner + $slot / 3 * ROW + $slot % 3])[$slot],)+
                    &self.network.filters(anchors[corner])[9],
                ])
            };
        }
        filters!(0 1 2 3 4 5 6 7 8)
    }
}

/// What each of a window's inputs adds to its sums.
struct Filters<'a>([&'a Lanes; PLACES.inputs]);

impl Filters<'_> {
    #[inline(always)]
    fn sum<V: Vectors>(&self, cpu: V, part: usize) -> V::Register {
        let mut sums = cpu.load(self.0[9], part);
        unrolled!(SLOT in [0, 1, 2, 3, 4, 5, 6, 7, 8] {
            sums = cpu.plus(sums, cpu.load(self.0[SLOT], part));
        });
        sums
    }
}

/// The sums of the windows centred on the blank and on its eight neighbours, row by row.
#[derive(Clone, Copy)]
pub(super) struct Windows<V: Vectors> {
    cpu: V,
    sums: [Lanes; 9],
    /// What the nine add up to.
    output: V::Register,
}

impl<V: Vectors> Windows<V> {
    #[inline(always)]
    pub fn new(cpu: V) -> Self {
        Windows { cpu, sums: [Lanes::ZERO; 9], output: Zeroable::zeroed() }
    }

    #[inline(always)]
    pub fn fill(&mut self, around: &Surroundings<'_>) {
        let (cpu, mut output) = (self.cpu, Zeroable::zeroed());
        repeat::<9>(
            #[inline(always)]
            |slot| {
                let (filters, window) = (around.filters(slot), &mut self.sums[slot]);
                cpu.for_each_part(
                    #[inline(always)]
                    |part| {
                        let sums = filters.sum(cpu, part);
                        cpu.store(window, part, sums);
                        cpu.add_output(&mut output, sums);
                    },
                );
            },
        );
        self.output = output;
    }

    /// The change in their output as the blank goes to the middle of `ahead`, whose tile's code turns from
    /// `old` to `new`. With `FOLLOW`, the windows move with the blank.
    #[inline(always)]
    pub fn change<const FOLLOW: bool>(
        &mut self,
        step: Move,
        ahead: &Surroundings<'_>,
        [old, new]: [Code; 2],
    ) -> V::Register {
        let (cpu, windows) = (self.cpu, &mut self.sums);
        let (old, new) = (ahead.network.filters(old), ahead.network.filters(new));
        let slot = |index: usize| LINES[step as usize][index] as usize;
        let (mut before, mut behind, mut after) = (self.output, Zeroable::zeroed(), Zeroable::zeroed());
        // The rear line of windows holds only the tile's new cell.
        repeat::<3>(
            #[inline(always)]
            |index| {
                let (window, coming) = (&windows[slot(index)], &new[8 - slot(index)]);
                cpu.for_each_part(
                    #[inline(always)]
                    |part| {
                        cpu.add_output(&mut behind, cpu.plus(cpu.load(window, part), cpu.load(coming, part)))
                    },
                );
            },
        );
        // The next two hold both its cells. Seen from the blank, they fall back a line.
        repeat::<6>(
            #[inline(always)]
            |index| {
                let (slot, next_slot) = (slot(index + 3), slot(index));
                let (coming, going) = (&new[8 - slot], &old[8 - next_slot]);
                cpu.for_each_part(
                    #[inline(always)]
                    |part| {
                        let sums = cpu.plus(cpu.load(&windows[slot], part), cpu.load(coming, part));
                        let sums = cpu.minus(sums, cpu.load(going, part));
                        cpu.add_output(&mut after, sums);
                        if FOLLOW {
                            cpu.store(&mut windows[next_slot], part, sums);
                        }
                    },
                );
            },
        );
        // A fourth line, not among the nine so far, holds only its old cell.
        repeat::<3>(
            #[inline(always)]
            |index| {
                let slot = slot(index + 6);
                let (filters, going) = (ahead.filters(slot), &old[8 - slot]);
                cpu.for_each_part(
                    #[inline(always)]
                    |part| {
                        let sums = filters.sum(cpu, part);
                        cpu.add_output(&mut before, sums);
                        let sums = cpu.minus(sums, cpu.load(going, part));
                        cpu.add_output(&mut after, sums);
                        if FOLLOW {
                            cpu.store(&mut windows[slot], part, sums);
                        }
                    },
                );
            },
        );
        if FOLLOW {
            self.output = after;
        }
        cpu.output_minus(cpu.output_plus(behind, after), before)
    }
}

/// The change in the output of the four windows that hold `home`, as its tile's code turns to `new`.
#[inline(always)]
pub(super) fn change_of_homes<V: Vectors>(
    cpu: V,
    layout: &Layout<'_>,
    position: &Position,
    home: usize,
    new: Code,
) -> V::Register {
    let (network, stride, corner) = (layout.network, layout.stride, home - layout.stride - 1);
    let (codes, anchors) = (&position.home_codes[..], &layout.anchors[1][..]);
    let codes: [[Code; 3]; 3] =
        [row(codes, corner), row(codes, corner + stride), row(codes, corner + 2 * stride)];
    let anchors: [[Code; 2]; 2] = [row(anchors, corner), row(anchors, corner + stride)];
    let mut change = Zeroable::zeroed();
    repeat::<4>(
        #[inline(always)]
        |window| {
            let (x, y) = (window % 2, window / 2);
            let input =
                |code: Code, input: usize, part| cpu.load(&network.filters(code)[HOMES.row(input, 0)], part);
            cpu.for_each_part(
                #[inline(always)]
                |part| {
                    let (own, mut others) = (3 - window, input(anchors[y][x], 4, part));
                    unrolled!(OTHER in [1, 2, 3] {
                        let other = own ^ OTHER;
                        others = cpu.plus(others, input(codes[y + other / 2][x + other % 2], other, part));
                    });
                    cpu.add_output(&mut change, cpu.plus(others, input(new, own, part)));
                    change = cpu
                        .output_minus(change, cpu.rectified(cpu.plus(others, input(codes[1][1], own, part))));
                },
            );
        },
    );
    change
}

/// The output of the window round the blank.
#[inline(always)]
pub(super) fn reach<V: Vectors>(cpu: V, layout: &Layout<'_>, position: &Position) -> i32 {
    const { assert!(REACH.blocks == 2) };
    // Every index is a constant, so that the sums stay in registers.
    let (blank, zero) = (position.blank, V::Register::zeroed());
    let mut sums = [[zero, zero, zero, zero], [zero, zero, zero, zero]];
    let mut input = 0;
    macro_rules! add {
        ($code:expr) => {
            let filters = layout.network.filters($code);
            unrolled!(BLOCK in [0, 1] {
                let filter = &filters[REACH.row(input, BLOCK)];
                cpu.for_each_part(
                    #[inline(always)]
                    |part| sums[BLOCK][part] = cpu.plus(sums[BLOCK][part], cpu.load(filter, part)),
                );
            });
        };
    }
    unrolled!(LINE in [0, 1, 2, 3, 4, 5, 6] {
        let codes: [Code; 7] = row(&position.codes, blank + LINE * layout.stride - 3 * layout.stride - 3);
        unrolled!(PLACE in [0, 1, 2, 3, 4, 5, 6] {
            if const { matches!(PLACE.abs_diff(3) + LINE.abs_diff(3), 1..=3) } {
                add!(codes[PLACE]);
                input += 1;
            }
        });
    });
    add!(layout.anchors[0][blank]);
    input += 1;
    add!(position.heading);
    let mut output = Zeroable::zeroed();
    unrolled!(BLOCK in [0, 1] {
        cpu.for_each_part(
            #[inline(always)]
            |part| cpu.add_output(&mut output, sums[BLOCK][part]),
        );
    });
    cpu.total(output)
}
