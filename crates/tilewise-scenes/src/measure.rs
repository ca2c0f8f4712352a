//! Reads scenes, and counts how that went.

use std::io::Cursor;
use std::path::Path;
use std::time::{Duration, Instant};

use image::{ImageFormat, RgbImage};
use tilewise_vision::Error;

use crate::fonts::Font;
use crate::scene::{Kind, Scene};

#[derive(Debug, Default)]
pub struct Tally {
    /// Read exactly, with no doubt; or rightly found to have no board, or several.
    pub right: u64,
    /// Refused, or shown with doubts.
    pub flagged: u64,
    /// Read wrongly with no doubt shown.
    pub silent: u64,
    pub time: Duration,
}

const RIGHT: usize = 0;
const FLAGGED: usize = 1;
const SILENT: usize = 2;

fn png(image: &RgbImage) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image.write_to(&mut bytes, ImageFormat::Png).expect("memory takes it");
    bytes.into_inner()
}

/// Saves the scenes that are not read rightly in `folder`.
pub fn measure(kind: Kind, fonts: &[Vec<Font>], count: u64, folder: Option<&Path>) -> std::io::Result<Tally> {
    let mut tally = Tally::default();
    for seed in 0..count {
        let scene = Scene::new(kind, fonts, seed);
        let (bytes, whole, started) = (png(&scene.image), scene.whole.as_ref().map(png), Instant::now());
        let read = tilewise_vision::read(&bytes, whole.as_deref(), None);
        tally.time += started.elapsed();
        let verdict = match (&read, kind) {
            (Err(Error::Several), Kind::Several) | (Err(_), Kind::None) => RIGHT,
            (Ok(sight), Kind::None | Kind::Several) if sight.doubtful.is_empty() => SILENT,
            (Ok(sight), _) if sight.doubtful.is_empty() => {
                // Pieces that look alike share a number, which the goal tells.
                let label = |&number: &usize| {
                    if let (Some(goal), 1..) = (&sight.goal, number) {
                        goal.get(number - 1).copied()
                    } else {
                        Some(number)
                    }
                };
                let is_right = sight.width == scene.width
                    && scene.numbers.iter().map(label).eq(sight.numbers.iter().copied().map(Some));
                if is_right { RIGHT } else { SILENT }
            }
            _ => FLAGGED,
        };
        *[&mut tally.right, &mut tally.flagged, &mut tally.silent][verdict] += 1;
        if let Some(folder) = folder.filter(|_| verdict != RIGHT) {
            println!(
                "{seed} {} {}: {:?} as {read:?}",
                ["right", "flagged", "silent"][verdict],
                scene.style,
                scene.numbers
            );
            std::fs::write(folder.join(format!("{seed}.png")), bytes)?;
            whole
                .into_iter()
                .try_for_each(|whole| std::fs::write(folder.join(format!("{seed}-whole.png")), whole))?;
        }
    }
    Ok(tally)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn most_scenes_are_read_and_none_is_misread_in_silence() {
        for (kind, count, least) in [
            (Kind::Screenshot, 20, 17),
            (Kind::Photograph, 6, 4),
            (Kind::Pieces, 6, 4),
            (Kind::None, 4, 2),
            (Kind::Several, 4, 3),
        ] {
            let tally = measure(kind, &Font::built_in(), count, None).unwrap();
            assert!(tally.right >= least && tally.silent == 0, "{}: {tally:?}", kind as u8);
        }
    }
}
