//! What stands round a board: a backdrop, bars, buttons, counters, writing and adverts.

use crate::canvas::{Canvas, Frame, rounded, shaded, solid};
use crate::dice::Dice;
use crate::fonts::Font;

const WORDS: &str = "Moves Time Best New Game Shuffle Solve Reset Undo Hint Settings Puzzle Slide File Edit View Help Score Level \
    Start Pause Back Menu OK Install Sale free the of to a is on in tiles click move arrow keys press Q W A S D E H R M N K X x ? + - < > = # @ & % |";

fn meet(one: Frame, other: Frame) -> bool {
    (0..2).all(|axis| one[axis] < other[axis] + other[axis + 2] && other[axis] < one[axis] + one[axis + 2])
}

/// Paints all but `boards`, and returns the backdrop's colour and where digits were written.
pub fn draw(
    canvas: &mut Canvas,
    boards: &[Frame],
    fonts: &[Vec<Font>],
    dice: &mut Dice,
) -> ([f32; 3], Vec<Frame>) {
    let (all, ground) = (canvas.all(), dice.colour());
    canvas.fill(&rounded(all, 0.0), &shaded(ground, dice.pick(&[0.0, 0.0, 0.0, 0.1]), all), [0.0; 2]);
    match dice.below(8) {
        0 => canvas.artwork(all, 60, 0.35, dice),
        1 => canvas.grain(all, 0.15, true, dice),
        _ => {}
    }
    let (mut taken, mut digits, words) =
        (boards.to_vec(), Vec::new(), Vec::from_iter(WORDS.split_whitespace()));
    for _ in 0..dice.pick(&[0, 6, 15, 40]) {
        let height = dice.scale(7.0, 8.0 + all[2].min(all[3]) / 14.0);
        let text = match dice.below(6) {
            0 => format!("{}: {}", dice.pick(&words), dice.below(300)),
            1 => [
                format!("{:02}:{:02}", dice.below(24), dice.below(60)),
                dice.below(40).to_string(),
                "3x3  4x4  5x5".into(),
            ][dice.below(3)]
            .clone(),
            _ => Vec::from_iter((0..dice.pick(&[1, 1, 2, 7])).map(|_| dice.pick(&words))).join(" "),
        };
        let family = &fonts[dice.below(fonts.len())];
        let Some((path, width)) = family[dice.below(family.len())].outline(&text, height, 1.0, 0.0) else {
            continue;
        };
        let is_advert = dice.chance(0.2);
        let size = if is_advert {
            [height * dice.scale(1.0, 9.0), height * dice.scale(1.0, 4.0)]
        } else {
            [width + height, 2.2 * height]
        };
        let frame =
            [dice.between(0.0, all[2] - size[0]), dice.between(0.0, all[3] - size[1]), size[0], size[1]];
        if taken.iter().any(|&other| meet(frame, other)) {
            continue;
        }
        taken.push(frame);
        let face = if dice.chance(0.4) { dice.colour() } else { ground };
        if face != ground {
            canvas.fill(&rounded(frame, dice.pick(&[0.0, 0.2, 0.5])), &solid(face, 1.0), [0.0; 2]);
        }
        if is_advert {
            canvas.artwork(frame, dice.pick(&[2, 12]), 1.0, dice);
        } else {
            canvas.fill(
                &path,
                &solid(dice.ink_on(face), 1.0),
                [frame[0] + height / 2.0, frame[1] + 1.6 * height],
            );
            digits.extend(text.contains(char::is_numeric).then_some(frame));
        }
    }
    (ground, digits)
}
