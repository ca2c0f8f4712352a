//! `cargo xtask web`: builds the JavaScript package and the page into web/dist.

pub mod tools;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use clap::{ArgMatches, arg, value_parser};

use crate::process::{self, root, target_folder};

pub fn command() -> clap::Command {
    clap::Command::new("web").about("Build the page and the JavaScript package into web/dist").args([
        arg!(--serve "Then serve the page on the loopback address"),
        arg!(--port <PORT> "The port to serve on; 0 takes a free one")
            .value_parser(value_parser!(u16))
            .default_value("8015"),
    ])
}

pub fn run(arguments: &ArgMatches) -> Result<()> {
    build()?;
    eprintln!("The page is in {}", folder().join("dist").display());
    if !arguments.get_flag("serve") {
        return Ok(());
    }
    let port: &u16 = arguments.get_one("port").expect("it has a default");
    let mut server = node(&format!("scripts/serve.js {port}"));
    // The server takes this process's place, so that whatever ends the command frees the port.
    #[cfg(unix)]
    return Err(std::os::unix::process::CommandExt::exec(&mut server)).context("cannot start Node.js");
    #[cfg(not(unix))]
    process::run(&mut server)
}

/// Compiles the library to WebAssembly.
pub fn build_module() -> Result<()> {
    // Sparing inlining makes the solver as small as `opt-level = "s"` does, and leaves its loops vectorised.
    let solver = format!(
        "tilewise-wasm --config profile.wasm.opt-level=2 --config target.{}.rustflags={}",
        tools::TARGET,
        "['-Cllvm-args=-inline-threshold=15','-Cllvm-args=-inlinehint-threshold=75']"
    );
    [&solver, "tilewise-vision-wasm"].into_iter().try_for_each(|package| {
        process::run(&mut tools::cargo_for_wasm(&format!(
            "build --quiet --locked --profile wasm --package {package}"
        ))?)
    })
}

pub fn build() -> Result<()> {
    tools::install_packages()?;
    build_module()?;

    let dist = folder().join("dist");
    if dist.exists() {
        fs::remove_dir_all(&dist)?;
    }
    process::run(&mut node("node_modules/typescript/bin/tsc"))?;
    let package = dist.join("tilewise");
    for (built, shipped) in
        [("tilewise_wasm.wasm", "tilewise.wasm"), ("tilewise_vision_wasm.wasm", "vision.wasm")]
    {
        copy(&target_folder().join(tools::TARGET).join("wasm").join(built), &package.join(shipped))?;
    }
    for licence in ["LICENSE-APACHE", "LICENSE-MIT"] {
        copy(&root().join(licence), &package.join(licence))?;
    }
    for entry in fs::read_dir(folder().join("static"))? {
        let entry = entry?;
        copy(&entry.path(), &dist.join(entry.file_name()))?;
    }
    process::run(&mut node("scripts/finish.js"))
}

/// Node.js with `arguments`, which are split at spaces, to be run in web/.
pub fn node(arguments: &str) -> Command {
    in_web("node", arguments)
}

/// As [`node`], for npm.
pub fn npm(arguments: &str) -> Command {
    in_web(if cfg!(windows) { "npm.cmd" } else { "npm" }, arguments)
}

fn in_web(program: &str, arguments: &str) -> Command {
    let mut command = process::command(program);
    command.current_dir(folder()).args(arguments.split_whitespace());
    command
}

fn folder() -> PathBuf {
    root().join("web")
}

fn copy(from: &Path, to: &Path) -> Result<()> {
    fs::copy(from, to).map(drop).with_context(|| format!("cannot copy {}", from.display()))
}
