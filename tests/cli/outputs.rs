//! An output appears whole or not at all, however the run ends.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use crate::support::{Folder, Ran};

const FAILS_AT_STEP_3: &str = "world 4 x 4 torus\nfield heat = 0 { each step { heat = 1 / (3 - step) } }\n";

#[test]
fn an_unwritable_output_is_reported_before_the_run() {
    let folder = Folder::with("folder/file", "");
    for (path, cause) in
        [("lost/a.gif", "does not exist"), ("folder", "is a folder"), ("new/", "is a folder")]
    {
        folder.run(&format!("run life --steps 2^100 --csv a.csv --gif {path}")).exits(2).says(&[path, cause]);
    }
    assert_eq!(folder.names(), ["folder"]);
}

#[test]
fn an_output_never_replaces_an_input_or_another_output() {
    let folder = Folder::with("a.rule", "B3/S23\nstart { file \"a.rle\" }");
    folder.write("a.rle", "3o!").write("b.rle", "2o!").write("sub/file", "");
    for options in ["--csv a.rule", "--rle sub/../a.rle", "--start b.rle --rle ./b.rle"] {
        folder.run(&format!("run a.rule {options}")).exits(2).says(&["one of the inputs"]);
    }
    for options in ["--gif x --csv ./x", "--gif - --csv -"] {
        folder.run(&format!("run a.rule {options}")).exits(2).says(&["two outputs"]);
    }
    assert_eq!(folder.text("a.rle"), "3o!");
    assert_eq!(folder.names(), ["a.rle", "a.rule", "b.rle", "sub"]);
}

#[test]
fn a_failed_run_keeps_earlier_files_and_its_own_steps_under_another_name() {
    let folder = Folder::with("a.rule", FAILS_AT_STEP_3);
    folder.write("a.csv", "earlier").write("a.partial.csv", "earlier too");
    let ran = folder.run("run a.rule --seed 5 --csv a.csv --gif a.gif").exits(3);
    ran.says(&["a.rule:2", "a.partial-2.csv", "a.partial.gif", "seed 5"]);
    assert_eq!([folder.text("a.csv"), folder.text("a.partial.csv")], ["earlier", "earlier too"]);
    assert_eq!(folder.text("a.partial-2.csv"), "step\n0\n1\n2\n3\n");
    assert_eq!(crate::pictures::frames(&folder.bytes("a.partial.gif")).len(), 4);
    assert_eq!(folder.names().len(), 5);
}

#[test]
fn a_timeout_stops_the_run_as_an_error() {
    let folder = Folder::new();
    folder.run("run deer --steps 1e18 --timeout 0.3 --csv a.csv").exits(3).says(&["--timeout"]);
    assert!(!folder.path("a.csv").exists());
}

#[test]
fn a_population_that_doubles_ends_at_the_memory_limit() {
    let folder =
        Folder::with("a.rule", "world 9 x 9 torus\nagent germ { each step { split } }\nstart { 1 germ }");
    folder.run("run a.rule --max-memory 16MiB --csv a.csv").exits(3).says(&["memory", "a.partial.csv"]);
    assert!(folder.text("a.partial.csv").starts_with("step,germ\n0,1\n1,2\n2,4\n"));
}

#[test]
fn a_closed_pipe_ends_the_run_quietly_unless_a_file_still_waits() {
    for (options, names) in [("--steps 1e18", &[][..]), ("--steps 30000 --rle a.rle", &["a.rle"])] {
        let folder = Folder::new();
        let mut command = folder.command(&format!("run ant --csv - {options}"));
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        assert!(
            BufReader::new(child.stdout.take().unwrap())
                .lines()
                .next()
                .unwrap()
                .unwrap()
                .starts_with("step,")
        );
        let ran = Ran::from(child.wait_with_output().unwrap()).exits(0);
        assert!(!ran.err.contains('×'), "{}", ran.err);
        assert_eq!(folder.names(), names);
    }
}

#[test]
fn a_picture_under_the_name_of_another_format_gets_a_warning() {
    Folder::new().run("run life --steps 0 --plot a.pdf").exits(0).says(&["`a.pdf`", "PNG"]);
}

#[cfg(unix)]
mod unix {
    use std::fs;
    use std::io::Read;
    use std::os::unix::fs::{PermissionsExt, symlink};
    use std::process::Command;

    use super::*;

    #[test]
    fn ctrl_c_finishes_the_outputs_with_the_steps_done() {
        let folder = Folder::new();
        let mut command = folder.command("run deer --steps 1e18 --csv - --gif a.gif --scale 1 --plot a.svg");
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
        Command::new("sh")
            .args(["-c", &format!("kill -INT {0}; kill -INT {0}", child.id())])
            .status()
            .unwrap();
        let ran = Ran::from(child.wait_with_output().unwrap()).exits(130).says(&["seed"]);
        assert_eq!(crate::pictures::frames(&folder.bytes("a.gif")).len(), ran.out.lines().count() - 1);
        assert_eq!(folder.names(), ["a.gif", "a.svg"]);
    }

    #[test]
    fn progress_shows_on_a_terminal_and_nowhere_else() {
        let (folder, arguments) = (Folder::new(), "run deer --steps 1e18 --lang en");
        let terminal = portable_pty::native_pty_system().openpty(portable_pty::PtySize::default()).unwrap();
        let mut command = portable_pty::CommandBuilder::new(env!("CARGO_BIN_EXE_lifescript"));
        command.args(arguments.split(' ').chain(["--timeout", "200"]));
        command.cwd(folder.path("."));
        command.env("TERM", "xterm");
        let mut child = terminal.slave.spawn_command(command).unwrap();
        drop(terminal.slave);
        let mut screen = BufReader::new(terminal.master.try_clone_reader().unwrap());
        let (mut shown, mut keys) = (Vec::new(), terminal.master.take_writer().unwrap());
        screen.read_until(b'%', &mut shown).unwrap();
        assert!(String::from_utf8_lossy(&shown).contains("/1000000000000000000"));
        std::io::Write::write_all(&mut keys, b"\x03").unwrap();
        // The terminal reports its closing as an error.
        let _ = screen.read_to_end(&mut shown);
        assert_eq!(child.wait().unwrap().exit_code(), 130);
        let piped = folder.run(&format!("{arguments} --timeout 1")).exits(3).err;
        assert!(!piped.contains(['%', '\r', '\u{1b}']), "{piped}");
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn memory_that_the_system_refuses_ends_the_run_with_a_message() {
        let folder = Folder::new();
        let script = "ulimit -v 500000; exec \"$0\" run life --lang en --max-memory 1TiB --view 0,0,16000,16000 --scale 1 --gif a.gif";
        let mut command = Command::new("sh");
        command.current_dir(folder.path(".")).args(["-c", script, env!("CARGO_BIN_EXE_lifescript")]);
        Ran::of(command, "").exits(3).says(&["no more memory"]);
        assert!(folder.names().is_empty());
    }

    #[test]
    fn a_link_and_the_permissions_of_a_replaced_file_are_kept() {
        let folder = Folder::with("real.csv", "earlier");
        fs::set_permissions(folder.path("real.csv"), PermissionsExt::from_mode(0o640)).unwrap();
        symlink("real.csv", folder.path("link.csv")).unwrap();
        folder.run("run life --steps 0 --csv link.csv --rle /dev/null").exits(0);
        assert!(folder.path("link.csv").is_symlink() && folder.text("real.csv").starts_with("step"));
        assert_eq!(fs::metadata(folder.path("real.csv")).unwrap().permissions().mode() & 0o777, 0o640);
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn a_write_that_fails_stops_the_run() {
        let folder = Folder::new();
        folder.run("run life --steps 9 --csv /dev/full --rle a.rle").exits(3).says(&["the disk is full"]);
        assert!(!folder.path("a.rle").exists());
    }
}
