//! Runs a command on a large stack, and puts off the chores that only a command that lasts has need of.

use std::sync::Mutex;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use crate::parallel::beside_large_stack;

/// By then a command cannot have touched much memory, and nobody has noticed that it left a signal unanswered.
const BRIEF: Duration = Duration::from_millis(10);

type Chore = Box<dyn FnOnce() + Send>;

/// `None` unless a command has only just begun.
static PUT_OFF: Mutex<Option<Vec<Chore>>> = Mutex::new(None);

/// Runs a command. This thread, which would only wait, does the chores if the command lasts.
pub fn supervise<T: Send>(command: impl FnOnce() -> T + Send) -> T {
    replace_chores(Some(Vec::new()));
    let (running, ended) = mpsc::channel::<()>();
    let run = move || {
        let _running = running;
        command()
    };
    beside_large_stack(run, || {
        let lasts = ended.recv_timeout(BRIEF) == Err(RecvTimeoutError::Timeout);
        let chores = replace_chores(None);
        if lasts {
            chores.into_iter().flatten().for_each(|chore| chore());
        }
    })
}

/// Does `chore` once the command has lasted a moment, which may be now, or never.
pub fn if_it_lasts(chore: impl FnOnce() + Send + 'static) {
    if let Ok(Some(chores)) = PUT_OFF.lock().as_deref_mut() {
        return chores.push(Box::new(chore));
    }
    chore();
}

fn replace_chores(chores: Option<Vec<Chore>>) -> Option<Vec<Chore>> {
    std::mem::replace(&mut *PUT_OFF.lock().ok()?, chores)
}
