//! `tables`, and what solving does with a store that has been mistreated.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use serde_json::Value;

use crate::support::BINARY;

const BUILD: &str = "tables build --size 4x4 --memory 60M";
const BOARD: &str = "15,14,1,6,9,11,4,12,0,10,7,3,13,8,5,2";

fn start(store: &Path, arguments: &str) -> Child {
    let mut command = Command::new(BINARY);
    command.env("TILEWISE_TABLES", store).args(arguments.split(' '));
    command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

/// The exit status, the JSON lines and standard error.
fn run(store: &Path, arguments: &str) -> (i32, Vec<Value>, String) {
    let output = start(store, &format!("{arguments} --json")).wait_with_output().unwrap();
    let records =
        String::from_utf8(output.stdout).unwrap().lines().map(|line| line.parse().unwrap()).collect();
    (output.status.code().unwrap(), records, String::from_utf8(output.stderr).unwrap())
}

fn paths(store: &Path) -> Vec<PathBuf> {
    run(store, "tables list").1.iter().map(|table| table["path"].as_str().unwrap().into()).collect()
}

/// Solves a board, and returns what was said on the side.
fn solve(store: &Path) -> String {
    let (status, records, notes) = run(store, &format!("solve {BOARD} --optimal"));
    assert_eq!((status, &records[0]["length"]), (0, &52.into()), "{notes}");
    notes
}

#[test]
fn damaged_tables_are_named_and_never_change_an_answer() {
    let folder = tempfile::tempdir().unwrap();
    let store = folder.path();
    assert_eq!(run(store, BUILD).0, 0);
    let sound: Vec<(PathBuf, Vec<u8>)> =
        paths(store).into_iter().map(|path| (path.clone(), fs::read(path).unwrap())).collect();
    let flipped =
        |bytes: &[u8]| [&bytes[..512], &bytes[512..].iter().map(|byte| !byte).collect::<Vec<u8>>()].concat();
    for harm in 0..5 {
        for (index, (path, bytes)) in sound.iter().enumerate() {
            let other_table = sound[(index + 1) % sound.len()].1.clone();
            let harmed =
                [bytes[..bytes.len() / 2].to_vec(), flipped(bytes), vec![], b"<html>".to_vec(), other_table];
            fs::write(path, &harmed[harm]).unwrap();
        }
        let (status, records, _) = run(store, "tables verify");
        assert!(status == 1 && records.iter().all(|table| table["fault"].is_string()), "{records:?}");
        assert!(solve(store).contains(".table is not used"));
    }
    assert_eq!(run(store, BUILD).0, 0);
    assert!(sound.iter().all(|(path, bytes)| fs::read(path).unwrap() == *bytes));
    assert_eq!(run(store, "tables verify").0, 0);
}

#[test]
fn a_killed_build_and_two_at_once_leave_the_store_sound() {
    let folder = tempfile::tempdir().unwrap();
    let store = folder.path();
    let mut killed = start(store, BUILD);
    while fs::read_dir(store).unwrap().count() < 3 && killed.try_wait().unwrap().is_none() {
        std::thread::yield_now();
    }
    killed.kill().unwrap();
    killed.wait().unwrap();
    assert_eq!(run(store, "tables verify").0, 0);
    for build in [start(store, BUILD), start(store, BUILD)] {
        assert!(build.wait_with_output().unwrap().status.success());
    }
    assert_eq!(run(store, "tables verify").0, 0);
    assert_eq!(solve(store), "");
}

#[cfg(unix)]
#[test]
fn a_full_disk_fails_a_build_but_not_a_solve() {
    let folder = tempfile::tempdir().unwrap();
    let with_little_room = |arguments: &str| {
        let script = format!("trap '' XFSZ; ulimit -f 8; exec \"$0\" {arguments}");
        Command::new("sh")
            .args(["-c", &script, BINARY])
            .env("TILEWISE_TABLES", folder.path())
            .output()
            .unwrap()
    };
    assert_eq!(with_little_room(BUILD).status.code(), Some(2));
    let solved = with_little_room(&format!("solve {BOARD} --json"));
    assert!(solved.status.success() && String::from_utf8(solved.stdout).unwrap().contains("\"length\":52"));
    assert_eq!(run(folder.path(), "tables verify").0, 0);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), paths(folder.path()).len());
}

#[test]
fn only_the_chosen_tables_are_removed() {
    let folder = tempfile::tempdir().unwrap();
    let store = folder.path();
    fs::write(store.join("notes.txt"), "mine").unwrap();
    fs::write(store.join("data.table"), "mine too").unwrap();
    run(store, BUILD);
    run(store, "tables build --size 3x3");
    assert_eq!(run(store, "tables remove no-such-table").0, 2);
    assert_eq!(run(store, "tables remove --damaged").1.len(), 0);
    run(store, "tables remove --size 4x4");
    assert!(matches!(&paths(store)[..], [only] if only.to_string_lossy().contains("3x3")));
    run(store, "tables remove");
    assert_eq!(fs::read_dir(store).unwrap().count(), 2);
}

#[test]
fn a_build_that_cannot_be_done_is_refused_with_its_cause() {
    let folder = tempfile::tempdir().unwrap();
    for (arguments, cause) in
        [("--size 9x9", "no tables"), ("--size 4x4 --memory 1M", "MB of memory"), ("--goal 12?/??.", "`?`")]
    {
        let (status, _, message) = run(folder.path(), &format!("tables build {arguments}"));
        assert!(status == 2 && message.contains(cause), "{message}");
    }
}
