//! The command line. Each command has a file, with its arguments and a `run`; `Command` lists them.

mod allocator;
mod backup;
mod bundle;
mod census;
mod check;
mod compare;
mod console;
mod disk;
mod drafts;
pub mod embedding;
mod examples;
mod export_golly;
mod identify;
mod job;
mod loading;
mod lsp;
mod manual;
mod output;
mod output_options;
mod paths;
mod progress;
mod repl;
mod replay;
mod run;
mod share;
#[cfg(unix)]
mod signals;
mod stderr;
mod stop;
mod submissions;
mod supervisor;
mod sweep;
mod test;
mod usage;
mod values;
mod watch;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::{ArgAction, Parser, Subcommand};

pub use allocator::ALLOCATOR;
use usage::about;

use crate::diagnostic::{Diagnostic, Lang};

/// How the process ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Exit {
    Done = 0,
    /// A test failed, or two things differ.
    Failed = 1,
    BadInput = 2,
    /// The run stopped on an error.
    Stopped = 3,
    Interrupted = 130,
}

/// How a command ends. Errors are bad input, and are printed for it.
type Outcome = Result<Exit, Vec<Diagnostic>>;

// Descriptions come from the catalogue, so nothing that clap derives has a doc comment.
#[derive(Parser)]
#[command(name = "lifescript", bin_name = "lifescript", version, max_term_width = 110)]
#[command(about = about(msg!("options-lifescript")), after_help = about(msg!("options-epilogue")))]
#[command(disable_help_flag = true, disable_help_subcommand = true, disable_version_flag = true)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[arg(long, global = true, value_name = "en|fr", display_order = 900, help = about(msg!("options-lang")))]
    #[arg(value_parser = values::one_of(usage::LANGUAGES))]
    lang: Option<Lang>,
    #[arg(short, long, global = true, action = ArgAction::Help, display_order = 901)]
    #[arg(help = about(msg!("options-help")))]
    help: (),
    #[arg(short = 'V', long, action = ArgAction::Version, help = about(msg!("options-version")))]
    version: (),
}

#[derive(Subcommand)]
#[command(defer = true)]
enum Command {
    #[command(about = about(msg!("options-run")))]
    Run(Box<run::Run>),
    #[command(about = about(msg!("window-option-command")))]
    Watch(Box<watch::Watch>),
    #[command(about = about(msg!("repl-about")))]
    Repl(Box<repl::Repl>),
    #[command(about = about(msg!("options-check")))]
    Check(check::Check),
    #[command(about = about(msg!("options-test")))]
    Test(test::Test),
    #[command(about = about(msg!("compare-about")))]
    Compare(compare::Compare),
    #[command(about = about(msg!("sweep-about")))]
    Sweep(sweep::Sweep),
    #[command(about = about(msg!("identify-about")))]
    Identify(identify::Identify),
    #[command(about = about(msg!("census-about")))]
    Census(census::Census),
    #[command(about = about(msg!("options-examples")))]
    Examples,
    #[command(about = about(msg!("options-new")))]
    New(examples::New),
    #[command(about = about(msg!("options-replay")))]
    Replay(replay::Replay),
    #[command(about = about(msg!("options-bundle")))]
    Bundle(bundle::Bundle),
    #[command(about = about(msg!("share-about")))]
    Share(share::Share),
    #[command(about = about(msg!("golly-option-command")))]
    ExportGolly(export_golly::ExportGolly),
    #[command(about = about(msg!("editor-about")))]
    Lsp(lsp::Lsp),
    #[command(about = about(msg!("options-completions")))]
    Completions(manual::Completions),
    #[command(about = about(msg!("options-man")))]
    Man,
    #[command(about = about(msg!("options-help")))]
    Help(manual::Help),
}

impl Command {
    fn run(self) -> Outcome {
        match self {
            Self::Run(command) => command.run(),
            Self::Watch(command) => command.run(),
            Self::Repl(command) => command.run(),
            Self::Check(command) => command.run(),
            Self::Test(command) => command.run(),
            Self::Compare(command) => command.run(),
            Self::Sweep(command) => command.run(),
            Self::Identify(command) => command.run(),
            Self::Census(command) => command.run(),
            Self::New(command) => command.run(),
            Self::Replay(command) => command.run(),
            Self::Bundle(command) => command.run(),
            Self::Share(command) => command.run(),
            Self::ExportGolly(command) => command.run(),
            Self::Lsp(command) => command.run(),
            Self::Examples => examples::list(),
            Self::Completions(command) => command.run(),
            Self::Man => manual::man(),
            Self::Help(command) => command.run(),
        }
    }
}

/// Does what the process's arguments ask: this is the whole `lifescript` program.
pub fn main() -> ExitCode {
    execute(&Vec::from_iter(std::env::args_os())).into()
}

fn execute(typed: &[OsString]) -> u8 {
    crate::hooks::fix_hash_seed();
    // Parsed on the thread that runs it, which then reuses the parser's memory.
    let exit = supervisor::supervise(|| match usage::parse(typed).map(|arguments| arguments.command) {
        Ok(Some(Command::Watch(window))) => Err(window),
        Ok(command) => Ok(run(command.unwrap_or(Command::Repl(Box::default())))),
        Err(exit) => Ok(exit),
    });
    // A window must be on the main thread.
    stop::code(exit.unwrap_or_else(|window| run(Command::Watch(window))))
}

fn run(command: Command) -> Exit {
    command.run().unwrap_or_else(|errors| {
        console::report(&errors);
        Exit::BadInput
    })
}
