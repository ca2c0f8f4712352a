//! The moves that each piece would need if it were alone. A move shifts one piece, so their sum is a bound.

use crate::model::{Anchor, Floor, Form, Kind, Move, PieceMetric, Size, Tray};

/// The distance from a place that is no end, and has no way to one.
pub(crate) const CONFINED: u16 = u16::MAX;
/// Over all the tables of a puzzle.
const MOST_ENTRIES: usize = 1 << 21;

pub(crate) struct PieceDistances<'a> {
    tray: &'a Tray,
    metric: PieceMetric,
    of_kinds: Vec<Distance>,
}

enum Distance {
    Table(Vec<u16>),
    /// To this spot, through any walls.
    Straight(Anchor),
    Unknown,
}

impl<'a> PieceDistances<'a> {
    pub fn new(tray: &'a Tray, metric: PieceMetric) -> Self {
        let (floor, cells) = (Floor::new(tray), tray.size.cells());
        let (is_large, mut tables_left) = (tray.kinds.len() * cells > MOST_ENTRIES, MOST_ENTRIES / cells);
        let of_kind = |Kind { form, spots, has_spare, .. }: &Kind| match spots[..] {
            [spot] if is_large && !has_spare => Distance::Straight(spot),
            _ if tables_left == 0 => Distance::Unknown,
            _ => {
                tables_left -= 1;
                let anchors = (0..if *has_spare { cells } else { 0 }).map(|cell| cell as Anchor);
                let aside = anchors.filter(|&at| form.is_within(tray.size, at) && tray.is_aside(form, at));
                Distance::Table(distances_to(
                    spots.iter().copied().chain(aside).collect(),
                    form,
                    &floor,
                    metric,
                ))
            }
        };
        PieceDistances { tray, metric, of_kinds: tray.kinds.iter().map(of_kind).collect() }
    }

    /// From `anchor` to the nearest place where a piece of this kind may end.
    pub fn of(&self, kind: usize, anchor: Anchor) -> u16 {
        match self.of_kinds[kind] {
            Distance::Table(ref table) => table[usize::from(anchor)],
            Distance::Straight(spot) => {
                let apart = |line: fn(Size, usize) -> usize| {
                    line(self.tray.size, spot.into()).abs_diff(line(self.tray.size, anchor.into())) as u16
                };
                match (self.metric, apart(Size::row), apart(Size::column)) {
                    (PieceMetric::Step, rows, columns) => rows + columns,
                    (PieceMetric::Slide, rows, columns) => rows.min(1) + columns.min(1),
                    (PieceMetric::Piece, rows, columns) => (rows + columns).min(1),
                }
            }
            Distance::Unknown => 0,
        }
    }

    /// For each piece of `position`.
    pub fn each(&self, position: &[Anchor]) -> impl Iterator<Item = u16> {
        self.tray.pieces.iter().zip(position).map(|(piece, &anchor)| self.of(piece.kind, anchor))
    }

    pub fn sum(&self, position: &[Anchor]) -> u32 {
        self.each(position).map(u32::from).sum()
    }
}

/// For each anchor, the moves from there to the nearest of `ends`.
pub(crate) fn distances_to(ends: Vec<Anchor>, form: &Form, floor: &Floor, metric: PieceMetric) -> Vec<u16> {
    let (mut table, mut queue, mut next) = (vec![CONFINED; floor.is_free.len()], ends, 0);
    queue.iter().for_each(|&end| table[usize::from(end)] = 0);
    while let Some(&from) = queue.get(next) {
        let moves = if metric == PieceMetric::Piece { 1 } else { table[usize::from(from)] + 1 };
        for way in Move::ALL {
            let mut at = from;
            // A slide that meets a nearer place goes on from there.
            while let Some(to) = floor.stepped(form, at, way).filter(|&to| table[usize::from(to)] >= moves) {
                if std::mem::replace(&mut table[usize::from(to)], moves) == CONFINED {
                    queue.push(to);
                }
                if metric != PieceMetric::Slide {
                    break;
                }
                at = to;
            }
        }
        next += 1;
    }
    table
}
