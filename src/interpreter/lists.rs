//! Evaluates lists, and the assignments that can write one.
//!
//! A list is never a value of its own: those of its items that are wanted are pushed on a stack.

use std::ops::Range;

use super::machine::{Access, Interpreter, Subject};
use super::trace::Note;
use crate::diagnostic::Span;
use crate::error::RunError;
use crate::ir::{Binary, Binding, Expr, Index, List, Place, Question, Slot, Store, Target};
use crate::random::Key;
use crate::space::State;
use crate::state::WorldState;

impl<S: Access> Interpreter<'_, S> {
    /// The `width` values of an expression about the whole world.
    pub fn evaluate_all(&mut self, expr: &Expr, width: usize, key: Key) -> Result<Vec<f64>, RunError> {
        self.begin(Subject::default(), key.draws());
        self.push_values(expr, 0..width);
        let values = std::mem::take(&mut self.stack);
        self.end().map(|()| values)
    }

    /// Pushes these values of a list, or the one value of any other expression.
    pub(super) fn push_values(&mut self, expr: &Expr, wanted: Range<usize>) {
        match expr {
            Expr::If(parts) => {
                let branch = if self.holds(&parts[0]) { &parts[1] } else { &parts[2] };
                self.push_values(branch, wanted);
            }
            Expr::Query(query) if let Question::List(list) = &query.question => {
                self.push_items(list, wanted, &query.span)
            }
            Expr::Query(query) if let Question::Of { agent, value } = &query.question => {
                self.as_named(*agent, |this| this.push_values(value, wanted))
            }
            Expr::Query(query) if let Question::Defined { arguments, body } = &query.question => {
                self.bind(arguments);
                self.in_define(&query.span, |this| this.push_values(body, wanted));
            }
            one => {
                let value = self.value(one);
                self.stack.push(value);
            }
        }
    }

    /// The value of an item of a list, or of a comparison of lists.
    pub(super) fn list_value(&mut self, list: &List, span: &Span) -> f64 {
        self.push_items(list, 0..1, span);
        self.stack.pop().unwrap_or_default()
    }

    fn push_items(&mut self, list: &List, wanted: Range<usize>, span: &Span) {
        // The items that hold the wanted values, each with its own part of them.
        let pieces = |width: usize| {
            let Range { start, end } = wanted;
            (start / width..end.div_ceil(width))
                .map(move |item| (item, start.saturating_sub(item * width)..(end - item * width).min(width)))
        };
        match list {
            List::Stored { store, first, .. } => {
                let values = match store {
                    Store::Locals => &self.locals[..],
                    Store::Globals => &self.state.layers.globals[..],
                    Store::Properties => {
                        let agent = self.subject.agent.expect("only an agent's properties compile");
                        self.state.layers.herds[agent.kind].properties(agent.slot)
                    }
                };
                self.stack.extend_from_slice(&values[*first..][wanted]);
            }
            List::Data(values) => self.stack.extend_from_slice(&values[wanted]),
            List::Written { items, width } => {
                pieces(*width).for_each(|(item, part)| self.push_values(&items[item], part))
            }
            List::Made { local, from, item, width } => {
                let shares_fuel = std::mem::replace(&mut self.shares_fuel, true);
                for (number, part) in pieces(*width) {
                    self.set_local(*local, from + number as f64);
                    if self.spend(1, span) {
                        self.push_values(item, part);
                    } else {
                        self.stack.extend(part.map(|_| 0.0));
                    }
                }
                self.shares_fuel = shares_fuel;
            }
            List::Item { list, index } => {
                let first = self.offset(index);
                self.push_values(list, first + wanted.start..first + wanted.end);
            }
            List::Same { lists, values } => {
                let base = self.stack.len();
                self.spend(*values as u64, span);
                lists.iter().for_each(|list| self.push_values(list, 0..*values));
                let (one, other) = self.stack[base..].split_at(*values);
                let is_same = one == other;
                self.stack.truncate(base);
                self.stack.push(is_same.into());
            }
        }
    }

    /// Where an item starts among the values of its list.
    fn offset(&mut self, Index { position, length, width, span }: &Index) -> usize {
        let index = self.whole(position, span);
        match usize::try_from(index).ok().filter(|index| index < length) {
            Some(index) => index * width,
            None => self
                .fail(error!("world-index", index = index, length = *length, last = length - 1).at(span))
                as usize,
        }
    }

    pub(super) fn bind(&mut self, bindings: &[Binding]) {
        for binding @ &Binding { local, ref value, width } in bindings {
            if binding.is_a_number() {
                let value = self.value(value);
                self.set_local(local, value);
                continue;
            }
            let base = self.stack.len();
            self.push_values(value, 0..width);
            self.locals.resize(self.locals.len().max(local + width), 0.0);
            self.locals[local..local + width].copy_from_slice(&self.stack[base..]);
            self.stack.truncate(base);
        }
    }

    /// Does the work of a `define` that is used at `span`, so that an error in it shows both places.
    #[inline]
    pub(super) fn in_define<T>(&mut self, span: &Span, work: impl FnOnce(&mut Self) -> T) -> T {
        let had_failed = self.error.is_some();
        let outcome = work(self);
        if !had_failed && self.error.is_some() {
            self.blame_use(span);
        }
        outcome
    }

    #[cold]
    pub(super) fn blame_use(&mut self, span: &Span) {
        let label = |error: RunError| error.map(|error| error.label(span, msg!("compile-used-here")));
        self.error = self.error.take().map(label);
    }
}

impl Interpreter<'_, &mut WorldState> {
    pub(super) fn store(&mut self, place: &Place, operator: Option<Binary>, value: &Expr, span: &Span) {
        let base = self.stack.len();
        self.push_values(value, 0..place.width);
        let offset: usize = place.indices.iter().map(|index| self.offset(index)).sum();
        let owner = place.owner.map_or(self.subject, |(name, _)| self.refreshed(self.named[name]));
        if self.spend(place.width as u64 - 1, span) {
            for item in 0..place.width {
                self.store_one(place.slot, owner, offset + item, (operator, self.stack[base + item]), span);
            }
        }
        self.stack.truncate(base);
    }

    fn store_one(
        &mut self,
        slot: Slot,
        owner: Subject,
        offset: usize,
        change: (Option<Binary>, f64),
        span: &Span,
    ) {
        let changed =
            |this: &mut Self, old: f64| change.0.map_or(change.1, |op| this.apply(op, old, change.1, span));
        let note = match slot {
            Slot::In { store: Store::Locals, first, .. } => {
                let old = self.locals.get(first + offset).copied().unwrap_or(0.0);
                let new = changed(self, old);
                self.set_local(first + offset, new);
                Note::Set { target: Target::Local(first + offset), old, new }
            }
            Slot::In { store: Store::Globals, first, .. } => {
                let old = self.state.layers.globals[first + offset];
                let new = changed(self, old);
                self.state.layers.globals[first + offset] = new;
                Note::SetGlobal { value: first + offset, old, new }
            }
            Slot::In { store: Store::Properties, first, .. } => {
                let (agent, property) =
                    (owner.agent.expect("only an agent's properties compile"), first + offset);
                let old = self.property(owner, property);
                let new = changed(self, old);
                self.set_property(agent, property, new);
                if owner.agent == self.subject.agent {
                    Note::Set { target: Target::Property(property), old, new }
                } else {
                    Note::SetOther { agent, property, old, new }
                }
            }
            Slot::Field(field) => {
                let cell = self.program.geometry.cell(owner.pos);
                let old = self.state.layers.fields[field].values[cell];
                let new = changed(self, old);
                self.state.layers.fields[field].set(cell, new);
                let new = self.state.layers.fields[field].values[cell];
                Note::SetAt { pos: owner.pos, target: Target::Field(field), old, new }
            }
            Slot::Cell => {
                let (old, new) = (self.cell(owner.pos).into(), change.1);
                let written = self.state.set_cell(owner.pos, new as State);
                self.check(written, span);
                Note::SetAt { pos: owner.pos, target: Target::Cell, old, new }
            }
        };
        self.note(span, note);
    }
}
