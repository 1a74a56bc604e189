//! What a table keeps, how time moves it on, and how it is saved.

use std::collections::{BTreeSet, VecDeque};
use std::net::SocketAddr;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use crate::files::{Diagnostics, counted, shell_path, unused_path};
use crate::host::countdown::Countdown;
use crate::host::game::{SharedGame, load};
use crate::host::invitation::GuestList;
use crate::host::link::Message;
use crate::host::saved::{Invited, MOST_PLAYERS, SavedTable};
use crate::launch;
use crate::tui::RateLimit;
use crate::tui::table::{
    ChatLine, Finished, Invitations, Mailbox, MemberId, Note, Part, Settings, Shared, TableView,
};

/// The most play that a crash can lose.
const SAVE_EVERY: Duration = Duration::from_secs(1);
const CHAT_LINES_A_SECOND: u32 = 1;
const CHAT_LINES_AT_ONCE: u32 = 5;

/// What a table is given from outside.
pub(in crate::host) struct Venue {
    pub file: PathBuf,
    /// Where guests find it.
    pub address: SocketAddr,
    pub fingerprint: String,
    pub has_host: bool,
    pub guests: GuestList,
    pub report: SyncSender<String>,
    /// Gives each seed, and each lot for seats.
    pub draw: Box<dyn FnMut() -> u64 + Send>,
}

pub(super) struct Member {
    pub invited: Invited,
    pub screen: Option<Connected>,
    pub is_ready: bool,
    /// Each keeps its own, so that what the dead say pushes nothing out of another's.
    pub chat: Shared<VecDeque<Arc<ChatLine>>>,
    pub chat_rate: RateLimit,
    pub note: Option<Shared<Note>>,
}

pub(super) struct Connected {
    pub mailbox: Arc<Mailbox>,
    pub last_view: TableView,
    pub is_reading: bool,
}

pub(in crate::host) struct Table {
    pub(super) venue: Venue,
    pub(super) members: Vec<Member>,
    /// No id is used twice in one run, since a connection may still hold it.
    pub(super) next_id: MemberId,
    pub(super) invitations: Shared<Invitations>,
    pub(super) settings: Settings,
    pub(super) game: Option<SharedGame>,
    pub(super) games_begun: u64,
    pub(super) last_game: Option<Shared<Finished>>,
    /// Until a game starts without those who are not ready.
    pub(super) start: Option<Countdown>,
    pub(super) is_unsaved: bool,
    next_save: Option<Instant>,
    save_failure: Option<String>,
    last_recording: Option<PathBuf>,
}

impl Member {
    pub(super) fn new(invited: Invited) -> Self {
        Self {
            invited,
            screen: None,
            is_ready: false,
            chat: VecDeque::new().into(),
            chat_rate: RateLimit::new(CHAT_LINES_A_SECOND, CHAT_LINES_AT_ONCE),
            note: None,
        }
    }

    pub(super) fn tell(&mut self, text: impl Into<String>) {
        self.note = Some(Note(text.into()).into());
    }

    /// Whether it is here, and not as a spectator.
    pub(super) fn can_play(&self) -> bool {
        self.screen.is_some() && self.invited.part != Part::Spectator
    }
}

impl Table {
    pub(in crate::host) fn open(saved: SavedTable, venue: Venue) -> Result<Self, Diagnostics> {
        let SavedTable { members, settings, game, .. } = saved;
        let name =
            |id| members.iter().find(|it| it.id == id).map_or(String::new(), |it| it.name.clone());
        let game =
            game.map(|game| SharedGame::resume(&game, name, settings.timers, Instant::now()));
        let game = game.transpose().map_err(|errors| {
            errors.note("`motive host --new` sets the table aside, and makes new invitations")
        })?;
        let mut table = Self {
            invitations: Invitations::default().into(),
            next_id: Invited::new(Part::Host, members.iter()).id,
            members: members.into_iter().map(Member::new).collect(),
            venue,
            settings,
            game,
            games_begun: 0,
            last_game: None,
            start: None,
            is_unsaved: false,
            next_save: None,
            save_failure: None,
            last_recording: None,
        };
        table.update_invitations();
        // An invitation is shown only once it would outlast a crash.
        table.write()?;
        if table.game.is_some() {
            table.report("The saved game goes on when its players come back.".to_owned());
        }
        Ok(table)
    }

    pub(in crate::host) fn invitations(&self) -> Shared<Invitations> {
        self.invitations.clone()
    }

    pub(super) fn update_invitations(&mut self) {
        let Venue { address, fingerprint, guests, .. } = &self.venue;
        let invited = || self.members.iter().filter_map(|it| Some((it.invited.code?, &it.invited)));
        guests.replace(invited().map(|(code, member)| (code, member.id)).collect());
        let commands = invited().map(|(code, member)| {
            let command = format!("ssh -p {} {code}@{}", address.port(), address.ip());
            (member.id, (member.name.clone(), command))
        });
        let (fingerprint, is_loopback) = (fingerprint.clone(), address.ip().is_loopback());
        self.invitations =
            Invitations { fingerprint, is_loopback, commands: commands.collect() }.into();
        self.is_unsaved = true;
    }

    /// Runs until it is told to stop, and gives what there is to say of what was saved.
    pub(in crate::host) fn run(mut self, messages: &Receiver<Message>) -> Option<String> {
        loop {
            let wait = self
                .due()
                .map_or(Duration::MAX, |due| due.saturating_duration_since(Instant::now()));
            if self.is_settling() || wait.is_zero() {
                thread::sleep(wait);
                self.advance(Instant::now());
                continue;
            }
            match messages.recv_timeout(wait) {
                Ok(Message::Stop) | Err(RecvTimeoutError::Disconnected) => return self.close(),
                Ok(message) => self.handle(message, Instant::now()),
                Err(RecvTimeoutError::Timeout) => {}
            }
        }
    }

    /// While it is, it must be given no message.
    pub(in crate::host) fn is_settling(&self) -> bool {
        self.game.as_ref().is_some_and(SharedGame::is_settling)
    }

    pub(in crate::host) fn due(&self) -> Option<Instant> {
        let save = self.next_save.filter(|_| self.is_unsaved && !self.is_settling());
        let game = self.game.as_ref().and_then(SharedGame::due);
        [game, self.start.map(Countdown::due), save].into_iter().flatten().min()
    }

    /// Does whatever is due.
    pub(in crate::host) fn advance(&mut self, now: Instant) {
        if let Some(game) = self.game.as_mut().filter(|it| it.due().is_some_and(|due| due <= now)) {
            self.is_unsaved |= game.is_settling();
            match game.is_over() {
                true => self.end_game(),
                false => game.advance(now),
            }
        }
        if self.start.as_mut().is_some_and(|it| it.due() <= now && it.update(now)) {
            self.start_game(now);
        }
        self.show_and_save(now);
    }

    pub(super) fn show_and_save(&mut self, now: Instant) {
        if self.is_settling() {
            return;
        }
        self.publish();
        if self.is_unsaved && self.next_save.is_none_or(|due| due <= now) {
            self.next_save = Some(now + SAVE_EVERY);
            self.save();
        }
    }

    pub(super) fn company(&self) -> BTreeSet<MemberId> {
        self.members.iter().filter(|it| it.can_play()).map(|it| it.invited.id).collect()
    }

    pub(super) fn start_game(&mut self, now: Instant) {
        self.start = None;
        self.members.iter_mut().for_each(|member| member.is_ready = false);
        let players = self.members.iter().filter(|it| it.can_play()).map(|it| &it.invited);
        let players: Vec<_> = players.map(|it| (it.id, it.name.clone())).collect();
        let (people, seed) = (players.len().min(MOST_PLAYERS), (self.venue.draw)());
        let session = match load(&self.settings.seating, people, seed) {
            Ok(session) => session,
            // The cause may quote the host's files.
            Err(errors) => {
                self.members
                    .iter_mut()
                    .for_each(|it| it.tell("No game can start with these settings."));
                return self.warn_host(format!("No game can start: {}", first_title(&errors)));
            }
        };
        let mut game = SharedGame::new(session, self.settings.timers, now);
        game.seat(players, (self.venue.draw)(), now);
        game.set_company(&self.company(), now);
        for member in &mut self.members {
            (member.chat, member.note) = (VecDeque::new().into(), None);
            member.screen.iter_mut().for_each(|screen| screen.is_reading = false);
        }
        (self.game, self.last_game, self.is_unsaved) = (Some(game), None, true);
        self.games_begun += 1;
        self.report(format!("A game begins, with {}.", counted(people, "human player")));
    }

    fn end_game(&mut self) {
        let Some((finished, session)) = self.game.take().map(SharedGame::into_finished) else {
            return;
        };
        let ending = finished.public.scene.ending.map_or("", |ending| ending.sentence());
        let rescue = |errors: Diagnostics| {
            let path =
                unused_path(&std::env::temp_dir().join(format!("game-{}.ron", session.seed())));
            session.save(&path).map(|()| path).map_err(|_| errors)
        };
        match launch::autosave(&session).or_else(rescue) {
            Ok(path) => {
                self.report(format!(
                    "{ending}. To see it again: motive replay {}",
                    shell_path(&path)
                ));
                self.last_recording = Some(path);
            }
            Err(errors) => {
                self.warn_host(format!("{ending}. It has no recording: {}", first_title(&errors)))
            }
        }
        let screens = self.members.iter_mut().flat_map(|member| &mut member.screen);
        screens.for_each(|screen| screen.is_reading = true);
        (self.last_game, self.next_save) = (Some(finished.into()), None);
    }

    fn write(&mut self) -> Result<(), Diagnostics> {
        let table = SavedTable {
            port: Some(self.venue.address.port()),
            members: self.members.iter().map(|it| it.invited.clone()).collect(),
            settings: self.settings.clone(),
            game: self.game.as_ref().map(SharedGame::saved).transpose()?,
        };
        table.save(&self.venue.file)?;
        self.is_unsaved = false;
        Ok(())
    }

    /// The host is warned when saving first fails, and it is tried again every second.
    fn save(&mut self) {
        let failure =
            self.write().err().map(|errors| format!("Not saved: {}", first_title(&errors)));
        if let (None, Some(failure)) =
            (std::mem::replace(&mut self.save_failure, failure.clone()), failure)
        {
            self.warn_host(failure);
        }
    }

    fn close(mut self) -> Option<String> {
        self.save();
        let unfinished = self.game.as_ref().map(|_| {
            "Saved. Host this table again, and the same invitations resume the game.".to_owned()
        });
        let finished = self
            .last_recording
            .as_ref()
            .map(|path| format!("To see the last game again: motive replay {}", shell_path(path)));
        self.save_failure.take().or(unfinished).or(finished)
    }

    pub(super) fn report(&self, line: String) {
        _ = self.venue.report.try_send(line);
    }

    fn warn_host(&mut self, warning: String) {
        let host = self.members.iter_mut().filter(|it| it.invited.part == Part::Host);
        host.for_each(|host| host.tell(&warning));
        self.report(warning);
    }
}

fn first_title(errors: &Diagnostics) -> &str {
    errors.iter().find(|it| it.is_error()).map_or("", |it| &it.title)
}

/// Even a bug of ours leaves no guest in front of a frozen screen.
impl Drop for Table {
    fn drop(&mut self) {
        let reason = match self.game {
            Some(_) => "The host has stopped. When it is back, the same command resumes your game.",
            None => "The host has stopped.",
        };
        self.members.iter_mut().for_each(|member| member.send_away(reason));
    }
}
