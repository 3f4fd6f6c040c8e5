//! A record of what happened in one step, from which `why` is answered.

use super::{Scene, Target};
use crate::agents::AgentRef;
use crate::diagnostic::Span;
use crate::space::{Pos, State};

/// More notes than this for one step are dropped: a `repeat` can make millions.
const MOST_NOTES: usize = 1 << 21;

#[derive(Clone, Debug, Default)]
pub struct Trace {
    /// The cell asked about.
    pub watched: Pos,
    /// What every agent did, in order.
    pub notes: Vec<Traced>,
    /// The watched cell and then its neighbours, as its rule saw them.
    pub seen: Vec<State>,
    /// The lines of a `cells` block that were tried on it, in order.
    pub trials: Vec<LineTrial>,
}

#[derive(Clone, Debug)]
pub struct Traced {
    pub actor: AgentRef,
    pub span: Span,
    pub note: Note,
}

#[derive(Clone, Copy, Debug)]
pub enum Note {
    Condition(bool),
    Set {
        target: Target,
        old: f64,
        new: f64,
    },
    /// A property of an agent that a `with` named.
    SetOther {
        agent: AgentRef,
        property: usize,
        old: f64,
        new: f64,
    },
    Moved {
        from: Pos,
        to: Pos,
    },
    Faced([i8; 3]),
    Ate(AgentRef),
    /// The outcome of a `with`.
    Met(Option<AgentRef>),
    Bore(AgentRef),
    Became(AgentRef),
    Died,
}

/// A line whose state matched the watched cell.
#[derive(Clone, Debug)]
pub struct LineTrial {
    pub span: Span,
    pub condition_holds: bool,
    /// The chance, and the number drawn against it.
    pub toss: Option<(f64, f64)>,
    /// The next state, if the line fired.
    pub fired: Option<State>,
}

impl Scene {
    #[inline(always)]
    pub(super) fn note(&mut self, span: &Span, note: Note) {
        if self.trace.is_some() {
            self.keep_note(span, note);
        }
    }

    #[cold]
    fn keep_note(&mut self, span: &Span, note: Note) {
        let (Some(trace), Some(actor)) = (&mut self.trace, self.named[0].agent) else { return };
        let note = match note {
            Note::Set { target: Target::Partner { agent, property }, old, new } => {
                self.named[agent].agent.map_or(note, |agent| Note::SetOther { agent, property, old, new })
            }
            _ => note,
        };
        if trace.notes.len() < MOST_NOTES {
            trace.notes.push(Traced { actor, span: span.clone(), note });
        }
    }

    /// Notes the neighbourhood of the watched cell as it is now.
    pub fn note_surroundings(&mut self) {
        let Some(centre) = self.trace.as_ref().map(|trace| trace.watched) else { return };
        let offsets = [Pos::ORIGIN].iter().chain(self.program.geometry.offsets());
        let seen = offsets.map(|&offset| self.cell(centre + offset)).collect();
        if let Some(trace) = &mut self.trace {
            trace.seen = seen;
        }
    }
}
