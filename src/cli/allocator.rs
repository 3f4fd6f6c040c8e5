//! The program's allocator, which ends the process with a clear message before the system would.

use std::sync::LazyLock;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

use super::{Exit, stop};
use crate::limits::{Limits, MemoryLimit};
use crate::memory::{self, Allocator, Shortage};
use crate::parallel::beside_large_stack;

/// What the `lifescript` program installs to enforce `--max-memory`.
pub const ALLOCATOR: Allocator = Allocator { on_shortage: give_up };

/// A run that lasts this long asks the system for its limit in any case. It cannot have touched much memory by then.
const BEFORE_ASKING: Duration = Duration::from_millis(10);

static DEFAULT: LazyLock<u64> = LazyLock::new(|| {
    let bytes = default_limit().unwrap_or(Limits::default().memory.bytes());
    memory::set_limit(bytes);
    bytes
});
/// Whether the default limit applies, and whether it is too soon to ask for it.
static IS_DEFAULT: AtomicBool = AtomicBool::new(false);
static IS_EARLY: AtomicBool = AtomicBool::new(false);

/// Puts the process under a limit of so many bytes, or else under the default one.
pub fn enforce(bytes: Option<u64>) -> MemoryLimit {
    if let Some(bytes) = bytes {
        memory::set_limit(bytes);
        return MemoryLimit::Bytes(bytes);
    }
    IS_DEFAULT.store(true, SeqCst);
    ask_if_due();
    MemoryLimit::FromSystem(&DEFAULT)
}

/// Runs a command on a large stack. This thread, which only waits, asks for the default limit if the command lasts.
pub fn supervise<T: Send>(command: impl FnOnce() -> T + Send) -> T {
    IS_EARLY.store(true, SeqCst);
    let (running, ended) = mpsc::channel::<()>();
    let run = move || {
        let _running = running;
        command()
    };
    beside_large_stack(run, || {
        let lasts = ended.recv_timeout(BEFORE_ASKING) == Err(RecvTimeoutError::Timeout);
        IS_EARLY.store(false, SeqCst);
        if lasts {
            ask_if_due();
        }
    })
}

fn ask_if_due() {
    if IS_DEFAULT.load(SeqCst) && !IS_EARLY.load(SeqCst) {
        LazyLock::force(&DEFAULT);
    }
}

/// Half of the machine's memory, or of what the process's container, job or service may take.
pub fn default_limit() -> Option<u64> {
    let mut system = System::new().ok()?;
    system.refresh_memory();
    let own = sysinfo::get_current_pid().ok().filter(|_| cfg!(target_os = "linux")).and_then(|pid| {
        let nothing = ProcessRefreshKind::nothing().without_tasks();
        _ = system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), false, nothing);
        system.process(pid)?.cgroup_limits()
    });
    let cgroup = own.or_else(|| system.cgroup_limits()).map_or(u64::MAX, |limits| limits.total_memory);
    Some(cgroup.min(system.total_memory()) / 2).filter(|&half| half > 0)
}

/// Returns only while the process is already ending, so that the last message can allocate.
#[cold]
extern "C" fn give_up(shortage: Shortage) {
    static ENDING: AtomicBool = AtomicBool::new(false);
    if !ENDING.swap(true, SeqCst) {
        let error = match shortage {
            Shortage::Refused => error!("memory-refused"),
            Shortage::PastLimit => error!("memory-passed"),
        };
        stop::abandon(&error.help(msg!("memory-help")), Exit::Stopped);
    }
}
