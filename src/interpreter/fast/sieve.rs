//! A `where` that only compares an agent's properties with values that stay the same through the search. It cannot
//! draw or fail, so it is tried on the herd's columns, without making each agent the subject.

use super::columns::same_everywhere;
use crate::agents::{Herd, PropertyTest};
use crate::interpreter::machine::{Access, Interpreter};
use crate::ir::{Binary, Expr, Question, Unary};

const MOST_TESTS: usize = 3;

/// For a property that stands to `value` in one of these [`Binary::orders`].
#[inline(always)]
pub fn test_of(property: usize, orders: u8, value: f64) -> PropertyTest {
    let is_outside = orders & 0b010 == 0;
    let inside = if is_outside { !orders } else { orders };
    let low = if inside & 0b001 == 0 { value } else { f64::NEG_INFINITY };
    PropertyTest { property, low, high: if inside & 0b100 == 0 { value } else { f64::INFINITY }, is_outside }
}

/// The property that a filter compares, the orders in which it passes, and what it is compared with.
#[inline(always)]
pub fn compared_property(filter: &Expr) -> Option<(usize, u8, &Expr)> {
    const FALSE: &Expr = &Expr::Const(0.0);
    match filter {
        Expr::Property(property) => Some((*property, Binary::NotEqual.orders()?, FALSE)),
        Expr::Unary(not) if let (Unary::Not, [Expr::Property(property)]) = (not.op, &not.operands) => {
            Some((*property, Binary::Equal.orders()?, FALSE))
        }
        Expr::Binary(comparison) => match (&comparison.operands, comparison.op.orders()?) {
            ([Expr::Property(property), other], orders) => Some((*property, orders, other)),
            ([other, Expr::Property(property)], orders) => {
                Some((*property, orders.reverse_bits() >> 5, other))
            }
            _ => None,
        },
        _ => None,
    }
}

/// Work that is compiled once for each length of sieve, so that its loops do not ask about that for each agent.
pub trait Sift {
    type Output;

    fn sift(self, passes: impl Fn(usize) -> bool + Copy) -> Self::Output;
}

#[derive(Clone, Copy, Default)]
pub struct Sieve {
    tests: [PropertyTest; MOST_TESTS],
    count: usize,
}

/// Whether an expression surely has a value, costs no operations and changes nothing, so that it can be skipped.
pub fn is_harmless(expr: &Expr) -> bool {
    match expr {
        Expr::Const(_) | Expr::Param(_) | Expr::Local(_) | Expr::Global(_) | Expr::Figure(_) => true,
        Expr::Property(_) | Expr::Field(_) | Expr::Cell(_) | Expr::Position(_) | Expr::Sense(_) => true,
        Expr::Step | Expr::Changed => true,
        Expr::Unary(operation) => operation.op == Unary::Not && is_harmless(&operation.operands[0]),
        Expr::Binary(operation) => {
            operation.op.orders().is_some() && operation.operands.iter().all(is_harmless)
        }
        Expr::If(parts) | Expr::Between(parts) => parts.iter().all(is_harmless),
        Expr::Query(query) => match &query.question {
            Question::Of { value, .. } => is_harmless(value),
            question => matches!(question, Question::Here(_)) && query.filter.is_none(),
        },
        Expr::Draw(_) | Expr::Among(_) => false,
    }
}

impl Sieve {
    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    /// Gives `work` a way to tell whether the agent in a slot passes.
    #[inline(always)]
    pub fn run<Work: Sift>(&self, herd: &Herd, work: Work) -> Work::Output {
        let (values, stride) = (&herd.values[..], herd.stride);
        match self.tests[..self.count] {
            [] => work.sift(|_| true),
            [test] => work.sift(move |slot| test.passes(values, slot * stride)),
            ref tests => work.sift(move |slot| {
                tests.iter().fold(true, |all, test| all & test.passes(values, slot * stride))
            }),
        }
    }
}

impl<S: Access> Interpreter<'_, S> {
    /// Fills an empty `sieve`, which is quicker than moving one. `None` for the plain interpreter, and for a filter of any
    /// other sort.
    #[inline(always)]
    pub(super) fn make_sieve(&self, filter: Option<&Expr>, sieve: &mut Sieve) -> Option<()> {
        (!self.is_plain() && self.error.is_none()).then_some(())?;
        let Some(filter) = filter else { return Some(()) };
        self.add_tests(filter, sieve)
    }

    fn add_tests(&self, filter: &Expr, sieve: &mut Sieve) -> Option<()> {
        if let Expr::If(and) = filter
            && matches!(and[2], Expr::Const(0.0))
        {
            return self.add_tests(&and[0], sieve).and_then(|()| self.add_tests(&and[1], sieve));
        }
        *sieve.tests.get_mut(sieve.count)? = self.property_test(filter)?;
        sieve.count += 1;
        Some(())
    }

    /// `None` unless the filter is a single test.
    #[inline(always)]
    pub(super) fn property_test(&self, filter: &Expr) -> Option<PropertyTest> {
        let (property, orders, other) = compared_property(filter)?;
        Some(test_of(property, orders, self.steady(other)?))
    }

    /// The value of `expr`, if it is plainly the same for every candidate of a search.
    #[inline(always)]
    pub(in crate::interpreter) fn steady(&self, expr: &Expr) -> Option<f64> {
        match expr {
            Expr::Local(local) => self.locals.get(*local).copied(),
            Expr::Query(query)
                if let Question::Of { agent, value: Expr::Property(property) } = query.question =>
            {
                Some(self.property(self.named[agent], property))
            }
            _ => same_everywhere(self, expr),
        }
    }
}
