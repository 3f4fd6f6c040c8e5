//! The catalogue: every word shown to a user is a Fluent message in `locales/`.
//!
//! A key starts with the name of its file (`rle-too-long` is in `rle.ftl`), so showing a message parses
//! one small file, and start-up parses none.

use std::sync::OnceLock;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue};

/// Builds a [`Message`]: `msg!("common-did-you-mean", name = "fire")`.
macro_rules! msg {
    ($key:literal $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::diagnostic::Message::new(
            $key,
            vec![$((stringify!($name), $crate::diagnostic::Argument::from($value))),*],
        )
    };
}

/// Builds an error [`Diagnostic`](super::Diagnostic) from the arguments of `msg!`.
macro_rules! error {
    ($($message:tt)*) => { $crate::diagnostic::Diagnostic::error(msg!($($message)*)) };
}

type Files = &'static [(&'static str, &'static str)];
type Bundle = FluentBundle<FluentResource>;

const ENGLISH: Files = include!(concat!(env!("OUT_DIR"), "/locales_en.rs"));
const FRENCH: Files = include!(concat!(env!("OUT_DIR"), "/locales_fr.rs"));

/// The language of messages.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Lang {
    /// English.
    #[default]
    En,
    /// French.
    Fr,
}

impl Lang {
    fn bundle(self, key: &str) -> Option<&'static Bundle> {
        static EN: [OnceLock<Option<Bundle>>; ENGLISH.len()] = [const { OnceLock::new() }; ENGLISH.len()];
        static FR: [OnceLock<Option<Bundle>>; FRENCH.len()] = [const { OnceLock::new() }; FRENCH.len()];
        let (tag, files, bundles) = match self {
            Self::En => ("en", ENGLISH, &EN[..]),
            Self::Fr => ("fr", FRENCH, &FR[..]),
        };
        let stem = key.split('-').next()?;
        let index = files.iter().position(|(name, _)| *name == stem)?;
        let parse = || {
            let mut bundle = Bundle::new_concurrent(vec![tag.parse().ok()?]);
            bundle.set_use_isolating(false);
            bundle.add_resource(FluentResource::try_new(files[index].1.to_owned()).ok()?).ok()?;
            Some(bundle)
        };
        bundles[index].get_or_init(parse).as_ref()
    }
}

/// Something to say, in no language yet.
#[derive(Clone, Debug, PartialEq)]
pub struct Message {
    key: &'static str,
    arguments: Vec<(&'static str, Argument)>,
}

/// A value shown inside a message.
#[derive(Clone, Debug, PartialEq)]
pub enum Argument {
    Text(String),
    /// A number that can select a plural form.
    Number(f64),
    Nested(Message),
    /// Shown as "a, b and c".
    All(Vec<String>),
    /// Shown as "a, b or c".
    Either(Vec<String>),
}

impl Message {
    pub fn new(key: &'static str, arguments: Vec<(&'static str, Argument)>) -> Self {
        Self { key, arguments }
    }

    /// The message whose key starts with `prefix`, and whose English words are `text`.
    pub fn in_english(prefix: &str, text: &str) -> Option<Self> {
        let (_, file) = ENGLISH.iter().find(|(name, _)| prefix.split('-').next() == Some(name))?;
        let mut entries = file.lines().filter_map(|line| line.split_once(" = "));
        let (key, _) = entries.find(|(key, words)| key.starts_with(prefix) && *words == text)?;
        Some(Self::new(key, Vec::new()))
    }

    pub fn key(&self) -> &'static str {
        self.key
    }

    /// The words, safe to print on a terminal.
    pub fn text(&self, lang: Lang) -> String {
        let mut arguments = FluentArgs::new();
        for (name, argument) in &self.arguments {
            arguments.set(*name, argument.value(lang));
        }
        let format = |bundle: &Bundle| {
            let pattern = bundle.get_message(self.key)?.value()?;
            Some(bundle.format_pattern(pattern, Some(&arguments), &mut Vec::new()).into_owned())
        };
        lang.bundle(self.key).and_then(format).unwrap_or_else(|| self.key.to_owned())
    }
}

impl Argument {
    /// A list to show as "a, b and c".
    pub fn all(items: impl IntoIterator<Item = impl ToString>) -> Self {
        Self::All(items.into_iter().map(|item| item.to_string()).collect())
    }

    /// A list to show as "a, b or c".
    pub fn either(items: impl IntoIterator<Item = impl ToString>) -> Self {
        Self::Either(items.into_iter().map(|item| item.to_string()).collect())
    }

    fn value(&self, lang: Lang) -> FluentValue<'static> {
        let join = |items: &[String], last_link: fn(String, &str) -> Message| match items {
            [] => String::new(),
            [only] => super::printable(only),
            [first @ .., last] => last_link(first.join(", "), last).text(lang),
        };
        match self {
            Self::Text(text) => super::printable(text).into(),
            Self::Number(number) => (*number).into(),
            Self::Nested(message) => message.text(lang).into(),
            Self::All(items) => join(items, |a, b| msg!("common-and", first = a, last = b)).into(),
            Self::Either(items) => join(items, |a, b| msg!("common-or", first = a, last = b)).into(),
        }
    }
}

macro_rules! text_arguments {
    ($($type:ty),*) => {$(
        impl From<$type> for Argument {
            fn from(text: $type) -> Self {
                Self::Text(text.to_string())
            }
        }
    )*};
}
text_arguments!(&str, String, &String, char, &num_bigint::BigUint);

macro_rules! integer_arguments {
    ($($type:ty),*) => {$(
        impl From<$type> for Argument {
            fn from(integer: $type) -> Self {
                // Fluent's numbers are floats, which would round a larger integer.
                let number = integer as f64;
                if number.abs() < 1e15 { Self::Number(number) } else { Self::Text(integer.to_string()) }
            }
        }
    )*};
}
integer_arguments!(u8, u16, u32, u64, u128, usize, i32, i64, i128);

impl From<f64> for Argument {
    fn from(number: f64) -> Self {
        let extreme = number != 0.0 && !(1e-9..1e18).contains(&number.abs());
        if extreme { Self::Text(format!("{number:e}")) } else { Self::Number(number) }
    }
}

impl From<Message> for Argument {
    fn from(message: Message) -> Self {
        Self::Nested(message)
    }
}
