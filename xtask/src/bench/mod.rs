//! `cargo xtask bench`: the benchmarks, one a file.

mod batch;
mod blocks;
mod deadlines;
mod devquiz;
mod judges;
pub mod measure;
mod prev19;
mod proofs;
mod python;
mod screenshots;
pub mod signature;
mod store;
mod textbook;
mod versus;
mod web;

use std::env;
use std::path::{self, Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use clap::{ArgAction, ArgMatches, arg};

use crate::{Job, process};

const BENCHMARKS: &[Job<Bench>] = &[
    Job { name: "signature", about: "one node count, the same on every machine", run: signature::run },
    Job { name: "batch", about: "what a batch adds to its searches", run: batch::run },
    Job { name: "prev19", about: "one question, and a million, as whole processes", run: prev19::run },
    Job { name: "judges", about: "each judge with an empty cache, and stress", run: judges::run },
    Job { name: "fifteen", about: "4x4 proofs with large tables", run: proofs::fifteen },
    Job {
        name: "small-tables",
        about: "4x4 proofs with automatic tables, in both metrics",
        run: proofs::small_tables,
    },
    Job { name: "multi-tile", about: "multi-tile proofs with large tables", run: proofs::multi_tile },
    Job { name: "deepest", about: "the 4x4 boards that need 80 moves", run: proofs::deepest },
    Job { name: "nineteen", about: "5x4 proofs", run: proofs::nineteen },
    Job { name: "twenty-four", about: "5x5 proofs", run: proofs::twenty_four },
    Job { name: "python", about: "the package beside the command and slidingpuzzle", run: python::package },
    Job { name: "cluster", about: "two Dask workers beside one", run: python::cluster },
    Job {
        name: "web",
        about: "the JavaScript package beside the native program, and the page",
        run: web::run,
    },
    Job {
        name: "textbook",
        about: "breadth-first search and the census, beside the peer bfs",
        run: textbook::run,
    },
    Job { name: "deadlines", about: "lengths by a deadline, from 5x5 to 256x256", run: deadlines::run },
    Job { name: "devquiz", about: "5,000 boards with walls under one deadline", run: devquiz::run },
    Job {
        name: "blocks",
        about: "Klotski, Rush Hour and larger trays, beside their own solvers",
        run: blocks::run,
    },
    Job { name: "screenshots", about: "real pictures, read beside their labels", run: screenshots::run },
    Job { name: "versus", about: "the same work beside another build of tilewise", run: versus::run },
];

/// What a benchmark measures, and where it finds its peers and data.
pub struct Bench {
    /// The program under test.
    pub binary: PathBuf,
    /// Whether to measure a small sample only.
    pub quick: bool,
    /// How many boards and rounds to measure, where a benchmark has a choice.
    pub boards: Option<usize>,
    pub rounds: Option<usize>,
    rows: Vec<String>,
    data: PathBuf,
    peers: Vec<(String, PathBuf)>,
}

impl Bench {
    /// The program under test with `arguments`, which are split at spaces. Its tables stay out of the user's
    /// cache, unless `TILEWISE_TABLES` names a folder.
    pub fn tilewise(&self, arguments: &str) -> Command {
        let mut command = Command::new(&self.binary);
        command.args(arguments.split_whitespace());
        if env::var_os("TILEWISE_TABLES").is_none() {
            command.env("TILEWISE_TABLES", process::target_folder().join("bench-tables"));
        }
        command
    }

    /// Tells which of a benchmark's rows to measure: those asked for, or else all.
    pub fn choose_rows<'a>(&self, names: impl Iterator<Item = &'a str>) -> Result<impl Fn(&str) -> bool> {
        let names: Vec<&str> = names.collect();
        for row in &self.rows {
            ensure!(names.contains(&row.as_str()), "there is no row {row}; there are {}", names.join(", "));
        }
        Ok(|name: &str| self.rows.is_empty() || self.rows.iter().any(|row| row == name))
    }

    /// Another program to measure beside ours; or `None`, after saying how to supply it.
    pub fn peer(&self, name: &str) -> Option<PathBuf> {
        let variable = format!("TILEWISE_PEER_{}", name.to_uppercase().replace('-', "_"));
        let given = self.peers.iter().find(|(known, _)| known == name).map(|(_, path)| path.clone());
        let found = given.or_else(|| env::var_os(&variable).map(PathBuf::from));
        if found.is_none() {
            println!("  (not compared with {name}: give --peer {name}=PROGRAM, or set {variable})");
        }
        found
    }

    /// A file or folder of the public data, such as `korf`; or `None`, after saying that it is missing.
    pub fn data(&self, relative: &str) -> Option<PathBuf> {
        let path = self.data.join(relative);
        if !path.exists() {
            println!("  (skipped: there is no {}; see --data)", path.display());
        }
        path.exists().then_some(path)
    }

    /// An empty folder for a benchmark's files.
    pub fn scratch(&self, name: &str) -> Result<PathBuf> {
        process::empty_folder(&format!("bench/{name}"))
    }
}

pub fn command() -> clap::Command {
    clap::Command::new("bench").about("Measure the release build").args([
        crate::names_argument(BENCHMARKS),
        arg!(--binary <PROGRAM> "Measure this tilewise, and build none"),
        arg!(--peer <"NAME=PROGRAM"> "A program to compare with; also TILEWISE_PEER_NAME")
            .action(ArgAction::Append),
        arg!(--data <FOLDER> "The public data [default: ../shared/data, beside the checkout]"),
        arg!(--rows <NAMES> "For blocks, deadlines, devquiz, twenty-four and versus: only these rows, by commas")
            .value_delimiter(','),
        arg!(--boards <COUNT> "For blocks, deadlines, nineteen and twenty-four: the boards in each row")
            .value_parser(clap::value_parser!(usize)),
        arg!(--rounds <COUNT> "For blocks, versus and web: the turns that each side takes")
            .value_parser(clap::value_parser!(usize)),
        arg!(--quick "Measure a small sample only"),
    ])
}

pub fn run(arguments: &ArgMatches) -> Result<()> {
    let path = |name| arguments.get_one::<String>(name).map(path::absolute).transpose();
    let peers = arguments.get_many::<String>("peer").into_iter().flatten();
    let bench = Bench {
        peers: peers.map(|text| parse_peer(text)).collect::<Result<_>>()?,
        binary: path("binary")?.map_or_else(build, Ok)?,
        data: path("data")?.unwrap_or_else(|| process::root().join("../shared/data")),
        rows: arguments.get_many("rows").into_iter().flatten().cloned().collect(),
        boards: arguments.get_one("boards").copied(),
        rounds: arguments.get_one("rounds").copied(),
        quick: arguments.get_flag("quick"),
    };
    for benchmark in crate::chosen(BENCHMARKS, arguments) {
        println!("{}: {}", benchmark.name, benchmark.about);
        (benchmark.run)(&bench).with_context(|| format!("in the benchmark {}", benchmark.name))?;
    }
    Ok(())
}

fn parse_peer(text: &str) -> Result<(String, PathBuf)> {
    let (name, program) = text.split_once('=').context("--peer takes NAME=PROGRAM")?;
    Ok((name.to_owned(), Path::new(program).to_owned()))
}

fn build() -> Result<PathBuf> {
    process::run(&mut process::cargo(&format!("build --locked --release {}", process::PACKAGES)))?;
    Ok(process::built_binary("release"))
}
