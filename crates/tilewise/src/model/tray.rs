//! A puzzle of pieces as the engines see it: kinds of equal pieces, and the spots that the goal names.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::{Anchor, Board, Cell, Form, Label, PuzzleError, Rules, Shown, Size, Target};

/// Pieces that the goal does not tell apart.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Kind {
    pub form: Form,
    /// Their numbers.
    pub pieces: Range<usize>,
    /// Where the goal wants, or would take, one of them; in order.
    pub spots: Vec<Anchor>,
    /// Whether one of them may end on no spot.
    pub has_spare: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Piece {
    pub label: Label,
    pub kind: usize,
}

/// A *position* is the anchor of each piece. Single cells that the goal does not name are the last kind.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Tray {
    pub size: Size,
    pub rules: Rules,
    pub kinds: Vec<Kind>,
    pub pieces: Vec<Piece>,
    pub start: Vec<Anchor>,
    pub goal: Target,
    /// The pieces that the goal shows.
    pub spots: Vec<Shown>,
    /// One of those, of which the start has too few.
    pub lacking: Option<Label>,
}

/// How many pieces of some sort the start has, and the spots for them.
#[derive(Default)]
struct Supply {
    pieces: usize,
    spots: Vec<Anchor>,
}

impl Tray {
    pub fn new(start: &Board, goal: &Target, rules: Rules) -> Result<Self, PuzzleError> {
        Tray::of(&Shown::of_start(start.size(), start.cells(), rules)?, goal, rules)
    }

    /// The walls are those of `goal`.
    pub fn of(shown: &[Shown], goal: &Target, rules: Rules) -> Result<Self, PuzzleError> {
        let size = goal.size();
        let mut areas: FxHashMap<&Label, usize> = FxHashMap::default();
        // Without a label: all the pieces of a form, and the spots that take any of them.
        let mut supplies: FxHashMap<(&Form, Option<&Label>), Supply> = FxHashMap::default();
        for Shown { label, form, .. } in shown {
            let largest = areas.entry(label).or_default();
            *largest = form.area().max(*largest);
            [Some(label), None]
                .into_iter()
                .for_each(|label| supplies.entry((form, label)).or_default().pieces += 1);
        }
        let is_loose = |label: &Label| rules.is_loose(label) || areas.get(label) == Some(&1);
        let spots = Shown::all(size, goal.cells(), rules, &is_loose);
        let (mut wanted, mut lacking) = (FxHashMap::<&Form, usize>::default(), None);
        for Shown { label, form, anchor } in &spots {
            let name = Some(label).filter(|label| rules == Rules::Tiles || areas.contains_key(label));
            let supply = supplies.entry((form, name)).or_default();
            if areas.contains_key(label) && supply.pieces == 0 {
                let (row, column) = size.place((*anchor).into());
                return Err(PuzzleError::ShapeInGoal { label: label.clone(), row, column });
            }
            supply.spots.push(*anchor);
            let (is_short, count) = (supply.spots.len() > supply.pieces, wanted.entry(form).or_default());
            *count += 1;
            if is_short || supplies.get(&(form, None)).is_none_or(|all| all.pieces < *count) {
                lacking.get_or_insert_with(|| label.clone());
            }
        }
        let mut numbers = FxHashMap::default();
        let mut order = Vec::new();
        for (index, Shown { label, form, anchor }) in shown.iter().enumerate() {
            let name = Some(label).filter(|&label| !supplies[&(form, Some(label))].spots.is_empty());
            let next = numbers.len();
            let number = *numbers.entry((form, name, form.lane(size, *anchor))).or_insert(next);
            order.push((if name.is_none() && form.area() == 1 { usize::MAX } else { number }, index));
        }
        let (mut kinds, mut pieces, mut start) = (Vec::new(), Vec::new(), Vec::new());
        for members in super::sorted(order).chunk_by(|one, other| one.0 == other.0) {
            let Shown { label, form, .. } = &shown[members[0].1];
            let [own, all] = [Some(label), None].map(|label| &supplies[&(form, label)]);
            let first = pieces.len();
            for &(_, index) in members {
                pieces.push(Piece { label: shown[index].label.clone(), kind: kinds.len() });
                start.push(shown[index].anchor);
            }
            kinds.push(Kind {
                form: form.clone(),
                pieces: first..pieces.len(),
                spots: super::sorted([&own.spots[..], &all.spots].concat()),
                has_spare: own.pieces > own.spots.len()
                    && all.pieces > wanted.get(form).copied().unwrap_or(0),
            });
        }
        Ok(Tray { size, rules, kinds, pieces, start, goal: goal.clone(), spots, lacking })
    }

    pub fn kind(&self, piece: usize) -> &Kind {
        &self.kinds[self.pieces[piece].kind]
    }

    pub fn shown(&self, piece: usize, anchor: Anchor) -> Shown {
        Shown { label: self.pieces[piece].label.clone(), anchor, form: self.kind(piece).form.clone() }
    }

    pub fn is_wall(&self, cell: usize) -> bool {
        self.goal.cells()[cell] == Cell::Wall
    }

    pub fn blanks(&self) -> usize {
        let covered: usize = self.kinds.iter().map(|kind| kind.form.area() * kind.pieces.len()).sum();
        (0..self.size.cells()).filter(|&cell| !self.is_wall(cell)).count() - covered
    }

    pub fn blanks_in_goal(&self) -> usize {
        self.goal.cells().iter().filter(|cell| **cell == Cell::Blank).count()
    }

    pub fn has_only_tiles(&self) -> bool {
        self.kinds.iter().all(|kind| kind.form.area() == 1)
    }

    /// Whether a piece there covers only cells for which the goal asks nothing.
    pub fn is_aside(&self, form: &Form, anchor: Anchor) -> bool {
        form.cells(anchor).all(|cell| self.goal.cells()[cell] == Cell::Any)
    }

    /// Pieces that the end of `position` leaves out count as aside.
    pub fn is_goal(&self, position: &[Anchor]) -> bool {
        let mut filled = 0;
        let may_end = |(piece, anchor): (usize, &Anchor)| {
            let kind = self.kind(piece);
            let is_home = kind.spots.binary_search(anchor).is_ok();
            filled += usize::from(is_home);
            is_home || self.is_aside(&kind.form, *anchor)
        };
        position.iter().enumerate().all(may_end) && filled == self.spots.len()
    }

    /// Puts equal pieces in the order of their anchors, so that each position is written in one way.
    pub fn normalize(&self, position: &mut [Anchor]) {
        self.kinds.iter().for_each(|kind| position[kind.pieces.clone()].sort_unstable());
    }

    pub fn cells(&self, position: &[Anchor]) -> Vec<Cell> {
        let ground = |cell| if self.is_wall(cell) { Cell::Wall } else { Cell::Blank };
        let mut cells = Vec::from_iter((0..self.size.cells()).map(ground));
        for (piece, &anchor) in position.iter().enumerate() {
            let tile = Cell::Tile(self.pieces[piece].label.clone());
            self.kind(piece).form.cells(anchor).for_each(|cell| cells[cell] = tile.clone());
        }
        cells
    }
}
