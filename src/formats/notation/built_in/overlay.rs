//! The suffixes `History`, `Super` and `Investigator`, which lay more states over a rule of two.

use super::base::Base;
use super::{BuiltIn, history, investigator, tree};
use crate::colour::Rgb;
use crate::rule::history::HISTORY_STATES;
use crate::rule::{Definition, Function};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overlay {
    History,
    Super,
    Investigator,
}

impl Overlay {
    pub fn suffix(self) -> &'static str {
        match self {
            Self::History => "History",
            Self::Super => "Super",
            Self::Investigator => "Investigator",
        }
    }

    /// The text before a suffix, and the suffix.
    pub fn split(text: &str) -> Option<(&str, Self)> {
        [Self::History, Self::Super, Self::Investigator].into_iter().find_map(|overlay| {
            let (base, suffix) = text.split_at_checked(text.len().checked_sub(overlay.suffix().len())?)?;
            (suffix.eq_ignore_ascii_case(overlay.suffix()) && !base.is_empty())
                .then_some((base.trim_end(), overlay))
        })
    }

    pub fn over(self, base: &Base) -> BuiltIn {
        let states: &[(&str, Rgb)] = match self {
            Self::History => &history::STATES[..HISTORY_STATES],
            Self::Super => &history::STATES,
            Self::Investigator => &investigator::STATES,
        };
        let (count, neighbours) = (states.len(), base.neighbourhood.offsets());
        let definition = if self == Self::Investigator {
            tree::definition(count, base.neighbourhood, &neighbours, |own| investigator::Cell::new(own, base))
        } else {
            let function = Function::History(Box::new(base.definition()));
            Definition { states: count, neighbourhood: base.neighbourhood, function }
        };
        let states = states.iter().map(|&(name, colour)| (name.to_owned(), colour));
        BuiltIn::new(format!("{}{}", base.name, self.suffix()), definition, states)
    }
}
