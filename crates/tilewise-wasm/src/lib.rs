//! The library as a WebAssembly module: one export, which takes a request and gives a reply, both JSON.
//! web/src/tilewise/engine.ts is the other side. So little crosses that no binding generator is needed.

// Elsewhere the imports could not be linked.
#![cfg(any(target_family = "wasm", clippy))]

mod call;
mod failure;
mod host;
mod messages;
mod reading;
mod session;

use std::cell::RefCell;

use messages::Message;
use session::Session;

thread_local! {
    static SESSION: RefCell<Session> = RefCell::new(Session::new());
}

/// Answers the request of `length` bytes that the host holds.
#[allow(unsafe_code, reason = "an export keeps its name, and the module has no other of this one")]
#[unsafe(no_mangle)]
pub extern "C" fn tilewise_call(length: usize) {
    std::panic::set_hook(Box::new(|panic| messages::send(Message::Panic, &panic.to_string())));
    tilewise::api::COMPOSER.get_or_init(|| host::composed);
    let json = messages::request(length);
    let call = serde_json::from_slice(&json).map_err(failure::Failure::of_request);
    if let Err(failure) = call.and_then(|call| SESSION.with_borrow_mut(|session| session.answer(&call))) {
        messages::send(Message::Failure, &failure);
    }
}
