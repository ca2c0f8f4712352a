//! An animated GIF. After the first frame, each holds only the cells that changed.

use std::collections::BTreeSet;
use std::io::Write;
use std::ops::Range;

use gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};
use tilewise::{Board, Cell, Label, Move, Picture};

use super::sprite::{self, Lettering, SHADES};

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
    moves: &'a [Move],
    /// The side of a cell, and the border round the board, in pixels.
    side: usize,
    margin: usize,
    palette: Vec<u8>,
    /// The pixels of the tile that starts in each cell.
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

    pub fn new(picture: &Picture<'_>, start: &'a Board, moves: &'a [Move]) -> Result<Self, String> {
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
        let draw = |label: &Label| {
            let lettering = &letterings[labels.partition_point(|other| *other < label)];
            let colour = colours.partition_point(|other| *other < picture.colour(label));
            sprite::draw(lettering, side, max_scale, colour as u8)
        };
        let mut palette = palette(&colours);
        let wall = (palette.len() / 3) as u8;
        palette.extend(start.cells().contains(&Cell::Wall).then_some(Picture::WALL).iter().flatten());
        let sprite = |cell: &Cell| match cell {
            Cell::Wall => vec![wall; side * side],
            _ => cell.label().map_or_else(Vec::new, draw),
        };
        let sprites = start.cells().iter().map(sprite).collect();
        Ok(Film { start, moves, side, margin: side / 12, palette, sprites, is_renumbered })
    }

    pub fn write(&self, out: impl Write) -> Result<(), EncodingError> {
        let size = self.start.size();
        let [width, height] = [size.width(), size.height()].map(|cells| cells * self.side + 2 * self.margin);
        let mut encoder = Encoder::new(out, width as u16, height as u16, &self.palette)?;
        encoder.set_repeat(Repeat::Infinite)?;
        // For each cell, where its tile started.
        let mut origins: Vec<usize> = (0..size.cells()).collect();
        let whole = Area { columns: 0..size.width(), rows: 0..size.height() };
        encoder.write_frame(&Frame { delay: PAUSE, ..self.frame(&origins, &whole, self.margin) })?;

        let glides = self.moves.len() <= MAX_GLIDING;
        let frames = match self.moves.len() <= MAX_FRAMES {
            true => MAX_FRAMES,
            false => (MAX_FRAME_PIXELS / (width * height)).clamp(2, MAX_FRAMES),
        };
        let mut board = self.start.clone();
        let mut scenes = self.moves.chunks(self.moves.len().div_ceil(frames).max(1)).peekable();
        while let Some(scene) = scenes.next() {
            let to = board.blank();
            let mut area = self.around(to, None);
            for &step in scene {
                let blank = board.blank();
                board.slide(step);
                origins.swap(blank, board.blank());
                area = self.around(board.blank(), Some(area));
            }
            for part in (1..GLIDE_FRAMES).filter(|_| glides) {
                encoder.write_frame(&self.gliding(&area, origins[to], board.blank(), to, part))?;
            }
            let delay = if scenes.peek().is_none() {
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

    fn frame(&self, origins: &[usize], area: &Area, border: usize) -> Frame<'static> {
        let mut frame = self.empty_frame(area, border);
        for row in area.rows.clone() {
            for cell in area.columns.clone().map(|column| row * self.start.size().width() + column) {
                self.paint(&mut frame, origins[cell], self.corner(cell));
            }
        }
        frame
    }

    /// A tile that has gone `part` frames of its way from one cell to the next.
    fn gliding(&self, area: &Area, origin: usize, from: usize, to: usize, part: usize) -> Frame<'static> {
        let (from, to) = (self.corner(from), self.corner(to));
        let place = [0, 1].map(|axis| (from[axis] * (GLIDE_FRAMES - part) + to[axis] * part) / GLIDE_FRAMES);
        let mut frame = self.empty_frame(area, 0);
        self.paint(&mut frame, origin, place);
        frame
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
