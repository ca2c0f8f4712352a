//! Runs the `console` blocks of the README and the manual; docs/development.md has the rules.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, thread};

use snapbox::IntoData;
use snapbox::filter::NormalizeToExpected;

use crate::support::{BINARY, root, tables_folder};

#[derive(Default)]
struct Example {
    line: usize,
    command: String,
    status: i32,
    output: String,
}

fn examples(page: &str) -> Vec<Example> {
    let mut examples: Vec<Example> = Vec::new();
    let mut is_console = false;
    for (number, line) in (1..).zip(page.lines()) {
        if line.starts_with("```") {
            is_console = line == "```console";
        } else if let (true, Some(command)) = (is_console, line.strip_prefix("$ ")) {
            examples.push(Example { line: number, command: command.to_owned(), ..Example::default() });
        } else if is_console {
            examples.last_mut().expect("a console block begins with `$ `").extend(line);
        }
    }
    examples
}

impl Example {
    fn extend(&mut self, line: &str) {
        let status = line.strip_prefix("? ").and_then(|status| status.parse().ok());
        match (self.output.is_empty(), line.strip_prefix("> "), status) {
            (true, Some(more), _) => self.command += &format!("\n{more}"),
            (true, _, Some(status)) => self.status = status,
            _ => self.output += &format!("{line}\n"),
        }
    }

    /// Runs the example in `folder`, and says how it differs from the page.
    fn difference(&self, folder: &Path) -> Option<String> {
        let shown_file = self.command.strip_prefix("cat ").filter(|name| !name.contains(' '));
        if let Some(file) = shown_file.map(|name| folder.join(name)).filter(|file| !file.exists()) {
            fs::write(file, format!("{}\n", self.output.trim_end_matches('\n'))).unwrap();
            return None;
        }
        let (status, output) = shell(&self.command, folder);
        let expected = tidy(&self.output).into_data();
        let actual = NormalizeToExpected::new().redact().normalize(tidy(&output).into_data(), &expected);
        (status != Some(self.status) || actual != expected).then(|| {
            let Example { line, command, status: wanted, output: shown } = self;
            format!("{line}: $ {command}\n-- page, status {wanted}\n{shown}-- program, {status:?}\n{output}")
        })
    }
}

/// Drops the white space that a page cannot show.
fn tidy(text: &str) -> String {
    text.trim_end().lines().flat_map(|line| [line.trim_end(), "\n"]).collect()
}

fn shell(command: &str, folder: &Path) -> (Option<i32>, String) {
    let search = env::var_os("PATH").unwrap_or_default();
    let ours = Path::new(BINARY).parent().map(Path::to_owned);
    let output = Command::new("sh")
        .args(["-c", &format!("exec 2>&1\n{command}")])
        .current_dir(folder)
        .env("PATH", env::join_paths(ours.into_iter().chain(env::split_paths(&search))).unwrap())
        .env("TILEWISE_TABLES", tables_folder())
        .output()
        .unwrap();
    (output.status.code(), String::from_utf8_lossy(&output.stdout).into_owned())
}

fn differences(page: &str) -> Vec<String> {
    let folder = tempfile::tempdir().unwrap();
    if page.contains("](shot.png)") {
        fs::copy(root().join("docs/shot.png"), folder.path().join("shot.png")).unwrap();
    }
    examples(page).iter().filter_map(|example| example.difference(folder.path())).collect()
}

/// The README and the manual, or those whose names hold `$PAGE`. A packaged crate has none.
fn pages() -> Vec<PathBuf> {
    let wanted = env::var("PAGE").unwrap_or_default();
    let manual = fs::read_dir(root().join("docs")).into_iter().flatten().map(|entry| entry.unwrap().path());
    let is_wanted = |name: &str| name.ends_with(".md") && name.contains(&wanted);
    let pages = manual.chain([root().join("README.md")]);
    pages.filter(|page| page.is_file() && is_wanted(&page.file_name().unwrap().to_string_lossy())).collect()
}

#[test]
fn every_shell_example_prints_what_its_page_shows() {
    let check = |page: PathBuf| {
        let found = differences(&fs::read_to_string(&page).unwrap());
        found.iter().map(|difference| format!("{}:{difference}\n", page.display())).collect::<String>()
    };
    let threads: Vec<_> = pages().into_iter().map(|page| thread::spawn(move || check(page))).collect();
    let report: String = threads.into_iter().map(|thread| thread.join().unwrap()).collect();
    assert!(report.is_empty(), "{report}");
}

#[test]
fn a_wrong_example_is_noticed() {
    let count = |block: &str| differences(&format!("```console\n{block}\n```\n")).len();
    assert_eq!(count("$ cat in.txt\na b\nc\nd\n$ sort < in.txt\n[..] b\n...\n$ exit 3\n? 3"), 0);
    assert_eq!(count("$ echo a \\\n> b\na b"), 0);
    assert_eq!(count("$ echo a\nb"), 1);
    assert_eq!(count("$ echo a"), 1);
    assert_eq!(count("$ exit 1"), 1);
}
