//! Every kind of table: its name and its cost.

use super::abstraction::{self, AbstractCell, Abstraction};
use super::{partitions, pattern_database};
use crate::index::regions::{self, Cells, choose};
use crate::index::sequences::{self, Colours, MOST_COLOURS};
use crate::model::{Metric, Rectangle, Shape, Size};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Spec {
    Regions {
        shape: Rectangle,
        tiles: usize,
    },
    /// `blank` is the first cell of the region where the blank ends.
    Pattern {
        shape: Rectangle,
        homes: Cells,
        blank: usize,
    },
    MovePruning {
        shape: Rectangle,
        has_walls: bool,
        depth: u8,
    },
    Ranks(Colours),
    Abstraction(Abstraction),
}

impl Spec {
    /// The name says everything that the contents depend on. A change to a kind's layout takes a new name.
    pub fn name(&self) -> String {
        match self {
            Spec::Regions { shape, tiles } => format!("{}-zone-index-{tiles}", **shape),
            Spec::Pattern { shape, homes, blank } => {
                format!("{}-pattern-{}-{homes:x}-{blank}", **shape, homes.count_ones())
            }
            Spec::MovePruning { shape, has_walls, depth } => {
                format!("{}-{}-{depth}", **shape, if *has_walls { "corridors" } else { "paths" })
            }
            Spec::Ranks(counts) => format!("ranks-{}", joined(counts)),
            Spec::Abstraction(Abstraction { shape, metric, counts, goal, ending }) => {
                let letter = |abstract_cell: &AbstractCell| match *abstract_cell {
                    AbstractCell::Colour(colour) => char::from(b'a' + colour),
                    AbstractCell::Blank => '0',
                    AbstractCell::Any => 'x',
                };
                let goal: String = goal.iter().map(letter).collect();
                format!("{}-colours-{}-{goal}-{}-{ending}", **shape, metric.name(), joined(counts))
            }
        }
    }

    /// The table with this name, if it is one that can be built.
    pub fn from_name(name: &str) -> Option<Spec> {
        let counts = |text: &str| {
            let mut counts = [0; MOST_COLOURS];
            for (count, text) in counts.iter_mut().zip(text.split('_')) {
                *count = text.parse().ok()?;
            }
            let has_inner_plane = counts[..4] != [0; 4];
            Some((counts, counts.map(usize::from).iter().sum::<usize>()))
                .filter(|&(_, tiles)| tiles < 16 && has_inner_plane)
        };
        let (size, rest) = name.split_once('-')?;
        if size == "ranks" {
            return Some(Spec::Ranks(counts(rest)?.0)).filter(|spec| spec.name() == name);
        }
        let (width, height) = size.split_once('x')?;
        let shape = crate::model::Geometry::new(Size::new(width.parse().ok()?, height.parse().ok()?).ok()?)
            .as_rectangle()?;
        let (cells, is_upright) = (shape.cells(), shape.width() <= shape.height());
        (!shape.is_line() && cells <= regions::MOST_CELLS).then_some(())?;
        let fits = |&tiles: &usize| is_upright && partitions::fits(shape, tiles, partitions::MOST_BYTES);
        let spec = match rest.split('-').collect::<Vec<_>>()[..] {
            ["zone", "index", tiles] => Spec::Regions { shape, tiles: tiles.parse().ok().filter(fits)? },
            [kind @ ("paths" | "corridors"), depth] => Spec::MovePruning {
                shape,
                has_walls: kind == "corridors",
                depth: depth.parse().ok().filter(|depth| (2..=14).contains(depth))?,
            },
            ["pattern", tiles, homes, blank] if fits(&tiles.parse().ok()?) => {
                let homes = Cells::from_str_radix(homes, 16).ok().filter(|homes| homes >> cells == 0)?;
                Spec::Pattern {
                    shape,
                    homes,
                    blank: blank.parse().ok().filter(|&blank| blank < cells && homes >> blank & 1 == 0)?,
                }
            }
            // Those of goals with wildcards are never stored.
            ["colours", metric, goal, colours, ending @ ("0" | "1")] => {
                let cell = |letter| match letter {
                    b'a'..=b'g' => AbstractCell::Colour(letter - b'a'),
                    _ => AbstractCell::Blank,
                };
                let (counts, tiles) = counts(colours)?;
                let metric = Metric::ALL.into_iter().find(|known| known.name() == metric)?;
                let rules = Abstraction {
                    shape,
                    metric,
                    counts,
                    goal: goal.bytes().map(cell).collect(),
                    ending: ending.parse().ok()?,
                };
                let is_whole = [goal.len(), tiles + 1] == [cells; 2]
                    && rules.unplaced() == [0; _]
                    && rules.bytes() <= abstraction::MOST_BYTES;
                (is_whole && rules.blank_homes().next().is_some()).then_some(Spec::Abstraction(rules))?
            }
            _ => return None,
        };
        (spec.name() == name).then_some(spec)
    }

    /// About the table's size, erring high.
    pub fn bytes(&self) -> u64 {
        match *self {
            Spec::Regions { shape, tiles } => regions::bytes(shape, tiles),
            Spec::Pattern { shape, homes, .. } => pattern_database::bytes(shape, homes.count_ones() as usize),
            Spec::MovePruning { shape, depth, .. } => runs(shape, depth),
            Spec::Ranks(counts) => sequences::bytes(counts),
            Spec::Abstraction(ref abstraction) => abstraction.bytes(),
        }
    }

    /// Whether it is too large to build unasked.
    pub fn is_large(&self) -> bool {
        self.bytes() > 40_000_000
    }

    /// The memory that building takes, the table included.
    pub fn bytes_to_build(&self) -> u64 {
        match *self {
            Spec::Pattern { shape, homes, .. } => {
                self.bytes() * 11 / 5 + 250 * choose(shape.cells(), homes.count_ones() as usize) + (4 << 20)
            }
            Spec::MovePruning { shape, depth, .. } => 80 * runs(shape, depth),
            Spec::Regions { .. } | Spec::Ranks(_) | Spec::Abstraction(_) => 3 * self.bytes() + (2 << 20),
        }
    }

    /// The time that building takes, as the nodes that a search would generate meanwhile.
    pub fn work(&self) -> u64 {
        match *self {
            Spec::Regions { .. } | Spec::Ranks(_) => self.bytes() / 8,
            Spec::Pattern { shape, homes, .. } => {
                self.bytes() + 20 * choose(shape.cells(), homes.count_ones() as usize)
            }
            Spec::MovePruning { shape, depth, .. } => 3 * runs(shape, depth),
            Spec::Abstraction(_) => 2 * self.bytes(),
        }
    }

    /// Whether a file is worth having. Tables of one-off goals would only push others out.
    pub fn is_worth_storing(&self) -> bool {
        self.work() > 20_000
            && !matches!(self, Spec::Abstraction(abstraction) if abstraction.goal.contains(&AbstractCell::Any))
    }

    /// The index that this table is built and read with.
    pub fn index(&self) -> Option<Spec> {
        match *self {
            Spec::Pattern { shape, homes, .. } => {
                Some(Spec::Regions { shape, tiles: homes.count_ones() as usize })
            }
            Spec::Abstraction(ref abstraction) => Some(Spec::Ranks(abstraction.counts)),
            Spec::Regions { .. } | Spec::MovePruning { .. } | Spec::Ranks(_) => None,
        }
    }
}

fn joined(counts: &Colours) -> String {
    let in_use = counts.iter().rposition(|&count| count > 0).map_or(0, |last| last + 1);
    counts.map(|count| count.to_string())[..in_use.max(4)].join("_")
}

/// About how many runs of moves an automaton is built from.
fn runs(shape: Rectangle, depth: u8) -> u64 {
    let tenths = [20, 24, 26, 27][shape.width().min(shape.height()).clamp(2, 5) - 2];
    (0..depth).fold(5, |runs, _| runs * tenths / 10)
}

/// The index of `item` in `list`, to which it is added if need be.
pub(super) fn enlist<T: PartialEq>(list: &mut Vec<T>, item: T) -> usize {
    list.iter().position(|listed| *listed == item).unwrap_or_else(|| {
        list.push(item);
        list.len() - 1
    })
}

#[cfg(test)]
pub(super) mod tests {
    use xxhash_rust::xxh3::xxh3_64;

    use super::*;
    use crate::Metric;
    use crate::store::Bytes;
    use crate::testing::unlimited;

    pub fn built(spec: &Spec) -> Bytes {
        let index = spec.index().map(|index| built(&index));
        spec.build(index.as_deref().unwrap_or(&[]), unlimited(), &|_, _| {}).unwrap()
    }

    pub fn every_kind() -> [Spec; 10] {
        let (small, large) = (crate::testing::rectangle(4, 4), crate::testing::rectangle(5, 5));
        let abstracted = |metric, counts: Colours| {
            let tiles = (0..)
                .zip(counts)
                .flat_map(|(colour, count)| vec![AbstractCell::Colour(colour); count.into()]);
            let goal = Vec::from_iter([AbstractCell::Blank].into_iter().chain(tiles));
            let shape = crate::testing::rectangle(goal.len() / 4, 4);
            Spec::Abstraction(Abstraction { shape, metric, counts, goal, ending: 0 })
        };
        [
            Spec::Regions { shape: small, tiles: 8 },
            Spec::Regions { shape: large, tiles: 4 },
            Spec::Pattern { shape: small, homes: 0x11e, blank: 0 },
            Spec::Pattern { shape: large, homes: 0x66, blank: 0 },
            Spec::MovePruning { shape: small, has_walls: false, depth: 10 },
            Spec::Ranks([3, 4, 4, 4, 0, 0, 0]),
            abstracted(Metric::SingleTile, [2, 3, 3, 3, 0, 0, 0]),
            abstracted(Metric::MultiTile, [2, 3, 3, 3, 0, 0, 0]),
            Spec::Ranks([2, 3, 2, 3, 2, 3, 0]),
            abstracted(Metric::MultiTile, [1, 2, 2, 2, 2, 2, 0]),
        ]
    }

    /// Stored tables are found by name, so a name's bytes can never change.
    #[test]
    fn every_kind_of_table_keeps_its_name_and_its_bytes() {
        let pins = every_kind().map(|spec| {
            let table = built(&spec);
            assert_eq!(Spec::from_name(&spec.name()).as_ref(), Some(&spec));
            assert!(table.len() as u64 <= spec.bytes(), "{spec:?} has {} bytes", table.len());
            format!("{} {:016x}", spec.name(), xxh3_64(&table))
        });
        assert_eq!(
            pins,
            [
                "4x4-zone-index-8 74cf86aa73a3fdb8",
                "5x5-zone-index-4 8c0696e7223e2b7f",
                "4x4-pattern-5-11e-0 8ae5f79035145f52",
                "5x5-pattern-4-66-0 0ade747729913c28",
                "4x4-paths-10 47ff420d48f3164d",
                "ranks-3_4_4_4 34b4ab716c21c077",
                "3x4-colours-stm-0aabbbcccddd-2_3_3_3-0 ad3f6c04f7ac5112",
                "3x4-colours-mtm-0aabbbcccddd-2_3_3_3-0 8028046ffc06b673",
                "ranks-2_3_2_3_2_3 84a9ee1dac01bacb",
                "3x4-colours-mtm-0abbccddeeff-1_2_2_2_2_2-0 836d6e82a405dfd1"
            ]
        );
    }

    #[test]
    fn a_name_that_no_table_can_have_is_refused() {
        let names = "ranks-9_9_9_9 ranks-1_2 1x5-paths-6 6x6-paths-6 4x4-paths-60 4x3-zone-index-4 4x4-zone-index-0 \
        4x4-zone-index-9 4x4-pattern-2-7-5 4x4-pattern-3-7-1 4x4-pattern-1-10000-0 4x7-pattern-8-1fe-0 \
        2x2-colours-stm-0aab-1_1_1_0-0 2x2-colours-stm-0abc-1_1_1_0-1 2x2-colours-stm-0ab-1_1_1_0-0 04x4-paths-6";
        assert_eq!(names.split_whitespace().find(|name| Spec::from_name(name).is_some()), None);
    }
}
