//! The screen of one member of a table. It turns to the page that the latest view calls for.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};

use super::aftermath::Aftermath;
use super::chat::{self, Purpose, Typing};
use super::keys::{
    LOBBY_KEYS, LobbyKey, SPECTATOR_KEYS, SpectatorKey, TABLE_KEYS, TYPING_KEYS, TableKey,
};
use super::link::{Link, Request};
use super::lobby::LobbyPage;
use super::playing::{self, Playing};
use super::spectator::Spectator;
use super::view::{Lobby, Part, Round, Stage, TableView};
use super::{invitations, status};
use crate::tui::keys::{Key, KeyGroup, Offer};
use crate::tui::screen::{Gesture, Mouse, Screen, ScreenRequests, Unsaved, Waker};
use crate::tui::seat::SeatEvent;
use crate::tui::theme::Theme;

/// The rows that chat leaves to the play screen.
const LEAST_ROWS: u16 = 15;
/// A game goes on behind a notice, and soon outdates it.
const NOTICE_TIME: Duration = Duration::from_secs(6);

enum Page {
    Lobby(LobbyPage),
    Playing(Box<Playing>),
    Spectator(Spectator),
    Aftermath(Box<Aftermath>),
}

/// What takes the next key, over the page.
enum Overlay {
    Typing(Box<Typing>),
    Invitations,
    /// The question whether to leave.
    Leaving,
}

pub(crate) struct TableScreen {
    link: Box<dyn Link>,
    view: TableView,
    page: Page,
    overlay: Option<Overlay>,
    /// Whether the table has been told of a key since its last view.
    has_touched: bool,
    /// Whether to work out the debrief, once the notice of that has been drawn.
    opens_debrief: bool,
    /// The game's clock at the latest key or notice.
    noticed: Option<Duration>,
}

impl TableScreen {
    /// `view` is the first that the table has posted.
    pub(crate) fn new(link: Box<dyn Link>, view: TableView) -> Self {
        let page = Page::Lobby(LobbyPage::new());
        Self {
            link,
            view,
            page,
            overlay: None,
            has_touched: false,
            opens_debrief: false,
            noticed: None,
        }
    }

    fn round(&self) -> Option<&Round> {
        if let Stage::Round(round) = &self.view.stage { Some(round) } else { None }
    }

    fn lobby(&self) -> Option<&Lobby> {
        if let Stage::Lobby(lobby) = &self.view.stage { Some(lobby) } else { None }
    }

    fn send(&self, request: Option<Request>) {
        request.into_iter().for_each(|request| self.link.send(request));
    }

    fn follow_view(&mut self, requests: &mut ScreenRequests) {
        match (&self.view.stage, &mut self.page) {
            (Stage::Closed(_), _) => requests.close(),
            (Stage::Round(round @ Round { seat: Some(seated), .. }), page) => match page {
                Page::Playing(playing) if playing.round == round.number => {
                    let request = playing.receive(round, seated, requests);
                    self.send(request);
                }
                _ => *page = Page::Playing(Playing::new(round, seated).into()),
            },
            (Stage::Round(round), Page::Spectator(page)) => page.public = round.public.clone(),
            (Stage::Round(round), page) => {
                *page = Page::Spectator(Spectator::new(round.public.clone()))
            }
            // The last view of a game stays until its reader goes on to the debrief.
            (Stage::Lobby(lobby), page) => match (page, &lobby.last_game) {
                (Page::Playing(page), Some(game)) => {
                    game.people.get(&self.view.me).into_iter().for_each(|known| page.show(known));
                }
                (Page::Spectator(page), Some(game)) => page.public = game.public.clone(),
                _ => {}
            },
        }
    }

    fn open_debrief(&mut self, requests: &mut ScreenRequests) {
        if self.lobby().is_some_and(|lobby| lobby.last_game.is_some()) {
            requests.inform("Opening the debrief…");
            self.opens_debrief = true;
        }
    }

    fn offers(&self, key: TableKey) -> bool {
        match (&self.page, key) {
            (Page::Aftermath(page), key) => matches!(key, TableKey::Chat) && !page.is_inspecting(),
            (Page::Playing(playing), _) if playing.seat.is_busy() => false,
            (Page::Lobby(_), TableKey::Invitations) => false,
            (_, TableKey::Invitations) => self.view.invitations.is_some(),
            (_, TableKey::Chat | TableKey::Leave) => true,
        }
    }

    fn table_key(&mut self, key: TableKey, requests: &mut ScreenRequests) {
        match (key, self.view.part) {
            (TableKey::Chat, _) if self.view.hearers.is_some() => {
                self.overlay = Some(Overlay::Typing(Typing::new(Purpose::Chat).into()));
            }
            (TableKey::Chat, _) => requests.refuse(match self.page {
                Page::Playing(_) => "The living can talk only at a meeting.",
                _ => "With no seat you can only listen, until the game is over.",
            }),
            (TableKey::Invitations, _) => self.overlay = Some(Overlay::Invitations),
            (TableKey::Leave, part) => {
                requests.refuse(match (part, &self.page, self.round()) {
                    (Part::Host, _, Some(_)) => {
                        "Press q again to save the game and stop hosting, or e to let the bots end it."
                    }
                    (Part::Host, ..) => "Press q again to stop hosting. The invitations are kept.",
                    (_, Page::Playing(_), Some(_)) => {
                        "Press q again to leave. A bot plays for you until you come back."
                    }
                    _ => "Press q again to leave.",
                });
                self.overlay = Some(Overlay::Leaving);
            }
        }
    }

    fn lobby_key(&mut self, key: LobbyKey, requests: &mut ScreenRequests) {
        match (key, &mut self.page, &self.view.stage) {
            (LobbyKey::Rename, ..) => {
                self.overlay = Some(Overlay::Typing(Typing::new(Purpose::Name).into()))
            }
            (LobbyKey::Debrief, ..) => self.open_debrief(requests),
            (_, Page::Lobby(page), Stage::Lobby(lobby)) => {
                let request = page.key(key, &self.view, lobby, requests);
                self.send(request);
            }
            _ => {}
        }
    }

    fn seat_event(&mut self, event: Option<SeatEvent>, requests: &mut ScreenRequests) {
        match (event, &mut self.view.stage) {
            (Some(SeatEvent::Debrief), _) => self.open_debrief(requests),
            (Some(SeatEvent::Quit), _) => self.table_key(TableKey::Leave, requests),
            (Some(event), Stage::Round(Round { seat: Some(seated), .. })) => {
                let request = playing::request(&event, seated);
                self.send(request);
            }
            _ => {}
        }
    }

    fn page_key(&mut self, key: Key, requests: &mut ScreenRequests) {
        let round = self.round();
        let may_take_seat = round.is_some_and(|round| round.may_take_seat);
        let seated = round.and_then(|round| round.seat.clone());
        match &mut self.page {
            Page::Lobby(_) => {
                LOBBY_KEYS.action(key).into_iter().for_each(|key| self.lobby_key(key, requests))
            }
            Page::Playing(playing) => match seated.and_then(|it| playing.agreement(key, &it)) {
                Some(request) => self.link.send(request),
                None => {
                    let event = playing.seat.key(key, requests);
                    self.seat_event(event, requests);
                }
            },
            Page::Spectator(page) => match SPECTATOR_KEYS.action(key) {
                Some(SpectatorKey::TakeSeat) if may_take_seat => self.link.send(Request::Ready),
                Some(SpectatorKey::TakeSeat) => {}
                Some(SpectatorKey::Debrief) => self.open_debrief(requests),
                None => _ = page.log.key(key),
            },
            Page::Aftermath(page) => {
                page.key(key, requests);
                if page.is_closed {
                    self.page = Page::Lobby(LobbyPage::new());
                    self.link.send(Request::Reading(false));
                }
            }
        }
    }

    fn game_time(&self) -> Option<Duration> {
        self.round().map(|round| round.clock.running)
    }

    fn touch(&mut self) {
        self.noticed = self.game_time();
        if self.round().is_some() && !std::mem::replace(&mut self.has_touched, true) {
            self.link.send(Request::Touch);
        }
    }
}

impl Screen for TableScreen {
    fn draw(&mut self, area: Rect, buffer: &mut Buffer, theme: &Theme) {
        let view = &self.view;
        let waiting = self.lobby().and_then(status::lobby_news);
        let status_rows = u16::from(match self.page {
            Page::Lobby(_) => false,
            Page::Playing(_) | Page::Spectator(_) => true,
            Page::Aftermath(_) => waiting.is_some(),
        });
        let [area, status] = Layout::vertical([Fill(1), Length(status_rows)]).areas(area);
        let chat_rows = (area.height / 6).min(area.height.saturating_sub(LEAST_ROWS));
        match (&mut self.page, &view.stage) {
            (Page::Lobby(page), Stage::Lobby(lobby)) => page.draw(view, lobby, area, buffer, theme),
            (Page::Lobby(_), _) => {}
            (Page::Playing(page), _) => page.seat.draw(
                chat::draw_latest(view, chat_rows, area, buffer, theme),
                buffer,
                theme,
            ),
            (Page::Spectator(page), _) => {
                page.draw(chat::draw_latest(view, chat_rows, area, buffer, theme), buffer, theme)
            }
            (Page::Aftermath(page), _) => page.draw(
                chat::draw_latest(view, chat_rows.min(2), area, buffer, theme),
                buffer,
                theme,
            ),
        }
        match (&view.stage, &self.page, waiting) {
            (Stage::Round(round), ..) => status::draw(round, status, buffer, theme),
            (_, Page::Aftermath(_), Some(news)) => status::draw_words(&news, status, buffer, theme),
            _ => status::draw_words(status::GAME_OVER, status, buffer, theme),
        }
        match (&mut self.overlay, &view.invitations) {
            (Some(Overlay::Typing(typing)), _) => typing.draw(view, area, buffer, theme),
            (Some(Overlay::Invitations), Some(it)) => invitations::draw(it, area, buffer, theme),
            _ => {}
        }
    }

    fn keys(&self) -> Vec<KeyGroup> {
        let mut groups = match (&self.page, self.lobby()) {
            _ if matches!(self.overlay, Some(Overlay::Typing(_))) => {
                return vec![TYPING_KEYS.describe()];
            }
            (Page::Lobby(page), lobby) => Vec::from_iter(lobby.map(|it| page.keys(&self.view, it))),
            (Page::Playing(page), _) => page.keys(self.round()),
            (Page::Spectator(page), lobby) => {
                let own = SPECTATOR_KEYS.describe_with(|key| match (key, self.round()) {
                    (SpectatorKey::TakeSeat, Some(round)) if round.may_take_seat => Offer::Hinted,
                    (SpectatorKey::Debrief, _) if lobby.is_some() => Offer::Hinted,
                    _ => Offer::Absent,
                });
                vec![own, page.log.keys().without(&[Key::Char('/')])]
            }
            (Page::Aftermath(page), _) => page.keys(),
        };
        let table = TABLE_KEYS.describe_with(|key| match key {
            _ if !self.offers(key) => Offer::Absent,
            TableKey::Chat if self.view.hearers.is_none() => Offer::HelpOnly,
            _ => Offer::Hinted,
        });
        groups.insert(groups.len().min(1), table);
        groups
    }

    fn key(&mut self, key: Key, requests: &mut ScreenRequests) {
        self.touch();
        let table_key = TABLE_KEYS.action(key).filter(|&it| self.offers(it));
        match (self.overlay.take(), table_key) {
            (Some(Overlay::Typing(mut typing)), _) => {
                self.send(typing.key(key, requests));
                self.overlay = (!typing.is_over).then_some(Overlay::Typing(typing));
            }
            (Some(Overlay::Leaving), Some(TableKey::Leave)) => requests.close(),
            (Some(Overlay::Leaving), _) if key == Key::Char('e') => self.link.send(Request::Finish),
            (Some(Overlay::Invitations), _) => {
                if let Some(LobbyKey::Invite(part)) = LOBBY_KEYS.action(key) {
                    self.link.send(Request::Invite(part));
                    self.overlay = Some(Overlay::Invitations);
                }
            }
            (Some(Overlay::Leaving), _) => {}
            (None, Some(key)) => self.table_key(key, requests),
            (None, None) => self.page_key(key, requests),
        }
    }

    fn mouse(&mut self, mouse: Mouse, requests: &mut ScreenRequests) {
        self.touch();
        match (&mut self.overlay, &mut self.page) {
            (Some(Overlay::Typing(_)), _) if mouse.gesture == Gesture::Click => {}
            (Some(Overlay::Typing(typing)), _) => typing.scroll(mouse.gesture),
            (Some(_), _) => self.overlay = None,
            (None, Page::Lobby(page)) => {
                page.mouse(mouse).into_iter().for_each(|key| self.lobby_key(key, requests))
            }
            (None, Page::Playing(page)) => {
                let event = page.seat.mouse(mouse, requests);
                self.seat_event(event, requests);
            }
            (None, Page::Spectator(page)) => _ = page.log.mouse(mouse),
            (None, Page::Aftermath(page)) => page.mouse(mouse, requests),
        }
    }

    fn appear(&mut self, requests: &mut ScreenRequests) {
        self.view.note.iter().for_each(|note| requests.refuse(&note.0));
        self.follow_view(requests);
    }

    fn set_waker(&mut self, waker: Waker) {
        self.link.mailbox().set_waker(waker);
    }

    fn receive(&mut self, requests: &mut ScreenRequests) {
        let Some(view) = self.link.mailbox().take() else { return };
        let before = std::mem::replace(&mut self.view, view);
        if let Some(note) = self.view.note.as_ref().filter(|_| before.note != self.view.note) {
            requests.refuse(&note.0);
        }
        self.has_touched = false;
        self.follow_view(requests);
        let is_stale = match (self.noticed, self.game_time()) {
            (Some(then), Some(now)) => now >= then + NOTICE_TIME,
            (then, now) => then != now,
        };
        if is_stale || requests.notice.is_some() {
            requests.dismiss_notice();
            self.overlay.take_if(|it| matches!(it, Overlay::Leaving));
            self.noticed = self.game_time();
        }
    }

    /// The host needs to select the invitations.
    fn wants_mouse(&self) -> bool {
        let shows_them = matches!(self.page, Page::Lobby(_))
            || matches!(self.overlay, Some(Overlay::Invitations));
        self.view.invitations.is_none() || !shows_them
    }

    fn has_shell(&self) -> bool {
        self.view.part == Part::Host
    }

    fn about(&self) -> &'static str {
        match &self.page {
            Page::Lobby(_) => LobbyPage::ABOUT,
            Page::Playing(_) => Playing::ABOUT,
            Page::Spectator(_) => Spectator::ABOUT,
            Page::Aftermath(page) => page.about(),
        }
    }

    fn is_typing(&self) -> bool {
        match (&self.overlay, &self.page) {
            (Some(overlay), _) => matches!(overlay, Overlay::Typing(_)),
            (_, Page::Playing(page)) => page.seat.is_typing(),
            (_, Page::Aftermath(page)) => page.is_typing(),
            _ => false,
        }
    }

    fn pace(&self) -> Option<Duration> {
        match &self.page {
            _ if self.opens_debrief => Some(Duration::ZERO),
            Page::Aftermath(page) => page.pace(),
            _ => None,
        }
    }

    fn advance(&mut self, requests: &mut ScreenRequests) {
        if std::mem::take(&mut self.opens_debrief) {
            let game = self.lobby().and_then(|lobby| lobby.last_game.as_ref());
            if let Some(page) = game.and_then(|game| Aftermath::new(game, self.view.me)) {
                self.page = Page::Aftermath(page.into());
                self.link.send(Request::Reading(true));
            }
            requests.dismiss_notice();
        } else if let Page::Aftermath(page) = &mut self.page {
            page.advance(requests);
        }
    }

    fn stop_flag(&self) -> Option<Arc<AtomicBool>> {
        if let Page::Aftermath(page) = &self.page { page.stop_flag() } else { None }
    }

    fn leave(&mut self, _: Option<&Path>) -> Result<Option<String>, Unsaved> {
        let farewell = self.link.leave();
        Ok(match self.view.stage {
            Stage::Closed(reason) if self.view.part != Part::Host => Some(reason.to_owned()),
            _ => farewell,
        })
    }
}
