//! What the networks learn from: the spots that the reader itself finds in scenes, and others round each number.

use tilewise_vision::training::{Patch, Pyramid, Spot, spots};

use crate::dice::Dice;
use crate::scene::Scene;

pub struct Example {
    pub patch: Patch,
    pub number: Option<usize>,
}

/// The number that `spot` is on, or that it is on none; or nothing, if it lies between.
fn truth(scene: &Scene, spot: &Spot) -> Option<Option<usize>> {
    let mut is_between = scene
        .others
        .iter()
        .any(|other| (0..2).all(|axis| (other.centre[axis] - spot.centre[axis]).abs() < 0.6 * other.height));
    for (own, number) in &scene.spots {
        let [across, down] = [0, 1].map(|axis| (own.centre[axis] - spot.centre[axis]).abs() / own.height);
        let ratio = (spot.height / own.height).ln().abs();
        if across < 0.16 && down < 0.16 && ratio < 0.28 {
            return Some(Some(*number));
        }
        is_between |= across < 0.24 && down < 0.32 && ratio < 0.5;
    }
    (!is_between).then_some(None)
}

pub fn of(scene: Scene, dice: &mut Dice) -> Vec<Example> {
    let picture = Pyramid::new(scene.image.clone());
    let mut found = spots(&picture, usize::from(dice.chance(0.15)));
    dice.shuffle(&mut found);
    let (mut numbers, mut others): (Vec<_>, Vec<_>) =
        found.into_iter().partition(|spot| truth(&scene, spot).flatten().is_some());
    numbers.truncate(scene.spots.len());
    others.truncate(2 * scene.spots.len());
    for (own, _) in &scene.spots {
        for reach in [0.16, if dice.chance(0.5) { 0.6 } else { 2.5 }] {
            let centre =
                own.offset(dice.between(-reach, reach), dice.between(-reach, reach) * dice.pick(&[0.3, 1.0]));
            others.push(Spot { centre, height: own.height * dice.scale(0.8, 1.25), ..*own });
        }
    }
    let example =
        |spot: Spot| Some(Example { number: truth(&scene, &spot)?, patch: Patch::new(&picture, &spot) });
    numbers.into_iter().chain(others).filter_map(example).collect()
}
