//! Every position that meets a goal, by backtracking: first the spots, then the other cells in reading order.
//!
//! Seeded levels rest on this order.

use super::{Anchor, Cell, Floor, Tray};

pub(crate) struct Packings<'a> {
    tray: &'a Tray,
    floor: Floor,
    /// The cells to decide.
    slots: Vec<Anchor>,
    /// For each kind, and then for the blanks that the goal does not show: how many are still to place.
    left: Vec<usize>,
    position: Vec<Anchor>,
    /// The decisions so far, each a slot and an index of `left`; and the next to try.
    made: Vec<(usize, usize)>,
    next: Option<(usize, usize)>,
    /// It ends early when these are used up.
    pub tries_left: u64,
}

impl<'a> Packings<'a> {
    pub fn new(tray: &'a Tray, most_tries: u64) -> Self {
        let open = (0..tray.size.cells()).filter(|&cell| tray.goal.cells()[cell] == Cell::Any);
        let blanks = tray.blanks().checked_sub(tray.blanks_in_goal());
        Packings {
            tray,
            floor: Floor::new(tray),
            slots: tray.spots.iter().map(|spot| spot.anchor).chain(open.map(|cell| cell as Anchor)).collect(),
            left: tray.kinds.iter().map(|kind| kind.pieces.len()).chain(blanks).collect(),
            position: tray.start.clone(),
            made: Vec::new(),
            next: blanks.map(|_| (0, 0)),
            tries_left: most_tries,
        }
    }

    fn fits(&self, slot: usize, choice: usize) -> bool {
        let (tray, anchor, is_spot) = (self.tray, self.slots[slot], slot < self.tray.spots.len());
        self.left[choice] > 0
            && tray.kinds.get(choice).map_or(!is_spot, |kind| {
                let lane = |anchor| kind.form.lane(tray.size, anchor);
                lane(anchor) == lane(tray.start[kind.pieces.start])
                    && match is_spot {
                        true => kind.spots.binary_search(&anchor).is_ok(),
                        false => self.floor.has_room(&kind.form, anchor) && tray.is_aside(&kind.form, anchor),
                    }
            })
    }

    fn mark(&mut self, (slot, choice): (usize, usize), is_free: bool) {
        if let Some(kind) = self.tray.kinds.get(choice) {
            self.floor.mark(&kind.form, self.slots[slot], is_free);
        }
    }

    fn take_back(&mut self) {
        self.next = self.made.pop().map(|(slot, choice)| {
            self.mark((slot, choice), true);
            self.left[choice] += 1;
            (slot, choice + 1)
        });
    }
}

impl Iterator for Packings<'_> {
    type Item = Vec<Anchor>;

    fn next(&mut self) -> Option<Vec<Anchor>> {
        while let Some((slot, choice)) = self.next.filter(|_| self.tries_left > 0) {
            self.tries_left -= 1;
            match self.slots.get(slot) {
                // Every cell is decided, so every piece is placed.
                None => {
                    let mut position = self.position.clone();
                    self.tray.normalize(&mut position);
                    self.take_back();
                    return Some(position);
                }
                Some(&cell) if !self.floor.is_free[usize::from(cell)] => self.next = Some((slot + 1, 0)),
                _ if choice == self.left.len() => self.take_back(),
                Some(&cell) if self.fits(slot, choice) => {
                    self.left[choice] -= 1;
                    if let Some(kind) = self.tray.kinds.get(choice) {
                        self.position[kind.pieces.start + self.left[choice]] = cell;
                    }
                    self.mark((slot, choice), false);
                    self.made.push((slot, choice));
                    self.next = Some((slot + 1, 0));
                }
                _ => self.next = Some((slot, choice + 1)),
            }
        }
        None
    }
}
