//! Help, and mistakes on the command line.

use crate::support::{Folder, Ran};

#[test]
fn a_mistyped_command_gets_a_suggestion() {
    Folder::new().run("chekc").exits(2).says(&["`chekc`", "did you mean `check`"]);
    Folder::new().run("glider.rle").exits(2).says(&["lifescript run glider.rle"]);
}

#[test]
fn every_command_has_its_help_in_french() {
    let folder = Folder::new();
    let overview = folder.run("--help").exits(0).out;
    let listed =
        overview.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    let commands: Vec<_> =
        listed.filter_map(|line| line[2..].split(' ').next().filter(|name| !name.is_empty())).collect();
    assert!(commands.contains(&"man"), "{overview}");
    for command in commands {
        let french = folder.run(&format!("{command} --help --lang fr")).exits(0).prints(&["Utilisation"]).out;
        for english in ["Usage", " the ", "<FILE>", "default", "possible values", "Print"] {
            assert!(!french.contains(english), "`{english}` in:\n{french}");
        }
    }
}

#[test]
#[cfg(target_os = "linux")]
fn the_language_is_the_systems_unless_an_option_says_otherwise() {
    let in_french_system = |arguments| {
        let folder = Folder::new();
        let mut command = folder.command(arguments);
        command.env_remove("LANGUAGE").env("LC_ALL", "fr_CA.UTF-8");
        Ran::of(command, "").exits(2)
    };
    in_french_system("hepl").says(&["vouliez-vous dire"]);
    in_french_system("hepl --lang=en").says(&["did you mean"]);
}

#[test]
fn completions_and_the_manual_page_cover_the_options() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        Folder::new().run(&format!("completions {shell}")).exits(0).prints(&["lang", "completions"]);
    }
    Folder::new().run("man").exits(0).prints(&[".TH lifescript 1", "LIFESCRIPT COMPLETIONS"]);
}
