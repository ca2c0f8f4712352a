//! Hints, scrambles and reviews, as every front end reports them.

use serde::Serialize;

use super::check_record::CheckRecord;
use super::request::{Request, Style};
use super::solve_record::SlideRecord;
use crate::model::{Metric, Move, Puzzle, Slide, Target};
use crate::practice::{Hint, Review, ReviewedStage, Scramble};
use crate::solver::{MovesLeft, Options, SolveError, Solver};
use crate::text::Notation;

/// One line of `tilewise hint --json`. A field that does not apply is `None`.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct HintRecord {
    /// The puzzle's name.
    pub id: String,
    /// `optimal`, `solved` (not proved shortest), `unsolvable` or `invalid`; for pieces also `stopped`.
    pub status: &'static str,
    /// `stm` or `mtm`; for pieces `step`, `slide` or `piece`.
    pub metric: &'static str,
    /// `blank`, `tile` or `labels`; for pieces `pieces`.
    pub notation: &'static str,
    /// The next move, with a letter or label for every tile moved; `None` on a solved board.
    #[serde(rename = "move")]
    pub next: Option<String>,
    /// The labels of the tiles that it moves.
    pub tiles: Option<Vec<String>>,
    /// The moves left, the next one included.
    pub length: Option<usize>,
    /// No solution is shorter.
    pub lower_bound: Option<usize>,
    /// Why the puzzle is unsolvable or invalid.
    pub reason: Option<String>,
    /// For pieces: the next move. JSON has this field only if there is one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub slide: Option<SlideRecord>,
}

impl HintRecord {
    /// The record of what [`Solver::hint`](crate::Solver::hint) said of `puzzle`.
    pub fn new(
        id: impl Into<String>,
        puzzle: &Puzzle,
        hint: Option<&Hint>,
        metric: Metric,
        notation: Notation,
    ) -> Self {
        Self::styled(
            id,
            puzzle,
            hint,
            &Options { metric, ..Options::new() },
            Style { notation, is_compact: false },
        )
    }

    #[doc(hidden)]
    pub fn styled(
        id: impl Into<String>,
        puzzle: &Puzzle,
        hint: Option<&Hint>,
        options: &Options,
        style: Style,
    ) -> Self {
        let rules = puzzle.start().rules();
        let record = HintRecord {
            id: id.into(),
            metric: options.metric_name(rules),
            notation: style.name(rules),
            ..Self::default()
        };
        let Some(Hint { next, slide, left }) = hint else {
            let reason = puzzle
                .why_unsolvable()
                .map_or("a search proves that no moves lead to the goal".into(), |why| why.to_string());
            return HintRecord { status: "unsolvable", reason: Some(reason), ..record };
        };
        let mut board = puzzle.start().clone();
        let record = HintRecord {
            status: if left.exact().is_some() { "optimal" } else { "solved" },
            next: (!next.is_empty()).then(|| style.write(next, puzzle.start())),
            tiles: next.iter().map(|&step| board.slide(step).map(ToString::to_string)).collect(),
            length: Some(left.most),
            lower_bound: Some(left.least),
            ..record
        };
        let Some(slide) = slide else { return record };
        HintRecord {
            next: Some(style.write_slides(std::slice::from_ref(slide), puzzle)),
            tiles: Some(vec![slide.piece.to_string()]),
            slide: Some(SlideRecord::new(slide, puzzle.size())),
            ..record
        }
    }

    /// As [`HintRecord::invalid`], for what `request` asks.
    #[doc(hidden)]
    pub fn refused(
        id: impl Into<String>,
        reason: impl std::fmt::Display,
        puzzle: Option<&Puzzle>,
        request: &Request,
    ) -> Self {
        let (rules, Request { search, style, .. }) = (request.rules(puzzle), request);
        HintRecord {
            metric: search.metric_name(rules),
            notation: style.name(rules),
            ..Self::invalid(id, reason, search.metric, style.notation)
        }
    }

    /// The record of input that could not be searched.
    pub fn invalid(
        id: impl Into<String>,
        reason: impl std::fmt::Display,
        metric: Metric,
        notation: Notation,
    ) -> Self {
        let (metric, notation, reason) = (metric.name(), notation.name(), Some(reason.to_string()));
        HintRecord { id: id.into(), status: "invalid", metric, notation, reason, ..Self::default() }
    }
}

/// One line of `tilewise scramble --json`, which `solve` reads as it is.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ScrambleRecord {
    /// The board's name.
    pub id: String,
    /// The board, in canonical text.
    pub start: String,
    /// The goal, in canonical text.
    pub goal: String,
    /// `stm` or `mtm`; for pieces `step`, `slide` or `piece`.
    pub metric: &'static str,
    /// The length of the shortest solution, if a distance or a difficulty was asked for.
    pub distance: Option<usize>,
    /// The seed of the sequence.
    pub seed: u64,
    /// For pieces: their rules. JSON has this field only for them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rules: Option<&'static str>,
}

impl ScrambleRecord {
    /// The record of one board of the sequence that `seed` gives.
    pub fn new(id: impl Into<String>, scramble: &Scramble, goal: &Target, metric: Metric, seed: u64) -> Self {
        Self::under(id, scramble, goal, &Options { metric, ..Options::new() }, seed)
    }

    #[doc(hidden)]
    pub fn under(
        id: impl Into<String>,
        scramble: &Scramble,
        goal: &Target,
        options: &Options,
        seed: u64,
    ) -> Self {
        let (start, goal, rules) = (scramble.board.to_string(), goal.to_string(), scramble.board.rules());
        ScrambleRecord {
            id: id.into(),
            start,
            goal,
            metric: options.metric_name(rules),
            distance: scramble.distance,
            seed,
            rules: rules.map(|rules| rules.name()),
        }
    }
}

/// One line of `tilewise check --review --json`. Without a review, the lists are `None`.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ReviewRecord {
    /// The check, with its distances and bounds filled in.
    #[serde(flatten)]
    pub check: CheckRecord,
    /// Each move of the metric, in the notation asked for.
    pub played: Option<Vec<String>>,
    /// For each move: `best`, `idle`, `lost` or `unknown`.
    pub verdicts: Option<Vec<&'static str>>,
    /// For each idle or lost move, a best one.
    pub better: Option<Vec<Option<String>>>,
    /// The ground gained for each move made, from 0 to 1, if that is proved.
    pub efficiency: Option<f64>,
    /// The least and the most that the efficiency can be.
    pub efficiency_bounds: Option<(f64, f64)>,
    /// With a method: where the moves went. JSON has this field only then.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stages: Option<Vec<StageReviewRecord>>,
}

/// A [`ReviewedStage`], as results show it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct StageReviewRecord {
    /// What the stage puts in place.
    pub name: String,
    /// The player's moves for it.
    pub moves: String,
    /// Their length in the metric.
    pub length: usize,
    /// Whether they finish it.
    pub done: bool,
    /// The best moves found for it, from where the player began it.
    pub best: String,
    /// Their length.
    pub best_length: usize,
    /// Whether that is proved shortest.
    pub proved: bool,
}

impl StageReviewRecord {
    fn all(stages: Vec<ReviewedStage>, puzzle: &Puzzle, metric: Metric, notation: Notation) -> Vec<Self> {
        let mut board = puzzle.start().clone();
        let record = |ReviewedStage { played, is_done, best }| {
            let [moves, written] =
                [&played, &best.moves].map(|moves: &Vec<Move>| notation.write(moves, &board));
            played.iter().for_each(|&step| _ = board.slide(step));
            let [length, best_length] = [&played, &best.moves].map(|moves| metric.length(moves));
            StageReviewRecord {
                name: best.name,
                moves,
                length,
                done: is_done,
                best: written,
                best_length,
                proved: best.is_shortest,
            }
        };
        stages.into_iter().map(record).collect()
    }
}

/// A check that has no review.
impl From<CheckRecord> for ReviewRecord {
    fn from(check: CheckRecord) -> Self {
        ReviewRecord { check, ..Self::default() }
    }
}

impl ReviewRecord {
    /// Reviews the moves of `text` that `check` found possible.
    #[doc(hidden)]
    pub fn of_text(
        check: CheckRecord,
        puzzle: &Puzzle,
        (text, notation): (&str, Notation),
        solver: &Solver,
        options: &Options,
    ) -> Result<Self, SolveError> {
        let moves = match puzzle.tray() {
            Some(_) => Vec::new(),
            None => Self::possible_moves(&check, puzzle, text, notation, options)?,
        };
        // Stages and moves share the limits.
        let mut options = options.clone();
        if options.method.is_some() {
            options.time = options.time.or(options.default_time(puzzle.size())).map(|time| time / 2);
            options.nodes = options.nodes.map(|nodes| nodes / 2);
        }
        let stages = options.method.map(|_| solver.review_stages(puzzle, &moves, &options)).transpose()?;
        let review = match puzzle.tray() {
            Some(_) => solver.review_slides(
                puzzle,
                &puzzle.slid(text).map(|slid| slid.slides).unwrap_or_default(),
                &options,
            ),
            None => solver.review(puzzle, &moves, &options),
        };
        let stages = stages.map(|stages| StageReviewRecord::all(stages, puzzle, options.metric, notation));
        Ok(ReviewRecord { stages, ..Self::new(check, puzzle, review?.as_ref(), notation) })
    }

    /// They are held only if `options` leaves the memory to review them.
    fn possible_moves(
        check: &CheckRecord,
        puzzle: &Puzzle,
        text: &str,
        notation: Notation,
        options: &Options,
    ) -> Result<Vec<Move>, SolveError> {
        let each_run = |visit: &mut dyn FnMut(Move, usize)| {
            let mut left = check.failed_at.map_or(usize::MAX, |number| number - 1);
            // The check has reported any fault.
            let _ = notation.read_runs(text, puzzle, &mut |step, count| {
                if left > 0 {
                    visit(step, count.min(left));
                    left = left.saturating_sub(count);
                }
            });
        };
        let (mut tiles, mut runs, mut last) = (0, 0, None);
        each_run(&mut |step, count| {
            (tiles, runs) = (tiles + count, runs + usize::from(last.replace(step) != Some(step)))
        });
        Solver::options_of_review(
            puzzle,
            if options.metric == Metric::SingleTile { tiles } else { runs },
            tiles,
            options,
        )?;
        let mut moves = Vec::with_capacity(tiles);
        each_run(&mut |step, count| moves.resize(moves.len() + count, step));
        Ok(moves)
    }

    /// Adds to `check` what [`Solver::review`](crate::Solver::review) said of the same moves.
    pub fn new(mut check: CheckRecord, puzzle: &Puzzle, review: Option<&Review>, notation: Notation) -> Self {
        let Some(review) = review else { return check.into() };
        let each = |figure: fn(MovesLeft) -> Option<usize>| {
            let after = review.moves.iter().map(|reviewed| reviewed.left);
            Some([review.start].into_iter().chain(after).map(figure).collect())
        };
        check.distances = each(MovesLeft::exact);
        check.lower_bounds = each(|left| Some(left.least));
        check.upper_bounds = each(|left| Some(left.most));
        check.shortest = review.start.exact();
        check.excess = check.shortest.filter(|_| check.solves).map(|shortest| review.moves.len() - shortest);
        let mut board = puzzle.start().clone();
        let (mut played, mut better) = (vec![], vec![]);
        let write_slides = puzzle.slide_writer(false);
        let write = |slide: &Slide| write_slides(std::slice::from_ref(slide));
        for reviewed in &review.moves {
            played.push(
                reviewed.slide.as_ref().map_or_else(|| notation.write(&reviewed.played, &board), write),
            );
            let by_tiles = reviewed.better.as_ref().map(|better| notation.write(better, &board));
            better.push(reviewed.better_slide.as_ref().map(write).or(by_tiles));
            for &step in &reviewed.played {
                board.slide(step);
            }
        }
        let (least, most) = review.efficiency();
        ReviewRecord {
            check,
            played: Some(played),
            verdicts: Some(review.moves.iter().map(|reviewed| reviewed.verdict.name()).collect()),
            better: Some(better),
            efficiency: (least == most).then_some(most),
            efficiency_bounds: Some((least, most)),
            stages: None,
        }
    }
}
