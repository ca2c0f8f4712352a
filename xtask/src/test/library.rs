//! What the library promises to programs: a small core, and the names of every release.

use std::collections::BTreeSet;
use std::fs;

use anyhow::{Result, ensure};

use super::Suite;
use crate::process::{cargo, command, read, root, run, target_folder};

const FEATURES: [&str; 10] = [
    "eight",
    "encodings",
    "journal",
    "normalization",
    "picture",
    "screenshots",
    "store",
    "system-memory",
    "text",
    "textbook",
];
/// Without features, the library included.
const MOST_CRATES: usize = 12;
const RELEASES: [&str; 1] = ["4b32854"];

pub fn features(suite: &Suite) -> Result<()> {
    let bare = "--locked -p tilewise --no-default-features";
    let tree = read(&mut cargo(&format!("tree {bare} --edges normal,build --prefix none --no-dedupe")))?;
    let crates: BTreeSet<&str> = tree.lines().collect();
    ensure!(crates.len() <= MOST_CRATES, "without features the library takes {crates:#?}");
    run(&mut cargo(&format!("run {bare} --example game --config profile.dev.package.tilewise.opt-level=0")))?;
    for feature in [""].into_iter().chain(FEATURES.into_iter().filter(|_| suite.long)) {
        run(&mut cargo(&format!("clippy {bare} --features={feature} -- -D warnings")))?;
    }
    Ok(())
}

/// Compiles each release's front ends against today's library.
pub fn released(suite: &Suite) -> Result<()> {
    for commit in RELEASES.into_iter().filter(|_| suite.long) {
        let folder = target_folder().join("released");
        if folder.exists() {
            fs::remove_dir_all(&folder)?;
        }
        run(command("git").args(["clone", "--quiet", "--shared", "--no-checkout", "."]).arg(&folder))?;
        run(command("git").args(["checkout", "--quiet", commit]).current_dir(&folder))?;
        fs::remove_dir_all(folder.join("crates/tilewise"))?;
        let (manifest, library) = (folder.join("Cargo.toml"), root().join("crates/tilewise"));
        let today = fs::read_to_string(&manifest)?
            .replace("path = \"crates/tilewise\"", &format!("path = {library:?}"));
        fs::write(&manifest, today.replace("[\"crates/tilewise\", ", "["))?;
        run(cargo("check -p tilewise-cli -p tilewise-py").current_dir(&folder))?;
    }
    Ok(())
}
