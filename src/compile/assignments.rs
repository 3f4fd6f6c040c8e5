//! Checks `let` and `=`.

use super::expressions::operation;
use super::findings::{Checked, CompileError, Remembered};
use super::names::Symbol;
use super::scope::{Local, Scope, Subject};
use crate::diagnostic::{Diagnostic, Message, Span};
use crate::ir::{ActionKind, Binding, Expr, List, Place, Question, Slot, Store, Target, Type};
use crate::syntax::tree::{self, ExprKind, Name, NameKind, Operator};

/// Where `error` offers to declare the name at `target`, offers only the declarations that can be changed.
fn undeclared_target(error: Diagnostic, target: &Span) -> Diagnostic {
    let declares = |help: &Message| ["name-declare-help", "name-declare-property-help"].contains(&help.key());
    let Some(offer) = error.advice().iter().find(|help| declares(help)) else { return error };
    let (name, rest) = (target.text(), target.rest_of_line());
    let given = rest.text().trim_start().strip_prefix('=').map(str::trim_start);
    let is_truth = given.is_some_and(|given| given.starts_with("true") || given.starts_with("false"));
    let value = if is_truth { "false" } else { "0" };
    let local = given.map(|_| msg!("compile-declare-help", name = name));
    let ways = if offer.key() == "name-declare-help" {
        [local, Some(msg!("name-kept-global-help", name = name, value = value)), None]
    } else {
        let property = msg!("name-kept-property-help", name = name, value = value);
        [Some(property), given.map(|_| msg!("name-move-line-help")), local]
    };
    let others: Vec<_> = error.advice().iter().filter(|help| !declares(help)).cloned().collect();
    others.into_iter().chain(ways.into_iter().flatten()).fold(error.without_advice(), Diagnostic::help)
}

impl Scope<'_> {
    pub fn declare_local(&mut self, name: &Name, value: &tree::Expr) -> Checked<ActionKind> {
        let compiled = self.expression(value);
        let of_type = compiled.as_ref().ok().map(|(_, of_type)| *of_type);
        let width = of_type.map_or(1, Type::width);
        let local = self.fresh_slots(width);
        self.findings.define(name, NameKind::Let);
        self.locals.push(Local { name: name.clone(), slot: local, of_type, constant: None });
        if !self.names.is_free(name, self.findings)
            && matches!(self.names.get(&name.text), Some(Symbol::Global(_) | Symbol::Field(_)))
        {
            let error = self.findings.errors.pop().map(|error| error.help(msg!("compile-let-property-help")));
            self.findings.errors.extend(error);
        }
        // The `let`s of a `define` are its own, whoever uses it.
        let is_property =
            self.subject.kind().is_some_and(|kind| self.names.kinds[kind].property(&name.text).is_some());
        if is_property && !self.in_define {
            let error = error!("compile-name-taken", name = &name.text, what = msg!("compile-a-property"));
            return Err(error.at(&name.span).help(msg!("compile-let-property-help")).into());
        }
        Ok(Binding { local, value: compiled?.0, width }.into())
    }

    pub fn assign(
        &mut self,
        target: &tree::Expr,
        operator: Option<Operator>,
        value: &tree::Expr,
    ) -> Checked<ActionKind> {
        let (place, of_type) = self
            .target(target)
            .map_err(|error| self.foreign_target(target, value).map_or(error, CompileError::New))?;
        if operator.is_some() && of_type != Type::Number {
            return Err(self.mismatch(Type::Number, of_type, &target.span).into());
        }
        if of_type == Type::Nobody {
            self.learn_kind(&place, value);
        }
        let (operator, value) = (operator.and_then(operation), self.expect(value, of_type)?);
        let target = match (place.slot, place.owner, self.own_field) {
            _ if !place.indices.is_empty() || matches!(of_type, Type::List(_)) => None,
            (Slot::In { store: Store::Locals, first: 0, .. }, _, Some(field)) => {
                Some(Target::NextValue(field))
            }
            (Slot::In { store: Store::Locals, first, .. }, ..) => Some(Target::Local(first)),
            (Slot::In { store: Store::Properties, first, .. }, None, _) => Some(Target::Property(first)),
            (Slot::In { store: Store::Properties, first, .. }, Some((agent, Some(kind))), _) => {
                Some(Target::Partner { agent, kind, property: first })
            }
            (Slot::Field(field), None, _) => Some(Target::Field(field)),
            (Slot::Cell, None, _) => Some(Target::Cell),
            _ => None,
        };
        Ok(match target {
            Some(target) => ActionKind::Assign { target, operator, value },
            None => ActionKind::Store { place: Box::new(place), operator, value },
        })
    }

    /// Notes the kind of agent that is given to something that has only been `none` so far.
    fn learn_kind(&mut self, place: &Place, value: &tree::Expr) {
        let owner = place.owner.map_or(self.subject.kind(), |(_, kind)| kind);
        if let (Slot::In { store, first, .. }, Ok((_, Type::Agent(kind)))) =
            (place.slot, self.expression(value))
            && store != Store::Locals
        {
            self.findings.remembered.push(Remembered {
                owner: owner.filter(|_| store == Store::Properties),
                first,
                kind,
            });
        }
    }

    fn target(&mut self, target: &tree::Expr) -> Checked<(Place, Type)> {
        let name = target.span.text();
        self.refuse_grid_as_list(target, true)?;
        let property = target.last_name();
        let owner = self
            .names
            .kinds
            .iter()
            .find(|kind| kind.property(property).is_some())
            .map(|kind| kind.name.as_str());
        let owner = owner.or(matches!(self.names.get(name), Some(Symbol::Field(_))).then_some("cell"));
        let of_each = owner.filter(|_| self.subject == Subject::World);
        let (read, of_type) = self.expression(target).map_err(|mistake| match mistake {
            CompileError::New(_) if let Some(whom) = of_each => {
                let help = msg!("name-ask-each-help", whom = whom, name = property);
                let error = error!("compile-read-only", name = name).at(&target.span).help(help);
                if whom == "cell" { error.help(msg!("name-one-value-help", name = name)) } else { error }
                    .into()
            }
            CompileError::New(error)
                if matches!(target.kind, ExprKind::Name(_)) && error.message().key() == "compile-no-name" =>
            {
                undeclared_target(error, &target.span).into()
            }
            other => other,
        })?;
        let is_agent = self.subject.kind().is_some();
        let help = match (self.place(&read), read) {
            (Some(place), _)
                if self.own_field.is_none()
                    || matches!(place.slot, Slot::In { store: Store::Locals, .. }) =>
            {
                return Ok((Place { width: of_type.width(), ..place }, of_type));
            }
            (_, Expr::Param(_)) => return Err(self.changed_param(&target.span).into()),
            _ if matches!(self.names.get(name), Some(Symbol::Define(_) | Symbol::Measure(_))) => {
                msg!("name-formula-help", name = name)
            }
            _ if self.own_field.is_some() => msg!("compile-assign-field"),
            (_, Expr::Sense(crate::ir::Sense::Heading)) => msg!("compile-assign-heading"),
            (_, Expr::Position(_) | Expr::Sense(crate::ir::Sense::Point(_))) if is_agent => {
                msg!("compile-assign-position")
            }
            _ if self.picked.iter().any(|picked| picked.name.text == name) => {
                msg!("name-change-picked-help", name = name)
            }
            (_, Expr::Step) => msg!("name-step-help"),
            _ if is_agent => msg!("compile-assign-agent"),
            _ => msg!("compile-assign-other"),
        };
        Err(error!("compile-read-only", name = name).at(&target.span).help(help).into())
    }

    /// What an expression reads, if that can be written.
    fn place(&self, read: &Expr) -> Option<Place> {
        let one = |store, first| Slot::In { store, first, values: 1 };
        let slot = match read {
            Expr::Local(local) => one(Store::Locals, *local),
            Expr::Property(property) => one(Store::Properties, *property),
            Expr::Global(global) => one(Store::Globals, *global),
            Expr::Field(field) => Slot::Field(*field),
            Expr::Cell([0, 0, 0]) => Slot::Cell,
            Expr::Query(query) => match &query.question {
                &Question::List(List::Stored { store, first, values }) => Slot::In { store, first, values },
                Question::List(List::Item { list, index }) => {
                    let mut place = self.place(list)?;
                    place.indices.push(index.clone());
                    return Some(place);
                }
                Question::Living { value, .. } | Question::Of { agent: 0, value } => {
                    return self.place(value);
                }
                Question::Of { agent, value } => {
                    let owner: Subject = self.named[*agent];
                    return Some(Place { owner: Some((*agent, owner.kind())), ..self.place(value)? });
                }
                _ => return None,
            },
            _ => return None,
        };
        Some(Place { owner: None, slot, indices: Vec::new(), width: 1 })
    }
}
