//! Judges by the names that people know, and source files under `stress`.

use std::fs;

use serde_json::Value;

use crate::support::{finish, root, run, tilewise};

fn stress(name: &str, source: &str, options: &str) -> Value {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(name), source).unwrap();
    let finished =
        finish(tilewise().current_dir(&folder).args(["stress", name, "--json"]).args(options.split(' ')));
    serde_json::from_str(&finished.stdout).unwrap_or(finished.stderr.into())
}

fn example(name: &str) -> String {
    fs::read_to_string(root().join("examples").join(name)).unwrap()
}

#[test]
fn a_judge_is_found_by_its_usual_names() {
    for name in ["PREV-19", "九宫重排", "prev 19", "蓝桥杯 历届试题 九宫重排"] {
        assert_eq!(run(&["judge", name], "12345678.\n123.46758\n").stdout, "3\n", "{name}");
    }
    for name in ["POJ 1077", "HDU-1043", "AcWing 179"] {
        assert_eq!(run(&["judge", name], "1 2 3 4 5 6 7 x 8\n").stdout, "r\n", "{name}");
    }
    assert_eq!(run(&["judge", "洛谷P1379"], "023184765").stdout, "2\n");
    assert!(run(&["judge", "Eight"], "").stderr.contains("any of poj1077, hdu1043"));
    assert_eq!(run(&["judge", "poj"], "").status, 2);
}

#[test]
fn the_examples_pass() {
    for name in ["prev19.cpp", "prev19.py"] {
        let report = stress(name, &example(name), "--cases 40 --time 20s");
        assert!(report["verdict"] == "passed" && report["passed"] == 40, "{report}");
    }
}

#[test]
fn each_language_is_compiled_and_run() {
    let java = "package a.b;\n// class Old {\nclass Node {}\npublic class Zero { static class In {} public static void main(String[] a) { System.out.println(0); } }";
    let has_java = std::process::Command::new("javac").arg("-version").output().is_ok();
    let sources = [
        ("a.c", "#include <stdio.h>\nint main() { puts(\"0\"); }"),
        ("my-1.rs", "fn main() { println!(\"0\") }"),
        ("any.java", java),
    ];
    for (name, source) in &sources[..2 + usize::from(has_java)] {
        assert_eq!(
            stress(name, source, "--cases 1 --time 20s --judge leetcode773")["verdict"],
            "passed",
            "{name}"
        );
    }
    assert!(stress("a.cpp", "int main( {", "--cases 1").as_str().unwrap().contains("cannot compile"));
}

#[test]
fn each_fault_gets_its_cause() {
    for (right, wrong, cause) in [
        ("return -1;", "return 0;", "no answer for the unsolvable case"),
        ("moves[start] = 0;", "moves[start] = 1;", "off by one"),
        ("board == goal", "board == goal && made > 0", "the start equals the goal"),
        ("pack(goal)", "pack(\"12345678.\")", "a fixed goal is assumed"),
        (".second) waiting", ".second || true) waiting", "visited boards are not remembered"),
    ] {
        let source = example("prev19.cpp");
        assert!(source.contains(right));
        let report = stress("mine.cpp", &source.replace(right, wrong), "--cases 40");
        assert!(report["cause"].as_str().is_some_and(|found| found.starts_with(cause)), "{report}");
    }
}
