//! The mean colour of any box in constant time, by a summed-area table.

use crate::raster::Pyramid;

pub type Colour = [f32; 3];

/// Its left, top, right and bottom.
pub type Area = [f32; 4];

pub struct Sums {
    pub width: usize,
    pub height: usize,
    pub pixels: Vec<Colour>,
    sums: Vec<[f64; 3]>,
}

impl Sums {
    /// Of `picture`, scaled to a longer side of at most `side`.
    pub fn new(picture: &Pyramid, side: f32) -> Self {
        let spacing = (picture.size()[0].max(picture.size()[1]) / side).max(1.0);
        let [width, height] = picture.size().map(|side| ((side / spacing).round() as usize).max(1));
        let (sample, steps) =
            (picture.sampler(spacing), [picture.size()[0] / width as f32, picture.size()[1] / height as f32]);
        let pixels = Vec::from_iter((0..width * height).map(|at| {
            sample([((at % width) as f32 + 0.5) * steps[0], ((at / width) as f32 + 0.5) * steps[1]])
        }));
        let mut sums = vec![[0.0; 3]; (width + 1) * (height + 1)];
        for (at, pixel) in pixels.iter().enumerate() {
            let (above, own) = (at + at / width + 1, at + at / width + width + 2);
            sums[own] = [0, 1, 2].map(|channel| {
                f64::from(pixel[channel]) + sums[own - 1][channel] + sums[above][channel]
                    - sums[above - 1][channel]
            });
        }
        Sums { width, height, pixels, sums }
    }

    pub fn all(&self) -> Area {
        [0.0, 0.0, self.width as f32, self.height as f32]
    }

    fn up_to(&self, x: f32, y: f32) -> [f64; 3] {
        let [(column, across), (row, down)] = [(x, self.width), (y, self.height)].map(|(at, side)| {
            let line = (at as usize).min(side - 1);
            // Past the edge, the last line goes on.
            (line, f64::from(at) - line as f64)
        });
        let mix = |near: [f64; 3], far: [f64; 3], share: f64| {
            [0, 1, 2].map(|channel| near[channel] + (far[channel] - near[channel]) * share)
        };
        let at_row = |row: usize| {
            mix(
                self.sums[row * (self.width + 1) + column],
                self.sums[row * (self.width + 1) + column + 1],
                across,
            )
        };
        mix(at_row(row), at_row(row + 1), down)
    }

    /// Adds the mean colours of `area`, cut into so many columns and rows.
    pub fn describe(
        &self,
        [left, top, right, bottom]: Area,
        [columns, rows]: [usize; 2],
        colours: &mut Vec<Colour>,
    ) {
        let (across, down) = ((right - left) / columns as f32, (bottom - top) / rows as f32);
        let corner = |at: usize| {
            self.up_to(left + (at % (columns + 1)) as f32 * across, top + (at / (columns + 1)) as f32 * down)
        };
        let corners = Vec::from_iter((0..(columns + 1) * (rows + 1)).map(corner));
        colours.extend((0..columns * rows).map(|part| {
            let (upper, lower) = (part + part / columns, part + part / columns + columns + 1);
            let sum = |channel: usize| {
                corners[lower + 1][channel] - corners[lower][channel] - corners[upper + 1][channel]
                    + corners[upper][channel]
            };
            [0, 1, 2].map(|channel| sum(channel) as f32 / (across * down))
        }));
    }
}

pub fn difference(one: &Colour, other: &Colour) -> f32 {
    ((one[0] - other[0]).abs() + (one[1] - other[1]).abs() + (one[2] - other[2]).abs()) / 3.0
}
