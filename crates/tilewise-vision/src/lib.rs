//! Reads a sliding puzzle from its screenshot or photograph. Use it through `tilewise`, with which it is released.
//!
//! | Part | Job |
//! |---|---|
//! | `decode`, `raster` | bytes to pixels, at several scales |
//! | `numbers` | a numbered board: blobs that may be numbers, a network that reads them, and the lattice that they form |
//! | `pieces` | a board that is cut from a known picture |
//! | `assignment` | each tile to one cell, and how much worse any other choice is |

mod assignment;
mod decode;
mod numbers;
mod pieces;
mod raster;
mod sight;

pub use decode::{MAX_BYTES, MAX_PIXELS, is_picture};
#[doc(hidden)]
pub use numbers::training;
pub use sight::{Error, MAX_SIDE, Sight};

/// The board in `picture`: a numbered one, or else one cut from `whole`. `size` is its columns and rows, if known.
pub fn read(picture: &[u8], whole: Option<&[u8]>, size: Option<(usize, usize)>) -> Result<Sight, Error> {
    let picture = raster::Pyramid::new(decode::decode(picture)?);
    match whole {
        None => numbers::read(&picture, size),
        Some(whole) => {
            let whole = decode::decode(whole).map_err(|error| Error::Whole(error.into()))?;
            pieces::read(&picture, &raster::Pyramid::new(whole), size)
        }
    }
}
