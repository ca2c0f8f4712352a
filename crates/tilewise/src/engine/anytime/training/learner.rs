//! The weights in moves, and the Adam optimiser.
//!
//! A code's weight is its own parameter plus some that it shares with codes of a like offset. So what one board
//! teaches carries over to others, which is worth more than any other choice here.

use crate::eval::network::{ARCHITECTURE, Code, FILTERS, HOLE, ROWS, SIGHT, SLOPES, UNIT, offset_of};
use crate::model::Metric;
use crate::search::Generator;

/// The weights of one code.
const BLOCK: usize = ROWS * FILTERS;

#[derive(Clone, Copy)]
struct Parameter {
    value: f32,
    /// The running moments of its gradient.
    mean: f32,
    square: f32,
}

pub(super) struct Learner {
    /// The slopes, and then blocks: one for each code, and the shared ones.
    parameters: Vec<Parameter>,
    /// The blocks that make each code's weights.
    blocks: Vec<Vec<usize>>,
    pub steps: u32,
}

/// What an offset has in common with others: either part, or both, each as far as some sight.
fn likenesses(code: Code) -> Vec<[i32; 4]> {
    let sights = [[SIGHT, 0], [0, SIGHT], [1, 0], [0, 1], [1, 1], [2, 2]];
    let seen = |[x, y]: [i32; 2]| {
        sights.map(|[across, down]| [across, down, x.clamp(-across, across), y.clamp(-down, down)])
    };
    offset_of(code).into_iter().flat_map(seen).collect()
}

impl Learner {
    /// Starts from a distance that grows a little faster than Manhattan's, and faint random filters.
    pub fn new(metric: Metric, random: &mut Generator) -> Self {
        let mut shared: Vec<_> = (0..HOLE).flat_map(likenesses).collect();
        shared.sort_unstable();
        shared.dedup();
        let block = |likeness| usize::from(HOLE) + shared.partition_point(|&other| other < likeness);
        let blocks = |code| likenesses(code).into_iter().map(block).chain([code.into()]).collect();
        let scale = if metric == Metric::SingleTile { 1.0 } else { 0.5 };
        let value = |index: usize| match index {
            ..SLOPES => scale * (1.3 + 0.2 * (index as f32).sqrt()),
            _ => (random.below(2001) as f32 - 1000.0) * 5e-6,
        };
        let values = (0..SLOPES + (usize::from(HOLE) + shared.len()) * BLOCK).map(value);
        let parameters = values.map(|value| Parameter { value, mean: 0.0, square: 0.0 }).collect();
        Learner { parameters, blocks: (0..HOLE).map(blocks).collect(), steps: 0 }
    }

    pub fn file(&self) -> Vec<u8> {
        let (slopes, blocks) = self.parameters.split_at(SLOPES);
        let rounded = |value: f32| (value * UNIT as f32).round_ties_even();
        let mut file = ARCHITECTURE.as_bytes().to_vec();
        file.extend(slopes.iter().flat_map(|slope| (rounded(slope.value) as i16).to_le_bytes()));
        let mut before = [0u8; BLOCK];
        for parts in &self.blocks {
            let mut weights = [0.0; BLOCK];
            for part in parts {
                weights
                    .iter_mut()
                    .zip(&blocks[part * BLOCK..])
                    .for_each(|(weight, part)| *weight += part.value);
            }
            let weights = weights.map(|weight| rounded(weight) as i8 as u8);
            file.extend(weights.iter().zip(before).map(|(weight, before)| weight.wrapping_sub(before)));
            before = weights;
        }
        file
    }

    /// Follows a `gradient` that is in the order of a file.
    pub fn step(&mut self, gradient: &[f32], rate: f32) {
        let mut slopes = vec![0.0; self.parameters.len()];
        slopes[..SLOPES].copy_from_slice(&gradient[..SLOPES]);
        for (parts, gradient) in self.blocks.iter().zip(gradient[SLOPES..].chunks(BLOCK)) {
            for part in parts {
                slopes[SLOPES + part * BLOCK..]
                    .iter_mut()
                    .zip(gradient)
                    .for_each(|(sum, slope)| *sum += slope);
            }
        }
        self.steps += 1;
        let filled = 1.0 - 0.99f32.powi(self.steps.min(2000) as i32);
        for (index, (parameter, slope)) in self.parameters.iter_mut().zip(slopes).enumerate() {
            parameter.mean += 0.2 * (slope - parameter.mean);
            parameter.square += 0.01 * (slope * slope - parameter.square);
            // The constant holds back the weights that few boards use.
            let spread = (parameter.square / filled).sqrt() + 2.5;
            let (speed, shrinkage) = if index < SLOPES { (5.0, 0.0) } else { (0.75, 0.1) };
            parameter.value -= rate * (speed * parameter.mean / spread + shrinkage * parameter.value);
        }
    }

    pub fn state(&self) -> Vec<u8> {
        let numbers =
            self.parameters.iter().flat_map(|one| [one.value, one.mean, one.square]).map(f32::to_bits);
        numbers.chain([self.steps]).flat_map(u32::to_le_bytes).collect()
    }

    pub fn restore(&mut self, state: &[u8]) -> Option<()> {
        let (parameters, steps) = state.split_at_checked(12 * self.parameters.len())?;
        self.steps = u32::from_le_bytes(steps.try_into().ok()?);
        for (parameter, numbers) in self.parameters.iter_mut().zip(parameters.as_chunks().0.as_chunks().0) {
            let [value, mean, square] = numbers.map(f32::from_le_bytes);
            *parameter = Parameter { value, mean, square };
        }
        Some(())
    }
}
