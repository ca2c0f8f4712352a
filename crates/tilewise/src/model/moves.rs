/// One tile's move, named by the way the blank goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[repr(u8)]
pub enum Move {
    /// The blank changes places with the tile above it.
    Up,
    /// The blank changes places with the tile below it.
    Down,
    /// The blank changes places with the tile on its left.
    Left,
    /// The blank changes places with the tile on its right.
    Right,
}

impl Move {
    /// The four moves; `ALL[step as usize]` is `step`.
    pub const ALL: [Move; 4] = [Move::Up, Move::Down, Move::Left, Move::Right];

    /// The move that undoes this one, which is also the way the tile goes.
    pub fn opposite(self) -> Move {
        Move::ALL[self as usize ^ 1]
    }

    /// `U`, `D`, `L` or `R`.
    pub fn letter(self) -> char {
        ['U', 'D', 'L', 'R'][self as usize]
    }

    #[cfg(feature = "text")]
    pub(crate) fn from_letter(letter: char) -> Option<Move> {
        Move::ALL.into_iter().find(|step| step.letter() == letter)
    }

    pub(crate) fn axis(self) -> Axis {
        Axis::BOTH[self as usize / 2]
    }
}

/// One move of either metric: the blank goes `count` cells one way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Run {
    pub step: Move,
    pub count: u8,
}

impl Run {
    /// The run of some equal `steps`, as [`Metric::split`] gives them.
    pub fn of(steps: &[Move]) -> Run {
        Run { step: steps[0], count: steps.len() as u8 }
    }

    pub fn steps(self) -> impl Iterator<Item = Move> {
        std::iter::repeat_n(self.step, self.count.into())
    }

    pub fn reversed(self) -> Run {
        Run { step: self.step.opposite(), ..self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Axis {
    Vertical,
    Horizontal,
}

impl Axis {
    pub(crate) const BOTH: [Axis; 2] = [Axis::Vertical, Axis::Horizontal];

    pub(crate) fn other(self) -> Axis {
        Axis::BOTH[self as usize ^ 1]
    }
}

/// How the length of a solution is counted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Metric {
    /// Every tile moved counts (`stm`).
    #[default]
    SingleTile,
    /// Each longest run in one direction counts once (`mtm`).
    MultiTile,
}

impl Metric {
    const NAMES: [&str; 2] = ["stm", "mtm"];

    pub(crate) const ALL: [Metric; 2] = [Metric::SingleTile, Metric::MultiTile];
    /// The length of `moves` in this metric.
    ///
    /// ```
    /// use tilewise::{Metric, Move::*};
    /// assert_eq!(Metric::SingleTile.length(&[Up, Up, Left]), 3);
    /// assert_eq!(Metric::MultiTile.length(&[Up, Up, Left]), 2);
    /// ```
    pub fn length(self, moves: &[Move]) -> usize {
        match self {
            Metric::SingleTile => moves.len(),
            Metric::MultiTile => self.split(moves).count(),
        }
    }

    /// Cuts `moves` into the pieces that count as one each.
    pub fn split(self, moves: &[Move]) -> impl Iterator<Item = &[Move]> {
        moves.chunk_by(move |first, second| self == Metric::MultiTile && first == second)
    }

    /// How many tiles a shortest solution may move by `step` as its next move after `last`.
    pub(crate) fn longest_run(self, last: Option<Move>, step: Move) -> usize {
        match self {
            Metric::SingleTile => usize::from(last != Some(step.opposite())),
            Metric::MultiTile if last.map(Move::axis) == Some(step.axis()) => 0,
            Metric::MultiTile => usize::MAX,
        }
    }

    /// `stm` or `mtm`.
    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }
}
