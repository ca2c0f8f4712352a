//! What a student's text says.

use tilewise::{Board, CheckRecord, Label, Metric, Move, Notation, Puzzle};

use super::boards;

pub enum Answer {
    Missing,
    NoSolution,
    Count(usize),
    /// As written, whoever goes that way.
    Directions(Vec<Move>),
    /// Text for [`Notation::Labels`].
    Labels(String),
    Boards(Vec<Board>),
    /// Text for the slides of pieces.
    Pieces(String),
    Unreadable(String),
}

const NO_ANSWER: [&str; 9] = ["", "na", "n a", "no answer", "skip", "skipped", "idk", "blank", "不会"];
const DENIALS: [&str; 19] = [
    "no solution",
    "unsolvable",
    "not solvable",
    "isn t solvable",
    "unsolveable",
    "insoluble",
    "impossible",
    "not possible",
    "cannot be solved",
    "can t be solved",
    "can not be solved",
    "cannot solve",
    "no path",
    "unreachable",
    "not reachable",
    "无解",
    "不可解",
    "没有解",
    "无法",
];
/// What may stand round a bare count.
const COUNTING: &str = "move moves step steps it takes took in is the shortest minimum min fewest optimal solution length cost depth of \
    answer number total solved needs need required at least i my a has path 步 共 最少 需要 最少需要 答案";

/// Runs of letters and runs of digits.
fn words(text: &str) -> Vec<String> {
    let plain = text.chars().map(|c| {
        if ('０'..='９').contains(&c) { char::from(b'0' + (c as u32 - '０' as u32) as u8) } else { c }
    });
    let characters = Vec::from_iter(plain);
    let runs = characters.chunk_by(|one, other| {
        (one.is_alphabetic(), one.is_numeric()) == (other.is_alphabetic(), other.is_numeric())
    });
    runs.filter(|run| run[0].is_alphanumeric()).map(String::from_iter).collect()
}

fn solves(puzzle: &Puzzle, text: &str, notation: Notation) -> bool {
    CheckRecord::new("", puzzle, text, Metric::SingleTile, notation).is_ok_and(|record| record.solves)
}

/// Less the lines that only say who wrote it, or are comments.
fn without_header(text: &str) -> String {
    let is_header = |line: &&str| {
        let (line, names) = (
            line.trim_start().to_lowercase(),
            ["name", "student", "student id", "id", "email", "date", "class", "姓名", "学号"],
        );
        line.starts_with("//")
            || line.starts_with("# ")
            || line.split_once([':', '：']).is_some_and(|(head, _)| names.contains(&head.trim()))
    };
    Vec::from_iter(text.lines().filter(|line| !is_header(line))).join("\n")
}

impl Answer {
    pub fn read(text: &str, puzzle: &Puzzle) -> Answer {
        let text = without_header(text);
        let (text, words) = (text.trim(), words(text.trim().strip_suffix(".0").unwrap_or(&text)));
        let lower = words.join(" ").to_lowercase();
        let is_empty_list = ["[]", "()", "\"\"", "''"].contains(&text)
            || ["solved", "already solved", "no moves"].contains(&&*lower);
        let has_arrows = || Notation::Blank.read(text, puzzle).is_ok_and(|moves| !moves.is_empty());
        if is_empty_list {
            return Answer::Directions(Vec::new());
        } else if NO_ANSWER.contains(&&*lower) && !has_arrows() {
            return Answer::Missing;
        } else if DENIALS.iter().any(|denial| lower.contains(denial))
            || text.ends_with("-1") && lower == "1"
            || ["none", "null", "no", "false"].contains(&&*lower)
        {
            return Answer::NoSolution;
        }
        let mut others =
            words.iter().filter(|word| !COUNTING.split(' ').any(|known| known.eq_ignore_ascii_case(word)));
        let count = others.next().filter(|_| others.next().is_none() && !has_arrows());
        if let Some((digits, count)) = count.and_then(|word| Some((word, word.parse().ok()?))) {
            // A lone number is a count, unless its digits are tiles that solve the puzzle, or too many for a count.
            let apart = Vec::from_iter(digits.chars().map(String::from)).join(" ");
            let tiles = [digits.clone(), apart].into_iter().find(|tiles| {
                words.len() == 1
                    && puzzle.start().rules().is_none()
                    && solves(puzzle, tiles, Notation::Labels)
            });
            if let Some(tiles) = tiles {
                return Answer::Labels(tiles);
            } else if digits.len() < 4 || puzzle.size().cells() > 10 {
                return Answer::Count(count);
            }
        }
        if puzzle.start().rules().is_some() {
            return Answer::Pieces(text.into());
        }
        let boards = boards::read(text, puzzle.start());
        if boards.len() > 1
            || boards.first().is_some_and(|board| {
                puzzle.goal().is_met_by(board) && !has_arrows() && words.len() <= puzzle.size().cells()
            })
        {
            return Answer::Boards(boards);
        }
        let Some(walks) = boards::walks(text, puzzle.start()) else {
            return Self::of_moves(text, &words, puzzle);
        };
        let fails = |walk: &Vec<Board>| !walk.last().is_some_and(|end| puzzle.goal().is_met_by(end));
        let unreadable = || Answer::Unreadable("these pairs are no walk of the blank from its cell".into());
        walks.into_iter().min_by_key(fails).map_or_else(unreadable, Answer::Boards)
    }

    fn of_moves(text: &str, words: &[String], puzzle: &Puzzle) -> Answer {
        let is_tile = |word: &&String| {
            puzzle.start().cells().iter().any(|cell| cell.label() == Some(&Label::new(word)))
        };
        let as_directions =
            |text: &str| Notation::Blank.read(text, puzzle).ok().filter(|moves| !moves.is_empty());
        let is_direction = |word: &&String| {
            as_directions(word)
                .is_some_and(|moves| moves.len() == 1 || word.chars().all(|c| "UDLRudlr".contains(c)))
        };
        let join = |words: &[&String]| Vec::from_iter(words.iter().map(|word| word.as_str())).join(" ");
        // A tile with its direction, as in `4 left, 5 up`; or prose and counts round the moves.
        let (tiles, ways) =
            (Vec::from_iter(words.iter().filter(is_tile)), Vec::from_iter(words.iter().filter(is_direction)));
        let lines = text
            .lines()
            .flat_map(|line| line.rsplit([':', '：', '(', ';']).chain([line]))
            .chain(text.split(". "));
        let parts = Vec::from_iter(
            [text.to_owned(), join(&tiles), join(&ways)].into_iter().chain(lines.take(64).map(String::from)),
        );
        let by_tiles = || {
            (0..tiles.len().min(2))
                .flat_map(|first| [&tiles[first..], &tiles[..tiles.len() - first]])
                .map(join)
        };
        // A looser reading is believed only if it solves the puzzle.
        for part in &parts {
            if solves(puzzle, part, Notation::Labels) && !puzzle.is_solved() {
                return Answer::Labels(part.clone());
            } else if let Some(moves) = as_directions(part).filter(|_| {
                [Notation::Blank, Notation::Tile].into_iter().any(|whose| solves(puzzle, part, whose))
            }) {
                return Answer::Directions(moves);
            }
        }
        let has_count = words.iter().any(|word| ["moves", "steps", "步"].contains(&&*word.to_lowercase()));
        if let Some(tiles) =
            by_tiles().find(|tiles| has_count && !tiles.is_empty() && solves(puzzle, tiles, Notation::Labels))
        {
            return Answer::Labels(tiles);
        }
        let are_tiles = words.iter().all(|word| is_tile(&word) || word.chars().all(char::is_numeric));
        match Notation::Blank.read(text, puzzle) {
            Ok(moves) if !moves.is_empty() => Answer::Directions(moves),
            _ if tiles.len() == ways.len() && tiles.len() > 1 => Answer::Labels(join(&tiles)),
            _ if are_tiles || Notation::Labels.read(text, puzzle).is_ok_and(|moves| !moves.is_empty()) => {
                Answer::Labels(text.into())
            }
            Ok(_) => Answer::Unreadable("it holds no moves".into()),
            Err(error) => Answer::Unreadable(error.to_string()),
        }
    }
}
