//! Makes a program of a source file, with the compiler at hand.

use std::ffi::{OsStr, OsString};
use std::path::Path;
use std::process::{Command, Stdio};
use std::{fs, io};

use tempfile::TempDir;
use tilewise::printable;

use crate::exit::Failure;

#[derive(Clone, Copy, PartialEq)]
enum Language {
    C,
    Cpp,
    Java,
    Python,
    Rust,
}

/// None for what runs by itself, as a script with its interpreter's line does.
fn language(name: &OsStr) -> Option<Language> {
    let path = Path::new(name);
    let runs_itself = || {
        #[cfg(unix)]
        let may_run =
            rustix::fs::access(path, rustix::fs::Access::EXEC_OK).is_ok() && path.components().count() > 1;
        #[cfg(not(unix))]
        let may_run = false;
        may_run && fs::read(path).is_ok_and(|text| text.starts_with(b"#!"))
    };
    let language = match &*path.extension()?.to_str()?.to_lowercase() {
        "c" => Language::C,
        "cpp" | "cc" | "cxx" | "c++" => Language::Cpp,
        "java" => Language::Java,
        "py" => Language::Python,
        "rs" => Language::Rust,
        _ => return None,
    };
    (path.is_file() && !runs_itself()).then_some(language)
}

/// In `stress mine.cpp --judge NAME` the options are ours, and not the program's.
pub fn put_options_first(arguments: &mut [OsString]) {
    if let [_, command, rest @ ..] = arguments
        && command == "stress"
        && rest.first().is_some_and(|first| language(first).is_some())
        && rest.get(1).is_some_and(|second| second.as_encoded_bytes().starts_with(b"--"))
    {
        rest.rotate_left(1);
    }
}

/// Runs the first of the `tools` that is installed, and gives its name.
fn run_any(tools: &[&'static str], arguments: &[&OsStr]) -> Result<&'static str, Failure> {
    for tool in tools {
        match Command::new(tool).args(arguments).stdin(Stdio::null()).output() {
            Err(error) if error.kind() == io::ErrorKind::NotFound => {}
            Err(error) => return Err(Failure::new(format!("cannot start {tool}: {error}"))),
            Ok(output) if output.status.success() => return Ok(tool),
            Ok(output) => {
                let said = String::from_utf8_lossy(&output.stderr);
                let lines = String::from_iter(
                    said.lines().take(40).map(|line| format!("\n  {}", printable(&line.replace('\t', " ")))),
                );
                return Err(Failure::new(format!("{tool} cannot compile it:{lines}")));
            }
        }
    }
    Err(Failure::new(format!("this needs {}, which is not installed", tools.join(" or "))))
}

/// The name of its public class, which the file must have, and the full name of the class that has `main`.
fn java_classes(source: &str) -> (String, String) {
    let (mut depth, mut package, mut public, mut class, mut main) =
        (0usize, String::new(), None, "Main", None);
    let code = Vec::from_iter(
        source
            .lines()
            .map(|line| line.split("//").next().unwrap_or_default())
            .filter(|line| !line.trim_start().starts_with(['*', '/'])),
    );
    let code = code.join(" ").replace('{', " { ").replace('}', " } ");
    let words = Vec::from_iter(
        code.split(|c: char| !c.is_alphanumeric() && !"_$.{}".contains(c)).filter(|word| !word.is_empty()),
    );
    for (at, pair) in words.windows(2).enumerate() {
        match (pair[0], pair[1]) {
            ("{", _) => depth += 1,
            ("}", _) => depth = depth.saturating_sub(1),
            ("package", name) if at == 0 => package = format!("{name}."),
            ("class", name) if depth == 0 => {
                class = name;
                public = public.or(words[at.saturating_sub(2)..at].contains(&"public").then_some(name));
            }
            ("void", "main") => main = main.or(Some(class)),
            _ => {}
        }
    }
    (public.unwrap_or("Main").into(), package + main.unwrap_or(class))
}

/// If `command` begins with a source file, that becomes what runs it. The folder holds what was compiled.
pub fn build(command: &mut Vec<OsString>) -> Result<Option<TempDir>, Failure> {
    let Some(language) = language(&command[0]) else { return Ok(None) };
    // A name that begins with `-` must not become an option.
    let (source, folder) = (Path::new(".").join(&command[0]), tempfile::tempdir()?);
    let program = folder.path().join(format!("program{}", std::env::consts::EXE_SUFFIX));
    let compile = |tools: &[&'static str], flags: &str, last: &[&str]| {
        let files = [source.as_os_str(), "-o".as_ref(), program.as_os_str()];
        let arguments =
            Vec::from_iter(flags.split(' ').map(OsStr::new).chain(files).chain(last.iter().map(OsStr::new)));
        run_any(tools, &arguments).map(|_| vec![program.clone().into()])
    };
    let start: Vec<OsString> = match language {
        Language::C => compile(&["cc", "gcc", "clang"], "-O2 -DONLINE_JUDGE", &["-lm"])?,
        Language::Cpp => compile(&["c++", "g++", "clang++"], "-O2 -DONLINE_JUDGE", &[])?,
        Language::Rust => compile(&["rustc"], "-O --edition 2021 --crate-name program", &[])?,
        Language::Python => vec![
            run_any(&["python3", "python", "py"], &["--version".as_ref()])?.into(),
            source.clone().into(),
        ],
        Language::Java => {
            let text = crate::grade::read_text(&source, None)?;
            let (public, main) = java_classes(&text);
            let copy = folder.path().join(format!("{public}.java"));
            fs::write(&copy, text)?;
            run_any(
                &["javac"],
                &[
                    "-encoding".as_ref(),
                    "UTF-8".as_ref(),
                    "-d".as_ref(),
                    folder.path().as_os_str(),
                    copy.as_os_str(),
                ],
            )?;
            vec!["java".into(), "-XX:+UseSerialGC".into(), "-cp".into(), folder.path().into(), main.into()]
        }
    };
    command.splice(..1, start);
    Ok(Some(folder))
}
