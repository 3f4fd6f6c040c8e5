//! The hook call in progress on this thread.
//!
//! rhai's functions cannot borrow, so the world is moved here for the length of a call. The `world` and the
//! agents that a script holds are then plain handles, and one engine serves every thread.

use std::cell::Cell;
use std::sync::Arc;

use rhai::{Dynamic, EvalAltResult, Position};

use super::chains::Chains;
use super::constants::Values;
use crate::diagnostic::Result;
use crate::error::RunError;
use crate::limits::byte_size;
use crate::model::Param;
use crate::random::Draws;
use crate::state::WorldState;
use crate::world::Printer;

/// The operations that a script gets beyond its limit: see [`Call::tick`].
const GRACE: u64 = 100;

/// What a script can name, beyond the kinds and fields that the world knows.
#[derive(Default)]
pub struct Names {
    pub params: Vec<Param>,
    pub states: Vec<Option<String>>,
    pub recorded: Vec<String>,
}

/// What a function gives back to rhai.
pub type Answer<T> = Result<T, Box<EvalAltResult>>;

pub struct Call {
    pub world: Box<WorldState>,
    /// Where the script's next random number comes from.
    pub draws: Draws,
    pub names: Arc<Names>,
    pub constants: Values,
    pub chains: Arc<Chains>,
    pub printer: Option<Printer>,
    /// Uses of a variable so far.
    pub lookups: u64,
    operations: u64,
    /// The most memory that the whole process may hold during this call.
    most_bytes: u64,
}

thread_local! {
    static CURRENT: Cell<Option<Box<Call>>> = const { Cell::new(None) };
    /// Holds the place of a world that is lent.
    static SPARE: Cell<Option<Box<WorldState>>> = const { Cell::new(None) };
}

impl Call {
    /// Runs a script on `world`.
    pub fn lend<T>(
        world: &mut WorldState,
        draws: &mut Draws,
        names: &Arc<Names>,
        (constants, chains): (Values, Arc<Chains>),
        printer: Option<&Printer>,
        script: impl FnOnce() -> T,
    ) -> Result<T> {
        let mut lent = SPARE.take().map_or_else(|| WorldState::placeholder().map(Box::new), Ok)?;
        std::mem::swap(world, &mut lent);
        // One operation can triple what a script holds before the next check sees it.
        let in_use = (lent.limits.memory_in_use)();
        let most_bytes = in_use + lent.limits.memory.bytes().saturating_sub(in_use) / 3;
        let (names, printer) = (names.clone(), printer.cloned());
        let call = Self {
            world: lent,
            draws: draws.clone(),
            names,
            constants,
            chains,
            printer,
            lookups: 0,
            operations: 0,
            most_bytes,
        };
        let outer = CURRENT.replace(Some(Box::new(call)));
        let outcome = script();
        if let Some(mut call) = CURRENT.replace(outer) {
            std::mem::swap(world, &mut call.world);
            *draws = call.draws;
            SPARE.set(Some(call.world));
        }
        Ok(outcome)
    }

    /// Does some work on the call in progress.
    #[inline]
    pub fn with<T>(work: impl FnOnce(&mut Self) -> Result<T, RunError>) -> Answer<T> {
        // It is taken out meanwhile, in case a thread pool runs another world's hook inside `work`.
        let outcome = CURRENT.take().ok_or(RunError::Interrupted).and_then(|mut call| {
            let outcome = work(&mut call);
            CURRENT.set(Some(call));
            outcome
        });
        outcome.map_err(|error| EvalAltResult::ErrorRuntime(Dynamic::from(error), Position::NONE).into())
    }

    /// Counts work against the limits, and answers Ctrl-C.
    #[inline]
    pub fn spend(&mut self, operations: usize) -> Result<(), RunError> {
        self.operations = self.operations.saturating_add(operations as u64);
        self.check(0)
    }

    /// Counts one of rhai's own operations. No script can catch a failure here, but rhai forgets its place. So
    /// the script gets a little longer, to reach a variable and fail there.
    #[inline]
    pub fn tick(&mut self) -> Result<(), RunError> {
        self.operations = self.operations.saturating_add(1);
        self.check(GRACE)
    }

    #[inline]
    fn check(&self, grace: u64) -> Result<(), RunError> {
        let limits = &self.world.limits;
        limits.interrupt.check()?;
        if self.operations > limits.operations.saturating_add(grace) {
            let error = error!("hooks-too-much-work", limit = limits.operations);
            return Err(error.help(msg!("hooks-too-much-work-help")).into());
        }
        self.reserve(0)
    }

    /// Refuses to go on if the script has no room for so many more bytes.
    #[inline]
    pub fn reserve(&self, bytes: u64) -> Result<(), RunError> {
        let limits = &self.world.limits;
        if (limits.memory_in_use)().saturating_add(bytes) <= self.most_bytes {
            return Ok(());
        }
        let error = error!("hooks-memory", limit = byte_size(limits.memory.bytes().into()));
        Err(error.help(msg!("common-memory-help")).into())
    }
}
