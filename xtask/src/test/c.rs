//! The step for the C library.

use std::fs;

use anyhow::Result;

use super::Suite;
use crate::process::{build_packages, cargo, command, run, target_folder};

pub fn test(suite: &Suite) -> Result<()> {
    let built = build_packages("debug")?;
    let compile = |flags: &str| {
        let mut compiler = command("cc");
        compiler
            .args("-std=c99 -Wall -Wextra -Werror -Icrates/tilewise-c/include examples/hints.c".split(' '));
        compiler.args(flags.split(' ')).arg("-o").arg(built.join("hints"));
        compiler
    };
    run(compile("-fsanitize=address,undefined -fno-sanitize-recover=all")
        .arg(built.join("libtilewise_c.a"))
        .args(["-lm", "-lpthread"]))?;
    run(&mut command(built.join("hints")))?;
    if suite.long {
        run(&mut cargo("build --locked -p tilewise-c --no-default-features --profile small"))?;
        let library =
            target_folder().join("small").join(format!("libtilewise_c{}", std::env::consts::DLL_SUFFIX));
        eprintln!("the smallest build has {} bytes", fs::metadata(&library)?.len());
        run(compile("-DSMALLEST").arg(library))?;
        run(&mut command(built.join("hints")))?;
    }
    Ok(())
}
