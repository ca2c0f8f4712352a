//! The reader of pictures as a module of its own, which is fetched only when it is needed.
//! web/src/tilewise/pictures.ts is the other side.

// Elsewhere the imports could not be linked.
#![cfg(any(target_family = "wasm", clippy))]

#[path = "../../tilewise-wasm/src/messages.rs"]
#[allow(dead_code, reason = "this module tells of no progress")]
mod messages;

use messages::{Message, request, send};
use serde_json::json;

/// The request is the picture's length in four bytes, the columns and the rows or two zeros, the picture, and perhaps
/// the whole picture.
#[allow(unsafe_code, reason = "an export keeps its name, and the module has no other of this one")]
#[unsafe(no_mangle)]
pub extern "C" fn tilewise_call(length: usize) {
    std::panic::set_hook(Box::new(|panic| send(Message::Panic, &panic.to_string())));
    let request = request(length);
    let (&[a, b, c, d, columns, rows], files) =
        request.split_first_chunk().expect("the host writes a header");
    let (picture, whole) = files.split_at(u32::from_le_bytes([a, b, c, d]) as usize);
    let size = (columns > 0).then_some((columns.into(), rows.into()));
    match tilewise_vision::read(picture, Some(whole).filter(|whole| !whole.is_empty()), size) {
        Ok(sight) => {
            let (width, height) = (sight.width, sight.numbers.len() / sight.width);
            let goal = sight.goal.clone().unwrap_or_else(|| (1..width * height).chain([0]).collect());
            let (start, goal, doubtful) = (
                sight.text(&sight.numbers),
                sight.text(&goal),
                Vec::from_iter(sight.doubtful.iter().map(|cell| cell + 1)),
            );
            send(
                Message::Result,
                &json!({ "width": width, "height": height, "start": start, "goal": goal, "doubtful": doubtful }),
            );
        }
        Err(error) => send(Message::Failure, &json!({ "message": error.to_string() })),
    }
}
