//! The shapes of pieces, and how the cells of a board fall into them.

use super::{Axis, Cell, Geometry, Label, Move, PuzzleError, Rules, Shape, Size};

/// Where a piece is: its first cell in reading order.
pub(crate) type Anchor = u16;

/// A piece's shape on a board of some size, and the ways that it may go.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Form {
    /// Its cells, counted from the anchor.
    offsets: Vec<usize>,
    /// For each way, the cells that it reaches beyond its anchor.
    reach: [usize; 4],
    /// The only axis that it moves along.
    pub axis: Option<Axis>,
}

impl Form {
    /// The form of some `cells`, which are in order.
    fn new(size: Size, cells: &[usize]) -> Self {
        let (anchor, columns) = (cells[0], || cells.iter().map(|&cell| size.column(cell)));
        let (left, right) = (columns().min().unwrap_or(0), columns().max().unwrap_or(0));
        let below = size.row(cells[cells.len() - 1]) - size.row(anchor);
        let reach = [0, below, size.column(anchor) - left, right - size.column(anchor)];
        Form { offsets: cells.iter().map(|cell| cell - anchor).collect(), reach, axis: None }
    }

    pub fn area(&self) -> usize {
        self.offsets.len()
    }

    /// The columns and rows of the least frame round it.
    pub fn extent(&self) -> (usize, usize) {
        (self.reach[2] + 1 + self.reach[3], self.reach[1] + 1)
    }

    pub fn cells(&self, anchor: Anchor) -> impl Iterator<Item = usize> + Clone {
        self.offsets.iter().map(move |offset| usize::from(anchor) + offset)
    }

    /// The cells between it and the edge of the board; negative if it juts out.
    fn margin(&self, size: Size, anchor: Anchor, way: Move) -> isize {
        let (row, column) = (size.row(anchor.into()), size.column(anchor.into()));
        let room = [row, size.height() - 1 - row, column, size.width() - 1 - column];
        room[way as usize] as isize - self.reach[way as usize] as isize
    }

    pub fn is_within(&self, size: Size, anchor: Anchor) -> bool {
        Move::ALL.into_iter().all(|way| self.margin(size, anchor, way) >= 0)
    }

    /// Its anchor after one step on an empty board.
    pub fn stepped(&self, size: Size, anchor: Anchor, way: Move) -> Option<Anchor> {
        let may_go = self.axis.is_none_or(|axis| axis == way.axis()) && self.margin(size, anchor, way) > 0;
        may_go.then(|| anchor.wrapping_add_signed(size.stride(way) as i16))
    }

    /// The row or column that it cannot leave.
    pub fn lane(&self, size: Size, anchor: Anchor) -> Option<usize> {
        self.axis.map(|axis| [Size::column, Size::row][axis as usize](size, anchor.into()))
    }
}

/// A piece as a board or a goal shows it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Shown {
    pub label: Label,
    pub anchor: Anchor,
    pub form: Form,
}

impl Shown {
    /// The pieces among `cells`, in reading order. Each cell whose label `is_loose` is one.
    pub fn all(size: Size, cells: &[Cell], rules: Rules, is_loose: &dyn Fn(&Label) -> bool) -> Vec<Shown> {
        let (frame, mut is_taken) = (Geometry::new(size), vec![false; cells.len()]);
        let mut pieces = Vec::new();
        for (anchor, cell) in cells.iter().enumerate() {
            let Some(label) = cell.label().filter(|_| !is_taken[anchor]) else { continue };
            let (mut own, mut next) = (vec![anchor], usize::from(is_loose(label)));
            while let Some(&from) = own.get(next) {
                let joins = |to: &usize| {
                    *to > anchor && cells[*to] == *cell && !std::mem::replace(&mut is_taken[*to], true)
                };
                own.extend(frame.neighbours(from).map(|(_, to)| to).filter(joins));
                next += 1;
            }
            let mut form = Form::new(size, &super::sorted(own));
            let length = if form.extent().0 > 1 { Axis::Horizontal } else { Axis::Vertical };
            form.axis = (rules == Rules::RushHour).then_some(length);
            pieces.push(Shown { label: label.clone(), anchor: anchor as Anchor, form });
        }
        pieces
    }

    /// The pieces of a start, unless the `rules` forbid one.
    pub fn of_start(size: Size, cells: &[Cell], rules: Rules) -> Result<Vec<Shown>, PuzzleError> {
        let pieces = Shown::all(size, cells, rules, &|label| rules.is_loose(label));
        let is_single =
            |label: &Label| pieces.iter().any(|piece| piece.label == *label && piece.form.area() == 1);
        for piece in &pieces {
            let ((width, height), area) = (piece.form.extent(), piece.form.area());
            let (label, (row, column)) = (piece.label.clone(), size.place(piece.anchor.into()));
            let is_allowed = match rules {
                Rules::Klotski => width.max(height) <= 2 && area == width * height,
                Rules::RushHour => width.min(height) == 1 && area > 1,
                Rules::Tiles | Rules::Blocks => true,
            };
            if !is_allowed {
                return Err(PuzzleError::ForbiddenShape { label, row, column, rules });
            }
            if rules == Rules::Klotski && area > 1 && is_single(&label) {
                return Err(PuzzleError::DoubtfulPiece { label, row, column });
            }
        }
        Ok(pieces)
    }
}
