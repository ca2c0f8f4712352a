//! The step that notices any change in what a search does.

use anyhow::{Result, ensure};

use super::Suite;
use crate::bench::signature::{Signature, measure};
use crate::process::{build_packages, built_binary, empty_folder};

/// Only a commit that means to change a search may change this.
const PINNED: Signature = Signature { nodes: 35_106_414, moves: 140_517 };

pub fn test(_: &Suite) -> Result<()> {
    build_packages("debug")?;
    let (found, _) = measure(&built_binary("debug"), &empty_folder("tmp/signature")?)?;
    ensure!(
        found == PINNED,
        "a search has changed: {found:?} is not the {PINNED:?} in {}. \
         `cargo xtask bench signature --binary OLD` prints the rows of another build",
        file!()
    );
    Ok(())
}
