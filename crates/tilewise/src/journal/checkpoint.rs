//! A journal of proofs on one machine. Each fact is all that is known of one puzzle, so its last fact counts.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use serde::{Deserialize, Serialize};

use super::file::{Journal, JournalError};
use crate::model::Move;
use crate::search::{Frontier, Incumbent, Progress, lock};

const JOB: &str = "checkpoint";
const RELEASE: &str = env!("CARGO_PKG_VERSION");
/// No proof comes within reach of a longer solution, so it is not worth its bytes.
const LONGEST_SOLUTION: usize = 1000;

/// A file in which searches save their progress, and from which they go on. It serves any number of puzzles,
/// and one process at a time. Clones share the file.
///
/// ```
/// # let folder = tempfile::tempdir()?;
/// let mut options = tilewise::Options::new();
/// options.checkpoint = Some(tilewise::Checkpoint::new(folder.path().join("proof.checkpoint")));
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Checkpoint(Arc<(PathBuf, Mutex<Option<Opened>>)>);

#[derive(Debug)]
struct Opened {
    journal: Journal,
    by_puzzle: HashMap<String, Fact>,
}

#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
struct Fact {
    puzzle: String,
    lower_bound: usize,
    moves: Option<String>,
    /// The rest holds for this release only, since another may prune other paths.
    release: String,
    threshold: usize,
    #[serde(default)]
    backward: bool,
    subtrees: Vec<String>,
    nodes: u64,
    earlier_nodes: [u64; 2],
}

impl Checkpoint {
    /// The file at `path`, which the first search opens or creates.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Checkpoint(Arc::new((path.into(), Mutex::new(None))))
    }

    /// Where the file is.
    pub fn path(&self) -> &Path {
        &self.0.0
    }

    /// Opens the file now, or says why it cannot serve.
    #[doc(hidden)]
    pub fn open(&self) -> Result<(), String> {
        self.with_file(|_| Ok(()))
    }

    fn with_file<T>(&self, work: impl FnOnce(&mut Opened) -> Result<T, JournalError>) -> Result<T, String> {
        let mut opened = lock(&self.0.1);
        let result = match &mut *opened {
            Some(opened) => work(opened),
            None => Opened::new(self.path()).and_then(|file| work(opened.insert(file))),
        };
        result.map_err(|error| format!("the checkpoint {} {error}", self.path().display()))
    }

    /// Gives `incumbent` the solution and the bound that were saved, and returns the iteration under way.
    pub(crate) fn resume(&self, incumbent: &Incumbent<'_>) -> Result<Option<Frontier>, String> {
        let fact = self.with_file(|file| Ok(file.by_puzzle.get(&name_of(incumbent)).cloned()))?;
        let Some(fact) = fact else { return Ok(None) };
        let task = incumbent.task;
        let moves = fact.moves.and_then(|letters| moves_of(&letters));
        moves.filter(|moves| task.is_solved_by(moves)).into_iter().for_each(|moves| incumbent.offer(moves));
        incumbent.raise(fact.lower_bound, 0);
        let notice = format!("going on from the checkpoint {}", self.path().display());
        (incumbent.observer)(Progress::Notice(&notice));
        let Fact { threshold, backward: is_backward, nodes, earlier_nodes, .. } = fact;
        let whole = Frontier { threshold, is_backward, subtrees: vec![Vec::new()], nodes, earlier_nodes };
        let prefix =
            |letters: &String| moves_of(letters).filter(|moves| whole.blank_after(task, moves).is_some());
        let subtrees =
            fact.subtrees.iter().map(prefix).collect::<Option<_>>().filter(|_| fact.release == RELEASE);
        Ok(Some(subtrees.map_or(whole.clone(), |subtrees| Frontier { subtrees, ..whole })))
    }

    /// A file that cannot be written is no reason to give up a proof, so that is only a notice.
    pub(crate) fn save(&self, incumbent: &Incumbent<'_>, frontier: &Frontier) {
        let letters = |moves: &Vec<Move>| moves.iter().map(|step| step.letter()).collect();
        let fact = Fact {
            puzzle: name_of(incumbent),
            lower_bound: incumbent.lower_bound(),
            moves: incumbent.best().as_ref().filter(|moves| moves.len() <= LONGEST_SOLUTION).map(letters),
            release: RELEASE.into(),
            threshold: frontier.threshold,
            backward: frontier.is_backward,
            subtrees: frontier.subtrees.iter().map(letters).collect(),
            nodes: frontier.nodes,
            earlier_nodes: frontier.earlier_nodes,
        };
        if let Err(reason) = self.with_file(|file| Ok(file.add(fact)?)) {
            (incumbent.observer)(Progress::Notice(&reason));
        }
    }
}

impl Opened {
    fn new(path: &Path) -> Result<Opened, JournalError> {
        let mut by_puzzle = HashMap::new();
        let journal = Journal::open(path, JOB, |json| {
            by_puzzle.extend(serde_json::from_str(json).map(|fact: Fact| (fact.puzzle.clone(), fact)));
        })?;
        Ok(Opened { journal, by_puzzle })
    }

    fn add(&mut self, fact: Fact) -> std::io::Result<()> {
        if self.by_puzzle.get(&fact.puzzle) != Some(&fact) {
            self.journal.add(&[serde_json::to_string(&fact)?])?;
            self.by_puzzle.insert(fact.puzzle.clone(), fact);
        }
        Ok(())
    }
}

/// All that decides the answer, in full: a digest could give one puzzle another's bound.
fn name_of(incumbent: &Incumbent<'_>) -> String {
    let task = incumbent.task;
    let name = format!("{} {} {:?} {:?}", incumbent.metric.name(), task.size(), task.start, task.goal);
    let walls = (0..task.start.len()).filter(|&cell| !task.shape.is_open(cell));
    walls.fold(name, |name, cell| name + &format!(" ={cell}"))
}

fn moves_of(letters: &str) -> Option<Vec<Move>> {
    letters.chars().map(Move::from_letter).collect()
}
