//! Numbers the sequences of up to 15 tiles in up to seven colours.
//!
//! A sequence is two planes of two bits a tile. The inner plane tells the first four colours apart; the outer
//! has 0 for those, and tells the rest apart. Its rank is `outer * inner sequences + inner`, where the inner
//! plane leaves out the tiles of the outer colours, and a plane's sequences are in numeric order.
//!
//! For each plane in use the table holds the rank of each low half among those with the same colours, then the
//! number of sequences before each high half.

use super::regions::choose;

pub(crate) const MOST_COLOURS: usize = 7;

/// How many tiles have each colour.
pub(crate) type Colours = [u8; MOST_COLOURS];
/// The same in one plane.
type Counts = [u8; 4];

/// The inner plane in the low half, and the outer in the high.
pub(crate) type Sequence = u64;
/// The lowest bit of each plane.
pub(crate) const BOTH_PLANES: Sequence = 1 << 32 | 1;

/// The sequence of one tile.
pub(crate) fn code(colour: u8) -> Sequence {
    if colour < 4 { colour.into() } else { u64::from(colour - 3) << 32 }
}

/// The inner plane's counts, and the outer's, which are all 0 if it is not in use.
pub(crate) fn planes([a, b, c, d, e, f, g]: Colours) -> [Counts; 2] {
    [[a, b, c, d], if e + f + g == 0 { [0; 4] } else { [a + b + c + d, e, f, g] }]
}

fn tiles(counts: Counts) -> usize {
    counts.iter().map(|&count| usize::from(count)).sum()
}

fn low_tiles(counts: Counts) -> usize {
    tiles(counts).div_ceil(2)
}

pub(crate) fn sequences(counts: Counts) -> u64 {
    let (mut left, mut sequences) = (tiles(counts), 1);
    for count in counts.map(usize::from) {
        sequences *= choose(left, count);
        left -= count;
    }
    sequences
}

fn counts_of(half: u32, tiles: usize) -> Counts {
    let mut counts = [0; 4];
    (0..tiles).for_each(|tile| counts[(half >> (2 * tile) & 3) as usize] += 1);
    counts
}

/// Every sequence of a plane, as high halves each with the low halves that complete it.
pub(crate) struct Halves {
    /// Low halves, grouped by their colours.
    pub lows: Vec<u32>,
    /// Each possible high half, shifted into place, with its span of `lows`.
    pub highs: Vec<(u32, std::ops::Range<usize>)>,
}

impl Halves {
    pub fn new(counts: Counts, most_low_tiles: usize) -> Self {
        let (low_tiles, high_tiles) =
            (tiles(counts).min(most_low_tiles), tiles(counts).saturating_sub(most_low_tiles));
        let mut lows: Vec<(Counts, u32)> =
            (0..1 << (2 * low_tiles)).map(|low| (counts_of(low, low_tiles), low)).collect();
        lows.sort_unstable();
        let completed = |high: u32| {
            let used = counts_of(high, high_tiles);
            let rest: Counts = std::array::from_fn(|colour| counts[colour].wrapping_sub(used[colour]));
            let span = lows.partition_point(|low| low.0 < rest)..lows.partition_point(|low| low.0 <= rest);
            (!span.is_empty()).then_some((high << (2 * low_tiles), span))
        };
        let highs = (0..1 << (2 * high_tiles)).filter_map(completed).collect();
        Halves { lows: lows.into_iter().map(|(_, low)| low).collect(), highs }
    }

    pub fn sequences(&self) -> impl Iterator<Item = u32> {
        self.highs.iter().flat_map(|(high, span)| self.lows[span.clone()].iter().map(move |low| high | low))
    }
}

fn planes_in_use(colours: Colours) -> impl Iterator<Item = Counts> {
    planes(colours).into_iter().filter(|&counts| tiles(counts) > 0)
}

fn numbers_of_plane(counts: Counts) -> usize {
    (1 << (2 * low_tiles(counts))) + (1 << (2 * (tiles(counts) - low_tiles(counts))))
}

pub(crate) fn bytes(colours: Colours) -> u64 {
    4 * planes_in_use(colours).map(numbers_of_plane).sum::<usize>() as u64
}

pub(crate) fn build(colours: Colours) -> Vec<u32> {
    planes_in_use(colours).flat_map(build_plane).collect()
}

fn build_plane(counts: Counts) -> Vec<u32> {
    let halves = Halves::new(counts, low_tiles(counts));
    let mut table = vec![0; numbers_of_plane(counts)];
    let (low_ranks, sequences_before) = table.split_at_mut(halves.lows.len());
    let mut before = 0;
    for (high, span) in halves.highs {
        sequences_before[(high >> (2 * low_tiles(counts))) as usize] = before;
        before += span.len() as u32;
        // The last low half of a group is ranked 0 only until the group has been done.
        if low_ranks[halves.lows[span.end - 1] as usize] == 0 {
            halves.lows[span].iter().zip(0..).for_each(|(&low, rank)| low_ranks[low as usize] = rank);
        }
    }
    table
}

#[derive(Clone, Copy)]
pub(crate) struct PlaneRanks<'a> {
    low_bits: u32,
    low_ranks: &'a [[u8; 4]],
    sequences_before: &'a [[u8; 4]],
}

impl<'a> PlaneRanks<'a> {
    fn new(counts: Counts, table: &'a [[u8; 4]]) -> Self {
        let low_bits = 2 * low_tiles(counts) as u32;
        let (low_ranks, sequences_before) = table.split_at(1 << low_bits);
        PlaneRanks { low_bits, low_ranks, sequences_before }
    }

    #[inline(always)]
    pub fn rank(&self, sequence: u32) -> u32 {
        u32::from_le_bytes(self.low_ranks[sequence as usize & self.low_ranks.len().wrapping_sub(1)])
            + u32::from_le_bytes(self.sequences_before[(sequence >> self.low_bits) as usize])
    }
}

/// A built index of sequences.
#[derive(Clone, Copy)]
pub(crate) struct Ranks<'a> {
    pub inner: PlaneRanks<'a>,
    outer: Option<PlaneRanks<'a>>,
    pub inner_sequences: u32,
}

impl<'a> Ranks<'a> {
    pub fn new(colours: Colours, table: &'a [u8]) -> Self {
        let [inner, outer] = planes(colours);
        let (inner_table, outer_table) = table.as_chunks().0.split_at(numbers_of_plane(inner));
        Ranks {
            inner: PlaneRanks::new(inner, inner_table),
            outer: (tiles(outer) > 0).then(|| PlaneRanks::new(outer, outer_table)),
            inner_sequences: sequences(inner) as u32,
        }
    }

    /// The least rank of the sequences with this outer plane.
    #[inline(always)]
    pub fn first_rank(&self, outer: u32) -> u32 {
        self.outer.map_or(0, |ranks| ranks.rank(outer) * self.inner_sequences)
    }

    #[inline(always)]
    pub fn rank(&self, sequence: Sequence) -> u32 {
        let (mut inner, outer) = (sequence as u32, (sequence >> 32) as u32);
        if self.outer.is_none() {
            return self.inner.rank(inner);
        }
        let mut gaps = outer_tiles(outer);
        while gaps != 0 {
            let before = !gaps & (gaps - 1);
            inner = inner & before | inner >> 2 & !before;
            gaps = (gaps & (gaps - 1)) >> 2;
        }
        self.first_rank(outer) + self.inner.rank(inner)
    }
}

/// The lower bit of each tile of an outer colour.
#[inline(always)]
pub(crate) fn outer_tiles(outer: u32) -> u32 {
    (outer | outer >> 1) & 0x5555_5555
}
