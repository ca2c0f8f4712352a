//! Animated pictures of a solution.

use crate::model::{Board, Cell, Label, Move, Puzzle, Rules, Shape, Shown, Slide};

use std::fmt::Write;

use rustc_hash::FxHashMap;

/// The side of a cell, in the picture's units.
const CELL: usize = 100;
const MARGIN: usize = 8;
/// Past this many movements of single tiles, several moves are shown at once to keep the file usable.
const MAX_MOVEMENTS: usize = 200_000;
const MAX_SECONDS: f64 = 120.0;
const SECONDS_A_MOVE: f64 = 0.25;
/// The start and the end are each shown for this long.
const PAUSE_SECONDS: f64 = 1.5;

/// An animation of some moves on a puzzle.
///
/// ```
/// use tilewise::{Board, Goal, Move, Picture, Puzzle, Size};
///
/// let puzzle = Puzzle::new(Board::from_numbers(Size::new(2, 2)?, &[1, 2, 0, 3])?, &Goal::Last)?;
/// let svg = Picture::new(&puzzle, &[Move::Right])?.svg();
/// assert!(svg.starts_with("<svg") && svg.contains("animateTransform"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Picture<'a> {
    puzzle: &'a Puzzle,
    start: &'a Board,
    moves: &'a [Move],
    slides: &'a [Slide],
    /// For each label that the goal names, its place in the rainbow, as a fraction.
    hues: FxHashMap<&'a Label, (usize, usize)>,
}

/// A tile or a block, as a picture shows it.
#[doc(hidden)]
pub struct Figure {
    pub label: Label,
    /// At the start, in reading order.
    pub cells: Vec<usize>,
    /// Where its label stands, in half cells from the board's left and top.
    pub middle: [usize; 2],
    pub is_rectangle: bool,
}

impl<'a> Picture<'a> {
    /// The colour behind the tiles, as red, green and blue.
    pub const BACKGROUND: [u8; 3] = [0x26, 0x2b, 0x36];
    /// The colour of walls.
    pub const WALL: [u8; 3] = [0x5d, 0x65, 0x77];
    /// The colour of the labels.
    pub const INK: [u8; 3] = [0x1b, 0x1f, 0x27];

    /// The picture of `moves` from the start of `puzzle`. With no moves it stands still.
    pub fn new(puzzle: &'a Puzzle, moves: &'a [Move]) -> Result<Self, crate::ImpossibleMove> {
        puzzle.start().after(moves)?;
        Ok(Self::of(puzzle, moves, &[]))
    }

    /// The picture of `slides` on a board of pieces, unless one is impossible.
    pub fn of_slides(puzzle: &'a Puzzle, slides: &'a [Slide]) -> Option<Self> {
        puzzle.after_slides(slides).map(|_| Self::of(puzzle, &[], slides))
    }

    fn of(puzzle: &'a Puzzle, moves: &'a [Move], slides: &'a [Slide]) -> Self {
        let (size, named) = (puzzle.size(), puzzle.goal().cells().iter().enumerate().rev());
        let hues = match puzzle.tray().filter(|tray| tray.rules != Rules::Tiles) {
            Some(tray) => {
                (0..).zip(&tray.spots).map(|(index, spot)| (&spot.label, (index, tray.spots.len()))).collect()
            }
            None => named
                .filter_map(|(cell, tile)| Some((tile.label()?, (size.row(cell), size.height()))))
                .collect(),
        };
        Picture { puzzle, start: puzzle.start(), moves, slides, hues }
    }

    #[doc(hidden)]
    pub fn figures(&self) -> Vec<Figure> {
        let size = self.start.size();
        let shown = match self.puzzle.tray() {
            Some(tray) => (0..).zip(&tray.start).map(|(piece, &anchor)| tray.shown(piece, anchor)).collect(),
            None => Shown::all(size, self.start.cells(), Rules::Tiles, &|_| true),
        };
        let figure = |Shown { label, anchor, form }: Shown| {
            let (cells, (width, height)) = (Vec::from_iter(form.cells(anchor)), form.extent());
            let centre = |cell: usize| [2 * size.column(cell) + 1, 2 * size.row(cell) + 1];
            let mean =
                [0, 1].map(|axis| cells.iter().map(|&cell| centre(cell)[axis]).sum::<usize>() / cells.len());
            let nearest = cells
                .iter()
                .map(|&cell| centre(cell))
                .min_by_key(|at| at[0].abs_diff(mean[0]) + at[1].abs_diff(mean[1]));
            let is_rectangle = cells.len() == width * height;
            Figure { label, middle: nearest.filter(|_| !is_rectangle).unwrap_or(mean), cells, is_rectangle }
        };
        shown.into_iter().map(figure).collect()
    }

    /// Each movement by one cell: the first cell of what moves, before and after.
    #[doc(hidden)]
    pub fn steps(&self) -> impl Iterator<Item = (usize, usize)> {
        let of_tiles = self.moves.iter().scan(self.start.blank(), |blank, &step| {
            let cell = self.start.shape.neighbour(*blank, step)?;
            Some((cell, std::mem::replace(blank, cell)))
        });
        of_tiles.chain(self.slides.iter().flat_map(|slide| slide.steps(self.start.size())))
    }

    #[doc(hidden)]
    pub fn step_count(&self) -> usize {
        self.moves.len() + self.slides.iter().map(|slide| slide.path.len()).sum::<usize>()
    }

    /// The colour of a tile, which tells the row where it belongs, or of a block. Those that the goal does not
    /// name are grey.
    pub fn colour(&self, label: &Label) -> [u8; 3] {
        const RAINBOW: [[u8; 3]; 8] = [
            [0xff, 0x9d, 0x8c],
            [0xff, 0xbd, 0x7a],
            [0xff, 0xdd, 0x78],
            [0xcf, 0xe6, 0x82],
            [0x8f, 0xdf, 0xab],
            [0x85, 0xdb, 0xdc],
            [0x92, 0xc1, 0xff],
            [0xcb, 0xb0, 0xff],
        ];
        self.hues
            .get(label)
            .map_or([0xc9, 0xcd, 0xd4], |(place, places)| RAINBOW[place * RAINBOW.len() / places])
    }

    /// An SVG document that plays the moves in a loop. It has no script, and labels are escaped.
    pub fn svg(&self) -> String {
        let size = self.start.size();
        let (width, height) = (size.width() * CELL + 2 * MARGIN, size.height() * CELL + 2 * MARGIN);
        let longest_side = size.width().max(size.height());
        let zoom = (1.0 / longest_side as f64 * 8.0).clamp(0.36, 0.72);
        let mut svg = format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{:.0}\" height=\"{:.0}\" \
             viewBox=\"-{MARGIN} -{MARGIN} {width} {height}\" role=\"img\" text-anchor=\"middle\" \
             font-family=\"Helvetica, Arial, sans-serif\" font-weight=\"bold\" fill=\"{}\">\n\
             <title>A {size} sliding puzzle, with {} tile moves</title>\n\
             <rect x=\"-{MARGIN}\" y=\"-{MARGIN}\" width=\"{width}\" height=\"{height}\" rx=\"18\" fill=\"{}\"/>\n",
            width as f64 * zoom,
            height as f64 * zoom,
            hex(Self::INK),
            self.step_count(),
            hex(Self::BACKGROUND),
        );
        let (frames, journeys) = self.journeys();
        let labels = self.start.cells().iter().filter_map(|cell| cell.label());
        // Short labels share one size, which a single long one does not drag down.
        let common = labels.map(columns).filter(|&columns| columns <= 5).max().unwrap_or(0);
        let has_blocks = self.start.rules().is_some_and(|rules| rules != Rules::Tiles);
        for (cell, wanted) in self.puzzle.goal().cells().iter().enumerate() {
            let paint = match wanted {
                Cell::Wall => format!("fill=\"{}\"", hex(Self::WALL)),
                Cell::Tile(label) if has_blocks => {
                    format!("fill=\"{}\" opacity=\"0.25\"", hex(self.colour(label)))
                }
                _ => continue,
            };
            let _ = writeln!(
                svg,
                "<rect transform=\"translate({})\" width=\"{CELL}\" height=\"{CELL}\" {paint}/>",
                self.place(cell)
            );
        }
        for figure in self.figures() {
            let (label, first) = (&figure.label, figure.cells[0]);
            let font = (125.0 / columns(label).max(common) as f64).min(46.0);
            let [x, y] = [(0, size.column(first)), (1, size.row(first))]
                .map(|(axis, line)| (figure.middle[axis] as f64 / 2.0 - line as f64) * CELL as f64);
            let _ = writeln!(
                svg,
                "<g transform=\"translate({})\">{}<text x=\"{x}\" y=\"{:.0}\" font-size=\"{font:.1}\">{}</text>{}</g>",
                self.place(first),
                self.body(&figure),
                y + font * 0.36,
                escaped(label),
                self.animation(first, &journeys[first], frames),
            );
        }
        svg + "</svg>\n"
    }

    /// A rounded rectangle; or, for another shape, those that overlap to make it.
    fn body(&self, Figure { label, cells, is_rectangle, .. }: &Figure) -> String {
        let (size, fill) = (self.start.size(), hex(self.colour(label)));
        let rectangle = |(first, last): (usize, usize)| {
            let [(x, width), (y, height)] = [crate::Size::column, crate::Size::row].map(|line| {
                let offset = line(size, first) as isize - line(size, cells[0]) as isize;
                (offset * CELL as isize + 4, (line(size, last) + 1 - line(size, first)) * CELL - 8)
            });
            format!(
                "<rect x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\" rx=\"12\" fill=\"{fill}\"/>"
            )
        };
        if *is_rectangle {
            return rectangle((cells[0], cells[cells.len() - 1]));
        }
        let has = |cell: usize| cells.binary_search(&cell).is_ok();
        let parts = cells.iter().flat_map(|&cell| {
            let (right, below) = (size.column(cell) + 1 < size.width() && has(cell + 1), cell + size.width());
            let ends =
                [(right, cell + 1), (has(below), below), (right && has(below) && has(below + 1), below + 1)];
            ends.into_iter().filter_map(move |(is_whole, last)| is_whole.then_some((cell, last)))
        });
        parts.map(rectangle).collect()
    }

    fn place(&self, cell: usize) -> String {
        let size = self.start.size();
        format!("{} {}", size.column(cell) * CELL, size.row(cell) * CELL)
    }

    /// The number of frames; and for the tile that starts in each cell, the frames in which it moves and where to.
    fn journeys(&self) -> (usize, Vec<Vec<(usize, usize)>>) {
        let (size, steps) = (self.start.size(), self.step_count());
        let frames = if steps <= MAX_MOVEMENTS { MAX_MOVEMENTS } else { MAX_MOVEMENTS / size.cells() };
        let steps_a_frame = steps.div_ceil(frames).max(1);
        let mut journeys: Vec<Vec<(usize, usize)>> = vec![vec![]; size.cells()];
        let mut origins: Vec<usize> = (0..size.cells()).collect();
        for (index, (from, to)) in self.steps().enumerate() {
            let (journey, frame) = (&mut journeys[origins[from]], index / steps_a_frame);
            journey.pop_if(|(last, _)| *last == frame);
            journey.push((frame, to));
            origins.swap(from, to);
        }
        (steps.div_ceil(steps_a_frame), journeys)
    }

    fn animation(&self, start: usize, journey: &[(usize, usize)], frames: usize) -> String {
        if journey.is_empty() {
            return String::new();
        }
        let playing = (frames as f64 * SECONDS_A_MOVE).min(MAX_SECONDS);
        let seconds = playing + 2.0 * PAUSE_SECONDS;
        let time = |frame: f64| (PAUSE_SECONDS + playing * frame / frames as f64) / seconds;
        let digits = frames.ilog10() as usize + 3;
        let mut place = self.place(start);
        let (mut times, mut places) = (String::from("0"), place.clone());
        for &(frame, cell) in journey {
            let (leaves, arrives) = (time(frame as f64), time(frame as f64 + 0.75));
            let next = self.place(cell);
            let _ = write!(times, ";{leaves:.digits$};{arrives:.digits$}");
            let _ = write!(places, ";{place};{next}");
            place = next;
        }
        format!(
            "<animateTransform attributeName=\"transform\" type=\"translate\" dur=\"{seconds:.2}s\" \
             repeatCount=\"indefinite\" keyTimes=\"{times};1\" values=\"{places};{place}\"/>"
        )
    }
}

fn hex([red, green, blue]: [u8; 3]) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

fn columns(label: &Label) -> usize {
    unicode_width::UnicodeWidthStr::width(label.to_string().as_str())
}

fn escaped(label: &Label) -> String {
    let escape = |character: char| match character {
        '<' => "&lt;".into(),
        '>' => "&gt;".into(),
        '&' => "&amp;".into(),
        '"' => "&quot;".into(),
        '\'' => "&#39;".into(),
        // XML has no way to write these.
        '\0'..='\x1f' | '\u{fffe}' | '\u{ffff}' => '\u{fffd}'.to_string(),
        _ => character.to_string(),
    };
    label.to_string().chars().map(escape).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::numbered;
    use crate::{Goal, Size};

    #[test]
    fn labels_stay_text() {
        let tile = |text| Cell::Tile(Label::new(text));
        let cells = vec![tile("<script>"), tile("a&\"b"), tile("\x1b\u{ffff}"), Cell::Blank];
        let puzzle = Puzzle::new(Board::new(Size::new(2, 2).unwrap(), cells).unwrap(), &Goal::Last).unwrap();
        let svg = Picture::new(&puzzle, &[]).unwrap().svg();
        for text in [">&lt;script&gt;<", ">a&amp;&quot;b<", ">\u{fffd}\u{fffd}<"] {
            assert!(svg.contains(text), "{svg}");
        }
    }

    #[test]
    fn every_tile_ends_where_the_moves_leave_it_however_many_they_are() {
        let puzzle = numbered(3, &[1, 2, 3, 4, 5, 6, 7, 8, 0]);
        let lap = [Move::Up, Move::Up, Move::Left, Move::Down, Move::Down, Move::Right];
        for count in [7, 2 * MAX_MOVEMENTS + 1] {
            let moves: Vec<Move> = lap.into_iter().cycle().take(count).collect();
            let end = puzzle.start().after(&moves).unwrap();
            let (_, journeys) = Picture::new(&puzzle, &moves).unwrap().journeys();
            assert!(journeys.iter().map(Vec::len).sum::<usize>() <= MAX_MOVEMENTS);
            for (cell, journey) in journeys.iter().enumerate().take(8) {
                assert_eq!(
                    end.cells()[journey.last().map_or(cell, |last| last.1)],
                    puzzle.start().cells()[cell]
                );
            }
        }
    }
}
