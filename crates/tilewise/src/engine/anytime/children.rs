//! A board's moves, each with its summary worked out from the parent's.

use super::layout::{BLANK_KEY, Layout};
use super::position::{Position, Summary};
use super::windows::{self, Surroundings, Windows};
use crate::eval::vectors::Vectors;
use crate::model::{BLANK, Metric, Move, Run};

pub(super) struct Parent<'a, V> {
    pub cpu: V,
    pub layout: &'a Layout<'a>,
    pub position: &'a mut Position,
    pub summary: Summary,
    /// The move that led here.
    pub last: Option<Move>,
}

impl<V: Vectors> Parent<'_, V> {
    /// Tells `child` of every move but those that undo or prolong the last.
    #[inline(always)]
    pub fn expand(&mut self, [windows, spare]: &mut [Windows<V>; 2], child: &mut impl FnMut(Run, Summary)) {
        let layout = self.layout;
        windows.fill(&Surroundings::of(self.position.blank, self.position, layout));
        for step in Move::ALL {
            let is_open = layout.spots[layout.after(self.position.blank, step)].is_in_zone;
            if !is_open || layout.metric.longest_run(self.last, step) == 0 {
            } else if layout.metric == Metric::SingleTile {
                self.slide::<false>(step, windows, child);
            } else {
                *spare = *windows;
                self.slide::<true>(step, spare, child);
            }
        }
    }

    #[inline(always)]
    fn slide<const RUNS: bool>(
        &mut self,
        step: Move,
        windows: &mut Windows<V>,
        child: &mut impl FnMut(Run, Summary),
    ) {
        let (cpu, layout, position) = (self.cpu, self.layout, &mut *self.position);
        let (mut summary, mut count) = (self.summary, 0);
        loop {
            let (to, from) = (position.blank, layout.after(position.blank, step));
            let home = position.homes[from] as usize;
            let codes = [position.codes[from], layout.way_codes[layout.way_index(to, home)]];
            let mut change = windows.change::<RUNS>(step, &Surroundings::of(from, position, layout), codes);
            if home != layout.nowhere() {
                change =
                    cpu.output_plus(change, windows::change_of_homes(cpu, layout, position, home, codes[1]));
                summary.estimate += layout.cost(to, home) - layout.cost(from, home);
            }
            let mut sliding = position.sliding(layout);
            sliding.slide(step);
            sliding.end(Some(step));
            let reach = windows::reach(cpu, layout, position)
                + layout.staircase.estimate(&position.codes, &layout.goal_codes);
            summary.estimate += cpu.total(change) + reach - i32::from(summary.reach);
            summary.reach = reach as i16;
            let (tile, from, to) = (&layout.spots[home], &layout.spots[from], &layout.spots[to]);
            let (kinds, cells) = (tile.kind_key.wrapping_sub(BLANK_KEY), to.key.wrapping_sub(from.key));
            summary.hash = summary.hash.wrapping_add(kinds.wrapping_mul(cells));
            let right = |there, here| {
                u16::from(from.is_wanted & (from.kind == there)) + u16::from(to.is_wanted & (to.kind == here))
            };
            summary.wrong = summary.wrong + right(tile.kind, BLANK) - right(BLANK, tile.kind);
            count += 1;
            child(Run { step, count }, summary);
            if !RUNS || !layout.spots[layout.after(position.blank, step)].is_in_zone {
                break;
            }
        }
        let mut sliding = position.sliding(layout);
        for _ in 0..count {
            sliding.slide(step.opposite());
        }
        sliding.end(self.last);
    }
}
