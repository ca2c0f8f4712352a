//! Runs the program under test, and ends all that it started.
//!
//! Its standard streams are temporary files. Unlike pipes they never fill up, and a child that keeps them open
//! holds nobody up.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(not(unix), path = "windows.rs")]
mod system;

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::process::{Child, Command, ExitStatus};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;
use std::time::{Duration, Instant};

pub use system::{describe_end, may_be_stack_overflow, with_stack};
use wait4::Wait4;

use crate::exit::Failure;

/// More bytes than this on either stream are a flood.
pub const MOST_OUTPUT: u64 = 16 << 20;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum End {
    Exited(ExitStatus),
    TimedOut,
    Flooded,
    /// We were told to stop.
    Interrupted,
}

/// Peak resident memory.
#[derive(Clone, Copy, Default)]
pub struct Memory {
    /// Linux counts our own memory as the child's until the child needs more; then it is only a ceiling.
    pub is_exact: bool,
    pub bytes: u64,
}

pub struct Run {
    pub end: End,
    pub stdout: String,
    pub stderr: String,
    pub time: Duration,
    pub cpu: Duration,
    pub memory: Memory,
}

pub struct Program {
    name: OsString,
    arguments: Vec<OsString>,
    family: system::Family,
    signal: Arc<AtomicUsize>,
}

impl Program {
    pub fn new(name: OsString, arguments: Vec<OsString>) -> io::Result<Self> {
        let signal = Arc::new(AtomicUsize::new(0));
        for &number in system::ENDING_SIGNALS {
            signal_hook::flag::register_usize(number, Arc::clone(&signal), number as usize)?;
        }
        Ok(Program { name, arguments, family: system::Family::new(), signal })
    }

    /// The signal that has asked us to stop, if any.
    pub fn interruption(&self) -> Option<i32> {
        Some(self.signal.load(Ordering::Relaxed) as i32).filter(|&number| number != 0)
    }

    pub fn run(&self, input: &str, limit: Duration) -> Result<Run, Failure> {
        let (mut stdin, stdout, stderr) =
            (tempfile::tempfile()?, tempfile::tempfile()?, tempfile::tempfile()?);
        stdin.write_all(input.as_bytes())?;
        stdin.rewind()?;
        let mut command = Command::new(&self.name);
        command.args(&self.arguments).stdin(stdin).stdout(stdout.try_clone()?).stderr(stderr.try_clone()?);
        system::prepare(&mut command);
        let started = Instant::now();
        let mut child = command.spawn().map_err(|error| self.cannot_start(error))?;
        let cut_short = self.watch(&mut child, started, limit, [&stdout, &stderr]);
        let time = started.elapsed();
        system::kill_with_children(&mut child);
        let finished = child.wait4();
        self.family.end_strays();
        let finished = finished?;
        let bytes = finished.rusage.maxrss;
        Ok(Run {
            end: cut_short?.unwrap_or(End::Exited(finished.status)),
            stdout: read_all(stdout)?,
            stderr: read_all(stderr)?,
            time,
            cpu: finished.rusage.utime + finished.rusage.stime,
            memory: Memory { is_exact: bytes > system::inherited_memory(), bytes },
        })
    }

    /// Waits until the child exits, or until there is a reason to end it.
    fn watch(
        &self,
        child: &mut Child,
        started: Instant,
        limit: Duration,
        streams: [&File; 2],
    ) -> io::Result<Option<End>> {
        loop {
            let has_exited = system::has_exited(child)?;
            if self.interruption().is_some() {
                return Ok(Some(End::Interrupted));
            } else if streams[0].metadata()?.len().max(streams[1].metadata()?.len()) > MOST_OUTPUT {
                return Ok(Some(End::Flooded));
            } else if has_exited {
                return Ok(None);
            } else if started.elapsed() > limit {
                return Ok(Some(End::TimedOut));
            }
            thread::sleep(
                (started.elapsed() / 16).clamp(Duration::from_micros(100), Duration::from_millis(2)),
            );
        }
    }

    fn cannot_start(&self, error: io::Error) -> Failure {
        let name = self.name.to_string_lossy();
        let hint = if [".c", ".cc", ".cpp", ".rs", ".go"].iter().any(|ending| name.ends_with(ending)) {
            "; compile it first".to_owned()
        } else if [".py", ".java", ".js"].iter().any(|ending| name.ends_with(ending)) {
            "; put its interpreter before it".to_owned()
        } else if error.kind() == io::ErrorKind::NotFound && name.contains(' ') {
            "; no shell reads the command, so give each word on its own".to_owned()
        } else if !name.contains('/') && std::path::Path::new(&self.name).is_file() {
            format!("; try ./{name}")
        } else {
            String::new()
        };
        Failure::new(format!("cannot run '{}': {error}{hint}", name.escape_debug()))
    }
}

fn read_all(mut file: File) -> io::Result<String> {
    file.rewind()?;
    let mut bytes = Vec::new();
    file.take(MOST_OUTPUT).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}
