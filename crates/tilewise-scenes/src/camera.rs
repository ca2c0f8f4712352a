//! What befalls a picture on its way: slant, uneven light, blur, noise and compression.

use image::codecs::jpeg::JpegEncoder;
use image::{Rgb, RgbImage, imageops};
use tilewise_vision::training::{Pyramid, Spot};

use crate::dice::Dice;

/// A turn about the middle, and then perspective.
pub struct Slant {
    middle: [f32; 2],
    turn: [f32; 2],
    depth: [f32; 2],
}

impl Slant {
    pub fn new(image: &RgbImage, dice: &mut Dice) -> Self {
        let (middle, angle) = (
            [image.width(), image.height()].map(|side| side as f32 / 2.0),
            dice.between(-1.0, 1.0) * dice.pick(&[0.05, 0.15, 0.35]),
        );
        let shrink = 1.0 / (1.12 + angle.abs());
        Slant {
            middle,
            turn: [angle.cos() * shrink, angle.sin() * shrink],
            depth: middle.map(|half| dice.between(-0.16, 0.16) / half),
        }
    }

    fn forward(&self, point: [f32; 2]) -> [f32; 2] {
        let ([x, y], [cos, sin]) = ([point[0] - self.middle[0], point[1] - self.middle[1]], self.turn);
        let turned = [x * cos - y * sin, x * sin + y * cos];
        let distance = 1.0 + turned[0] * self.depth[0] + turned[1] * self.depth[1];
        [0, 1].map(|axis| turned[axis] / distance + self.middle[axis])
    }

    fn backward(&self, point: [f32; 2]) -> [f32; 2] {
        let ([x, y], [cos, sin]) = ([point[0] - self.middle[0], point[1] - self.middle[1]], self.turn);
        let scale = (1.0 - x * self.depth[0] - y * self.depth[1]) * (cos * cos + sin * sin);
        [(x * cos + y * sin) / scale + self.middle[0], (y * cos - x * sin) / scale + self.middle[1]]
    }

    pub fn of_spot(&self, spot: &Spot) -> Spot {
        let [centre, below, beside] =
            [(0.0, 0.0), (0.0, 1.0), (1.0, 0.0)].map(|(right, down)| self.forward(spot.offset(right, down)));
        let length = |to: [f32; 2]| (to[0] - centre[0]).hypot(to[1] - centre[1]);
        Spot {
            centre,
            height: length(below),
            along: [0, 1].map(|axis| (beside[axis] - centre[axis]) / length(beside)),
        }
    }

    pub fn photograph(&self, image: RgbImage, dice: &mut Dice) -> RgbImage {
        let ((width, height), picture) = (image.dimensions(), Pyramid::new(image));
        let (sample, noise, dimming) = (picture.sampler(1.0), dice.scale(1.0, 14.0), dice.between(0.1, 0.6));
        let [lamp, glare] = [(); 2].map(|()| self.middle.map(|half| dice.between(0.0, 2.0 * half)));
        let (tint, shine) = ([(); 3].map(|()| dice.between(0.8, 1.05)), dice.pick(&[0.0, 0.0, 50.0, 110.0]));
        RgbImage::from_fn(width, height, |x, y| {
            let point = [x as f32 + 0.5, y as f32 + 0.5];
            let from = |to: [f32; 2]| {
                (0..2).map(|axis| ((point[axis] - to[axis]) / self.middle[axis]).powi(2)).sum::<f32>()
            };
            let (light, extra) = (
                1.0 / (1.0 + dimming * from(lamp)),
                shine / (1.0 + 12.0 * from(glare)) + dice.between(-noise, noise),
            );
            let colour = sample(self.backward(point));
            Rgb([0, 1, 2].map(|channel| (colour[channel] * light * tint[channel] + extra + 12.0) as u8))
        })
    }
}

/// `height` is that of the smallest thing that must still be read.
pub fn degraded(mut image: RgbImage, height: f32, dice: &mut Dice) -> RgbImage {
    let (width, tall) = image.dimensions();
    if dice.chance(0.25) && height > 12.0 {
        // As a small screenshot is enlarged, or as pixel art is.
        let (scale, filter) = (
            dice.between(7.5, height.min(20.0)) / height,
            dice.pick(&[imageops::Nearest, imageops::Triangle, imageops::Triangle]),
        );
        let small = imageops::thumbnail(
            &image,
            ((width as f32 * scale) as u32).max(4),
            ((tall as f32 * scale) as u32).max(4),
        );
        image = imageops::resize(&small, width, tall, filter);
    }
    if dice.chance(0.35) {
        let mut bytes = Vec::new();
        JpegEncoder::new_with_quality(
            &mut bytes,
            dice.between(if height < 12.0 { 60.0 } else { 25.0 }, 92.0) as u8,
        )
        .encode_image(&image)
        .expect("memory takes it");
        image = image::load_from_memory(&bytes).expect("it was just encoded").into_rgb8();
    }
    image
}
