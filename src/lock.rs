use std::sync::{Mutex, MutexGuard, PoisonError};

/// Locks a mutex even if a panic has poisoned it. The arbiter outlives a panic in one job, and
/// what its locks guard is whole between any two statements.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
