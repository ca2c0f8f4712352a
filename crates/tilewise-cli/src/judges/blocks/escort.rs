//! Takes one square piece among tiles that are all alike, with as many blanks as its side is long.
//!
//! After each of its steps the blanks are just behind it, so a position is its cell and its heading. The next step costs
//! the walks of the blanks round it, which are found once for all queries. A* then runs on these few positions.

const FAR: u32 = u32::MAX / 4;
const UNKNOWN: u32 = u32::MAX;
/// A step after the first costs at least this: a blank goes round a corner, and the piece moves.
const LEAST_STEP: u32 = 3;

/// Cells are numbered within a frame of walls. Headings are up, down, left and right.
pub struct Escort<const SIDE: usize> {
    width: usize,
    strides: [isize; 4],
    /// For each cell: `UNKNOWN` if it is open, and 0 for a wall. A walk fills in distances, and takes them out again.
    walked: Vec<u32>,
    queue: Vec<u32>,
    /// For each position and each next heading.
    costs: Vec<[u32; 4]>,
    /// For a single tile, the biconnected component of each step. The blank can follow it only within one.
    components: Vec<u32>,
    reached: Vec<u32>,
    buckets: Vec<Vec<u32>>,
    /// The row and column of each cell.
    places: Vec<[u16; 2]>,
}

impl<const SIDE: usize> Escort<SIDE> {
    pub fn new(width: usize, is_open: impl ExactSizeIterator<Item = bool>) -> Self {
        let (stride, cells) = (width as isize + 1, (is_open.len() / width + 2) * (width + 1) + 1);
        let mut escort = Escort {
            width,
            strides: [-stride, stride, -1, 1],
            walked: vec![0; cells],
            queue: vec![0; cells + 1],
            costs: vec![[UNKNOWN; 4]; 4 * cells],
            components: vec![0; 4 * cells],
            reached: vec![FAR; 4 * cells],
            buckets: Vec::new(),
            places: (0..cells)
                .map(|cell| [cell / (width + 1), cell % (width + 1)].map(|line| line as u16))
                .collect(),
        };
        for (cell, _) in is_open.enumerate().filter(|&(_, is_open)| is_open) {
            let cell = escort.framed(cell);
            escort.walked[cell] = UNKNOWN;
        }
        if SIDE == 1 {
            escort.find_components();
        }
        escort
    }

    fn framed(&self, cell: usize) -> usize {
        (cell / self.width + 1) * (self.width + 1) + cell % self.width + 1
    }

    fn beside(&self, cell: usize, heading: usize) -> usize {
        cell.wrapping_add_signed(self.strides[heading])
    }

    /// Hopcroft and Tarjan's search, with a stack of its own.
    fn find_components(&mut self) {
        let (mut depths, mut steps, mut count) = (vec![0u32; self.walked.len()], Vec::new(), 0);
        for root in (0..depths.len()).filter(|&cell| self.walked[cell] != 0) {
            // A cell, its next heading, the least depth that its subtree touches, and the steps before the one to it.
            let mut path = Vec::from_iter((depths[root] == 0).then_some((root, 0, 1, 0)));
            depths[root] = depths[root].max(1);
            while let Some((cell, heading, low, before)) = path.pop() {
                if heading < 4 {
                    let next = self.beside(cell, heading);
                    let is_back = depths[next] != 0 && depths[next] + 1 < depths[cell];
                    path.push((cell, heading + 1, if is_back { low.min(depths[next]) } else { low }, before));
                    let is_new = self.walked[next] != 0 && depths[next] == 0;
                    if is_new {
                        depths[next] = depths[cell] + 1;
                        path.push((next, 0, depths[next], steps.len()));
                    }
                    steps.extend(
                        (is_new || is_back).then_some([4 * cell + heading, 4 * next + (heading ^ 1)]),
                    );
                } else if let Some((parent, _, parent_low, _)) = path.last_mut() {
                    *parent_low = low.min(*parent_low);
                    if low >= depths[*parent] {
                        count += 1;
                        steps.drain(before..).flatten().for_each(|step| self.components[step] = count);
                    }
                }
            }
        }
    }

    /// The cells that the piece at `corner` would enter by a step.
    fn front(&self, corner: usize, heading: usize) -> [usize; SIDE] {
        let first = corner
            .wrapping_add_signed(self.strides[heading] * if heading % 2 == 1 { SIDE as isize } else { 1 });
        std::array::from_fn(|index| first + index * if heading < 2 { 1 } else { self.width + 1 })
    }

    /// The moves that take `blank` to each of the `ends`, round the piece at `corner`. An end of 0 is not wanted.
    fn walk(&mut self, blank: usize, corner: usize, ends: &[[usize; SIDE]; 4]) -> [[u32; SIDE]; 4] {
        let covered = (0..SIDE * SIDE).map(|index| corner + index / SIDE * (self.width + 1) + index % SIDE);
        let (walked, queue, strides) = (&mut self.walked[..], &mut self.queue[..], self.strides);
        covered.clone().for_each(|cell| walked[cell] = 0);
        (walked[blank], queue[0]) = (0, blank as u32);
        let (mut next, mut end) = (0, 1);
        for &wanted in ends.as_flattened() {
            while next < end && walked[wanted] == UNKNOWN {
                let (cell, moves) = (queue[next] as usize, walked[queue[next] as usize] + 1);
                for neighbour in strides.map(|stride| cell.wrapping_add_signed(stride)) {
                    // Without a branch, which would be mispredicted at every other cell.
                    queue[end] = neighbour as u32;
                    end += usize::from(walked[neighbour] == UNKNOWN);
                    walked[neighbour] = walked[neighbour].min(moves);
                }
                next += 1;
            }
        }
        let moves = ends.map(|ends| ends.map(|end| if end == 0 { FAR } else { walked[end].min(FAR) }));
        queue[..end].iter().map(|&cell| cell as usize).chain(covered).for_each(|cell| walked[cell] = UNKNOWN);
        moves
    }

    /// The moves up to and with the next step, for each heading that `is_wanted`.
    fn step_costs(&mut self, blanks: [usize; SIDE], corner: usize, is_wanted: [bool; 4]) -> [u32; 4] {
        let ends = std::array::from_fn(|heading| {
            let front = self.front(corner, heading);
            if is_wanted[heading] && front.iter().all(|&cell| self.walked[cell] != 0) {
                front
            } else {
                [0; SIDE]
            }
        });
        let walks = blanks.map(|blank| self.walk(blank, corner, &ends));
        let cost = |heading: usize, turn: usize| {
            (0..SIDE).map(|blank| walks[blank][heading][(blank + turn) % SIDE]).sum::<u32>()
        };
        std::array::from_fn(|heading| (cost(heading, 0).min(cost(heading, 1)) + 1).min(FAR))
    }

    /// All three are cells of the board: the piece's are those of its top left corner.
    pub fn fewest_moves(&mut self, blanks: [usize; SIDE], piece: usize, target: usize) -> Option<usize> {
        if piece == target {
            return Some(0);
        }
        let (blanks, piece, target) =
            (blanks.map(|blank| self.framed(blank)), self.framed(piece), self.framed(target));
        let may_arrive = |heading: usize| {
            self.components[4 * target..][..4].contains(&self.components[4 * piece + heading])
        };
        let (first, goal) =
            (self.step_costs(blanks, piece, std::array::from_fn(may_arrive)), self.places[target]);
        let mut buckets = std::mem::take(&mut self.buckets);
        self.reached.fill(FAR);
        let estimate = |[row, column]: [u16; 2]| {
            LEAST_STEP * u32::from(row.abs_diff(goal[0]) + column.abs_diff(goal[1]))
        };
        let (mut corner, mut costs, mut moves, mut total, mut waiting) = (piece, first, 0, 0, 0);
        let found = loop {
            for (heading, cost) in costs.into_iter().enumerate() {
                let next = self.beside(corner, heading);
                if moves + cost < self.reached[4 * next + heading] {
                    self.reached[4 * next + heading] = moves + cost;
                    let bucket = (moves + cost + estimate(self.places[next])) as usize;
                    if bucket >= buckets.len() {
                        buckets.resize_with(bucket + 1, Vec::new);
                    }
                    buckets[bucket].push((4 * next + heading) as u32);
                    waiting += 1;
                }
            }
            let mut position = None;
            while position.is_none() && waiting > 0 {
                let Some(next) = buckets[total].pop().map(|next| next as usize) else {
                    total += 1;
                    continue;
                };
                waiting -= 1;
                position = Some(next)
                    .filter(|&next| (self.reached[next] + estimate(self.places[next / 4])) as usize == total);
            }
            let Some(position) = position else { break None };
            (corner, moves) = (position / 4, self.reached[position]);
            if corner == target {
                break Some(total);
            }
            if self.costs[position][0] == UNKNOWN {
                // A step back only undoes the last.
                let back = (position % 4) ^ 1;
                let may_follow = |heading| {
                    heading != back
                        && self.components[4 * corner + heading] == self.components[4 * corner + back]
                };
                self.costs[position] =
                    self.step_costs(self.front(corner, back), corner, std::array::from_fn(may_follow));
            }
            costs = self.costs[position];
        };
        buckets.iter_mut().skip(total).for_each(Vec::clear);
        self.buckets = buckets;
        found
    }
}
