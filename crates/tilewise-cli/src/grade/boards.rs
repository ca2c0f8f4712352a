//! An answer that is a sequence of boards, in any layout; or of the cells that the blank visits.

use tilewise::{Board, Cell, Label, Move};

/// The words of `text`, less the numbers of a list, with `None` for each mark of a blank.
fn cells(text: &str, start: &Board) -> Vec<Option<Label>> {
    let tiles = Vec::from_iter(start.cells().iter().filter_map(Cell::label));
    let (width, are_short) =
        (start.size().width(), tiles.iter().all(|tile| tile.to_string().chars().count() == 1));
    let cell = |word: &str| {
        let (label, is_mark) =
            (Label::new(word), ["0", ".", "_", "x", "X", "*", "None", "null", "□"].contains(&word));
        if tiles.contains(&&label) {
            Some(Some(label))
        } else {
            (is_mark || label.number() == Some(tiles.len() as u32 + 1)).then_some(None)
        }
    };
    let (mut cells, mut last) = (Vec::new(), String::new());
    for part in text.split_inclusive(|c: char| !c.is_alphanumeric() && !"._*□".contains(c)) {
        let word = part.trim_end_matches(|c: char| !c.is_alphanumeric() && !"._*□".contains(c));
        let is_counter = word.len() < 4
            && (part.ends_with([':', '：']) || ["step", "move", "state", "board"].contains(&&*last));
        last = if word.is_empty() { last } else { word.to_lowercase() };
        let packed = || {
            word.chars()
                .map(|c| cell(&c.to_string()))
                .collect::<Option<Vec<_>>>()
                .filter(|cells| are_short && cells.len().is_multiple_of(width))
        };
        if !is_counter && !word.is_empty() {
            cells.extend(cell(word).map(|cell| vec![cell]).or_else(packed).unwrap_or_default());
        }
    }
    cells
}

/// The straight slide that makes `to` of `from`.
pub fn slide_between(from: &Board, to: &Board) -> Option<Vec<Move>> {
    Move::ALL.into_iter().find_map(|step| {
        let mut board = from.clone();
        let count = (1..)
            .map_while(|count| board.slide(step).is_some().then_some(()).map(|()| (count, board == *to)))
            .find(|&(_, is_there)| is_there)?
            .0;
        Some(vec![step; count])
    })
}

/// The boards in `text` that have the tiles of `start`.
pub fn read(text: &str, start: &Board) -> Vec<Board> {
    let sorted = |mut cells: Vec<Cell>| {
        cells.sort();
        cells
    };
    let (cells, count, tiles) = (cells(text, start), start.cells().len(), sorted(start.cells().to_vec()));
    let open = start.cells().iter().filter(|cell| **cell != Cell::Wall).count();
    let board_at = |at: usize| {
        let mut given =
            cells.get(at..at + open)?.iter().map(|cell| cell.clone().map_or(Cell::Blank, Cell::Tile));
        let cells = (0..count)
            .map(|cell| if start.cells()[cell] == Cell::Wall { Some(Cell::Wall) } else { given.next() })
            .collect::<Option<Vec<_>>>()?;
        (sorted(cells.clone()) == tiles).then(|| Board::new(start.size(), cells).ok())?
    };
    let (mut boards, mut at) = (Vec::<Board>::new(), 0);
    while at + open <= cells.len() && cells.contains(&None) {
        // A number before a board, with all but its last cell, may look like another.
        let follows = |board: &Board| {
            boards.last().unwrap_or(start) == board
                || slide_between(boards.last().unwrap_or(start), board).is_some()
        };
        match board_at(at)
            .filter(|board| follows(board) || !board_at(at + 1).is_some_and(|next| follows(&next)))
        {
            Some(board) => {
                boards.push(board);
                at += open;
            }
            None => at += 1,
        }
    }
    boards
}

/// For text such as `[(1, 1), (2, 1)]`: the boards on each walk of the blank that it may mean, counting from 0 or 1, with
/// the row or the column first.
pub fn walks(text: &str, start: &Board) -> Option<Vec<Vec<Board>>> {
    let pair = |group: &str| {
        let (first, second) = group.rsplit_once(['(', '['])?.1.split_once(',')?;
        Some([first.trim().parse::<usize>().ok()?, second.trim().parse().ok()?])
    };
    let groups = text.split([')', ']']).filter(|group| group.contains(char::is_numeric));
    let pairs = groups.map(pair).collect::<Option<Vec<_>>>().filter(|pairs| pairs.len() > 1)?;
    let walk = |(base, row): (usize, usize)| {
        let (mut board, width) = (start.clone(), start.size().width());
        let visit = |pair: &[usize; 2]| {
            let is_there = |board: &Board| {
                (board.blank() / width + base, board.blank() % width + base) == (pair[row], pair[1 - row])
            };
            board = Move::ALL
                .iter()
                .filter_map(|&step| board.after(&[step]).ok())
                .chain([board.clone()])
                .find(is_there)?;
            Some(board.clone())
        };
        pairs.iter().map(visit).collect()
    };
    Some([(0, 0), (1, 0), (0, 1), (1, 1)].into_iter().filter_map(walk).collect())
}
