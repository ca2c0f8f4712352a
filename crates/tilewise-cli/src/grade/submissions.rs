//! Who answered which puzzle with what text, from tables and from students' own files.

use std::collections::{BTreeMap, BTreeSet};

use super::assignment::{Assignment, HEADINGS, is_same_student};
use super::files::{Handed, failure, read_text};
use super::sheet::{ANSWER, BOARD, GOAL, ID, STUDENT, Sheet, cell, spaced};
use crate::exit::Failure;

pub struct Submission {
    pub student: String,
    pub id: Option<String>,
    /// Its index in the assignment, or why that is not known.
    pub problem: Result<usize, String>,
    pub text: String,
}

const NO_TABLE: &str =
    "no table with a student, an answer and a board; if this is one student's file, give --puzzles";

pub fn submissions(files: &[Handed], assignment: &mut Assignment) -> Result<Vec<Submission>, Failure> {
    let (mut all, mut writers) = (Vec::new(), BTreeSet::new());
    for file in files {
        let text = read_text(&file.path, assignment.reading.encoding.as_deref())?;
        let is_table = file.path.extension().is_some_and(|ending| {
            ["csv", "tsv", "xlsx", "xls"].iter().any(|table| ending.eq_ignore_ascii_case(table))
        });
        match Sheet::find(&text, |sheet| Columns::of(sheet, assignment, true).is_some())
            .filter(|sheet| is_table || !sheet.rows.is_empty())
        {
            Some(sheet) => all.extend(of_table(&sheet, None, assignment)),
            None if is_table && text.contains('\0') => {
                return Err(failure(&file.path, "this is no text: save the sheet as CSV"));
            }
            None if assignment.set == 0 && !has_own_table(&text, assignment) => {
                return Err(failure(&file.path, NO_TABLE));
            }
            None => {
                let found = of_student(file, &text, assignment);
                writers.extend(found.iter().map(|submission| submission.student.clone()));
                all.extend(found);
            }
        }
    }
    let absent = absent(&all, &writers, assignment);
    all.extend(absent);
    if all.is_empty() { Err(Failure::new("there are no answers")) } else { Ok(all) }
}

fn has_own_table(text: &str, assignment: &Assignment) -> bool {
    Sheet::find(text, |sheet| {
        Columns::of(sheet, assignment, false).is_some_and(|columns| columns.board.is_some())
    })
    .is_some()
}

/// Empty answers for what was dealt to someone; and, among those who wrote files, for what half of them answered.
fn absent(all: &[Submission], writers: &BTreeSet<String>, assignment: &Assignment) -> Vec<Submission> {
    let mut answered = BTreeMap::<usize, Vec<&str>>::new();
    all.iter().for_each(|one| {
        one.problem.iter().for_each(|&index| answered.entry(index).or_default().push(&one.student))
    });
    let is_lost =
        |student: &str| all.iter().any(|one| one.problem.is_err() && is_same_student(&one.student, student));
    let mut absent = Vec::new();
    for (index, problem) in assignment.problems[..assignment.set].iter().enumerate() {
        let by = answered.remove(&index).unwrap_or_default();
        let due = match &problem.student {
            Some(student) => by.is_empty().then_some(student).into_iter().collect(),
            None => Vec::from_iter(
                writers
                    .iter()
                    .filter(|writer| 2 * by.len() >= writers.len() && !by.contains(&writer.as_str())),
            ),
        };
        let empty = |student: &String| Submission {
            student: student.clone(),
            id: None,
            problem: Ok(index),
            text: String::new(),
        };
        absent.extend(due.into_iter().filter(|student| !is_lost(student)).map(empty));
    }
    absent
}

struct Columns {
    student: Option<usize>,
    id: Option<usize>,
    board: Option<usize>,
    goal: Option<usize>,
    /// Each column of answers, with the puzzle that its name gives.
    answers: Vec<(usize, Option<Question>)>,
}

enum Question {
    Set(usize),
    Board(String),
}

/// The puzzle that a form's question names or shows, as in `Puzzle 2: your moves` or `Solve 1 2 3/4 0 6/7 5 8`.
fn question(name: &str, assignment: &Assignment) -> Option<Question> {
    let words = spaced(name);
    let words = Vec::from_iter(words.split_whitespace());
    let numbers = || words.iter().filter(|word| word.contains(char::is_numeric));
    let starts = || (1..=words.len().min(3)).rev().map(|count| words[..count].join(" "));
    let pairs = || words.windows(2).filter(|pair| HEADINGS.contains(&pair[0])).map(|pair| pair.join(" "));
    let only_number = numbers().next().filter(|_| numbers().count() == 1).map(|word| word.to_string());
    let boards = name.split(|c: char| !c.is_ascii_digit() && !" ./_,[]".contains(c)).map(str::trim);
    let board =
        boards.filter(|text| text.len() >= 9).find(|text| assignment.reading.puzzle(text, None).is_ok());
    let named = || {
        [name.to_owned()]
            .into_iter()
            .chain(pairs())
            .chain(only_number)
            .chain(starts())
            .find_map(|id| assignment.named(&id))
    };
    board.map(|board| Question::Board(board.into())).or_else(|| named().map(Question::Set))
}

impl Columns {
    fn of(sheet: &Sheet, assignment: &Assignment, needs_student: bool) -> Option<Self> {
        let is_long = |name: &String| name.len() > 400;
        (sheet.names.len() > 1 && !sheet.names.iter().any(is_long)).then_some(())?;
        let questions = (0..sheet.names.len())
            .filter_map(|column| Some((column, Some(question(&sheet.names[column], assignment)?))));
        let mut answers = Vec::from_iter(questions.filter(|_| needs_student));
        let mut taken = Vec::from_iter(answers.iter().map(|&(column, _)| Some(column)));
        let mut take = |words: &[&str]| {
            taken.push(sheet.column(words, &taken));
            taken[taken.len() - 1]
        };
        let (answer, student) = (if answers.is_empty() { take(ANSWER) } else { None }, take(STUDENT));
        let (id, goal, board) = (take(&ID[..5]), take(GOAL), take(BOARD));
        let id = id.or_else(|| take(ID));
        // Where no column names the student, `id` does.
        let student = student.or_else(|| take(&["id"]).filter(|_| needs_student));
        let (student, id) = if student.is_none() && needs_student && (board.is_some() || !answers.is_empty())
        {
            (id, None)
        } else {
            (student, id)
        };
        answers.extend(answer.map(|column| (column, None)));
        let has_puzzle = assignment.set > 0 || id.or(board).is_some() || answer.is_none();
        (student.is_some() == needs_student && has_puzzle && !answers.is_empty()).then_some(Columns {
            student,
            id,
            board,
            goal,
            answers,
        })
    }
}

fn the_only_one(student: &str, assignment: &Assignment) -> Result<usize, String> {
    match assignment.open_to(student)[..] {
        [only] => Ok(only),
        [] if assignment.set == 0 => Err("there is no board".into()),
        [] => Err("no puzzle was dealt to this student".into()),
        _ => Err("it does not say which puzzle it answers".into()),
    }
}

/// `writer` is the student, if the table is that one's own.
fn of_table(sheet: &Sheet, writer: Option<&str>, assignment: &mut Assignment) -> Vec<Submission> {
    let columns = Columns::of(sheet, assignment, writer.is_none()).expect("the table was chosen for them");
    let mut found = Vec::new();
    for (line, cells) in &sheet.rows {
        let [student, id, board, goal] =
            [columns.student, columns.id, columns.board, columns.goal].map(|column| cell(cells, column));
        let student = writer
            .or(Some(student).filter(|name| !name.is_empty()))
            .map_or(format!("line {line}"), String::from);
        for (column, question) in &columns.answers {
            // A last cell that has the delimiter and no quotes runs on.
            let is_last = column + 1 == sheet.names.len() && cells.len() > sheet.names.len();
            let text = if is_last {
                cells[*column..].join(",").trim_end_matches(',').into()
            } else {
                cell(cells, Some(*column)).to_owned()
            };
            let mut own_id = None;
            let problem = match question {
                _ if !is_last && cells.iter().skip(sheet.names.len()).any(|extra| !extra.is_empty()) => {
                    Err(format!("line {line} has more cells than the header"))
                }
                Some(Question::Set(index))
                    if text.is_empty() && !assignment.open_to(&student).contains(index) =>
                {
                    continue;
                }
                Some(Question::Set(index)) => Ok(*index),
                Some(Question::Board(board)) => assignment.written(board, ""),
                None if !board.is_empty() => {
                    own_id = Some(id.to_owned()).filter(|id| !id.is_empty());
                    assignment.written(board, goal).or_else(|fault| assignment.named(board).ok_or(fault))
                }
                None if !id.is_empty() => {
                    (assignment.named(id).or_else(|| assignment.written(id, goal).ok())).ok_or_else(|| {
                        own_id = Some(id.to_owned());
                        if assignment.set == 0 {
                            "there is no board: give --puzzles"
                        } else {
                            "no puzzle has this id"
                        }
                        .into()
                    })
                }
                None => the_only_one(&student, assignment),
            };
            found.push(Submission { student: student.clone(), id: own_id, problem, text });
        }
    }
    found
}

/// The puzzle whose heading begins `line`, and the rest of the line. A `bare` id has no word before it.
fn heading<'a>(line: &'a str, assignment: &Assignment, bare: bool) -> Option<(usize, &'a str)> {
    let line = line.trim_start_matches(['#', '*', '=', '-', '[', '(', ' ', '\t']);
    let ends = line
        .char_indices()
        .take(60)
        .filter(|(_, c)| !c.is_alphanumeric())
        .map(|(at, _)| at)
        .chain((line.len() < 60).then_some(line.len()));
    let split = |end: usize| {
        let (head, rest) = line.split_at(end);
        let is_marked =
            rest.trim_start().starts_with([':', '：', '.', ')', '、', ',', '=']) || rest.starts_with('\t');
        let is_plain = head.trim().parse::<f64>().is_ok();
        (if is_plain {
            bare && is_marked
        } else {
            !head.is_empty() && (is_marked || rest.trim().is_empty() || head.contains(char::is_numeric))
        })
        .then_some(())?;
        Some((
            assignment.named(head.trim())?,
            rest.trim_start_matches([':', '：', ')', ']', '、', ',', '=', '*', '#', ' ', '\t'])
                .trim_start_matches(". "),
        ))
    };
    ends.into_iter().find_map(split).map(|(index, rest)| (index, if rest.trim() == "." { "" } else { rest }))
}

fn of_student(file: &Handed, text: &str, assignment: &mut Assignment) -> Vec<Submission> {
    let stem = file.path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    // `ada/p2.txt` and `ada_p2.txt` name their puzzle.
    let suffix =
        stem.rsplit_once(['_', '-']).filter(|(_, id)| assignment.set > 1 && id.contains(char::is_alphabetic));
    let (student, named) =
        match (&file.owner, suffix.and_then(|(student, id)| Some((student, assignment.named(id)?)))) {
            (Some(owner), by_suffix) => {
                (owner.clone(), assignment.named(&stem).or(by_suffix.map(|(_, index)| index)))
            }
            (None, Some((student, index))) => (student.into(), Some(index)),
            (None, None) => (stem.clone(), None),
        };
    if let Some(sheet) = Sheet::find(text, |sheet| {
        Columns::of(sheet, assignment, false).is_some_and(|columns| columns.id.or(columns.board).is_some())
    }) {
        return of_table(&sheet, Some(&student), assignment);
    }
    let (open, lines) = (
        assignment.open_to(&student),
        Vec::from_iter(text.split('\n').flat_map(|line| line.trim_end().split('\r'))),
    );
    let submission = |problem, text: &str| Submission {
        student: student.clone(),
        id: None,
        problem,
        text: text.trim().into(),
    };
    if text.contains('\0') {
        return vec![submission(Err("this is not a text file".into()), "")];
    }
    // Bare numbers may as well count the moves of one answer.
    for bare in [false, true].into_iter().filter(|&bare| named.is_none() && (!bare || open.len() > 1)) {
        let mut sections = Vec::<(usize, String)>::new();
        for line in &lines {
            match (
                heading(line, assignment, bare)
                    .filter(|(index, _)| sections.iter().all(|(known, _)| known != index)),
                sections.last_mut(),
            ) {
                (Some((index, rest)), _) => sections.push((index, rest.into())),
                (None, Some((_, text))) => *text += &format!("\n{line}"),
                (None, None) => {}
            }
        }
        if !sections.is_empty() {
            return sections.iter().map(|(index, text)| submission(Ok(*index), text)).collect();
        }
    }
    let filled = Vec::from_iter(lines.iter().filter(|line| !line.is_empty()));
    match named.ok_or(()).or_else(|()| the_only_one(&student, assignment)) {
        Err(_) if filled.is_empty() && !open.is_empty() => {
            open.iter().map(|&index| submission(Ok(index), "")).collect()
        }
        Err(_) if filled.len() == open.len() => {
            open.iter().zip(filled).map(|(&index, line)| submission(Ok(index), line)).collect()
        }
        problem => vec![submission(problem, text)],
    }
}
