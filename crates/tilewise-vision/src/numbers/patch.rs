//! What the network sees of a place: a small grey picture of one size and contrast, whatever the colours.

use super::blobs::Blob;
use crate::raster::{Point, Pyramid};

pub const WIDTH: usize = 32;
pub const HEIGHT: usize = 24;
/// The height of a number in a patch.
const DIGITS: f32 = 15.0;

/// Where a number may be.
#[derive(Clone, Copy, Debug)]
pub struct Spot {
    pub centre: Point,
    pub height: f32,
    /// The unit vector along its line.
    pub along: Point,
}

impl Spot {
    pub fn of(blob: &Blob, level: usize) -> Self {
        let scale = (1 << level) as f32;
        let centre = [blob.left + blob.right, blob.top + blob.bottom].map(|twice| twice as f32 / 2.0 * scale);
        Spot { centre, height: blob.height() as f32 * scale, along: [1.0, 0.0] }
    }

    /// The point so many of its heights to the right and down.
    pub fn offset(&self, right: f32, down: f32) -> Point {
        let (x, y) = (self.along[0] * self.height, self.along[1] * self.height);
        [self.centre[0] + right * x - down * y, self.centre[1] + right * y + down * x]
    }
}

#[derive(Clone)]
pub struct Patch {
    /// Their deviation in the middle is 32.
    pub pixels: [i8; WIDTH * HEIGHT],
    /// That deviation in the picture, from 0 to about 200.
    pub contrast: f32,
}

impl Patch {
    /// The colours are projected on the axis along which those in the middle differ most.
    pub fn new(picture: &Pyramid, spot: &Spot) -> Self {
        let sample = picture.sampler(spot.height / DIGITS);
        let offset = |at: usize, side: usize| (at as f32 + 0.5 - side as f32 / 2.0) / DIGITS;
        let mut colours = [[0.0; 3]; WIDTH * HEIGHT];
        for (row, colours) in colours.chunks_exact_mut(WIDTH).enumerate() {
            for (column, colour) in colours.iter_mut().enumerate() {
                *colour = sample(spot.offset(offset(column, WIDTH), offset(row, HEIGHT)));
            }
        }
        let middle = || colours.chunks(WIDTH).skip(3).take(HEIGHT - 6).flat_map(|row| &row[8..WIDTH - 8]);
        let count = ((HEIGHT - 6) * (WIDTH - 16)) as f32;
        let mean = [0, 1, 2].map(|channel| middle().map(|colour| colour[channel]).sum::<f32>() / count);
        let centred = |colour: &[f32; 3]| [colour[0] - mean[0], colour[1] - mean[1], colour[2] - mean[2]];
        let mut covariance = [[0.0; 3]; 3];
        for colour in middle().map(centred) {
            for (row, part) in covariance.iter_mut().zip(colour) {
                row.iter_mut().zip(colour).for_each(|(sum, other)| *sum += part * other);
            }
        }
        let dot = |one: [f32; 3], other: [f32; 3]| one[0] * other[0] + one[1] * other[1] + one[2] * other[2];
        let (mut axis, mut variance) = ([0.5, 0.8, 0.33], 0.0);
        for _ in 0..6 {
            let next = covariance.map(|row| dot(row, axis));
            let length = dot(next, next).sqrt();
            (axis, variance) = (next.map(|part| part / (length + 1e-6)), length / count);
        }
        // Ink is the rarer side, and is made light. A plain tile's noise is not raised to full contrast.
        let skew: f32 = middle().map(|colour| dot(centred(colour), axis).powi(3)).sum();
        let gain = 32f32.copysign(skew) / (variance + 16.0).sqrt();
        Patch {
            pixels: colours.map(|colour| (dot(centred(&colour), axis) * gain) as i8),
            contrast: variance.sqrt(),
        }
    }
}
