//! Opening a table and its server, and closing them.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::thread::JoinHandle;
use std::time::Duration;

use rand::RngExt;
use rand::rand_core::UnwrapErr;
use rand::rngs::SysRng;
use russh::keys::HashAlg;

use super::address::Listen;
use super::game::load;
use super::host_key;
use super::invitation::GuestList;
use super::link::{self, Message, TableSender, thread_named};
use super::saved::{Invited, SavedTable};
use super::server::Server;
use super::table::{Table, Venue};
use crate::arena::Seating;
use crate::files::{Diagnostic, Diagnostics, Kind, Library, printable, unused_path};
use crate::launch::data_folder;
use crate::tui::table::{Invitations, MemberId, Part, Shared, TableScreen};

const USUAL_GUESTS: usize = 3;
/// More are dropped while nobody reads them.
const MOST_REPORTS: usize = 256;

/// What is not given stays as the table was last saved.
#[derive(Default)]
pub(crate) struct Options {
    pub listen: Listen,
    /// Whether the host plays, at this terminal.
    pub has_seat: bool,
    pub seating: Option<Seating>,
    pub tick: Option<Duration>,
    pub speech: Option<Duration>,
    pub vote: Option<Duration>,
    pub idle: Option<Duration>,
    /// Players who are to have an invitation, by name.
    pub names: Vec<String>,
    /// The fewest invitations of each kind.
    pub guests: Option<usize>,
    pub spectators: Option<usize>,
    pub file: Option<PathBuf>,
    /// Whether to start afresh, with new invitations.
    pub is_new: bool,
}

/// A table and its server. Dropping it saves the table, and sends the guests away.
pub(crate) struct Host {
    pub invitations: Shared<Invitations>,
    /// Who comes and goes, and how each game ends. It closes if the table has failed.
    pub reports: Receiver<String>,
    own_id: Option<MemberId>,
    sender: TableSender,
    table: Option<JoinHandle<Option<String>>>,
    _server: Server,
    _lock: File,
}

impl Host {
    pub(crate) fn open(options: Options) -> Result<Self, Diagnostics> {
        #[cfg(target_os = "linux")]
        avoid_huge_pages();
        let folder = data_folder()?.join("host");
        let file = options.file.clone().unwrap_or_else(|| folder.join("table.ron"));
        let lock = lock(&file)?;
        let key = host_key::load_or_create(&folder.join("key"))?;
        let earlier = read(&file);
        // Nothing is lost by `--new`, and an unfinished game stays closed.
        let sets_aside = options.is_new && earlier.as_ref().map_or(true, |it| it.game.is_some());
        let mut saved =
            if options.is_new { SavedTable::default() } else { earlier.map_err(start_afresh)? };
        options.apply(&mut saved)?;
        let (listener, address) = options.listen.bind(saved.port)?;
        if sets_aside {
            set_aside(&file)?;
        }

        let own_id = saved.members.iter().find(|it| it.part == Part::Host).map(|it| it.id);
        let (guests, (report, reports)) = (GuestList::default(), mpsc::sync_channel(MOST_REPORTS));
        let venue = Venue {
            file,
            address,
            fingerprint: key.fingerprint(HashAlg::Sha256).to_string(),
            has_host: options.has_seat,
            guests: guests.clone(),
            report,
            // A short seed could be found from what one seat sees.
            draw: Box::new(|| UnwrapErr(SysRng).random()),
        };
        let (sender, messages) = link::channel();
        let (opened, outcome) = mpsc::channel();
        // A session cannot leave its thread, so the table is made there.
        let table = thread_named("table").spawn(move || match Table::open(saved, venue) {
            Ok(table) => {
                _ = opened.send(Ok(table.invitations()));
                table.run(&messages)
            }
            Err(errors) => opened.send(Err(errors)).ok().and(None),
        });
        let table = Some(table.map_err(cannot_start)?);
        let invitations = outcome.recv().map_err(cannot_start)??;
        let server = Server::start(listener, key, guests, sender.clone()).map_err(cannot_start)?;
        Ok(Self { invitations, reports, own_id, sender, table, _server: server, _lock: lock })
    }

    /// The host's own screen. Leaving it closes the table.
    pub(crate) fn into_screen(mut self) -> Result<TableScreen, Diagnostics> {
        let (sender, own_id) = (self.sender.clone(), self.own_id);
        let screen = own_id.and_then(|id| sender.join(id, Box::new(move || self.close())));
        Ok(screen.ok_or_else(|| Diagnostic::error("the table has no seat for its host"))?)
    }

    /// Gives what there is to say of what was saved.
    pub(crate) fn close(&mut self) -> Option<String> {
        self.sender.send(Message::Stop);
        self.table.take()?.join().ok()?
    }
}

impl Drop for Host {
    fn drop(&mut self) {
        self.close();
    }
}

impl Options {
    fn apply(&self, table: &mut SavedTable) -> Result<(), Diagnostics> {
        let timers = &mut table.settings.timers;
        timers.tick = self.tick.unwrap_or(timers.tick);
        timers.speech = self.speech.unwrap_or(timers.speech);
        timers.vote = self.vote.unwrap_or(timers.vote);
        timers.idle = self.idle.unwrap_or(timers.idle);
        if let Some(seating) = &self.seating {
            load(seating, 0, 0)?;
            table.settings.seating = seating.clone();
        }
        let is_first = table.members.is_empty();
        let invite = |table: &mut SavedTable, part, least: usize| {
            for _ in table.count(part)..least {
                table.members.push(Invited::new(part, table.members.iter()));
            }
        };
        invite(table, Part::Host, 1);
        for name in &self.names {
            if table.members.iter().all(|it| it.name != *name) {
                let invited = Invited::new(Part::Player, table.members.iter());
                table.members.push(Invited { name: name.clone(), ..invited });
            }
        }
        let usual_guests = if is_first && self.names.is_empty() { USUAL_GUESTS } else { 0 };
        invite(table, Part::Player, self.guests.unwrap_or(usual_guests));
        invite(table, Part::Spectator, self.spectators.unwrap_or(is_first.into()));
        table.problem().map_or(Ok(()), |problem| Err(Diagnostic::error(problem).into()))
    }
}

/// Each guest's thread would keep whole huge pages for the little that it leaves in them. This is not
/// mimalloc's `no_thp` feature, since a large search gains from them.
#[cfg(target_os = "linux")]
fn avoid_huge_pages() {
    // The allocator then gives back single pages, but what it has mapped is still marked for huge ones.
    mimalloc::option_set(mimalloc::sys::mi_option_allow_thp, 0);
    let _ = rustix::thread::disable_transparent_huge_pages(true);
}

fn read(file: &Path) -> Result<SavedTable, Diagnostic> {
    if !file.exists() {
        return Ok(SavedTable::default());
    }
    let path = std::path::absolute(file).unwrap_or_else(|_| file.to_owned());
    SavedTable::parse(&Library::new().open(Kind::Table, &path.to_string_lossy())?)
}

fn start_afresh(error: Diagnostic) -> Diagnostic {
    error.hint("`motive host --new` sets the file aside, and makes new invitations")
}

fn set_aside(file: &Path) -> Result<(), Diagnostic> {
    fs::rename(file, unused_path(file)).map_err(|cause| failure("set aside", file, &cause))
}

/// Saving replaces the table's own file, and a lock on that would go with it.
fn lock(file: &Path) -> Result<File, Diagnostic> {
    let path = file.with_added_extension("lock");
    let folder = path.parent().map_or(Ok(()), fs::create_dir_all);
    let lock = folder.and_then(|()| File::options().create(true).append(true).open(&path));
    let lock = lock.map_err(|cause| failure("lock", file, &cause))?;
    match lock.try_lock() {
        Ok(()) => Ok(lock),
        Err(fs::TryLockError::Error(cause)) => Err(failure("lock", file, &cause)),
        Err(fs::TryLockError::WouldBlock) => {
            Err(Diagnostic::error(format!("another Motive is hosting `{}`", file.display()))
                .hint("a second table needs a file of its own: motive host --table FILE"))
        }
    }
}

fn failure(verb: &str, file: &Path, cause: &io::Error) -> Diagnostic {
    Diagnostic::error(format!("cannot {verb} `{}`: {cause}", printable(&file.to_string_lossy())))
}

fn cannot_start(cause: impl std::error::Error) -> Diagnostic {
    Diagnostic::error(format!("cannot start the server: {cause}"))
}
