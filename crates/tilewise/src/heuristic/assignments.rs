//! The ways of giving every tile one home. Where they are few, a goal with repeated labels or wildcards is
//! searched as so many ordinary puzzles, with the ordinary tables.

use crate::model::{ANY, Rectangle, Task, is_even};

/// For each solvable way, the home of each cell's content; `None` if there are more than `most` ways in all.
pub(super) fn assignments(task: &Task, shape: Rectangle, most: usize) -> Option<Vec<Vec<usize>>> {
    if let Some(homes) = task.homes() {
        return Some(vec![homes]);
    }
    let mut search = Search {
        task,
        shape,
        surplus: task.surplus(),
        homes: Vec::new(),
        found: Vec::new(),
        ways_left: most,
    };
    search.extend()?;
    Some(search.found)
}

struct Search<'a> {
    task: &'a Task,
    shape: Rectangle,
    /// For each kind, the tiles that may still go to wildcards.
    surplus: Vec<i32>,
    homes: Vec<usize>,
    found: Vec<Vec<usize>>,
    ways_left: usize,
}

impl Search<'_> {
    fn extend(&mut self) -> Option<()> {
        let Some(&tile) = self.task.start.get(self.homes.len()) else {
            self.ways_left = self.ways_left.checked_sub(1)?;
            if is_even(*self.shape, &self.homes, self.task.blank(), |cell| cell) {
                self.found.push(self.homes.clone());
            }
            return Some(());
        };
        for (home, &wanted) in self.task.goal.iter().enumerate() {
            let is_wild = wanted == ANY && self.surplus[tile as usize] > 0;
            if (is_wild || wanted == tile) && !self.homes.contains(&home) {
                self.surplus[tile as usize] -= i32::from(is_wild);
                self.homes.push(home);
                self.extend()?;
                self.homes.pop();
                self.surplus[tile as usize] += i32::from(is_wild);
            }
        }
        Some(())
    }
}
