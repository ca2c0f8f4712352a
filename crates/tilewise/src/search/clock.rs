use std::time::Duration;

/// A source of time, for platforms where the standard library has none.
pub trait Clock: Send + Sync {
    /// The time since any fixed moment. It never goes back.
    fn now(&self) -> Duration;
}

/// The standard library's clock. In WebAssembly, which has none, time stands still.
pub(crate) struct SystemClock;

impl Clock for SystemClock {
    fn now(&self) -> Duration {
        if cfg!(all(target_family = "wasm", target_os = "unknown")) {
            return Duration::ZERO;
        }
        static ORIGIN: std::sync::OnceLock<std::time::Instant> = std::sync::OnceLock::new();
        ORIGIN.get_or_init(std::time::Instant::now).elapsed()
    }
}
