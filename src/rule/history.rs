//! `Super` rules, and `History` rules, which are their first seven states. Odd states are alive, and even ones dead.
//!
//! A base rule of two states says whether a cell thrives. The rest says which live or dead state it then takes.

use crate::space::State;

pub const HISTORY_STATES: usize = 7;

const DEAD: State = 0;
const ALIVE: State = 1;
pub const MARKED_ALIVE: State = 3;
const MARKED_DEAD: State = 4;
const START_ALIVE: State = 5;
pub const BOUNDARY: State = 6;
pub const ERASER_ALIVE: State = 7;
const ERASER_DEAD: State = 8;
const SECOND_ALIVE: State = 9;
const THIRD_ALIVE: State = 11;
/// The first of the live states that leave no trail.
pub const TRACELESS: State = 13;
const VANISHING: State = 14;
const REMOVABLE: State = 16;
const CYCLING: [State; 3] = [18, 20, 22];
const HIDDEN: State = 24;

pub fn is_alive(state: State) -> bool {
    state % 2 == 1
}

/// What a cell in `state` becomes when the base rule leaves it dead.
pub fn remains(state: State) -> State {
    match state {
        START_ALIVE => MARKED_DEAD,
        VANISHING => DEAD,
        _ if !is_alive(state) => state,
        TRACELESS.. => DEAD,
        _ => state + 1,
    }
}

/// What a cell in `state` becomes beside a boundary, whatever the base rule says.
pub fn beside_boundary(state: State) -> Option<State> {
    match state {
        ERASER_ALIVE | ERASER_DEAD | TRACELESS.. => Some(DEAD),
        _ => is_alive(state).then(|| remains(state)),
    }
}

/// What a label turns into beside `neighbour`, unless a cell is born on it.
pub fn relabelled(label: State, neighbour: State) -> Option<State> {
    match label {
        REMOVABLE if is_alive(neighbour) || neighbour == VANISHING => Some(VANISHING),
        HIDDEN if is_alive(neighbour) || neighbour == VANISHING || neighbour == CYCLING[0] => {
            Some(CYCLING[0])
        }
        _ => {
            let place = CYCLING.iter().position(|&cycling| cycling == label)?;
            (neighbour == CYCLING[(place + 2) % 3]).then_some(neighbour)
        }
    }
}

/// The live neighbours of a dead cell, as far as they decide the state that it is born in.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Parents {
    None,
    All(State),
    /// Marked cells, and traceless ones of this one state.
    MarkedAnd(State),
    /// Erasers, and cells of this one state with a trail of its own.
    ErasersAnd(State),
    /// Several states, none of which leaves a trail.
    Traceless,
    Mixed,
}

impl Parents {
    fn with(self, parent: State) -> Self {
        let is_traceless = |state| state == ERASER_ALIVE || state >= TRACELESS;
        match self {
            _ if parent == ALIVE || parent == START_ALIVE => Self::Mixed,
            Self::None => Self::All(parent),
            Self::All(state) => match (state.min(parent), state.max(parent)) {
                (low, high) if low == high => self,
                (MARKED_ALIVE, high @ TRACELESS..) => Self::MarkedAnd(high),
                (ERASER_ALIVE, high @ (SECOND_ALIVE | THIRD_ALIVE)) => Self::ErasersAnd(high),
                (low, high) if is_traceless(low) && is_traceless(high) => Self::Traceless,
                _ => Self::Mixed,
            },
            Self::MarkedAnd(state) if parent == state || parent == MARKED_ALIVE => self,
            Self::ErasersAnd(state) if parent == state || parent == ERASER_ALIVE => self,
            Self::Traceless if is_traceless(parent) => self,
            _ => Self::Mixed,
        }
    }

    fn child(self) -> State {
        match self {
            Self::None | Self::Mixed | Self::All(MARKED_ALIVE) => ALIVE,
            Self::Traceless | Self::All(ERASER_ALIVE) => TRACELESS,
            Self::All(state) | Self::MarkedAnd(state) | Self::ErasersAnd(state) => state,
        }
    }
}

/// The state that a cell in `state` thrives in, unless its parents decide that.
pub fn thriving(state: State) -> Option<State> {
    match state {
        MARKED_DEAD => Some(MARKED_ALIVE),
        ERASER_DEAD => Some(ERASER_ALIVE),
        _ => is_alive(state).then_some(state),
    }
}

/// What counts of a cell, and of the neighbours that have been read so far.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Cell {
    /// Its next state if the base rule leaves it dead.
    remains: State,
    /// The same if it thrives; `None` leaves that to the parents.
    thriving: Option<State>,
    parents: Parents,
    /// `None` once its next state is decided.
    own: Option<State>,
}

impl Cell {
    pub fn new(own: State) -> Self {
        if own == BOUNDARY {
            return Self::decided(own);
        }
        Self { remains: remains(own), thriving: thriving(own), parents: Parents::None, own: Some(own) }
    }

    fn decided(next: State) -> Self {
        Self { remains: next, thriving: Some(next), parents: Parents::None, own: None }
    }

    pub fn read(self, neighbour: State) -> Self {
        let Some(own) = self.own else { return self };
        if neighbour == BOUNDARY
            && let Some(next) = beside_boundary(own)
        {
            return Self::decided(next);
        }
        let is_parent = is_alive(neighbour) && self.thriving.is_none();
        Self {
            parents: if is_parent { self.parents.with(neighbour) } else { self.parents },
            remains: relabelled(own, neighbour).unwrap_or(self.remains),
            ..self
        }
    }

    /// Its next state, once every neighbour is read.
    pub fn next(self, thrives: bool) -> State {
        if thrives { self.thriving.unwrap_or(self.parents.child()) } else { self.remains }
    }
}
