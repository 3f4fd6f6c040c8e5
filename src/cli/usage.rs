//! Help and usage errors, in the user's language.
//!
//! The command line is first parsed with no words in it, so that an ordinary start never opens the catalogue.

use std::cell::Cell;
use std::error::Error;
use std::ffi::OsString;
use std::io;

use clap::builder::{Resettable, StyledStr};
use clap::error::{ContextKind, ErrorKind};
use clap::{Arg, ArgAction, Command, CommandFactory, Parser};

use super::values::Expected;
use super::{Arguments, Exit, console};
use crate::diagnostic::{Diagnostic, Lang, Message};

pub const LANGUAGES: [(&str, Lang); 2] = [("en", Lang::En), ("fr", Lang::Fr)];

thread_local! {
    static WITH_WORDS: Cell<bool> = const { Cell::new(false) };
}

/// The description of a command or an option.
pub fn about(message: Message) -> Resettable<StyledStr> {
    WITH_WORDS.get().then(|| console::words(message).into()).into()
}

/// The heading of a group of options.
pub fn heading(message: Message) -> Resettable<clap::builder::Str> {
    WITH_WORDS.get().then(|| console::words(message).into()).into()
}

/// The arguments; or else prints the help, the version or an error, and gives the exit code.
pub(super) fn parse(typed: &[OsString]) -> Result<Arguments, Exit> {
    if let Some(lang) = chosen_lang(typed) {
        console::choose_lang(lang);
    }
    let error = match Arguments::try_parse_from(typed) {
        Ok(arguments) => return Ok(arguments),
        Err(error) => error,
    };
    if error.kind() == ErrorKind::DisplayVersion {
        console::print(&error.to_string());
        return Err(Exit::Done);
    }
    let root = described();
    let command = typed.iter().skip(1).find_map(|word| root.find_subcommand(word)).unwrap_or(&root);
    if error.kind() == ErrorKind::DisplayHelp {
        print_help(command);
        return Err(Exit::Done);
    }
    // Parsed again, so that the error names its option in the user's language, and takes `-1` for a value.
    let error = with_words().try_get_matches_from(typed).err().unwrap_or(error);
    let name = command.get_bin_name().unwrap_or(root.get_name());
    console::report([&explain(&error, command).help(msg!("usage-see-help", command = name))]);
    Err(Exit::BadInput)
}

/// Looks ahead for `--lang`, which also applies to a command line that does not parse.
fn chosen_lang(typed: &[OsString]) -> Option<Lang> {
    let value = typed.iter().enumerate().rev().find_map(|(index, word)| match word.to_str()? {
        "--lang" => typed.get(index + 1)?.to_str(),
        word => word.strip_prefix("--lang="),
    })?;
    LANGUAGES.into_iter().find(|(tag, _)| tag.eq_ignore_ascii_case(value)).map(|(_, lang)| lang)
}

/// The whole command line with its words, for help, completions and the manual page.
pub fn described() -> Command {
    // The options that all commands share are listed last. Once they have moved, it can no longer parse.
    let shared_last = |command: Command| {
        ["lang", "help"].into_iter().fold(command, |command, id| command.mut_arg(id, |same| same))
    };
    with_words().mut_subcommands(shared_last)
}

fn with_words() -> Command {
    WITH_WORDS.set(true);
    let mut root = Arguments::command();
    // A command has no options until it is built, which saves an ordinary start from making those of all the others.
    root.build();
    localise(root)
}

pub fn print_help(command: &Command) {
    let help = command.clone().render_help();
    console::print(&if console::has_colour(&io::stdout()) {
        help.ansi().to_string()
    } else {
        help.to_string()
    });
}

/// Replaces the English that clap would supply.
fn localise(command: Command) -> Command {
    let bold = *command.get_styles().get_usage();
    let usage = console::words(msg!("usage-heading"));
    let template = format!("{{about}}\n\n{bold}{usage}{bold:#} {{usage}}\n\n{{all-args}}{{after-help}}");
    command
        .help_template(template)
        .subcommand_help_heading(console::words(msg!("usage-heading-commands")))
        .subcommand_value_name(console::words(msg!("usage-value-command")))
        .mut_args(localise_option)
        .mut_subcommands(localise)
}

fn localise_option(mut option: Arg) -> Arg {
    if option.get_help_heading().is_none() {
        let group = if option.is_positional() {
            msg!("usage-heading-arguments")
        } else {
            msg!("usage-heading-options")
        };
        option = option.help_heading(heading(group));
    }
    if matches!(option.get_action(), ArgAction::Set | ArgAction::Append) {
        let name =
            option.get_value_names().and_then(<[_]>::first).map(ToString::to_string).unwrap_or_default();
        let words = name.split('=').map(|word| placeholder(word).map_or(word.to_owned(), console::words));
        option = option
            .value_name(words.collect::<Vec<_>>().join("="))
            .allow_negative_numbers(true)
            .hide_possible_values(true)
            .hide_default_value(true);
    }
    option
}

fn placeholder(word: &str) -> Option<Message> {
    Some(match word {
        "FILE" => msg!("usage-value-file"),
        "DIR" => msg!("usage-value-dir"),
        "NAME" => msg!("usage-value-name"),
        "VALUE" => msg!("usage-value-value"),
        "RULE" => msg!("usage-value-rule"),
        "WORLD" => msg!("usage-value-world"),
        "SIZE" => msg!("usage-value-size"),
        "SECONDS" => msg!("usage-value-seconds"),
        "PICTURE" => msg!("usage-value-picture"),
        "COMMAND" => msg!("usage-value-command"),
        _ => return None,
    })
}

fn explain(error: &clap::Error, command: &Command) -> Diagnostic {
    let context = |kind| error.get(kind).map(ToString::to_string).unwrap_or_default();
    let (whole_option, value) = (context(ContextKind::InvalidArg), context(ContextKind::InvalidValue));
    let option = whole_option.split(' ').next().unwrap_or_default();
    if let Some(Expected(expected)) = error.source().and_then(|source| source.downcast_ref()) {
        return error!("usage-bad-value", value = value, option = option, expected = expected.clone());
    }
    match error.kind() {
        ErrorKind::InvalidSubcommand => unknown_command(&context(ContextKind::InvalidSubcommand), command),
        ErrorKind::UnknownArgument if option.starts_with('-') => {
            let known: Vec<_> =
                command.get_arguments().filter_map(Arg::get_long).map(|name| format!("--{name}")).collect();
            error!("usage-unknown-option", option = option).suggest(option, known.iter().map(String::as_str))
        }
        ErrorKind::UnknownArgument => {
            error!("usage-extra", value = whole_option).help(msg!("usage-extra-help"))
        }
        ErrorKind::TooManyValues => error!("usage-extra", value = value),
        ErrorKind::InvalidValue => error!("usage-no-value", option = whole_option),
        ErrorKind::MissingRequiredArgument => error!("usage-missing", what = whole_option),
        ErrorKind::ArgumentConflict if whole_option == context(ContextKind::PriorArg) => {
            error!("usage-twice", option = option)
        }
        ErrorKind::ArgumentConflict => {
            error!("usage-conflict", option = option, other = context(ContextKind::PriorArg))
        }
        _ => error!("usage-unreadable"),
    }
}

pub fn unknown_command(typed: &str, root: &Command) -> Diagnostic {
    let error = error!("usage-unknown-command", name = &*crate::share::shortened(typed));
    if crate::share::is_link(typed) {
        return error.help(msg!("share-run-it"));
    }
    if typed.contains('.') || std::path::Path::new(typed).is_file() {
        return error.help(msg!("usage-run-it", name = typed));
    }
    error.suggest(typed, root.get_subcommands().map(Command::get_name))
}
