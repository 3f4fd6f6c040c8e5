//! Runs the library's work inside an interpreter: without the GIL, within a memory limit, and answering Ctrl-C.
//!
//! Python runs signal handlers only when its main thread asks for them. So long work goes to a helper thread while
//! the caller waits and asks, and brief work, for which that would cost too much, asks as it polls its interrupt.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError, TryRecvError};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use lifescript::internal::diagnostic::{Diagnostic, Style};
use lifescript::internal::error::{CommandError, RunError};
use lifescript::internal::limits::{Interrupt, Limits};
use lifescript::internal::world::Settings;
use lifescript::internal::{embedding, memory, parallel};
use pyo3::exceptions::{PyKeyboardInterrupt, PyRuntimeError, PyUserWarning};
use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

pyo3::import_exception!(lifescript._error, Error);

/// How often Python is asked for signals. Each time may mean waiting for the GIL.
const SIGNAL_PERIOD: Duration = Duration::from_millis(50);
/// How long a caller stays awake for the helper thread, since waking it would take longer than a small step.
/// It never yields, which on a busy machine would cost it a whole time slice for each step.
const SPIN: Duration = Duration::from_micros(50);

/// What the process held, apart from the world at work, when a call on a world with a limit of its own began.
static HELD_BY_OTHERS: AtomicU64 = AtomicU64::new(0);

thread_local! {
    /// While this thread does brief work, when it last asked for signals.
    static LAST_ASKED: Cell<Option<Instant>> = const { Cell::new(None) };
    /// What a signal handler raised meanwhile.
    static RAISED: Cell<Option<PyErr>> = const { Cell::new(None) };
    /// The helper thread, with the process that started it.
    static HELPER: RefCell<Option<(u32, Rc<ThreadPool>)>> = const { RefCell::new(None) };
}

/// The limits and the printed lines of a world and its copies, or of a sweep.
#[derive(Clone)]
pub struct Runtime {
    pub settings: Settings,
    /// The limit that the user gave.
    pub max_memory: Option<u64>,
    printed: Arc<Mutex<Vec<String>>>,
    /// Whether the interrupt was raised because the process held far more than the limit.
    was_short: Arc<AtomicBool>,
}

impl Runtime {
    pub fn new(max_memory: Option<u64>) -> Self {
        let (usual, half) = (Limits::default(), embedding::default_limit());
        // An allocation that the system refuses ends the process, so no limit is above what the machine has.
        let memory =
            max_memory.or(half).unwrap_or(usual.memory.bytes()).min(half.map_or(u64::MAX, |half| 2 * half));
        // The default limit protects the interpreter, so all the worlds share it.
        let memory_in_use = match max_memory {
            Some(_) => || memory::in_use().saturating_sub(HELD_BY_OTHERS.load(Relaxed)),
            None => memory::in_use,
        };
        let limits = Limits { memory_in_use, ..Limits::with_memory(memory) };
        let was_short = Arc::new(AtomicBool::new(false));
        let (bounds, shortage) = (limits.clone(), was_short.clone());
        let interrupt = Interrupt::asking(move || is_short(&bounds, &shortage) || has_signal());
        let printed = Arc::new(Mutex::new(Vec::new()));
        let lines = printed.clone();
        let settings = Settings {
            limits: Limits { interrupt, ..limits },
            printer: Some(Arc::new(move |line| {
                lines.lock().unwrap_or_else(PoisonError::into_inner).push(line.to_owned())
            })),
            ..Settings::default()
        };
        let runtime = Self { settings, max_memory, printed, was_short };
        runtime.count_from(|| 0);
        runtime
    }

    /// Has a limit that the user gave count the `own` bytes of its world, and all that is taken from now on.
    pub fn count_from(&self, own: impl FnOnce() -> u64) {
        if self.max_memory.is_some() {
            HELD_BY_OTHERS.store(memory::in_use().saturating_sub(own()), Relaxed);
        }
    }

    /// Does `work` on this thread. It must run no hook, since those need a large stack.
    pub fn brief<T: Send>(
        &self,
        py: Python,
        work: impl FnOnce() -> Result<T, CommandError> + Send,
    ) -> PyResult<T> {
        let outer = LAST_ASKED.replace(Some(Instant::now()));
        let outcome = py.detach(work);
        LAST_ASKED.set(outer);
        self.conclude(outcome, RAISED.take())
    }

    pub fn long<T: Send>(
        &self,
        py: Python,
        work: impl FnOnce() -> Result<T, CommandError> + Send,
    ) -> PyResult<T> {
        self.watched(py, work, |_| Ok(()))
    }

    /// Does `work` on the helper thread, and calls `meanwhile` now and then.
    pub fn watched<T: Send>(
        &self,
        py: Python,
        work: impl FnOnce() -> Result<T, CommandError> + Send,
        mut meanwhile: impl FnMut(Python) -> PyResult<()> + Send,
    ) -> PyResult<T> {
        let mut attend = |py: Python| self.print(py).and_then(|()| meanwhile(py));
        let (outcome, raised) = py.detach(|| {
            let ((deliver, delivered), mut raised) = (mpsc::sync_channel(1), None);
            let outcome = helper()?.in_place_scope(|scope| {
                scope.spawn(move |_| _ = deliver.send(work()));
                wait(&delivered, || {
                    raised = raised
                        .take()
                        .or_else(|| Python::attach(|py| py.check_signals().and_then(|()| attend(py))).err());
                    if raised.is_some() || is_short(&self.settings.limits, &self.was_short) {
                        self.settings.limits.interrupt.raise();
                    }
                })
            });
            PyResult::Ok((outcome.expect("the scope passes a panic on"), raised))
        })?;
        let raised = raised.or(attend(py).err());
        self.conclude(outcome, raised)
    }

    /// Hands what the hooks printed to Python, whose `sys.stdout` may be a notebook.
    fn print(&self, py: Python) -> PyResult<()> {
        let lines = std::mem::take(&mut *self.printed.lock().unwrap_or_else(PoisonError::into_inner));
        if !lines.is_empty() {
            py.import("builtins")?.call_method1("print", (lines.join("\n"),))?;
        }
        Ok(())
    }

    fn conclude<T>(&self, outcome: Result<T, CommandError>, raised: Option<PyErr>) -> PyResult<T> {
        let was_short = self.was_short.swap(false, Relaxed);
        if outcome.is_err() || raised.is_some() || was_short {
            self.settings.limits.interrupt.clear();
        }
        match (outcome, raised) {
            (_, Some(raised)) => Err(raised),
            (Ok(value), None) => Ok(value),
            (Err(CommandError::Refused(errors)), None) => Err(error(&errors)),
            (Err(CommandError::Run(RunError::Failed(failure))), None) => Err(error(&[failure])),
            (Err(CommandError::Run(RunError::Interrupted)), None) if was_short => {
                Err(error(&[embedding::past_memory_limit()]))
            }
            // Copies share their interrupt, so Ctrl-C in the main thread stops them too.
            (Err(CommandError::Run(RunError::Interrupted)), None) => Err(PyKeyboardInterrupt::new_err(())),
        }
    }
}

/// Whether far more is held than the limit, which is noted in `noted`.
fn is_short(limits: &Limits, noted: &AtomicBool) -> bool {
    let is_short = memory::is_far_past(limits);
    if is_short {
        noted.store(true, Relaxed);
    }
    is_short
}

fn has_signal() -> bool {
    if LAST_ASKED.get().is_none_or(|last| last.elapsed() < SIGNAL_PERIOD) {
        return false;
    }
    let raised = Python::attach(|py| py.check_signals()).err();
    let has_signal = raised.is_some();
    LAST_ASKED.set((!has_signal).then(Instant::now));
    RAISED.set(raised);
    has_signal
}

/// This thread's helper. A process that was forked has lost its parent's.
fn helper() -> PyResult<Rc<ThreadPool>> {
    HELPER.with_borrow_mut(|helper| match helper {
        Some((process, pool)) if *process == std::process::id() => Ok(pool.clone()),
        _ => {
            let builder = ThreadPoolBuilder::new().num_threads(1).stack_size(parallel::STACK);
            let pool = Rc::new(builder.build().map_err(|error| PyRuntimeError::new_err(error.to_string()))?);
            std::mem::forget(helper.replace((std::process::id(), pool.clone())));
            Ok(pool)
        }
    })
}

/// What is delivered, unless its sender panics.
fn wait<T>(delivered: &mpsc::Receiver<T>, mut meanwhile: impl FnMut()) -> Option<T> {
    let start = Instant::now();
    while start.elapsed() < SPIN {
        match delivered.try_recv() {
            Err(TryRecvError::Empty) => std::hint::spin_loop(),
            outcome => return outcome.ok(),
        }
    }
    loop {
        match delivered.recv_timeout(SIGNAL_PERIOD) {
            Err(RecvTimeoutError::Timeout) => meanwhile(),
            outcome => return outcome.ok(),
        }
    }
}

/// The words that the command line would print.
pub fn rendered<'a>(diagnostics: impl IntoIterator<Item = &'a Diagnostic>) -> String {
    let style = Style { lang: embedding::lang(), ..Style::default() };
    let texts: Vec<_> = diagnostics.into_iter().map(|diagnostic| diagnostic.render(style)).collect();
    texts.join("\n").trim_end().to_owned()
}

/// A `lifescript.Error`.
pub fn error(diagnostics: &[Diagnostic]) -> PyErr {
    Error::new_err(rendered(diagnostics))
}

/// Warns at the line that called the Python function that called this.
pub fn warn(py: Python, warnings: &[Diagnostic]) -> PyResult<()> {
    warnings.iter().try_for_each(|warning| {
        let arguments = (rendered([warning]), py.get_type::<PyUserWarning>(), 2);
        py.import("warnings")?.call_method1("warn", arguments).map(drop)
    })
}
