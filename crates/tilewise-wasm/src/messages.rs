//! A request from JavaScript, and the messages in reply.

use serde::Serialize;

#[allow(unsafe_code, reason = "imports can only be declared this way")]
#[link(wasm_import_module = "host")]
// SAFETY: engine.ts supplies these with these signatures.
unsafe extern "C" {
    fn read_request(buffer: *mut u8, length: usize);
    fn send_message(kind: Message, json: *const u8, length: usize);
}

#[derive(Clone, Copy)]
#[repr(u32)]
pub enum Message {
    Result,
    Failure,
    Progress,
    Panic,
}

#[allow(unsafe_code, reason = "the host has no other way to reach memory")]
pub fn request(length: usize) -> Vec<u8> {
    let mut bytes = vec![0; length];
    // SAFETY: the host writes only these `length` bytes, which nothing else uses meanwhile.
    unsafe { read_request(bytes.as_mut_ptr(), length) };
    bytes
}

pub fn send(kind: Message, content: &impl Serialize) {
    send_json(kind, &serde_json::to_vec(content).expect("messages are plain data"));
}

#[allow(unsafe_code, reason = "the host has no other way to reach memory")]
pub fn send_json(kind: Message, json: &[u8]) {
    // SAFETY: the host only reads these bytes, and only during the call.
    unsafe { send_message(kind, json.as_ptr(), json.len()) };
}
