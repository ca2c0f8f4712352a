//! Options are declared once, in the library. What type checkers are told of them must keep up.

use tilewise::api::{SETTINGS, group};

use crate::support::{root, run};

#[test]
fn every_option_is_a_flag_and_has_its_types() {
    let read = |path: &str| std::fs::read_to_string(root().join(path)).unwrap();
    let python = read("python/tilewise/_types.py") + &read("python/tilewise/_practice.py");
    let typescript = read("web/src/tilewise/types.ts").to_lowercase().replace("timems", "time");
    let help = run(&["solve", "--help"], "").stdout + &run(&["scramble", "--help"], "").stdout;
    for setting in SETTINGS {
        let name = setting.name;
        assert!(
            help.contains(&format!("--{} ", name.replace("notation", "moves").replace('_', "-"))),
            "{name}"
        );
        assert!(python.contains(&format!(" {}: ", name.replace("unsolvable", "solvable"))), "{name}");
        let is_for_javascript = setting.group
            & (group::FILE | group::TEXTBOOK | group::ORDER | group::ENCODING | group::SAVING | group::BATCH)
            == 0
            && name != "threads";
        assert_eq!(
            typescript.contains(&format!(" {}?: ", name.replace('_', ""))),
            is_for_javascript,
            "{name}"
        );
    }
}

#[test]
fn advice_names_the_flags_that_the_library_does_not_know() {
    for (board, flag) in [("1 2/2 0", "--any-labels"), ("1 2 3 4 0", "--size WxH"), ("x 1/_ 2", "--blank")] {
        assert!(run(&["solve", board], "").stderr.contains(flag), "{board}");
        assert!(!tilewise::ReadOptions::new().puzzle(board, None).unwrap_err().to_string().contains("--"));
    }
}
