//! The signals by which Ctrl-C, a closed terminal, a batch system or a `ulimit` ends a process.

use std::io::{self, IsTerminal};
use std::{fs, thread};

use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXCPU, SIGXFSZ};
use signal_hook::iterator::Signals;

use super::supervisor;

/// What a signal asks for.
pub enum Request {
    CtrlC,
    /// To finish the outputs and end.
    Stop,
    /// To end at once.
    Quit,
}

/// Has a thread call `answer` with each signal's number. Without it they still end the process, only less tidily.
pub fn listen(answer: fn(i32, Request)) {
    let wanted = [SIGTERM, SIGHUP, SIGQUIT, SIGXCPU, SIGXFSZ];
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let Ok(mut signals) =
        Signals::new(wanted.into_iter().filter(|&signal| !is_ignored(signal, &status)).chain([SIGINT]))
    else {
        return;
    };
    let listen = move || {
        for signal in signals.forever() {
            match signal {
                // Once this is caught, the write that passed `ulimit -f` fails like any other.
                SIGXFSZ => {}
                SIGINT => answer(signal, Request::CtrlC),
                SIGQUIT => answer(signal, Request::Quit),
                _ => answer(signal, Request::Stop),
            }
        }
    };
    // Until the thread starts, signals wait in a pipe.
    supervisor::if_it_lasts(|| drop(thread::spawn(listen)));
}

/// Whether the process with this `status` was started deaf to `signal`, as `nohup` does.
fn is_ignored(signal: i32, status: &str) -> bool {
    let mask =
        status.lines().find_map(|line| u128::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
    // Only Linux tells. Elsewhere, `nohup` shows in that it never leaves standard error on a terminal.
    mask.map_or(signal == SIGHUP && !io::stderr().is_terminal(), |mask| mask >> (signal - 1) & 1 == 1)
}
