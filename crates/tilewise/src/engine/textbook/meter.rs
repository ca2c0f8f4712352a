use super::footprint::Footprint;
use super::graph::Graph;
use crate::search::{Budget, Limit, Loan};

/// A path to the goal; or the limit that came first, which is none if there is no path.
pub(super) type Searched<G> = Result<Vec<<G as Graph>::Move>, Option<Limit>>;

/// Counts an algorithm's work, and stops it at the limits.
pub(super) struct Meter<'a> {
    pub peak_states: usize,
    pub expanded: u64,
    /// The best bound so far, and what is told of a better one and the nodes.
    bound: usize,
    raise: &'a dyn Fn(usize, u64),
    cells: usize,
    budget: Budget<'a>,
    loan: Loan<'a>,
    /// The memory that a stored board holds outside any collection.
    heap_bytes: usize,
    /// Nodes not yet charged to the budget, and how many may gather.
    pending: u64,
    batch: u64,
}

impl<'a> Meter<'a> {
    pub fn new(cells: usize, heap_bytes: usize, raise: &'a dyn Fn(usize, u64), budget: Budget<'a>) -> Self {
        let loan = budget.loan();
        let mut meter = Meter {
            peak_states: 1,
            expanded: 0,
            bound: 0,
            raise,
            cells,
            budget,
            loan,
            heap_bytes,
            pending: 0,
            batch: 0,
        };
        meter.charge();
        meter
    }

    /// Counts a board whose successors are about to be tried.
    #[inline]
    pub fn expand<G: Graph>(&mut self, problem: &G, board: &G::Board) {
        self.expanded += 1;
        problem.note_expansion(board);
    }

    /// Counts one generated board, at a moment when `stored` boards are held in `collections`.
    #[inline]
    pub fn count(&mut self, stored: usize, collections: &[&dyn Footprint]) -> Result<(), Limit> {
        self.peak_states = self.peak_states.max(stored);
        if self.pending >= self.batch {
            self.look(stored, collections)?;
        }
        self.pending += 1;
        Ok(())
    }

    /// Sees that the limits leave room for another batch of nodes.
    #[cold]
    fn look(&mut self, stored: usize, collections: &[&dyn Footprint]) -> Result<(), Limit> {
        /// The puzzle and its graph.
        const BYTES_A_CELL: usize = 200;
        if !self.charge() {
            return Err(Limit::of(self.budget));
        }
        // A proof in between puts off the next look.
        let more = 2 * self.batch as usize;
        let outside = (stored + more) * self.heap_bytes + BYTES_A_CELL * self.cells;
        let bytes =
            collections.iter().fold(outside as u64, |sum, collection| sum + collection.bytes(more) as u64);
        if self.loan.grow(bytes) < bytes { Err(Limit::Memory) } else { Ok(()) }
    }

    pub fn check(&self) -> Result<(), Limit> {
        Limit::check(self.budget)
    }

    /// Notes a proof that no solution is shorter than `bound`.
    pub fn prove(&mut self, bound: usize) {
        if bound > self.bound {
            self.bound = bound;
            self.charge();
            (self.raise)(bound, self.budget.nodes());
        }
    }

    /// Charges the pending nodes to the budget, and says whether any of it is left.
    pub fn charge(&mut self) -> bool {
        let goes_on = self.budget.spend(std::mem::take(&mut self.pending));
        let between_looks = (16_384 / self.cells as u64).max(1);
        self.batch =
            if goes_on { between_looks.min(self.budget.nodes_left().unwrap_or(u64::MAX)) } else { 0 };
        goes_on
    }
}
