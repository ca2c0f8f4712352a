//! Chooses the mappings of a puzzle's tiles to the colours of a domain abstraction.

use super::abstraction::{AbstractCell, Abstraction};
use super::spec::{Spec, enlist};
use crate::index::sequences::Colours;
use crate::model::{ANY, BLANK, Metric, Rectangle, Symmetry, Task, Tile, sort_cells};

/// The abstractions of one ending. Each gives a bound, and the search takes the greatest.
pub(crate) const MAPPINGS: usize = 3;

/// One abstraction of the tiles.
pub(crate) struct Mapping {
    pub abstraction: Abstraction,
    /// The colour of each kind of tile.
    pub colours: Vec<u8>,
    /// Indexes into the specs.
    pub ranks: usize,
    pub table: usize,
}

/// The solutions that end in one way, and the orientation in which their tables see the board.
pub(crate) struct Ending {
    pub real: Rectangle,
    pub turn: Symmetry,
    pub mappings: Vec<Mapping>,
}

/// The endings of a task, mapped to `colours` colours. Their tables are added to `specs`.
pub(crate) fn endings(
    task: &Task,
    real: Rectangle,
    metric: Metric,
    colours: usize,
    specs: &mut Vec<Spec>,
) -> Vec<Ending> {
    let mut endings = Vec::new();
    for ending in 0..2 {
        // A last move along a column is one along a row of the transposed board.
        let transposes = metric == Metric::MultiTile && ending == 1;
        let turns = Symmetry::all().filter(|turn| turn.transposes == transposes);
        let turn = turns
            .min_by_key(|turn| task.blank_home().map(|home| turn.cell(real, home)))
            .expect("four turns qualify");
        let (shape, goal) = (turn.shape(real), turn.turn(real, &task.goal));
        let abstract_cell = |route: Vec<usize>| {
            let (colours, counts) = colours_along(task, &goal, &route, colours);
            let abstract_cell = |&tile: &Tile| match tile {
                BLANK => AbstractCell::Blank,
                ANY => AbstractCell::Any,
                _ => AbstractCell::Colour(colours[tile as usize]),
            };
            let ending = if metric == Metric::SingleTile { ending } else { 0 };
            (
                Abstraction { shape, metric, counts, goal: goal.iter().map(abstract_cell).collect(), ending },
                colours,
            )
        };
        let mut mappings: Vec<Mapping> = Vec::new();
        for (abstraction, colours) in routes(shape).into_iter().map(abstract_cell) {
            let is_whole = mappings.first().is_some_and(|mapping| tells_all_apart(&mapping.colours));
            if abstraction.blank_homes().next().is_some()
                && !is_whole
                && mappings.iter().all(|mapping| mapping.abstraction != abstraction)
            {
                let ranks = enlist(specs, Spec::Ranks(abstraction.counts));
                let table = enlist(specs, Spec::Abstraction(abstraction.clone()));
                mappings.push(Mapping { abstraction, colours, ranks, table });
            }
        }
        endings.extend((!mappings.is_empty()).then_some(Ending { real, turn, mappings }));
    }
    endings
}

fn tells_all_apart(colours: &[u8]) -> bool {
    (2..colours.len()).all(|kind| !colours[1..kind].contains(&colours[kind]))
}

/// Orders of the cells that colour the board in compact patches, which bound best:
///
/// ```text
/// a a b b    a b b d    a a a a
/// a a b b    a b b d    b b c c
/// c c d d    a c c d    b b c c
/// c c d d    a c c d    d d d d
/// ```
fn routes(shape: Rectangle) -> [Vec<usize>; MAPPINGS] {
    let (width, height) = (shape.width(), shape.height());
    let by = |key: &dyn Fn(usize, usize) -> (usize, usize)| {
        let mut cells: Vec<usize> = (0..shape.cells()).collect();
        sort_cells(&mut cells, &|cell| {
            let (major, minor) = key(shape.row(cell), shape.column(cell));
            major * shape.cells() + minor
        });
        cells
    };
    let quarters = by(&|row, column| (2 * row / height, 2 * column / width));
    if width == height {
        let framed = |line: usize, along: usize| {
            if width == 4 && (1..=2).contains(&line) { (1, along / 2) } else { (line, 0) }
        };
        return [quarters, by(&|row, column| framed(column, row)), by(&framed)];
    }
    // On a long board the tiles have far to go one way, so most patches are bands across it.
    let bands = by(&|row, column| if width < height { (row, column) } else { (column, row) });
    let mut shifted = bands.clone();
    shifted.rotate_left(shape.cells() / 8);
    [bands, shifted, quarters]
}

/// Deals the kinds of tile to colours of about equal weight, as they first appear along `route`. Returns
/// each kind's colour and each colour's tiles.
fn colours_along(task: &Task, goal: &[Tile], route: &[usize], colours: usize) -> (Vec<u8>, Colours) {
    let mut tiles = vec![0; task.kinds()];
    task.start.iter().for_each(|&tile| tiles[tile as usize] += 1);
    let mut kinds: Vec<usize> = Vec::new();
    for tile in route.iter().map(|&cell| goal[cell]).filter(|&tile| tile != ANY) {
        kinds.extend(Some(tile as usize).filter(|kind| !kinds.contains(kind)));
    }
    // Tiles that the goal does not name keep the last colour to themselves.
    let has_unnamed = (1..tiles.len()).any(|kind| !kinds.contains(&kind));
    let mut colour_of = vec![colours as u8 - 1; tiles.len()];
    let colours = colours - usize::from(has_unnamed);
    let (mut colour, mut weight, mut has_tile) = (0, 0, false);
    for (index, &kind) in kinds.iter().enumerate() {
        let weight_left: usize = weight + kinds[index..].iter().map(|&kind| tiles[kind]).sum::<usize>();
        let kinds_left = kinds[index..].iter().filter(|&&kind| kind != BLANK as usize).count();
        let is_full = weight * (colours - colour) >= weight_left || kinds_left < colours - colour;
        if has_tile && is_full && colour + 1 < colours {
            (colour, weight, has_tile) = (colour + 1, 0, false);
        }
        colour_of[kind] = colour as u8;
        weight += tiles[kind];
        has_tile |= kind != BLANK as usize;
    }
    colour_of[BLANK as usize] = 0;
    let mut counts = [0; _];
    (1..tiles.len()).for_each(|kind| counts[usize::from(colour_of[kind])] += tiles[kind] as u8);
    (colour_of, counts)
}
