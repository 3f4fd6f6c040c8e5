//! Explains a value that is not of the type that its place needs.

use super::names::Symbol;
use super::scope::{Scope, Subject};
use crate::diagnostic::{Diagnostic, Span};
use crate::ir::Type;

impl Scope<'_> {
    pub fn mismatch(&self, wanted: Type, found: Type, span: &Span) -> Diagnostic {
        let error =
            error!("compile-wrong-type", wanted = self.describe(wanted), found = self.describe(found))
                .at(span);
        let error = match self.mend_type(wanted, found, span, error) {
            Ok(mended) => return mended,
            Err(error) => error,
        };
        let text = if span.text().len() <= 40 && !span.text().contains('\n') { span.text() } else { "…" };
        error.help(match (wanted, found) {
            (Type::List(_), _) => msg!("compile-as-list"),
            (_, Type::List(_)) => msg!("compile-list-as-value", text = text),
            (Type::Boolean, Type::Agent(_) | Type::Nobody) => msg!("compile-agent-as-boolean", text = text),
            (Type::Agent(_) | Type::Nobody, _) => msg!("compile-as-agent"),
            (_, Type::Agent(_)) => msg!("compile-agent-as-value"),
            (_, Type::Nobody) => msg!("compile-none-as-value"),
            (Type::Number, Type::State) => msg!("compile-state-as-number", text = text),
            (Type::State, Type::Number) => msg!("compile-number-as-state", text = text),
            (Type::Boolean, Type::Number) => msg!("compile-number-as-boolean", text = text),
            (Type::Boolean, _) => msg!("name-compare-help", text = text, state = "…"),
            _ => msg!("compile-boolean-as-value", text = text),
        })
    }

    /// What helps when `span` is of the type `found`, and one of the type `wanted` is needed.
    fn mend_type(
        &self,
        wanted: Type,
        found: Type,
        span: &Span,
        error: Diagnostic,
    ) -> Result<Diagnostic, Diagnostic> {
        let text = span.text();
        let symbol = self.names.get(text);
        let truth = [("0", "false"), ("1", "true")];
        let respelled = |ours: &str| error.clone().help(msg!("name-truth-help", ours = ours)).fix(span, ours);
        let is_share = |value: f64| 0.0 < value && value < 1.0;
        Ok(match (wanted, found) {
            (Type::Boolean, Type::Number)
                if let Some((_, ours)) = truth.iter().find(|(digit, _)| *digit == text) =>
            {
                respelled(ours)
            }
            (Type::Number, Type::Boolean)
                if let Some((ours, _)) = truth.iter().find(|(_, word)| word.eq_ignore_ascii_case(text)) =>
            {
                respelled(ours)
            }
            (Type::Boolean, Type::Number)
                if text.ends_with('%')
                    || text.replace(',', ".").parse().is_ok_and(is_share)
                    || matches!(symbol, Some(Symbol::Param(index)) if is_share(self.names.param_values[index])) =>
            {
                error.help(msg!("name-chance-help", text = text)).fix(span, format!("chance({text})"))
            }
            (Type::Boolean, Type::List(list))
                if let Some(inside) = text
                    .strip_prefix('[')
                    .and_then(|text| text.strip_suffix(']'))
                    .filter(|_| list.length == 1) =>
            {
                error!("habit-near-miss", ours = inside).at(span).fix(span, inside)
            }
            (Type::State, Type::Number)
                if matches!(symbol, Some(Symbol::Field(_)))
                    && span.source().text[..span.range().start].ends_with("fill ") =>
            {
                error.help(msg!("name-place-field-help", name = text))
            }
            (Type::State, Type::Number) if matches!(symbol, Some(Symbol::Field(_))) => {
                error.help(msg!("name-field-not-state-help", name = text))
            }
            (Type::State, Type::Number) if symbol.is_none() && ["x", "y", "z"].contains(&text) => {
                error.help(msg!("name-position-not-state-help", name = text))
            }
            (Type::Number, Type::State)
                if self.is_start
                    && self.subject == Subject::World
                    && matches!(symbol, Some(Symbol::State(_))) =>
            {
                error.help(msg!("name-place-state-help", name = text))
            }
            (Type::Boolean, Type::Number) if text.parse::<f64>().is_ok() => {
                error.help(msg!("name-lone-number-help"))
            }
            (Type::Number, Type::State) if symbol.is_none() && text.len() <= 40 => {
                error.help(msg!("name-state-value-help", text = text))
            }
            (Type::Boolean, Type::Number) if text.contains(" mod ") => {
                error.help(msg!("name-every-help", text = text)).fix(span, format!("{text} == 0"))
            }
            (Type::Boolean, Type::State) if matches!(symbol, Some(Symbol::State(_))) => {
                error.help(msg!("name-test-state-help", text = text))
            }
            (Type::Boolean, Type::State) if text.len() <= 40 => {
                let states = self.names.listed(|symbol| matches!(symbol, Symbol::State(_)));
                error.help(msg!("name-compare-help", text = text, state = *states.last().unwrap_or(&"1")))
            }
            _ => return Err(error),
        })
    }
}
