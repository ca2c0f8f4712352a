//! Gives each cell its own tile at the least cost.

pub struct Assignment {
    /// For each cell.
    pub tiles: Vec<usize>,
}

impl Assignment {
    /// `costs` has a row of finite numbers for each of `count` cells, with one for each tile.
    pub fn new(count: usize, costs: &[f32]) -> Self {
        let costs = Vec::from_iter(costs.iter().copied().map(f64::from));
        Assignment { tiles: lsap::solve(count, count, &costs, false).expect("the costs are finite").1 }
    }

    /// For each cell, how much more the best assignment costs in which its tile is not `alike`. Any other assignment
    /// passes tiles round cycles, so Floyd and Warshall's method finds them all.
    pub fn margins(&self, costs: &[f32], alike: impl Fn(usize, usize) -> bool) -> Vec<f32> {
        let (count, tiles) = (self.tiles.len(), &self.tiles);
        let taking =
            |cell: usize, from: usize| costs[cell * count + tiles[from]] - costs[cell * count + tiles[cell]];
        let mut paths = Vec::from_iter((0..count * count).map(|pair| taking(pair / count, pair % count)));
        for via in 0..count {
            let onwards = paths[via * count..][..count].to_vec();
            for row in paths.chunks_mut(count) {
                // Rounding must not make a cycle pay.
                let to_via = row[via] + 1e-3;
                row.iter_mut().zip(&onwards).for_each(|(path, rest)| *path = path.min(to_via + rest));
            }
        }
        let margin = |cell: usize| {
            let others = (0..count).filter(|&other| !alike(tiles[cell], tiles[other]));
            others
                .map(|other| taking(cell, other) + paths[other * count + cell])
                .fold(f32::INFINITY, f32::min)
        };
        (0..count).map(margin).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn margins_are_those_of_trying_every_order() {
        const COUNT: usize = 5;
        let orders =
            (0..COUNT.pow(COUNT as u32)).map(|code| [1, 5, 25, 125, 625].map(|place| code / place % COUNT));
        let orders = Vec::from_iter(orders.filter(|order| (0..COUNT).all(|tile| order.contains(&tile))));
        for seed in 1..200u32 {
            let costs = Vec::from_iter(
                (1..=25u32).map(|at| (at.wrapping_mul(at + seed).wrapping_mul(2_654_435_761) >> 26) as f32),
            );
            let total =
                |order: &[usize]| (0..COUNT).map(|cell| costs[cell * COUNT + order[cell]]).sum::<f32>();
            let best = Assignment::new(COUNT, &costs);
            for (cell, margin) in best.margins(&costs, |one, other| one == other).into_iter().enumerate() {
                let others = orders.iter().filter(|order| order[cell] != best.tiles[cell]);
                let expected =
                    others.map(|order| total(order)).fold(f32::INFINITY, f32::min) - total(&best.tiles);
                assert!(expected >= 0.0 && (margin - expected).abs() < 0.1, "{margin} {expected}");
            }
        }
    }
}
