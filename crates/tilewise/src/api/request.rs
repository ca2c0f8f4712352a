//! What a user asks for, whichever front end they use.

use super::error::Error;
use crate::model::{Board, Cell, Goal, Move, Puzzle, Rules, Slide, Target};
use crate::practice::{Scramble, ScrambleError, ScrambleKind};
use crate::solver::{Options, SolveError, Solver};
use crate::text::{Notation, ReadOptions, TextError};

/// The value of every option of [`SETTINGS`](super::SETTINGS).
#[derive(Clone, Debug, Default)]
pub struct Request {
    pub reading: ReadOptions,
    pub search: Options,
    pub style: Style,
    /// The kinds of scramble asked for, of which there should be at most one.
    pub kinds: Vec<ScrambleKind>,
    pub seed: Option<u64>,
    /// The pieces of a scramble, or the start of a census.
    pub board: Option<String>,
    /// The file that a front end loads into [`ReadOptions::whole`].
    pub whole: Option<std::path::PathBuf>,
    pub is_distinct: bool,
    /// The stages that a scramble leaves solved.
    pub kept_stages: usize,
    pub total_time: Option<std::time::Duration>,
}

/// How moves are written.
#[derive(Clone, Copy, Debug, Default)]
pub struct Style {
    pub notation: Notation,
    pub is_compact: bool,
}

impl Style {
    pub fn write(self, moves: &[Move], start: &Board) -> String {
        if self.is_compact {
            self.notation.write_compact(moves, start)
        } else {
            self.notation.write(moves, start)
        }
    }

    pub fn write_slides(self, slides: &[Slide], puzzle: &Puzzle) -> String {
        puzzle.slide_writer(self.is_compact)(slides)
    }

    /// The name of the notation for a board that has these [rules](Board::rules).
    pub fn name(self, rules: Option<Rules>) -> &'static str {
        if rules.is_some() { "pieces" } else { self.notation.name() }
    }
}

/// The pieces of Klotski's usual layout.
const CLASSIC: &str = "B A A C/B A A C/D F F E/D G H E/I . . J";

pub type Boards = Box<dyn Iterator<Item = Result<Scramble, ScrambleError>> + Send>;

impl Request {
    /// The [rules](Board::rules) of `puzzle`, or of the one that could not be read.
    pub fn rules(&self, puzzle: Option<&Puzzle>) -> Option<Rules> {
        puzzle
            .map_or(self.reading.has_pieces().then_some(self.reading.rules), |puzzle| puzzle.start().rules())
    }

    /// The puzzle that gives a scramble or a census its pieces: from the board, or else from the goal. None for tiles
    /// with one blank and no board.
    pub fn set(&self) -> Result<Option<Puzzle>, Error> {
        let reading = &self.reading;
        if let Some(board) = &self.board {
            return Ok(Some(reading.puzzle(board, None)?));
        } else if !reading.has_pieces() {
            return Ok(None);
        }
        let goal = reading.read_goal()?;
        let (size, cells) = match (&goal, reading.rules) {
            (Goal::Target(goal), _) if !goal.cells().contains(&Cell::Any) => {
                (goal.size(), goal.cells().to_vec())
            }
            (_, Rules::Klotski) => return Ok(Some(reading.puzzle(CLASSIC, None)?)),
            (Goal::Target(_), _) | (_, Rules::Blocks | Rules::RushHour) => return Err(Error::NoPieces),
            _ => {
                let size = reading.size.ok_or(Error::NoSize)?;
                let tiles = size.cells().saturating_sub(reading.blanks.unwrap_or(1)) as u32;
                let numbers = (1..=tiles).map(|number| Cell::Tile(number.into()));
                (size, numbers.chain(std::iter::repeat(Cell::Blank)).take(size.cells()).collect())
            }
        };
        let board = Board::of_pieces(size, cells, reading.rules).map_err(TextError::from)?;
        let solved = Board::of_pieces(
            size,
            goal.for_board(&board).map_err(TextError::from)?.cells().to_vec(),
            reading.rules,
        );
        // Its text is held to the options, as any other board's is.
        Ok(Some(reading.puzzle(&solved.map_err(TextError::from)?.to_string(), None)?))
    }

    /// The goal, and `count` boards for it.
    pub fn scrambles(
        &self,
        solver: &Solver,
        seed: u64,
        count: usize,
        options: &Options,
    ) -> Result<(Target, Boards), Error> {
        let set = self.set()?;
        let (goal, kind) = (
            set.as_ref().map_or_else(|| self.target(), |set| Ok(set.goal().clone()))?,
            self.scramble_kind()?,
        );
        if self.kept_stages > 0 && set.as_ref().is_some_and(|set| set.start().rules().is_some()) {
            return Err(SolveError::OnlyForTiles { what: "a method" }.into());
        }
        let Some(set) = set.filter(|_| self.kept_stages == 0) else {
            let boards = match self.kept_stages {
                0 => solver.scrambles(&goal, kind, seed, options)?,
                kept => solver.scrambles_after(kept, &goal, kind, seed, options)?,
            };
            return Ok(match self.is_distinct {
                true => (goal, Box::new(boards.distinct(count)?.into_iter().map(Ok))),
                false => (goal, Box::new(boards.take(count))),
            });
        };
        let levels = solver.levels(&set, kind, seed, count, options)?;
        let lack = (levels.len() < count).then_some(Err(ScrambleError::TooFew { found: levels.len() }));
        Ok((goal, Box::new(levels.into_iter().map(Ok).chain(lack))))
    }

    /// The start of a census. Blocks need no goal for one, and tiles no order.
    pub fn census_start(&self) -> Result<Option<Puzzle>, Error> {
        let mut request = self.clone();
        request.reading.any_labels = true;
        if self.reading.rules != Rules::Tiles && self.board.is_some() {
            request.reading.goal.get_or_insert("?".into());
        }
        request.set()
    }

    /// The goal of work that has no start.
    pub fn target(&self) -> Result<Target, Error> {
        match (self.reading.read_goal()?, self.reading.size) {
            (Goal::Target(target), _) => Ok(target),
            (named, size) => Ok(named.for_size(size.ok_or(Error::NoSize)?).map_err(TextError::from)?),
        }
    }

    /// The board that `moves` make of the goal.
    pub fn scrambled(&self, moves: &str) -> Result<Board, Error> {
        if let Some(set) = self.set()?.filter(|set| set.start().rules().is_some()) {
            let end = set.after_slides(&set.read_slides(moves)?).expect("they were played as they were read");
            return Ok(end.start().clone());
        }
        let goal = self.target()?;
        let solved = Board::new(goal.size(), goal.cells().to_vec()).map_err(TextError::from)?;
        let puzzle = Puzzle::new(solved, &goal.into()).map_err(TextError::from)?;
        Ok(puzzle.start().after(&self.style.notation.read(moves, &puzzle)?)?)
    }

    pub fn scramble_kind(&self) -> Result<ScrambleKind, Error> {
        if self.kinds.len() > 1 {
            Err(Error::SeveralKinds)
        } else {
            Ok(self.kinds.first().cloned().unwrap_or_default())
        }
    }
}

/// Divides the threads between `count` puzzles, or an unknown number. Returns how many to answer at once.
pub fn share_threads(options: &mut Options, count: Option<usize>) -> usize {
    let threads = options.thread_count();
    let at_once = count.unwrap_or(threads).clamp(1, threads);
    options.threads = Some(threads / at_once);
    at_once
}
