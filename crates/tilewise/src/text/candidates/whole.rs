//! The ways of explaining a whole text as numbered boards and decoration.

use super::cutting::{Cutting, Row};
use super::framing::{Framed, Framing, Hints};
use super::numbering::{Numbered, number, numbered};
use super::segments::{Segment, segments};
use crate::Size;
use crate::text::chars::{brief, is_mark, printable};
use crate::text::error::Problem;
use crate::text::roles::Role;
use crate::text::scan::comment;

/// Beyond this many bytes only the plain rules apply.
pub(in crate::text) const MOST_BYTES: usize = 128 << 10;

/// A board as it was understood.
#[derive(Clone, Debug)]
pub(in crate::text) struct Reading {
    /// From 0.
    pub line: usize,
    pub size: Size,
    /// From 1, with 0 for the blank.
    pub tiles: Vec<usize>,
    /// A second board beside it.
    pub goal: Option<Vec<usize>>,
    pub is_renamed: bool,
    /// What was not plain about it, in words.
    pub choices: Vec<String>,
}

impl Reading {
    /// `tiles` in plain text of this size, with `blank` or else 0.
    pub fn write(&self, tiles: &[usize], blank: Option<&str>) -> String {
        let word = |&tile: &usize| blank.filter(|_| tile == 0).map_or_else(|| tile.to_string(), Into::into);
        let rows: Vec<String> = tiles
            .chunks(self.size.width())
            .map(|row| row.iter().map(word).collect::<Vec<_>>().join(" "))
            .collect();
        if self.size.is_line() { format!("{}: {}", self.size, rows.join("/")) } else { rows.join("/") }
    }

    fn shown(&self) -> String {
        let show = |tiles: &[usize]| {
            Some(self.write(tiles, None))
                .map(|text| if text.len() > 80 { brief(&text) } else { text })
                .unwrap_or_default()
        };
        format!(
            "`{}`{}",
            show(&self.tiles),
            self.goal.iter().map(|goal| format!(" with the goal `{}`", show(goal))).collect::<String>()
        )
    }

    /// Says how it was read.
    pub fn note(&self) -> String {
        let choices = if self.choices.is_empty() {
            String::new()
        } else {
            format!(", taking {}", self.choices.join("; "))
        };
        printable(&format!("read as {}{choices}", self.shown())).into_owned()
    }

    fn new(
        segment: &Segment,
        Framed { size, boards, .. }: Framed,
        cutting: Cutting,
        framing: Framing,
    ) -> Self {
        let Numbered { mark, renaming, .. } = &boards[0];
        let choices = [
            (cutting == Cutting::Pairs).then(|| "each two digits as a cell".into()),
            matches!(cutting, Cutting::Characters(_)).then(|| "each character as a cell".into()),
            if let Cutting::Words(Some(more)) = cutting {
                Some(format!("`{more}` to separate cells"))
            } else {
                None
            },
            framing.has_header.then(|| "the first row for the columns' numbers".into()),
            framing.has_index.then(|| "the first column for the rows' names".into()),
            mark.trim().is_empty().then(|| "the empty place as the blank".into()),
            (!mark.trim().is_empty() && !is_mark(mark)).then(|| format!("`{mark}` as the blank")),
            renaming.map(Into::into),
        ];
        let (is_renamed, mut tiles) = (renaming.is_some(), boards.iter().map(|board| board.tiles.clone()));
        let (start, goal) = (tiles.next().unwrap_or_default(), tiles.next());
        Reading {
            line: segment.line,
            size,
            tiles: start,
            goal,
            is_renamed,
            choices: choices.into_iter().flatten().collect(),
        }
    }
}

/// One way to explain the text from some segment on: its first board, and the way that goes on after that.
struct Way {
    reading: Reading,
    rest: Option<usize>,
    boards: usize,
    /// The segments that the first board takes.
    rows: usize,
}

/// The boards of `text`, in the only way that explains it; none if no way does.
pub(in crate::text) fn read(text: &str, hints: Hints<'_>) -> Result<Vec<Reading>, Problem> {
    let readings = if text.len() <= MOST_BYTES { only_way(text, hints)? } else { Vec::new() };
    if readings.is_empty() && has_bare_hash(text) && has_walls(text) {
        Err(Problem::HashCells)
    } else {
        Ok(readings)
    }
}

fn only_way(text: &str, mut hints: Hints<'_>) -> Result<Vec<Reading>, Problem> {
    let count = |brackets: [char; 3]| text.matches(brackets).count();
    if count(['[', '(', '{']) > count([']', ')', '}']) {
        // The first rows of a board that was cut short may look like a smaller one.
        return Ok(Vec::new());
    }
    let segments = segments(text);
    hints.size = hints.size.or_else(|| segments.iter().find_map(Segment::size));
    let firsts = first_boards(&segments, hints);
    // For each segment: up to two ways from there to the end, of which `None` holds no board.
    let (mut ways, mut from): (Vec<Way>, Vec<Vec<Option<usize>>>) =
        (Vec::new(), vec![Vec::new(); segments.len()]);
    from.push(vec![None]);
    for (at, segment) in segments.iter().enumerate().rev() {
        let is_top = || segments[..at].iter().all(Segment::is_prose);
        // As under `Sample output`.
        let is_answer = at > 0
            && segment.bare_numbers().is_some_and(|numbers| numbers.len() == 1)
            && segments[at - 1].is_words();
        let explains = |rest: &Option<usize>| {
            is_answer && rest.is_none() || is_decoration(segment, rest.map(|rest| &ways[rest]), is_top)
        };
        let mut here: Vec<Option<usize>> = from[at + 1].iter().copied().filter(explains).collect();
        for (reading, end) in &firsts[at] {
            for &rest in &from[*end] {
                let is_same = |way: &Way| {
                    way.rest == rest
                        && (way.reading.size, &way.reading.tiles, &way.reading.goal)
                            == (reading.size, &reading.tiles, &reading.goal)
                };
                // A row is not decoration if it can be part of the board.
                here.retain(|way| {
                    way.is_some_and(|way| ways[way].rest != rest || ways[way].rows >= end - at)
                        || way.is_none() && rest.is_some()
                });
                let is_better = |way: &Way| way.rest == rest && way.rows > end - at;
                if here.len() < 2
                    && !here.iter().flatten().any(|&way| is_same(&ways[way]) || is_better(&ways[way]))
                {
                    ways.push(Way {
                        reading: reading.clone(),
                        rest,
                        rows: end - at,
                        boards: 1 + rest.map_or(0, |rest| ways[rest].boards),
                    });
                    here.push(Some(ways.len() - 1));
                }
            }
        }
        from[at] = here;
    }
    let boards = |first: &usize| {
        std::iter::successors(Some(&ways[*first]), |way| way.rest.map(|rest| &ways[rest]))
            .map(|way| &way.reading)
    };
    match &from[0].iter().flatten().collect::<Vec<_>>()[..] {
        [] => Ok(Vec::new()),
        [only] => Ok(boards(only).map(|reading| in_order(reading.clone(), &segments)).collect()),
        [one, other, ..] => {
            let mut pairs = boards(one).map(Reading::shown).zip(boards(other).map(Reading::shown));
            let (one, other) = pairs
                .find(|(one, other)| one != other)
                .unwrap_or_else(|| ("one board".into(), "several".into()));
            Err(Problem::TwoReadings(one, other))
        }
    }
}

/// For each segment that a reading can get to: the boards that may begin there, and the segment after each.
fn first_boards(segments: &[Segment], hints: Hints<'_>) -> Vec<Vec<(Reading, usize)>> {
    let rows = Cutting::ALL
        .map(|cutting| segments.iter().map(|segment| cutting.cut(&segment.body)).collect::<Vec<Row<'_>>>());
    // How many lines of bare numbers must be passed over to get there: a count and a size at most.
    let mut passed = vec![usize::MAX; segments.len() + 1];
    passed[0] = 0;
    let mut firsts = vec![Vec::new(); segments.len()];
    for (at, segment) in segments.iter().enumerate() {
        if passed[at] > 2 {
            continue;
        }
        if segment.is_prose() || segment.bare_numbers().is_some() || segment.size().is_some() {
            passed[at + 1] = passed[at + 1].min(passed[at] + usize::from(!segment.is_prose()));
        }
        for (cutting, rows) in Cutting::ALL.into_iter().zip(&rows) {
            for (framing, framed) in Framing::all().flat_map(|framing| {
                framing.boards(&rows[at..], hints).into_iter().map(move |framed| (framing, framed))
            }) {
                let end = at + framed.rows;
                passed[end] = 0;
                firsts[at].push((Reading::new(segment, framed, cutting, framing), end));
            }
        }
    }
    firsts
}

/// Whether `segment` may be passed over on the way to `next`. Numbers may only if they tell of what follows.
fn is_decoration(segment: &Segment, next: Option<&Way>, is_top: impl Fn() -> bool) -> bool {
    let (Some(numbers), None) = (segment.bare_numbers().filter(|_| segment.label.is_empty()), segment.size())
    else {
        let is_a_size = segment.size().is_some_and(|size| next.is_some_and(|next| next.reading.size == size));
        let names_a_goal = segment.roles.contains(&Role::Goal) && !segment.is_empty();
        return is_a_size && segment.body.trim().len() <= 7 || segment.is_prose() && !names_a_goal;
    };
    let Some(&Way { reading: Reading { size, .. }, boards, .. }) = next else {
        return numbers.iter().all(|&number| number == 0);
    };
    let (width, height) = (size.width(), size.height());
    match numbers[..] {
        [one] if width == height && [width, size.cells() - 1, size.cells()].contains(&one) => true,
        // A count of puzzles, perhaps each with a goal.
        [count] => (count == boards || count.checked_mul(2) == Some(boards)) && is_top(),
        _ => numbers == [width, height] || numbers == [height, width],
    }
}

/// Two boards side by side are a start and a goal, unless their heading has them the other way round.
fn in_order(mut reading: Reading, segments: &[Segment]) -> Reading {
    if let Some(goal) = &mut reading.goal {
        let mut before = segments
            .iter()
            .filter(|segment| segment.line <= reading.line)
            .flat_map(|segment| &segment.roles)
            .rev();
        if matches!((before.next(), before.next()), (Some(Role::Start), Some(Role::Goal | Role::End))) {
            std::mem::swap(goal, &mut reading.tiles);
        }
    }
    reading
}

/// Whether the plain rules take for a comment a `#` that begins no words, and so may be a cell.
fn has_bare_hash(text: &str) -> bool {
    text.contains('#')
        && text
            .lines()
            .map(comment)
            .any(|comment| comment.starts_with(['#', '＃']) && !comment.contains(char::is_alphabetic))
}

/// Whether `text` is a rectangle of distinct numbers with `#` among them, and a number after one.
fn has_walls(text: &str) -> bool {
    let rows: Vec<Vec<&str>> = text
        .split(['\n', '/'])
        .map(|row| Cutting::Words(None).cut(row).words())
        .filter(|row| !row.is_empty())
        .collect();
    let numbers = crate::model::sorted(rows.iter().flatten().filter_map(|word| number(word)).collect());
    rows.len() > 1
        && rows.iter().all(|row| row.len() == rows[0].len())
        && numbers.windows(2).all(|pair| pair[0] != pair[1])
        && text.lines().any(|line| {
            line.split_once('#').is_some_and(|(_, rest)| rest.contains(|c: char| c.is_ascii_digit()))
        })
}

/// Whether `text` holds the cells of one numbered board, of whatever shape, and is too long to do so by chance.
pub(in crate::text) fn holds_numbered(text: &str) -> bool {
    let is_board = |cutting: Cutting| {
        numbered(&cutting.cut(text).words(), None).is_some_and(|board| board.tiles.len() >= 4)
    };
    text.len() >= 5 && text.len() < 1 << 20 && Cutting::ALL.into_iter().any(is_board)
}

/// Whether the plain rules may be wrong without failing: by a `#`, or by a ruled line of `=` that they take for walls.
pub(in crate::text) fn hides_cells(text: &str) -> bool {
    let is_rule = |line: &str| line.trim().len() > 1 && line.trim().bytes().all(|byte| byte == b'=');
    has_bare_hash(text) || text.contains("==") && text.lines().any(is_rule)
}
