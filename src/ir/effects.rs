//! What a piece of code may read and write. Whatever needs to know, such as a fast path that reorders work or a
//! table that depends on a parameter, asks here.

use std::collections::BTreeSet;

use super::action::{Action, ActionKind, Target};
use super::candidates::{Birthplace, Candidates, Digest, Reach, Sense, Source};
use super::expr::{Expr, Neighbours, Population, Question};
use super::list::{Binding, List, Slot, Store};
use super::world_part::WorldPart;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Effects {
    pub reads: BTreeSet<WorldPart>,
    pub writes: BTreeSet<WorldPart>,
}

impl Effects {
    pub fn of_expressions<'a>(expressions: impl IntoIterator<Item = &'a Expr>) -> Self {
        let mut effects = Self::default();
        expressions.into_iter().for_each(|expr| effects.add_expression(expr));
        effects
    }

    pub fn of_actions(actions: &[Action]) -> Self {
        let mut effects = Self::default();
        effects.add_actions(actions);
        effects
    }

    /// The effects of one action, without those of the actions in its blocks.
    pub fn of_action_alone(action: &Action) -> Self {
        let mut effects = Self::default();
        effects.add_action_alone(&action.kind);
        effects
    }

    pub fn reads(&self, part: WorldPart) -> bool {
        self.reads.contains(&part)
    }

    pub fn writes(&self, part: WorldPart) -> bool {
        self.writes.contains(&part)
    }

    /// Whether an agent of `kind` that runs this code neither sees nor changes another of its kind.
    pub fn ignores_own_kind(&self, kind: usize) -> bool {
        [WorldPart::Agents(kind), WorldPart::AllAgents]
            .iter()
            .all(|&part| !self.reads(part) && !self.writes(part))
    }

    /// Whether this code, run by agents of the kind `acting`, may write a property of an agent of `kind`, even a newborn.
    pub fn may_change(&self, acting: usize, kind: usize, property: usize) -> bool {
        use WorldPart::{Agents, AllAgents, NextId, Property};
        self.writes(Agents(kind))
            || self.writes(AllAgents)
            || acting == kind && (self.writes(Property(property)) || self.writes(NextId))
    }

    pub fn add_expression(&mut self, expr: &Expr) {
        expr.walk(&mut |node| self.add_node(node));
    }

    pub fn add_actions(&mut self, actions: &[Action]) {
        Action::walk(actions, &mut |action| self.add_action_alone(&action.kind));
    }

    fn add_node(&mut self, node: &Expr) {
        self.reads.insert(match *node {
            Expr::Param(param) => WorldPart::Param(param),
            Expr::Local(local) => WorldPart::Local(local),
            Expr::Figure(figure) => WorldPart::Figure(figure),
            Expr::Property(property) => WorldPart::Property(property),
            Expr::Field(field) => WorldPart::Field(field),
            Expr::Cell(_) => WorldPart::Cells,
            Expr::Global(_) => WorldPart::Globals,
            Expr::Sense(Sense::Vacant) => WorldPart::AllAgents,
            Expr::Sense(Sense::Linked) => WorldPart::Links,
            Expr::Position(_)
            | Expr::Sense(
                Sense::Point(_) | Sense::Heading | Sense::Way(_) | Sense::Distance | Sense::Identity,
            ) => WorldPart::Body,
            Expr::Step => WorldPart::Step,
            Expr::Changed => WorldPart::Changed,
            Expr::Draw(_) => WorldPart::Draws,
            Expr::Query(ref query) => {
                // A `where` gives each candidate random numbers of its own, from a key that it draws.
                self.reads.extend(query.filter.as_ref().map(|_| WorldPart::Draws));
                return self.add_question(&query.question);
            }
            Expr::Const(_)
            | Expr::Unary(_)
            | Expr::Binary(_)
            | Expr::If(_)
            | Expr::Between(_)
            | Expr::Among(_) => return,
        });
    }

    /// The locals among what it reads.
    pub fn locals_read(&self) -> impl Iterator<Item = usize> {
        self.reads
            .iter()
            .filter_map(|part| if let WorldPart::Local(local) = part { Some(*local) } else { None })
    }

    fn add_question(&mut self, question: &Question) {
        use WorldPart::{Agents, Body, Cells, Draws, Field, Local};
        match *question {
            Question::Neighbours(Neighbours::InStates(_)) => self.reads.extend([Cells, Body]),
            Question::Neighbours(Neighbours::Sum(field) | Neighbours::Mean(field)) => {
                self.reads.extend([Field(field), Body])
            }
            Question::Neighbours(Neighbours::OfKind(kind)) | Question::Here(kind) | Question::Gap(kind) => {
                self.reads.extend([Agents(kind), Body])
            }
            Question::Eat(kind) => {
                self.reads.extend([Agents(kind), Body, Draws]);
                self.writes.insert(Agents(kind));
            }
            Question::Distance(_)
            | Question::Ahead { .. }
            | Question::CanMove(_)
            | Question::Direction(_)
            | Question::Raster(_) => self.reads.extend([Body]),
            Question::Total(ref total) => self.reads.extend([match total.over {
                Population::Cells(_) => Cells,
                Population::Kind(kind) => Agents(kind),
            }]),
            Question::EarlierTotal { ref captures, .. } => {
                self.reads.insert(Draws);
                self.add_bindings(captures);
            }
            Question::Defined { ref arguments, .. } => self.add_bindings(arguments),
            Question::Survey(ref survey) => {
                self.reads.extend((survey.digest == Digest::Pick).then_some(Draws));
                self.add_candidates(&survey.over);
            }
            Question::List(List::Stored { store, first, values }) => {
                self.reads.extend(stored(store, first, values))
            }
            Question::List(List::Made { local, .. }) => self.writes.extend([Local(local)]),
            Question::Living { kind, .. } => self.reads.extend([Agents(kind)]),
            // The first two only change the subject. The `with` that names a partner accounts for it.
            Question::At { .. }
            | Question::Of { .. }
            | Question::List(List::Written { .. } | List::Data(_) | List::Item { .. } | List::Same { .. })
            | Question::NoValue
            | Question::HasValue(_) => {}
        }
    }

    fn add_bindings(&mut self, bindings: &[Binding]) {
        self.writes.extend(bindings.iter().flat_map(|bound| stored(Store::Locals, bound.local, bound.width)));
    }

    fn add_candidates(&mut self, candidates: &Candidates) {
        use WorldPart::{Agents, Body, Links, Local};
        self.reads.extend(candidates.kind().map(Agents));
        match candidates.source {
            Source::Agents { reach: Reach::Linked, .. } => self.reads.extend([Body, Links]),
            Source::Agents { .. } | Source::Cells(_) | Source::Named(..) | Source::Remembered { .. } => {
                self.reads.extend([Body])
            }
            Source::Numbers { local, .. } => self.writes.extend([Local(local)]),
        }
    }

    fn add_action_alone(&mut self, action: &ActionKind) {
        use WorldPart::{Agents, AllAgents, Body, Cells, Draws, Field, Life, Local, NextId, Property};
        action.expressions().into_iter().for_each(|expr| self.add_expression(expr));
        match action {
            ActionKind::Assign { target, operator, .. } => {
                let part = match *target {
                    Target::Local(local) => Local(local),
                    Target::NextValue(_) => Local(0),
                    Target::Property(property) => Property(property),
                    Target::Partner { kind, .. } => Agents(kind),
                    Target::Field(field) => Field(field),
                    Target::Cell => Cells,
                };
                self.reads.extend(operator.map(|_| part));
                self.writes.insert(part);
            }
            ActionKind::MoveRandom { .. } => {
                self.reads.extend([Body, Draws]);
                self.writes.insert(Body);
            }
            ActionKind::Store { place, operator, .. } => {
                let parts = match (place.slot, place.owner) {
                    (Slot::In { store: Store::Properties, .. }, Some((_, Some(kind)))) => vec![Agents(kind)],
                    (Slot::In { store, first, values }, _) => stored(store, first, values),
                    (Slot::Field(field), _) => vec![Field(field)],
                    (Slot::Cell, _) => vec![Cells],
                };
                self.reads.extend(parts.iter().filter(|_| operator.is_some()));
                self.writes.extend(parts);
            }
            ActionKind::For { local, .. } => self.writes.extend([Local(*local)]),
            ActionKind::Visit(visit) => {
                self.reads.insert(Draws);
                self.add_candidates(&visit.candidates);
                // What its block does to a body or a property, it does to another's.
                self.writes.extend(visit.candidates.kind().filter(|_| visit.asks).map(Agents));
            }
            // The initial values of the newborn's properties can count any kind.
            ActionKind::Birth(birth) => {
                if let Birthplace::Among(candidates) = &birth.place {
                    self.add_candidates(candidates);
                }
                let halved = birth.halved.iter().flatten().copied().map(Property);
                self.reads.extend(halved.clone().chain([AllAgents, Body, Draws]));
                self.writes.extend(halved.chain([Agents(birth.kind), NextId]));
            }
            // The copy first acts in the next step, so adding it changes nobody else's turn.
            ActionKind::Split(halved) => {
                let halved = halved.iter().copied().map(Property);
                self.reads.extend(halved.clone());
                self.writes.extend(halved.chain([NextId]));
            }
            ActionKind::Die => self.writes.extend([Life]),
            ActionKind::Call(call) => {
                call.candidates().into_iter().for_each(|candidates| self.add_candidates(candidates));
                let [reads, writes] = call.effects();
                self.reads.extend(reads);
                self.writes.extend(writes);
            }
            ActionKind::If { .. }
            | ActionKind::Repeat { .. }
            | ActionKind::While { .. }
            | ActionKind::Defined(_)
            | ActionKind::Evaluate(_) => {}
        }
    }
}

fn stored(store: Store, first: usize, values: usize) -> Vec<WorldPart> {
    match store {
        Store::Locals => (first..first + values).map(WorldPart::Local).collect(),
        Store::Properties => (first..first + values).map(WorldPart::Property).collect(),
        Store::Globals => vec![WorldPart::Globals],
    }
}
