//! Before a game: who has come, and what will be played.

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Rect};
use ratatui::text::Line;

use super::chat::{self, LONGEST_NAME};
use super::invitations::host_key;
use super::keys::{LOBBY_KEYS, LobbyKey};
use super::link::Request;
use super::settings::Field;
use super::view::{Lobby, MemberId, MemberView, Part, TableView};
use crate::tui::keys::{KeyGroup, Offer};
use crate::tui::screen::{Gesture, Mouse, ScreenRequests};
use crate::tui::theme::{Theme, Tone};
use crate::tui::widgets::list::{List, Row};
use crate::tui::widgets::pane::Pane;
use crate::tui::widgets::text;

const FIELD_ROWS: usize = 4;

#[derive(Clone, Copy, PartialEq)]
enum Place {
    Member(MemberId),
    Field(Field),
}

pub(super) struct LobbyPage {
    cursor: Place,
    members: List<MemberId>,
    /// Where each setting was drawn.
    fields: Vec<(Field, Rect)>,
}

impl LobbyPage {
    pub(super) const ABOUT: &str = "Everyone who is here when the game starts gets a seat, and bots \
        fill the rest. The host starts it. With no host, it starts when everyone is ready, or soon \
        after half are.";

    pub(super) fn new() -> Self {
        Self { cursor: Place::Field(Field::Game), members: List::new(""), fields: Vec::new() }
    }

    fn marked_guest(&self, view: &TableView) -> Option<MemberId> {
        let Place::Member(id) = self.cursor else { return None };
        view.invitations.as_ref()?.commands.contains_key(&id).then_some(id)
    }

    fn offers(&self, key: LobbyKey, view: &TableView, lobby: &Lobby) -> bool {
        match key {
            LobbyKey::Ready => view.part != Part::Spectator,
            LobbyKey::Rename | LobbyKey::Move(_) => true,
            LobbyKey::Debrief => lobby.last_game.is_some(),
            LobbyKey::Change(_) => {
                lobby.leader == Some(view.me) && matches!(self.cursor, Place::Field(_))
            }
            LobbyKey::Invite(_) => view.part == Part::Host,
            LobbyKey::Revoke => self.marked_guest(view).is_some(),
        }
    }

    pub(super) fn keys(&self, view: &TableView, lobby: &Lobby) -> KeyGroup {
        let offer = |key| if self.offers(key, view, lobby) { Offer::Hinted } else { Offer::Absent };
        let mut keys = LOBBY_KEYS.describe_with(offer);
        if view.part == Part::Host {
            keys.keys[0].hint = Some("start");
        }
        keys
    }

    pub(super) fn key(
        &mut self,
        key: LobbyKey,
        view: &TableView,
        lobby: &Lobby,
        requests: &mut ScreenRequests,
    ) -> Option<Request> {
        match (key, self.cursor) {
            (LobbyKey::Change(_), Place::Field(_)) if lobby.leader != Some(view.me) => {
                let leader = lobby.members.iter().find(|it| Some(it.id) == lobby.leader)?;
                requests.refuse(format!("Only {} can change the settings.", leader.name));
                None
            }
            _ if !self.offers(key, view, lobby) => None,
            (LobbyKey::Ready, _) => Some(Request::Start),
            (LobbyKey::Change(by), Place::Field(field)) => Some(Request::Change(field, by)),
            (LobbyKey::Invite(part), _) => Some(Request::Invite(part)),
            (LobbyKey::Revoke, _) => self.marked_guest(view).map(Request::Revoke),
            (LobbyKey::Move(by), _) => {
                let members = lobby.members.iter().map(|it| Place::Member(it.id));
                let places: Vec<_> = members.chain(Field::ALL.map(Place::Field)).collect();
                let at = places.iter().position(|&it| it == self.cursor).unwrap_or(0);
                self.cursor = places[at.saturating_add_signed(by).min(places.len() - 1)];
                None
            }
            _ => None,
        }
    }

    /// The key that a gesture on a setting stands for.
    pub(super) fn mouse(&mut self, mouse: Mouse) -> Option<LobbyKey> {
        let &(field, area) = self.fields.iter().find(|(_, area)| area.contains(mouse.at))?;
        self.cursor = Place::Field(field);
        let is_back = match mouse.gesture {
            Gesture::Click => mouse.at.x < area.x + 12,
            gesture => gesture == Gesture::ScrollUp,
        };
        Some(LobbyKey::Change(if is_back { -1 } else { 1 }))
    }

    pub(super) fn draw(
        &mut self,
        view: &TableView,
        lobby: &Lobby,
        area: Rect,
        buffer: &mut Buffer,
        theme: &Theme,
    ) {
        if !lobby.members.iter().any(|it| Place::Member(it.id) == self.cursor)
            && matches!(self.cursor, Place::Member(_))
        {
            self.cursor = Place::Member(view.me);
        }
        let area = chat::draw_latest(view, area.height / 5, area, buffer, theme);
        let [header, members, settings] =
            Layout::vertical([Length(1), Fill(1), Length(FIELD_ROWS as u16 + 2)]).areas(area);
        let line = vec![
            theme.badge("Lobby", Tone::Accent),
            theme.span(format!(" {}", next_step(view, lobby)), Tone::Plain),
        ];
        text::put(line, header.inner(Margin::new(1, 0)), buffer);
        self.draw_members(view, lobby, members, buffer, theme);
        self.draw_settings(lobby, settings, buffer, theme);
    }

    fn draw_members(
        &mut self,
        view: &TableView,
        lobby: &Lobby,
        area: Rect,
        buffer: &mut Buffer,
        theme: &Theme,
    ) {
        let here = lobby.members.iter().filter(|it| it.is_here).count();
        let note = match &view.invitations {
            Some(it) if it.is_loopback => "only this machine can connect".to_owned(),
            _ => format!("{here} of {}", lobby.members.len()),
        };
        let inside = Pane::new("Who has come").note(note).draw(area, buffer, theme);
        let key_rows = u16::from(view.invitations.is_some());
        let [list, key] = Layout::vertical([Fill(1), Length(key_rows)]).areas(inside);
        view.invitations.iter().for_each(|it| text::put(host_key(it, theme), key, buffer));
        let row = |member: &MemberView| {
            let (state, tone) = match member {
                _ if member.is_ready => ("ready", Tone::Good),
                _ if member.is_reading => ("reading", Tone::Warning),
                MemberView { is_here: true, part: Part::Spectator, .. } => {
                    ("watching", Tone::Plain)
                }
                MemberView { is_here: true, .. } => ("here", Tone::Plain),
                MemberView { part: Part::Spectator, .. } => ("to watch", Tone::Faint),
                _ => ("invited", Tone::Faint),
            };
            let name = theme.span(member.name.clone(), Tone::Strong);
            let mut line = text::fit(name, LONGEST_NAME as u16 + 1);
            line.push_span(theme.span(format!("{state:<9}"), tone));
            let command = view.invitations.as_ref().and_then(|it| it.commands.get(&member.id));
            line.push_span(match command {
                Some((_, command)) => theme.span(command.clone(), Tone::Plain),
                None if member.id == view.me => theme.span("you", Tone::Muted),
                None if member.part == Part::Host => theme.span("the host", Tone::Muted),
                None => "".into(),
            });
            Row::new(member.id, line).wrapped(2)
        };
        self.members.set_rows(lobby.members.iter().map(row).collect());
        self.members.select(|&id| Place::Member(id) == self.cursor);
        self.members.draw(list, buffer, theme, matches!(self.cursor, Place::Member(_)));
    }

    fn draw_settings(&mut self, lobby: &Lobby, area: Rect, buffer: &mut Buffer, theme: &Theme) {
        let meaning = match self.cursor {
            Place::Field(field) => lobby.settings.describe(field).2,
            Place::Member(_) => "",
        };
        let inside = Pane::new("The game").note(meaning).draw(area, buffer, theme);
        let columns = Layout::horizontal([Length(24); 2]).spacing(4).areas::<2>(inside);
        let places = Field::ALL.chunks(FIELD_ROWS).zip(columns);
        self.fields =
            places.flat_map(|(fields, it)| fields.iter().copied().zip(it.rows())).collect();
        for &(field, row) in &self.fields {
            let (name, value, _) = lobby.settings.describe(field);
            let is_marked = self.cursor == Place::Field(field);
            let can_change = lobby.settings.can_change(field);
            let arrows = if is_marked && can_change { Tone::Key } else { Tone::Faint };
            let line = Line::from(vec![
                theme.span(format!("{name:<9}"), Tone::Plain),
                theme.span("◂", arrows),
                theme.span(
                    format!("{value:^11}"),
                    if can_change { Tone::Strong } else { Tone::Faint },
                ),
                theme.span("▸", arrows),
            ]);
            text::put(line, row, buffer);
            if is_marked {
                theme.select(row.outer(Margin::new(1, 0)), buffer);
            }
        }
    }
}

fn next_step(view: &TableView, lobby: &Lobby) -> String {
    let is_ready = lobby.members.iter().any(|it| it.id == view.me && it.is_ready);
    let has_host = lobby.members.iter().any(|it| it.part == Part::Host);
    match (view.part, lobby.starts_in) {
        (_, Some(seconds)) => {
            return format!("The game starts in {seconds} s, or once all are ready.");
        }
        (Part::Host, _) if lobby.members.iter().any(|it| it.is_reading) => {
            "Some are still reading about the last game. Enter starts the game."
        }
        (Part::Host, _) => "Send each friend a line below. Enter starts the game.",
        (Part::Spectator, _) => "You will see what every player knows, and no more.",
        _ if !is_ready => "Press Enter when you are ready, or n to change your name.",
        _ if has_host => "The host starts the game.",
        _ => "The game starts when the others are ready.",
    }
    .to_owned()
}
