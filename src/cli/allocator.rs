//! The program's allocator, which ends the process with a clear message before the system would.

use std::sync::LazyLock;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

use super::{Exit, stop, supervisor};
use crate::limits::{Limits, MemoryLimit};
use crate::memory::{self, Allocator, Shortage};

/// What the `lifescript` program installs to enforce `--max-memory`.
pub const ALLOCATOR: Allocator = Allocator { on_shortage: give_up };

static DEFAULT: LazyLock<u64> = LazyLock::new(|| {
    let bytes = default_limit().unwrap_or(Limits::default().memory.bytes());
    memory::set_limit(bytes);
    bytes
});

/// Puts the process under a limit of so many bytes, or else under the default one.
pub fn enforce(bytes: Option<u64>) -> MemoryLimit {
    if let Some(bytes) = bytes {
        memory::set_limit(bytes);
        return MemoryLimit::Bytes(bytes);
    }
    supervisor::if_it_lasts(|| _ = LazyLock::force(&DEFAULT));
    MemoryLimit::FromSystem(&DEFAULT)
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
