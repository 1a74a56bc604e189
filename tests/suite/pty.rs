//! The real binary in a pseudo-terminal, seen through a terminal emulator.

use std::io::{Read, Write};
use std::num::NonZeroU16;
use std::path::Path;
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};
use tempfile::TempDir;

pub const ENTER: &str = "\r";
pub const DOWN: &str = "\x1b[B";
pub const CTRL_C: &str = "\x03";

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(60);
/// A frame is taken to be whole once the program has written nothing for this long.
const QUIET: Duration = Duration::from_millis(40);

pub struct Terminal {
    child: Box<dyn Child + Send + Sync>,
    master: Box<dyn MasterPty + Send>,
    keyboard: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    emulator: vt100::Parser,
    home: TempDir,
    /// All that the program has written.
    pub written: Vec<u8>,
}

impl Terminal {
    /// Runs `motive ARGUMENTS` in an empty folder that is also its home.
    pub fn open(arguments: &[&str], columns: u16, rows: u16) -> Self {
        Self::open_with(arguments, columns, rows, &[])
    }

    pub fn open_with(
        arguments: &[&str],
        columns: u16,
        rows: u16,
        environment: &[(&str, &str)],
    ) -> Self {
        Self::open_program(env!("CARGO_BIN_EXE_motive"), arguments, columns, rows, environment)
    }

    pub fn open_program(
        program: &str,
        arguments: &[&str],
        columns: u16,
        rows: u16,
        environment: &[(&str, &str)],
    ) -> Self {
        let home = TempDir::new().unwrap();
        let mut command = CommandBuilder::new(program);
        command.args(arguments);
        command.cwd(home.path());
        for name in ["NO_COLOR", "COLORFGBG", "LC_ALL", "LC_CTYPE"] {
            command.env_remove(name);
        }
        for name in ["HOME", "XDG_DATA_HOME", "APPDATA"] {
            command.env(name, home.path());
        }
        let usual = [("TERM", "xterm-256color"), ("COLORTERM", "truecolor"), ("LANG", "C.UTF-8")];
        for (name, value) in usual.iter().chain(environment) {
            command.env(name, value);
        }

        let pair = native_pty_system().openpty(size(columns, rows)).unwrap();
        let child = pair.slave.spawn_command(command).unwrap();
        let mut reader = pair.master.try_clone_reader().unwrap();
        let (sender, output) = mpsc::channel();
        thread::spawn(move || {
            let mut chunk = [0; 16_384];
            while let Ok(length @ 1..) = reader.read(&mut chunk) {
                let _ = sender.send(chunk[..length].to_vec());
            }
        });
        let keyboard = pair.master.take_writer().unwrap();
        let emulator = vt100::Parser::new(positive(rows), positive(columns), 0);
        Self { child, master: pair.master, keyboard, output, emulator, home, written: Vec::new() }
    }

    pub fn home(&self) -> &Path {
        self.home.path()
    }

    pub fn process_id(&self) -> u32 {
        self.child.process_id().unwrap()
    }

    pub fn screen(&self) -> &vt100::Screen {
        self.emulator.screen()
    }

    pub fn text(&self) -> String {
        let screen = self.screen();
        screen.rows(0, u16::MAX).collect::<Vec<_>>().join("\n")
    }

    /// Wait for the first frame before typing: until then the terminal is not in raw mode.
    pub fn press(&mut self, keys: &str) -> &mut Self {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self.keyboard.flush().unwrap();
        self
    }

    /// Clicks on the first place where `text` is shown.
    pub fn click(&mut self, text: &str) -> &mut Self {
        let screen = self.wait_for(text).text();
        let place = screen.lines().enumerate().find_map(|(row, line)| {
            line.split_once(text).map(|(before, _)| (before.chars().count() + 1, row + 1))
        });
        let (column, row) = place.unwrap();
        self.press(&format!("\x1b[<0;{column};{row}M\x1b[<0;{column};{row}m"))
    }

    pub fn resize(&mut self, columns: u16, rows: u16) -> &mut Self {
        self.emulator.screen_mut().set_size(positive(rows), positive(columns));
        self.master.resize(size(columns, rows)).unwrap();
        self
    }

    /// Waits until `text` is on screen and the frame is whole.
    #[track_caller]
    pub fn wait_for(&mut self, text: &str) -> &mut Self {
        let start = Instant::now();
        while !self.text().contains(text) {
            let heard = self.listen(PATIENCE.saturating_sub(start.elapsed()));
            assert!(heard && start.elapsed() < PATIENCE, "no {text:?} in:\n{}", self.text());
        }
        let found = Instant::now();
        while found.elapsed() < 10 * QUIET && self.listen(QUIET) {}
        self
    }

    /// Waits until the program has drawn another whole frame.
    #[track_caller]
    pub fn next_frame(&mut self) -> &mut Self {
        assert!(self.listen(PATIENCE), "nothing follows:\n{}", self.text());
        while self.listen(QUIET) {}
        self
    }

    /// Waits for the process to end, and returns its exit code.
    #[track_caller]
    pub fn wait_for_exit(&mut self) -> u32 {
        let start = Instant::now();
        loop {
            if let Some(status) = self.child.try_wait().unwrap() {
                while self.listen(10 * QUIET) {}
                return status.exit_code();
            }
            assert!(start.elapsed() < PATIENCE, "still running:\n{}", self.text());
            thread::sleep(QUIET / 4);
        }
    }

    /// Sends the signal that a closed terminal window sends.
    pub fn hang_up(&mut self) -> &mut Self {
        self.child.clone_killer().kill().unwrap();
        self
    }

    /// Whether the screen, the cursor and the mouse are the shell's again.
    pub fn is_restored(&self) -> bool {
        let screen = self.screen();
        !screen.alternate_screen()
            && !screen.hide_cursor()
            && !screen.bracketed_paste()
            && screen.mouse_protocol_mode() == vt100::MouseProtocolMode::None
    }

    fn listen(&mut self, limit: Duration) -> bool {
        let Ok(bytes) = self.output.recv_timeout(limit) else { return false };
        self.emulator.process(&bytes);
        self.written.extend(bytes);
        true
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        if matches!(self.child.try_wait(), Ok(None)) {
            let _ = self.child.kill();
            let _ = self.child.wait();
        }
    }
}

fn size(cols: u16, rows: u16) -> PtySize {
    PtySize { rows, cols, ..PtySize::default() }
}

fn positive(length: u16) -> NonZeroU16 {
    NonZeroU16::new(length).unwrap()
}
