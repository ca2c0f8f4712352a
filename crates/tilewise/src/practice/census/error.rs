/// Why a census has no result.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum CensusError {
    /// The positions do not fit in memory.
    #[non_exhaustive]
    Memory {
        /// The common logarithm of the bytes needed, which for most sizes fit no number type.
        log10_needed: f64,
        /// The bytes allowed.
        cap: u64,
    },
    /// The time ran out, or the count was cancelled.
    Stopped,
    /// Positions of pieces, whose number is not known ahead, have filled the memory.
    #[non_exhaustive]
    Full {
        /// How many were counted.
        counted: u64,
    },
    /// The options do not suit the puzzle.
    Solve(crate::solver::SolveError),
}

impl std::fmt::Display for CensusError {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match *self {
            Self::Memory { log10_needed, cap } => {
                let (needed, cap) = (bytes(log10_needed), bytes((cap as f64).log10()));
                write!(out, "counting these positions needs {needed} of memory, but the cap is {cap}")
            }
            Self::Stopped => write!(out, "the count was stopped before it was complete"),
            Self::Full { counted } => write!(out, "the cap on memory was reached after {counted} positions"),
            Self::Solve(ref error) => error.fmt(out),
        }
    }
}

impl std::error::Error for CensusError {}

/// Rounded up, so that a need that is named is enough.
fn bytes(log10: f64) -> String {
    let thousands = (log10 / 3.0 + 1e-9).max(0.0) as usize;
    match ["bytes", "kB", "MB", "GB", "TB", "PB", "EB"].get(thousands) {
        Some(unit) => format!("{:.1} {unit}", 10f64.powf(log10 - 3.0 * thousands as f64) + 0.049),
        None => format!("about 10^{log10:.0} bytes"),
    }
}
