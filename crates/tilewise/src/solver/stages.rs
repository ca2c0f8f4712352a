//! Solutions as people make them: each stage is a puzzle of its own, on what is left of the board.

use super::outcome::{Lesson, Stage};
use super::{Demand, Options, Outcome, SolveError, Solver, Status};
use crate::heuristic::Heuristic;
use crate::model::{Board, Cell, Label, Method, Part, Puzzle, StagePlan, Target};
use crate::search::{Budget, Incumbent, Observer};

impl Method {
    pub(crate) fn stages_of(self, goal: &Target) -> Result<Vec<StagePlan>, SolveError> {
        self.plan(goal).ok_or(SolveError::Method { conflict: "needs a board without walls" })
    }
}

/// The goal that a method works towards. If it leaves the blank open, that ends on the last wildcard that allows a solution.
pub(crate) fn with_blank(puzzle: &Puzzle) -> Target {
    let (goal, start) = (puzzle.goal(), puzzle.start());
    let at = |cell: usize| {
        let mut cells = goal.cells().to_vec();
        cells[cell] = Cell::Blank;
        let goal = Target::new(goal.size(), cells).ok()?;
        Puzzle::new(start.clone(), &goal.clone().into()).ok()?.is_solvable().then_some(goal)
    };
    let is_open = !goal.cells().contains(&Cell::Blank) && puzzle.is_solvable();
    let cells = goal.is_met_by(start).then(|| start.blank()).into_iter().chain((0..goal.cells().len()).rev());
    cells
        .filter(|&cell| is_open && goal.cells()[cell] == Cell::Any)
        .find_map(at)
        .unwrap_or_else(|| goal.clone())
}

/// Each stage's share of what is left of a budget, by the tiles that it carries and how far.
pub(crate) fn shares(plan: &[StagePlan]) -> Vec<f64> {
    let weight = |stage: &StagePlan| {
        let size = stage.open.size();
        (stage.finished().count() * (size.width() + size.height())) as f64
    };
    let weights = Vec::from_iter(plan.iter().map(weight));
    (0..plan.len()).map(|stage| weights[stage] / weights[stage..].iter().sum::<f64>()).collect()
}

/// The puzzle within `part`, which has the blank, in which only the cells that are not in `spare` count.
fn within(part: &Part, board: &Board, goal: &[Cell], spare: Option<&Part>) -> Puzzle {
    let wanted = |cell: usize| {
        if spare.is_some_and(|spare| spare.contains(cell)) { Cell::Any } else { goal[cell].clone() }
    };
    let goal = Target::new(part.size(), part.cells().map(wanted).collect());
    let puzzle =
        goal.and_then(|goal| Puzzle::new(Board::new(part.size(), part.of(board.cells()))?, &goal.into()));
    puzzle.expect("the part holds the blank and its home")
}

impl Solver {
    pub(super) fn solve_in_stages(
        &self,
        puzzle: &Puzzle,
        options: &Options,
        budget: Budget<'_>,
        observer: Observer<'_>,
    ) -> Result<Outcome, SolveError> {
        #[cfg(feature = "journal")]
        if options.checkpoint.is_some() {
            return Err(SolveError::Method { conflict: "keeps no checkpoint" });
        }
        if options.demand != Demand::Best {
            return Err(SolveError::Method { conflict: "does not look for the shortest solution" });
        } else if options.names_algorithm() {
            return Err(SolveError::Method { conflict: "cannot be combined with a textbook algorithm" });
        }
        let goal = &with_blank(puzzle);
        let (plan, tuned) = (options.method.unwrap_or_default().stages_of(goal)?, options.tuned());
        let incumbent = Incumbent::new(puzzle.task(), options.metric, observer);
        let bound = match puzzle.size().cells() {
            ..=9 => self.distance(puzzle, &tuned)?.map(|left| left.least),
            _ if cfg!(feature = "textbook") => self.bound(puzzle, Heuristic::LinearConflict, &tuned).ok(),
            _ => None,
        };
        incumbent.raise(bound.unwrap_or(0), 0);
        let (mut board, mut stages) = (puzzle.start().clone(), Vec::new());
        for (stage, share) in plan.iter().zip(shares(&plan)) {
            // Small stages are proved long before their share is used.
            let share = if puzzle.size().cells() <= 16 { 0.9 } else { share };
            let stage = self.solve_stage(stage, &board, goal, &tuned, budget.share(share))?;
            stage.moves.iter().for_each(|&step| _ = board.slide(step));
            stages.push(stage);
        }
        incumbent.offer(stages.iter().flat_map(|stage| stage.moves.iter().copied()).collect());
        Ok(Outcome { lesson: Some(Lesson::Stages(stages).into()), ..Outcome::of(&incumbent)? })
    }

    /// From a `board` on which the earlier stages are done, and that can reach the `goal`.
    pub(crate) fn solve_stage(
        &self,
        StagePlan { name, open, rest }: &StagePlan,
        board: &Board,
        goal: &Target,
        options: &Options,
        budget: Budget<'_>,
    ) -> Result<Stage, SolveError> {
        let solve = |puzzle: &Puzzle, budget: Budget<'_>| {
            let outcome = self.solve(
                puzzle,
                &Options { time: budget.time_left(), nodes: budget.nodes_left(), ..options.tuned() },
            )?;
            budget.count(outcome.nodes);
            let moves =
                outcome.moves.ok_or(SolveError::Method { conflict: "cannot go on from this board" })?;
            Ok((moves, outcome.status == Status::Optimal))
        };
        let stage = |(moves, is_shortest)| Stage { name: name.clone(), moves, is_shortest };
        let (whole, mut wanted) = (within(open, board, goal.cells(), None), goal.cells().to_vec());
        let is_last = rest.cells().next().is_none();
        // The blank must not end on a wildcard of the finished line, so those get tiles too.
        let has_wildcard =
            !is_last && open.cells().any(|cell| wanted[cell] == Cell::Any && !rest.contains(cell));
        let has_choice = whole.task().homes().is_none();
        if !has_wildcard {
            let found = stage(solve(
                &within(open, board, &wanted, Some(rest)),
                budget.share(if has_choice { 0.5 } else { 1.0 }),
            )?);
            let after = || board.after(&found.moves).expect("they were replayed");
            if is_last || !has_choice || within(rest, &after(), &wanted, None).is_solvable() {
                return Ok(found);
            }
        }
        // Equal tiles may leave the rest with the wrong parity. Told apart by where some solution takes them, they cannot.
        let (moves, _) = solve(&whole, budget.at_most_nodes(0))?;
        let numbers = (0..board.cells().len() as u32).map(Label::from).zip(board.cells());
        let numbered = board.rearranged(
            numbers.map(|(label, cell)| cell.label().map_or(Cell::Blank, |_| Cell::Tile(label))).collect(),
        );
        wanted = numbered.after(&moves).expect("they were replayed").cells().to_vec();
        Ok(stage((solve(&within(open, &numbered, &wanted, Some(rest)), budget)?.0, false)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{METRICS, Random, shortest_length};

    #[test]
    fn each_stage_finishes_its_line_by_the_shortest_way_and_leaves_the_others() {
        let (mut random, solver, mut proved) = (Random::from_u64(20), Solver::new(), 0);
        for case in 0..300 {
            let size = random.size_up_to(if case % 10 == 0 { 60 } else { 8 });
            let (puzzle, method, metric) =
                (random.solvable_puzzle(size), Method::ALL[case % 2], METRICS[case / 2 % 2]);
            let options = Options { method: Some(method), metric, nodes: Some(50_000), ..Options::new() };
            let (outcome, mut board) = (solver.solve(&puzzle, &options).unwrap(), puzzle.start().clone());
            let target = with_blank(&puzzle);
            let (stages, goal) = (outcome.stages().unwrap(), target.cells());
            assert_eq!(outcome.moves, Some(stages.iter().flat_map(|stage| stage.moves.clone()).collect()));
            for (stage, plan) in stages.iter().zip(method.plan(&target).unwrap()) {
                if stage.is_shortest && size.cells() <= 8 {
                    let expected =
                        shortest_length(&within(&plan.open, &board, goal, Some(&plan.rest)), metric);
                    assert_eq!(Some(metric.length(&stage.moves)), expected, "{puzzle:?}");
                    proved += 1;
                }
                for &step in &stage.moves {
                    board.slide(step);
                    assert!(plan.open.contains(board.blank()));
                }
                assert!(
                    plan.finished().all(|cell| goal[cell] == Cell::Any || goal[cell] == board.cells()[cell])
                );
            }
        }
        assert!(proved > 200, "{proved}");
    }
}
