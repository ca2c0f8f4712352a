//! A numbered board in a random style.

use tilewise_vision::training::Spot;
use tiny_skia::{PathBuilder, StrokeDash};

use crate::canvas::{Canvas, Colour, Frame, rounded, shaded, solid};
use crate::dice::Dice;
use crate::fonts::Font;

#[derive(Clone, Copy, PartialEq)]
enum Tile {
    Flat,
    Shaded,
    Bevelled,
    Grained,
    Illustrated,
    /// Only lines between the cells, or nothing, as on a terminal.
    Ruled,
    /// The last two are never trained on.
    Ringed,
    Glossy,
}

#[derive(Clone, Copy, PartialEq)]
enum Ink {
    Plain,
    Heavy,
    Outlined,
    Shadowed,
    Engraved,
    Hollow,
}

pub struct Style<'a> {
    tile: Tile,
    ink: Ink,
    font: &'a Font,
    /// A cell's width and height, and a digit's height.
    pub cell: [f32; 2],
    pub height: f32,
    stretch: f32,
    spacing: f32,
    /// Where the text stands in its tile, from 0 to 1.
    alignment: [f32; 2],
    has_leading_zero: bool,
}

impl<'a> Style<'a> {
    /// For cells of about `side`. Styles that are `aside` are for tests alone.
    pub fn new(side: f32, fonts: &'a [Vec<Font>], is_aside: bool, dice: &mut Dice) -> Self {
        use {Ink::*, Tile::*};
        let tiles = [
            Flat,
            Flat,
            Flat,
            Flat,
            Shaded,
            Bevelled,
            Bevelled,
            Grained,
            Illustrated,
            Ruled,
            Ruled,
            Ringed,
            Glossy,
            Ringed,
            Glossy,
        ];
        let (tile, family) =
            (dice.pick(&tiles[..if is_aside { 15 } else { 11 }]), &fonts[dice.below(fonts.len())]);
        let (font, stretch, spacing) = (
            &family[dice.below(family.len())],
            dice.scale(0.82, 1.18),
            dice.pick(&[0.0, 0.0, 0.0, -0.07, 0.1, 0.2]),
        );
        let share = if tile == Ruled { dice.scale(0.25, 0.7) } else { dice.scale(0.14, 0.6) };
        let height = (share * side).max(dice.between(7.0, 10.0));
        let widest = font.outline("88", height, stretch, spacing).map_or(height, |(_, width)| width);
        let cell = [
            (side * dice.pick(&[1.0, 1.0, 1.0, 1.0, 0.8, 1.3, 1.8]))
                .max(widest * if tile == Ruled { 1.5 } else { 1.25 }),
            side.max(1.45 * height),
        ];
        let alignment = match tile {
            Ruled => [dice.pick(&[0.0, 0.5, 1.0, 1.0]), 0.5],
            _ if share < 0.25 && dice.chance(0.4) => [dice.pick(&[0.0, 1.0]), dice.pick(&[0.0, 0.0, 1.0])],
            _ => [0.5, dice.between(0.42, 0.58)],
        };
        let ink = match height {
            ..14.0 => Plain,
            _ if tile == Illustrated => Outlined,
            _ => dice.pick(&[
                Plain, Plain, Plain, Plain, Plain, Plain, Heavy, Heavy, Outlined, Shadowed, Shadowed,
                Engraved, Engraved, Hollow,
            ]),
        };
        Style {
            tile,
            ink,
            font,
            cell,
            height,
            stretch,
            spacing,
            alignment,
            has_leading_zero: dice.chance(0.05),
        }
    }

    pub fn name(&self) -> String {
        format!(
            "{} tile {} ink {} height {:.0}",
            self.font.name, self.tile as u8, self.ink as u8, self.height
        )
    }

    /// Draws `numbers`, with 0 for the blank, and returns where each stands.
    pub fn draw(
        &self,
        canvas: &mut Canvas,
        board: Frame,
        numbers: &[usize],
        backdrop: Colour,
        dice: &mut Dice,
    ) -> Vec<(Spot, usize)> {
        let (side, columns) = (self.cell[0].min(self.cell[1]), (board[2] / self.cell[0]).round() as usize);
        let ground = if self.tile == Tile::Ruled || dice.chance(0.3) { backdrop } else { dice.colour() };
        let rim = dice.between(0.0, 0.15) * side;
        canvas.fill(
            &rounded([board[0] - rim, board[1] - rim, board[2] + 2.0 * rim, board[3] + 2.0 * rim], 0.02),
            &solid(ground, 1.0),
            [0.0; 2],
        );
        let faces = [(); 5].map(|()| if self.tile == Tile::Ruled { ground } else { dice.colour() });
        let palette = faces.map(|face| (face, dice.ink_on(face)));
        let (hues, gap, rounding) = (
            dice.pick(&[1, 1, 1, 2, 2, 5]),
            dice.pick(&[0.0, 0.01, 0.03, 0.06]) * side,
            dice.pick(&[0.0, 0.0, 0.06, 0.15, 0.3, 0.5]),
        );
        let (line, line_width, is_dashed) = (
            dice.pick(&[None, Some(palette[0].1), Some([0.0; 3])]),
            (dice.scale(0.008, 0.04) * side).max(1.0),
            dice.chance(0.4),
        );
        let (change, is_streaked, blank_mark) = (
            dice.between(-0.2, 0.2),
            dice.chance(0.6),
            dice.pick(&["", "", "", "", "", "", "", "", "0", "_", "*", "X"]),
        );
        let (offset, marks_sixes) = (dice.between(0.03, 0.09) * self.height, dice.chance(0.05));
        let mut spots = Vec::new();
        for (cell, &number) in numbers.iter().enumerate() {
            let corner = [
                board[0] + (cell % columns) as f32 * self.cell[0],
                board[1] + (cell / columns) as f32 * self.cell[1],
            ];
            let frame =
                [corner[0] + gap, corner[1] + gap, self.cell[0] - 2.0 * gap, self.cell[1] - 2.0 * gap];
            let ((face, ink), shape) = (palette[number % hues], rounded(frame, rounding));
            if self.tile == Tile::Ruled {
                let mut rules = PathBuilder::new();
                rules.move_to(corner[0] + self.cell[0], corner[1]);
                rules.line_to(corner[0], corner[1]);
                rules.line_to(corner[0], corner[1] + self.cell[1]);
                let dash =
                    StrokeDash::new(vec![0.8 * self.height, 0.35 * self.height], 0.0).filter(|_| is_dashed);
                let rules =
                    rules.finish().map(|rules| dash.and_then(|dash| rules.dash(&dash, 1.0)).unwrap_or(rules));
                rules.zip(line).into_iter().for_each(|(rules, line)| {
                    canvas.stroke(&rules, &solid(line, 1.0), (0.1 * self.height).min(line_width), [0.0; 2])
                });
            } else if number > 0 {
                self.tile(canvas, frame, (face, rounding, change, is_streaked), dice);
                line.into_iter()
                    .for_each(|line| canvas.stroke(&shape, &solid(line, 1.0), line_width, [0.0; 2]));
            }
            let text = if number == 0 {
                blank_mark.into()
            } else {
                format!("{number:00$}", 1 + usize::from(self.has_leading_zero))
            };
            let Some((path, width)) = self.font.outline(&text, self.height, self.stretch, self.spacing)
            else {
                continue;
            };
            let margin =
                if self.tile == Tile::Ruled { 0.16 * frame[2] } else { (0.06 + 0.25 * rounding) * side };
            let room = [frame[2] - width, frame[3] - self.height].map(|room| (room - 2.0 * margin, margin));
            let [x, y] = [0, 1].map(|axis| frame[axis] + room[axis].1 + self.alignment[axis] * room[axis].0);
            let at = if self.height < 14.0 {
                [x.round(), (y + self.height).round()]
            } else {
                [x, y + self.height]
            };
            self.write(canvas, &path, at, (face, ink), offset);
            let bounds = path.compute_tight_bounds().unwrap_or(path.bounds());
            if marks_sixes && [6, 9].contains(&number) {
                canvas.fill(
                    &rounded([0.0, 0.15 * self.height, width, 0.08 * self.height], 0.0),
                    &solid(ink, 1.0),
                    at,
                );
            }
            let centre =
                [at[0] + bounds.left() + bounds.width() / 2.0, at[1] + bounds.top() + bounds.height() / 2.0];
            spots.extend(
                (number > 0 || text == "0")
                    .then_some((Spot { centre, height: bounds.height(), along: [1.0, 0.0] }, number)),
            );
        }
        spots
    }

    fn tile(
        &self,
        canvas: &mut Canvas,
        frame: Frame,
        (face, rounding, change, is_streaked): (Colour, f32, f32, bool),
        dice: &mut Dice,
    ) {
        let (shape, depth) = (rounded(frame, rounding), 0.04 * frame[3]);
        let inner = |by: f32| [frame[0] + by, frame[1] + by, frame[2] - 2.0 * by, frame[3] - 2.0 * by];
        canvas.fill(
            &shape,
            &shaded(face, if self.tile == Tile::Shaded { change } else { 0.0 }, frame),
            [0.0; 2],
        );
        match self.tile {
            Tile::Bevelled => {
                canvas.fill(&shape, &shaded(face, 0.35, frame), [0.0; 2]);
                canvas.fill(
                    &rounded(inner(depth * (1.0 + 6.0 * change.abs())), rounding),
                    &shaded(face, change / 3.0, frame),
                    [0.0; 2],
                );
            }
            Tile::Grained => canvas.grain(inner(depth), 0.05 + change.abs(), is_streaked, dice),
            Tile::Illustrated => canvas.artwork(frame, 14, 0.9, dice),
            Tile::Ringed => canvas.stroke(
                &rounded(inner(2.0 * depth), 0.5),
                &solid([0.5 + 2.5 * change; 3], 0.6),
                depth,
                [0.0; 2],
            ),
            Tile::Glossy => canvas.fill(
                &rounded([frame[0], frame[1], frame[2], frame[3] / 2.0], 0.3),
                &solid([1.0; 3], 0.3),
                [0.0; 2],
            ),
            _ => {}
        }
    }

    fn write(
        &self,
        canvas: &mut Canvas,
        path: &tiny_skia::Path,
        [x, y]: [f32; 2],
        (face, ink): (Colour, Colour),
        offset: f32,
    ) {
        let opposite = solid([if ink.iter().sum::<f32>() > 1.5 { 0.0 } else { 1.0 }; 3], 1.0);
        let mut paint = solid(ink, 1.0);
        match self.ink {
            // Small type is often not smoothed.
            Ink::Plain if self.height < 14.0 && offset < 0.045 * self.height => {
                paint.anti_alias = false;
                canvas.stroke(path, &paint, 0.0, [x, y]);
            }
            Ink::Plain => canvas.stroke(path, &paint, 0.15, [x, y]),
            Ink::Heavy => canvas.stroke(path, &paint, offset, [x, y]),
            Ink::Outlined => canvas.stroke(path, &opposite, 2.0 * offset, [x, y]),
            Ink::Shadowed => canvas.fill(path, &solid([0.0; 3], 0.6), [x + offset, y + offset]),
            Ink::Engraved => {
                canvas.fill(path, &solid([1.0; 3], 0.6), [x + offset / 2.0, y + offset / 2.0]);
                canvas.fill(path, &solid([0.0; 3], 0.7), [x - offset / 2.0, y - offset / 2.0]);
                paint = solid([0, 1, 2].map(|channel| face[channel].midpoint(ink[channel])), 1.0);
            }
            Ink::Hollow => {
                canvas.stroke(path, &paint, 1.6 * offset, [x, y]);
                paint = solid(face, 1.0);
            }
        }
        canvas.fill(path, &paint, [x, y]);
    }
}
