//! `taskkill` ends the child's tree, which it can trace only while the child runs.

use std::io;
use std::process::{Child, Command, ExitStatus};

pub const ENDING_SIGNALS: &[i32] = signal_hook::consts::TERM_SIGNALS;

const STATUS_STACK_OVERFLOW: i32 = 0xC000_00FD_u32 as i32;

pub struct Family;

impl Family {
    pub fn new() -> Self {
        Family
    }

    pub fn end_strays(&self) {}
}

pub fn prepare(_: &mut Command) {}

pub fn inherited_memory() -> u64 {
    0
}

pub fn has_exited(child: &mut Child) -> io::Result<bool> {
    Ok(child.try_wait()?.is_some())
}

pub fn kill_with_children(child: &mut Child) {
    if !has_exited(child).unwrap_or(false) {
        let _ = Command::new("taskkill").args(["/T", "/F", "/PID", &child.id().to_string()]).output();
        let _ = child.kill();
    }
}

/// The size of a program's stack is fixed when it is linked.
pub fn with_stack<T>(_: u64, _: impl FnOnce() -> T) -> Option<T> {
    None
}

pub fn may_be_stack_overflow(status: ExitStatus) -> bool {
    status.code() == Some(STATUS_STACK_OVERFLOW)
}

pub fn describe_end(status: ExitStatus) -> String {
    if may_be_stack_overflow(status) { "stack overflow".to_owned() } else { status.to_string() }
}
