//! Every place that a piece of a small tray can be in, and how they make a key.
//!
//! A kind of several pieces has a bit for each of its places, so that their order does not show. A lone piece has a
//! field with the number of its place. Either way, a move is an exclusive or.

use std::ops::Range;

use crate::model::{Anchor, Floor, Kind, Move, Size, Tray};

pub(super) const MOST_PIECES: usize = 64;

pub(super) struct Places {
    /// Those that have a bit come first, in the order of their bits.
    pub all: Vec<Place>,
    /// For each kind, its part of `all`, in the order of the anchors.
    pub of_kinds: Vec<Range<usize>>,
    /// The bits that each stand for a place.
    pub set_bits: u32,
    pub fields: Vec<Field>,
    pub key_bits: u32,
    pub open_cells: u32,
}

pub(super) struct Place {
    pub kind: usize,
    pub anchor: Anchor,
    /// A bit for each open cell.
    pub cells: u128,
    pub code: u128,
    /// The place after each step.
    pub next: [Option<usize>; 4],
}

#[derive(Clone, Copy)]
pub(super) struct Field {
    pub kind: usize,
    pub shift: u32,
    pub bits: u32,
    pub first_place: usize,
}

impl Places {
    /// None unless the pieces are few, and the cells and the key each leave the top bit of 128 free.
    pub fn new(tray: &Tray) -> Option<Self> {
        let (size, floor) = (tray.size, Floor::new(tray));
        let open = Vec::from_iter((0..size.cells()).filter(|&cell| !tray.is_wall(cell)));
        if open.len() >= 128 || tray.pieces.len() > MOST_PIECES {
            return None;
        }
        let mut places = Places {
            all: Vec::new(),
            of_kinds: vec![0..0; tray.kinds.len()],
            set_bits: 0,
            fields: Vec::new(),
            key_bits: 0,
            open_cells: open.len() as u32,
        };
        // Pieces whose homes are close get fields side by side, from which patterns are cut.
        let turn = |kind: &Kind| (kind.pieces.len() == 1).then(|| band_order(size, kind, false));
        for (_, kind) in crate::model::sorted(tray.kinds.iter().map(turn).zip(0..).collect()) {
            let Kind { form, pieces, .. } = &tray.kinds[kind];
            let lane = form.lane(size, tray.start[pieces.start]);
            let anchors = open.iter().map(|&cell| cell as Anchor);
            let anchors =
                Vec::from_iter(anchors.filter(|&at| form.lane(size, at) == lane && floor.has_room(form, at)));
            let (first_place, shift, is_lone) = (places.all.len(), places.key_bits, pieces.len() == 1);
            let bits = if is_lone { anchors.len().next_power_of_two().ilog2() } else { anchors.len() as u32 };
            places.key_bits = Some(shift + bits).filter(|&bits| bits < 128)?;
            match is_lone {
                true => places.fields.push(Field { kind, shift, bits, first_place }),
                false => places.set_bits = places.key_bits,
            }
            let next = |anchor, way| {
                Some(first_place + anchors.binary_search(&form.stepped(size, anchor, way)?).ok()?)
            };
            places.all.extend(anchors.iter().zip(0..).map(|(&anchor, number): (_, u128)| Place {
                kind,
                anchor,
                cells: form.cells(anchor).map(|cell| 1 << open.partition_point(|&other| other < cell)).sum(),
                code: (if is_lone { number } else { 1 << number }) << shift,
                next: Move::ALL.map(|way| next(anchor, way)),
            }));
            places.of_kinds[kind] = first_place..places.all.len();
        }
        Some(places)
    }

    pub fn find(&self, kind: usize, anchor: Anchor) -> Option<usize> {
        let range = self.of_kinds[kind].clone();
        Some(range.start + self.all[range].binary_search_by_key(&anchor, |place| place.anchor).ok()?)
    }

    /// The image of each place in a reflection that changes neither the walls, the pieces nor the goal.
    pub fn mirror(&self, tray: &Tray) -> Option<Vec<usize>> {
        let (size, (width, height)) = (tray.size, (tray.size.width(), tray.size.height()));
        (0..if width == height { 5 } else { 3 }).find_map(|axis| {
            let image = |cell: usize| {
                let (row, column) = (size.row(cell), size.column(cell));
                let (up, back) = (height - 1 - row, width - 1 - column);
                let (row, column) = [(row, back), (up, column), (up, back), (column, row), (back, up)][axis];
                row * width + column
            };
            let sort = |cell: usize| std::mem::discriminant(&tray.goal.cells()[cell]);
            (0..size.cells())
                .all(|cell| sort(cell) == sort(image(cell)))
                .then(|| self.images(tray, &image))?
        })
    }

    fn images(&self, tray: &Tray, image: &dyn Fn(usize) -> usize) -> Option<Vec<usize>> {
        let mut images = vec![None; self.all.len()];
        for (kind, own) in tray.kinds.iter().zip(&self.of_kinds) {
            if images[own.start].is_some() {
                continue;
            }
            let as_kind = |(number, other): (usize, &Kind)| {
                let theirs = &self.of_kinds[number];
                let traits = |kind: &Kind| (kind.pieces.len(), kind.form.area(), kind.has_spare);
                let twin = |place: &Place| {
                    let cells = kind.form.cells(place.anchor).map(image);
                    let anchor = cells.clone().min()? as Anchor;
                    let twin = self.find(number, anchor)?;
                    let is_same = cells.clone().all(|cell| other.form.cells(anchor).any(|own| own == cell));
                    (is_same && kind.spots.contains(&place.anchor) == other.spots.contains(&anchor))
                        .then_some(twin)
                };
                (images[theirs.start].is_none() && theirs.len() == own.len() && traits(kind) == traits(other))
                    .then(|| self.all[own.clone()].iter().map(twin).collect::<Option<Vec<_>>>())?
            };
            let twins = tray.kinds.iter().enumerate().find_map(as_kind)?;
            own.clone()
                .zip(twins)
                .for_each(|(place, twin)| (images[place], images[twin]) = (Some(twin), Some(place)));
        }
        images.into_iter().collect()
    }
}

/// The turn of a kind's home on a walk through bands of two rows, or of two columns, to and fro.
pub(super) fn band_order(size: Size, kind: &Kind, by_columns: bool) -> usize {
    let Some(home) = kind.spots.first().map(|&home| usize::from(home)) else { return usize::MAX };
    let (across, along, length) = match by_columns {
        true => (size.column(home), size.row(home), size.height()),
        false => (size.row(home), size.column(home), size.width()),
    };
    let along = if across / 2 % 2 == 0 { along } else { length - 1 - along };
    (across / 2 * length + along) * 2 + across % 2
}
