//! Every kind of table: its name, its cost, and how to build it.

use super::bytes::Bytes;
use super::colours::{self, Paint, Painting};
use super::ranks::{self, Counts};
use super::zones::{self, Cells, choose};
use super::{paths, patterns};
use crate::puzzle::Size;
use crate::search::Budget;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Spec {
    Zones {
        size: Size,
        tiles: usize,
    },
    /// `blank` is the first cell of the region where the blank ends.
    Pattern {
        size: Size,
        homes: Cells,
        blank: usize,
    },
    Paths {
        size: Size,
        depth: u8,
    },
    Ranks(Counts),
    Colours(Painting),
}

impl Spec {
    /// The name says everything that the contents depend on. A change to a kind's layout takes a new name.
    pub fn name(&self) -> String {
        match self {
            Spec::Zones { size, tiles } => format!("{size}-zone-index-{tiles}"),
            Spec::Pattern { size, homes, blank } => {
                format!("{size}-pattern-{}-{homes:x}-{blank}", homes.count_ones())
            }
            Spec::Paths { size, depth } => format!("{size}-paths-{depth}"),
            Spec::Ranks(counts) => format!("ranks-{}", joined(counts)),
            Spec::Colours(Painting { size, metric, counts, goal, ending }) => {
                let letter = |paint: &Paint| match *paint {
                    Paint::Colour(colour) => char::from(b'a' + colour),
                    Paint::Blank => '0',
                    Paint::Any => 'x',
                };
                let goal: String = goal.iter().map(letter).collect();
                format!("{size}-colours-{}-{goal}-{}-{ending}", metric.name(), joined(counts))
            }
        }
    }

    /// About the table's size, erring high.
    pub fn bytes(&self) -> u64 {
        match *self {
            Spec::Zones { size, tiles } => zones::bytes(size, tiles),
            Spec::Pattern { size, homes, .. } => patterns::bytes(size, homes.count_ones() as usize),
            Spec::Paths { size, depth } => runs(size, depth),
            Spec::Ranks(counts) => ranks::bytes(counts),
            Spec::Colours(ref painting) => painting.bytes(),
        }
    }

    /// Whether it is too large to build unasked.
    pub fn is_large(&self) -> bool {
        self.bytes() > 50_000_000
    }

    /// The memory that building takes, the table included.
    pub fn bytes_to_build(&self) -> u64 {
        match *self {
            Spec::Pattern { size, homes, .. } => {
                3 * self.bytes() + 200 * choose(size.cells(), homes.count_ones() as usize) + (4 << 20)
            }
            Spec::Paths { size, depth } => 80 * runs(size, depth),
            Spec::Zones { .. } | Spec::Ranks(_) | Spec::Colours(_) => 3 * self.bytes() + (2 << 20),
        }
    }

    /// The time that building takes, as the nodes that a search would generate meanwhile.
    pub fn work(&self) -> u64 {
        match *self {
            Spec::Zones { .. } | Spec::Ranks(_) => self.bytes() / 4,
            Spec::Pattern { size, homes, .. } => {
                5 * self.bytes() + 100 * choose(size.cells(), homes.count_ones() as usize)
            }
            Spec::Paths { size, depth } => 15 * runs(size, depth),
            Spec::Colours(_) => 7 * self.bytes(),
        }
    }

    /// Whether a file is worth having. Tables of one-off goals would only push others out.
    pub fn is_worth_storing(&self) -> bool {
        self.work() > 50_000
            && !matches!(self, Spec::Colours(painting) if painting.goal.contains(&Paint::Any))
    }

    /// The index that this table is built and read with.
    pub fn index(&self) -> Option<Spec> {
        match *self {
            Spec::Pattern { size, homes, .. } => {
                Some(Spec::Zones { size, tiles: homes.count_ones() as usize })
            }
            Spec::Colours(ref painting) => Some(Spec::Ranks(painting.counts)),
            Spec::Zones { .. } | Spec::Paths { .. } | Spec::Ranks(_) => None,
        }
    }

    /// `None` if the budget or the system's memory ran out.
    pub(super) fn build(&self, index: &[u8], budget: Budget<'_>, report: &dyn Fn(u64, u64)) -> Option<Bytes> {
        match *self {
            Spec::Zones { size, tiles } => zones::build(size, tiles),
            Spec::Pattern { size, homes, blank } => {
                patterns::build(size, homes, blank, index, budget, report)
            }
            Spec::Paths { size, depth } => paths::build(size, depth, budget),
            Spec::Ranks(counts) => ranks::build(counts),
            Spec::Colours(ref painting) => colours::build(painting, index, budget, report),
        }
    }
}

fn joined(counts: &Counts) -> String {
    counts.map(|count| count.to_string()).join("_")
}

/// About how many runs of moves an automaton is built from.
fn runs(size: Size, depth: u8) -> u64 {
    let tenths = [20, 24, 26, 27][size.width().min(size.height()).clamp(2, 5) - 2];
    (0..depth).fold(5, |runs, _| runs * tenths / 10)
}
