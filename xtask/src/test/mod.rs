//! `cargo xtask test`: every check, as a list of steps that each install what they need.

mod c;
mod install;
mod library;
mod python;
mod rust;
mod signature;
mod web;

use std::thread;
use std::time::Instant;

use anyhow::{Result, ensure};
use clap::{ArgMatches, Command, arg};

use crate::Job;

/// What was asked of the steps.
pub struct Suite {
    /// Also run the tests that take minutes.
    pub long: bool,
}

const STEPS: &[Job<Suite>] = &[
    Job { name: "format", about: "rustfmt", run: rust::format },
    Job { name: "lint", about: "clippy, with warnings denied", run: rust::lint },
    Job { name: "systems", about: "cargo check for macOS and Windows", run: rust::systems },
    Job { name: "rust", about: "the crates' tests, and the manual's shell examples", run: rust::test },
    Job { name: "signature", about: "the pinned node count of every search", run: signature::test },
    Job {
        name: "features",
        about: "the library without features; with --long, with each alone",
        run: library::features,
    },
    Job {
        name: "released",
        about: "with --long: released programs against this library",
        run: library::released,
    },
    Job { name: "manual", about: "the manual's Rust examples", run: rust::manual },
    Job {
        name: "install",
        about: "with --long: cargo install, from git and from packages",
        run: install::test,
    },
    Job {
        name: "c",
        about: "the C example, under sanitisers; with --long, also the smallest build",
        run: c::test,
    },
    Job { name: "python", about: "ruff, mypy, stubtest, pytest and the Python examples", run: python::test },
    Job { name: "web", about: "the JavaScript package, and the page in a browser", run: web::test },
];

pub fn command() -> Command {
    Command::new("test")
        .about("Install what the checks need, and run them")
        .arg(crate::names_argument(STEPS))
        .arg(arg!(--long "Also run the tests that take minutes"))
}

pub fn run(arguments: &ArgMatches) -> Result<()> {
    let suite = Suite { long: arguments.get_flag("long") };
    let (mut summary, mut failed) = (String::new(), Vec::new());
    let steps = crate::chosen(STEPS, arguments);
    // The module takes minutes on one core, so it fills the gaps of the other steps. Its own step reports faults.
    let mut head_start =
        steps.iter().any(|step| step.name == "web").then(|| thread::spawn(crate::web::build_module));
    for step in steps {
        if let Some(build) = head_start.take_if(|_| step.name == "web") {
            let _ = build.join();
        }
        eprintln!("\n== {}: {}", step.name, step.about);
        let started = Instant::now();
        let result = (step.run)(&suite);
        if let Err(error) = &result {
            eprintln!("error: {error:#}");
            failed.push(step.name);
        }
        let verdict = if result.is_ok() { "ok" } else { "FAILED" };
        summary += &format!("{:<10}{:>7.1} s  {verdict}\n", step.name, started.elapsed().as_secs_f64());
    }
    eprint!("\n{summary}");
    ensure!(failed.is_empty(), "to run what failed again: cargo xtask test {}", failed.join(" "));
    Ok(())
}
