//! Problems in PDDL, the planners' language, as the rows of a start and a goal.

use std::collections::BTreeMap;

use crate::model::{Size, sorted};

/// The innermost lists of `text`.
fn facts(text: &str) -> impl Iterator<Item = Vec<&str>> {
    text.split('(').filter_map(|list| Some(list.split_once(')')?.0.split_whitespace().collect()))
}

/// The row and column in `p_2_3`, or in `x3 y2`.
fn place(names: &[&str]) -> Option<(usize, usize)> {
    let numbers = names
        .iter()
        .flat_map(|name| name.split(|c: char| !c.is_ascii_digit()).filter_map(|digits| digits.parse().ok()));
    match numbers.collect::<Vec<usize>>()[..] {
        [column, row]
            if names[0].starts_with('x') || names.len() == 2 && !names[0].starts_with(['r', 'y']) =>
        {
            Some((row, column))
        }
        [row, column] => Some((row, column)),
        _ => None,
    }
}

fn contents(text: &str) -> Option<BTreeMap<(usize, usize), &str>> {
    let mut cells = BTreeMap::new();
    for fact in facts(text) {
        let (label, names) = match &fact[..] {
            ["at", tile, names @ ..] => (
                Some(tile.trim_start_matches(|c: char| !c.is_ascii_digit()))
                    .filter(|number| !number.is_empty())
                    .unwrap_or(tile),
                names,
            ),
            ["empty" | "blank" | "clear" | "free", names @ ..] => (".", names),
            _ => continue,
        };
        cells.insert(place(names)?, if label == "blank" { "." } else { label }).is_none().then_some(())?;
    }
    Some(cells)
}

/// The start and the goal, if `text` is such a problem on a full rectangle.
pub(super) fn read(text: &str) -> Option<[String; 2]> {
    text.contains("(:").then_some(())?;
    let lines: Vec<&str> = text.lines().filter_map(|line| line.split(';').next()).collect();
    let text = lines.join(" ").to_ascii_lowercase();
    let (facts_at_start, goal) = text.split_once("(:init")?.1.split_once("(:goal")?;
    let (start, goal) = (
        contents(facts_at_start)?,
        contents(goal).filter(|_| !goal.contains("(not") && !goal.contains("(or"))?,
    );
    let (&(top, left), &(bottom, right)) = (start.keys().next()?, start.keys().next_back()?);
    let size = Size::new(right.checked_sub(left)?.checked_add(1)?, (bottom - top).checked_add(1)?).ok()?;
    let places = || (top..=bottom).flat_map(|row| (left..=right).map(move |column| (row, column)));
    // A pair of neighbours that is left out would be a wall.
    let link = |fact: Vec<&str>| {
        Some([place(fact.get(1..2)?)?, place(fact.get(2..).filter(|rest| rest.len() == 1)?)?])
    };
    let links = facts(facts_at_start).filter_map(link).map(|[one, other]| (one.min(other), one.max(other)));
    let mut links = sorted(links.collect());
    links.dedup();
    let is_grid =
        links.iter().all(|(one, other)| one.0.abs_diff(other.0).saturating_add(one.1.abs_diff(other.1)) == 1)
            && [0, 2 * size.cells() - size.width() - size.height()].contains(&links.len());
    (is_grid && start.keys().copied().eq(places()) && goal.keys().all(|place| start.contains_key(place)))
        .then_some(())?;
    let unnamed =
        if goal.len() + 1 == size.cells() && !goal.values().any(|&label| label == ".") { "." } else { "?" };
    Some([&start, &goal].map(|cells| {
        let words: Vec<&str> = places().map(|place| cells.get(&place).copied().unwrap_or(unnamed)).collect();
        format!("{size}: {}", words.join(" "))
    }))
}
