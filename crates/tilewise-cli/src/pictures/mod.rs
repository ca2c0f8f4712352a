//! The options of `solve` that draw its solution.

mod gif;
mod memory;
mod outlines;
mod sprite;
mod terminal;
pub mod tree;

use std::fs::{self, File};
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use clap::Args;
use tilewise::{Metric, Notation, Outcome, Picture, Puzzle, printable};

use tilewise::api::lock;

use self::gif::Film;
use self::terminal::Steps;

use crate::exit::Failure;
use crate::inputs::Inputs;
use crate::overwriting::{Place, Role};
use crate::progress::{cancel_on_interrupt, say};

#[derive(Args, Clone)]
#[command(next_help_heading = "Pictures, of one puzzle")]
pub struct PictureArguments {
    /// Print the board after each move, with the moved tiles marked
    #[arg(long, conflicts_with_all = ["json", "csv", "excel"])]
    show: bool,
    /// Play the solution in the terminal
    #[arg(long, conflicts_with_all = ["json", "csv", "excel", "show"])]
    animate: bool,
    /// Write the solution as an animated .svg or .gif
    #[arg(long, value_name = "FILE", value_parser = |text: &str| parse_path(text, ["svg", "gif"]))]
    picture: Option<PathBuf>,
    /// Write a textbook algorithm's search tree as .svg or .dot; alone, this chooses astar
    #[arg(long, value_name = "FILE", value_parser = tree::parse_path)]
    pub tree: Option<PathBuf>,
    #[arg(skip)]
    kept: Arc<Mutex<Kept>>,
}

/// What was solved, to be drawn once the answer is out.
#[derive(Default)]
struct Kept {
    puzzles: usize,
    solution: Option<(Puzzle, Outcome)>,
}

const ONE_PUZZLE: &str = "--show, --animate, --picture and --tree draw one puzzle, and the input has more";

fn has_ending(path: &Path, ending: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(ending))
}

/// Finds what faults it can now, and not after a long search.
fn parse_path(text: &str, [one, other]: [&str; 2]) -> Result<PathBuf, String> {
    let path = PathBuf::from(text);
    if !has_ending(&path, one) && !has_ending(&path, other) {
        return Err(format!("the name must end in .{one} or .{other}"));
    }
    match path.parent().filter(|folder| !folder.as_os_str().is_empty() && !folder.is_dir()) {
        Some(_) => Err("there is no such folder".into()),
        None => Ok(path),
    }
}

impl PictureArguments {
    fn is_wanted(&self) -> bool {
        self.show || self.animate || self.picture.is_some() || self.tree.is_some()
    }

    pub fn roles(&self) -> impl Iterator<Item = Role<'_>> {
        let files = [("the picture", &self.picture), ("the tree", &self.tree)];
        files.into_iter().filter_map(|(name, path)| Some((name, Place::Path(path.as_deref()?))))
    }

    /// Refuses several puzzles before any is solved, where they can be counted ahead.
    pub fn check_count(&self, inputs: &Inputs) -> Result<(), Failure> {
        let is_many = self.is_wanted() && inputs.count() > Some(1);
        if is_many { Err(Failure::new(ONE_PUZZLE)) } else { Ok(()) }
    }

    pub fn keep(&self, puzzle: &Puzzle, outcome: &Outcome) {
        if self.is_wanted() {
            let mut kept = lock(&self.kept);
            kept.puzzles += 1;
            kept.solution = Some((puzzle.clone(), outcome.clone()));
        }
    }

    pub fn draw_kept(&self, metric: Metric, notation: Notation) -> Result<(), Failure> {
        match std::mem::take(&mut *lock(&self.kept)) {
            Kept { puzzles: 2.., .. } => Err(Failure::new(ONE_PUZZLE)),
            Kept { solution: Some((puzzle, outcome)), .. } => self.draw(&puzzle, &outcome, metric, notation),
            Kept { solution: None, .. } => Ok(()),
        }
    }

    fn draw(
        &self,
        puzzle: &Puzzle,
        outcome: &Outcome,
        metric: Metric,
        notation: Notation,
    ) -> Result<(), Failure> {
        self.tree.iter().try_for_each(|path| tree::save(path, puzzle, outcome))?;
        if outcome.length.is_none() {
            return Ok(());
        }
        let (moves, slides) =
            (outcome.moves.as_deref().unwrap_or_default(), outcome.slides().unwrap_or_default());
        let picture = &Picture::of_slides(puzzle, slides)
            .map_or_else(|| Picture::new(puzzle, moves), Ok)
            .map_err(Failure::new)?;
        if let Some(path) = &self.picture {
            save(path, puzzle, picture)
                .map_err(|cause| Failure::new(printable(&format!("{}: {cause}", path.display()))))?;
        }
        if !self.show && !self.animate {
            return Ok(());
        }
        let steps = Steps { puzzle, picture, moves, slides, metric, notation };
        let is_terminal = io::stdout().is_terminal();
        let (rows, columns) = if is_terminal { console::Term::stdout().size() } else { (0, 0) };
        let can_redraw = std::env::var_os("TERM").is_none_or(|name| name != "dumb");
        let (out, cancel) = (&mut anstream::stdout(), &cancel_on_interrupt());
        if self.animate && can_redraw && steps.fits(rows.into(), columns.into()) {
            steps.animate(out, cancel)?;
        } else {
            if self.animate && is_terminal {
                say("note: this terminal cannot redraw the whole board, so the boards follow one another");
            }
            steps.show(out, columns.into(), cancel)?;
        }
        Ok(out.flush()?)
    }
}

fn save(path: &Path, puzzle: &Puzzle, picture: &Picture<'_>) -> Result<(), Box<dyn std::error::Error>> {
    if has_ending(path, "svg") {
        return Ok(fs::write(path, picture.svg())?);
    }
    let film = Film::new(picture, puzzle.start())?;
    if film.is_renumbered {
        say("note: the GIF's font lacks some of these labels, so the tiles are numbered in their order; \
             an SVG shows any label");
    }
    let mut out = BufWriter::new(File::create(path)?);
    film.write(&mut out)?;
    Ok(out.flush()?)
}
