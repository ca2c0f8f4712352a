//! Bytes to pixels, within limits that are checked first.

use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, RgbImage};

use crate::sight::Error;

pub const MAX_BYTES: usize = 64 << 20;
pub const MAX_PIXELS: u64 = 64_000_000;

/// Whether `start`, the first twelve bytes of a file, begins a PNG, JPEG or WebP.
pub fn is_picture(start: &[u8]) -> bool {
    matches!(image::guess_format(start), Ok(ImageFormat::Png | ImageFormat::Jpeg | ImageFormat::WebP))
}

/// Upright, and on grey where it is transparent, so that light and dark ink both show.
pub fn decode(bytes: &[u8]) -> Result<RgbImage, Error> {
    let undecodable = |error: image::ImageError| Error::Undecodable(error.to_string());
    if !is_picture(bytes) {
        return Err(Error::Undecodable("it is no PNG, JPEG or WebP".into()));
    }
    let reader =
        ImageReader::with_format(Cursor::new(bytes), image::guess_format(bytes).map_err(undecodable)?);
    let mut decoder = reader.into_decoder().map_err(undecodable)?;
    let (width, height) = decoder.dimensions();
    if bytes.len() > MAX_BYTES || u64::from(width) * u64::from(height) > MAX_PIXELS {
        return Err(Error::TooLarge(MAX_BYTES, MAX_PIXELS));
    }
    let orientation = decoder.orientation().map_err(undecodable)?;
    let decoded = DynamicImage::from_decoder(decoder).map_err(undecodable)?;
    let mut image =
        DynamicImage::from(if decoded.color().has_alpha() { on_grey(decoded) } else { decoded.into_rgb8() });
    image.apply_orientation(orientation);
    Ok(image.into_rgb8())
}

fn on_grey(image: DynamicImage) -> RgbImage {
    let (image, blend) = (image.into_rgba8(), |value: u8, alpha: u8| {
        (u16::from(value) * u16::from(alpha) + 128 * u16::from(!alpha)) / 255
    });
    let mut opaque = RgbImage::new(image.width(), image.height());
    for (to, from) in opaque.pixels_mut().zip(image.pixels()) {
        to.0 = [0, 1, 2].map(|channel| blend(from[channel], from[3]) as u8);
    }
    opaque
}
