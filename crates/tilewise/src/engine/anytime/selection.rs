//! Chooses the children that make a beam's next layer.

use super::parent_links::Link;
use super::position::Summary;

/// A child of a board in the beam.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub summary: Summary,
    pub link: Link,
}

/// Children whose estimates differ by less than this rank alike.
const GRAIN: u32 = 4;
/// And so do all beyond this many grades from the best.
const GRADES: usize = 512;

#[derive(Default)]
pub(super) struct Selection {
    /// In their parents' order, which keeps a cursor's way short.
    pub kept: Vec<Node>,
    /// Whether any child was dropped for lack of width.
    pub has_cut: bool,
    /// Fingerprints of boards kept lately; a newer one takes the place of an older.
    seen: Vec<u32>,
    /// How many of the best children were passed over as seen, in the last layer.
    repeats: usize,
}

impl Selection {
    /// Keeps the best of the children not seen before, none of which has an estimate under `least`.
    pub fn keep_best(&mut self, broods: &[&[Node]], least: i32, width: usize) {
        let grade = |node: &Node| (((node.summary.estimate - least) as u32 / GRAIN) as usize).min(GRADES - 1);
        let mut counts = [0u32; GRADES];
        broods.iter().for_each(|brood| brood.iter().for_each(|node| counts[grade(node)] += 1));
        let children: usize = broods.iter().map(|brood| brood.len()).sum();
        let slots = (8 * width.min(8 * children)).next_power_of_two().max(1 << 12);
        if self.seen.len() < slots {
            self.seen = vec![0; slots];
        }
        self.kept.clear();
        let (mut taken, mut floor) = (0, 0);
        let mut wanted = width + self.repeats.min(width / 4) * 7 / 8;
        while taken < children && self.kept.len() < width - width / 4 {
            let (mut ceiling, mut more) = (floor, 0);
            while more < wanted && ceiling < GRADES {
                more += counts[ceiling] as usize;
                ceiling += 1;
            }
            let (first, mut end) = (self.kept.len(), self.kept.len());
            self.kept.resize(
                first + more + 1,
                *broods.iter().find_map(|brood| brood.first()).expect("one is left"),
            );
            for brood in broods {
                for node in *brood {
                    self.kept[end] = *node;
                    end += usize::from(grade(node).wrapping_sub(floor) < ceiling - floor);
                }
            }
            // Of a crowd in the last grade, only enough are taken.
            let (mut last, mut spare) = (first, more.saturating_sub(wanted + wanted / 8));
            if spare > 0 {
                self.has_cut = true;
                for index in first..end {
                    let is_dropped = spare > 0 && grade(&self.kept[index]) + 1 == ceiling;
                    self.kept[last] = self.kept[index];
                    (last, spare) = (last + usize::from(!is_dropped), spare - usize::from(is_dropped));
                }
                end = last;
            }
            self.drop_repeats(first, end);
            (taken, floor, wanted) = (taken + more, ceiling, width.saturating_sub(self.kept.len()));
            self.repeats = if first == 0 { end - self.kept.len() } else { self.repeats };
        }
        self.has_cut |= taken < children;
    }

    /// Leaves of the kept ones from `first` on only those before `end` that are new.
    fn drop_repeats(&mut self, first: usize, end: usize) {
        let (shift, mut last) = (64 - self.seen.len().ilog2(), first);
        for index in first..end {
            let node = self.kept[index];
            let print = (node.summary.hash >> 8) as u32;
            self.kept[last] = node;
            last += usize::from(
                std::mem::replace(&mut self.seen[(node.summary.hash >> shift) as usize], print) != print,
            );
        }
        self.kept.truncate(last);
    }
}
