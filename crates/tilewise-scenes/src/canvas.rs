//! Shapes, surfaces and artwork.

use image::RgbImage;
use tiny_skia::{
    Color, FillRule, GradientStop, LinearGradient, Paint, Path, PathBuilder, Pixmap, Point, Rect, Shader,
    SpreadMode, Stroke, Transform,
};

use crate::dice::Dice;

pub type Colour = [f32; 3];
/// Its left, top, width and height.
pub type Frame = [f32; 4];

pub struct Canvas(pub Pixmap);

fn color([red, green, blue]: Colour, alpha: f32) -> Color {
    let [red, green, blue] = [red, green, blue].map(|value| value.clamp(0.0, 1.0));
    Color::from_rgba(red, green, blue, alpha).expect("they are within their range")
}

pub fn solid(colour: Colour, alpha: f32) -> Paint<'static> {
    Paint { shader: Shader::SolidColor(color(colour, alpha)), ..Paint::default() }
}

/// From `colour` made lighter by `change` at the top, to as much darker at the bottom.
pub fn shaded(colour: Colour, change: f32, [left, top, width, height]: Frame) -> Paint<'static> {
    let stops = [(0.0, change), (1.0, -change)]
        .map(|(at, change)| GradientStop::new(at, color(colour.map(|value| value + change), 1.0)));
    let (from, to) = (Point::from_xy(left, top), Point::from_xy(left + width * change.abs(), top + height));
    let shader = LinearGradient::new(from, to, stops.into(), SpreadMode::Pad, Transform::identity())
        .filter(|_| change != 0.0);
    shader.map_or_else(|| solid(colour, 1.0), |shader| Paint { shader, ..Paint::default() })
}

/// With corners of `rounding` times the shorter side; a half makes a disc.
pub fn rounded([left, top, width, height]: Frame, rounding: f32) -> Path {
    let (radius, right, bottom) =
        (rounding * width.min(height), left + width.max(0.5), top + height.max(0.5));
    let (near, mut path) = (0.45 * radius, PathBuilder::new());
    path.move_to(left + radius, top);
    path.line_to(right - radius, top);
    path.cubic_to(right - near, top, right, top + near, right, top + radius);
    path.line_to(right, bottom - radius);
    path.cubic_to(right, bottom - near, right - near, bottom, right - radius, bottom);
    path.line_to(left + radius, bottom);
    path.cubic_to(left + near, bottom, left, bottom - near, left, bottom - radius);
    path.line_to(left, top + radius);
    path.cubic_to(left, top + near, left + near, top, left + radius, top);
    path.close();
    path.finish().expect("it has an area")
}

impl Canvas {
    pub fn new(width: f32, height: f32) -> Self {
        Canvas(Pixmap::new(width.max(8.0) as u32, height.max(8.0) as u32).expect("it is not huge"))
    }

    pub fn all(&self) -> Frame {
        [0.0, 0.0, self.0.width() as f32, self.0.height() as f32]
    }

    pub fn fill(&mut self, path: &Path, paint: &Paint<'_>, [x, y]: [f32; 2]) {
        self.0.fill_path(path, paint, FillRule::Winding, Transform::from_translate(x, y), None);
    }

    pub fn stroke(&mut self, path: &Path, paint: &Paint<'_>, width: f32, [x, y]: [f32; 2]) {
        self.0.stroke_path(
            path,
            paint,
            &Stroke { width, ..Stroke::default() },
            Transform::from_translate(x, y),
            None,
        );
    }

    /// Translucent streaks or spots within `frame`, as of wood or stone.
    pub fn grain(
        &mut self,
        [left, top, width, height]: Frame,
        strength: f32,
        is_streaked: bool,
        dice: &mut Dice,
    ) {
        for _ in 0..30 {
            let thickness = dice.scale(0.01, 0.1) * height;
            let length = if is_streaked {
                dice.between(0.3, 1.0) * width
            } else {
                (thickness * dice.between(0.5, 2.0)).min(width)
            };
            let streak = Rect::from_xywh(
                left + dice.between(0.0, width - length),
                top + dice.between(0.0, height - thickness),
                length,
                thickness,
            );
            let paint = solid([dice.pick(&[0.0, 1.0]); 3], dice.between(0.0, strength));
            streak
                .into_iter()
                .for_each(|streak| self.0.fill_rect(streak, &paint, Transform::identity(), None));
        }
    }

    /// Random shapes and curves of all sizes within `frame`, in a few colours.
    pub fn artwork(
        &mut self,
        [left, top, width, height]: Frame,
        count: usize,
        opacity: f32,
        dice: &mut Dice,
    ) {
        let palette = [(); 6].map(|()| dice.colour());
        for _ in 0..count {
            let size = dice.scale(0.03, 0.7) * width.min(height);
            let (x, y) = (left + dice.between(0.0, width - size), top + dice.between(0.0, height - size));
            let mut point = || [x + dice.between(0.0, size), y + dice.between(0.0, size)];
            let (mut curve, points) = (PathBuilder::new(), [(); 7].map(|()| point()));
            curve.move_to(points[0][0], points[0][1]);
            points[1..]
                .chunks(3)
                .for_each(|to| curve.cubic_to(to[0][0], to[0][1], to[1][0], to[1][1], to[2][0], to[2][1]));
            let paint = solid(
                dice.pick(&palette).map(|value| value + dice.between(-0.1, 0.1)),
                opacity * dice.between(0.4, 1.0),
            );
            match (dice.below(3), curve.finish()) {
                (0, Some(curve)) => self.stroke(&curve, &paint, size * dice.scale(0.01, 0.1), [0.0; 2]),
                (1, Some(curve)) => self.fill(&curve, &paint, [0.0; 2]),
                _ => self.fill(
                    &rounded([x, y, size, size * dice.between(0.2, 1.0)], dice.pick(&[0.0, 0.5])),
                    &paint,
                    [0.0; 2],
                ),
            }
        }
    }

    pub fn image(&self) -> RgbImage {
        let pixels = self.0.data().chunks(4).flat_map(|pixel| [pixel[0], pixel[1], pixel[2]]);
        RgbImage::from_vec(self.0.width(), self.0.height(), pixels.collect()).expect("the size is the same")
    }
}
