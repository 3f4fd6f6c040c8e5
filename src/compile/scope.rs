//! Where an expression stands, which decides what its names mean.

use super::findings::{Checked, CompileError, Findings};
use super::names::{Names, Symbol};
use super::references::Meaning;
use crate::diagnostic::{Argument, Diagnostic, Span, closest};
use crate::ir::{Binding, Expr, Type, Unknown};
use crate::syntax::tree::{self, Name, NameKind};
use crate::words::{self, BuiltIn};

/// More names than this are not listed in a message.
pub const LONGEST_LIST: usize = 20;

/// What an expression is evaluated for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Subject {
    World,
    Cell,
    Agent(usize),
}

/// A name given by `let` or by `for`, or a parameter of a `define`.
#[derive(Clone)]
pub struct Local {
    pub name: Name,
    /// The first of its slots, of which a list has several.
    pub slot: usize,
    /// `None` if its value did not compile.
    pub of_type: Option<Type>,
    /// The value of a parameter, if its argument is known before the run.
    pub constant: Option<f64>,
}

/// A name given by `with`, or a parameter of a `define` whose argument is one.
#[derive(Clone)]
pub struct Picked {
    pub name: Name,
    /// Its place in [`Scope::named`].
    pub index: usize,
    pub subject: Subject,
    pub is_parameter: bool,
}

/// A total in a rule or behaviour that is being compiled.
#[derive(Default)]
pub struct OpenTotal {
    pub captures: Vec<Binding>,
    /// The slots from this one on are its own.
    pub first_slot: usize,
    pub reads_locals: bool,
}

pub struct Scope<'a> {
    pub names: &'a Names,
    pub findings: &'a mut Findings,
    pub subject: Subject,
    /// Who runs the statement.
    pub actor: Subject,
    /// Whom the subject is a candidate of, which `dx` and `distance` start from.
    pub centre: Option<Subject>,
    /// As the interpreter stacks them: a place for the actor, then the one picked by each enclosing `with`, or who ran
    /// each enclosing `ask` or birth.
    pub named: Vec<Subject>,
    /// The place there of the nearest asker or parent.
    pub asker: Option<usize>,
    pub picked: Vec<Picked>,
    pub locals: Vec<Local>,
    pub slots_used: usize,
    /// In a rule or behaviour, where figures about the world are those at the start of the step.
    pub in_step: bool,
    /// In the actions of an agent, of the world or of `start`.
    pub can_act: bool,
    pub is_start: bool,
    /// In a measure, which can be `none`.
    pub is_measure: bool,
    /// In a field's `each step`, that field.
    pub own_field: Option<usize>,
    /// Inside a `where`, a total or a look at another cell.
    pub is_elsewhere: bool,
    /// Inside a clause or a total, where `my` is the actor even in an `ask`.
    pub in_clause: bool,
    pub in_define: bool,
    /// How many expressions and statements are open.
    pub depth: usize,
    pub open_total: Option<OpenTotal>,
}

impl<'a> Scope<'a> {
    pub fn of_world(names: &'a Names, findings: &'a mut Findings) -> Self {
        Self {
            names,
            findings,
            subject: Subject::World,
            actor: Subject::World,
            centre: None,
            named: vec![Subject::World],
            asker: None,
            picked: Vec::new(),
            locals: Vec::new(),
            slots_used: names.first_local,
            in_step: false,
            can_act: false,
            is_start: false,
            is_measure: false,
            own_field: None,
            is_elsewhere: false,
            in_clause: false,
            in_define: false,
            depth: 0,
            open_total: None,
        }
    }

    pub fn of(self, subject: Subject) -> Self {
        Self { subject, actor: subject, ..self }
    }

    pub fn in_step(self) -> Self {
        Self { in_step: true, ..self }
    }

    pub fn acting(self) -> Self {
        Self { can_act: true, ..self }
    }

    /// Whether the subject is a free agent.
    pub fn is_free(&self) -> bool {
        self.subject.kind().is_some_and(|kind| self.names.kinds[kind].is_free)
    }

    /// Compiles an expression or a statement inside the present one.
    pub fn deeper<T>(&mut self, compile: impl FnOnce(&mut Self) -> T) -> T {
        self.findings.expanded += usize::from(self.in_define);
        self.depth += 1;
        let compiled = compile(self);
        self.depth -= 1;
        compiled
    }

    /// Compiles something that is evaluated for another cell or agent.
    pub fn elsewhere<T>(&mut self, subject: Subject, compile: impl FnOnce(&mut Self) -> T) -> T {
        self.seen_from(Subject::World, subject, compile)
    }

    /// The same, for one that is seen from `centre`, unless that is the world.
    pub fn seen_from<T>(
        &mut self,
        centre: Subject,
        subject: Subject,
        compile: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let outer = (self.subject, self.centre, self.is_elsewhere);
        (self.subject, self.centre, self.is_elsewhere) =
            (subject, Some(centre).filter(|&centre| centre != Subject::World), true);
        let compiled = compile(self);
        (self.subject, self.centre, self.is_elsewhere) = outer;
        compiled
    }

    /// Compiles a clause or the argument of a total, whose names are the candidate's. With nobody acting, so is `my`.
    pub fn as_candidate<T>(
        &mut self,
        candidate: Subject,
        has_centre: bool,
        compile: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let outer = (self.actor, self.in_clause);
        (self.actor, self.in_clause) =
            (if self.actor == Subject::World { candidate } else { self.actor }, true);
        let compiled =
            self.seen_from(if has_centre { self.subject } else { Subject::World }, candidate, compile);
        (self.actor, self.in_clause) = outer;
        compiled
    }

    /// Compiles the `where` of `move`, `eat`, `neighbours` and their like.
    pub fn filter(&mut self, filter: Option<&tree::Expr>, candidate: Subject) -> Checked<Option<Expr>> {
        let in_clause = std::mem::replace(&mut self.in_clause, true);
        let compiled = filter.map(|filter| {
            self.seen_from(self.subject, candidate, |scope| scope.expect(filter, Type::Boolean))
        });
        self.in_clause = in_clause;
        compiled.transpose()
    }

    /// Compiles something in which `name` is the counter of a `for`, in the local that is given.
    pub fn counting<T>(&mut self, name: &Name, compile: impl FnOnce(&mut Self, usize) -> T) -> T {
        let slot = self.fresh_slots(1);
        self.findings.define(name, NameKind::Let);
        self.locals.push(Local { name: name.clone(), slot, of_type: Some(Type::Number), constant: None });
        let compiled = compile(self, slot);
        self.locals.pop();
        compiled
    }

    /// The first of so many slots in a row.
    pub fn fresh_slots(&mut self, count: usize) -> usize {
        self.slots_used += count;
        self.slots_used - count
    }

    pub fn local(&self, name: &str) -> Option<&Local> {
        self.locals.iter().rev().find(|local| local.name.text == name)
    }

    /// Whether the file gives this name a meaning here.
    pub fn knows(&self, name: &Name) -> bool {
        let is_property =
            self.subject.kind().is_some_and(|kind| self.names.kinds[kind].property(&name.text).is_some());
        is_property
            || self.local(&name.text).is_some()
            || self.names.get(&name.text).is_some()
            || self.is_someone(name)
    }

    /// The place in [`Self::named`] and the subject of a picked name, of `me` or of `my`.
    pub fn find_someone(&self, name: &str) -> Option<(usize, Subject)> {
        if let Some(picked) = self.picked.iter().rfind(|picked| picked.name.text == name) {
            return Some((picked.index, picked.subject));
        }
        let is_me = matches!(words::built_in(name), Some((_, BuiltIn::Me))) && self.names.get(name).is_none();
        let found = match self.asker {
            Some(asker) if words::actor(name).is_some() && !self.in_clause => (asker, self.named[asker]),
            _ if is_me || words::actor(name).is_some() => (0, self.actor),
            _ => return None,
        };
        Some(found).filter(|&(_, subject)| subject != Subject::World)
    }

    /// The same, for a name that something reads.
    pub fn picked(&mut self, name: &Name) -> Option<(usize, Subject)> {
        let found = self.find_someone(&name.text)?;
        let definition = self
            .picked
            .iter()
            .rfind(|picked| picked.name.text == name.text)
            .map(|picked| picked.name.span.clone());
        let word = words::actor(&name.text).or(words::built_in(&name.text).map(|(word, _)| word));
        self.findings.refer(name, || match word.filter(|_| definition.is_none()) {
            Some(word) => Meaning::Word(word),
            None => Meaning::Declared { kind: NameKind::Partner, definition },
        });
        Some(found)
    }

    pub fn is_someone(&self, name: &Name) -> bool {
        self.find_someone(&name.text).is_some()
    }

    /// The symbol of a name that something reads.
    pub fn symbol(&mut self, name: &Name) -> Option<Symbol> {
        let symbol = self.names.get(&name.text)?;
        self.names.refer(name, self.findings);
        self.findings.uses_cells |= matches!(symbol, Symbol::State(_));
        if let Symbol::Param(_) = symbol {
            self.findings.params_read.insert(name.text.clone());
        }
        Some(symbol)
    }

    pub fn kind(&mut self, name: &Name) -> Checked<usize> {
        match self.symbol(name) {
            Some(Symbol::Kind(kind)) => return Ok(kind),
            Some(Symbol::Broken(_)) => return Err(CompileError::Known),
            _ => {}
        }
        Err(self.not_a_kind(name).into())
    }

    pub fn field(&mut self, name: &Name) -> Checked<usize> {
        match self.symbol(name) {
            Some(Symbol::Field(field)) => return Ok(field),
            Some(Symbol::Broken(_)) => return Err(CompileError::Known),
            _ => {}
        }
        Err(self.not_a_field(name).into())
    }

    pub fn property(&mut self, kind: usize, name: &Name) -> Checked<(usize, Type)> {
        let kind = &self.names.kinds[kind];
        let Some((index, of_type)) = kind.property(&name.text) else {
            if let Some(error) =
                self.names.definition(&name.text).and(self.wrong_sort(name, msg!("compile-a-property")))
            {
                let has_dot = name.span.source().text[..name.span.range().start].ends_with('.');
                let help = if has_dot {
                    msg!("name-no-dot-help", name = &name.text)
                } else {
                    msg!("name-split-help")
                };
                return Err(error.help(help).into());
            }
            let all: Vec<_> = kind.properties.iter().map(|(name, _)| name.as_str()).collect();
            let error = error!("compile-no-property", kind = &kind.name, name = &name.text);
            if let Some(other) = self.names.kinds.iter().find(|other| other.property(&name.text).is_some())
                && closest(&name.text, all.iter().copied()).is_none()
            {
                let help = msg!("name-others-help", name = &name.text, kind = &other.name, own = &kind.name);
                return Err(error.at(&name.span).help(help).into());
            }
            return Err(missing(error, name, &all, |all| msg!("compile-properties-are", names = all)).into());
        };
        let definition = || {
            kind.definitions.get(kind.properties.iter().position(|(known, _)| *known == name.text)?).cloned()
        };
        self.findings
            .refer(name, || Meaning::Declared { kind: NameKind::Property, definition: definition() });
        Ok((index, of_type.ok_or(CompileError::Known)?))
    }

    /// The value of an expression that has to be known before the run.
    pub fn constant(&mut self, expr: &tree::Expr, of_type: Type) -> Checked<f64> {
        let (compiled, values) = (self.expect(expr, of_type)?, &self.names.param_values);
        if compiled.any(|part| matches!(part, Expr::Param(index) if values[*index].is_nan())) {
            return Err(CompileError::Known);
        }
        Ok(self.known_now(&compiled).map_err(|unknown| unknown.explain(&expr.span))?)
    }

    /// The value, if it follows from the parameters of the file and from those of the enclosing `define`s.
    pub fn known_now(&self, compiled: &Expr) -> Result<f64, Unknown> {
        compiled.known(&|leaf| match leaf {
            Expr::Param(index) => Some(self.names.param_values[*index]).filter(|value| !value.is_nan()),
            Expr::Local(slot) => self.locals.iter().find(|local| local.slot == *slot)?.constant,
            _ => None,
        })
    }

    /// A constant that is a whole number from `least` to `most`.
    pub fn whole(&mut self, expr: &tree::Expr, least: i128, most: i128) -> Checked<i128> {
        let value = self.constant(expr, Type::Number)?;
        Ok(whole_between(value, least, most, &expr.span)?)
    }

    /// The coordinates of a cell. A 3D world lets z be left out, and a 1D one lets y be given.
    pub fn position(&mut self, coordinates: &[tree::Expr], span: &Span) -> Checked<Vec<Expr>> {
        self.check_coordinates(coordinates.len(), span)?;
        coordinates.iter().map(|coordinate| self.expect(coordinate, Type::Number)).collect()
    }

    pub fn check_coordinates(&self, given: usize, span: &Span) -> Checked<()> {
        let dimensions = self.names.space.dimensions;
        if given == dimensions || given == 2 {
            return Ok(());
        }
        Err(error!("compile-coordinates", dimensions = dimensions, given = given)
            .at(span)
            .help(msg!("name-position-help"))
            .into())
    }
}

/// `value`, if it is a whole number from `least` to `most`.
pub fn whole_between(value: f64, least: i128, most: i128, span: &Span) -> Result<i128, Diagnostic> {
    if value.fract() == 0.0 && (least..=most).contains(&(value as i128)) {
        return Ok(value as i128);
    }
    Err(error!("compile-not-in-range", value = value, least = least, most = most).at(span))
}

/// `value`, if it is from 0 to 1.
pub fn share(value: f64, span: &Span) -> Result<f64, Diagnostic> {
    let error = error!("compile-share", value = value).at(span);
    match value {
        0.0..=1.0 => Ok(value),
        1.0..=100.0 => Err(error.help(msg!("compile-percent-help", value = value)).percent(span)),
        _ => Err(error),
    }
}

/// Adds to the error for an unknown `name` the nearest of the `known` ones, and a list of them.
pub fn missing(
    error: Diagnostic,
    name: &Name,
    known: &[&str],
    listing: impl FnOnce(Argument) -> crate::diagnostic::Message,
) -> Diagnostic {
    let translation =
        words::translations(&name.text).find(|ours| known.contains(ours)).map(|ours| -> &str { ours });
    let error = error.label(&name.span, msg!("compile-not-declared"));
    // English has `wolves` for `wolf`.
    let singular = name
        .text
        .strip_suffix("ves")
        .and_then(|stem| known.iter().find(|word| word.strip_suffix('f') == Some(stem)));
    let error = match closest(&name.text, known.iter().copied()).or(translation).or(singular.copied()) {
        Some(meant) => error.respell(&name.text, meant),
        None => error,
    };
    if (1..=LONGEST_LIST).contains(&known.len()) { error.help(listing(Argument::all(known))) } else { error }
}
