//! The library as a WebAssembly module: one export, which takes a request and gives a reply, both JSON.
//! web/src/tilewise/engine.ts is the other side. So little crosses that no binding generator is needed.

// Elsewhere the imports could not be linked.
#![cfg(any(target_family = "wasm", clippy))]

mod host;
mod messages;

use std::cell::RefCell;

use messages::{Message, send, send_json};
use tilewise::api::{COMPOSER, HOST, Session};
use tilewise::{Solver, TableStore};

thread_local! {
    static SESSION: RefCell<Session> = {
        let store = if host::keeps_tables() != 0 { TableStore::in_folder("") } else { TableStore::none() };
        RefCell::new(Session::new(Solver::with_store(store).with_clock(host::HostClock)))
    };
}

/// Answers the request of `length` bytes that the host holds.
#[allow(unsafe_code, reason = "an export keeps its name, and the module has no other of this one")]
#[unsafe(no_mangle)]
pub extern "C" fn tilewise_call(length: usize) {
    std::panic::set_hook(Box::new(|panic| send(Message::Panic, &panic.to_string())));
    COMPOSER.get_or_init(|| host::composed);
    HOST.get_or_init(|| host::FILES);
    let (call, progress) = (messages::request(length), |json: &[u8]| send_json(Message::Progress, json));
    match SESSION.with_borrow_mut(|session| session.answer(&call, host::cancel_switch(), &progress)) {
        Ok(reply) => send_json(Message::Result, &reply),
        Err(failure) => send(Message::Failure, &failure),
    }
}
