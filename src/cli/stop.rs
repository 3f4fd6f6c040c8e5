//! Ctrl-C, the other signals that ask a process to end, and `--timeout`.
//!
//! While a world is stepping, each raises the interrupt, and the command ends in good order. At any
//! other time, such as while a huge file is read, the process ends at once and leaves no output half written.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{LazyLock, OnceLock};
use std::time::{Duration, Instant};
use std::{process, thread};

use super::{Exit, drafts, stderr};
use crate::diagnostic::Diagnostic;
use crate::limits::Interrupt;

/// Tools such as `timeout` send one signal twice, which must not count as a second Ctrl-C.
const ECHO: Duration = Duration::from_millis(500);
/// After the timeout or a signal, how long outputs may take to finish. A pipe that nobody reads would take for ever.
const GRACE: Duration = Duration::from_secs(10);

static INTERRUPT: LazyLock<Interrupt> = LazyLock::new(Interrupt::default);
static LISTENERS: AtomicUsize = AtomicUsize::new(0);
/// When Ctrl-C was first pressed.
static CTRL_C: OnceLock<Instant> = OnceLock::new();
/// The first other signal that asked the process to end.
static SIGNAL: OnceLock<i32> = OnceLock::new();
static IS_AT_PROMPT: AtomicBool = AtomicBool::new(false);
/// The length of the timeout, once it has passed.
static TIMED_OUT: OnceLock<Duration> = OnceLock::new();

/// The process's one interrupt.
pub fn interrupt() -> Interrupt {
    INTERRUPT.clone()
}

/// Starts to answer Ctrl-C and other signals, and starts the clock of `--timeout`.
pub fn watch(timeout: Option<Duration>) {
    // Without a handler Ctrl-C still ends the process, only less tidily.
    #[cfg(not(unix))]
    let _ = ctrlc::set_handler(answer_ctrl_c);
    #[cfg(unix)]
    super::signals::listen(answer_signal);
    if let Some(timeout) = timeout {
        thread::spawn(move || {
            thread::sleep(timeout);
            TIMED_OUT.get_or_init(|| timeout);
            interrupt_then_give_up();
        });
    }
}

fn answer_ctrl_c() {
    if IS_AT_PROMPT.load(SeqCst) {
        return INTERRUPT.raise();
    }
    if CTRL_C.set(Instant::now()).is_ok() {
        INTERRUPT.raise();
    }
    if CTRL_C.get().is_some_and(|first| first.elapsed() > ECHO) || LISTENERS.load(SeqCst) == 0 {
        give_up();
    }
}

#[cfg(unix)]
fn answer_signal(signal: i32, request: super::signals::Request) {
    if matches!(request, super::signals::Request::CtrlC) {
        // Giving up may wait for a full pipe, and the other signals must still be heard.
        return drop(thread::spawn(answer_ctrl_c));
    }
    let is_interactive = IS_AT_PROMPT.load(SeqCst) || crate::repl::is_terminal_taken();
    if is_interactive || matches!(request, super::signals::Request::Quit) {
        drafts::remove_all();
        let _no_more_frames = crate::repl::is_terminal_taken().then(|| std::io::stdout().lock());
        crate::repl::restore_terminal();
        let _ = signal_hook::low_level::emulate_default_handler(signal);
    }
    // A limit on processor time sends its signal again every second.
    if SIGNAL.set(signal).is_ok() {
        thread::spawn(interrupt_then_give_up);
    }
}

/// Gives a command that is listening some time to end in good order.
fn interrupt_then_give_up() {
    INTERRUPT.raise();
    if LISTENERS.load(SeqCst) > 0 {
        thread::sleep(GRACE);
    }
    if !IS_AT_PROMPT.load(SeqCst) {
        give_up();
    }
}

/// The code to exit with. After a signal it is 128 and the signal's number, as in a shell.
pub fn code(exit: Exit) -> u8 {
    SIGNAL.get().filter(|_| exit == Exit::Interrupted).map_or(exit as u8, |&signal| 128 + signal as u8)
}

/// Like [`watch`], for a prompt, where Ctrl-C only raises the interrupt, however often it is pressed.
pub fn watch_at_prompt(timeout: Option<Duration>) -> Listening {
    IS_AT_PROMPT.store(true, SeqCst);
    let listening = Listening::start();
    watch(timeout);
    listening
}

pub fn is_timed_out() -> bool {
    TIMED_OUT.get().is_some()
}

/// While one lives, the command has promised to poll the interrupt. A second Ctrl-C still ends the process.
pub struct Listening(());

impl Listening {
    pub fn start() -> Self {
        LISTENERS.fetch_add(1, SeqCst);
        Self(())
    }
}

impl Drop for Listening {
    fn drop(&mut self) {
        LISTENERS.fetch_sub(1, SeqCst);
    }
}

/// What raised the interrupt, and the exit code that it calls for.
pub fn reason() -> (Diagnostic, Exit) {
    match TIMED_OUT.get() {
        Some(timeout) if CTRL_C.get().is_none() && SIGNAL.get().is_none() => {
            let error = error!("run-timeout", seconds = timeout.as_secs_f64());
            (error.help(msg!("run-timeout-help")), Exit::Stopped)
        }
        _ => (error!("run-interrupted"), Exit::Interrupted),
    }
}

/// Ends the process because of the interrupt.
pub fn give_up() -> ! {
    let (error, exit) = reason();
    abandon(&error, exit)
}

/// Ends the process from any thread, and removes the outputs that it had begun.
pub fn abandon(error: &Diagnostic, exit: Exit) -> ! {
    static ENDING: AtomicBool = AtomicBool::new(false);
    drafts::remove_all();
    crate::repl::restore_terminal();
    // The watcher and the work that it interrupted can both get here. The first one speaks.
    if ENDING.swap(true, SeqCst) {
        thread::sleep(Duration::from_millis(500));
    } else {
        stderr::report([error]);
    }
    process::exit(code(exit).into())
}
