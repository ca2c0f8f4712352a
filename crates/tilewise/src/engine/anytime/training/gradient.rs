//! The gradient of the logistic loss on a winner's lead over its rival.

use crate::engine::anytime::layout::Layout;
use crate::engine::anytime::position::{self, Position};
use crate::eval::network::{self, FILTERS, HOLE, REACH, ROWS, SLOPES, UNIT, View, WEIGHTS};
use crate::eval::vectors::{LANES, ZERO_LEVEL};
use crate::search::Generator;
use crate::search::cpu::with_best_instructions;

/// Pulls are whole numbers of parts of this size, rounded by lot. Those of a step mostly cancel, so their sums are small.
const PART: f32 = 1.0 / 8.0;
/// A sum that is further from zero is pushed back, lest it wrap round.
const SAFE_SUM: i16 = 100;

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Pulls([i16; LANES]);

pub(super) struct Gradient {
    slopes: [i32; SLOPES],
    /// By code and row.
    lanes: Vec<[Pulls; ROWS]>,
    pub pairs: usize,
    pub mistakes: usize,
}

impl Gradient {
    pub fn new() -> Self {
        let lanes = vec![[Pulls([0; LANES]); ROWS]; usize::from(HOLE) + 1];
        Gradient { slopes: [0; SLOPES], lanes, pairs: 0, mistakes: 0 }
    }

    /// How hard a pair with this `lead` pulls, unless it is passed over.
    pub fn pull(&mut self, lead: i32, random: &mut Generator) -> Option<i16> {
        self.pairs += 1;
        self.mistakes += usize::from(lead < 0);
        let pull = 1.0 / (1.0 + (lead as f32 / UNIT as f32).exp());
        Some((pull / PART + random.below(1024) as f32 / 1024.0) as i16).filter(|&pull| pull > 0)
    }

    pub fn add_pair(&mut self, layout: &Layout<'_>, [winner, rival]: [&Position; 2], pull: i16) {
        with_best_instructions(
            #[inline(always)]
            || {
                // The windows that the two have in common cancel.
                for (view, cell) in position::windows(layout) {
                    let (first, second) = (winner.codes_for(view), rival.codes_for(view));
                    let cells = view.cells.iter().map(|&offset| layout.beside(cell, offset));
                    if cells.fold(false, |differs, cell| differs | (first[cell] != second[cell])) {
                        self.add_window(layout, winner, view, cell, pull);
                        self.add_window(layout, rival, view, cell, -pull);
                    }
                }
                for (position, pull) in [(winner, pull), (rival, -pull)] {
                    self.add_window(layout, position, &REACH, position.blank, pull);
                }
            },
        );
        for cell in layout.zone().points().map(|point| layout.cell(point)) {
            let way = |position: &Position| position.offset(layout, cell).pair();
            for (steps, pull) in [(way(winner), pull), (way(rival), -pull)] {
                if way(winner) != way(rival) {
                    let steps = steps.into_iter().flat_map(|steps| 0..steps.unsigned_abs() as usize);
                    steps.for_each(|step| self.slopes[step.min(SLOPES - 1)] += i32::from(pull));
                }
            }
        }
    }

    #[inline(always)]
    fn add_window(
        &mut self,
        layout: &Layout<'_>,
        position: &Position,
        view: &'static View,
        cell: usize,
        pull: i16,
    ) {
        let signed: [[i16; 8]; FILTERS] =
            std::array::from_fn(|filter| [if filter % 2 == 0 { pull } else { -pull }; 8]);
        for block in 0..view.blocks {
            let (mut inputs, mut sums) = ([(0, HOLE); REACH.inputs], [0u8; LANES]);
            for (input, (row, code)) in inputs.iter_mut().zip(position.inputs(layout, view, cell, block)) {
                *input = (row, code);
                let filter = &layout.network.filters(code)[row].0;
                for lane in 0..LANES {
                    sums[lane] = sums[lane].wrapping_add(filter[lane]);
                }
            }
            let mut pulls = [0; LANES];
            for lane in 0..LANES {
                let sum = i16::from(sums[lane]) - i16::from(ZERO_LEVEL);
                pulls[lane] = i16::from(sum > 0) * signed.as_flattened()[lane]
                    + (sum - sum.clamp(-SAFE_SUM, SAFE_SUM)) / 4;
            }
            for &(row, code) in &inputs[..view.inputs] {
                let Pulls(sums) = &mut self.lanes[usize::from(code)][row];
                for lane in 0..LANES {
                    sums[lane] = sums[lane].wrapping_add(pulls[lane]);
                }
            }
        }
    }

    /// For each weight in the order of a file. It leaves this gradient at zero.
    pub fn take(&mut self) -> Vec<f32> {
        let mut weights = vec![0.0; SLOPES + WEIGHTS];
        weights[..SLOPES].copy_from_slice(&std::mem::take(&mut self.slopes).map(|slope| slope as f32 * PART));
        network::for_each_turn(|code, row, turn, first| {
            for (filter, weight) in weights[SLOPES + first..][..FILTERS].iter_mut().enumerate() {
                *weight += f32::from(std::mem::take(&mut self.lanes[code][row].0[8 * filter + turn])) * PART;
            }
        });
        (self.pairs, self.mistakes) = (0, 0);
        weights
    }
}
