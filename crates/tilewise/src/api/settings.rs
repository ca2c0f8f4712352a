//! Every option, declared once. A front end spells the name in its own way, and reads each kind of value.

use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;

use self::Takes::{Bytes, Choice, Count, Distance, Flag, Number, Sides, Text, Time};
use self::group::*;
use super::error::Error;
use super::request::Request;
use crate::text::printable;
use crate::{
    Algorithm, Demand, Difficulty, Heuristic, Method, Metric, Move, Notation, PieceMetric, Rules,
    ScrambleKind, Size,
};

/// The sets of options that a command or a function takes together, a bit each.
pub mod group {
    pub const GOAL: u32 = 1;
    pub const START: u32 = 1 << 1;
    pub const FILE: u32 = 1 << 2;
    pub const METRIC: u32 = 1 << 3;
    pub const STYLE: u32 = 1 << 4;
    pub const MACHINE: u32 = 1 << 5;
    pub const DEADLINE: u32 = 1 << 6;
    pub const EFFORT: u32 = 1 << 7;
    pub const PROOF: u32 = 1 << 8;
    pub const LISTING: u32 = 1 << 9;
    pub const TEXTBOOK: u32 = 1 << 10;
    pub const SCRAMBLE: u32 = 1 << 11;
    pub const ENCODING: u32 = 1 << 12;
    pub const SAVING: u32 = 1 << 13;
    pub const BATCH: u32 = 1 << 14;
    pub const RULES: u32 = 1 << 15;
    pub const ORDER: u32 = 1 << 16;
    pub const METHOD: u32 = 1 << 17;

    pub const BOARDS: u32 = GOAL | START | ENCODING | RULES;
    pub const LIMITS: u32 = MACHINE | DEADLINE | EFFORT;
}

/// A kind of value, and what to do with one.
pub enum Takes {
    /// It is done only if the option is on.
    Flag(fn(&mut Request)),
    Text(fn(&mut Request, String)),
    File(fn(&mut Request, PathBuf)),
    /// One of these names, by its index.
    Choice(&'static [&'static str], fn(&mut Request, usize)),
    /// A whole number, and the least that makes sense.
    Count(u64, fn(&mut Request, u64)),
    Number(RangeInclusive<f64>, fn(&mut Request, f64)),
    Time(fn(&mut Request, Duration)),
    Bytes(fn(&mut Request, u64)),
    Sides(fn(&mut Request, Size)),
    Distance(fn(&mut Request, ScrambleKind)),
}

pub struct Setting {
    pub name: &'static str,
    pub group: u32,
    pub takes: Takes,
    pub help: &'static str,
}

impl Setting {
    /// The option of this name, if it is in one of `groups`.
    pub fn find(name: &str, groups: u32) -> Option<&'static Setting> {
        SETTINGS.iter().find(|setting| setting.name == name && setting.group & groups != 0)
    }

    /// The index of `text` among the `names` of a [`Takes::Choice`].
    pub fn choose(&self, names: &'static [&'static str], text: &str) -> Result<usize, Error> {
        let index = names.iter().position(|name| name.eq_ignore_ascii_case(text.trim()));
        index.ok_or_else(|| Error::Choice { option: self.name, found: printable(text).into(), names })
    }
}

const ORDERS: [&str; 24] = [
    "DLRU", "DLUR", "DRLU", "DRUL", "DULR", "DURL", "LDRU", "LDUR", "LRDU", "LRUD", "LUDR", "LURD", "RDLU",
    "RDUL", "RLDU", "RLUD", "RUDL", "RULD", "UDLR", "UDRL", "ULDR", "ULRD", "URDL", "URLD",
];

macro_rules! settings {
    ($($(#[doc = $help:literal])+ $(#[cfg($condition:meta)])? $name:ident: $group:ident, $takes:expr;)+) => {
        pub static SETTINGS: &[Setting] =
            &[$($(#[cfg($condition)])? Setting { name: stringify!($name), group: $group, takes: $takes, help: concat!($($help),+) }),+];
    };
}

settings! {
    /// Take a file's boards two at a time, as start and goal
    pairs: FILE, Flag(|it| it.reading.pairs = true);
    /// Go on until the length is proved; there is no time limit unless one is given
    optimal: PROOF, Flag(|it| if it.search.demand == Demand::Best { it.search.demand = Demand::Optimal });
    /// Save a proof's progress in this file as it goes, and go on from there if the file exists
    #[cfg(feature = "journal")]
    checkpoint: SAVING, Takes::File(|it, path| it.search.checkpoint = Some(crate::Checkpoint::new(path)));
    /// Prove the length, and list every shortest solution
    all: LISTING, Flag(|it| it.search.demand = Demand::All);
    /// The most shortest solutions to list [default: 10000]
    max_solutions: LISTING, Count(1, |it, most| it.search.max_solutions = most.try_into().unwrap_or(usize::MAX));
    /// last (tiles in order, then the blank; the default), first, snail, gap (the blank in the place of the missing number),
    /// a board, or a file with one; in a board, ? is any tile
    goal: GOAL, Text(|it, goal| it.reading.goal = Some(goal));
    /// Columns x rows, for a flat list that is not square, or where no board is given
    size: GOAL, Sides(|it, size| it.reading.size = Some(size));
    /// The label that stands for the blank
    blank: GOAL, Text(|it, label| it.reading.blank = Some(label));
    /// tiles (the default); blocks, where cells with one label that touch are one piece; klotski; or rush-hour
    rules: RULES, Choice(&Rules::NAMES, |it, index| it.reading.rules = Rules::ALL[index]);
    /// The number of empty cells, for tiles that have several
    blanks: RULES, Count(1, |it, count| it.reading.blanks = Some(count.try_into().unwrap_or(usize::MAX)));
    /// With a named goal, accept numbers that repeat or skip
    any_labels: START, Flag(|it| it.reading.any_labels = true);
    /// The finished picture, for a screenshot whose tiles have no numbers
    #[cfg(feature = "screenshots")]
    whole: ENCODING, Takes::File(|it, path| it.whole = Some(path));
    /// The encoding of files, such as gbk [default: UTF-8, or a guess if they are not]
    encoding: ENCODING, Text(|it, label| it.reading.encoding = Some(label));
    /// stm (the default) counts every tile moved; mtm counts a run in one direction once;
    /// with blocks or several blanks, a move is a step, a straight slide, or any path of one piece
    metric: METRIC, Choice(&["stm", "mtm", "step", "slide", "piece"], |it, index| {
        it.search.metric = Metric::ALL[usize::from(index == 1)];
        it.search.piece_metric = Some(PieceMetric::ALL[index.saturating_sub(2)]);
    });
    /// U D L R as the blank goes (the default), or as the tile goes, or the labels of the tiles moved
    notation: STYLE, Choice(&Notation::NAMES, |it, index| it.style.notation = Notation::ALL[index]);
    /// Write runs with counts: R2U for RRU
    compact: STYLE, Flag(|it| it.style.is_compact = true);
    /// The time for each puzzle, such as 100ms or 2m [default: 30s up to 16 cells, 3s above]
    time: DEADLINE, Time(|it, time| it.search.time = Some(time));
    /// The time for all the puzzles together, of which most goes to those that need it
    total_time: BATCH, Time(|it, time| it.total_time = Some(time));
    /// A limit on boards generated, in place of time; with one thread the answer is repeatable
    nodes: EFFORT, Count(0, |it, nodes| it.search.nodes = Some(nodes));
    /// A cap on memory, tables included, such as 2G [default: a quarter of what is available]
    memory: MACHINE, Bytes(|it, bytes| it.search.memory = Some(bytes));
    /// A cap on threads [default: every core]
    threads: MACHINE, Count(1, |it, threads| it.search.threads = Some(threads.min(1024) as usize));
    /// A textbook algorithm in place of the tuned engine
    algorithm: TEXTBOOK, Choice(&Algorithm::NAMES, |it, index| it.search.algorithm = Some(Algorithm::ALL[index]));
    /// Its heuristic [default: manhattan]; alone, this chooses idastar
    heuristic: TEXTBOOK, Choice(&Heuristic::NAMES, |it, index| it.search.heuristic = Some(Heuristic::ALL[index]));
    /// The weight of weighted-astar [default: 2]; alone or with astar, this chooses weighted-astar
    weight: TEXTBOOK, Number(1.0..=1e6, |it, weight| it.search.weight = Some(weight));
    /// The order in which a textbook algorithm tries the blank's moves, such as ULRD [default: URDL]
    order: ORDER, Choice(&ORDERS, |it, index| {
        let mut ways = ORDERS[index].chars().filter_map(Move::from_letter);
        it.search.order = Some(Move::ALL.map(|usual| ways.next().unwrap_or(usual)));
    });
    /// In stages, as people solve: rows in turn, then the last two by columns; or the fringe, a row and a column at a time
    method: METHOD, Choice(&Method::NAMES, |it, index| it.search.method = Some(Method::ALL[index]));
    /// Gives the same boards on every machine and in every release [default: a random one]
    seed: SCRAMBLE, Count(0, |it, seed| it.seed = Some(seed));
    /// The length of the shortest solution: 20, a range such as 20..25, or a difficulty
    distance: SCRAMBLE, Distance(|it, kind| it.kinds.push(kind));
    /// A range of distances that suits the size
    difficulty: SCRAMBLE, Choice(&Difficulty::NAMES, |it, index| {
        it.kinds.push(ScrambleKind::Difficulty(Difficulty::ALL[index]))
    });
    /// Boards at the greatest distance
    hardest: SCRAMBLE, Flag(|it| it.kinds.push(ScrambleKind::Hardest));
    /// A board with the pieces and the walls that the levels should have
    board: SCRAMBLE, Text(|it, board| it.board = Some(board));
    /// No board twice; an error if there are too few
    distinct: SCRAMBLE, Flag(|it| it.is_distinct = true);
    /// Leave so many stages of the method solved; by default, so many rows
    keep: SCRAMBLE, Count(0, |it, stages| it.kept_stages = stages.try_into().unwrap_or(usize::MAX));
    /// Boards that cannot reach the goal
    unsolvable: SCRAMBLE, Flag(|it| it.kinds.push(ScrambleKind::Unsolvable));
}
