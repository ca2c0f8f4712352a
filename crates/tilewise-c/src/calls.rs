//! Calls and replies as JSON.

use std::ffi::{CStr, CString, c_char};

use serde_json::json;
use tilewise::api::Session;

use crate::handles::{TilewiseCancel, TilewiseSolver, guarded};

/// Answers a call such as `{"method": "hint", "board": "123/456/.78", "options": {"timeMs": 2}}`. The reply has the fields
/// of the command's JSON, or is `{"error": {"message": ...}}`; free it with `tilewise_text_free`. `cancel` may be `NULL`.
/// This is not in the smallest build.
///
/// # Safety
/// `call` is `NULL`, or UTF-8 that ends with a zero byte.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tilewise_call(
    solver: Option<&TilewiseSolver>,
    call: *const c_char,
    cancel: Option<&TilewiseCancel>,
) -> *mut c_char {
    let refusal = |message: &str| json!({ "error": { "message": message } }).to_string().into_bytes();
    let reply = guarded(|| {
        let Some(solver) = solver.filter(|_| !call.is_null()) else {
            return Some(refusal("the solver or the call is NULL"));
        };
        // SAFETY: the caller's promise.
        let (call, cancel) = (
            unsafe { CStr::from_ptr(call) }.to_bytes(),
            cancel.map(|cancel| cancel.0.clone()).unwrap_or_default(),
        );
        // The session keeps the last hint's solution. Calls side by side do without that.
        let answered = match solver.session.try_lock() {
            Ok(mut session) => session.answer(call, cancel, &|_| {}),
            Err(_) => Session::new(solver.solver.clone()).answer(call, cancel, &|_| {}),
        };
        Some(answered.unwrap_or_else(|failure| json!({ "error": failure }).to_string().into_bytes()))
    });
    CString::new(reply.unwrap_or_else(|| refusal("a fault in tilewise"))).unwrap_or_default().into_raw()
}

/// # Safety
/// `text` is `NULL`, or a reply of `tilewise_call` that has not been freed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tilewise_text_free(text: *mut c_char) {
    if !text.is_null() {
        // SAFETY: the caller's promise.
        drop(unsafe { CString::from_raw(text) });
    }
}
