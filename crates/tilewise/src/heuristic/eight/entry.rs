//! What the 3x3 tables say of a board. The build script, which fills them, includes this file.

/// The distance, and how a shortest solution begins: along the blank's row to `column`, and then, unless that
/// is the goal, one step up or down. Only that step changes the order of the tiles, and so needs a new look-up.
#[derive(Clone, Copy)]
pub struct Entry {
    pub distance: u8,
    pub column: u8,
    pub is_down: bool,
}

impl From<u8> for Entry {
    fn from(byte: u8) -> Self {
        Entry { distance: byte & 31, column: byte >> 6, is_down: byte & 32 != 0 }
    }
}

impl From<Entry> for u8 {
    fn from(Entry { distance, column, is_down }: Entry) -> u8 {
        distance | u8::from(is_down) << 5 | column << 6
    }
}
