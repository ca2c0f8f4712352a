//! Finding or installing what the web build and its tests need.

use std::env;
use std::fs;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use super::{folder, node, npm};
use crate::process::{command, read, run, succeeds};
use crate::targets::cargo_for;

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
    cargo_for(&[TARGET], "rust-wasm", arguments)
}

pub struct Browser {
    /// The environment variable that may hold its path.
    pub variable: &'static str,
    /// Its names on the `PATH`, of which the first names Debian's packages, and its usual paths.
    programs: &'static [&'static str],
}

pub const CHROMIUM: Browser = Browser {
    variable: "CHROMIUM",
    programs: &[
        "chromium",
        "chromium-browser",
        "google-chrome",
        "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
        r"C:\Program Files\Google\Chrome\Application\chrome.exe",
    ],
};

pub const FIREFOX: Browser = Browser {
    variable: "FIREFOX",
    programs: &[
        "firefox-esr",
        "firefox",
        "/Applications/Firefox.app/Contents/MacOS/firefox",
        r"C:\Program Files\Mozilla Firefox\firefox.exe",
    ],
};

/// It needs a display, which comes with it.
pub const WEBKIT: Browser =
    Browser { variable: "WEBKIT", programs: &["webkit2gtk-driver xvfb xauth", "WebKitWebDriver"] };

impl Browser {
    /// Installs it with apt if there is none.
    pub fn path(&self) -> Result<PathBuf> {
        if let Some(path) = self.find() {
            return Ok(path);
        }
        let (package, variable) = (self.programs[0], self.variable);
        let advice = || format!("the page's tests need {package}: install it, or set {variable} to its path");
        run(&mut apt("update").with_context(advice)?).with_context(advice)?;
        run(&mut apt(&format!("install --yes --no-install-recommends {package} fonts-dejavu-core"))?)
            .with_context(advice)?;
        self.find().with_context(advice)
    }

    fn find(&self) -> Option<PathBuf> {
        let path = env::var_os("PATH").unwrap_or_default();
        let mut places = env::split_paths(&path)
            .flat_map(|folder| self.programs.iter().map(move |name| folder.join(name)));
        env::var_os(self.variable).map(PathBuf::from).or_else(|| places.find(|place| place.is_file()))
    }
}

fn apt(arguments: &str) -> Result<Command> {
    let is_root = read(command("id").arg("-u"))?.trim() == "0";
    let mut apt = command(if is_root { "env" } else { "sudo" });
    apt.args(["DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]).args(arguments.split_whitespace());
    Ok(apt)
}
