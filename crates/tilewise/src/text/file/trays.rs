//! Files of pieces with no header: a puzzle a line, or grids and lists between empty lines.

use std::collections::VecDeque;
use std::io::Read;

use super::grids::{Form, is_blank};
use super::json::Json;
use super::outline::Outline;
use super::piece::{Found, Piece};
use super::source::Source;
use super::table::Table;
use crate::text::MAX_TEXT;
use crate::text::chars::{fold, glyphs};
use crate::text::error::{Problem, TextError};
use crate::text::pieces::is_car;
use crate::text::reading::ReadOptions;
use crate::text::roles::{Role, roles};
use crate::text::scan::{comment, scan};

/// Reads one puzzle, and returns the file's form if that is now known to be another.
pub(super) fn read<R: Read>(
    source: &mut Source<R>,
    options: &ReadOptions,
    found: &mut VecDeque<Found>,
) -> Option<Form> {
    let mut lines = match paragraph(source, options) {
        Ok(Paragraph::Lines(lines)) => lines,
        Ok(Paragraph::Other(form)) => return Some(form),
        Err(error) => {
            found.push_back(Found::error(error));
            return None;
        }
    };
    let mut title = None;
    // A title may have an empty line under it.
    if is_title(lines.text().trim(), "A B")
        && !lines.text().trim().contains('\n')
        && !options.is_whole(lines.text())
    {
        match source.upcoming(0, true).map(|_| paragraph(source, options)) {
            Some(Ok(Paragraph::Lines(below))) => title = Some(std::mem::replace(&mut lines, below)),
            Some(Ok(Paragraph::Other(form))) => return Some(form),
            Some(Err(error)) => found.push_back(Found::error(error)),
            None => {}
        }
    }
    let mut puzzle = options.tray(&lines, title);
    if puzzle.goal.is_none() && source.upcoming(0, false).is_some_and(|line| is_goal_label(&line)) {
        match paragraph(source, options) {
            Ok(Paragraph::Lines(lines)) => {
                puzzle.goal = Some(after_label(&lines).map_or(lines, |(_, goal)| goal))
            }
            Ok(Paragraph::Other(form)) => return Some(form).inspect(|_| found.push_back(puzzle)),
            Err(error) => puzzle.start = Err(error),
        }
    }
    found.push_back(puzzle);
    None
}

#[expect(clippy::large_enum_variant, reason = "it is taken apart at once")]
enum Paragraph {
    Lines(Piece),
    Other(Form),
}

/// The lines of the next board.
fn paragraph<R: Read>(source: &mut Source<R>, options: &ReadOptions) -> Result<Paragraph, TextError> {
    let (mut text, mut first_line, mut rows, mut has_cars) = (String::new(), 0, 0, false);
    loop {
        if rows == 0 && Json::starts(source) {
            return Ok(Paragraph::Other(Form::Json(Json::default())));
        }
        let Some(line) = source.read_line().transpose()? else { break };
        let is_row = scan(line.text()).map_or(true, |tokens| !tokens.is_empty())
            || line.text().trim().starts_with("---");
        if is_blank(line.text()) && rows > 0 {
            break;
        }
        let below = |skipped| source.upcoming(skipped, skipped == 0);
        if let Some(table) = (rows <= 1 && is_row).then(|| Table::under(&line, options, below)).flatten() {
            return Ok(Paragraph::Other(Form::Table(table)));
        }
        if text.is_empty() || rows == 0 && is_blank(line.text()) {
            (text, first_line) = (String::new(), line.first_line);
        }
        text.extend([line.text(), "\n"]);
        if text.len() > MAX_TEXT {
            source.stop();
            return Err(Piece::new("", first_line).error(Problem::TooLong));
        }
        rows += usize::from(is_row);
        let ends_jam = has_cars && line.text().trim() == ".";
        has_cars = is_car(line.text());
        let is_full =
            || options.size.is_some_and(|size| size.height() == rows) && options.board(&text).is_ok();
        let stands_alone = || {
            let rest = after_label(&line).map_or(line.clone(), |(_, rest)| rest);
            options.is_whole(line.text()) || fields(&rest).iter().any(|field| options.is_whole(field.text()))
        };
        let is_before_goal =
            |next: String| rows > 0 && (is_goal_label(&next) || rows > 2 && label_role(&next).is_some());
        if ends_jam
            || is_row && rows <= 2 && stands_alone()
            || is_full()
            || source.upcoming(0, false).is_some_and(is_before_goal)
        {
            break;
        }
    }
    Ok(if rows == 0 && !text.contains("##") {
        Paragraph::Other(Form::Ended)
    } else {
        Paragraph::Lines(Piece::new(text, first_line))
    })
}

impl ReadOptions {
    /// Whether `line` is a whole board.
    fn is_whole(&self, line: &str) -> bool {
        let outline = scan(line).map(|tokens| Outline::new(&tokens));
        outline.is_ok_and(|outline| outline.has_rows && outline.opened == 0) || self.is_flat_board(line)
    }

    /// The puzzle in `lines`, perhaps with a title, a label, an id or a goal.
    fn tray(&self, lines: &Piece, title: Option<Piece>) -> Found {
        let (mut title, mut lines) = (title, lines.clone());
        let (first, rest) = first_row(&lines);
        let is_board =
            |lines: &Piece| self.is_flat_board(first_row(lines).0.text()) || self.board(lines.text()).is_ok();
        let is_apart = first.text().is_ascii() != rest.text().is_ascii()
            && !rest.text().contains(|c| first.text().contains(c) && c != ' ');
        if !rest.text().trim().is_empty()
            && (is_title(first.text().trim(), rest.text()) && !is_board(&lines)
                || is_apart && !first.text().is_ascii()
                || label_role(first.text()).is_some()
                    && after_label(&first).is_some_and(|(_, rest)| rest.text().trim().is_empty()))
        {
            (title, lines) = (Some(first), rest);
        }
        let (first, rest) = first_row(&lines);
        let mut found = Found::board(lines.clone());
        if scan(rest.text()).is_ok_and(|tokens| tokens.is_empty()) {
            let (id, line) = after_label(&first).map_or((None, first), |(label, rest)| (Some(label), rest));
            let mut fields = fields(&line);
            let is_id = |field: &Piece| {
                fields.len() > 1 && !self.is_whole(field.text()) && self.is_whole(fields[1].text())
            };
            let id = fields.first().is_some_and(is_id).then(|| fields.remove(0)).or(id);
            title = id.or(title);
            found = match &fields[..] {
                [start] => Found::board(start.clone()),
                [start, goal] => Found { goal: Some(goal.clone()), ..Found::board(start.clone()) },
                _ => Found::board(line),
            };
        }
        match title.filter(|title| !title.text().trim().is_empty()) {
            Some(title) if label_role(title.text()) == Some(Role::Start) => found,
            Some(title) if is_goal_label(title.text()) && !self.pairs => {
                Found::error(title.error(Problem::LoneGoal))
            }
            title => Found {
                id: title.map(|title| title.text().trim().trim_end_matches(|c| fold(c) == ':').into()),
                ..found
            },
        }
    }
}

/// The first line that is no comment, and all below it.
fn first_row(lines: &Piece) -> (Piece, Piece) {
    let text = lines.text();
    let is_comment = |line: &&str| comment(line).len() == line.trim_start().len();
    let start: usize = text.split_inclusive('\n').take_while(is_comment).map(str::len).sum();
    let end = text[start..].find('\n').map_or(text.len(), |end| start + end);
    (lines.part(start..end), lines.part(end..text.len()))
}

/// Whether `line` cannot be a mistyped row of the grid `below`.
fn is_title(line: &str, below: &str) -> bool {
    let is_spaced = below.lines().any(|row| row.trim().contains([' ', '\t', ',']));
    let words = || line.split([' ', '\t', ',']);
    let is_long =
        |word: &str| glyphs(word).filter(|(_, glyph)| glyph.starts_with(char::is_alphabetic)).count() > 2;
    let is_label =
        |word: &str| is_long(word) && below.split([' ', '\t', ',', '\n']).any(|label| label == word);
    line.ends_with(|c| fold(c) == ':')
        || words().any(is_long)
            && !words().any(is_label)
            && !line.trim_end_matches('.').contains(['.', '/', '?'])
            && (is_spaced || line.contains([' ', '-']))
}

/// Splits `name: ...` at its colon, or takes the word `Goal` off a grid.
fn after_label(lines: &Piece) -> Option<(Piece, Piece)> {
    let (first, rest) = first_row(lines);
    let Some((at, colon)) = first.text().char_indices().find(|&(_, c)| fold(c) == ':') else {
        return label_role(first.text()).map(|_| (first, rest));
    };
    let (label, end) = (first.part(0..at), first.range.start - lines.range.start + at + colon.len_utf8());
    let is_name = !label.text().contains(['/', '"', '[', '#'])
        && label.text().parse::<crate::Size>().map_or(true, |_| !label.text().contains('x'));
    is_name.then(|| (label, lines.part(end..lines.text().len())))
}

/// What `line` says that the board after it is.
fn label_role(line: &str) -> Option<Role> {
    let label =
        line.split(|c| fold(c) == ':').next().filter(|label| !label.contains(['.', '/', '?', '#']))?;
    roles(label).first().copied().filter(|_| label.trim().len() > 2 && label.split_whitespace().count() <= 3)
}

fn is_goal_label(line: &str) -> bool {
    label_role(line).is_some_and(|role| role != Role::Start)
}

/// The parts of a line between tabs or an arrow, or two boards without spaces.
fn fields(line: &Piece) -> Vec<Piece> {
    let text = line.text();
    let is_packed = || {
        text.split_whitespace().count() <= 3
            && text.split_whitespace().filter(|word| word.matches('/').count() > 1).count() == 2
    };
    let has_rows = text.contains('/') || text.split('\t').count() <= 3;
    let mark = ["->", "=>", "→"].into_iter().find(|arrow| text.contains(arrow));
    let marks = mark
        .into_iter()
        .chain(has_rows.then_some("\t"))
        .chain(text.contains('/').then_some(";"))
        .chain(is_packed().then_some(" "));
    let parts =
        marks.fold(vec![text], |parts, mark| parts.iter().flat_map(|part| part.split(mark)).collect());
    let place = |part: &str| {
        let start = part.as_ptr().addr() - text.as_ptr().addr();
        line.part(start..start + part.len())
    };
    parts.into_iter().filter(|part| !part.trim().is_empty()).map(place).collect()
}
