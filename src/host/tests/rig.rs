//! The table and its server, and members who sit at it with no connection.

use std::net::SocketAddr;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use super::client::{Client, PATIENCE, Seen};
use crate::arena::{Overrides, Seating};
use crate::files::{Kind, Library};
use crate::game::analysis::Knowledge;
use crate::game::{Action, SeatSet};
use crate::host::invitation::GuestList;
use crate::host::link::{self, Message};
use crate::host::saved::{Invited, SavedTable};
use crate::host::server::Server;
use crate::host::table::{Table, Venue};
use crate::host::{Listen, host_key};
use crate::launch::data_folder;
use crate::tui::Plan;
use crate::tui::table::{
    Mailbox, Part, Request, Round, Seated, Settings, Shared, Stage, TableView,
};

pub const WINDOW: u32 = 1 << 20;
pub const TICK: Duration = Duration::from_millis(2100);

/// Members go by their place in the list: the players, and then one spectator.
pub struct Rig {
    pub table: Table,
    messages: Receiver<Message>,
    _server: Server,
    pub address: SocketAddr,
    pub members: Vec<Invited>,
    puppets: Vec<Option<(Arc<Mailbox>, TableView)>>,
    pub now: Instant,
}

pub fn seating(scenario: &str, players: Option<usize>, rules: &[&str]) -> Seating {
    let overrides =
        Overrides { set: rules.iter().map(|&it| it.into()).collect(), ..Overrides::default() };
    Seating { scenario: scenario.into(), overrides, players, ..Settings::default().seating }
}

impl Rig {
    pub fn new(seating: Seating, people: usize, seed: u64) -> Self {
        let mut saved = SavedTable::default();
        saved.settings.seating = seating;
        for part in std::iter::repeat_n(Part::Player, people).chain([Part::Spectator]) {
            saved.members.push(Invited::new(part, saved.members.iter()));
        }
        Self::open(saved, seed)
    }

    /// The same table from its file, as after a crash.
    pub fn restarted(&self) -> Self {
        let path = data_folder().unwrap().join("table.ron");
        let source = Library::new().open(Kind::Table, path.to_str().unwrap()).unwrap();
        Self::open(SavedTable::parse(&source).unwrap(), 0)
    }

    /// The lot for seats is the same whatever the seed.
    fn open(saved: SavedTable, seed: u64) -> Self {
        let (folder, guests) = (data_folder().unwrap(), GuestList::default());
        let (listener, address) = Listen { port: Some(0), ..Listen::default() }.bind(None).unwrap();
        let mut draws = [seed, 7].into_iter().cycle();
        let venue = Venue {
            file: folder.join("table.ron"),
            address,
            fingerprint: String::new(),
            has_host: false,
            guests: guests.clone(),
            report: mpsc::sync_channel(0).0,
            draw: Box::new(move || draws.next().unwrap()),
        };
        let (sender, messages) = link::channel();
        let key = host_key::load_or_create(&folder.join("key")).unwrap();
        Self {
            puppets: vec![None; saved.members.len()],
            members: saved.members.clone(),
            table: Table::open(saved, venue).unwrap(),
            messages,
            _server: Server::start(listener, key, guests, sender).unwrap(),
            address,
            now: Instant::now(),
        }
    }

    /// A game whose people are all puppets, at its first tick.
    pub fn playing(seating: Seating, people: usize, seed: u64) -> Self {
        let mut rig = Self::new(seating, people, seed);
        (0..=people).for_each(|who| rig.sit(who));
        rig.all_ready(0..people);
        rig
    }

    pub fn code(&self, who: usize) -> String {
        self.members[who].code.unwrap().to_string()
    }

    pub fn sit(&mut self, who: usize) {
        let (mailbox, (reply, view)) = (Arc::default(), mpsc::sync_channel(1));
        self.handle(Message::Join(self.members[who].id, Arc::clone(&mailbox), reply));
        self.puppets[who] = Some((mailbox, view.recv().unwrap()));
    }

    pub fn leave(&mut self, who: usize) {
        let (mailbox, _) = self.puppets[who].take().unwrap();
        self.handle(Message::Leave(mailbox));
    }

    pub fn ask(&mut self, who: usize, request: Request) {
        self.handle(Message::Request(Arc::clone(&self.puppets[who].as_ref().unwrap().0), request));
    }

    pub fn all_ready(&mut self, people: impl IntoIterator<Item = usize>) {
        for who in people {
            let request = if self.round(who).is_some() { Request::Ready } else { Request::Start };
            self.ask(who, request);
        }
    }

    pub fn plan(&mut self, who: usize, action: Action) -> Plan {
        let company = self.known(who).surroundings().map_or(SeatSet::EMPTY, |it| it.company);
        Plan { action, company, follows: false, listens: false }
    }

    pub fn choose(&mut self, who: usize, action: Action) {
        let plan = self.plan(who, action);
        self.ask(who, Request::Choose(plan));
    }

    pub fn view(&mut self, who: usize) -> TableView {
        let (mailbox, view) = self.puppets[who].as_mut().unwrap();
        mailbox.take().into_iter().for_each(|newer| *view = newer);
        view.clone()
    }

    pub fn round(&mut self, who: usize) -> Option<Round> {
        if let Stage::Round(round) = self.view(who).stage { Some(round) } else { None }
    }

    pub fn seated(&mut self, who: usize) -> Seated {
        self.round(who).unwrap().seat.unwrap()
    }

    pub fn known(&mut self, who: usize) -> Shared<Knowledge> {
        self.seated(who).known
    }

    pub fn note(&mut self, who: usize) -> String {
        self.view(who).note.map_or(String::new(), |note| note.0.clone())
    }

    fn handle(&mut self, message: Message) {
        self.table.handle(message, self.now);
        self.settle();
    }

    fn settle(&mut self) {
        while self.table.is_settling() {
            self.advance();
        }
    }

    /// To the next thing that is due.
    pub fn advance(&mut self) {
        self.now = self.now.max(self.table.due().expect("the clock is running"));
        self.table.advance(self.now);
    }

    /// To the start of the next step.
    pub fn step(&mut self) {
        while !self.table.is_settling() {
            self.advance();
        }
        self.settle();
    }

    /// Handles what the screens have sent, and tells whether they had.
    pub fn pump(&mut self) -> bool {
        let messages: Vec<_> = self.messages.try_iter().collect();
        messages.into_iter().map(|message| self.handle(message)).count() > 0
    }

    #[track_caller]
    pub fn until(&mut self, client: &Client, is_true: impl Fn(&Seen) -> bool) {
        let start = Instant::now();
        while self.pump() | !client.wait(Duration::from_millis(5), &is_true) {
            assert!(start.elapsed() < PATIENCE, "it never came to that:\n{}", client.seen().text());
        }
    }

    #[track_caller]
    pub fn shows(&mut self, client: &Client, text: &str) {
        self.until(client, |seen| seen.text().contains(text));
    }

    /// A guest over SSH, once it has its first frame.
    pub fn join(&mut self, who: usize) -> Client {
        let client = Client::connect(self.address, &self.code(who), WINDOW, (100, 30));
        let client = client.open_screen("xterm-256color", (100, 30)).read();
        self.until(&client, Seen::is_between_frames);
        client
    }
}
