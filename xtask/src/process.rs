//! The checkout's folders, and running other programs in it.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use anyhow::{Context, Result, ensure};

/// The packages that are built together. Another choice gives their dependencies other features, and Cargo
/// would compile everything again.
pub const PACKAGES: &str =
    "-p tilewise -p tilewise-c -p tilewise-cli -p tilewise-py -p tilewise-vision -p tilewise-scenes";

/// The top folder of the checkout.
pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask is inside the checkout")
}

/// Where Cargo builds.
pub fn target_folder() -> PathBuf {
    // This program is TARGET/debug/examples/xtask.
    let found = env::current_exe().ok().and_then(|path| Some(path.ancestors().nth(3)?.to_owned()));
    found.unwrap_or_else(|| root().join("target"))
}

/// Makes or empties the folder `relative` to the one where Cargo builds.
pub fn empty_folder(relative: &str) -> Result<PathBuf> {
    let folder = target_folder().join(relative);
    if folder.exists() {
        fs::remove_dir_all(&folder)?;
    }
    fs::create_dir_all(&folder)?;
    Ok(folder)
}

/// Builds [`PACKAGES`] in `profile`, `debug` or `release`, and returns their folder.
pub fn build_packages(profile: &str) -> Result<PathBuf> {
    // With the same targets as the Rust tests, what they have compiled is used again.
    let how = if profile == "release" { "--release" } else { "--all-targets" };
    run(&mut cargo(&format!("build --locked {how} {PACKAGES}")))?;
    Ok(target_folder().join(profile))
}

/// The `tilewise` program that `profile`, `debug` or `release`, builds.
pub fn built_binary(profile: &str) -> PathBuf {
    target_folder().join(profile).join(format!("tilewise{}", env::consts::EXE_SUFFIX))
}

/// `program`, to be run in the top folder.
pub fn command(program: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new(program);
    command.current_dir(root());
    // Some build scripts watch what `cargo run` has set for this program, and would run again.
    for (name, _) in env::vars_os() {
        if name
            .to_str()
            .is_some_and(|name| name.starts_with("CARGO_PKG_") || name.starts_with("CARGO_MANIFEST_"))
        {
            command.env_remove(name);
        }
    }
    command
}

/// Cargo with `arguments`, which are split at spaces.
pub fn cargo(arguments: &str) -> Command {
    let mut cargo = command(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    cargo.args(arguments.split_whitespace());
    cargo
}

/// The command as a person would type it.
pub fn describe(command: &Command) -> String {
    let program = Path::new(command.get_program()).file_name().unwrap_or_default();
    let words: Vec<_> = [program].into_iter().chain(command.get_args()).map(OsStr::to_string_lossy).collect();
    words.join(" ")
}

/// Runs `command` in view, and fails if it does.
pub fn run(command: &mut Command) -> Result<()> {
    let text = describe(command);
    eprintln!("$ {text}");
    let status = command.status().with_context(|| format!("cannot start `{text}`"))?;
    ensure!(status.success(), "`{text}` failed: {status}");
    Ok(())
}

/// Runs `command` for its standard output, and fails if it does.
pub fn read(command: &mut Command) -> Result<String> {
    let text = describe(command);
    let output =
        command.stderr(Stdio::inherit()).output().with_context(|| format!("cannot start `{text}`"))?;
    ensure!(output.status.success(), "`{text}` failed: {}", output.status);
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

/// Whether `command` can be run and succeeds, out of view.
pub fn succeeds(command: &mut Command) -> bool {
    command.output().is_ok_and(|output| output.status.success())
}
