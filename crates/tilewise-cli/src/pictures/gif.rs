//! An animated GIF. After the first frame, each holds only the cells that changed.

use std::collections::BTreeSet;
use std::io::Write;
use std::ops::Range;

use gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};
use tilewise::{Board, Cell, Label, Picture};

use super::sprite::{self, Lettering, Part, SHADES};

/// Enough for 256x256 tiles with five digits each.
const MAX_PIXELS: usize = 150_000_000;
/// Up to this many moves, a tile glides.
const MAX_GLIDING: usize = 400;
const GLIDE_FRAMES: usize = 4;
/// A longer solution is shown several moves at a time, in at most so many frames, of so many pixels in all.
const MAX_FRAMES: usize = 3000;
const MAX_FRAME_PIXELS: usize = 60_000_000;
/// In hundredths of a second, as all delays here.
const PAUSE: u16 = 150;

pub struct Film<'a> {
    start: &'a Board,
    picture: &'a Picture<'a>,
    /// For each cell where a piece starts with its first, all its cells.
    pieces: Vec<Vec<usize>>,
    /// The side of a cell, and the border round the board, in pixels.
    side: usize,
    margin: usize,
    palette: Vec<u8>,
    /// The pixels of what starts in each cell.
    sprites: Vec<Vec<u8>>,
    /// Whether tiles show their rank among the labels, because the font cannot show some label.
    pub is_renumbered: bool,
}

/// A rectangle of cells.
#[derive(Clone)]
struct Area {
    columns: Range<usize>,
    rows: Range<usize>,
}

/// The side of a cell that has room for every lettering.
fn side(start: &Board, letterings: &[Lettering]) -> usize {
    let roomy = (640 / start.size().width().max(start.size().height())).min(80);
    letterings.iter().map(Lettering::least_side).fold(roomy, usize::max)
}

/// The labels in order, their letterings, and whether those show ranks.
fn letterings(start: &Board) -> (Vec<&Label>, Vec<Lettering>, bool) {
    let labels = Vec::from_iter(BTreeSet::from_iter(start.cells().iter().filter_map(|cell| cell.label())));
    let written: Option<Vec<_>> = labels.iter().map(|label| Lettering::new(&label.to_string())).collect();
    let is_renumbered = written.is_none();
    let ranks = || (1..=labels.len()).filter_map(|rank| Lettering::new(&rank.to_string())).collect();
    let letterings = written.unwrap_or_else(ranks);
    (labels, letterings, is_renumbered)
}

impl<'a> Film<'a> {
    /// The memory for the sprites, a whole frame, and that frame compressed. A film too large to make takes none.
    pub fn bytes(start: &Board) -> u64 {
        let pixels = side(start, &letterings(start).1).pow(2) * start.size().cells();
        if pixels > MAX_PIXELS { 0 } else { pixels as u64 * 9 / 4 }
    }

    pub fn new(picture: &'a Picture<'a>, start: &'a Board) -> Result<Self, String> {
        let (labels, letterings, is_renumbered) = letterings(start);
        let (size, side) = (start.size(), side(start, &letterings));
        if side * side * size.cells() > MAX_PIXELS {
            return Err(format!(
                "these labels are too long to be read in a GIF of a {size} board; write an SVG"
            ));
        }
        // Short labels share one size, which a single long one does not drag down.
        let scales = letterings.iter().map(|lettering| sprite::scale(lettering, side));
        let max_scale = scales.filter(|&scale| scale > 1 || side < 64).min().unwrap_or(1);
        let colours = Vec::from_iter(BTreeSet::from_iter(labels.iter().map(|label| picture.colour(label))));
        let draw = |label: &Label, part: &Part<'_>| {
            let lettering = &letterings[labels.partition_point(|other| *other < label)];
            let colour = colours.partition_point(|other| *other < picture.colour(label));
            sprite::draw(lettering, side, max_scale, colour as u8, part)
        };
        let mut palette = palette(&colours);
        let wall = (palette.len() / 3) as u8;
        palette.extend(start.cells().contains(&Cell::Wall).then_some(Picture::WALL).iter().flatten());
        let ground = |cell: &Cell| vec![wall; if *cell == Cell::Wall { side * side } else { 0 }];
        let (mut sprites, mut pieces) =
            (Vec::from_iter(start.cells().iter().map(ground)), vec![Vec::new(); size.cells()]);
        let width = size.width() as isize;
        for figure in picture.figures() {
            for &cell in &figure.cells {
                let (column, row) = (cell as isize % width, cell as isize / width);
                let has = |x: isize, y: isize| {
                    (0..width).contains(&(column + x))
                        && figure.cells.binary_search(&cell.wrapping_add_signed(y * width + x)).is_ok()
                };
                let middle =
                    [figure.middle[0] as isize - 2 * column - 1, figure.middle[1] as isize - 2 * row - 1];
                sprites[cell] = draw(&figure.label, &Part { has: &has, middle });
            }
            let first = figure.cells[0];
            pieces[first] = figure.cells;
        }
        Ok(Film { start, picture, pieces, side, margin: side / 12, palette, sprites, is_renumbered })
    }

    pub fn write(&self, out: impl Write) -> Result<(), EncodingError> {
        let size = self.start.size();
        let [width, height] = [size.width(), size.height()].map(|cells| cells * self.side + 2 * self.margin);
        let mut encoder = Encoder::new(out, width as u16, height as u16, &self.palette)?;
        encoder.set_repeat(Repeat::Infinite)?;
        // For each cell, where what it shows started.
        let mut origins = Vec::from_iter(
            (0..size.cells()).map(|cell| Some(cell).filter(|&cell| !self.sprites[cell].is_empty())),
        );
        let whole = Area { columns: 0..size.width(), rows: 0..size.height() };
        encoder.write_frame(&Frame { delay: PAUSE, ..self.frame(&origins, &whole, self.margin) })?;

        let count = self.picture.step_count();
        let glides = count <= MAX_GLIDING;
        let frames = match count <= MAX_FRAMES {
            true => MAX_FRAMES,
            false => (MAX_FRAME_PIXELS / (width * height)).clamp(2, MAX_FRAMES),
        };
        let mut steps = self.picture.steps().peekable();
        while let Some(&(first, _)) = steps.peek() {
            let mut area = self.around(first, None);
            for (from, to) in steps.by_ref().take(count.div_ceil(frames)) {
                let piece = &self.pieces[origins[from].expect("the moves were replayed")];
                let cells_at =
                    |first: usize| piece.iter().map(move |&origin| (origin, origin - piece[0] + first));
                area = cells_at(from)
                    .chain(cells_at(to))
                    .fold(area, |area, (_, cell)| self.around(cell, Some(area)));
                cells_at(from).for_each(|(_, cell)| origins[cell] = None);
                for part in (1..GLIDE_FRAMES).filter(|_| glides) {
                    let mut frame = self.frame(&origins, &area, 0);
                    for ((origin, from), (_, to)) in cells_at(from).zip(cells_at(to)) {
                        self.paint(&mut frame, origin, self.between(from, to, part));
                    }
                    encoder.write_frame(&frame)?;
                }
                cells_at(to).for_each(|(origin, cell)| origins[cell] = Some(origin));
            }
            let delay = if steps.peek().is_none() {
                PAUSE
            } else if glides {
                16
            } else {
                (6000 / frames).clamp(4, 25) as u16
            };
            encoder.write_frame(&Frame { delay, ..self.frame(&origins, &area, 0) })?;
        }
        Ok(encoder.into_inner()?.flush()?)
    }

    /// The least area that holds `cell` and `area`.
    fn around(&self, cell: usize, area: Option<Area>) -> Area {
        let width = self.start.size().width();
        let widen = |at: usize, range: Option<Range<usize>>| {
            range.map_or(at..at + 1, |range| range.start.min(at)..range.end.max(at + 1))
        };
        let (columns, rows) = area.map(|area| (area.columns, area.rows)).unzip();
        Area { columns: widen(cell % width, columns), rows: widen(cell / width, rows) }
    }

    /// Background that covers `area` and a `border` round it.
    fn empty_frame(&self, area: &Area, border: usize) -> Frame<'static> {
        let [left, top] =
            [&area.columns, &area.rows].map(|cells| self.margin + cells.start * self.side - border);
        let [width, height] = [&area.columns, &area.rows].map(|cells| cells.len() * self.side + 2 * border);
        let buffer = vec![0; width * height].into();
        let [left, top, width, height] = [left, top, width, height].map(|pixels| pixels as u16);
        Frame {
            left,
            top,
            width,
            height,
            buffer,
            delay: 3,
            dispose: DisposalMethod::Keep,
            ..Frame::default()
        }
    }

    /// The corner of `cell` in the whole picture.
    fn corner(&self, cell: usize) -> [usize; 2] {
        let width = self.start.size().width();
        [cell % width, cell / width].map(|cells| self.margin + cells * self.side)
    }

    fn paint(&self, frame: &mut Frame<'_>, origin: usize, [x, y]: [usize; 2]) {
        let (x, y) = (x - usize::from(frame.left), y - usize::from(frame.top));
        let lines = frame.buffer.to_mut().chunks_mut(frame.width.into()).skip(y);
        for (line, pixels) in lines.zip(self.sprites[origin].chunks(self.side)) {
            line[x..x + self.side].copy_from_slice(pixels);
        }
    }

    fn frame(&self, origins: &[Option<usize>], area: &Area, border: usize) -> Frame<'static> {
        let mut frame = self.empty_frame(area, border);
        for row in area.rows.clone() {
            for cell in area.columns.clone().map(|column| row * self.start.size().width() + column) {
                origins[cell]
                    .into_iter()
                    .for_each(|origin| self.paint(&mut frame, origin, self.corner(cell)));
            }
        }
        frame
    }

    /// The corner of what has gone `part` frames of its way from one cell to the next.
    fn between(&self, from: usize, to: usize, part: usize) -> [usize; 2] {
        let (from, to) = (self.corner(from), self.corner(to));
        [0, 1].map(|axis| (from[axis] * (GLIDE_FRAMES - part) + to[axis] * part) / GLIDE_FRAMES)
    }
}

fn palette(colours: &[[u8; 3]]) -> Vec<u8> {
    let ramp = |from: [u8; 3], to: [u8; 3]| {
        (1..=u16::from(SHADES)).flat_map(move |shade| {
            let mix =
                |from: u8, to: u8| u16::from(from) * (u16::from(SHADES) - shade) + u16::from(to) * shade;
            [0, 1, 2].map(|channel| (mix(from[channel], to[channel]) / u16::from(SHADES)) as u8)
        })
    };
    let ramps = colours
        .iter()
        .flat_map(|&colour| ramp(Picture::BACKGROUND, colour).chain(ramp(colour, Picture::INK)));
    Picture::BACKGROUND.into_iter().chain(ramps).collect()
}
