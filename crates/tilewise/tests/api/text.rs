//! Typed boards, goals and moves.

use proptest::prelude::*;
use tilewise::{Board, Cell, CheckRecord, Label, Metric, Move, Notation, Puzzle, ReadOptions, Size, Target};

pub const BOARD: &str = "1 2 3/4 0 6/7 5 8";

fn puzzle(start: &str, goal: &str) -> Puzzle {
    ReadOptions::new().puzzle(start, Some(goal)).unwrap()
}

fn refusal(text: &str) -> String {
    ReadOptions::new().puzzle(text, None).unwrap_err().to_string()
}

/// One board, as people type it and as programs print it.
pub const FORMS: &[&str] = &[
    "1234.6758",
    "123406758",
    "123496758",
    "123/4_6/758",
    "123\n4x6\n758",
    "123\n406\n758",
    "123 4*6 758",
    "1 2 3 4 -1 6 7 5 8",
    "01 02 03 / 04 00 06 / 07 05 08",
    "1,2,3,4,0,6,7,5,8",
    "1,2,3,4,,6,7,5,8",
    "1, 2, 3,\n4, 0, 6,\n7, 5, 8",
    "1,2,3;4,0,6;7,5,8",
    "1;2;3\n4;0;6\n7;5;8",
    "1\t2\t3\r\n4\t\t6\r\n7\t5\t8\r\n",
    ",1,2,3,,\n,4,,6,,\n,7,5,8,,",
    "\"1\",\"2\",\"3\"\n\"4\",\"0\",\"6\"\n\"7\",\"5\",\"8\"",
    "\"1 2 3/4 0 6/7 5 8\"",
    "\u{feff}１，２，３／４，０，６／７，５，８",
    "１２３４。６７５８",
    "3x3: 1 2 3 4 0 6 7 5 8",
    "3\n1 2 3\n4 0 6 # the middle\n7 5 8#end",
    "3 3\n123\n4.6\n758",
    "3x3\n1 2 3 4 0 6 7 5 8",
    "[[1,2,3],[4,0,6],[7,5,8]]",
    "[1, 2, 3, 4, None, 6, 7, 5, 8]",
    "[1, 2, 3]\n[4, 0, 6]\n[7, 5, 8]",
    "[1 2 3; 4 0 6; 7 5 8]",
    "['123', '4.6', '758']",
    "((1, 2, 3), (4, '_', 6), (7, 5, 8))",
    "start = [['1', '2', '3'],\n         ['4', ' ', '6'],\n         ['7', '5', '8'],\n]",
    "[[1 2 3]\n [4 0 6]\n [7 5 8]]",
    "[[1. 2. 3.]\n [4. 0. 6.]\n [7. 5. 8.]]",
    "array([[1, 2, 3],\n       [4, 0, 6],\n       [7, 5, 8]], dtype=int8)",
    "1.0e+00 2.0e+00 3.0e+00\n4.0e+00 0.0e+00 6.0e+00\n7.0e+00 5.0e+00 8.0e+00",
    "1. 0.2E1 30.0e-1\n04.00 0. 0.06e+02\n7.000000000000000000e+00 5.e0 8.0",
    "int[][] tiles = new int[][] { {1, 2, 3}, {4, 0, 6}, {7, 5, 8} }; // easy",
    "int tiles[3][3] = {\n  {1, 2, 3},\n  {4, 0, 6},\n  {7, 5, 8}\n};",
    "| 1 | 2 | 3 |\n|---|:-:|---|\n| 4 |   | 6 |\n| 7 | 5 | 8 |",
    "|   |   |   |\n|---|---|---|\n| 1 | 2 | 3 |\n| 4 | 0 | 6 |\n| 7 | 5 | 8 |",
    "```\n+---+---+---+\n| 1 | 2 | 3 |\n+---+---+---+\n| 4 |   | 6 |\n+---+---+---+\n| 7 | 5 | 8 |\n+---+---+---+\n```",
];

#[test]
fn every_form_gives_the_same_board() {
    for form in FORMS {
        assert_eq!(form.parse::<Board>().map(|board| board.to_string()), Ok(BOARD.into()), "{form}");
    }
}

#[test]
fn boards_print_in_canonical_text() {
    for (text, canonical) in [
        ("0", "1x1: 0"),
        ("1/2/0", "1x3: 1/2/0"),
        ("2\n1\n0", "1x3: 2/1/0"),
        ("4x1:123.", "4x1: 1 2 3 0"),
        ("1 2\n3 0", "1 2/3 0"),
        ("2 3\n1 0\n4 5", "2 3/1 0/4 5"),
        ("2 3\n1 2\n3 4\n5 0", "1 2/3 4/5 0"),
        ("2 3\n1 2 3\n4 5 0", "1 2 3/4 5 0"),
        ("0x/.*", "0 x/. *"),
        ("11/2_", "1 1/2 ."),
        ("123#5678.", "1 2 3/\"#\" 5 6/7 8 ."),
        ("red \"a b\"/\"?\" .", "red \"a b\"/\"?\" ."),
        ("e\u{301}é/华.", "é é/华 ."),
        ("a \u{1b}[2J]/b .", ""),
        ("a \u{1b}c/b .", "a \"\\u001bc\"/b ."),
    ] {
        assert_eq!(
            text.parse::<Board>().map(|board| board.to_string()).unwrap_or_default(),
            canonical,
            "{text}"
        );
    }
}

#[test]
fn errors_name_the_place_and_the_cause() {
    for (text, expected) in [
        ("", "there is no board"),
        ("1 2 3/4 5 6/7 8 8", "no blank"),
        ("1 2 3/4 0 6/7 0 8", "column 15: the board has a second blank"),
        ("1 2 3/4 5 6/7 7 0", "column 15: 7 is on the board twice, and 8 is missing"),
        ("1 2 3\n4 5 6\n7 9 0", "line 3, column 3: 9 is not one of the tiles 1 to 8"),
        ("1 2 3/4 5 x/7 8 0", "either `x` or `0` could be the blank"),
        ("1,2,3\n4,,6\n7,8,0", "line 2, column 3: this cell is empty"),
        ("1 2 3 4 5 0", "6 cells do not make a square"),
        ("12/345/678.", "row 2 has 3 cells"),
        ("1 = 3/4 4 0", "column 9: 4 is on the board twice, and 2 is missing"),
        ("1 = 2/3 9 0", "column 9: 9 is not one of the tiles 1 to 4"),
        ("3,3,41305=86", "column 5: a 3x3 board has 9 cells"),
        ("1 ?/2 0", "cannot be in a start"),
        ("4\n1 2 3\n4 5 6\n7 8 0", "given as 4x4, but the rows make 3x3"),
        ("2x3\n1 2 3\n4 5 0", "given as 2x3, but the rows make 3x2"),
        ("2 3\n1 2 3 4 5 0", "could be 3x2 or 2x3"),
        ("300x2: 1 0", "each side is from 1 to 256"),
        ("[[1,2],[3,0]", "`[` has no partner"),
        ("[[1,2],[3,0],4]", "`4` is left over"),
        ("[[a,b],c,[d,.]]", "`c` is left over"),
        ("a \"b/c .", "`\"` has no partner"),
        (&"[".repeat(100), "nested more than 16"),
        (&format!("a {}/b .", "c".repeat(101)), "at most 100 characters"),
        (&"1 ".repeat(400_000), "more cells than the largest board"),
    ] {
        assert!(refusal(text).contains(expected), "{expected}: {}", refusal(text));
    }
}

#[test]
fn options_settle_what_text_leaves_open() {
    let mut options = ReadOptions::new();
    options.blank = Some("x".into());
    assert_eq!(options.board("0 x/. 1").unwrap().to_string(), "0 ./\".\" 1");
    assert!(options.board("1 2/3 0").unwrap_err().to_string().contains("has no `x`"));
    options.size = Some(Size::new(3, 2).unwrap());
    assert_eq!(options.board("12345x").unwrap().to_string(), "1 2 3/4 5 0");
    assert!(options.board("12/34/5x").is_err());
    assert!(options.puzzle("11345x", None).is_err());
    options.any_labels = true;
    assert_eq!(options.puzzle("10 9 1 1 b x", None).unwrap().goal().to_string(), "1 1 9/10 b .");
}

#[test]
fn a_goal_is_read_in_the_light_of_its_start() {
    for (start, goal, expected) in [
        ("123/45.", "SNAIL", "1 2 3/0 5 4"),
        ("123/45.", "0,1,2,3,4,5", "0 1 2/3 4 5"),
        ("x0/a.", "_0/ax", ". 0/a x"),
        ("12/34", "4?/??", ". ?/? ?"),
        ("12/30", "43/21", "0 3/2 1"),
        ("01/2.", "0?/??", "\"0\" ?/? ?"),
        ("12/30", "[[1,\"?\"],[\"?\",0]]", "1 ?/? ."),
    ] {
        assert_eq!(puzzle(start, goal).goal().to_string(), expected, "{start} to {goal}");
    }
    assert!(!puzzle("12/30", "12/50").is_solvable());
    for (start, goal, expected) in [
        ("01/2.", "01/23", "of the goal: the board has no blank"),
        ("12/30", "123/450", "the start is 2x2 but the goal is 3x2"),
        ("12/30", "spiral", "`spiral` is not a goal"),
    ] {
        let error = ReadOptions::new().puzzle(start, Some(goal)).unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn moves_are_read_as_people_write_them() {
    let puzzle = puzzle("1 2 3/4 5 6/0 7 8", "last");
    let expected = [Move::Right, Move::Right, Move::Up];
    for text in ["RRU", "r, r, u", "R2U1", "Ｒ２Ｕ", "right RIGHT Up", "→→↑", "['R', 'R', 'U']\r\n"]
    {
        assert_eq!(Notation::Blank.read(text, &puzzle).unwrap(), expected, "{text}");
    }
    assert_eq!(Notation::Tile.read("L2 D", &puzzle).unwrap(), expected);
    assert_eq!(Notation::Labels.read("7, 08 6", &puzzle).unwrap(), expected);
    for text in ["RX", "2R", "R0", "R 2", "R99999999999999999999"] {
        assert!(Notation::Blank.read(text, &puzzle).is_err(), "{text}");
    }
}

#[test]
fn labels_of_equal_tiles_are_read_so_that_they_solve() {
    for goal in [".a/ab", "aa/b."] {
        let puzzle = puzzle("aa/.b", goal);
        let text = if goal == ".a/ab" { "a" } else { "b" };
        assert!(CheckRecord::new("", &puzzle, text, Metric::SingleTile, Notation::Labels).unwrap().solves);
    }
    for (goal, step) in [(".a/ab", Move::Left), ("aa/a.", Move::Down)] {
        let start = if step == Move::Left { "a./ab" } else { "a./aa" };
        assert_eq!(Notation::Labels.read("a", &puzzle(start, goal)).unwrap(), [step]);
    }
}

#[test]
fn a_check_says_what_went_wrong_and_what_would_have_worked() {
    let check = |goal: &str, moves: &str, notation| {
        CheckRecord::new("", &puzzle(BOARD, goal), moves, Metric::MultiTile, notation).unwrap()
    };
    let right = check("last", "DLR2", Notation::Blank);
    assert_eq!((right.solves, right.length, right.reason), (true, Some(3), None));
    let off = check("last", "UDD2", Notation::Blank);
    assert_eq!((off.failed_at, off.board.as_deref()), (Some(4), Some("1 2 3/4 5 6/7 0 8")));
    assert_eq!(check("last", "5 1 8", Notation::Labels).failed_at, Some(2));
    assert!(check("last", "UL", Notation::Blank).reason.unwrap().ends_with("with the notation `tile`"));
    assert!(check("first", "DR", Notation::Blank).reason.unwrap().ends_with("with the goal `last`"));
    assert!(
        check("first", "UL", Notation::Blank)
            .reason
            .unwrap()
            .ends_with("with the notation `tile` and the goal `last`")
    );
}

fn any_label() -> impl Strategy<Value = Label> {
    let texts = prop_oneof![
        "[0-9]{1,2}",
        "[-._xX*?=#/,;:|\"'\\\\\\[ 01]{1,3}",
        "(-1|None|3x3:|1\\.0|first|e\u{301})",
        "(?s).{1,3}"
    ];
    texts.prop_map(|text| Label::new(&text))
}

fn any_cells() -> impl Strategy<Value = (Size, Vec<Cell>, usize)> {
    (1..4usize, 1..4usize).prop_flat_map(|(width, height)| {
        let tiles = prop::collection::vec(any_label().prop_map(Cell::Tile), width * height);
        (Just(Size::new(width, height).unwrap()), tiles, 0..width * height)
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 400, rng_seed: prop::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn canonical_text_reads_back((size, mut cells, cell) in any_cells()) {
        cells[cell] = Cell::Any;
        let target = Target::new(size, cells.clone()).unwrap();
        prop_assert_eq!(target.to_string().parse::<Target>(), Ok(target.clone()), "{}", target);
        cells[cell] = Cell::Blank;
        let board = Board::new(size, cells).unwrap();
        let text = board.to_string();
        prop_assert!(!text.chars().any(char::is_control));
        prop_assert_eq!(text.parse::<Board>(), Ok(board.clone()), "{}", text);
        let mut options = ReadOptions::new();
        options.any_labels = true;
        let starts: Vec<_> = options.entries(format!("{text}\n{text}\n").as_bytes()).map(|entry| entry.puzzle.map(|puzzle| puzzle.start().clone())).collect();
        prop_assert_eq!(starts, [Ok(board.clone()), Ok(board)], "{}", text);
    }

    #[test]
    fn written_moves_read_back((size, mut cells, blank) in any_cells(), steps in prop::collection::vec(0..4usize, 0..12)) {
        cells[blank] = Cell::Blank;
        let start = Board::new(size, cells).unwrap();
        let mut end = start.clone();
        let moves: Vec<Move> = steps.into_iter().map(|step| Move::ALL[step]).filter(|&step| end.slide(step).is_some()).collect();
        let puzzle = Puzzle::new(start.clone(), &end.clone().into()).unwrap();
        for notation in [Notation::Blank, Notation::Tile, Notation::Labels] {
            for text in [notation.write(&moves, &start), notation.write_compact(&moves, &start)] {
                let read = notation.read(&text, &puzzle).unwrap();
                prop_assert_eq!((read.len(), start.after(&read)), (moves.len(), Ok(end.clone())), "{}", text);
            }
        }
    }
}

#[test]
fn a_flag_or_a_syllable_is_one_cell() {
    for (text, canonical) in [("🇫🇷🇩🇪/🇮🇹.", "🇫🇷 🇩🇪/🇮🇹 ."), ("किकी/कु.", "कि की/कु .")]
    {
        assert_eq!(text.parse::<tilewise::Board>().unwrap().to_string(), canonical);
    }
}
