//! A search of a numbered board that a game runs a little at a time.

use std::ffi::c_char;
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::JoinHandle;
use std::time::Duration;

use tilewise::{
    Board, Cancel, Cell, Goal, Metric, Move, Options, Progress, Puzzle, Size, Solver, Status, Target,
};

use crate::handles::{TilewiseCancel, TilewiseSolver, guarded};
use crate::slices::SlicedClock;

/// A cell that nothing enters.
pub const TILEWISE_WALL: i32 = -1;
/// In a goal: any tile.
pub const TILEWISE_ANY: i32 = -2;

#[repr(C)]
#[derive(Clone, Copy, PartialEq)]
pub enum TilewiseStatus {
    /// There may be a solution already, which may yet get shorter.
    Searching,
    /// The solution is proved shortest.
    Optimal,
    /// The time ran out, or the search was cancelled, before a proof.
    Solved,
    Unsolvable,
    /// There was no search, or too little memory, or a fault.
    Failed,
}

/// All that a search knows.
#[repr(C)]
pub struct TilewiseAnswer {
    pub status: TilewiseStatus,
    /// Of the best solution so far, or -1.
    pub length: i32,
    /// No solution is shorter.
    pub lower_bound: i32,
    /// `U`, `D`, `L` or `R` for each tile moved, as the blank goes, and then a zero byte. It is valid until the next call on
    /// the search.
    pub moves: *const c_char,
}

struct News {
    status: TilewiseStatus,
    length: i32,
    lower_bound: i32,
    /// Those that the caller has not taken yet.
    letters: Option<Vec<u8>>,
}

/// A search that goes on only within `tilewise_search_run`.
pub struct TilewiseSearch {
    clock: SlicedClock,
    news: Arc<Mutex<News>>,
    letters: Vec<u8>,
    /// Its own switch, and the caller's.
    cancel: Cancel,
    callers: Option<Cancel>,
    thread: Option<JoinHandle<()>>,
}

impl Drop for TilewiseSearch {
    fn drop(&mut self) {
        self.cancel.cancel();
        self.clock.end();
        self.thread.take().map(JoinHandle::join);
    }
}

fn cells(numbers: &[i32]) -> Option<Vec<Cell>> {
    let cell = |&number: &i32| match number {
        0 => Some(Cell::Blank),
        TILEWISE_WALL => Some(Cell::Wall),
        TILEWISE_ANY => Some(Cell::Any),
        _ => u32::try_from(number).ok().map(|number| Cell::Tile(number.into())),
    };
    numbers.iter().map(cell).collect()
}

fn search(solver: &Solver, puzzle: &Puzzle, options: &Options, news: &Mutex<News>) -> Option<TilewiseStatus> {
    let tell = |moves: Option<(&[Move], usize)>, bound: Option<usize>| {
        let letters =
            moves.map(|(moves, _)| Vec::from_iter(moves.iter().map(|step| step.letter() as u8).chain([0])));
        let news = &mut *news.lock().unwrap_or_else(PoisonError::into_inner);
        news.length = moves.map_or(news.length, |(_, length)| length as i32);
        news.lower_bound = bound.map_or(news.lower_bound, |bound| bound as i32);
        news.letters = letters.or(news.letters.take());
    };
    let outcome = solver.solve_watching(puzzle, options, |progress| match progress {
        Progress::Solution { moves, length, .. } => tell(Some((moves, length)), None),
        Progress::LowerBound { bound, .. } => tell(None, Some(bound)),
        _ => {}
    });
    let outcome = outcome.ok()?;
    tell(outcome.moves.as_deref().zip(outcome.length), outcome.lower_bound);
    match outcome.status {
        Status::Optimal => Some(TilewiseStatus::Optimal),
        Status::Solved => Some(TilewiseStatus::Solved),
        Status::Unsolvable => Some(TilewiseStatus::Unsolvable),
        _ => None,
    }
}

/// Prepares a search that ends after `milliseconds` of running in all, or gives `NULL` if the boards are not valid. They
/// have their cells row by row, with 0 for the blank. Without a `goal` the tiles go in order, with the blank last. With
/// `multi_tile`, a run in one direction is one move. `cancel` may be `NULL`.
///
/// # Safety
/// `start` and `goal` are each `NULL`, or point to `width` times `height` numbers.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tilewise_search_new(
    solver: Option<&TilewiseSolver>,
    width: u32,
    height: u32,
    start: *const i32,
    goal: *const i32,
    multi_tile: bool,
    milliseconds: f64,
    cancel: Option<&TilewiseCancel>,
) -> Option<Box<TilewiseSearch>> {
    guarded(|| {
        let size = Size::new(width as usize, height as usize).ok()?;
        let read = |numbers: *const i32| {
            // SAFETY: the caller's promise.
            (!numbers.is_null()).then(|| cells(unsafe { std::slice::from_raw_parts(numbers, size.cells()) }))
        };
        let goal = match read(goal) {
            Some(cells) => Target::new(size, cells?).ok()?.into(),
            None => Goal::Last,
        };
        let puzzle = Puzzle::new(Board::new(size, read(start)??).ok()?, &goal).ok()?;
        let (mut options, clock, own) = (Options::new(), SlicedClock::default(), Cancel::new());
        options.metric = if multi_tile { Metric::MultiTile } else { Metric::SingleTile };
        (options.time, options.threads) =
            (Some(Duration::try_from_secs_f64(milliseconds / 1e3).ok()?), Some(1));
        options.cancel = Some(own.clone());
        let news = Arc::new(Mutex::new(News {
            status: TilewiseStatus::Searching,
            length: -1,
            lower_bound: 0,
            letters: None,
        }));
        let (solver, shared, ending) =
            (solver?.solver.clone().with_clock(clock.clone()), news.clone(), clock.clone());
        let work = move || {
            let status =
                guarded(|| search(&solver, &puzzle, &options, &shared)).unwrap_or(TilewiseStatus::Failed);
            shared.lock().unwrap_or_else(PoisonError::into_inner).status = status;
            ending.end();
        };
        let (thread, callers) =
            (Some(std::thread::Builder::new().spawn(work).ok()?), cancel.map(|cancel| cancel.0.clone()));
        Some(Box::new(TilewiseSearch { clock, news, letters: vec![0], cancel: own, callers, thread }))
    })
}

/// Lets the search go on for `milliseconds`, or until it ends.
#[unsafe(no_mangle)]
pub extern "C" fn tilewise_search_run(
    search: Option<&mut TilewiseSearch>,
    milliseconds: f64,
) -> TilewiseAnswer {
    const LOOK: Duration = Duration::from_millis(10);
    let answer = guarded(|| {
        let search = search?;
        let mut left = Duration::try_from_secs_f64(milliseconds.max(0.0) / 1e3).unwrap_or(Duration::MAX);
        loop {
            search
                .callers
                .iter()
                .filter(|callers| callers.is_cancelled())
                .for_each(|_| search.cancel.cancel());
            search.clock.grant(left.min(LOOK));
            left = left.saturating_sub(LOOK);
            let News { status, length, lower_bound, letters } = &mut *search.news.lock().ok()?;
            if left.is_zero() || *status != TilewiseStatus::Searching {
                letters.take().into_iter().for_each(|letters| search.letters = letters);
                return Some(TilewiseAnswer {
                    status: *status,
                    length: *length,
                    lower_bound: *lower_bound,
                    moves: search.letters.as_ptr().cast(),
                });
            }
        }
    });
    answer.unwrap_or(TilewiseAnswer {
        status: TilewiseStatus::Failed,
        length: -1,
        lower_bound: 0,
        moves: c"".as_ptr(),
    })
}

/// Ends the search, if it is still going.
#[unsafe(no_mangle)]
pub extern "C" fn tilewise_search_free(search: Option<Box<TilewiseSearch>>) {
    drop(search);
}
