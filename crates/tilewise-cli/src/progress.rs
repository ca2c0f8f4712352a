//! What a person sees while they wait, and Ctrl-C.

use std::io::{self, IsTerminal, Write};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::{Duration, Instant};

use indicatif::{HumanCount, HumanDuration, ProgressBar, ProgressStyle};
use tilewise::api::{Snapshot, lock};
use tilewise::{Cancel, Progress, printable};

/// Work that is quicker than this shows no bar.
const PATIENCE: Duration = Duration::from_millis(400);
const REDRAW: Duration = Duration::from_millis(100);

/// The bar that is on the terminal now.
static BAR: Mutex<Option<ProgressBar>> = Mutex::new(None);

/// Runs `print` with the progress bar out of its way.
pub fn above_bar<T>(print: impl FnOnce() -> T) -> T {
    match &*lock(&BAR) {
        Some(bar) => bar.suspend(print),
        None => print(),
    }
}

/// Writes a line to standard error.
pub fn say(line: &str) {
    // Nobody is left to tell if that fails.
    let _ = above_bar(|| writeln!(io::stderr(), "{line}"));
}

/// A switch that the first Ctrl-C throws. A second ends the process.
pub fn cancel_on_interrupt() -> Cancel {
    static CANCEL: OnceLock<Cancel> = OnceLock::new();
    let install = || {
        let cancel = Cancel::new();
        let switch = cancel.clone();
        // Where no handler can be set, Ctrl-C just ends the process.
        let _ =
            ctrlc::set_handler(
                move || if switch.is_cancelled() { std::process::exit(130) } else { switch.cancel() },
            );
        cancel
    };
    CANCEL.get_or_init(install).clone()
}

#[derive(Default)]
struct News {
    search: Snapshot,
    /// A batch's puzzles answered, and its size.
    batch: Option<(u64, Option<u64>)>,

    is_over: bool,
}

/// Shows a search's [`Progress`]: notices always, and on a terminal a bar, which goes when this is dropped.
pub struct Watch {
    news: Arc<Mutex<News>>,
    is_shown: bool,
}

impl Watch {
    pub fn new() -> Self {
        let watch = Watch { news: Arc::default(), is_shown: io::stderr().is_terminal() };
        if watch.is_shown {
            let news = Arc::clone(&watch.news);
            // Without a thread there is just no bar.
            let _ = std::thread::Builder::new().spawn(move || keep_drawing(&news));
        }
        watch
    }

    pub fn is_shown(&self) -> bool {
        self.is_shown
    }

    pub fn observe(&self, progress: Progress<'_>) {
        if self.is_shown || matches!(progress, Progress::Notice(_)) {
            let search = &mut lock(&self.news).search;
            let told = search.notices.len();
            search.observe(progress);
            search.notices[told..].iter().for_each(|notice| say(&format!("note: {}", printable(notice))));
        }
    }

    /// Shows a batch's count in place of one search's bounds.
    pub fn answered(&self, count: u64, total: Option<u64>) {
        if self.is_shown {
            lock(&self.news).batch = Some((count, total));
        }
    }

    /// Takes the bar away for good.
    pub fn finish(&self) {
        let mut news = lock(&self.news);
        if let Some(bar) = (!std::mem::replace(&mut news.is_over, true)).then(|| lock(&BAR).take()).flatten()
        {
            bar.finish_and_clear();
        }
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        self.finish();
    }
}

fn keep_drawing(news: &Mutex<News>) {
    let started = Instant::now();
    std::thread::sleep(PATIENCE);
    loop {
        {
            let news = lock(news);
            if news.is_over {
                return;
            }
            if let Some((message, fraction)) = news.status() {
                let template = match fraction {
                    Some(_) => "{spinner} {elapsed:>3} [{bar:24}] {wide_msg}",
                    None => "{spinner} {elapsed:>3} {wide_msg}",
                };
                let mut bar = lock(&BAR);
                let bar = bar.get_or_insert_with(|| ProgressBar::new(1000).with_elapsed(started.elapsed()));
                bar.set_style(
                    ProgressStyle::with_template(template)
                        .expect("the template is valid")
                        .progress_chars("=> "),
                );
                bar.set_message(message);
                bar.set_position((fraction.unwrap_or(0.0) * 1000.0) as u64);
                bar.tick();
            }
        }
        std::thread::sleep(REDRAW);
    }
}

impl News {
    /// A line to show, and how full the bar is.
    fn status(&self) -> Option<(String, Option<f64>)> {
        let fraction = |done: u64, total: u64| Some(done as f64 / total.max(1) as f64);
        if let Some((name, done, total)) = &self.search.table {
            return Some((format!("building the table {name}"), fraction(*done, *total)));
        }
        if let (None, Some(bound), Some((share, left))) =
            (self.batch, self.search.lower_bound, self.search.iteration)
        {
            let best = self.search.length.map(|best| format!(", at most {best}")).unwrap_or_default();
            let (percent, left) = (100.0 * share, HumanDuration(left));
            return Some((format!("trying {bound} moves{best}: {percent:.0}%, {left} left"), Some(share)));
        }
        Some(
            match (
                self.batch,
                self.search.lower_bound.map(|bound| (bound, self.search.nodes)),
                self.search.length,
            ) {
                // A person is typing boards, and a bar would be in their way.
                (Some((_, None)), ..) if io::stdin().is_terminal() => return None,
                (Some((done, None)), ..) => (format!("{} puzzles", HumanCount(done)), None),
                (Some((done, Some(total))), ..) => {
                    (format!("{} of {} puzzles", HumanCount(done), HumanCount(total)), fraction(done, total))
                }
                (None, Some((bound, nodes)), Some(best)) => {
                    let message =
                        format!("at least {bound} moves, at most {best}; {} boards", HumanCount(nodes));
                    (message, fraction(bound as u64, best as u64))
                }
                (None, Some((bound, nodes)), None) => {
                    (format!("at least {bound} moves; {} boards", HumanCount(nodes)), None)
                }
                (None, None, Some(best)) => (format!("at most {best} moves"), None),
                (None, None, None) => ("searching".into(), None),
            },
        )
    }
}
