//! Whole pictures, with the truth about them.

use image::RgbImage;
use tilewise_vision::training::Spot;
use tiny_skia::{FilterQuality, Paint, Pattern, SpreadMode, Transform};

use crate::camera::{Slant, degraded};
use crate::canvas::{Canvas, Frame, rounded, shaded, solid};
use crate::clutter;
use crate::dice::Dice;
use crate::fonts::Font;
use crate::numbered::Style;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Kind {
    /// Small pictures in the styles that are trained on, whose numbers may be any
    Training,
    Screenshot,
    Photograph,
    /// A board that is cut from a picture
    Pieces,
    /// No board, but perhaps a grid of other numbers
    None,
    Several,
}

pub struct Scene {
    pub image: RgbImage,
    pub whole: Option<RgbImage>,
    pub width: usize,
    pub numbers: Vec<usize>,
    pub spots: Vec<(Spot, usize)>,
    /// Where other digits are, as squares.
    pub others: Vec<Spot>,
    pub style: String,
}

fn size(dice: &mut Dice) -> (usize, usize) {
    let side = dice.pick(&[2, 3, 3, 3, 4, 4, 4, 4, 4, 5, 5, 6, 7, 8, 9, 10]);
    (side, if dice.chance(0.25) { (side + dice.below(5)).saturating_sub(2).clamp(2, 10) } else { side })
}

fn shuffled(count: usize, dice: &mut Dice) -> Vec<usize> {
    let mut numbers = Vec::from_iter((1..count).chain([0]));
    let solved = dice.pick(&[0, 0, 0, count / 2, count]);
    dice.shuffle(&mut numbers[solved..]);
    numbers
}

/// A canvas with room round `count` boards of `size`, and their frames.
fn stage([width, height]: [f32; 2], count: usize, most_room: f32, dice: &mut Dice) -> (Canvas, Vec<Frame>) {
    let room = [width, height].map(|side| side * dice.scale(0.08, most_room));
    let share = width + room[0];
    let frame = |index: usize| {
        [
            index as f32 * share + dice.between(0.25, 0.75) * room[0],
            dice.between(0.2, 0.8) * room[1],
            width,
            height,
        ]
    };
    (Canvas::new(count as f32 * share, height + room[1]), (0..count).map(frame).collect())
}

impl Scene {
    pub fn new(kind: Kind, fonts: &[Vec<Font>], seed: u64) -> Scene {
        let dice = &mut Dice::new(seed << 3 | kind as u64);
        let (mut columns, mut rows) = size(dice);
        if kind == Kind::Pieces {
            return Scene::of_pieces(columns.min(7), rows.min(7), fonts, dice);
        } else if kind == Kind::Training {
            (columns, rows) = (2 + dice.below(3), 2 + dice.below(3));
        }
        let side = if kind == Kind::Training {
            dice.scale(20.0, 110.0)
        } else {
            (dice.scale(200.0, 1000.0) / columns.max(rows) as f32).max(24.0)
        };
        let style = Style::new(side, fonts, kind != Kind::Training, dice);
        let count = 1 + usize::from(kind == Kind::Several);
        let most_room = if kind == Kind::Training { 0.8 } else { 1.3 };
        let (mut canvas, frames) =
            stage([columns as f32 * style.cell[0], rows as f32 * style.cell[1]], count, most_room, dice);
        let (backdrop, digits) = clutter::draw(&mut canvas, &frames, fonts, dice);
        let (mut numbers, mut spots) = (Vec::new(), Vec::new());
        for frame in frames {
            numbers = shuffled(columns * rows, dice);
            match kind {
                Kind::Training if dice.chance(0.6) => numbers
                    .iter_mut()
                    .filter(|number| **number > 0)
                    .for_each(|number| *number = 1 + dice.below(99)),
                // As a calendar, a keypad or another game has.
                Kind::None => {
                    numbers = [
                        (1..=numbers.len()).collect(),
                        numbers.iter().map(|_| dice.pick(&[0, 0, 2, 2, 4, 8, 16, 32])).collect(),
                        vec![0; numbers.len()],
                    ][dice.below(3)]
                    .clone()
                }
                _ => {}
            }
            spots.extend(style.draw(&mut canvas, frame, &numbers, backdrop, dice));
        }
        let squares = |[left, top, width, height]: Frame| {
            (0..=(width / height * 2.0) as usize).map(move |step| Spot {
                centre: [left + step as f32 * height / 2.0, top + height / 2.0],
                height,
                along: [1.0, 0.0],
            })
        };
        let (mut image, mut others) = (canvas.image(), Vec::from_iter(digits.into_iter().flat_map(squares)));
        if kind == Kind::Photograph || kind == Kind::Training && style.height > 12.0 && dice.chance(0.25) {
            let slant = Slant::new(&image, dice);
            spots
                .iter_mut()
                .map(|(spot, _)| spot)
                .chain(&mut others)
                .for_each(|spot| *spot = slant.of_spot(spot));
            image = slant.photograph(image, dice);
        }
        let least = spots.iter().map(|(spot, _)| spot.height).fold(style.height, f32::min);
        Scene {
            image: degraded(image, least, dice),
            whole: None,
            width: columns,
            numbers,
            spots,
            others,
            style: style.name(),
        }
    }

    fn of_pieces(columns: usize, rows: usize, fonts: &[Vec<Font>], dice: &mut Dice) -> Scene {
        let (side, shape) =
            (dice.scale(200.0, 900.0) / columns.max(rows) as f32, dice.pick(&[1.0, 1.0, 1.0, 1.33, 0.75]));
        let board = [columns as f32 * side * if columns == rows { shape } else { 1.0 }, rows as f32 * side];
        // The picture is stretched to the board, or cropped to it.
        let (scale, excess, is_cropped) =
            (dice.scale(0.5, 1.6), dice.pick(&[1.0, 1.0, 1.4]), dice.chance(0.5));
        let mut whole = Canvas::new(board[0] * scale * excess, board[1] * scale);
        let all = whole.all();
        whole.fill(&rounded(all, 0.0), &shaded(dice.colour(), dice.between(0.05, 0.3), all), [0.0; 2]);
        whole.artwork(all, dice.pick(&[25, 80, 300]), 1.0, dice);
        let used = if is_cropped { all[2] / excess } else { all[2] };
        let (mut canvas, frames) = stage(board, 1, 1.3, dice);
        clutter::draw(&mut canvas, &frames, fonts, dice);
        canvas.fill(&rounded(frames[0], 0.0), &solid(dice.colour(), 1.0), [0.0; 2]);
        let (numbers, cell) =
            (shuffled(columns * rows, dice), [board[0] / columns as f32, board[1] / rows as f32]);
        let (gap, is_shrunk, rounding, is_numbered) = (
            dice.pick(&[0.0, 0.01, 0.03, 0.06]) * side,
            dice.chance(0.5),
            dice.pick(&[0.0, 0.0, 0.1]),
            dice.chance(0.15),
        );
        for (at, piece) in
            numbers.iter().enumerate().filter_map(|(at, number)| Some((at, number.checked_sub(1)?)))
        {
            let corner = [
                frames[0][0] + (at % columns) as f32 * cell[0],
                frames[0][1] + (at / columns) as f32 * cell[1],
            ];
            let (inset, source) =
                (if is_shrunk { gap } else { 0.0 }, [used / columns as f32, all[3] / rows as f32]);
            let place = Transform::from_translate(
                -(all[2] - used) / 2.0 - (piece % columns) as f32 * source[0],
                -((piece / columns) as f32) * source[1],
            )
            .post_scale((cell[0] - 2.0 * inset) / source[0], (cell[1] - 2.0 * inset) / source[1])
            .post_translate(corner[0] + inset, corner[1] + inset);
            let paint = Paint {
                shader: Pattern::new(whole.0.as_ref(), SpreadMode::Pad, FilterQuality::Bilinear, 1.0, place),
                ..Paint::default()
            };
            canvas.fill(
                &rounded(
                    [corner[0] + gap, corner[1] + gap, cell[0] - 2.0 * gap, cell[1] - 2.0 * gap],
                    rounding,
                ),
                &paint,
                [0.0; 2],
            );
            if let Some((path, _)) =
                fonts[0][0].outline(&(piece + 1).to_string(), side / 7.0, 1.0, 0.0).filter(|_| is_numbered)
            {
                canvas.fill(&path, &solid([1.0; 3], 1.0), [corner[0] + side / 8.0, corner[1] + side / 3.5]);
            }
        }
        let (image, style) = (
            degraded(canvas.image(), side / 4.0, dice),
            format!("{columns}x{rows} gap {:.2} excess {excess}", gap / side),
        );
        Scene {
            image,
            whole: Some(whole.image()),
            width: columns,
            numbers,
            spots: Vec::new(),
            others: Vec::new(),
            style,
        }
    }
}
