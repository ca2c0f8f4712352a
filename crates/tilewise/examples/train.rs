//! Makes the weights that rank boards in the search by deadline, and writes them into the source tree.
//!
//! `cargo run --release --example train --features train -- FOLDER`
//!
//! The runs keep their states in the folder, and go on from them if they are there.

use std::io::{Error, Result};
use std::path::Path;
use std::{env, fs, thread};

use tilewise::{Metric, Training};

const RUNS: [(Metric, u32); 2] = [(Metric::SingleTile, 11000), (Metric::MultiTile, 3000)];
const STEPS_BETWEEN_SAVES: u32 = 500;

fn main() -> Result<()> {
    let folder =
        env::args_os().nth(1).ok_or_else(|| Error::other("name a folder for the states of the runs"))?;
    let folder = Path::new(&folder);
    fs::create_dir_all(folder)?;
    thread::scope(|scope| {
        let runs = RUNS.map(|(metric, steps)| scope.spawn(move || train(metric, steps, folder)));
        runs.into_iter().try_for_each(|run| run.join().expect("training does not panic"))
    })
}

fn train(metric: Metric, steps: u32, folder: &Path) -> Result<()> {
    let (state, draft) = (folder.join(metric.name()), folder.join(metric.name()).with_extension("new"));
    let mut training = match state.try_exists()? {
        true => Training::resume(metric, &fs::read(&state)?)
            .ok_or_else(|| Error::other(format!("{} is not a state of this network", state.display())))?,
        false => Training::new(metric),
    };
    while training.steps() < steps {
        let count = STEPS_BETWEEN_SAVES.min(steps - training.steps());
        let mistakes = (0..count).map(|_| training.step(steps)).sum::<f32>() * 100.0 / count as f32;
        println!(
            "{}, step {} of {steps}: {mistakes:.1}% of pairs misranked",
            metric.name(),
            training.steps()
        );
        fs::write(&draft, training.state())?;
        fs::rename(&draft, &state)?;
    }
    let weights = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/eval/weights");
    fs::write(weights.join(metric.name()).with_extension("bin"), training.weights())
}
