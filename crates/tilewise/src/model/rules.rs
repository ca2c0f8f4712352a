//! What a piece is, and what counts as one move of it.

use super::{Label, Move, Size};

/// How the cells of a board make pieces, and how those move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rules {
    /// Every cell is a tile.
    #[default]
    Tiles,
    /// Cells with one label that share an edge are one rigid piece.
    Blocks,
    /// Blocks of at most 2x2, where each 卒 or 兵 is a piece. The usual goal has the 2x2 piece at the middle of the
    /// bottom edge.
    Klotski,
    /// Blocks that move only along their length. The usual goal has car `A` at the right edge.
    RushHour,
}

impl Rules {
    pub(crate) const NAMES: [&str; 4] = ["tiles", "blocks", "klotski", "rush-hour"];
    #[doc(hidden)]
    pub const ALL: [Rules; 4] = [Rules::Tiles, Rules::Blocks, Rules::Klotski, Rules::RushHour];

    /// `tiles`, `blocks`, `klotski` or `rush-hour`.
    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    /// The metric that applies when none is chosen.
    pub fn usual_metric(self) -> PieceMetric {
        match self {
            Rules::Tiles => PieceMetric::Step,
            Rules::Blocks | Rules::Klotski => PieceMetric::Piece,
            Rules::RushHour => PieceMetric::Slide,
        }
    }

    /// Whether each cell with this label is a piece, whatever it touches.
    pub(crate) fn is_loose(self, label: &Label) -> bool {
        self == Rules::Tiles || self == Rules::Klotski && label.is_soldier()
    }
}

impl Label {
    pub(crate) fn is_soldier(&self) -> bool {
        matches!(self.word(), Some("卒" | "兵" | "小卒" | "小兵" | "士兵"))
    }
}

/// How the moves of blocks, or of tiles among several blanks, are counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PieceMetric {
    /// One piece, one cell.
    Step,
    /// One piece, any distance in one direction.
    Slide,
    /// One piece, along any path.
    Piece,
}

impl PieceMetric {
    #[doc(hidden)]
    pub const ALL: [PieceMetric; 3] = [PieceMetric::Step, PieceMetric::Slide, PieceMetric::Piece];

    /// `step`, `slide` or `piece`.
    pub fn name(self) -> &'static str {
        ["step", "slide", "piece"][self as usize]
    }

    /// The same steps on a board of `size`, with a slide for each move of this metric.
    pub fn regroup(self, size: Size, slides: &[Slide]) -> Vec<Slide> {
        let (mut moves, mut end): (Vec<Slide>, _) = (Vec::new(), None);
        for slide in slides {
            for ((cell, next), &way) in slide.steps(size).zip(&slide.path) {
                let goes_on = |last: &&mut Slide| match self {
                    PieceMetric::Step => false,
                    PieceMetric::Slide => last.path[0] == way,
                    PieceMetric::Piece => true,
                };
                match moves.last_mut().filter(|_| end == Some(cell)).filter(goes_on) {
                    Some(last) => last.path.push(way),
                    None => moves.push(Slide::new(slide.piece.clone(), cell, vec![way])),
                }
                end = Some(next);
            }
        }
        moves
    }
}

/// A move of one piece.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Slide {
    /// The piece's label.
    pub piece: Label,
    /// The index of its first cell in reading order, before the move.
    pub cell: usize,
    /// The way that the piece itself goes, a cell at a time.
    pub path: Vec<Move>,
}

impl Slide {
    /// The move of the piece whose first cell is `cell`.
    pub fn new(piece: Label, cell: usize, path: Vec<Move>) -> Self {
        Slide { piece, cell, path }
    }

    /// The piece's first cell before and after each step.
    pub(crate) fn steps(&self, size: Size) -> impl Iterator<Item = (usize, usize)> {
        self.path.iter().scan(self.cell, move |cell, &way| {
            let next = cell.wrapping_add_signed(size.stride(way));
            Some((std::mem::replace(cell, next), next))
        })
    }

    pub(crate) fn end(&self, size: Size) -> usize {
        self.steps(size).last().map_or(self.cell, |(_, end)| end)
    }

    pub(crate) fn reversed(&self, size: Size) -> Slide {
        let path = self.path.iter().rev().map(|way| way.opposite()).collect();
        Slide::new(self.piece.clone(), self.end(size), path)
    }
}
