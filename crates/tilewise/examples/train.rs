//! Makes the weights that rank boards in the search by deadline, and writes them into the source tree.
//!
//! `cargo run --release --example train --features train -- FOLDER`
//!
//! The runs keep their states in the folder, and go on from them if they are there.

use std::io::{Error, Result};
use std::path::Path;
use std::{env, fs, thread};

use tilewise::{Course, Training};

const STEPS_BETWEEN_SAVES: u32 = 500;

fn main() -> Result<()> {
    let folder =
        env::args_os().nth(1).ok_or_else(|| Error::other("name a folder for the states of the runs"))?;
    let folder = Path::new(&folder);
    fs::create_dir_all(folder)?;
    thread::scope(|scope| {
        let runs = Course::ALL.map(|course| scope.spawn(move || train(course, folder)));
        runs.into_iter().try_for_each(|run| run.join().expect("training does not panic"))
    })
}

fn train(course: Course, folder: &Path) -> Result<()> {
    let Course { name, steps, .. } = course;
    let (state, draft) = (folder.join(name), folder.join(name).with_extension("new"));
    let mut training = match state.try_exists()? {
        true => Training::resume(course, &fs::read(&state)?)
            .ok_or_else(|| Error::other(format!("{} is not a state of this network", state.display())))?,
        false => Training::new(course),
    };
    while training.steps() < steps {
        let count = STEPS_BETWEEN_SAVES.min(steps - training.steps());
        let mistakes = (0..count).map(|_| training.step()).sum::<f32>() * 100.0 / count as f32;
        println!("{name}, step {} of {steps}: {mistakes:.1}% of pairs misranked", training.steps());
        fs::write(&draft, training.state())?;
        fs::rename(&draft, &state)?;
    }
    let weights = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/eval/weights");
    fs::write(weights.join(name).with_extension("bin"), training.weights())
}
