//! `help`, `completions` and `man`: the command line describes itself.

use clap::Args;
use clap_complete::Shell;

use super::usage::{self, about};
use super::values::one_of;
use super::{Exit, Outcome, console};

#[derive(Args, Default)]
pub struct Help {
    #[arg(value_name = "COMMAND", help = about(msg!("options-help-command")))]
    command: Option<String>,
}

impl Help {
    pub fn run(self) -> Outcome {
        let root = usage::described();
        let named =
            |name: String| root.find_subcommand(&name).ok_or_else(|| usage::unknown_command(&name, &root));
        usage::print_help(self.command.map_or(Ok(&root), named)?);
        Ok(Exit::Done)
    }
}

const SHELLS: [(&str, Shell); 5] = [
    ("bash", Shell::Bash),
    ("zsh", Shell::Zsh),
    ("fish", Shell::Fish),
    ("powershell", Shell::PowerShell),
    ("elvish", Shell::Elvish),
];

#[derive(Args)]
pub struct Completions {
    #[arg(value_name = "SHELL", value_parser = one_of(SHELLS), help = about(msg!("options-shell")))]
    shell: Shell,
}

impl Completions {
    pub fn run(self) -> Outcome {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut usage::described(), "lifescript", &mut script);
        console::print(&String::from_utf8_lossy(&script));
        Ok(Exit::Done)
    }
}

/// Prints one page, with a section for each command.
pub fn man() -> Outcome {
    let root = usage::described();
    let mut page = Vec::new();
    let mut write = || {
        let manual = clap_mangen::Man::new(root.clone());
        manual.render_title(&mut page)?;
        manual.render_name_section(&mut page)?;
        manual.render_synopsis_section(&mut page)?;
        manual.render_options_section(&mut page)?;
        for command in root.get_subcommands() {
            let (manual, mut section) = (clap_mangen::Man::new(command.clone()), Vec::new());
            manual.render_synopsis_section(&mut section)?;
            manual.render_description_section(&mut section)?;
            manual.render_options_section(&mut section)?;
            page.extend(format!(".SH \"LIFESCRIPT {}\"\n", command.get_name().to_uppercase()).bytes());
            page.extend(String::from_utf8_lossy(&section).replace("\n.SH ", "\n.SS ").bytes());
        }
        manual.render_extra_section(&mut page)
    };
    write().map_err(|error| super::output::unwritable("-", &error))?;
    console::print(&String::from_utf8_lossy(&page));
    Ok(Exit::Done)
}
