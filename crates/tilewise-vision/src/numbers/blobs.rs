//! Finds what may be a number: a blob that is lighter or darker than all round it, or two such side by side.

use std::collections::HashSet;

use image::RgbImage;

/// Each channel is cut at every multiple of this, and their cuts are staggered, so that grey is cut three times as often.
const BETWEEN_CUTS: usize = 30;
const LEAST_HEIGHT: u32 = 5;

/// A box of pixels. Its right and bottom are just outside it.
#[derive(Clone, Copy, Debug)]
pub struct Blob {
    pub left: u32,
    pub top: u32,
    pub right: u32,
    pub bottom: u32,
    area: u32,
    is_light: bool,
}

impl Blob {
    pub fn height(&self) -> u32 {
        self.bottom - self.top
    }

    fn width(&self) -> u32 {
        self.right - self.left
    }

    fn joined(self, other: Blob) -> Blob {
        Blob {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
            area: self.area + other.area,
            ..self
        }
    }

    /// One digit, or two that touch.
    fn may_be_digits(&self) -> bool {
        let (width, height) = (self.width(), self.height());
        height >= LEAST_HEIGHT
            && 2 * width <= 5 * height
            && 16 * width >= height
            && 8 * self.area >= width * height
    }

    fn may_precede(&self, next: &Blob) -> bool {
        let height = self.height().max(next.height());
        self.is_light == next.is_light
            && 3 * self.height().min(next.height()) >= 2 * height
            && 2 * (self.top.abs_diff(next.top) + self.bottom.abs_diff(next.bottom)) <= height + 2
            && next.left + next.right > 2 * self.right
            && next.right > self.right
            && 10 * self.width().max(next.width()) <= 13 * height
    }
}

/// Each place once, however many cuts show it.
pub fn find(image: &RgbImage) -> Vec<Blob> {
    let (mut found, mut seen, mut labeller) = (Vec::new(), HashSet::new(), Labeller::default());
    for channel in 0..3 {
        let plane = Vec::from_iter(image.pixels().map(|pixel| pixel[channel]));
        for cut in (BETWEEN_CUTS / 3 * (channel + 1)..250).step_by(BETWEEN_CUTS) {
            let mut blobs = labeller.blobs(&plane, image.width() as usize, cut as u8);
            blobs.retain(|blob| blob.may_be_digits() && 2 * blob.height() < image.height());
            for blob in numbers(blobs) {
                // Boxes that differ by less than about a tenth of their height are one.
                let grain = (blob.height() / 5).max(1).ilog2();
                let place = [blob.left + blob.right, blob.top + blob.bottom, blob.height(), blob.width() / 2]
                    .map(|at| at >> grain >> 1);
                found.extend(seen.insert((grain, place)).then_some(blob));
            }
        }
    }
    found
}

/// The blobs and their pairs, less those within a word.
fn numbers(mut blobs: Vec<Blob>) -> Vec<Blob> {
    blobs.sort_unstable_by_key(|blob| (blob.left, blob.top));
    let next_of = |index: usize| {
        let blob = &blobs[index];
        let near = (index + 1..blobs.len())
            .take_while(|&next| blobs[next].left <= blob.right + blob.height() * 3 / 4);
        near.into_iter().find(|&next| blob.may_precede(&blobs[next]))
    };
    let nexts = Vec::from_iter((0..blobs.len()).map(next_of));
    let close = |index: usize| {
        nexts[index].filter(|&next| blobs[next].left <= blobs[index].right + blobs[index].height() / 4)
    };
    let mut is_in_word = vec![false; blobs.len()];
    for first in 0..blobs.len() {
        let word = std::iter::successors(Some(first), |&letter| close(letter)).take(5);
        if word.clone().count() == 5 {
            word.for_each(|letter| is_in_word[letter] = true);
        }
    }
    let free = (0..blobs.len()).filter(|&index| !is_in_word[index]);
    free.flat_map(|index| [Some(blobs[index]), nexts[index].map(|next| blobs[index].joined(blobs[next]))])
        .flatten()
        .collect()
}

/// Connected components of runs, on both sides of a cut at once.
#[derive(Default)]
struct Labeller {
    /// For each label: its parent, and for a root its blob.
    labels: Vec<(u32, Blob)>,
}

impl Labeller {
    fn root(&mut self, mut label: u32) -> u32 {
        while self.labels[label as usize].0 != label {
            let grandparent = self.labels[self.labels[label as usize].0 as usize].0;
            (self.labels[label as usize].0, label) = (grandparent, grandparent);
        }
        label
    }

    fn blobs(&mut self, plane: &[u8], width: usize, cut: u8) -> Vec<Blob> {
        self.labels.clear();
        // Each run's start, end and label.
        let (mut above, mut runs, mut ends) = (Vec::<[u32; 3]>::new(), Vec::new(), Vec::new());
        for (top, row) in (0..).zip(plane.chunks(width)) {
            run_ends(row, cut, &mut ends);
            let (mut left, mut first_above) = (0, 0);
            for &right in &ends {
                let is_light = row[left as usize] > cut;
                let (run, mut own) =
                    (Blob { left, top, right, bottom: top + 1, area: right - left, is_light }, None);
                first_above += above[first_above..].iter().take_while(|run| run[1] <= left).count();
                // Thin strokes hold together only by their corners, so short runs join there too.
                let reach = u32::from(right - left <= 2);
                let from = first_above.saturating_sub(1);
                for &[start, end, label] in above[from..].iter().take_while(|run| run[0] <= right) {
                    let reach = reach & u32::from(end - start <= 6)
                        | u32::from(end - start <= 2 && right - left <= 6);
                    if self.labels[label as usize].1.is_light != is_light
                        || end + reach <= left
                        || start >= right + reach
                    {
                        continue;
                    }
                    let root = self.root(label);
                    let (kept, added) = match own {
                        None => (root, run),
                        Some(own) if own == root => continue,
                        Some(own) => (own, self.labels[root as usize].1),
                    };
                    self.labels[root as usize].0 = kept;
                    self.labels[kept as usize].1 = self.labels[kept as usize].1.joined(added);
                    own = Some(kept);
                }
                runs.push([left, right, own.unwrap_or(self.labels.len() as u32)]);
                if own.is_none() {
                    self.labels.push((self.labels.len() as u32, run));
                }
                left = right;
            }
            std::mem::swap(&mut above, &mut runs);
            runs.clear();
        }
        (0..)
            .zip(&self.labels)
            .filter(|(label, (parent, _))| label == parent)
            .map(|(_, (_, blob))| *blob)
            .collect()
    }
}

fn run_ends(row: &[u8], cut: u8, ends: &mut Vec<u32>) {
    const STRETCH: usize = 32;
    ends.clear();
    for (start, (before, after)) in
        (1..).step_by(STRETCH).zip(row.chunks(STRETCH).zip(row[1..].chunks(STRETCH)))
    {
        let changes = || before.iter().zip(after).map(|(&before, &after)| (before > cut) != (after > cut));
        // Most stretches have no change, which vector instructions tell at once.
        if changes().fold(false, |any, change| any | change) {
            ends.extend((start..).zip(changes()).filter(|&(_, change)| change).map(|(end, _)| end));
        }
    }
    ends.push(row.len() as u32);
}
