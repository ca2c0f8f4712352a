//! Numbers the open cells of a small board of any shape, and the ways that a pattern and the blank can lie on them.

use super::regions::choose;
use crate::model::{Geometry, Shape};

pub(crate) const MOST_CELLS: usize = 48;
pub(crate) const MOST_TILES: usize = 6;
pub(crate) const NO_CELL: u8 = u8::MAX;

/// A set of open cells, one bit each.
pub(crate) type Cells = u64;

pub(crate) fn members(cells: Cells) -> impl Iterator<Item = usize> + Clone {
    let rests = std::iter::successors(Some(cells), |&rest| Some(rest & rest.wrapping_sub(1)));
    rests.take_while(|&rest| rest != 0).map(|rest| rest.trailing_zeros() as usize)
}

/// The open cells in reading order.
pub(crate) struct OpenCells {
    /// Where each is in the frame.
    pub in_frame: Vec<usize>,
    /// For each cell and move: the next cell, or [`NO_CELL`].
    pub next: [[u8; 4]; 64],
    pub neighbours: [Cells; 64],
    black: Cells,
}

impl OpenCells {
    pub fn new(shape: &Geometry) -> Self {
        let in_frame = Vec::from_iter((0..shape.cells()).filter(|&cell| shape.is_open(cell)));
        let (mut next, mut neighbours, mut black) = ([[NO_CELL; 4]; 64], [0; 64], 0);
        for (number, &cell) in in_frame.iter().enumerate() {
            for (step, neighbour) in shape.neighbours(cell) {
                let neighbour = in_frame.partition_point(|&other| other < neighbour);
                next[number][step as usize] = neighbour as u8;
                neighbours[number] |= 1 << neighbour;
            }
            black |= ((shape.distance(0, cell) % 2) as Cells) << number;
        }
        OpenCells { in_frame, next, neighbours, black }
    }

    pub fn count(&self) -> usize {
        self.in_frame.len()
    }

    /// Every move of a tile changes this.
    pub fn side(&self, occupied: Cells) -> usize {
        (occupied & self.black).count_ones() as usize % 2
    }

    /// The cells that the blank can get to from the set `first`, round those `occupied`.
    pub fn region(&self, occupied: Cells, first: Cells) -> Cells {
        let (mut closed, mut pending) = (occupied, first);
        while pending != 0 {
            closed |= pending;
            pending = members(pending).fold(0, |next, cell| next | self.neighbours[cell % 64]) & !closed;
        }
        closed ^ occupied
    }

    /// The parts into which `occupied` cuts the other cells.
    fn regions(&self, occupied: Cells) -> impl Iterator<Item = Cells> {
        let mut rest: Cells = ((1 << self.count()) - 1) & !occupied;
        std::iter::from_fn(move || {
            let region = self.region(occupied, rest & rest.wrapping_neg());
            rest ^= region;
            Some(region).filter(|&region| region != 0)
        })
    }
}

/// A set of occupied cells, and one region that they leave to the blank.
#[derive(Clone, Copy, Default)]
pub(crate) struct Zone {
    pub region: Cells,
    /// Zones of side 0 are numbered first.
    number: u32,
    /// The index of the set's next zone.
    next: u32,
}

/// The zones of all sets of one size. Each set's largest is at its rank, and the others come after all those.
pub(crate) struct Zones {
    zones: Vec<Zone>,
    /// For each place in a set, and each cell: what it adds to the rank.
    ranks: [[u32; 64]; MOST_TILES],
    pub sides: [usize; 2],
}

impl Zones {
    /// With the set and the region of each zone, by number. `None` as soon as `goes_on` is false.
    pub fn new(
        open: &OpenCells,
        tiles: usize,
        goes_on: &dyn Fn() -> bool,
    ) -> Option<(Self, Vec<[Cells; 2]>)> {
        let sets = choose(open.count(), tiles) as usize;
        let (mut zones, mut sides) = (vec![Zone::default(); sets], [Vec::new(), Vec::new()]);
        let (mut set, mut regions): (Cells, Vec<Cells>) = ((1 << tiles) - 1, Vec::new());
        for rank in 0..sets {
            (rank % 1024 > 0 || goes_on()).then_some(())?;
            regions.extend(open.regions(set));
            let largest = (0..regions.len()).max_by_key(|&index| regions[index].count_ones())?;
            regions.swap(0, largest);
            let mut index = rank;
            for (count, region) in regions.drain(..).enumerate() {
                if count > 0 {
                    (zones[index].next, index) = (zones.len() as u32, zones.len());
                    zones.push(Zone::default());
                }
                zones[index].region = region;
                sides[open.side(set)].push((index, set));
            }
            let carried = set + (set & set.wrapping_neg());
            set = carried | (set ^ carried) >> (2 + set.trailing_zeros());
        }
        let number = |(number, &(index, set)): (u32, &(usize, Cells))| {
            zones[index].number = number;
            [set, zones[index].region]
        };
        let listed = (0..).zip(sides.iter().flatten()).map(number).collect();
        let of_place = |place: usize| {
            std::array::from_fn(|cell| if cell > place { choose(cell, place + 1) as u32 } else { 0 })
        };
        Some((
            Zones { zones, ranks: std::array::from_fn(of_place), sides: sides.map(|zones| zones.len()) },
            listed,
        ))
    }

    #[inline(always)]
    pub fn first(&self, occupied: Cells) -> &Zone {
        &self.zones
            [members(occupied).zip(&self.ranks).map(|(cell, ranks)| ranks[cell % 64]).sum::<u32>() as usize]
    }

    /// The number of the zone of `blank`, among those of the set whose `first` this is.
    #[inline(always)]
    pub fn number<'a>(&'a self, mut first: &'a Zone, blank: usize) -> usize {
        while first.region >> blank & 1 == 0 {
            first = &self.zones[first.next as usize];
        }
        first.number as usize
    }
}
