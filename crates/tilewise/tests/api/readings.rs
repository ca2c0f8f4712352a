//! Text that the plain rules do not read. `A` and `B` are the boards of [`crate::files::outline`].

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};
use tilewise::{Board, ReadOptions, Size};

use crate::files::{expect, outline};
use crate::text::BOARD;

const ODD_FORMS: &[&str] = &[
    "1 2 3\n4 # 6\n7 5 8",
    "1,2,3,4,#,6,7,5,8",
    "123\n4#6\n758",
    "1 2 3\n4 - 6\n7 5 8",
    "1 2 3\n4 ⬜ 6\n7 5 8",
    "1 2 3\n4 blank 6\n7 5 8",
    "1 2 3\n4 [] 6\n7 5 8",
    "1 2 3\n4 ? 6\n7 5 8",
    "1 2 3\n4 99 6\n7 5 8",
    "1 2 3\n4   6\n7 5 8",
    "123\n4 6\n758",
    "1.0 2.0 3.0\n4.0 NaN 6.0\n7.0 5.0 8.0",
    "1-2-3-4-0-6-7-5-8",
    "1.2.3.4.0.6.7.5.8",
    "123-406-758",
    "1 2 3\n\n4 0 6\n\n7 5 8",
    "=====\n1 2 3\n4 0 6\n7 5 8\n=====",
    "*******\n1 2 3\n4 0 6\n7 5 8\n*******",
    "┌───┬───┬───┐\n│ 1 │ 2 │ 3 │\n├───┼───┼───┤\n│ 4 │   │ 6 │\n├───┼───┼───┤\n│ 7 │ 5 │ 8 │\n└───┴───┴───┘",
    "[1][2][3]\n[4][ ][6]\n[7][5][8]",
    "   0  1  2\n0  1  2  3\n1  4  0  6\n2  7  5  8",
    ",0,1,2\n0,1,2,3\n1,4,0,6\n2,7,5,8",
    "     [,1] [,2] [,3]\n[1,]    1    2    3\n[2,]    4    0    6\n[3,]    7    5    8",
    "Row 1: 1 2 3\nRow 2: 4 0 6\nRow 3: 7 5 8",
    "[np.int64(1), np.int64(2), np.int64(3), np.int64(4), np.int64(0), np.int64(6), np.int64(7), np.int64(5), np.int64(8)]",
    "<table><tr><td>1</td><td>2</td><td>3</td></tr><tr><td>4</td><td>0</td><td>6</td></tr><tr><td>7</td><td>5</td><td>8</td></tr></table>",
    "\\begin{bmatrix} 1 & 2 & 3 \\\\ 4 & 0 & 6 \\\\ 7 & 5 & 8 \\end{bmatrix}",
    "int[] tiles = {0, 1, 2, 3, -1, 5, 6, 4, 7};",
    "输入：123406758",
    "My board is 1 2 3 4 0 6 7 5 8 and it hangs.",
    "*********\n* 1 2 3 *\n* 4 0 6 *\n* 7 5 8 *\n*********",
    "010203040006070508",
    "Sample input\n123406758\nSample output\n2",
    "1 2 3\n4 0 6\n7 5 8\nWhy does this take so long?",
];

#[test]
fn odd_forms_give_the_same_board_typed_and_in_a_file() {
    let options = ReadOptions::new();
    expect(&options, &ODD_FORMS.iter().map(|&form| (form, &["A"][..])).collect::<Vec<_>>());
    let is_read =
        |form: &&&str| options.puzzle(form, None).is_ok_and(|puzzle| puzzle.start().to_string() == BOARD);
    assert_eq!(ODD_FORMS.iter().filter(|form| !is_read(form)).collect::<Vec<_>>(), [&""; 0]);
}

#[test]
fn a_note_says_how_it_was_read_and_plain_text_gets_none() {
    let notes = |text: &str| {
        ReadOptions::new().entries(text.as_bytes()).flat_map(|entry| entry.notes).collect::<Vec<_>>()
    };
    assert_eq!(notes("1 2 3\n4 0 6\n7 5 8\n"), [""; 0]);
    assert_eq!(notes("1 2 3\n4 # 6\n7 5 8\n"), [format!("read as `{BOARD}`, taking `#` as the blank")]);
    assert_eq!(notes("id,puzzle\n1,123406758\n2,123406758"), ["`puzzle` is taken as the start"]);
}

#[test]
fn a_goal_is_found_under_any_label() {
    let forms = [
        "start:\n1 2 3\n4 0 6\n7 5 8\n\ngoal:\n1 2 3\n4 5 6\n7 0 8",
        "Goal state: 123456708\nInitial state: 123406758",
        "Start\n1 2 3\n4 0 6\n7 5 8\nEnd\n1 2 3\n4 5 6\n7 0 8",
        "1 2 3\n4 0 6\n7 5 8\n\nTarget:\n1 2 3\n4 5 6\n7 0 8",
        "Start     Goal\n1 2 3     1 2 3\n4 0 6     4 5 6\n7 5 8     7 0 8",
        "Goal      Start\n1 2 3     1 2 3\n4 5 6     4 0 6\n7 0 8     7 5 8",
        "1 2 3      1 2 3\n4 0 6  ->  4 5 6\n7 5 8      7 0 8",
        "start = [[1, 2, 3], [4, 0, 6], [7, 5, 8]]\ngoal = [[1, 2, 3], [4, 5, 6], [7, 0, 8]]",
        "{'start': [1, 2, 3, 4, 0, 6, 7, 5, 8], 'goal': [1, 2, 3, 4, 5, 6, 7, 0, 8]}",
        "start:\n  - [1, 2, 3]\n  - [4, 0, 6]\n  - [7, 5, 8]\ngoal:\n  - [1, 2, 3]\n  - [4, 5, 6]\n  - [7, 0, 8]",
        "起始状态：123406758 目标状态：123456708",
        "start,123406758\ngoal,123456708",
        "<start>123406758</start>\n<goal>123456708</goal>",
        "Puzzle: 123406758\nSolution: 123456708",
        "123406758\ngoal: 123456708",
        "Start: 123406758\nGoal: 123456708\nMoves: 1",
        "1 2 3 | 1 2 3\n4 0 6 | 4 5 6\n7 5 8 | 7 0 8",
        "{\"initial\": \"123406758\", \"target\": \"123456708\"}",
        "{\"startState\": \"123406758\", \"goalState\": \"123456708\"}",
        "from,to\n123406758,123456708",
        "start,end\n123406758,123456708",
        "(define (problem p) (:init (at t1 p_1_1) (at t2 p_1_2) (at t3 p_1_3) (at t4 p_2_1) (empty p_2_2) (at t6 p_2_3) \
         (at t7 p_3_1) (at t5 p_3_2) (at t8 p_3_3))\n(:goal (and (at t1 p_1_1) (at t2 p_1_2) (at t3 p_1_3) (at t4 p_2_1) \
         (at t5 p_2_2) (at t6 p_2_3) (at t7 p_3_1) (at t8 p_3_3))))",
    ];
    expect(&ReadOptions::new(), &forms.map(|form| (form, &["A>B"][..])));
}

#[test]
fn several_puzzles_keep_their_number_and_their_goals() {
    expect(
        &ReadOptions::new(),
        &[
            ("2\n1 2 3\n4 0 6\n7 5 8\n1 2 3\n4 5 6\n7 0 8", &["A", "B"]),
            ("2\n123406758\n123456708", &["A", "B"]),
            ("1 2 3\n4 0 6\n7 5 8\n1 2 3\n4 5 6\n7 0 8", &["A", "B"]),
            ("start: 123406758\ngoal: 123456708\nstart: 123456708\ngoal: 123406758", &["A>B", "B>A"]),
            ("goal: 123456708\nstart: 123406758\nstart: 123456708", &["A>B", "B>B"]),
            ("{\"goal\": \"123456708\", \"puzzles\": [{\"tiles\": \"123406758\"}]}", &["A>B"]),
            ("c1,c2,c3,c4,c5,c6,c7,c8,c9\n1,2,3,4,0,6,7,5,8\n1,2,3,4,5,6,7,,8", &["A", "B"]),
            ("{\"rows\": 3.0, \"cols\": 2.0, \"tiles\": [1, 2, 3, 4, 5, 0]}", &["1 2/3 4/5 0"]),
        ],
    );
}

/// The digits of `2, 10, 3` would make a 2x2 board.
#[test]
fn a_row_with_a_word_for_its_blank_is_no_header() {
    expect(
        &ReadOptions::new(),
        &[
            ("| 8, 1, 5 |\n| 7, 11, 6 |\n| 4, 9, empty |\n| 2, 10, 3 |", &["8 1 5/7 11 6/4 9 0/2 10 3"]),
            (
                "| 4.0,5.0,NaN |\n| 2.0,10.0,3.0 |\n| 1.0,6.0,7.0 |\n| 8.0,9.0,11.0 |",
                &["4 5 0/2 10 3/1 6 7/8 9 11"],
            ),
        ],
    );
}

#[test]
fn what_is_in_doubt_is_refused_and_never_dropped() {
    expect(
        &ReadOptions::new(),
        &[
            ("1/3/4/8/0/2/7/6/5", &["!line 1, column 1: this could be a 3x3 board or a column"]),
            ("[[3], [2], [1], [0]]", &["1x4: 3/2/1/0"]),
            ("1/2/3/4/0/5/6/7/8", &["1x9: 1/2/3/4/0/5/6/7/8"]),
            ("1 2 3\n4 0 5\n# # 6", &["!line 1, column 1: `#` stands where a cell does"]),
            ("1 2 3\n4 0 6\n7 5 5", &["!line 3, column 5: 5 is on the board twice"]),
            ("1 2 3\n4 - 6\n7 - 8", &["!line 1"]),
            ("1 2 3\n4 0 6\n7 5 8 9", &["!line 3"]),
        ],
    );
}

#[test]
fn a_long_list_in_a_wrapper_is_read_an_item_at_a_time() {
    let items = vec!["{\"tiles\": \"123406758\"}"; 20_000].join(",\n");
    let file = format!("{{\"goal\": \"123456708\", \"puzzles\": [{items}], \"by\": \"me\"}}");
    let found: Vec<String> = ReadOptions::new().entries(file.as_bytes()).map(outline).collect();
    assert!(found == vec!["A>B"; 20_000], "{:?}", found.last());
}

#[test]
fn an_encoding_is_named_or_else_guessed_aloud() {
    let read = |bytes: &[u8], label: Option<&str>| {
        let mut options = ReadOptions::new();
        options.encoding = label.map(Into::into);
        let entry = options.entries(bytes).next().unwrap();
        (entry.guessed_encoding, outline(entry))
    };
    let western = b"id,tiles\nsolu\xe7\xe3o,1234.6758\n";
    assert_eq!(read(western, None), (Some("windows-1252"), "solução=A".into()));
    assert_eq!(read(western, Some("latin1")), (None, "solução=A".into()));
    assert_eq!(read(b"id,tiles\n\xc4\xbf,1234.6758\n", Some("gbk")), (None, "目=A".into()));
    assert_eq!(read("id,tiles\nsolução,1234.6758".as_bytes(), None), (None, "solução=A".into()));
    for name in ["题", "李明", "王芳", "简单"] {
        assert_eq!(
            read(&encoding_rs::GBK.encode(&format!("id,tiles\n{name},1234.6758")).0, None),
            (Some("GBK"), format!("{name}=A"))
        );
    }
    assert!(read(western, Some("klingon")).1.contains("`klingon` is not the name of an encoding"));
}

struct Writer(ChaCha8Rng);

impl Writer {
    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.0.next_u32() as usize % choices.len()]
    }

    fn tiles(&mut self, cells: u32) -> Vec<u32> {
        let mut tiles: Vec<u32> = (0..cells).collect();
        tiles.sort_by_cached_key(|_| self.0.next_u32());
        tiles
    }

    /// Boards in one style, made of independent choices.
    fn grids(&mut self, boards: &[Vec<u32>], width: usize) -> Vec<String> {
        let between = self.pick(&[" ", "  ", ",", ", ", "\t", " | ", ";", " & "]);
        let blank = self.pick(&["0", "0", "_", "__", "-", "#", "□", "B", "NaN", "empty", "*", "x", "-1"]);
        let (open, close) =
            self.pick(&[("", ""), ("", ""), ("[", "]"), ("| ", " |"), ("(", ")"), ("  ", "")]);
        let row_end = self.pick(&["\n", "\n", "\n", "\r\n", "\n\n", "\n-------\n", "\n=======\n"]);
        let (pad, suffix) = self.pick(&[(0, ""), (0, ""), (2, ""), (0, ".0")]);
        let cell =
            |&tile: &u32| if tile == 0 { format!("{blank:>pad$}") } else { format!("{tile:>pad$}{suffix}") };
        let row =
            |row: &[u32]| format!("{open}{}{close}", row.iter().map(cell).collect::<Vec<_>>().join(between));
        boards.iter().map(|tiles| tiles.chunks(width).map(row).collect::<Vec<_>>().join(row_end)).collect()
    }

    /// A file, and the outline of its puzzle.
    fn file(&mut self) -> (String, String) {
        let (width, height) = self.pick(&[(3, 3), (3, 3), (4, 4), (4, 4), (3, 2), (3, 4), (5, 3), (5, 5)]);
        let size = Size::new(width, height).unwrap();
        let boards = [0, 1].map(|_| self.tiles(size.cells() as u32));
        let [start, goal] = boards.each_ref().map(|tiles| Board::from_numbers(size, tiles).unwrap());
        let grids = self.grids(&boards, width);
        let title = self.pick(&["", "", "Homework for the third week\n", "# saved by my program\n", "```\n"]);
        let (first, second) =
            self.pick(&[("Start:", "Goal:"), ("initial state", "final state"), ("初始状态：", "目标状态：")]);
        let gap = self.pick(&["\n", "\n\n"]);
        match self.pick(&[0, 0, 1, 2]) {
            0 => (format!("{title}{}{gap}", grids[0]), start.to_string()),
            1 => (
                format!("{title}{first}\n{}{gap}{second}\n{}\n", grids[0], grids[1]),
                format!("{start}>{goal}"),
            ),
            _ => (
                format!("{title}{second}\n{}{gap}{first}\n{}\n", grids[1], grids[0]),
                format!("{start}>{goal}"),
            ),
        }
    }
}

fn mix_styles(seed: u64, count: usize) {
    let mut writer = Writer(ChaCha8Rng::seed_from_u64(seed));
    let misread = |(file, expected): (String, String)| {
        let found: Vec<String> = ReadOptions::new().entries(file.as_bytes()).map(outline).collect();
        (found != [&*expected]).then(|| format!("{file:?}\n  gave {found:?}\n"))
    };
    let wrong: Vec<String> = (0..count).map(|_| writer.file()).filter_map(misread).collect();
    assert!(wrong.is_empty(), "{} of {count}:\n{}", wrong.len(), wrong[..wrong.len().min(14)].concat());
}

#[test]
fn random_boards_in_random_mixtures_of_styles_read_back() {
    mix_styles(1, 2_000);
}

#[test]
#[ignore = "long"]
fn many_more_mixtures_read_back() {
    mix_styles(2, 200_000);
}
