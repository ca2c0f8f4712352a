//! The judges. To add one, describe it here and list it in `ALL`.

use super::description::{Accepts, Answer, Cases, Goal, Judge, Layout, Moves, Tiles};
use super::grid::Shape;

pub static ALL: [Judge; 14] = [
    PREV19,
    P1379,
    POJ1077,
    HDU1043,
    UVA652,
    ACWING179,
    ACWING845,
    HDU3567,
    LEETCODE773,
    ALDS1_13_B,
    ALDS1_13_C,
    UVA10181,
    LANQIAO_CARDS,
    LANQIAO_LETTERS,
];

pub fn find(name: &str) -> Option<&'static Judge> {
    ALL.iter().find(|judge| judge.name.eq_ignore_ascii_case(name))
}

pub const PREV19: Judge = Judge {
    name: "prev19",
    title: "Lanqiao PREV-19, 九宫重排",
    shape: Shape::THREE_BY_THREE,
    tiles: Tiles::Any,
    blank: b'.',
    layout: Layout::Word,
    cases: Cases::One,
    goal: Goal::Given,
    answer: Answer::Count,
    unsolvable: "-1",
    asks_unsolvable: true,
    most_moves: None,
    seconds: Some(1),
    mebibytes: Some(64),
};

const P1379: Judge = Judge {
    name: "p1379",
    title: "Luogu P1379, 八数码难题",
    tiles: Tiles::Numbers,
    blank: b'0',
    goal: Goal::Fixed(&[1, 2, 3, 8, 0, 4, 7, 6, 5]),
    asks_unsolvable: false,
    mebibytes: Some(125),
    ..PREV19
};

const ANY_PATH: Moves = Moves { capitals: false, heading: false, accepts: Accepts::AnyLength };

const POJ1077: Judge = Judge {
    name: "poj1077",
    title: "POJ 1077, Eight",
    tiles: Tiles::Numbers,
    blank: b'x',
    layout: Layout::Line,
    goal: Goal::Ordered,
    answer: Answer::Moves(ANY_PATH),
    unsolvable: "unsolvable",
    ..PREV19
};

const HDU1043: Judge = Judge {
    name: "hdu1043",
    title: "HDU 1043, Eight",
    cases: Cases::UntilEnd,
    seconds: Some(5),
    mebibytes: Some(32),
    ..POJ1077
};

const UVA652: Judge = Judge {
    name: "uva652",
    title: "UVa 652, Eight",
    cases: Cases::CountedApart,
    seconds: Some(3),
    mebibytes: None,
    ..POJ1077
};

const ACWING179: Judge = Judge {
    name: "acwing179",
    title: "AcWing 179, 八数码",
    answer: Answer::Moves(Moves { accepts: Accepts::AnyShortest, ..ANY_PATH }),
    ..POJ1077
};

const ACWING845: Judge = Judge {
    name: "acwing845",
    title: "AcWing 845, 八数码",
    answer: Answer::Count,
    unsolvable: "-1",
    ..POJ1077
};

const HDU3567: Judge = Judge {
    name: "hdu3567",
    title: "HDU 3567, Eight II",
    tiles: Tiles::Numbers,
    blank: b'X',
    cases: Cases::Counted,
    answer: Answer::Moves(Moves { capitals: false, heading: true, accepts: Accepts::FirstShortest }),
    asks_unsolvable: false,
    seconds: Some(2),
    ..PREV19
};

const LEETCODE773: Judge = Judge {
    name: "leetcode773",
    title: "LeetCode 773, Sliding Puzzle",
    shape: Shape::THREE_BY_TWO,
    layout: Layout::List,
    asks_unsolvable: true,
    seconds: None,
    mebibytes: None,
    ..ALDS1_13_B
};

const ALDS1_13_B: Judge = Judge {
    name: "alds1_13_b",
    title: "Aizu ALDS1_13_B, 8 Puzzle",
    layout: Layout::Rows,
    goal: Goal::Ordered,
    mebibytes: Some(128),
    ..P1379
};

const ALDS1_13_C: Judge = Judge {
    name: "alds1_13_c",
    title: "Aizu ALDS1_13_C, 15 Puzzle",
    shape: Shape::FOUR_BY_FOUR,
    most_moves: Some(45),
    mebibytes: Some(256),
    ..ALDS1_13_B
};

const UVA10181: Judge = Judge {
    name: "uva10181",
    title: "UVa 10181, 15-Puzzle Problem",
    cases: Cases::Counted,
    answer: Answer::Moves(Moves { capitals: true, heading: false, accepts: Accepts::AtMost(50) }),
    unsolvable: "This puzzle is not solvable.",
    asks_unsolvable: true,
    seconds: None,
    mebibytes: None,
    ..ALDS1_13_C
};

const LANQIAO_CARDS: Judge = Judge {
    name: "lanqiao-cards",
    title: "Lanqiao, 卡片换位",
    shape: Shape::THREE_BY_TWO,
    tiles: Tiles::Characters("AB***"),
    blank: b' ',
    layout: Layout::Picture,
    goal: Goal::Exchange(b'A', b'B'),
    asks_unsolvable: false,
    mebibytes: Some(256),
    ..PREV19
};

const LANQIAO_LETTERS: Judge = Judge {
    name: "lanqiao-letters",
    title: "Lanqiao, 移动字母",
    tiles: Tiles::Characters("ABCDE"),
    blank: b'*',
    layout: Layout::Word,
    cases: Cases::Counted,
    answer: Answer::Reachable,
    unsolvable: "0",
    ..LEETCODE773
};
