//! Checks the statements that move and turn an agent.

use super::candidates::Unsaid;
use super::expressions::unary;
use super::findings::Checked;
use super::names::Symbol;
use super::references::Meaning;
use super::scope::{Scope, Subject};
use crate::diagnostic::Span;
use crate::ir::{
    ActionKind, Bearing, Call, Candidates, Expr, Goal, Ranking, Reach, Sense, Source, Turn, Unary,
};
use crate::space::Tiling;
use crate::syntax::tree::{self, Clauses, Name};
use crate::words::{self, BuiltIn};

impl Scope<'_> {
    pub fn move_at_random(&mut self, filter: Option<&tree::Expr>) -> Checked<ActionKind> {
        let filter = self.filter(filter, Subject::Cell)?;
        Ok(if self.is_free() {
            ActionKind::Call(Call::Wander(filter))
        } else {
            ActionKind::MoveRandom { filter }
        })
    }

    pub fn move_toward(
        &mut self,
        away: bool,
        target: &tree::Target,
        (within, filter): (Option<&tree::Expr>, Option<&tree::Expr>),
        span: &Span,
    ) -> Checked<Call> {
        let goal = match target {
            tree::Target::Kind(name) => match self.names.get(&name.text) {
                Some(Symbol::Field(_)) if within.is_some() || !self.is_someone(name) => {
                    let error = error!("compile-toward-field", name = &name.text).at(&name.span);
                    let [max, min] = ["max", "min"].map(|best| format!("{best} {}", name.text));
                    return Err(error.fix(&name.span, max).fix(&name.span, min).into());
                }
                Some(Symbol::State(_)) if !self.is_someone(name) => {
                    let error = error!("compile-state-as-kind", name = &name.text).at(&name.span);
                    return Err(error
                        .help(msg!(
                            "name-toward-state-help",
                            name = &name.text,
                            way = if away { "away from" } else { "toward" }
                        ))
                        .into());
                }
                _ if within.is_none()
                    && let Some(whom) = self.someone(name)? =>
                {
                    return Ok(Call::Approach { away, whom: Box::new(whom) });
                }
                _ => Goal::Nearest(self.kind(name)?),
            },
            tree::Target::Field { highest, field } => self.best(*highest, field)?,
        };
        let Some(within) = within else {
            let help = msg!("compile-as-in", example = format!("{} within 5", span.text()));
            let error = error!("compile-no-sight").at(span).help(help);
            let is_of_goal = |subject| matches!((goal, subject), (Goal::Nearest(kind), Subject::Agent(other)) if kind == other);
            return Err(match (self.picked.iter().rfind(|picked| is_of_goal(picked.subject)), target) {
                (Some(picked), tree::Target::Kind(kind)) => error.help(msg!(
                    "compile-already-picked-help",
                    kind = &kind.text,
                    name = &picked.name.text
                )),
                _ => error,
            }
            .into());
        };
        let (within, filter) = self.sight(goal, within, filter)?;
        Ok(match self.is_free() {
            true => Call::Approach { away, whom: best_in_sight(goal, within, filter) },
            false => Call::MoveToward { away, goal, within, filter },
        })
    }

    pub fn jump_to_best(
        &mut self,
        highest: bool,
        field: &Name,
        within: &tree::Expr,
        filter: Option<&tree::Expr>,
    ) -> Checked<Call> {
        let goal = self.best(highest, field)?;
        let (within, filter) = self.sight(goal, within, filter)?;
        Ok(if self.is_free() {
            Call::JumpTo(best_in_sight(goal, within, filter))
        } else {
            Call::Jump { goal, within, filter }
        })
    }

    fn best(&mut self, highest: bool, field: &Name) -> Checked<Goal> {
        self.field(field).map(if highest { Goal::Highest } else { Goal::Lowest })
    }

    fn sight(
        &mut self,
        goal: Goal,
        within: &tree::Expr,
        filter: Option<&tree::Expr>,
    ) -> Checked<(Expr, Option<Expr>)> {
        let candidate = if let Goal::Nearest(kind) = goal { Subject::Agent(kind) } else { Subject::Cell };
        Ok((self.number(within)?, self.filter(filter, candidate)?))
    }

    pub fn jump_to_cell(&mut self, vacant: bool, clauses: &Clauses, span: &Span) -> Checked<Call> {
        let within = match clauses.reach.as_ref().map(|reach| &reach.kind) {
            None if vacant && self.names.space.window().is_none() => {
                let help = msg!("compile-as-in", example = "jump to vacant within 10");
                return Err(error!("compile-jump-infinite").at(span).help(help).into());
            }
            None => Some(None),
            Some(tree::Reach::Within(radius)) => Some(Some(radius)),
            Some(_) => None,
        };
        // On a grid, a vacant cell with no more than a radius and a `where` is drawn by tickets.
        match within.filter(|_| vacant && clauses.ranking.is_none() && !self.is_free()) {
            Some(within) => Ok(Call::JumpVacant {
                within: within.map(|radius| self.number(radius)).transpose()?,
                filter: self.filter(clauses.filter.as_ref(), Subject::Cell)?,
            }),
            None if vacant => Ok(Call::JumpTo(Box::new(self.places(true, clauses, false, span)?))),
            None => {
                Ok(Call::JumpTo(Box::new(self.candidates(Subject::Cell, clauses, Unsaid::Refused, span)?)))
            }
        }
    }

    pub fn jump_to(&mut self, place: &[tree::Expr], span: &Span) -> Checked<Call> {
        if let [only] = place
            && let Some(name) = only.as_name()
        {
            match self.someone(&name)? {
                Some(whom) => return Ok(Call::JumpTo(Box::new(whom))),
                None if self.names.space.dimensions > 1 => return Err(self.nobody_called(&name)),
                None => {}
            }
        }
        self.position(place, span).map(Call::JumpAt)
    }

    pub fn turn(&mut self, turn: tree::Turn, angle: Option<&tree::Expr>, span: &Span) -> Checked<Call> {
        if turn != tree::Turn::Around && self.names.space.dimensions == 1 {
            return Err(error!("compile-turn-1d").at(span).into());
        }
        Ok(match (turn, angle.map(|angle| self.number(angle)).transpose()?) {
            (tree::Turn::Around, _) => Call::Turn(Turn::Around),
            (tree::Turn::Left, None) => Call::Turn(Turn::Left),
            (tree::Turn::Right, None) => Call::Turn(Turn::Right),
            (tree::Turn::Left, Some(angle)) => Call::TurnBy(unary(Unary::Negate, angle, span)),
            (tree::Turn::Right, Some(angle)) => Call::TurnBy(angle),
        })
    }

    /// An angle, or someone to point at.
    pub fn bearing(&mut self, target: &tree::Expr) -> Checked<Bearing> {
        if let Some(name) = target.as_name() {
            match self.someone(&name)? {
                Some(whom) => return Ok(Bearing::Of(Box::new(whom))),
                None if matches!(self.names.get(&name.text), Some(Symbol::Kind(_))) => {
                    return Err(self.nobody_called(&name));
                }
                None => {}
            }
        }
        self.number(target).map(Bearing::Angle)
    }

    pub fn face(&mut self, target: &tree::Expr) -> Checked<Call> {
        if let Some(name) = target.as_name() {
            match words::built_in(&name.text) {
                _ if name.text.eq_ignore_ascii_case("random") => return Ok(Call::Face(None)),
                Some((word, BuiltIn::Direction(offset))) => {
                    self.findings.refer(&name, || Meaning::Word(word));
                    return match self.direction(&name, offset)? {
                        [x, y, _] if self.names.neighbourhood.tiling() == Tiling::Hexagons && x * y < 0 => {
                            Err(error!("compile-hex-direction", name = &name.text).at(&name.span).into())
                        }
                        direction => Ok(Call::Face(Some(direction))),
                    };
                }
                None if !self.knows(&name) => {
                    let known = words::directions().map(|(word, _)| word).chain(["random"]);
                    let error = error!("compile-not-a-direction", name = &name.text).at(&name.span);
                    let is_ours =
                        |ours: &&str| ours == &"random" || words::directions().any(|(word, _)| word == *ours);
                    if let Some(ours) = words::translations(&name.text).find(is_ours) {
                        return Err(error.respell(&name.text, ours).into());
                    }
                    let error = error.suggest(&name.text, known);
                    return Err(error.help(msg!("compile-as-in", example = "face north_east")).into());
                }
                _ => {}
            }
        }
        Ok(match self.bearing(target)? {
            Bearing::Angle(angle) => Call::FaceAngle(angle),
            bearing => Call::TurnToward { away: false, bearing, at_most: None },
        })
    }
}

/// What a free agent sees of a goal, in a straight line.
fn best_in_sight(goal: Goal, within: Expr, filter: Option<Expr>) -> Box<Candidates> {
    let reach = Reach::Within(within);
    let (source, ranking) = match goal {
        Goal::Nearest(kind) => (Source::Agents { kind, reach }, (Ranking::Min, Expr::Sense(Sense::Distance))),
        Goal::Highest(field) => (Source::Cells(reach), (Ranking::Max, Expr::Field(field))),
        Goal::Lowest(field) => (Source::Cells(reach), (Ranking::Min, Expr::Field(field))),
    };
    Box::new(Candidates { filter, ranking: Some(ranking), ..Candidates::of(source) })
}
