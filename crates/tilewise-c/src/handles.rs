//! The solver and the cancel switch. A reference or a box is a pointer in C, and an absent one is `NULL`.

use std::panic::{AssertUnwindSafe, catch_unwind};

use tilewise::{Cancel, Solver};

/// Keeps the tables that its searches have built. Any thread may use it.
pub struct TilewiseSolver {
    pub(crate) solver: Solver,
    #[cfg(feature = "calls")]
    pub(crate) session: std::sync::Mutex<tilewise::api::Session>,
}

/// A switch that ends calls early, from any thread.
pub struct TilewiseCancel(pub(crate) Cancel);

/// No panic may reach C.
pub(crate) fn guarded<T>(work: impl FnOnce() -> Option<T>) -> Option<T> {
    catch_unwind(AssertUnwindSafe(work)).ok().flatten()
}

/// A solver that touches no file.
#[unsafe(no_mangle)]
pub extern "C" fn tilewise_solver_new() -> Option<Box<TilewiseSolver>> {
    guarded(|| {
        let solver = Solver::new();
        Some(Box::new(TilewiseSolver {
            #[cfg(feature = "calls")]
            session: tilewise::api::Session::new(solver.clone()).into(),
            solver,
        }))
    })
}

/// Its searches may outlive it.
#[unsafe(no_mangle)]
pub extern "C" fn tilewise_solver_free(solver: Option<Box<TilewiseSolver>>) {
    drop(solver);
}

#[unsafe(no_mangle)]
pub extern "C" fn tilewise_cancel_new() -> Box<TilewiseCancel> {
    Box::new(TilewiseCancel(Cancel::new()))
}

/// Ends every call and search that was given this switch. Each gives the best that it has found.
#[unsafe(no_mangle)]
pub extern "C" fn tilewise_cancel(cancel: Option<&TilewiseCancel>) {
    cancel.into_iter().for_each(|cancel| cancel.0.cancel());
}

#[unsafe(no_mangle)]
pub extern "C" fn tilewise_cancel_free(cancel: Option<Box<TilewiseCancel>>) {
    drop(cancel);
}
