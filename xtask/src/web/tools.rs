//! Finding or installing what the web build and its tests need.

use std::env;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use super::{folder, node, npm};
use crate::process::{cargo, command, read, run, succeeds};

pub const TARGET: &str = "wasm32-unknown-unknown";

/// Installs the npm packages, unless that was done since the lock file last changed.
pub fn install_packages() -> Result<()> {
    ensure!(succeeds(&mut node("--version")), "this needs Node.js 20.16 or later, with npm");
    let changed = |name: &str| fs::metadata(folder().join(name)).and_then(|file| file.modified()).ok();
    if changed("node_modules/.package-lock.json") >= changed("package-lock.json") {
        return Ok(());
    }
    // Under `npm pack`, settings such as --dry-run are inherited, and standard output is for its result.
    run(npm("ci --include=dev --dry-run=false --no-audit --no-fund").stdout(std::io::stderr()))
}

/// Cargo with `arguments`, set to compile for WebAssembly.
pub fn cargo_for_wasm(arguments: &str) -> Result<Command> {
    let mut cargo = cargo(arguments);
    cargo.args(["--target", TARGET]);
    if has_target(Path::new("rustc")) {
        return Ok(cargo);
    }
    let spare = cache_folder()?.join("rust-wasm");
    let spare_rustc = spare.join(if cfg!(windows) { "Library/bin/rustc.exe" } else { "bin/rustc" });
    if !has_target(&spare_rustc) {
        if run(command("rustup").args(["target", "add", TARGET])).is_ok() {
            return Ok(cargo);
        }
        install_from_conda_forge(&spare)?;
    }
    cargo.env("RUSTC", spare_rustc);
    Ok(cargo)
}

fn has_target(rustc: &Path) -> bool {
    let found = command(rustc).args(["--print", "target-libdir", "--target", TARGET]).output();
    found.is_ok_and(|found| Path::new(String::from_utf8_lossy(&found.stdout).trim()).is_dir())
}

/// The standard library only suits the compiler that built it, so both are installed.
fn install_from_conda_forge(prefix: &Path) -> Result<()> {
    let mut installers = ["micromamba", "mamba", "conda"].into_iter();
    let installer = installers.find(|name| succeeds(command(name).arg("--version"))).with_context(|| {
        format!("Rust's {TARGET} target is missing: add it with rustup, or install micromamba to fetch it")
    })?;
    let mut create = command(installer);
    create.args(["create", "--yes", "--quiet", "--override-channels", "--channel", "conda-forge"]);
    create.arg("--prefix").arg(prefix).args(["rust", &format!("rust-std-{TARGET}")]);
    run(create.stdout(std::io::stderr()))
}

fn cache_folder() -> Result<PathBuf> {
    let given = ["XDG_CACHE_HOME", "LOCALAPPDATA"].into_iter().find_map(env::var_os).map(PathBuf::from);
    let cache = given.or_else(|| Some(env::home_dir()?.join(".cache")));
    Ok(cache.context("there is no home folder to keep tools in")?.join("tilewise-tools"))
}

/// Chromium or Chrome, installed with apt if there is none.
pub fn browser() -> Result<PathBuf> {
    if let Some(browser) = find_browser() {
        return Ok(browser);
    }
    let advice = "the page's tests need Chromium or Chrome: install one, or set CHROMIUM to its path";
    run(&mut apt("update").context(advice)?).context(advice)?;
    run(&mut apt("install --yes --no-install-recommends chromium fonts-dejavu-core")?).context(advice)?;
    find_browser().context(advice)
}

fn find_browser() -> Option<PathBuf> {
    let path = env::var_os("PATH").unwrap_or_default();
    let on_path = env::split_paths(&path)
        .flat_map(|folder| ["chromium", "chromium-browser", "google-chrome"].map(|name| folder.join(name)));
    let usual = [
        "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
        r"C:\Program Files\Google\Chrome\Application\chrome.exe",
    ];
    let chosen = env::var_os("CHROMIUM").map(PathBuf::from);
    chosen.or_else(|| on_path.chain(usual.map(PathBuf::from)).find(|browser| browser.is_file()))
}

fn apt(arguments: &str) -> Result<Command> {
    let is_root = read(command("id").arg("-u"))?.trim() == "0";
    let mut apt = command(if is_root { "env" } else { "sudo" });
    apt.args(["DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]).args(arguments.split_whitespace());
    Ok(apt)
}
