//! A picture at several scales.

use image::RgbImage;

/// In the pixels of the full picture, from its top left corner.
pub type Point = [f32; 2];

/// Each level has half the side of the one before.
pub struct Pyramid {
    pub levels: Vec<RgbImage>,
}

impl Pyramid {
    pub fn new(image: RgbImage) -> Self {
        let next = |last: &RgbImage| (last.width().min(last.height()) >= 16).then(|| halved(last));
        Pyramid { levels: std::iter::successors(Some(image), next).collect() }
    }

    pub fn size(&self) -> Point {
        [self.levels[0].width() as f32, self.levels[0].height() as f32]
    }

    /// The first level that has at most so many pixels.
    pub fn level_within(&self, pixels: usize) -> usize {
        self.levels.iter().position(|level| level.len() / 3 <= pixels).unwrap_or(self.levels.len() - 1)
    }

    /// The colour at any point, for samples that are `spacing` apart. Beyond the edge it stays as it is there.
    pub fn sampler(&self, spacing: f32) -> impl Fn(Point) -> [f32; 3] {
        let level = ((spacing * 1.2).max(1.0).log2() as usize).min(self.levels.len() - 1);
        let (image, scale) = (&self.levels[level], 0.5f32.powi(level as i32));
        let (width, height, pixels) =
            (image.width() as usize, image.height() as usize, image.as_chunks::<3>().0);
        // Most of the time goes here, so this has whole numbers, and the three channels side by side in one word.
        let along = move |at: f32, side: usize| {
            let at = (((at * scale - 0.5) * 64.0) as i32).clamp(0, 64 * (side as i32 - 1)) as usize;
            (at / 64, (at / 64 + 1).min(side - 1), at as u64 % 64)
        };
        #[inline(always)]
        move |point| {
            let ((left, right, across), (top, bottom, down)) =
                (along(point[0], width), along(point[1], height));
            let word =
                |[red, green, blue]: [u8; 3]| u64::from(red) | u64::from(green) << 20 | u64::from(blue) << 40;
            let row = |row: usize| {
                word(pixels[row * width + left]) * (64 - across) + word(pixels[row * width + right]) * across
            };
            let mixed = row(top) * (64 - down) + row(bottom) * down;
            let channel = |shift: u32| (mixed >> shift & 0xf_ffff) as i32 as f32 / 4096.0;
            [channel(0), channel(20), channel(40)]
        }
    }
}

fn halved(image: &RgbImage) -> RgbImage {
    let (mut half, line) = (RgbImage::new(image.width() / 2, image.height() / 2), 3 * image.width() as usize);
    let half_line = 3 * half.width() as usize;
    for (to, rows) in half.chunks_mut(half_line).zip(image.chunks(2 * line)) {
        let pairs = rows[..line].as_chunks::<6>().0.iter().zip(rows[line..].as_chunks::<6>().0);
        for (to, (upper, lower)) in to.as_chunks_mut::<3>().0.iter_mut().zip(pairs) {
            let sum = |at: usize| {
                u16::from(upper[at])
                    + u16::from(upper[at + 3])
                    + u16::from(lower[at])
                    + u16::from(lower[at + 3])
            };
            *to = [0, 1, 2].map(|channel| ((sum(channel) + 2) / 4) as u8);
        }
    }
    half
}
