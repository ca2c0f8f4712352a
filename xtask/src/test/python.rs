//! The step for the Python package.

use anyhow::Result;

use super::Suite;
use crate::process::{root, run};
use crate::python::Python;

pub fn test(suite: &Suite) -> Result<()> {
    let python = Python::set_up("debug")?;
    run(&mut python.command("-m ruff format --check"))?;
    run(&mut python.command("-m ruff check"))?;
    run(&mut python.command("-m mypy"))?;
    run(python.command("-m mypy.stubtest tilewise._native").env("MYPYPATH", root().join("python")))?;
    run(&mut python.command("-m pytest --quiet"))?;
    if suite.long {
        run(&mut python.command("-m pytest --quiet -m long"))?;
    }
    Ok(())
}
