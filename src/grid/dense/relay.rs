//! Lets a thread that has run out of work take over some of another's.
//!
//! Cores seldom run at one speed, so of two equal shares one ends first. Its thread offers a `Room` to work in, and a busy
//! thread that sees the offer puts part of its own work there.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

/// How often an idle thread looks for work before it naps between looks. Waking from a nap takes about as long as a step.
const EAGER_LOOKS: u32 = 4000;
const NAP: Duration = Duration::from_micros(100);

/// Each idle thread has one room here, empty or filled.
pub struct Relay<Room, Work> {
    empty: Mutex<Vec<Room>>,
    filled: Mutex<Vec<(Room, Work)>>,
    /// Shared with every [`Unfinished`].
    count: Arc<()>,
}

/// Keeps idle threads waiting until it is dropped, which an error or a panic also does.
#[derive(Clone)]
pub struct Unfinished {
    _count: Arc<()>,
}

impl<Room, Work> Relay<Room, Work> {
    pub fn new() -> Self {
        Self { empty: Mutex::default(), filled: Mutex::default(), count: Arc::default() }
    }

    pub fn unfinished(&self) -> Unfinished {
        Unfinished { _count: self.count.clone() }
    }

    /// If a thread is idle, has `fill` put work in its room. The caller and the work must each hold an [`Unfinished`].
    pub fn give(&self, fill: impl FnOnce(&mut Room) -> Work) {
        let offered = lock(&self.empty).pop();
        if let Some(mut room) = offered {
            let work = fill(&mut room);
            lock(&self.filled).push((room, work));
        }
    }

    /// Offers `room`, and waits for one with work in it. `Err` has an empty one, once nothing is unfinished.
    pub fn wait(&self, room: Room) -> Result<(Room, Work), Option<Room>> {
        lock(&self.empty).push(room);
        let mut looks = 0..EAGER_LOOKS;
        while Arc::strong_count(&self.count) > 1 {
            if let Some(filled) = lock(&self.filled).pop() {
                return Ok(filled);
            }
            match looks.next() {
                Some(_) => thread::yield_now(),
                None => thread::sleep(NAP),
            }
        }
        Err(lock(&self.empty).pop())
    }

    #[cfg(test)]
    pub fn idle(&self) -> usize {
        lock(&self.empty).len()
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
