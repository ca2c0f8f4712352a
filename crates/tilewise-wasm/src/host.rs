//! What JavaScript supplies to the solver: the time, cancellation, Unicode normalization and the files of tables.

use std::cell::{Cell, RefCell};
use std::time::Duration;

use tilewise::api::Host;
use tilewise::{Cancel, Clock};

use crate::messages::request;

#[allow(unsafe_code, reason = "imports can only be declared this way")]
#[link(wasm_import_module = "host")]
// SAFETY: engine.ts supplies these with these signatures.
unsafe extern "C" {
    fn normalize(text: *const u8, length: usize) -> usize;
    safe fn milliseconds() -> f64;
    safe fn is_cancelled() -> u32;
    pub safe fn keeps_tables() -> u32;
    fn table_length(name: *const u8, length: usize) -> usize;
    fn read_table(name: *const u8, length: usize, offset: usize, buffer: *mut u8, count: usize) -> u32;
    fn write_table(
        name: *const u8,
        length: usize,
        header: *const u8,
        header_length: usize,
        contents: *const u8,
        count: usize,
    );
}

#[allow(unsafe_code, reason = "the host has no other way to reach memory")]
pub const FILES: Host = Host {
    // SAFETY: the host only reads the name, and only during the call.
    length: |name| unsafe { table_length(name.as_ptr(), name.len()) },
    // SAFETY: as above; and it writes only the buffer, which nothing else uses meanwhile.
    read: |name, offset, buffer| unsafe {
        read_table(name.as_ptr(), name.len(), offset, buffer.as_mut_ptr(), buffer.len()) != 0
    },
    // SAFETY: the host only reads these bytes, and only during the call.
    write: |name, header, contents| unsafe {
        write_table(
            name.as_ptr(),
            name.len(),
            header.as_ptr(),
            header.len(),
            contents.as_ptr(),
            contents.len(),
        )
    },
};

/// `text` in Normalization Form C, which the host hands over as it does a request.
#[allow(unsafe_code, reason = "the host has no other way to reach memory")]
pub fn composed(text: &str) -> String {
    // SAFETY: the host only reads these bytes, and only during the call.
    let length = unsafe { normalize(text.as_ptr(), text.len()) };
    String::from_utf8_lossy(&request(length)).into_owned()
}

/// Asking about cancellation may suspend the module until the worker has read its mail.
const POLL_MILLISECONDS: f64 = 25.0;

thread_local! {
    static CANCEL: RefCell<Cancel> = RefCell::default();
    static NEXT_POLL: Cell<f64> = const { Cell::new(0.0) };
}

/// A new switch for the host to throw.
pub fn cancel_switch() -> Cancel {
    NEXT_POLL.set(milliseconds() + POLL_MILLISECONDS);
    CANCEL.set(Cancel::new());
    CANCEL.with_borrow(Cancel::clone)
}

/// With no second thread to throw the switch, that is done when the search looks at the clock.
pub struct HostClock;

impl Clock for HostClock {
    fn now(&self) -> Duration {
        let now = milliseconds();
        if now >= NEXT_POLL.get() {
            NEXT_POLL.set(now + POLL_MILLISECONDS);
            if is_cancelled() != 0 {
                CANCEL.with_borrow(Cancel::cancel);
            }
        }
        Duration::from_micros((now * 1e3) as u64)
    }
}
