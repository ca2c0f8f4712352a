//! The search for one entry against the tables, and the choice that rests on it.

use super::*;
use crate::Size;
use crate::testing::{Random, unlimited};

fn scrambled(random: &mut Random, walls: usize) -> Task {
    let shape = random.shape(Size::new(5, 5).unwrap(), walls);
    let goal = random.board_on(&shape, 10_000);
    let puzzle = random.walk_from(goal, 200);
    puzzle.trimmed().unwrap_or(puzzle).task().clone()
}

#[test]
fn the_detours_of_the_patterns_give_the_distance_in_their_tables() {
    let (mut random, mut all) = (Random::from_u64(1), 0);
    for round in 0..60 {
        let task = scrambled(&mut random, round % 4 * 8);
        let own = OwnPatterns::new(&task, 3 + round % 2, 1 << (round % 20), unlimited()).unwrap();
        let (mut detours, mut distance) = (Detours::new(&own.open, &task.shape), 0);
        for (tiles, ..) in &own.patterns {
            let [from, to] = [START, GOAL]
                .map(|end| Lie { cells: &own.cells[end][tiles.clone()], blank: own.blanks[end] });
            let count = detours.count(from, to, 1 << 30);
            distance += 2 * count as i32;
            distance +=
                from.cells.iter().zip(to.cells).map(|(&from, &to)| detours.steps(from, to)).sum::<i32>();
            all += count;
        }
        assert_eq!(distance as usize, own.distance, "round {round}");
    }
    assert!(all > 100, "{all}");
}

#[test]
fn more_care_gives_higher_bounds() {
    let mut random = Random::from_u64(2);
    let tasks = Vec::from_iter((0..20).map(|_| scrambled(&mut random, 8)));
    let sum = |care| -> usize {
        tasks.iter().map(|task| OwnPatterns::new(task, 4, care, unlimited()).unwrap().distance).sum()
    };
    let (careless, careful) = (sum(0), sum(300_000));
    assert!(careful >= careless + tasks.len(), "{careless} {careful}");
}
