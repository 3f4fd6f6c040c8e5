//! The calls between a behaviour's machine code and Rust.
#![allow(unsafe_code)]

use std::any::Any;

use super::{ARRAYS, Compiler, LOCALS, PARAMS, PROPERTIES};
use crate::agents::AgentRef;
use crate::diagnostic::Span;
use crate::interpreter::machine::Interpreter;
use crate::kernel::generated::scalar::Function;
use crate::state::WorldState;

pub type Actor<'a, 'b> = Interpreter<'a, &'b mut WorldState>;

/// What the code calls, with the values of its first two registers. It gives an `f64` or a `bool`.
pub trait Work<T>: Fn(&mut Actor, f64, f64) -> T + Send + Sync + 'static {}

impl<T, F: Fn(&mut Actor, f64, f64) -> T + Send + Sync + 'static> Work<T> for F {}

pub type Closures = Vec<Box<dyn Any + Send + Sync>>;

/// The addresses of a function and of its closure.
#[derive(Clone, Copy)]
pub struct Callee(pub usize, pub usize);

pub struct Native {
    function: Function,
    lengths: [usize; ARRAYS],
    _closures: Closures,
}

#[repr(C)]
struct Frame {
    arrays: [*mut f64; ARRAYS],
    actor: AgentRef,
}

struct Closure<F> {
    work: F,
    defines: Vec<Span>,
}

impl Actor<'_, '_> {
    #[inline(always)]
    fn arrays(&mut self, actor: AgentRef) -> [&mut [f64]; ARRAYS] {
        let (layers, mut arrays) = (&mut self.state.layers, <[&mut [f64]; ARRAYS]>::default());
        arrays[PROPERTIES] = layers.herds[actor.kind].properties_mut(actor.slot);
        (arrays[LOCALS], arrays[PARAMS]) = (&mut self.locals, &mut layers.params);
        arrays
    }
}

/// Code is written only for x86, and calls in the System V way on Windows too.
macro_rules! entry {
    ($convention:literal) => {
        /// Runs a closure for the code. If that `MOVES` arrays, it then tells the code where they are.
        extern $convention fn enter<T, F: Work<T>, const MOVES: bool>(
            this: &mut Actor,
            frame: &mut Frame,
            closure: &Closure<F>,
            first: f64,
            second: f64,
        ) -> T {
            let had_failed = this.error.is_some();
            let outcome = (closure.work)(this, first, second);
            if !had_failed && this.error.is_some() {
                closure.defines.iter().rev().for_each(|span| this.blame_use(span));
            }
            if MOVES {
                frame.arrays = this.arrays(frame.actor).map(<[f64]>::as_mut_ptr);
                // The code tells nobody when it sets a property.
                this.sights.forget_properties_of(frame.actor);
            }
            debug_assert_eq!(frame.arrays, this.arrays(frame.actor).map(<[f64]>::as_mut_ptr));
            outcome
        }
    };
}
#[cfg(target_arch = "x86_64")]
entry!("sysv64");
#[cfg(not(target_arch = "x86_64"))]
entry!("C");

impl Compiler {
    fn keep<T, F: Work<T>, const MOVES: bool>(&mut self, work: F) -> Callee {
        self.closures.push(Box::new(Closure { work, defines: self.defines.clone() }));
        let closure = std::ptr::from_ref(&*self.closures[self.closures.len() - 1]);
        Callee((enter::<T, F, MOVES> as *const ()).expose_provenance(), closure.expose_provenance())
    }

    /// For `work` that may do anything.
    pub(super) fn callee<T>(&mut self, work: impl Work<T>) -> Callee {
        self.keep::<T, _, true>(work)
    }

    pub(super) fn call<T>(&mut self, work: impl Work<T>) {
        let Callee(function, closure) = self.callee(work);
        self.writer.call(function, closure);
    }

    /// A quicker call, for `work` that sets no `let` and adds no agent, and so moves no array. The code's safety rests on that,
    /// and debug builds check it.
    pub(super) fn call_in_place<T>(&mut self, work: impl Work<T>) {
        let Callee(function, closure) = self.keep::<T, _, false>(work);
        self.writer.call(function, closure);
    }

    pub(super) fn finish(self) -> Option<Native> {
        let function = self.writer.finish()?;
        Some(Native { lengths: function.lengths[..].try_into().ok()?, function, _closures: self.closures })
    }
}

impl Native {
    /// Takes the turn of `actor`, which has begun.
    #[inline(always)]
    pub fn run(&self, this: &mut Actor, actor: AgentRef) {
        if this.locals.len() < self.lengths[LOCALS] {
            this.set_local(self.lengths[LOCALS] - 1, 0.0);
        }
        let arrays = this.arrays(actor);
        assert!(arrays.iter().zip(self.lengths).all(|(array, length)| array.len() >= length));
        let mut frame = Frame { arrays: arrays.map(<[f64]>::as_mut_ptr), actor };
        // SAFETY: the arrays are long enough, none shrinks during a turn, and `enter` follows those that move. The code calls only
        // `enter`, with these two and a closure of the right type, which `self` keeps.
        unsafe { self.function.run(std::ptr::from_mut(this).cast(), (&raw mut frame).cast()) }
    }
}
