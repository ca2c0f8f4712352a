//! Boards made to order.
//!
//! A seed gives the same boards in every release, so every draw, constant and order of choices in this
//! folder is fixed for ever. They may depend on the ChaCha stream and on true distances, and never on which
//! solution a search returns, on threads or on time.

mod depths;
mod error;
mod levels;
mod position;
mod sampling;
#[cfg(test)]
mod tests;

use std::ops::RangeInclusive;
use std::sync::atomic::AtomicU64;
use std::time::Duration;

use rustc_hash::FxHashSet;

use self::position::Position;
use self::sampling::Sampler;
use super::census::{self, CensusError, Decoder, TileSet};
use crate::model::{Board, Part, Shape, Target};
use crate::search::Generator;
use crate::solver::{Demand, Options, SolveError, Solver};
pub use depths::Difficulty;
pub use error::ScrambleError;

/// Which boards to make.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum ScrambleKind {
    /// Any solvable board, each as likely as any other.
    #[default]
    Solvable,
    /// Any unsolvable board, each as likely as any other.
    Unsolvable,
    /// Boards whose shortest solution is proved to have a length in this range.
    Distance(RangeInclusive<usize>),
    /// Boards in a named range of distances.
    Difficulty(Difficulty),
    /// Boards at the greatest distance.
    Hardest,
}

/// A board made to order.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Scramble {
    /// The board.
    pub board: Board,
    /// The length of its shortest solution, if a distance or a difficulty was asked for.
    pub distance: Option<usize>,
}

/// An endless, seeded sequence of boards; see [`Solver::scrambles`].
pub struct Scrambles {
    solver: Solver,
    set: TileSet,
    options: Options,
    plan: Plan,
    seed: u64,
    index: u64,
    /// A solved board, and the part of it that the boards fill.
    frame: Option<(Board, Part)>,
}

enum Plan {
    Solvable,
    Unsolvable,
    Distance { least: usize, most: usize, listing: Option<Listing> },
}

/// The boards of a census, by distance. Only the layers that may be drawn from are filled.
struct Listing {
    layers: Vec<Vec<u64>>,
    decode: Decoder,
}

impl Solver {
    /// Makes boards for `goal`. The same goal, kind, metric and seed give the same boards on every machine
    /// and in every release.
    ///
    /// The limits in `options` hold for each board, with 60 s by default. They decide whether a board is
    /// found, never which. Wildcards in the goal stand for the least numbers that it does not name.
    ///
    /// ```
    /// use tilewise::{Goal, Options, ScrambleKind, Size, Solver};
    ///
    /// let goal = Goal::Last.for_size(Size::new(3, 3)?)?;
    /// let boards = Solver::new().scrambles(&goal, ScrambleKind::Distance(20..=20), 7, &Options::new())?;
    /// for scramble in boards.take(3) {
    ///     assert_eq!(scramble?.distance, Some(20));
    /// }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn scrambles(
        &self,
        goal: &Target,
        kind: ScrambleKind,
        seed: u64,
        options: &Options,
    ) -> Result<Scrambles, ScrambleError> {
        goal.check_blank().map_err(|_| SolveError::OnlyForTiles { what: "a scramble from a goal alone" })?;
        let (options, set) = (with_a_limit(options), TileSet::new(goal));
        let mut scrambles = Scrambles {
            solver: self.clone(),
            set,
            options,
            plan: Plan::Solvable,
            seed,
            index: 0,
            frame: None,
        };
        scrambles.plan = match kind {
            ScrambleKind::Solvable => Plan::Solvable,
            ScrambleKind::Unsolvable if Position::can_be_unsolvable(&scrambles.set) => Plan::Unsolvable,
            ScrambleKind::Unsolvable => return Err(ScrambleError::AlwaysSolvable),
            ScrambleKind::Distance(range) => scrambles.plan_for(range)?,
            ScrambleKind::Difficulty(difficulty) => {
                scrambles.plan_for(difficulty.range(scrambles.depth()?))?
            }
            ScrambleKind::Hardest => {
                let greatest = match depths::ceiling(&scrambles.set, scrambles.options.metric) {
                    Some((greatest, true)) => greatest,
                    _ => scrambles.list(0..=0)?.layers.len() - 1,
                };
                scrambles.plan_for(greatest..=greatest)?
            }
        };
        Ok(scrambles)
    }

    /// As [`Solver::scrambles`], with the first `stages` of [`Options::method`], by default rows, left solved. The `kind` is
    /// solvable or unsolvable.
    pub fn scrambles_after(
        &self,
        stages: usize,
        goal: &Target,
        kind: ScrambleKind,
        seed: u64,
        options: &Options,
    ) -> Result<Scrambles, ScrambleError> {
        let conflict = |conflict| ScrambleError::from(SolveError::Method { conflict });
        if !matches!(kind, ScrambleKind::Solvable | ScrambleKind::Unsolvable) {
            return Err(conflict("keeps its stages only on random boards, and not at a distance"));
        }
        let plan = options.method.unwrap_or_default().stages_of(goal)?;
        let open = plan
            .into_iter()
            .nth(stages)
            .ok_or(conflict("has too few stages on this board to keep so many"))?
            .open;
        let solved = TileSet::new(goal).solved;
        let part = Target::new(open.size(), open.of(solved.cells())).expect("the blank's home stays open");
        Ok(Scrambles { frame: Some((solved, open)), ..self.scrambles(&part, kind, seed, options)? })
    }
}

fn with_a_limit(options: &Options) -> Options {
    let is_open_ended = options.nodes.is_some() || options.demand != Demand::Best;
    Options { time: options.time.or((!is_open_ended).then_some(Duration::from_secs(60))), ..options.clone() }
}

impl Scrambles {
    /// The first `count` boards that differ. Unless it is known how many there are, it gives up when new ones have long
    /// ceased to come.
    pub fn distinct(mut self, count: usize) -> Result<Vec<Scramble>, ScrambleError> {
        let population = self.population();
        if let Some(found) = population.filter(|&all| all < count) {
            return Err(ScrambleError::TooFew { found });
        }
        let (mut seen, mut boards, mut repeats) = (FxHashSet::default(), Vec::new(), 0);
        while boards.len() < count {
            if self.options.cancel.as_ref().is_some_and(crate::Cancel::is_cancelled) {
                return Err(ScrambleError::Stopped);
            } else if population.is_none() && repeats > 200 + 30 * boards.len() {
                return Err(ScrambleError::TooFew { found: boards.len() });
            }
            let scramble = self.next().expect("the sequence is endless")?;
            repeats += 1;
            if seen.insert(scramble.board.clone()) {
                boards.push(scramble);
                repeats = 0;
            }
        }
        Ok(boards)
    }

    fn population(&self) -> Option<usize> {
        self.set.task.shape.as_broad_rectangle().filter(|_| self.set.is_plain())?;
        match &self.plan {
            Plan::Distance { least, most, listing } => {
                let mut sizes = listing.as_ref()?.layers[*least..=*most].iter().map(Vec::len);
                sizes.try_fold(0, |sum, size| (size > 0).then_some(sum + size))
            }
            _ => (3..=self.set.size().cells()).try_fold(1, usize::checked_mul),
        }
    }

    fn framed(&self, scramble: Scramble) -> Scramble {
        let Some((solved, part)) = &self.frame else { return scramble };
        let mut cells = solved.cells().to_vec();
        part.cells().zip(scramble.board.cells()).for_each(|(cell, tile)| cells[cell] = tile.clone());
        Scramble { board: solved.rearranged(cells), ..scramble }
    }

    fn depth(&self) -> Result<usize, ScrambleError> {
        Ok(match depths::listed_from(&self.set, self.options.metric) {
            Some(0) => self.list(0..=0)?.layers.len() - 1,
            _ => depths::nominal_depth(&self.set, self.options.metric),
        })
    }

    fn plan_for(&self, range: RangeInclusive<usize>) -> Result<Plan, ScrambleError> {
        let (least, most) = range.into_inner();
        if least > most {
            return Err(ScrambleError::EmptyRange);
        }
        let too_far = |greatest| ScrambleError::TooFar { distance: least, greatest };
        let ceiling = depths::ceiling(&self.set, self.options.metric);
        if let Some((greatest, true)) = ceiling.filter(|&(ceiling, _)| least > ceiling) {
            return Err(too_far(greatest));
        }
        if let Some(first) =
            depths::listed_from(&self.set, self.options.metric).filter(|&first| first <= most)
        {
            let listing = self.list(first.max(least)..=most)?;
            let greatest = listing.layers.len() - 1;
            let plan = Plan::Distance { least, most: most.min(greatest), listing: Some(listing) };
            return if least > greatest { Err(too_far(greatest)) } else { Ok(plan) };
        }
        match ceiling {
            Some((ceiling, _)) if least > ceiling => {
                Err(ScrambleError::AboveCeiling { distance: least, ceiling })
            }
            Some((ceiling, _)) => Ok(Plan::Distance { least, most: most.min(ceiling), listing: None }),
            // The same draw must follow where `usize` has 32 bits.
            None => Ok(Plan::Distance { least, most: most.min(i32::MAX as usize).max(least), listing: None }),
        }
    }

    fn list(&self, wanted: RangeInclusive<usize>) -> Result<Listing, ScrambleError> {
        let nodes = AtomicU64::new(0);
        let budget = self.solver.budget(self.set.size(), &self.options, &nodes);
        let mut layers = vec![];
        let swept = census::sweep(&self.set, self.options.metric, budget, &mut |layer| {
            layers.push(if wanted.contains(&layer.depth) { layer.keys().collect() } else { vec![] });
        });
        match swept {
            Ok(decode) => Ok(Listing { layers, decode }),
            Err(CensusError::Stopped) => Err(ScrambleError::Stopped),
            Err(error) => Err(ScrambleError::Census(error)),
        }
    }

    fn make(&self, mut random: Generator) -> Result<Scramble, ScrambleError> {
        let set = &self.set;
        let unmeasured = |position: Position<'_>| Ok(Scramble { board: position.board(), distance: None });
        let (least, most, listing) = match &self.plan {
            Plan::Solvable => return unmeasured(Position::solvable(set, &mut random)),
            Plan::Unsolvable => return unmeasured(Position::shuffled_until(set, &mut random, false)),
            Plan::Distance { least, most, listing } => (*least, *most, listing),
        };
        let aim = least + random.below(most - least + 1);
        if let Some(listing) = listing.as_ref().filter(|listing| !listing.layers[aim].is_empty()) {
            let tiles = (listing.decode)(random.pick(&listing.layers[aim]));
            return Ok(Scramble { board: set.random_labels(&tiles, &mut random), distance: Some(aim) });
        }
        let (solver, options, nodes) = (&self.solver, &self.options, AtomicU64::new(0));
        let budget = solver.budget(set.size(), options, &nodes);
        let (position, distance) = Sampler { solver, set, options, budget, random, aim, least }.sample()?;
        Ok(Scramble { board: position.board(), distance: Some(distance) })
    }
}

impl TileSet {
    /// A board for these kinds of tile, with the tiles that the goal does not name in random order.
    fn random_labels(&self, tiles: &[crate::model::Tile], random: &mut Generator) -> Board {
        let mut cells = self.board(tiles).cells().to_vec();
        let is_unnamed = |cell: &crate::Cell| cell.label().is_some() && !self.goal.cells().contains(cell);
        let unnamed: Vec<usize> = (0..cells.len()).filter(|&cell| is_unnamed(&cells[cell])).collect();
        for last in (1..unnamed.len()).rev() {
            cells.swap(unnamed[last], random.pick(&unnamed[..=last]));
        }
        self.solved.rearranged(cells)
    }
}

impl Iterator for Scrambles {
    type Item = Result<Scramble, ScrambleError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.nth(0)
    }

    /// Skips boards without making them.
    fn nth(&mut self, skipped: usize) -> Option<Self::Item> {
        let index = self.index.wrapping_add(skipped as u64);
        self.index = index.wrapping_add(1);
        Some(self.make(Generator::new(self.seed, index)).map(|scramble| self.framed(scramble)))
    }
}
