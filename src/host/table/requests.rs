//! What comes of each message. A screen offers only what is allowed, but the table checks again.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Instant;

use super::state::{Connected, Member, Table};
use crate::files::printable;
use crate::host::countdown::Countdown;
use crate::host::link::Message;
use crate::host::saved::{Invited, MOST_PLAYERS, MOST_SPECTATORS, name_problem};
use crate::tui::table::{ChatLine, Hearers, LONGEST_CHAT, Mailbox, MemberId, Part, Request};

const KEPT_CHAT_LINES: usize = 100;

impl Table {
    pub(in crate::host) fn handle(&mut self, message: Message, now: Instant) {
        match message {
            Message::Join(id, mailbox, reply) => {
                let Some(at) = self.members.iter().position(|it| it.invited.id == id) else {
                    return;
                };
                self.members[at].send_away("Your invitation has been used from another terminal.");
                self.members[at].note = None;
                let last_view = self.view_of(&self.members[at]);
                self.members[at].screen = Some(Connected { mailbox, last_view, is_reading: false });
                self.count_company(now);
                self.report(format!("{} has come.", self.members[at].invited.name));
                // A step that has just been played is not to be shown yet.
                let view = (!self.is_settling()).then(|| self.view_of(&self.members[at]));
                if let Some(screen) = &mut self.members[at].screen {
                    view.into_iter().for_each(|view| screen.last_view = view);
                    _ = reply.try_send(screen.last_view.clone());
                }
            }
            Message::Leave(mailbox) => {
                let Some(at) = self.reader_of(&mailbox) else { return };
                (self.members[at].screen, self.members[at].is_ready) = (None, false);
                self.count_company(now);
                self.report(format!("{} has left.", self.members[at].invited.name));
            }
            Message::Request(mailbox, request) => match (self.reader_of(&mailbox), request) {
                (Some(at), Request::Chat(text)) => self.chat(at, &text, now),
                (Some(at), Request::Invite(part)) => self.invite(at, part),
                (Some(at), request) if self.game.is_some() => self.in_game(at, request, now),
                (Some(at), request) => self.in_lobby(at, request, now),
                (None, _) => {}
            },
            Message::Stop => {}
        }
        self.show_and_save(now);
    }

    fn reader_of(&self, mailbox: &Arc<Mailbox>) -> Option<usize> {
        let reads = |screen: &Connected| Arc::ptr_eq(&screen.mailbox, mailbox);
        self.members.iter().position(|member| member.screen.as_ref().is_some_and(reads))
    }

    /// With no host, a game starts when everyone is ready, or some time after half are.
    fn count_company(&mut self, now: Instant) {
        let company = self.company();
        let ready = self.members.iter().filter(|it| it.is_ready).count();
        match &mut self.game {
            Some(game) => game.set_company(&company, now),
            None if self.venue.has_host || ready == 0 || 2 * ready < company.len() => {
                self.start = None
            }
            None if ready == company.len() => self.start_game(now),
            None => {
                _ = self.start.get_or_insert(Countdown::new(now, self.settings.timers.patience()))
            }
        }
    }

    fn in_game(&mut self, at: usize, request: Request, now: Instant) {
        let Invited { id, part, ref name, .. } = self.members[at].invited;
        let Some(game) = &mut self.game else { return };
        let seat = game.seat_of(id);
        seat.into_iter().for_each(|seat| game.hear(seat, now));
        match (request, seat) {
            (Request::Finish, _) if part == Part::Host => {
                game.finish(now);
                let news = "The host has ended the game, and the bots have played it out.";
                self.members.iter_mut().for_each(|member| member.tell(news));
            }
            (Request::Choose(plan), Some(seat)) => game.choose(seat, plan, now),
            (Request::Withdraw, Some(seat)) => game.withdraw(seat),
            (Request::Agree(agrees), Some(seat)) => game.set_agreement(seat, agrees),
            (Request::Ready, Some(seat)) => game.set_ready(seat, now),
            (Request::Ready, None) if part != Part::Spectator && game.has_free_seat() => {
                game.seat(vec![(id, name.clone())], (self.venue.draw)(), now);
                self.is_unsaved = true;
                self.count_company(now);
            }
            _ => {}
        }
    }

    fn in_lobby(&mut self, at: usize, request: Request, now: Instant) {
        let Invited { id, part, .. } = self.members[at].invited;
        match (request, part) {
            (Request::Start, Part::Host) => self.start_game(now),
            (Request::Start, Part::Player) => {
                self.members[at].is_ready ^= true;
                self.count_company(now);
            }
            (Request::Rename(name), _) => self.rename(at, name),
            (Request::Change(field, by), _) if self.leader() == Some(id) => {
                self.settings.change(field, by);
                self.is_unsaved = true;
            }
            (Request::Reading(is_reading), _) => {
                self.members[at].screen.iter_mut().for_each(|it| it.is_reading = is_reading)
            }
            (Request::Revoke(guest), Part::Host) if guest != id => self.revoke(guest),
            _ => {}
        }
    }

    fn rename(&mut self, at: usize, name: String) {
        let is_taken = |(other, member): (usize, &Member)| {
            other != at && member.invited.name.to_lowercase() == name.to_lowercase()
        };
        let taken = self
            .members
            .iter()
            .enumerate()
            .any(is_taken)
            .then(|| "somebody has that name".to_owned());
        match name_problem(&name).or(taken) {
            Some(problem) => self.members[at].tell(format!("Not changed: {problem}.")),
            None => {
                self.members[at].invited.name = name;
                self.update_invitations();
            }
        }
    }

    fn invite(&mut self, host: usize, part: Part) {
        if self.members[host].invited.part != Part::Host || part == Part::Host {
            return;
        }
        let invited = self.members.iter().map(|it| &it.invited);
        let most = if part == Part::Player { MOST_PLAYERS } else { MOST_SPECTATORS };
        if invited.clone().filter(|it| it.part == part).count() >= most {
            return self.members[host]
                .tell(format!("There can be {most} invitations of that kind."));
        }
        let invited = Invited { id: self.next_id, ..Invited::new(part, invited) };
        self.next_id.0 = self.next_id.0.saturating_add(1);
        self.members.push(Member::new(invited));
        self.update_invitations();
    }

    fn revoke(&mut self, guest: MemberId) {
        for mut member in self.members.extract_if(.., |it| it.invited.id == guest) {
            member.send_away("The host has withdrawn your invitation.");
        }
        self.update_invitations();
    }

    fn chat(&mut self, at: usize, text: &str, now: Instant) {
        let speaker = &mut self.members[at];
        let voice = self.game.as_ref().map(|game| game.voice(speaker.invited.id));
        let (hearers, place) = match voice {
            None => (Hearers::Everyone, None),
            Some(Some((hearers, place))) => (hearers, Some(place)),
            Some(None) => return speaker.tell("Nobody heard that: there is no meeting."),
        };
        if !speaker.chat_rate.delay(now).is_zero() {
            return speaker.tell("Nobody heard that: you type too many lines at once.");
        }
        speaker.chat_rate.spend(1, now);
        let text = printable(text).chars().take(LONGEST_CHAT).collect();
        let line = Arc::new(ChatLine { name: speaker.invited.name.clone(), place, hearers, text });
        for member in &mut self.members {
            let is_dead = self.game.as_ref().is_some_and(|game| game.is_dead(member.invited.id));
            if hearers == Hearers::Everyone || is_dead {
                let kept = member
                    .chat
                    .iter()
                    .skip((member.chat.len() + 1).saturating_sub(KEPT_CHAT_LINES));
                member.chat = kept.chain([&line]).cloned().collect::<VecDeque<_>>().into();
            }
        }
    }
}
