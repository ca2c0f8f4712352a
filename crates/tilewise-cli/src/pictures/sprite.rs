//! One cell of a tile or a block as pixels. A pixel is an index into a palette that has a ramp of shades for each tile colour.

use font8x8::{BASIC_FONTS, GREEK_FONTS, HIRAGANA_FONTS, LATIN_FONTS, UnicodeFonts};

/// The shades from the background to a tile's colour, and as many again from that to the ink.
pub const SHADES: u8 = 8;
/// Longer labels are broken into lines.
const ONE_LINE: usize = 6;

/// Rows of dots, the leftmost lowest.
type Glyph = [u16; 16];

/// A label in a built-in font, and the side of its glyphs.
pub struct Lettering(Vec<Glyph>, usize);

fn small_glyph(c: char) -> Option<Glyph> {
    let rows = BASIC_FONTS.get(c).or(LATIN_FONTS.get(c)).or(GREEK_FONTS.get(c)).or(HIRAGANA_FONTS.get(c))?;
    Some(std::array::from_fn(|y| rows.get(y).map_or(0, |&row| row.into())))
}

fn large_glyph(c: char) -> Option<Glyph> {
    Some(match unifont::get_glyph(c)? {
        unifont::Glyph::Halfwidth(rows) => rows.map(|row| u16::from(row.reverse_bits()) << 4),
        unifont::Glyph::Fullwidth(rows) => rows.map(u16::reverse_bits),
    })
}

impl Lettering {
    /// In the bolder font if that has every character. `None` for a control character, or one beyond the basic plane.
    pub fn new(text: &str) -> Option<Self> {
        let in_font = |glyph: fn(char) -> Option<Glyph>, side| {
            text.chars()
                .map(|c| glyph(c).filter(|_| !c.is_control()))
                .collect::<Option<_>>()
                .map(|glyphs| Lettering(glyphs, side))
        };
        in_font(small_glyph, 8).or_else(|| in_font(large_glyph, 16))
    }

    fn columns(&self) -> usize {
        let length = self.0.len();
        if length <= ONE_LINE { length.max(1) } else { ((length - 1).isqrt() + 1).max(ONE_LINE - 1) }
    }

    /// The side of the smallest cell in which this can be read.
    pub fn least_side(&self) -> usize {
        self.columns() * self.1 + 6
    }

    fn dot(&self, x: isize, y: isize) -> f32 {
        let (Ok(x), Ok(y)) = (usize::try_from(x), usize::try_from(y)) else { return 0.0 };
        let line = self.0.chunks(self.columns()).nth(y / self.1).unwrap_or_default();
        line.get(x / self.1).map_or(0.0, |glyph| f32::from(glyph[y % self.1] >> (x % self.1) & 1))
    }

    /// How much ink a pixel has, counted from the text's corner. Blending the four nearest dots and then
    /// sharpening the result rounds off the steps of an enlarged bitmap.
    fn ink(&self, x: isize, y: isize, scale: usize) -> f32 {
        if scale == 1 {
            return self.dot(x, y);
        }
        let [x, y] = [x, y].map(|pixel| (pixel as f32 + 0.5) / scale as f32 - 0.5);
        let (left, top) = (x.floor() as isize, y.floor() as isize);
        let blend = |near: f32, far: f32, at: f32| near + (far - near) * (at - at.floor());
        let [upper, lower] = [top, top + 1].map(|row| blend(self.dot(left, row), self.dot(left + 1, row), x));
        ((blend(upper, lower, y) - 0.42) * scale as f32 + 0.5).clamp(0.0, 1.0)
    }
}

/// A cell of a piece.
pub struct Part<'a> {
    /// Whether the piece has the cell so many to the right and down.
    pub has: &'a dyn Fn(isize, isize) -> bool,
    /// The middle of the lettering, in half cells from this cell's own.
    pub middle: [isize; 2],
}

/// A square of `side` pixels, rounded where the piece ends, with its share of `lettering`, as large as fits a cell up to
/// `max_scale` times its size.
pub fn draw(lettering: &Lettering, side: usize, max_scale: usize, colour: u8, part: &Part<'_>) -> Vec<u8> {
    let scale = scale(lettering, side).min(max_scale);
    let lines = lettering.0.len().div_ceil(lettering.columns());
    // The font leaves the last row and column of a glyph empty.
    let corner =
        |glyphs: usize| (side as isize - ((glyphs * lettering.1).saturating_sub(1) * scale) as isize) / 2;
    let (left, top) = (
        corner(lettering.columns()) + part.middle[0] * side as isize / 2,
        corner(lines) + part.middle[1] * side as isize / 2,
    );
    let joins = [-1, 1].map(|x| [-1, 1].map(|y| [(part.has)(x, 0), (part.has)(0, y), (part.has)(x, y)]));
    let (half, radius) = (side as f32 / 2.0, side as f32 * 0.12);
    let straight = half - (side / 24).max(1) as f32 - radius;
    let pixel = |index: usize| {
        let (x, y) = (index % side, index / side);
        let [across, down] = [x, y].map(|at| ((at as f32 + 0.5 - half).abs() - straight).max(0.0));
        let beyond = match joins[usize::from(2 * x >= side)][usize::from(2 * y >= side)] {
            [false, false, _] => (across * across + down * down).sqrt(),
            [true, false, _] => down,
            [false, true, _] => across,
            [true, true, false] => across.min(down),
            [true, true, true] => 0.0,
        };
        let cover = (radius + 0.5 - beyond).clamp(0.0, 1.0);
        let shade =
            (cover + cover * lettering.ink(x as isize - left, y as isize - top, scale)) * f32::from(SHADES);
        if shade < 0.5 { 0 } else { colour * 2 * SHADES + (shade + 0.5) as u8 }
    };
    (0..side * side).map(pixel).collect()
}

/// How many times its size `lettering` can be drawn in a cell.
pub fn scale(lettering: &Lettering, side: usize) -> usize {
    (side * if lettering.1 > 8 { 13 } else { 12 } / 16 / (lettering.columns().max(2) * lettering.1)).max(1)
}
