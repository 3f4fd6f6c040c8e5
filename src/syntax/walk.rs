//! The parts of each node of the tree, for those who visit all of it.

use super::tree::{
    Action, ActionKind, Birth, Clauses, CommandKind, DeclarationKind, DefineBody, Expectation, Expr,
    ExprKind, HowMany, Name, Outline, Over, Place, PlacementKind, Reach, States, World,
};

impl Expr {
    /// The name that the expression is, if it is just a name.
    pub fn as_name(&self) -> Option<Name> {
        let ExprKind::Name(text) = &self.kind else { return None };
        Some(Name { text: text.clone(), span: self.span.clone() })
    }

    /// What is written after the last dot, or all of it: `energy` for both `energy` and `prey.energy`.
    pub fn last_name(&self) -> &str {
        let text = self.span.text();
        text.rsplit('.').next().unwrap_or(text)
    }

    /// The expressions directly inside this one, and apart from them those of its `where` and its `by`.
    pub fn parts(&self) -> (Vec<&Self>, Vec<&Self>) {
        let operands: Vec<&Self> = match &self.kind {
            ExprKind::Number(_) | ExprKind::Name(_) | ExprKind::Member { .. } | ExprKind::Any => Vec::new(),
            ExprKind::Set(items) | ExprKind::List(items) => items.iter().collect(),
            ExprKind::Negate(operand) | ExprKind::Not(operand) => vec![operand],
            ExprKind::Binary { left, right, .. } | ExprKind::Index { list: left, index: right } => {
                vec![left, right]
            }
            ExprKind::InRange { value, range } => vec![value, &range.low, &range.high],
            ExprKind::ListFor { item, counter } => vec![item, &counter.range.low, &counter.range.high],
            ExprKind::InSet { value, items } => [&**value].into_iter().chain(items).collect(),
            ExprKind::If { condition, then, otherwise } => vec![condition, then, otherwise],
            ExprKind::Data { missing, .. } => missing.as_deref().into_iter().collect(),
            ExprKind::Call { arguments, clauses, .. } => {
                let (operands, of_candidates) = clauses.parts();
                return (arguments.iter().chain(operands).collect(), of_candidates);
            }
            ExprKind::Eat { filter, .. } => return (Vec::new(), filter.as_deref().into_iter().collect()),
        };
        (operands, Vec::new())
    }

    /// Calls `visit` on this expression and on every one inside it.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Self)) {
        visit(self);
        let (operands, of_candidates) = self.parts();
        operands.into_iter().chain(of_candidates).for_each(|part| part.walk(visit));
    }
}

impl Clauses {
    /// The expressions that say where the candidates are, and those that are asked of each.
    pub fn parts(&self) -> (Vec<&Expr>, Vec<&Expr>) {
        let mut operands = match self.reach.as_ref().map(|reach| &reach.kind) {
            Some(Reach::At(position)) => position.iter().collect(),
            Some(Reach::Within(radius)) => vec![radius],
            Some(Reach::Here | Reach::Adjacent | Reach::Anywhere | Reach::Linked) | None => Vec::new(),
        };
        if let Some(Over::Numbers(counter)) = &self.over {
            operands.extend([&counter.range.low, &counter.range.high]);
        }
        (operands, self.filter.iter().chain(self.ranking.iter().map(|(_, score)| score)).collect())
    }

    /// Whether there is no clause but `where`, if that.
    pub fn only_filter(&self) -> bool {
        self.over.is_none() && self.reach.is_none() && self.ranking.is_none()
    }
}

/// The expressions of a statement, those that it asks of each candidate, and its blocks.
#[derive(Default)]
pub struct Parts<'a> {
    pub operands: Vec<&'a Expr>,
    pub of_candidates: Vec<&'a Expr>,
    pub blocks: Vec<&'a [Action]>,
}

impl<'a> Parts<'a> {
    fn of(operands: impl IntoIterator<Item = &'a Expr>) -> Self {
        Self { operands: operands.into_iter().collect(), ..Self::default() }
    }

    fn with_blocks(self, blocks: impl IntoIterator<Item = &'a Vec<Action>>) -> Self {
        Self { blocks: blocks.into_iter().map(Vec::as_slice).collect(), ..self }
    }

    fn with_filter(self, filter: &'a Option<Expr>) -> Self {
        Self { of_candidates: filter.iter().collect(), ..self }
    }

    fn with_clauses(mut self, clauses: &'a Clauses) -> Self {
        let (operands, of_candidates) = clauses.parts();
        self.operands.extend(operands);
        Self { of_candidates, ..self }
    }

    /// Calls `on_action` on each action inside, and `on_expr` on each expression, at any depth.
    pub fn walk(self, on_action: &mut dyn FnMut(&'a Action), on_expr: &mut dyn FnMut(&'a Expr)) {
        self.operands
            .into_iter()
            .chain(self.of_candidates)
            .for_each(|expr| expr.walk(&mut |part| on_expr(part)));
        for action in self.blocks.into_iter().flatten() {
            on_action(action);
            action.kind.parts().walk(on_action, on_expr);
        }
    }
}

impl Birth {
    fn parts(&self) -> Parts<'_> {
        match &self.place {
            Place::Unsaid => Parts::of(&self.count),
            Place::At(position) => Parts::of(position.iter().chain(&self.count)),
            Place::On { clauses, .. } => Parts::of(&self.count).with_clauses(clauses),
        }
        .with_blocks(&self.body)
    }
}

impl ActionKind {
    pub fn parts(&self) -> Parts<'_> {
        match self {
            Self::Let { value, .. } | Self::Eat(value) | Self::Diffuse { share: value, .. } => {
                Parts::of([value])
            }
            Self::Assign { target, value, .. } => Parts::of([target, value]),
            Self::If { branches, otherwise } => Parts::of(branches.iter().map(|(condition, _)| condition))
                .with_blocks(branches.iter().map(|(_, block)| block).chain([otherwise])),
            Self::Repeat { times: value, body } | Self::While { condition: value, body } => {
                Parts::of([value]).with_blocks([body])
            }
            Self::For { counter, body } => {
                Parts::of([&counter.range.low, &counter.range.high]).with_blocks([body])
            }
            Self::MoveRandom { filter } => Parts::default().with_filter(filter),
            Self::MoveToward { within, filter, .. } => Parts::of(within).with_filter(filter),
            Self::JumpBest { within, filter, .. } => Parts::of([within]).with_filter(filter),
            Self::JumpCell { clauses, .. } => Parts::default().with_clauses(clauses),
            Self::MoveBy(values) | Self::JumpTo(values) | Self::Use { arguments: values, .. } => {
                Parts::of(values)
            }
            Self::Turn(_, angle) => Parts::of(angle),
            Self::TurnToward { target, at_most, .. } => Parts::of(at_most.iter().chain([target])),
            Self::Visit(visit) => {
                let most = if let HowMany::UpTo(most) = &visit.how_many { Some(most) } else { None };
                Parts::of(most).with_clauses(&visit.clauses).with_blocks([&visit.body, &visit.otherwise])
            }
            Self::Birth(birth) => birth.parts(),
            Self::LinkTo(_) => Parts::default(),
            Self::Call(call) => Parts::of(&call.values),
            Self::Place(placement) => placement.parts(),
        }
    }
}

impl DefineBody {
    pub fn parts(&self) -> Parts<'_> {
        match self {
            Self::Value(value) => Parts::of([value]),
            Self::Actions(actions) => Parts::default().with_blocks([actions]),
        }
    }
}

impl DeclarationKind {
    /// Its statements and its expressions, apart from those of a test.
    pub fn parts(&self) -> Vec<Parts<'_>> {
        let (operands, blocks): (Vec<_>, Vec<&[Action]>) = match self {
            Self::Start(start) => {
                return start.iter().map(|placement| placement.kind.parts()).collect();
            }
            Self::Define(define) => return vec![define.body.parts()],
            Self::Cells { lines, .. } => {
                (lines.iter().flat_map(|line| &line.condition).collect(), Vec::new())
            }
            Self::Field(field) => (vec![&field.initial], field.each_step.as_deref().into_iter().collect()),
            Self::Agent(agent) => (
                agent.properties.iter().map(|(_, initial)| initial).collect(),
                agent.passes.iter().map(Vec::as_slice).collect(),
            ),
            Self::EachStep(actions) => (Vec::new(), vec![actions]),
            other => (other.expressions(), Vec::new()),
        };
        vec![Parts { operands, blocks, ..Parts::default() }]
    }

    /// The expressions of a declaration that has no block.
    pub fn expressions(&self) -> Vec<&Expr> {
        match self {
            Self::Param { value, range, .. } => {
                range.iter().flat_map(|range| [&range.low, &range.high]).chain([value]).collect()
            }
            Self::World(World::Bounded { sides: values, .. }) | Self::Plot { series: values, .. } => {
                values.iter().collect()
            }
            Self::Neighbourhood(Outline::Named { radius, .. }) => radius.iter().collect(),
            Self::States(States::Count(value))
            | Self::Steps(value)
            | Self::Seed(value)
            | Self::Measure { value, .. }
            | Self::Global { value, .. }
            | Self::StopWhen(value) => vec![value],
            Self::Histogram { of, clauses, bins, .. } => {
                let (operands, of_candidates) = clauses.parts();
                bins.iter().chain([of]).chain(operands).chain(of_candidates).collect()
            }
            Self::Title(_)
            | Self::World(World::Infinite { .. } | World::File { .. })
            | Self::States(States::Named(_))
            | Self::Neighbourhood(Outline::Drawn { .. })
            | Self::Colours(_)
            | Self::Rule(_)
            | Self::Table(_)
            | Self::Cells { .. }
            | Self::Field(_)
            | Self::Agent(_)
            | Self::Order(_)
            | Self::Start(_)
            | Self::Hooks(_)
            | Self::Define(_)
            | Self::EachStep(_)
            | Self::Test { .. } => Vec::new(),
        }
    }

    /// The statements of `start` that it holds, at any depth.
    pub fn placements(&self) -> Vec<&PlacementKind> {
        let (mut all, parts): (Vec<_>, Vec<_>) = match self {
            Self::Start(start) => {
                start.iter().map(|placement| (&placement.kind, placement.kind.parts())).unzip()
            }
            Self::Define(define) => (Vec::new(), vec![define.body.parts()]),
            _ => return Vec::new(),
        };
        for parts in parts {
            parts.walk(
                &mut |action| {
                    if let ActionKind::Place(placement) = &action.kind {
                        all.push(placement)
                    }
                },
                &mut |_| {},
            );
        }
        all
    }

    /// The patterns and the data files that it names, apart from those of a `rule` and of a test's statements.
    pub fn files(&self) -> Vec<&Name> {
        match self {
            Self::World(World::File { name, .. }) => vec![name],
            Self::Field(super::tree::Field { initial: value, .. }) | Self::Global { value, .. } => {
                if let ExprKind::Data { file, .. } = &value.kind {
                    vec![file]
                } else {
                    Vec::new()
                }
            }
            other => (other.placements().into_iter())
                .filter_map(|placement| match placement {
                    PlacementKind::File { name, .. } | PlacementKind::Rows { file: name, .. } => Some(name),
                    _ => None,
                })
                .collect(),
        }
    }
}

impl PlacementKind {
    pub fn parts(&self) -> Parts<'_> {
        match self {
            Self::Pattern { pose, .. } | Self::Rle { pose, .. } | Self::File { pose, .. } => {
                Parts::of(pose.at.iter().flatten().chain(&pose.advanced))
            }
            Self::Random { shares, size, at } => {
                let shares = shares.iter().flat_map(|(share, state)| state.iter().chain([share]));
                Parts::of(size.iter().chain(at).flatten().chain(shares))
            }
            Self::Fill(value) => Parts::of([value]),
            Self::Cell { at, state } => Parts::of(at.iter().chain([state])),
            Self::Agents(birth) => birth.parts(),
            Self::Rows { .. } => Parts::default(),
            Self::Action(action) => Parts { blocks: vec![std::slice::from_ref(action)], ..Parts::default() },
        }
    }
}

impl CommandKind {
    pub fn expressions(&self) -> Vec<&Expr> {
        match self {
            Self::Step(steps) | Self::Back(steps) | Self::Identify(steps) => steps.iter().collect(),
            Self::Goto(value) | Self::Row(value) | Self::Column(value) | Self::Set { value, .. } => {
                vec![value]
            }
            Self::Cell { at, state } => at.iter().chain([state]).collect(),
            Self::Why(at) => at.iter().collect(),
            Self::Seeds(range) => vec![&range.low, &range.high],
            Self::Expect(Expectation::Holds { condition, share }) => {
                share.iter().chain([condition]).collect()
            }
            Self::Expect(Expectation::Pattern { at, .. }) => at.iter().flatten().collect(),
            Self::Expect(Expectation::Period { period, moving }) => {
                moving.iter().flatten().chain([period]).collect()
            }
            Self::Load(_)
            | Self::Clear
            | Self::Do(_)
            | Self::Source
            | Self::WhyAgent(..)
            | Self::Reload
            | Self::Save(_)
            | Self::Export(_)
            | Self::Reset
            | Self::Play
            | Self::Show
            | Self::Stats
            | Self::Plot
            | Self::Invert
            | Self::Agents(_)
            | Self::Period
            | Self::Test
            | Self::Help(_)
            | Self::Quit => Vec::new(),
        }
    }
}
