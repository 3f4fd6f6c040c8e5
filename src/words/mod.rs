//! The one table of the words of the language, and what is made from it.
//!
//! The parser's hints, the compiler's look-ups, `help`, completion and the word lists of the TextMate grammar all
//! read `table.rs`.

mod foreign;
mod forms;
mod help;
mod lookup;
mod table;
#[cfg(test)]
mod tests;
mod word;

pub use foreign::{LONGEST_PHRASE, advice, foreign_colour, reach_meant, respell, translations};
pub use forms::other_forms;
pub use help::{help, help_topics};
pub use lookup::{
    actor, built_in, built_in_names, call_action, directions, function, function_names, inner_keywords,
    joining_words,
};
pub use table::{ActionWord, WORDS};
pub use word::{Arguments, BuiltIn, Function, Home, Role};

/// A row of the table.
pub type Word = word::Word<ActionWord>;
