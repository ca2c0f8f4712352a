//! Additive pattern databases for lone pieces, indexed by a key's fields. They see no other piece or blank.

use super::places::{Field, Places, band_order};
use super::space::ones;
use crate::model::Tray;
use crate::search::{Budget, lock, pool};

const MOST_BITS: u32 = 20;
const UNREACHED: u8 = u8::MAX;

/// A bound on the moves of some pieces.
pub(super) struct Pattern {
    /// The runs of a key's bits that make the index: each one's shift and length.
    pub runs: Vec<(u32, u32)>,
    pub moves: Vec<u8>,
}

impl Pattern {
    /// Patterns for all the fields, cut in bands of rows or of columns, and counting steps; or none, if the budget has
    /// no room.
    pub fn all(places: &Places, by_columns: bool, tray: &Tray, budget: Budget<'_>) -> Option<Vec<Pattern>> {
        let (mut fields, mut groups) = (places.fields.clone(), Vec::<Vec<Field>>::new());
        fields.sort_by_key(|field| band_order(tray.size, &tray.kinds[field.kind], by_columns));
        for field in fields {
            match groups.last_mut() {
                Some(last) if last.iter().fold(field.bits, |bits, other| bits + other.bits) <= MOST_BITS => {
                    last.push(field)
                }
                _ => groups.push(vec![field]),
            }
        }
        let bytes = (groups.len() + 4 * budget.threads.min(groups.len())) as u64 * (1 << MOST_BITS);
        let (mut loan, built) = (budget.loan(), std::sync::Mutex::new(Vec::new()));
        (loan.grow(2 * bytes) == 2 * bytes).then_some(())?;
        pool::for_each(budget.threads, groups.into_iter(), |mut fields| {
            fields.sort_by_key(|field| field.shift);
            let pattern = Pattern::new(&mut fields, places, tray, budget);
            lock(&built).push(pattern);
        });
        std::mem::take(&mut *lock(&built)).into_iter().collect()
    }

    fn new(fields: &mut [Field], places: &Places, tray: &Tray, budget: Budget<'_>) -> Option<Pattern> {
        let (mut runs, mut bits, mut codes) = (Vec::<(u32, u32)>::new(), 0, vec![0; places.all.len()]);
        for field in &mut *fields {
            match runs.last_mut() {
                Some((shift, length)) if *shift + *length == field.shift => *length += field.bits,
                _ => runs.push((field.shift, field.bits)),
            }
            places.of_kinds[field.kind]
                .clone()
                .zip(0..)
                .for_each(|(place, number)| codes[place] = number << bits);
            // From here on it is a field of the index.
            (field.shift, bits) = (bits, bits + field.bits);
        }
        runs.reverse();
        let (fields, code) = (&*fields, |place: usize| -> u32 { codes[place] });
        let mut ends = vec![(0, 0)];
        for &Field { kind: number, .. } in fields {
            let kind = &tray.kinds[number];
            let may_end = |&place: &usize| {
                let anchor = places.all[place].anchor;
                kind.spots.contains(&anchor) || kind.has_spare && tray.is_aside(&kind.form, anchor)
            };
            let own = Vec::from_iter(places.of_kinds[number].clone().filter(may_end));
            let with = |&(index, taken): &(u32, u128)| {
                let free = own.iter().filter(move |&&place| places.all[place].cells & taken == 0);
                free.map(move |&place| (index | code(place), taken | places.all[place].cells))
            };
            ends = ends.iter().flat_map(with).collect();
        }
        // For each place and step: the cells entered, and the change of the index.
        let steps = Vec::from_iter(places.all.iter().enumerate().map(|(from, place)| {
            place.next.map(|to| {
                to.map_or((0, 0), |to| (places.all[to].cells & !place.cells, code(from) ^ code(to)))
            })
        }));
        let mut moves = vec![UNREACHED; 1 << bits];
        ends.into_iter().for_each(|(index, _)| moves[index as usize] = 0);
        // Scans, unlike a queue, visit the table in order.
        let mut layer = Vec::new();
        for depth in 0..UNREACHED - 1 {
            layer.clear();
            for (number, run) in moves.chunks(64).enumerate() {
                if run.iter().fold(false, |has, &moves| has | (moves == depth)) {
                    let bits = run.iter().rev().fold(0, |bits, &moves| 2 * bits + u64::from(moves == depth));
                    layer.extend(ones(bits).map(|at| (64 * number + at) as u32));
                }
            }
            if layer.is_empty() || budget.is_overdue() {
                break;
            }
            for &index in &layer {
                let place =
                    |field: &Field| field.first_place + (index >> field.shift & !(!0 << field.bits)) as usize;
                let taken = fields.iter().fold(0, |taken, field| taken | places.all[place(field)].cells);
                for field in fields {
                    for &(entered, change) in &steps[place(field)] {
                        // Without a branch: a blocked step leads back here.
                        let child = &mut moves[(index ^ (change * u32::from(entered & taken == 0))) as usize];
                        *child = (depth + 1).min(*child);
                    }
                }
            }
        }
        (!budget.is_overdue()).then_some(Pattern { runs, moves })
    }
}
