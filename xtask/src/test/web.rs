//! The step for the JavaScript package and the page.

use anyhow::Result;

use super::Suite;
use crate::process::{build_packages, built_binary, run};
use crate::web::{build, node, npm, tools};

pub fn test(suite: &Suite) -> Result<()> {
    let mut tests = npm("test --silent");
    for browser in [tools::CHROMIUM, tools::FIREFOX] {
        tests.env(browser.variable, browser.path()?);
    }
    // The build runs tsc, which checks the types.
    build()?;
    run(&mut npm("run --silent lint"))?;
    build_packages("debug")?;
    run(tests.env("TILEWISE_COMMAND", built_binary("debug")))?;
    if suite.long && cfg!(target_os = "linux") {
        run(node("--test tests/webkit.test.js").env(tools::WEBKIT.variable, tools::WEBKIT.path()?))?;
    }
    Ok(())
}
