//! `check --review`: somebody's moves, each held against the best.

use std::fmt::Write;

use console::{Alignment, measure_text_width, pad_str};
use tilewise::{CheckRecord, ReviewRecord, StageReviewRecord};

pub const COLUMNS: &[&str] = &[
    "id",
    "valid",
    "solves",
    "length",
    "shortest",
    "excess",
    "efficiency",
    "failed_at",
    "reason",
    "board",
    "distances",
    "verdicts",
];

/// What `check` says for people, with the review: in a batch, just its summary.
pub fn words(record: &ReviewRecord, checked: &str, is_batch: bool) -> String {
    match summary(record) {
        None => checked.into(),
        Some(summary) if is_batch => format!("{}\t{summary}\n", checked.trim_end()),
        Some(summary) => format!("{}{checked}{summary}\n{}", table(record), stages(record)),
    }
}

/// Where the moves went, with the best for each stage that could have been shorter.
fn stages(record: &ReviewRecord) -> String {
    let line = |stage: &StageReviewRecord| {
        let best = if stage.proved { "the shortest" } else { "the best found" };
        let verdict = match stage.length.saturating_sub(stage.best_length) {
            _ if !stage.done => format!("not finished; {best} was {}", stage.best),
            0 => best.into(),
            excess => format!("{excess} more than {best}, {}", stage.best),
        };
        format!(
            "{}: {} {}, {verdict}\n",
            stage.name,
            stage.length,
            if stage.length == 1 { "move" } else { "moves" }
        )
    };
    record.stages.iter().flatten().map(line).collect()
}

/// The moves left after `made` moves: a number if it is proved, else a range.
fn moves_left(check: &CheckRecord, made: usize) -> Option<String> {
    let [least, most] =
        [&check.lower_bounds, &check.upper_bounds].map(|bounds| *bounds.as_ref()?.get(made)?);
    Some(if least == most { most?.to_string() } else { format!("{}..{}", least?, most?) })
}

/// A line for each move; empty if there is no review.
fn table(record: &ReviewRecord) -> String {
    let (Some(played), Some(verdicts), Some(better)) = (&record.played, &record.verdicts, &record.better)
    else {
        return String::new();
    };
    let left = |made| moves_left(&record.check, made).unwrap_or_default();
    let number_width = played.len().to_string().len().max("start".len());
    let move_width = played.iter().map(|text| measure_text_width(text)).fold("move".len(), usize::max);
    let left_width = (0..=played.len()).map(|made| left(made).len()).fold("left".len(), usize::max);
    let mut table = String::new();
    let mut row = |number: &str, played: &str, left: &str, note: &str| {
        let played = pad_str(played, move_width, Alignment::Left, None);
        let row = format!("{number:>number_width$}  {played}  {left:>left_width$}  {note}");
        let _ = writeln!(table, "{}", row.trim_end());
    };
    row("", "move", "left", "");
    row("start", "", &left(0), "");
    for (made, ((played, &verdict), better)) in (1..).zip(played.iter().zip(verdicts).zip(better)) {
        let fault = if verdict == "lost" { "lost ground" } else { "gained nothing" };
        let note = match (verdict, better) {
            ("best" | "unknown", _) => String::new(),
            (_, Some(better)) => format!("{fault}; better was {better}"),
            (_, None) => format!("{fault}; the board was solved"),
        };
        row(&made.to_string(), played, &left(made), &note);
    }
    table
}

/// The verdict on the whole, in one line.
fn summary(record: &ReviewRecord) -> Option<String> {
    let (verdicts, (least, most)) = record.verdicts.as_ref().zip(record.efficiency_bounds)?;
    let count = |wanted| verdicts.iter().filter(|&&verdict| verdict == wanted).count();
    let counts =
        [("best", "best"), ("idle", "gained nothing"), ("lost", "lost ground"), ("unknown", "not rated")]
            .map(|(verdict, words)| (count(verdict) > 0).then(|| format!("; {} {words}", count(verdict))));
    // Rounding must not make a faulty solve perfect, or a range narrower than is proved.
    let (least, most) = ((least * 100.0 + 1e-9).floor(), (most * 100.0 - 1e-9).ceil().abs());
    let efficiency = match record.efficiency {
        Some(_) => format!("efficiency {least}%"),
        None => format!("efficiency between {least}% and {most}%"),
    };
    let is_open = record.check.distances.iter().flatten().any(Option::is_none);
    let doubt = if is_open { "; a range is a distance that was not proved in time (--time)" } else { "" };
    Some(efficiency + &counts.into_iter().flatten().collect::<String>() + doubt)
}
