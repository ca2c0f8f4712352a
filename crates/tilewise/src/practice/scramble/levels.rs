//! Distinct levels for a set of pieces.
//!
//! Where they are few enough, all positions are listed backwards from all that meet the goal, and those with the least
//! seeded hashes are taken. Otherwise each level lies on a seeded walk from the goal.

use std::collections::BinaryHeap;
use std::ops::RangeInclusive;
use std::sync::atomic::AtomicU64;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Scramble, ScrambleError, ScrambleKind, with_a_limit};
use crate::model::{Anchor, Game, Label, Packings, PieceMetric, Puzzle, Shape, Shown, Tray};
use crate::practice::census::CensusError;
use crate::search::{Budget, Generator, Limit};
use crate::solver::{Demand, Options, SolveError, Solver};

/// More positions than these are listed only in search of the hardest.
const MOST_LISTED: usize = 4_000_000;
const MOST_TRIES: u64 = 400_000_000;
/// The depth that the difficulties divide, for a set that is too large to list.
const NOMINAL_DEPTH: usize = 24;
const LONGEST_WALK: usize = 20_000;
/// So many levels in a row that are not new end the search for more.
const MOST_REPEATS: usize = 200;

type Position = Vec<Anchor>;

impl Solver {
    /// Makes `count` distinct starts that reach the goal of `set`, with its pieces and walls; or fewer, if no more are
    /// found. Cars keep their lanes. The same set, kind, metric and seed give the same levels on every machine and in
    /// every release, and a greater count adds to their end. Limits are those of [`Solver::scrambles`].
    ///
    /// ```
    /// use tilewise::{Options, ReadOptions, Rules, ScrambleKind, Solver};
    ///
    /// let mut reading = ReadOptions::new();
    /// reading.rules = Rules::Klotski;
    /// let classic = reading.puzzle("B A A C/B A A C/D F F E/D G H E/I . . J", None)?;
    /// let levels = Solver::new().levels(&classic, ScrambleKind::Distance(40..=40), 7, 3, &Options::new())?;
    /// assert!(levels.len() == 3 && levels.iter().all(|level| level.distance == Some(40)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn levels(
        &self,
        set: &Puzzle,
        kind: ScrambleKind,
        seed: u64,
        count: usize,
        options: &Options,
    ) -> Result<Vec<Scramble>, ScrambleError> {
        let Some(tray) = set.tray() else {
            let mut boards = self.scrambles(set.goal(), kind, seed, options)?;
            return distinct(count, |_| boards.next().expect("they are endless").map(Some));
        };
        let (options, set) = (&with_a_limit(options), &with_own_labels(set, tray));
        let tray = set.tray().expect("it has the same pieces");
        let maker = Maker {
            solver: self,
            set,
            tray,
            metric: options.metric_under(tray.rules)?,
            options,
            seed,
            count,
        };
        let is_open =
            tray.has_only_tiles() && set.start().shape.as_rectangle().is_some() && !tray.size.is_line();
        let range = match kind {
            _ if !set.is_solvable() => return Err(ScrambleError::NoGoalPosition),
            ScrambleKind::Unsolvable => {
                return Err(SolveError::OnlyForTiles { what: "an unsolvable scramble" }.into());
            }
            // Two blanks can put tiles in any order.
            ScrambleKind::Solvable if is_open && tray.blanks() > 1 => {
                return maker.each(|random| Ok((maker.shuffled(random), None)));
            }
            ScrambleKind::Solvable => {
                let walked = |random: &mut Generator| Ok((maker.walked(random)?, None));
                return maker.listed(1..=usize::MAX, MOST_LISTED)?.map_or_else(|| maker.each(walked), Ok);
            }
            ScrambleKind::Distance(range) if range.is_empty() => return Err(ScrambleError::EmptyRange),
            ScrambleKind::Distance(range) => range,
            ScrambleKind::Difficulty(difficulty) => {
                difficulty.range(maker.depth(MOST_LISTED)?.unwrap_or(NOMINAL_DEPTH))
            }
            ScrambleKind::Hardest => {
                let depth = maker.depth(usize::MAX)?.ok_or(ScrambleError::Stopped)?;
                return maker.listed(depth..=depth, usize::MAX)?.ok_or(ScrambleError::Stopped);
            }
        };
        let sampled = |random: &mut Generator| {
            let aim = range.start() + random.below((range.end() - range.start()).min(LONGEST_WALK) + 1);
            Ok((maker.at_distance(aim, random)?, Some(aim)))
        };
        maker.listed(range.clone(), MOST_LISTED)?.map_or_else(|| maker.each(sampled), Ok)
    }
}

/// Up to `count` levels whose boards differ. `make` gives none for a level that cannot serve.
fn distinct(
    count: usize,
    mut make: impl FnMut(u64) -> Result<Option<Scramble>, ScrambleError>,
) -> Result<Vec<Scramble>, ScrambleError> {
    let (mut levels, mut seen, mut index, mut repeats) = (Vec::new(), FxHashSet::default(), 0, 0);
    while levels.len() < count && repeats < MOST_REPEATS {
        let new = make(index)?.filter(|level| seen.insert(level.board.clone()));
        (index, repeats) = (index + 1, if new.is_some() { 0 } else { repeats + 1 });
        levels.extend(new);
    }
    Ok(levels)
}

/// Blocks with one label would be read as one where they touch, so those that the goal does not name get numbers.
fn with_own_labels(set: &Puzzle, tray: &Tray) -> Puzzle {
    let (mut own, mut counts) = (tray.clone(), FxHashMap::<Label, usize>::default());
    tray.pieces.iter().for_each(|piece| *counts.entry(piece.label.clone()).or_default() += 1);
    counts.extend(tray.spots.iter().map(|spot| (spot.label.clone(), 1)));
    let mut numbers = 1..;
    for piece in
        own.pieces.iter_mut().filter(|piece| counts[&piece.label] > 1 && !tray.rules.is_loose(&piece.label))
    {
        let mut numbered =
            numbers.by_ref().map(|number: usize| Label::new(&format!("{}{number}", piece.label)));
        piece.label = numbered.find(|label| !counts.contains_key(label)).expect("numbers never end");
    }
    set.with_tray(own)
}

struct Maker<'a> {
    solver: &'a Solver,
    set: &'a Puzzle,
    tray: &'a Tray,
    metric: PieceMetric,
    options: &'a Options,
    seed: u64,
    count: usize,
}

impl Maker<'_> {
    /// The level for a normalized `position`, unless its text would be read as other pieces.
    fn level(&self, position: &[Anchor], distance: Option<usize>) -> Option<Scramble> {
        let cells = self.tray.cells(position);
        let pieces = Shown::of_start(self.tray.size, &cells, self.tray.rules).ok()?;
        (pieces.len() == position.len())
            .then(|| Scramble { board: self.set.start().rearranged(cells), distance })
    }

    /// Shows `visit` each depth up to `last`, and returns the greatest; none if there are more than `most` positions.
    fn sweep(
        &self,
        (last, most): (usize, usize),
        visit: &mut dyn FnMut(usize, &mut dyn Iterator<Item = Position>),
    ) -> Result<Option<usize>, ScrambleError> {
        let nodes = AtomicU64::new(0);
        let budget = self.solver.budget(self.tray.size, self.options, &nodes);
        // Large positions cost more.
        let (tries, most) = if most == usize::MAX {
            (u64::MAX, most)
        } else {
            (MOST_TRIES, most / self.tray.pieces.len().div_ceil(32).max(1))
        };
        let mut goals = Packings::new(self.tray, tries);
        match goals.by_ref().take(most).take_while(|_| !budget.is_spent()).count() {
            _ if budget.is_spent() => return Err(ScrambleError::Stopped),
            count if count == most || goals.tries_left == 0 => return Ok(None),
            0 => return Err(ScrambleError::NoGoalPosition),
            _ => {}
        }
        let (mut counted, mut greatest) = (0, 0);
        let swept = Solver::each_depth(
            (self.tray, self.metric),
            &mut Packings::new(self.tray, tries),
            budget,
            &mut |layer| {
                (counted, greatest) = (counted + layer.count, layer.depth);
                visit(layer.depth, layer.positions);
                counted <= most && layer.depth < last
            },
        );
        match swept {
            Ok(()) => Ok((counted <= most).then_some(greatest)),
            Err(Limit::Memory) => Err(ScrambleError::Census(CensusError::Full { counted: counted as u64 })),
            Err(_) => Err(ScrambleError::Stopped),
        }
    }

    fn depth(&self, most: usize) -> Result<Option<usize>, ScrambleError> {
        self.sweep((usize::MAX, most), &mut |_, _| {})
    }

    fn listed(
        &self,
        range: RangeInclusive<usize>,
        most: usize,
    ) -> Result<Option<Vec<Scramble>>, ScrambleError> {
        let mut least = BinaryHeap::new();
        let greatest = self.sweep((*range.end(), most), &mut |depth, positions| {
            for mut position in positions.take_while(|_| range.contains(&depth)) {
                self.tray.normalize(&mut position);
                let entry = (hash(self.seed, &position), position, depth);
                let is_among = least.len() < self.count || least.peek().is_some_and(|last| entry < *last);
                if is_among && self.level(&entry.1, None).is_some() {
                    least.push(entry);
                    (least.len() > self.count).then(|| least.pop());
                }
            }
        })?;
        if let Some(greatest) = greatest.filter(|greatest| greatest < range.start()) {
            return Err(ScrambleError::TooFar { distance: *range.start(), greatest });
        }
        let level = |(_, position, depth): (u64, Position, usize)| self.level(&position, Some(depth));
        Ok(greatest.map(|_| least.into_sorted_vec().into_iter().filter_map(level).collect()))
    }

    /// The levels that `make` gives for each stream of the seed.
    fn each(
        &self,
        make: impl Fn(&mut Generator) -> Result<(Position, Option<usize>), ScrambleError>,
    ) -> Result<Vec<Scramble>, ScrambleError> {
        distinct(self.count, |index| {
            let (mut position, distance) = make(&mut Generator::new(self.seed, index))?;
            self.tray.normalize(&mut position);
            Ok(self.level(&position, distance))
        })
    }

    fn shuffled(&self, random: &mut Generator) -> Position {
        let mut cells = Vec::from_iter((0..self.tray.size.cells()).map(|cell| cell as Anchor));
        random.shuffle(&mut cells);
        cells[..self.tray.pieces.len()].to_vec()
    }

    /// The first position that meets the goal, and `length` moves from there: each a piece and its new anchor.
    fn walk(
        &self,
        length: usize,
        random: &mut Generator,
        budget: Budget<'_>,
    ) -> Result<(Position, Vec<(usize, Anchor)>), ScrambleError> {
        let goal = Packings::new(self.tray, MOST_TRIES).next().ok_or(ScrambleError::NoGoalPosition)?;
        let (mut game, mut moves, mut last) = (Game::new(self.tray, &goal), Vec::new(), None);
        while moves.len() < length && !goal.is_empty() {
            Limit::check(budget).map_err(|_| ScrambleError::Stopped)?;
            // Some piece that can move, and not back unless nothing else can.
            let first = random.below(goal.len());
            let next = (first..goal.len()).chain(0..first).find_map(|piece| {
                let ends = game.reach(piece, self.metric).iter().map(|reached| (piece, reached.anchor));
                let ends = crate::model::sorted(Vec::from_iter(ends.filter(|&end| Some(end) != last)));
                (!ends.is_empty()).then(|| random.pick(&ends))
            });
            let Some((piece, anchor)) = next.or(last) else { break };
            last = Some((piece, game.position[piece]));
            game.put(piece, anchor);
            moves.push((piece, anchor));
        }
        Ok((goal, moves))
    }

    fn walked(&self, random: &mut Generator) -> Result<Position, ScrambleError> {
        let nodes = AtomicU64::new(0);
        let (goal, moves) =
            self.walk(LONGEST_WALK, random, self.solver.budget(self.tray.size, self.options, &nodes))?;
        Ok(after(goal, &moves))
    }

    /// A move changes the distance by at most one, so a walk that gets further than `aim` has been at it.
    fn at_distance(&self, aim: usize, random: &mut Generator) -> Result<Position, ScrambleError> {
        let nodes = AtomicU64::new(0);
        let budget = self.solver.budget(self.tray.size, self.options, &nodes);
        let (goal, moves) = self.walk(LONGEST_WALK, random, budget)?;
        let (mut near, mut far, mut length, mut reach) = (0, None, aim.min(moves.len()), 0);
        loop {
            let position = after(goal.clone(), &moves[..length]);
            let options =
                Options { demand: Demand::Optimal, ..crate::practice::within(self.options, budget) };
            let outcome = self.solver.solve(&self.set.at(position.clone()), &options)?;
            budget.spend(outcome.nodes);
            match (outcome.lower_bound.unwrap_or(0), outcome.length.unwrap_or(usize::MAX)) {
                (least, most) if least == aim && most == aim => return Ok(position),
                (least, _) if least > aim => far = Some(length),
                (_, most) if most < aim => (near, reach) = (length, reach.max(most)),
                _ => return Err(ScrambleError::Stopped),
            }
            length = match far {
                Some(far) => near.midpoint(far),
                None if length == moves.len() => {
                    return Err(ScrambleError::OutOfReach { distance: aim, reach });
                }
                None => (length + length / 4 + 1).min(moves.len()),
            };
        }
    }
}

fn after(mut position: Position, moves: &[(usize, Anchor)]) -> Position {
    moves.iter().for_each(|&(piece, anchor)| position[piece] = anchor);
    position
}

/// Each anchor is mixed in as SplitMix64 mixes its state.
fn hash(seed: u64, position: &[Anchor]) -> u64 {
    let mix = |state: u64| {
        let state = state.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let state = (state ^ state >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let state = (state ^ state >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        state ^ state >> 31
    };
    position.iter().fold(mix(seed), |state, &anchor| mix(state ^ u64::from(anchor)))
}
