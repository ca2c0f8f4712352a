use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use crate::plain_search::{distances, slide};
use crate::support::{run, shared_data};

fn answer(judge: &str, input: &str) -> String {
    let finished = run(&["judge", judge], input);
    assert_eq!((finished.status, &*finished.stderr), (0, ""), "{judge} on {input}");
    finished.stdout
}

/// The judges that have tests to make.
fn names() -> Vec<String> {
    let list = run(&["judge", "--list"], "").stdout;
    list.lines()
        .map(|line| line.split(' ').next().unwrap().to_owned())
        .filter(|name| name != "devquiz")
        .collect()
}

/// The inputs and outputs that `--make-tests` writes.
fn made_tests(judge: &str) -> Vec<(String, String)> {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(run(&["judge", judge, "--make-tests", folder.path().to_str().unwrap()], "").status, 0);
    let read = |number, kind| fs::read_to_string(folder.path().join(format!("{number}.{kind}"))).ok();
    (1..).map_while(|number| read(number, "in").zip(read(number, "out"))).collect()
}

#[test]
fn each_judge_has_its_own_format() {
    let fifteen = "1 2 3 4\n5 6 7 8\n9 10 0 12\n13 14 11 15\n";
    let two_fifteens = format!("2\n{fifteen}2 1 3 4\n5 6 7 8\n9 10 11 12\n13 14 15 0\n");
    let examples = [
        ("prev19", "1234567.8\n12345678.\n", "1\n"),
        ("p1379", "023184765\n", "2\n"),
        ("poj1077", " 1  2 3 4 x 6 7 5 8 \n", "dr\n"),
        ("hdu1043", "1 2 3 4 5 6 7 8 x\n2 1 3 4 5 6 7 8 x\n1 2 3\n4 5 x\n7 8 6", "\nunsolvable\nd\n"),
        ("uva652", "2\n\n1 2 3 4 5 6 7 x 8\n\n2 1 3 4 5 6 7 8 x\n", "r\n\nunsolvable\n"),
        ("acwing179", "1 2 3 4 5 6 x 7 8\n", "rr\n"),
        ("acwing845", "2 1 3 4 5 6 7 8 x\n", "-1\n"),
        (
            "hdu3567",
            "2\n12345678X\n12345678X\n23415X768\n12345678X\n",
            "Case 1: 0\n\nCase 2: 19\ndlurullddrurdllurdr\n",
        ),
        ("leetcode773", "board = [[1, 2, 3],\n [0, 4, 5]]\n", "2\n"),
        ("alds1_13_b", "1 2 3\r\n0 5 6\r\n4 7 8\r\n", "3\n"),
        ("alds1_13_c", fifteen, "2\n"),
        ("uva10181", &two_fifteens, "DR\nThis puzzle is not solvable.\n"),
        ("lanqiao-cards", "A B\r\n***\r\n", "12\n"),
        ("lanqiao-letters", "2\nABCD*E\nBACDE*\n", "1\n0\n"),
        ("p1979", "2 2 2\r\n1 1\r\n1 1\r\n1 2 1 1 2 2\r\n1 2 1 1 1 1\r\n", "4\n0\n"),
        ("boj3829", "3 3\n.oo\n.XX\noXX\n3 3\n*..\noXX\noXX\n0 0\n", "10\n-1\n"),
        ("boj18139", &format!("{0}{0}0 0 0 1 1 0\n{0}{0}{0}", "0 0 0 0 0 0\n"), "3\n"),
        ("rushhour", "1\n\n3 4 2\naab.\n..b.\n....\n", "2\n"),
    ];
    assert_eq!(names(), examples.map(|(name, ..)| name));
    for (judge, input, expected) in examples {
        assert_eq!(answer(judge, input), expected, "{judge}");
    }
    if let Some(folder) = shared_data("judges") {
        answers_the_public_samples_byte_for_byte(&[folder.clone(), folder.join("../blocks/judges")]);
    }
}

fn answers_the_public_samples_byte_for_byte(folders: &[PathBuf]) {
    let mut covered = BTreeSet::new();
    for input in
        folders.iter().flat_map(|folder| fs::read_dir(folder).unwrap()).map(|entry| entry.unwrap().path())
    {
        let file = input.file_name().unwrap().to_string_lossy();
        if let Some(judge) = names().into_iter().find(|name| file.starts_with(name) && file.ends_with(".in"))
        {
            let read = |path: &Path| fs::read_to_string(path).unwrap();
            assert_eq!(answer(&judge, &read(&input)), read(&input.with_extension("out")), "{file}");
            covered.insert(judge);
        }
    }
    assert_eq!(covered.len(), 18);
}

#[test]
fn every_start_of_the_cards_agrees_with_a_plain_search() {
    let (mut input, mut expected) = (String::new(), String::new());
    let starts = distances(b"AB*** ", b' ');
    assert_eq!(starts.len(), 120);
    for start in starts.keys() {
        let find = |board: &[u8], card| board.iter().position(|&cell| cell == card);
        let is_goal =
            |board: &[u8]| find(board, b'A') == find(start, b'B') && find(board, b'B') == find(start, b'A');
        let fewest = distances(start, b' ')
            .into_iter()
            .filter(|(board, _)| is_goal(board))
            .map(|(_, moves)| moves)
            .min();
        let text = str::from_utf8(start).unwrap();
        // The second row is as an editor that trims lines would leave it.
        input += &format!("{}\n{}\n", &text[..3], text[3..].trim_end());
        expected += &format!("{}\n", fewest.unwrap());
    }
    assert_eq!(answer("lanqiao-cards", &input), expected);
}

#[test]
fn the_small_boards_agree_with_a_plain_search() {
    let (solvable, unsolvable) = (distances(b"123450", b'0'), distances(b"213450", b'0'));
    let (mut lists, mut counts, mut words, mut verdicts) =
        (String::new(), String::new(), "720\n".to_owned(), String::new());
    for board in solvable.keys().chain(unsolvable.keys()) {
        let numbers = Vec::from_iter(board.iter().map(|digit| digit - b'0'));
        lists += &format!("[{:?},{:?}]\n", &numbers[..3], &numbers[3..]);
        counts += &format!("{}\n", solvable.get(board).map_or(-1, |&moves| moves as i32));
        words.extend(numbers.iter().map(|&number| char::from(b"*ABCDE"[usize::from(number)])).chain(['\n']));
        verdicts += if solvable.contains_key(board) { "1\n" } else { "0\n" };
    }
    assert_eq!(answer("leetcode773", &lists), counts);
    assert_eq!(answer("lanqiao-letters", &words), verdicts);
}

#[test]
fn ties_go_to_the_alphabetically_first_solution() {
    let known = distances(b"7568X4123", b'X');
    let starts: Vec<_> = known.keys().collect::<BTreeSet<_>>().into_iter().step_by(1000).collect();
    let (mut input, mut expected) = (format!("{}\n", starts.len()), String::new());
    for (number, start) in (1..).zip(starts) {
        input += &format!("{}\n7568X4123\n", start.escape_ascii());
        expected += &format!("Case {number}: {}\n", known[start]);
        let mut board = start.clone();
        while known[&board] > 0 {
            let mut steps =
                b"dlru".iter().filter_map(|&letter| Some((letter, slide(&board, 3, b'X', letter)?)));
            let (letter, next) = steps.find(|(_, next)| known[next] < known[&board]).unwrap();
            expected.push(letter.into());
            board = next;
        }
        expected.push('\n');
    }
    assert_eq!(answer("hdu3567", &input), expected);
}

#[test]
fn made_tests_hold_the_traps_and_keep_each_judges_promises() {
    for (judge, deepest, asks_unsolvable) in
        [("prev19", 31, true), ("p1379", 30, false), ("leetcode773", 21, true), ("alds1_13_c", 45, false)]
    {
        let answers =
            BTreeSet::from_iter(made_tests(judge).iter().map(|(_, out)| out.trim().parse::<i32>().unwrap()));
        assert!(answers.contains(&0) && answers.contains(&1), "{judge}");
        assert_eq!((answers.last(), answers.contains(&-1)), (Some(&deepest), asks_unsolvable), "{judge}");
    }
    let tests = made_tests("prev19");
    for line in 0..2 {
        let blanks =
            BTreeSet::from_iter(tests.iter().map(|(input, _)| input.lines().nth(line).unwrap().find('.')));
        assert_eq!(blanks.len(), 9);
    }
}

#[test]
fn made_tests_read_back_with_the_same_answers() {
    // Each 4x4 input costs a start-up; the two formats are covered above.
    for judge in names().iter().filter(|name| !["alds1_13_c", "uva10181"].contains(&name.as_str())) {
        let tests = made_tests(judge);
        assert!(tests.len() > 15, "{judge}");
        for (input, output) in tests.iter().rev().step_by(3) {
            assert_eq!(answer(judge, input), *output, "{judge}");
        }
    }
}

#[test]
fn making_tests_overwrites_nothing() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("2.in"), "mine").unwrap();
    let finished = run(&["judge", "prev19", "--make-tests", folder.path().to_str().unwrap()], "");
    assert!(finished.status == 2 && finished.stderr.contains("2.in exists"));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn bad_input_is_refused_by_each_judges_rules() {
    for (judge, input, message) in [
        ("p1379", "113804765", "line 1: the board has one '1' too many"),
        ("p1379", "923804765", "line 1: '9' is no tile of p1379"),
        ("poj1077", "1 2 3 4 5 6 7 8 0", "line 1: the board has no blank, 'x'"),
        ("poj1077", "1 2 3 4 5 6 7 x 8 9", "a board has 9 cells, but this one has 10"),
        ("hdu3567", "12345678X\n12345678X", "line 1: expected the number of cases"),
        ("hdu3567", "1\n12345678X\n", "line 3: the goal is missing"),
        ("lanqiao-letters", "2\nABCDE*\n", "the count of cases is 2, but the input ends after 1"),
        ("lanqiao-letters", "1\nABCDE*\nABCDE*", "line 3: the count of cases is 1, but more follow"),
        ("lanqiao-cards", "A B\n**A", "line 2: the board has one 'A' too many"),
        ("leetcode773", "[[1,2],[3,4],[5,0]]", "a row has 3 cells, but this one has 2"),
        ("alds1_13_b", "1 2 3\n4 5 6\n", "line 2: a board has 3 rows, but the input ends after 2"),
        ("alds1_13_c", "1 2 3 4\n5 6 7 8\n9 10 11 12\n13 14 256 0", "line 4: '256' is no tile"),
        ("nowhere", "", "prev19"),
    ] {
        let finished = run(&["judge", judge], input);
        assert!(finished.status == 2 && finished.stderr.contains(message), "{judge}: {finished:?}");
    }
}
