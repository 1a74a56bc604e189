//! `motive host`, as its host sees it.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};

use crate::pty::{ENTER, Terminal};
use crate::shell::Shell;

struct Server {
    process: Child,
    /// The host key, and then each invitation.
    lines: Vec<String>,
}

impl Server {
    fn start(shell: &Shell, arguments: &str, invitations: usize) -> Self {
        let mut command = shell.command(&format!("host --no-seat --table table.ron {arguments}"));
        command.env("XDG_DATA_HOME", shell.path("data")).stdin(Stdio::null());
        let mut process = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let lines = BufReader::new(process.stdout.take().unwrap()).lines();
        let lines: Vec<_> = lines.take(1 + invitations).map(Result::unwrap).collect();
        assert_eq!(lines.len(), 1 + invitations, "{lines:?}");
        Self { process, lines }
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}

fn refusal(shell: &Shell, arguments: &str) -> String {
    let mut command = shell.command(&format!("host --listen 0 {arguments}"));
    let output = command.env("XDG_DATA_HOME", shell.path("data")).output().unwrap();
    assert!(!output.status.success() && output.stdout.is_empty());
    String::from_utf8(output.stderr).unwrap()
}

#[test]
fn the_key_and_the_invitations_outlast_a_crash_and_only_their_owner_reads_them() {
    use std::os::unix::fs::PermissionsExt;

    let shell = Shell::new();
    let first = Server::start(&shell, "--listen 0 --invite Ann --guests 2", 3).lines.clone();
    assert!(first[0].starts_with("Host key SHA256:") && first[1].starts_with("Ann "));
    assert!(first[1..].iter().all(|it| it.contains(" ssh -p ") && it.ends_with("@127.0.0.1")));
    let again = Server::start(&shell, "--spectators 1", 3);
    assert_eq!(again.lines, first);
    assert!(refusal(&shell, "--no-seat --table table.ron").contains("another Motive is hosting"));
    drop(again);

    let fresh = Server::start(&shell, "--listen 0 --new --invite Ann", 2).lines.clone();
    let code = |line: &str| line.rsplit(' ').next().unwrap().to_owned();
    assert!(fresh[0] == first[0] && code(&fresh[1]) != code(&first[1]));

    let key = shell.path("data/motive/host/key");
    for file in [&key, &shell.path("table.ron")] {
        assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o600);
    }
    fs::set_permissions(&key, fs::Permissions::from_mode(0o644)).unwrap();
    assert!(refusal(&shell, "--no-seat").contains("chmod 600"));
}

#[test]
fn mistakes_are_named_before_a_port_is_opened() {
    let shell = Shell::new();
    shell.write("broken.ron", "Table(version: 1, members: [");
    for (arguments, words) in [
        ("--guests 1", "--no-seat"),
        ("--no-seat voyge", "voyage"),
        ("--no-seat --tick 0", "from 0.01 to 3600 seconds"),
        ("--no-seat --invite Bartholomew_the_third", "at most 12 characters"),
        ("--no-seat --table broken.ron", "--new"),
    ] {
        let message = refusal(&shell, arguments);
        assert!(message.contains(words), "{arguments}\n{message}");
    }
}

#[test]
fn the_host_plays_and_can_let_the_bots_finish() {
    let arguments = ["host", "voyage", "--listen", "0", "--players", "4", "--set", "tick_limit=9"];
    let mut terminal = Terminal::open(&arguments, 80, 24);
    terminal.wait_for("Host key SHA256:").press("a").wait_for("Guest4");
    assert_eq!(terminal.text().matches("ssh -p ").count(), 5);
    // The lines can be selected.
    assert_eq!(terminal.screen().mouse_protocol_mode(), vt100::MouseProtocolMode::None);
    terminal.press(ENTER).wait_for("YOU ARE").press("qe").wait_for("what really happened");
    terminal.press(ENTER).wait_for("seed").press("q").wait_for("Who has come").press("qq");
    assert_eq!(terminal.wait_for_exit(), 0);
    assert!(terminal.is_restored() && terminal.text().contains("motive replay"));
}

#[test]
fn the_start_screen_offers_the_local_network() {
    let mut terminal = Terminal::open(&[], 80, 24);
    terminal
        .click("Host")
        .wait_for("Play with friends")
        .press(ENTER)
        .wait_for("On the local network");
    terminal
        .press(ENTER)
        .wait_for("only this machine can connect")
        .press("qq")
        .wait_for("Solve a case");
}

#[test]
fn the_first_version_of_a_table_resumes_its_game() {
    let sample = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/formats/table-1.ron");
    let shell = Shell::new();
    shell.write("table.ron", &fs::read_to_string(sample).unwrap());
    shell.refuses("replay table.ron", "is a table, not a recording");
    let path = shell.path("table.ron");
    let mut terminal =
        Terminal::open(&["host", "--listen", "0", "--table", path.to_str().unwrap()], 80, 24);
    terminal.wait_for("Waiting for Ann to come back").press("@").wait_for("ssh -p");
}

#[test]
#[ignore = "it needs OpenSSH, and .ci/run runs it"]
fn openssh_joins_plays_and_is_given_no_shell() {
    let shell = Shell::new();
    let server = Server::start(&shell, "voyage --listen 0 --guests 1 --tick 0.2", 2);
    let known_hosts = format!("UserKnownHostsFile={}", shell.path("known_hosts").display());
    let own = ["-F", "/dev/null", "-o", &known_hosts, "-o", "GlobalKnownHostsFile=/dev/null"];
    let arguments: Vec<_> =
        own.into_iter().chain(server.lines[1].split_whitespace().skip(2)).collect();

    let mut ssh = Terminal::open_program("ssh", &arguments, 100, 30, &[]);
    ssh.wait_for(server.lines[0].trim_start_matches("Host key ")).press("yes\r");
    ssh.wait_for("Who has come").press(ENTER).wait_for("YOU ARE").wait_for("What you see");
    ssh.resize(120, 36).wait_for("What you know").press("\x03");
    assert_eq!(ssh.wait_for_exit(), 0);
    assert!(ssh.is_restored() && ssh.text().contains("The same command brings you back"));

    let mut ssh =
        Terminal::open_program("ssh", &[&arguments[..], &["true"]].concat(), 100, 30, &[]);
    assert_eq!(ssh.wait_for("exec request failed").wait_for_exit(), 255);
}
