//! What a name in an expression means, bare or after a dot.

use super::expressions::{Typed, query};
use super::findings::{Checked, CompileError};
use super::lists::stored;
use super::names::Symbol;
use super::references::Meaning;
use super::scope::{Scope, Subject};
use crate::diagnostic::Span;
use crate::ir::{Expr, Question, Sense, Store, Type};
use crate::syntax::tree::{Name, NameKind};
use crate::words::{self, BuiltIn};

/// In a total over the start of the step, a global with more values than this is read as it was then.
const LONGEST_CAPTURE: usize = 256;

impl Scope<'_> {
    pub fn name(&mut self, name: &str, span: &Span, wanted: Option<Type>) -> Checked<Typed> {
        let name = Name { text: name.to_owned(), span: span.clone() };
        if let Some(local) = self.local(&name.text).cloned() {
            self.findings.refer(&name, || Meaning::Declared {
                kind: NameKind::Let,
                definition: Some(local.name.span),
            });
            self.open_total.iter_mut().for_each(|total| total.reads_locals |= local.slot < total.first_slot);
            let of_type = local.of_type.ok_or(CompileError::Known)?;
            return Ok((stored(Store::Locals, local.slot, of_type, span), of_type));
        }
        if self.picked.iter().any(|picked| picked.is_parameter && picked.name.text == name.text) {
            return self.identity(&name);
        }
        self.name_of_subject(&name, wanted)
    }

    /// A picked name or `me`, as a value to remember or to compare.
    fn identity(&mut self, name: &Name) -> Checked<Typed> {
        match self.picked(name) {
            Some((agent, Subject::Agent(kind))) => {
                let value =
                    query(Question::Of { agent, value: Expr::Sense(Sense::Identity) }, None, &name.span);
                Ok((self.captured(value, Type::Agent(kind), &name.span), Type::Agent(kind)))
            }
            Some(_) => {
                let help = msg!("compile-as-in", example = format!("{}.cell", name.text));
                Err(error!("compile-cell-as-value", name = &name.text).at(&name.span).help(help).into())
            }
            None => Err(error!("compile-no-me").at(&name.span).into()),
        }
    }

    fn own_property(&mut self, kind: usize, name: &Name) -> Checked<Typed> {
        self.property(kind, name)
            .map(|(first, of_type)| (stored(Store::Properties, first, of_type, &name.span), of_type))
    }

    /// A name that is not a `let`.
    fn name_of_subject(&mut self, name: &Name, wanted: Option<Type>) -> Checked<Typed> {
        let (text, span) = (name.text.as_str(), &name.span);
        let has_it = |subject| matches!(subject, Subject::Agent(kind) if self.names.kinds[kind].property(text).is_some());
        match self.subject {
            Subject::Agent(kind) if has_it(self.subject) => return self.own_property(kind, name),
            // A cell has no properties, so the name can only be the actor's.
            Subject::Cell if has_it(self.actor) => return self.of_named(0, self.actor, name),
            _ => {}
        }
        match self.symbol(name) {
            Some(Symbol::Param(index)) => Ok((Expr::Param(index), self.names.param_types[index])),
            Some(Symbol::Global(global)) => {
                let (first, of_type) = self.names.globals[global].ok_or(CompileError::Known)?;
                let value = stored(Store::Globals, first, of_type, span);
                // A long list is not worth copying for each total.
                Ok((
                    if of_type.width() > LONGEST_CAPTURE {
                        value
                    } else {
                        self.captured(value, of_type, span)
                    },
                    of_type,
                ))
            }
            Some(Symbol::Define(define)) => self.defined_value(define, &[], span),
            Some(Symbol::State(state)) => Ok((Expr::Const(state.into()), Type::State)),
            Some(Symbol::Field(field)) if self.own_field == Some(field) && !self.is_elsewhere => {
                Ok((Expr::Local(0), Type::Number))
            }
            Some(Symbol::Field(_)) if self.subject == Subject::World => {
                Err(error!("compile-field-everywhere", name = text)
                    .at(span)
                    .help(msg!("compile-field-help", name = text))
                    .into())
            }
            Some(Symbol::Field(field)) => Ok((Expr::Field(field), Type::Number)),
            Some(Symbol::Kind(_)) if wanted == Some(Type::State) => {
                let error = error!(
                    "name-wrong-sort",
                    name = text,
                    what = msg!("compile-a-kind"),
                    wanted = msg!("compile-a-state")
                );
                let help = match self.is_start || self.subject == Subject::World {
                    true => msg!("name-place-kind-help", name = text),
                    false => msg!("compile-kind-help", name = text),
                };
                Err(error.at(span).help(help).into())
            }
            Some(Symbol::Kind(_)) => Err(error!("compile-kind-as-value", name = text)
                .at(span)
                .help(msg!("compile-kind-help", name = text))
                .into()),
            Some(Symbol::Measure(index)) => self.measure(index, span),
            Some(Symbol::Broken(_)) => Err(CompileError::Known),
            None if self.is_someone(name)
                && words::built_in(text).is_none_or(|(_, meaning)| meaning.yields()) =>
            {
                self.identity(name)
            }
            None => self.built_in(name)?.ok_or_else(|| self.unknown(name, wanted).into()),
        }
    }

    fn built_in(&mut self, name: &Name) -> Checked<Option<Typed>> {
        let Some((word, meaning)) = words::built_in(&name.text) else { return Ok(None) };
        self.findings.refer(name, || Meaning::Word(word));
        let span = &name.span;
        let number = |expr| Ok(Some((expr, Type::Number)));
        let local = match meaning {
            BuiltIn::Side(axis) => {
                let side = self.names.space.size[axis].filter(|_| self.names.has_space);
                let side = side.ok_or_else(|| error!("compile-no-size", name = word.text).at(span))?;
                return number(Expr::Const(side.into()));
            }
            BuiltIn::Truth(holds) => return Ok(Some((Expr::truth(holds), Type::Boolean))),
            BuiltIn::Pi => return number(Expr::Const(std::f64::consts::PI)),
            BuiltIn::Step => return number(Expr::Step),
            BuiltIn::Population => return self.population(span).map(Some),
            BuiltIn::Settled => return Err(error!("settled-alone").at(span).into()),
            BuiltIn::Changed => return number(Expr::Changed),
            BuiltIn::Nothing => return Ok(Some((Expr::Const(0.0), Type::Nobody))),
            BuiltIn::Me => return self.identity(name).map(Some),
            // Where it means nothing, a property of that name is more likely what is wanted.
            BuiltIn::Sense(sense) => {
                let is_property = self.names.kinds.iter().any(|kind| kind.property(&name.text).is_some());
                return if is_property {
                    Ok(self.sense(sense, name).ok())
                } else {
                    self.sense(sense, name).map(Some)
                };
            }
            BuiltIn::Position(axis) if self.is_free() => (Expr::Sense(Sense::Point(axis)), Type::Number),
            BuiltIn::Position(axis) => (Expr::Position(axis), Type::Number),
            BuiltIn::Cell => (Expr::CELL, Type::State),
            BuiltIn::Direction(offset) => (Expr::Cell(self.direction(name, offset)?), Type::State),
        };
        self.require_place(name)?;
        self.findings.uses_cells |= local.1 == Type::State;
        Ok(Some(local))
    }

    fn sense(&self, sense: Sense, name: &Name) -> Checked<Typed> {
        let error = match (sense, self.centre, self.subject) {
            (Sense::Heading, _, Subject::Agent(_)) | (Sense::Way(_) | Sense::Distance, Some(_), _) => {
                return Ok((Expr::Sense(sense), Type::Number));
            }
            (Sense::Linked, Some(Subject::Agent(_)), Subject::Agent(_)) => {
                return Ok((Expr::Sense(sense), Type::Boolean));
            }
            (Sense::Vacant, ..) => {
                return self.require_place(name).map(|()| (Expr::Sense(sense), Type::Boolean));
            }
            (Sense::Linked, Some(_), _) => error!("compile-linked-cells"),
            (Sense::Linked, None, _) => {
                error!("compile-needs-centre", name = &name.text).help(msg!("habit-links"))
            }
            (Sense::Heading, ..) => {
                let kind = self.names.kinds.first().map_or("bird", |kind| &kind.name);
                let help = msg!("compile-as-in", example = format!("mean_angle({kind}.heading within 3)"));
                error!("compile-needs-agent", word = &name.text).help(help)
            }
            _ if let Some(picked) = self.picked.last().filter(|_| !self.in_clause) => {
                let meant = format!("{}.{}", picked.name.text, name.text);
                error!("compile-needs-centre", name = &name.text).respell(&name.text, &meant)
            }
            _ => error!("compile-needs-centre", name = &name.text)
                .help(msg!("compile-needs-centre-help", name = &name.text)),
        };
        Err(error.at(&name.span).into())
    }

    /// The offset of a direction, unless the world lacks its axis.
    pub fn direction(&self, name: &Name, offset: [i8; 3]) -> Checked<[i8; 3]> {
        let dimensions = self.names.space.dimensions;
        if offset[dimensions..].iter().any(|&unit| unit != 0) {
            return Err(error!("compile-no-direction", name = &name.text, dimensions = dimensions)
                .at(&name.span)
                .into());
        }
        Ok(offset)
    }

    /// Refuses a name that needs a cell or an agent, where there is none.
    pub fn require_place(&self, name: &Name) -> Checked<()> {
        if self.subject != Subject::World {
            return Ok(());
        }
        Err(error!("compile-needs-place", name = &name.text)
            .at(&name.span)
            .help(msg!("compile-needs-place-help"))
            .into())
    }

    /// `my.energy`, `prey.energy`, or in a total `deer.energy`.
    pub fn member(&mut self, owner: &Name, property: &Name, span: &Span) -> Checked<Typed> {
        if let Some((agent, subject)) = self.picked(owner) {
            return self.of_named(agent, subject, property);
        }
        if words::actor(&owner.text).is_some() && self.names.get(&owner.text).is_none() {
            let error = if self.asker.is_some() {
                error!("compile-no-asker").help(msg!("compile-no-asker-help", name = &property.text))
            } else {
                error!("compile-no-my")
            };
            return Err(error.at(&owner.span).into());
        }
        if !matches!(self.names.get(&owner.text), Some(Symbol::Kind(_))) && self.someone(owner)?.is_some() {
            let help = msg!("compile-dot-of-memory-help", name = &owner.text, property = &property.text);
            return Err(error!("compile-dot-of-memory", name = &owner.text).at(span).help(help).into());
        }
        if let Some(foreign) = self.foreign_owner(owner, span, property) {
            return Err(foreign.into());
        }
        let kind = self.kind(owner)?;
        if self.is_elsewhere && self.subject == Subject::Agent(kind) {
            return self.attribute(property);
        }
        Err(self.which_agent(kind, property, span).into())
    }

    fn of_named(&mut self, agent: usize, subject: Subject, name: &Name) -> Checked<Typed> {
        // It is worked out whole, so nothing in it is captured apart, and it cannot read the `let`s of a total.
        let outer = (self.open_total.take(), std::mem::take(&mut self.locals), self.in_step);
        self.in_step &= outer.0.is_none();
        let compiled = self.seen_from(self.actor, subject, |scope| scope.attribute(name));
        (self.open_total, self.locals, self.in_step) = outer;
        let (value, of_type) = compiled?;
        Ok((
            self.captured(query(Question::Of { agent, value }, None, &name.span), of_type, &name.span),
            of_type,
        ))
    }

    /// What follows a dot: a property of the subject, or anything else that is about it or its cell.
    fn attribute(&mut self, name: &Name) -> Checked<Typed> {
        let is_about_it = match (self.names.get(&name.text), words::built_in(&name.text)) {
            (
                Some(
                    Symbol::Field(_) | Symbol::Define(_) | Symbol::Broken(NameKind::Field | NameKind::Define),
                ),
                _,
            ) => true,
            (declared, Some((_, BuiltIn::Sense(_) | BuiltIn::Direction(_)))) => declared.is_none(),
            (_, meaning) => matches!(meaning, Some((_, BuiltIn::Position(_) | BuiltIn::Cell))),
        };
        match self.subject {
            _ if is_about_it => self.name_of_subject(name, None),
            Subject::Agent(kind) => self.own_property(kind, name),
            Subject::Cell | Subject::World => {
                self.field(name).map(|field| (Expr::Field(field), Type::Number))
            }
        }
    }
}
