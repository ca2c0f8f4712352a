//! The bulk of a long file: a usual board a line, where the full reader would find just that.

use std::io::Read;

use super::Entries;
use super::grids::Form;
use super::outline::FLAT_CELLS;
use crate::model::Goal;
use crate::text::numbered::{Numbered, Numbers};
use crate::text::reading::{ReadOptions, named_goal};

impl ReadOptions {
    pub(super) fn usual_goal(&self) -> Option<Goal> {
        let text = self.goal.as_deref().unwrap_or("last");
        let written = || Some(Numbers::from_text(text.as_bytes())?.finish(self.size)?.board().into());
        named_goal(text)
            .or_else(written)
            .filter(|_| self.blank.is_none() && !self.pairs && !self.has_pieces())
    }
}

impl<R: Read> Entries<R> {
    /// Takes the next entry if it has come, and is only a usual board of at most `most_cells` with a goal of
    /// its size. This never waits.
    #[doc(hidden)]
    pub fn next_usual(&mut self, most_cells: usize) -> Option<(Numbered, &Goal)> {
        let is_clear =
            self.found.is_empty() && matches!(&self.form, Form::Grids(grids) if grids.is_among_lines());
        let goal = self.usual_goal.as_ref().filter(|_| is_clear)?;
        let board = self.source.take_line_if(|line, next_mark| {
            let numbers = Numbers::from_text(line)?;
            let board = numbers.finish(self.options.size)?;
            let size = board.size();
            // Words below it might label its goal.
            let stands_alone = (numbers.has_rows() || size.cells() >= FLAT_CELLS)
                && matches!(next_mark, None | Some(b'0'..=b'9' | b'.'));
            let fits = !matches!(goal, Goal::Target(target) if target.size() != size);
            (stands_alone && fits && size.cells() <= most_cells).then_some(board)
        })?;
        Some((board, goal))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::Random;

    /// A board in one of its plain spellings, perhaps with a slip; or what else files hold.
    fn line(random: &mut Random) -> String {
        if random.below(6) == 0 {
            let others =
                ["", "3", "3x3", "1 2 3", "4 5 0", "goal:", "# note", "7: 12/30", "id,tiles", "[", "\0"];
            return random.pick(&others).into();
        }
        let (width, height) = random.pick(&[(3, 3), (3, 3), (3, 3), (2, 2), (3, 2), (4, 4), (5, 2), (9, 1)]);
        let mut numbers = Vec::from_iter(0..width * height);
        random.shuffle(&mut numbers);
        let (gap, zero) = (random.pick(&["", " ", ","]), random.pick(&["0", "0", ".", "00"]));
        let word = |&number: &usize| if number == 0 { zero.into() } else { number.to_string() };
        let rows = numbers.chunks(width).map(|row| Vec::from_iter(row.iter().map(word)).join(gap));
        let mut line = Vec::from_iter(rows).join(random.pick(&["/", gap]));
        if random.below(8) == 0 {
            let at = random.below(line.len() + 1);
            line.insert(at, random.pick(&['0', '1', ' ', ',', '/', '.', '#']));
        }
        line
    }

    #[test]
    fn the_short_cut_finds_what_the_full_reader_does() {
        let (mut random, mut taken) = (Random::from_u64(14), 0);
        for _ in 0..6000 {
            let options = ReadOptions {
                size: random.pick(&["", "", "", "3x3", "5x2"]).parse().ok(),
                goal: random
                    .pick(&[None, None, Some("snail"), Some("123/405/678"), Some("1,2,3,0")])
                    .map(String::from),
                any_labels: random.below(5) == 0,
                ..ReadOptions::new()
            };
            let end = random.pick(&["\n", "\n", "\r\n", "\r", "\r\r\n"]);
            let file: String = (0..12).map(|_| line(&mut random) + end).collect();
            let entries = || options.entries(file.as_bytes());
            let [short, full] = [entries(), Entries { usual_goal: None, ..entries() }]
                .map(|entries| format!("{:?}", Vec::from_iter(entries)));
            assert_eq!(short, full, "{file:?} {options:?}");
            let mut entries = entries();
            while entries.next().is_some() {
                taken += usize::from(entries.next_usual(usize::MAX).is_some());
            }
        }
        assert!(taken > 500, "{taken}");
    }
}
