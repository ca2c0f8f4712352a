//! Installs the program as a user would, outside the checkout. Only the long suite has time for it.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use anyhow::{Result, ensure};

use super::Suite;
use crate::process::{cargo, command, read, root, run, target_folder};

const VERSION: &str = env!("CARGO_PKG_VERSION");

pub fn test(suite: &Suite) -> Result<()> {
    if !suite.long {
        eprintln!("skipped without --long");
        return Ok(());
    }
    let folder = env::temp_dir().join(format!("tilewise-install-{}", std::process::id()));
    fs::create_dir(&folder)?;
    let result = from_git(&folder).and_then(|()| from_packages(&folder));
    fs::remove_dir_all(&folder)?;
    result
}

fn from_git(folder: &Path) -> Result<()> {
    let url = format!("file://{}", root().display());
    install_and_try(cargo("install --git").arg(url), folder)
}

fn from_packages(folder: &Path) -> Result<()> {
    run(&mut cargo("package --locked --no-verify --allow-dirty"))?;
    for name in ["tilewise", "tilewise-cli", "tilewise-vision"] {
        let archive = target_folder().join(format!("package/{name}-{VERSION}.crate"));
        run(command("tar").arg("xf").arg(archive).current_dir(folder))?;
    }
    let patch = ["tilewise", "tilewise-vision"]
        .map(|name| format!("--config patch.crates-io.{name}.path=\"{name}-{VERSION}\""))
        .join(" ");
    install_and_try(&mut cargo(&format!("install --path tilewise-cli-{VERSION} {patch}")), folder)
}

fn install_and_try(install: &mut Command, folder: &Path) -> Result<()> {
    install.args(["--debug", "--force", "--root", ".", "--target-dir"]).arg(target_folder().join("install"));
    run(install.current_dir(folder))?;
    let mut solve = command(folder.join("bin/tilewise"));
    solve.args(["solve", "12345678.", "123.46758", "--json"]).env("TILEWISE_TABLES", folder.join("tables"));
    let record: serde_json::Value = serde_json::from_str(&read(&mut solve)?)?;
    ensure!(record["length"] == 3, "the installed program answers {record}");
    Ok(())
}
