//! Files that earlier releases wrote still serve.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use serde_json::Value;

use crate::solve::records;
use crate::support::{Finished, finish, run, tilewise};

const TWELVE: &str = "8,7,5,9/0,4,6,10/11,3,2,1";
const TWENTY_ONE: &str = "1,2,3,14,13,11,18/8,9,10,0,7,12,19/15,16,17,20,6,5,4";

fn sample(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released").join(name)
}

fn run_with_store(store: &Path, arguments: &str) -> Finished {
    finish(tilewise().env("TILEWISE_TABLES", store).args(arguments.split(' ')).arg("--json"))
}

#[test]
fn tables_verify_and_are_used_as_they_are() {
    let solve = |board: &str| format!("solve {board} --optimal --threads 1");
    let cases = [
        ("3x4-pattern-5-2d2-0", solve(TWELVE), Some(50)),
        ("3x4-colours-mtm-0aabbbcccddd-2_3_3_3-0", solve(TWELVE) + " --metric mtm", Some(28)),
        ("3x7-zone-index-4", solve(TWENTY_ONE), Some(50)),
        ("7x3-paths-10", "tables build --size 7x3 --memory 20M".to_owned(), None),
    ];
    assert_eq!(fs::read_dir(sample("tables")).unwrap().count(), cases.len());
    for (name, command, length) in cases {
        let (store, file) = (tempfile::tempdir().unwrap(), format!("{name}.table"));
        let (store, path) = (store.path(), store.path().join(&file));
        let bytes = fs::read(sample("tables").join(&file)).unwrap();
        // A rebuilt table would have the same bytes, but not this date.
        let long_ago = SystemTime::UNIX_EPOCH + Duration::from_secs(1_000_000_000);
        fs::write(&path, &bytes).unwrap();
        File::options().write(true).open(&path).unwrap().set_modified(long_ago).unwrap();

        let verified = run_with_store(store, "tables verify");
        let [table] = &records(&verified)[..] else { panic!("{verified:?}") };
        assert_eq!((verified.status, &table["name"], &table["fault"]), (0, &name.into(), &Value::Null));
        let used = run_with_store(store, &command);
        assert_eq!((used.status, records(&used)[0]["length"].as_u64()), (0, length), "{used:?}");
        assert!(!used.stderr.contains("is not used"), "{used:?}");
        assert_eq!(fs::metadata(&path).unwrap().modified().unwrap(), long_ago, "{name}");

        // The command does read this table: it misses it once it is damaged.
        fs::write(&path, &bytes[..bytes.len() - 1]).unwrap();
        let missed = run_with_store(store, &command);
        assert!(missed.stderr.contains(&format!("{file} is not used")), "{missed:?}");
    }
}

#[test]
fn results_are_kept_and_resumed() {
    let (folder, input) = (tempfile::tempdir().unwrap(), sample("puzzles.csv"));
    for (stem, options) in [("best", ""), ("all", "--all --max-solutions 3 --metric mtm --moves labels")] {
        for name in ["jsonl", "csv"].map(|ending| format!("{stem}.{ending}")) {
            let (saved, output) = (fs::read_to_string(sample(&name)).unwrap(), folder.path().join(&name));
            // `--all` tries the unproved puzzle again, and may find shorter moves.
            let settled = |text: &str| -> String {
                let is_retried = |line: &&str| stem == "all" && line.contains("hard");
                let moves = |line: &str| {
                    Some(line).filter(is_retried).map_or(line.len(), |line| line.find("labels").unwrap())
                };
                text.split_inclusive('\n').map(|line| &line[..moves(line)]).collect()
            };
            let resume = |text: &str| {
                fs::write(&output, text).unwrap();
                let files = ["solve", input.to_str().unwrap(), "--output", output.to_str().unwrap()];
                let limits = ["--resume", "--nodes", "200000", "--threads", "1"];
                let options = Vec::from_iter(options.split_whitespace());
                let finished = run(&[&files[..], &limits, &options].concat(), "");
                assert_eq!(finished.status, 2, "one puzzle is invalid: {finished:?}");
                settled(&fs::read_to_string(&output).unwrap())
            };
            assert_eq!(resume(&saved), settled(&saved), "{name}");

            let (kept, last) = saved.split_at(saved.trim_end().rfind('\n').unwrap() + 1);
            let resumed = resume(&saved[..kept.len() + 10]);
            let added = resumed.strip_prefix(&settled(kept)).unwrap_or_else(|| panic!("{name}: {resumed}"));
            // Up to the moves, which may be another of the shortest.
            let same = last.find(if stem == "best" { "blank" } else { "labels" }).unwrap();
            assert_eq!((&added[..same], added.lines().count()), (&last[..same], 1), "{name}");
        }
    }
}

#[test]
fn results_are_read_as_puzzles() {
    let bounds = |name: &str| {
        let finished = run(&["bound", "--json", sample(name).to_str().unwrap()], "");
        Vec::from_iter(
            records(&finished).iter().map(|line| [line["status"].clone(), line["manhattan"].clone()]),
        )
    };
    let expected = bounds("puzzles.csv");
    assert_eq!(expected.len(), 8);
    for name in ["best.jsonl", "best.csv", "all.jsonl", "all.csv"] {
        assert_eq!(bounds(name), expected, "{name}");
    }
}
