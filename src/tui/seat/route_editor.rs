//! Telling a route, true or altered. It is edited in the table of who was where, so that a liar
//! can see what the others have said.

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::widgets::{Clear, Widget};

use super::alibi_table::{self, Edit};
use super::keys::{ROUTE_KEYS, RouteCommand};
use super::menu::{Choice, Item, Menu};
use crate::game::analysis::{Knowledge, death_window, own_route_start};
use crate::game::{Action, Claim, Fate, RoomId, Route, SeatSet, Statement, Tick};
use crate::tui::keys::Key;
use crate::tui::screen::{Gesture, Mouse};
use crate::tui::theme::{Theme, Tone};
use crate::tui::widgets::pane::Pane;
use crate::tui::widgets::text;

const LEAST_HEIGHT: u16 = 9;

pub(super) struct RouteEditor {
    first: Tick,
    /// A room for each tick from `first` on.
    truth: Vec<RoomId>,
    /// The truth, but for the ticks at which a room has been claimed.
    wanted: Vec<RoomId>,
    /// As near to that as can be walked.
    told: Vec<RoomId>,
    /// Indexes into those: the tick being edited, and the first that is to be told.
    cursor: usize,
    since: usize,
    rooms: Menu,
}

impl RouteEditor {
    pub(super) fn new(known: &Knowledge) -> Option<Self> {
        let route = known.route(0)?;
        let first = route.first_tick();
        let truth: Vec<RoomId> =
            route.stays().flat_map(|stay| (stay.from..=stay.to).map(move |_| stay.room)).collect();
        let asked = known.statements().rev().find_map(|(_, statement)| match statement {
            Statement::AskRoute { who, since } if who == known.me() => Some(since),
            _ => None,
        });
        let since = asked.or(death_window(known).map(|window| window.0)).unwrap_or(first);
        let since =
            (own_route_start(known, since).saturating_sub(first) as usize).min(truth.len() - 1);
        let scene = known.reported_body().map(|(_, room)| room);
        let cursor = (since..truth.len()).find(|&at| Some(truth[at]) == scene).unwrap_or(since);
        let rooms = known.map.room_ids().map(|room| Item::room(known, room, Choice::Close));
        let mut rooms = Menu::picker("", rooms.collect());
        rooms.cursor = None;
        Some(Self {
            first,
            wanted: truth.clone(),
            told: truth.clone(),
            truth,
            cursor,
            since,
            rooms,
        })
    }

    fn tick(&self, index: usize) -> Tick {
        self.first + index as Tick
    }

    fn statement(&self) -> Option<Statement> {
        Route::through(self.tick(self.since), self.told[self.since..].iter().copied())
            .map(Statement::Route)
    }

    /// Claims a room at the cursor, and mends the ticks around it so that they can be walked.
    fn claim(&mut self, room: RoomId, known: &Knowledge) {
        let (map, at) = (&known.map, self.cursor);
        (self.wanted[at], self.told[at]) = (room, room);
        let later = (at + 1..self.told.len()).map(|index| (index - 1, index));
        for (fixed, next) in later.chain((0..at).rev().map(|index| (index + 1, index))) {
            let (from, to) = (self.told[fixed], self.wanted[next]);
            self.told[next] = map.step_towards(from, to).unwrap_or(to);
        }
        self.since = self.since.min(at);
        self.cursor = (at + 1).min(self.told.len() - 1);
    }

    pub(super) fn key(&mut self, key: Key, known: &Knowledge) -> Option<Choice> {
        match ROUTE_KEYS.action(key) {
            Some(RouteCommand::Say) => {
                return Some(match self.statement() {
                    Some(route) => Choice::Act(Action::Say(route)),
                    None => Choice::Refuse("That route has too many legs to tell.".to_owned()),
                });
            }
            Some(RouteCommand::Back) => return Some(Choice::Close),
            Some(RouteCommand::Shift(by)) => {
                self.cursor = self.cursor.saturating_add_signed(by).min(self.told.len() - 1);
            }
            Some(RouteCommand::StartHere) => self.since = self.cursor,
            Some(RouteCommand::Restore) => {
                (self.wanted, self.told) = (self.truth.clone(), self.truth.clone())
            }
            None => self.claim(self.rooms.with_key(key)?.room?, known),
        }
        None
    }

    pub(super) fn mouse(&mut self, mouse: Mouse, known: &Knowledge) {
        let room = self.rooms.at(mouse.at).and_then(|item| item.room);
        if let Some(room) = room.filter(|_| mouse.gesture == Gesture::Click) {
            self.claim(room, known);
        }
    }

    /// The living who know that the seat was not where it says: they were there, or saw it leave.
    fn witnesses(&self, index: usize, known: &Knowledge) -> SeatSet {
        let tick = self.tick(index);
        let covers = |from, to, tick| (from..=to).contains(&tick);
        let is_dark = known
            .record()
            .is_some_and(|it| it.blackouts.iter().any(|&(from, to)| covers(from, to, tick)));
        if is_dark || self.told[index] == self.truth[index] {
            return SeatSet::EMPTY;
        }
        let left =
            index.checked_sub(1).map(|it| self.truth[it]).filter(|&it| it != self.truth[index]);
        let (mut present, mut left_behind) = (SeatSet::EMPTY, SeatSet::EMPTY);
        for note in known.notes() {
            match *note {
                Claim::Company { from, to, others, .. } if covers(from, to, tick) => {
                    present = others.seats()
                }
                Claim::Company { to, others, .. } if left.is_some() && to + 1 == tick => {
                    left_behind = others.seats()
                }
                _ => {}
            }
        }
        let went_first = known.notes().iter().filter_map(|note| match *note {
            Claim::SawGo { who, from, tick: at, .. } if at == tick && Some(from) == left => {
                Some(who)
            }
            _ => None,
        });
        // Whoever came in just before it left saw where it had been.
        let (room, next) = (self.truth[index], self.truth.get(index + 1));
        let came_in = known.notes().iter().filter_map(|note| match *note {
            Claim::SawGo { who, to, tick: at, .. } if at == tick + 1 && to == room => Some(who),
            _ => None,
        });
        let came_in: SeatSet = came_in.filter(|_| next != Some(&room)).collect();
        (present | came_in | (left_behind - went_first.collect()))
            & (known.others(Fate::Alive) - known.partners())
    }

    /// The first thing that a listener could hold against the route.
    fn warning(&self, known: &Knowledge) -> Option<String> {
        let name = |room| known.room_name(room);
        let start = known.map.meeting_room();
        (self.since..self.told.len()).find_map(|index| {
            let (tick, room) = (self.tick(index), self.told[index]);
            let (from, ticks) = match index == self.since {
                true => (start, (tick + 1).saturating_sub(known.round_began())),
                false => (self.told[index - 1], 1),
            };
            if Tick::from(known.map.distance(from, room)) > ticks {
                return Some(format!(
                    "Nobody can walk from {} to {} by tick {tick}.",
                    name(from),
                    name(room)
                ));
            }
            let witnesses = Some(self.witnesses(index, known)).filter(|it| !it.is_empty())?;
            let names = known.narrator().names(witnesses);
            Some(format!("{names} can place you in {} at tick {tick}.", name(self.truth[index])))
        })
    }

    pub(super) fn draw(
        &mut self,
        known: &Knowledge,
        area: Rect,
        buffer: &mut Buffer,
        theme: &Theme,
    ) {
        Clear.render(area, buffer);
        let table_height = alibi_table::height(known).min(area.height.saturating_sub(LEAST_HEIGHT));
        let [table, editor] = Layout::vertical([Length(table_height), Fill(1)]).areas(area);
        let cell = |tick: Tick| {
            let index = tick.checked_sub(self.first)? as usize;
            let (mark, tone) = match *self.told.get(index)? {
                _ if index < self.since => (' ', Tone::Faint),
                room if room == self.truth[index] => (' ', Tone::Strong),
                _ if self.witnesses(index, known).is_empty() => ('?', Tone::Warning),
                _ => ('✗', Tone::Danger),
            };
            Some((self.told[index], mark, tone))
        };
        let edit = Edit { cursor: self.tick(self.cursor), cell: &cell };
        alibi_table::draw(known, Some(edit), table, buffer, theme);

        let title = format!("Your route. Where were you at tick {}?", self.tick(self.cursor));
        let inside = Pane::new(title).focused(true).draw(editor, buffer, theme);
        let rows = Length(known.map.room_count().div_ceil(5) as u16);
        let [rooms, words] = Layout::vertical([rows, Fill(1)]).areas(inside);
        self.rooms.draw(rooms, buffer, theme);
        let said = self.statement().map(|it| format!("Enter says: “{}”", known.preview(it)));
        let lines = [
            self.warning(known).map(|warning| theme.prose_in(&warning, Tone::Danger)),
            said.map(|said| theme.prose_in(&said, Tone::Muted)),
        ];
        text::put_wrapped(&lines.into_iter().flatten().collect::<Vec<_>>(), words, buffer);
    }
}
