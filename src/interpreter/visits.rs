//! `with`, `ask` and `link`: what an actor does with others.

use super::machine::{Interpreter, Subject};
use super::trace::Note;
use crate::diagnostic::Span;
use crate::ir::{Action, Candidates, Expr, HowMany, Reach, Source, Visit};
use crate::state::WorldState;

impl Interpreter<'_, &mut WorldState> {
    /// Says whether the actor goes on.
    #[inline(never)]
    pub(super) fn visit(&mut self, visit: &Visit, span: &Span) -> bool {
        if let Some(partner) = self.nearby_partner(visit, span) {
            return match partner {
                Some(partner) => self.meet(partner, visit, span),
                None => self.meet_nobody(visit, span),
            };
        }
        let most = match &visit.how_many {
            HowMany::One => 1,
            HowMany::Each => usize::MAX,
            HowMany::UpTo(most) => self.agent_count(most, span),
        };
        let listing = self.list(&visit.candidates, span);
        let chosen = self.choose_some(&listing, most);
        if self.error.is_some() {
            return false;
        }
        if chosen.is_empty() {
            return self.meet_nobody(visit, span);
        }
        let shares_fuel = self.shares_fuel;
        self.shares_fuel |= !matches!(visit.how_many, HowMany::One);
        let goes_on = chosen.into_iter().all(|number| {
            if listing.refuels {
                self.fuel = self.state.limits.operations;
            }
            self.spend(1, span)
                && self.member(&listing, number).is_none_or(|other| self.meet(other, visit, span))
        });
        self.shares_fuel = shares_fuel;
        goes_on
    }

    /// The outcome of a `with` for any one agent here or within a radius, from an agent that is not free. That is
    /// drawn by tickets, as `eat` is.
    fn nearby_partner(&mut self, visit: &Visit, span: &Span) -> Option<Option<Subject>> {
        let Candidates { source: Source::Agents { kind, reach }, filter, ranking: None, .. } =
            &visit.candidates
        else {
            return None;
        };
        let radius = match reach {
            _ if visit.asks || !matches!(visit.how_many, HowMany::One) || self.is_free(self.subject) => {
                return None;
            }
            Reach::Here => 0,
            Reach::Within(radius) => self.radius(radius, span),
            Reach::At(_) | Reach::Adjacent | Reach::Anywhere | Reach::Linked | Reach::World => return None,
        };
        let search = self.search(filter, span);
        Some(self.any_agent(*kind, radius, search))
    }

    fn meet(&mut self, other: Subject, visit: &Visit, span: &Span) -> bool {
        self.note(span, other.agent.map_or(Note::MetCell(other.pos), |agent| Note::Met(Some(agent))));
        if visit.asks {
            return self.perform_as(other, &visit.body);
        }
        self.named.push(other);
        let goes_on = self.perform(&visit.body);
        self.named.pop();
        goes_on
    }

    fn meet_nobody(&mut self, visit: &Visit, span: &Span) -> bool {
        self.note(span, Note::Met(None));
        self.perform(&visit.otherwise)
    }

    /// Has `other` run a block, and says whether the actor goes on after it.
    pub(super) fn perform_as(&mut self, other: Subject, body: &[Action]) -> bool {
        let asker = std::mem::replace(&mut self.named[0], other);
        self.named.push(asker);
        self.subject = other;
        self.perform(body);
        self.named.pop();
        self.act_as(self.refreshed(asker));
        self.error.is_none() && asker.agent.is_none_or(|asker| self.body(asker).is_alive())
    }

    pub(super) fn link(&mut self, whom: &Candidates, joins: bool, span: &Span) {
        let Some(other) = self.any_of(whom, span).and_then(|other| other.agent) else { return };
        let changed =
            self.state.link(self.subject.agent.expect("only an agent's links compile"), other, joins);
        if self.check(changed, span) == Some(true) {
            self.note(span, Note::Linked { other, joins });
        }
    }

    pub(super) fn agent_count(&mut self, count: &Expr, span: &Span) -> usize {
        let wanted = self.value(count);
        super::agent_count(wanted).unwrap_or_else(|error| self.fail(error.at(span)) as usize)
    }
}
