//! Numbers for the order of the tiles, read row by row and skipping the blank and the walls.
//!
//! A move along a row leaves that order alone. A move along a column carries one tile past the
//! tiles between its two places. Every numbering follows dictionary order.

use crate::model::Tile;

pub(crate) trait Numbering: Sync {
    /// One more than the greatest number.
    fn count(&self) -> u64;

    fn number(&self, order: &[Tile]) -> u64;

    fn order(&self, blank: usize, number: u64) -> Vec<Tile>;

    /// The change of number when the blank goes along its column, through these places in the order.
    fn along_column(&self, places: &[usize]) -> impl FnMut(u64) -> u64;
}

fn carry(order: &mut [Tile], from: usize, to: usize) {
    if to > from { order[from..to].rotate_right(1) } else { order[to..from].rotate_left(1) }
}

/// A single row or column, where the tiles stay in one of the orders that the goal allows.
pub(crate) struct FixedOrders(pub Vec<Vec<Tile>>);

impl Numbering for FixedOrders {
    fn count(&self) -> u64 {
        self.0.len() as u64
    }

    fn number(&self, order: &[Tile]) -> u64 {
        self.0.partition_point(|other| other[..] < *order) as u64
    }

    fn order(&self, _blank: usize, number: u64) -> Vec<Tile> {
        self.0[number as usize].clone()
    }

    fn along_column(&self, _places: &[usize]) -> impl FnMut(u64) -> u64 {
        |number| number
    }
}

/// Every order of tiles, some of which may be equal.
pub(crate) struct Arrangements {
    sorted: Vec<Tile>,
    count: u64,
}

impl Arrangements {
    /// The common logarithm of the number of orders, which may itself fit no type.
    pub fn magnitude(order: &[Tile]) -> f64 {
        Self::factors(order).map(|(tiles, equal)| (tiles as f64 / equal as f64).log10()).sum()
    }

    /// The number of orders, if it is small enough to compute with.
    pub fn count_of(order: &[Tile]) -> Option<u64> {
        let count = Self::factors(order)
            .try_fold(1u64, |count, (tiles, equal)| Some(count.checked_mul(tiles)? / equal))?;
        count.checked_mul(order.len() as u64).map(|_| count)
    }

    /// For each tile: how many tiles there are so far, and how many of those equal it.
    fn factors(order: &[Tile]) -> impl Iterator<Item = (u64, u64)> {
        let mut seen = vec![0; order.iter().max().map_or(0, |&kind| kind as usize + 1)];
        (1..).zip(order).map(move |(tiles, &kind)| {
            seen[kind as usize] += 1;
            (tiles, seen[kind as usize])
        })
    }

    pub fn new(order: &[Tile]) -> Option<Self> {
        let sorted = crate::model::sorted(order.to_vec());
        Some(Arrangements { sorted, count: Self::count_of(order)? })
    }

    /// Writes the order with this number. `rest` is scratch space.
    fn write(&self, mut number: u64, order: &mut Vec<Tile>, rest: &mut Vec<Tile>) {
        order.clear();
        rest.clone_from(&self.sorted);
        let mut count = self.count;
        while !rest.is_empty() {
            let kind = rest[(number * rest.len() as u64 / count) as usize];
            number -= Self::take(kind, rest, &mut count);
            order.push(kind);
        }
    }

    fn read(&self, order: &[Tile], rest: &mut Vec<Tile>) -> u64 {
        rest.clone_from(&self.sorted);
        let mut count = self.count;
        order.iter().map(|&kind| Self::take(kind, rest, &mut count)).sum()
    }

    /// Takes one tile from `rest`, which has `count` orders, and returns how many begin with a lesser tile.
    fn take(kind: Tile, rest: &mut Vec<Tile>, count: &mut u64) -> u64 {
        let lesser = rest.partition_point(|&other| other < kind);
        let equal = rest.partition_point(|&other| other <= kind) - lesser;
        let before = *count * lesser as u64 / rest.len() as u64;
        *count = *count * equal as u64 / rest.len() as u64;
        rest.remove(lesser + equal - 1);
        before
    }
}

impl Numbering for Arrangements {
    fn count(&self) -> u64 {
        self.count
    }

    fn number(&self, order: &[Tile]) -> u64 {
        self.read(order, &mut vec![])
    }

    fn order(&self, _blank: usize, number: u64) -> Vec<Tile> {
        let mut order = vec![];
        self.write(number, &mut order, &mut vec![]);
        order
    }

    fn along_column(&self, places: &[usize]) -> impl FnMut(u64) -> u64 {
        let (mut order, mut rest) = (vec![], vec![]);
        move |number| {
            self.write(number, &mut order, &mut rest);
            places.windows(2).for_each(|step| carry(&mut order, step[0], step[1]));
            self.read(&order, &mut rest)
        }
    }
}

/// The solvable half of the orders of distinct tiles.
///
/// Ranks `2n` and `2n + 1` differ by a swap of the last two tiles, so just one of them is solvable, and `n`
/// is its number. Written in the factorial base, a rank has one digit for each place, and a move changes
/// only the digits of the places that it disturbs: a small table holds the difference, and no board is
/// ever unpacked.
pub(crate) struct Permutations {
    all: Arrangements,
    /// For each cell of the blank: whether solvable orders are odd.
    is_odd: Vec<bool>,
    /// The parity of the digits of `rank % LOW_RANKS`, and of the digits above them.
    low_parity: Vec<bool>,
    high_parity: Vec<bool>,
}

const LOW_PLACES: u64 = 7;
const LOW_RANKS: u64 = 5040;

/// Whether the digits of `value` have an odd sum, when the lowest has base `base` and each next one more.
fn has_odd_digits(mut value: u64, mut base: u64) -> bool {
    let mut sum = 0;
    while value > 0 {
        sum += value % base;
        value /= base;
        base += 1;
    }
    sum % 2 == 1
}

impl Permutations {
    /// `colours` are those of the blank's places on a chessboard.
    pub fn new(colours: &[usize], all: Arrangements, goal: &[Tile], blank: usize) -> Self {
        let goal_is_odd = has_odd_digits(all.number(goal), 1);
        let swaps = |place: usize| colours[place] + colours[blank] + place + blank;
        Permutations {
            is_odd: (0..colours.len()).map(|place| goal_is_odd ^ (swaps(place) % 2 == 1)).collect(),
            low_parity: (0..LOW_RANKS).map(|low| has_odd_digits(low, 1)).collect(),
            high_parity: (0..=all.count / LOW_RANKS)
                .map(|high| has_odd_digits(high, LOW_PLACES + 1))
                .collect(),
            all,
        }
    }

    fn rank(&self, is_odd: bool, number: u64) -> u64 {
        let rank = 2 * number;
        let parity =
            self.low_parity[(rank % LOW_RANKS) as usize] ^ self.high_parity[(rank / LOW_RANKS) as usize];
        rank + u64::from(parity ^ is_odd)
    }

    fn step(&self, from: usize, to: usize) -> Step {
        let orders_from = |place: usize| (1..=(self.all.sorted.len() - place) as u64).product::<u64>();
        let (period, unit) = (orders_from(from.min(to)), orders_from(from.max(to)));
        let places = [from, to];
        let mut moved = self.all.along_column(&places);
        let changes = (0..period / unit).map(|digits| moved(digits * unit).wrapping_sub(digits * unit));
        Step { period: Divisor::new(period), unit: Divisor::new(unit), changes: changes.collect() }
    }
}

impl Numbering for Permutations {
    fn count(&self) -> u64 {
        self.all.count / 2
    }

    fn number(&self, order: &[Tile]) -> u64 {
        self.all.number(order) / 2
    }

    fn order(&self, blank: usize, number: u64) -> Vec<Tile> {
        self.all.order(blank, self.rank(self.is_odd[blank], number))
    }

    fn along_column(&self, places: &[usize]) -> impl FnMut(u64) -> u64 {
        let steps: Vec<Step> = places.windows(2).map(|step| self.step(step[0], step[1])).collect();
        let is_odd = self.is_odd[places[0]];
        move |number| steps.iter().fold(self.rank(is_odd, number), |rank, step| step.apply(rank)) / 2
    }
}

/// One move's change of rank, for each value of the digits worth from `unit` up to `period`.
struct Step {
    period: Divisor,
    unit: Divisor,
    changes: Vec<u64>,
}

impl Step {
    fn apply(&self, rank: u64) -> u64 {
        let digits = self.unit.quotient(rank) - self.period.quotient(rank) * self.changes.len() as u64;
        rank.wrapping_add(self.changes[digits as usize])
    }
}

/// Division by a multiplication, which is several times as fast.
struct Divisor {
    value: u64,
    reciprocal: u64,
}

impl Divisor {
    fn new(value: u64) -> Self {
        Divisor { value, reciprocal: u64::MAX / value }
    }

    fn quotient(&self, dividend: u64) -> u64 {
        let at_most_one_short = ((u128::from(dividend) * u128::from(self.reciprocal)) >> 64) as u64;
        at_most_one_short + u64::from(dividend - at_most_one_short * self.value >= self.value)
    }
}
