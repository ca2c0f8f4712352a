//! The child gets a process group of its own. On Linux, descendants that leave it are caught as well.

use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, ExitStatus};
use std::{fs, io};

use rustix::process::{self, Pid, Resource, Rlimit, Signal, WaitId, WaitIdOptions, WaitOptions};
use signal_hook::consts::{SIGBUS, SIGHUP, SIGINT, SIGQUIT, SIGSEGV, SIGTERM};

pub const ENDING_SIGNALS: &[i32] = &[SIGINT, SIGTERM, SIGHUP, SIGQUIT];

const PEEK: WaitIdOptions = WaitIdOptions::EXITED.union(WaitIdOptions::NOHANG).union(WaitIdOptions::NOWAIT);

pub struct Family {
    /// Children from before the test, such as the `tee` of a shell's `> >(tee log)`.
    others: Vec<Pid>,
}

impl Family {
    pub fn new() -> Self {
        // Makes the orphans among our descendants our children, so that they can be found.
        #[cfg(target_os = "linux")]
        let _ = process::set_child_subreaper(Some(process::getpid()));
        // A crash is expected, and should leave no core file.
        let _ = process::setrlimit(
            Resource::Core,
            Rlimit { current: Some(0), ..process::getrlimit(Resource::Core) },
        );
        Family { others: children() }
    }

    /// Ends and reaps what the program left behind, a generation at a time.
    pub fn end_strays(&self) {
        loop {
            let mut strays = children();
            strays.retain(|&pid| {
                !self.others.contains(&pid) && process::kill_process(pid, Signal::KILL).is_ok()
            });
            if strays.is_empty() {
                return;
            }
            for pid in strays {
                let _ = process::waitpid(Some(pid), WaitOptions::empty());
            }
        }
    }
}

/// Our children, where there is a /proc to tell.
fn children() -> Vec<Pid> {
    if process::waitid(WaitId::All, PEEK).is_err() {
        return Vec::new();
    }
    let us = std::process::id().to_string();
    let ours = |entry: fs::DirEntry| {
        let pid = Pid::from_raw(entry.file_name().to_str()?.parse().ok()?)?;
        let stat = fs::read(entry.path().join("stat")).ok()?;
        // `pid (name) state parent ...`, where the name may hold anything.
        (String::from_utf8_lossy(&stat).rsplit_once(')')?.1.split_whitespace().nth(1)? == us).then_some(pid)
    };
    fs::read_dir("/proc").into_iter().flatten().flatten().filter_map(ours).collect()
}

pub fn prepare(command: &mut Command) {
    command.process_group(0);
    // Forgets our own peak of memory, which Linux hands down to the child.
    let _ = fs::write("/proc/self/clear_refs", "5");
}

/// The most that Linux may have counted against the last child on our account.
pub fn inherited_memory() -> u64 {
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.split_whitespace().next());
    peak.and_then(|kibibytes| kibibytes.parse::<u64>().ok()).map_or(0, |kibibytes| (kibibytes + 1024) * 1024)
}

/// Leaves the child unreaped, so that its group's number stays its own.
pub fn has_exited(child: &mut Child) -> io::Result<bool> {
    Ok(process::waitid(WaitId::Pid(Pid::from_child(child)), PEEK)?.is_some())
}

pub fn kill_with_children(child: &mut Child) {
    // Either fails only if there is nothing left to end.
    let _ = process::kill_process_group(Pid::from_child(child), Signal::KILL);
    let _ = child.kill();
}

/// Gives the programs that `work` starts a stack of up to `bytes`, if that is more than they have.
pub fn with_stack<T>(bytes: u64, work: impl FnOnce() -> T) -> Option<T> {
    let usual = process::getrlimit(Resource::Stack);
    let bytes = bytes.min(usual.maximum.unwrap_or(bytes));
    usual.current.filter(|&current| current < bytes)?;
    process::setrlimit(Resource::Stack, Rlimit { current: Some(bytes), ..usual }).ok()?;
    let result = work();
    process::setrlimit(Resource::Stack, usual).ok()?;
    Some(result)
}

pub fn may_be_stack_overflow(status: ExitStatus) -> bool {
    // A shell in between reports a signal as 128 more than its number.
    [SIGSEGV, SIGBUS]
        .iter()
        .any(|&signal| status.signal() == Some(signal) || status.code() == Some(128 + signal))
}

pub fn describe_end(status: ExitStatus) -> String {
    match (status.code(), status.signal().and_then(signal_hook::low_level::signal_name)) {
        (Some(code), _) => format!("exit status {code}"),
        (_, Some("SIGSEGV")) => "SIGSEGV, a segmentation fault".to_owned(),
        (_, Some(name)) => name.to_owned(),
        _ => status.to_string(),
    }
}
