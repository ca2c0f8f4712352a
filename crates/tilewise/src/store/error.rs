use std::path::PathBuf;
use std::{fmt, io};

/// Why tables could not be built, verified, listed or removed.
#[derive(Debug)]
#[non_exhaustive]
pub enum TableError {
    /// No kind of table serves this size and metric.
    Unsupported,
    /// Even the smallest tables do not fit the memory cap.
    #[non_exhaustive]
    Memory {
        /// The bytes needed.
        needed: u64,
    },
    /// A limit, a cancellation or the system's memory ended the build. Finished tables are kept.
    Stopped,
    /// The store could not be read or written.
    #[non_exhaustive]
    Io {
        /// The file or folder.
        path: PathBuf,
        /// The system's error.
        source: io::Error,
    },
    /// A table that was just built failed its check, so the memory or the builder is at fault.
    #[non_exhaustive]
    Unsound {
        /// The table's name.
        name: String,
    },
}

impl fmt::Display for TableError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unsupported => out.write_str(
                "there are no tables for this puzzle: they serve up to 28 cells, or 16 with multi-tile moves, \
                 in two or more rows and columns and without walls",
            ),
            Self::Memory { needed } => {
                write!(out, "the smallest tables need {} MB of memory to build", needed.div_ceil(1_000_000))
            }
            Self::Stopped => out.write_str("the build was stopped; the tables that were finished are kept"),
            Self::Io { path, source } => write!(out, "{}: {source}", path.display()),
            Self::Unsound { name } => write!(out, "the new table {name} failed its check, and is not used"),
        }
    }
}

impl std::error::Error for TableError {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        if let Self::Io { source, .. } = self { Some(source) } else { None }
    }
}
