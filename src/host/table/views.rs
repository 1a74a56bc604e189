//! What each member is shown. Nothing else leaves the table.

use super::state::{Member, Table};
use crate::tui::table::{Hearers, Lobby, MemberId, MemberView, Part, Stage, TableView};

impl Table {
    /// The host, or with none, the first player who is here.
    pub(super) fn leader(&self) -> Option<MemberId> {
        let may_lead =
            |it: &&Member| it.can_play() && (it.invited.part == Part::Host) == self.venue.has_host;
        self.members.iter().find(may_lead).map(|it| it.invited.id)
    }

    fn lobby(&self) -> Lobby {
        let listed =
            self.members.iter().filter(|it| self.venue.has_host || it.invited.part != Part::Host);
        let members = listed.map(|it| MemberView {
            id: it.invited.id,
            name: it.invited.name.clone(),
            part: it.invited.part,
            is_here: it.screen.is_some(),
            is_ready: it.is_ready,
            is_reading: it.screen.as_ref().is_some_and(|screen| screen.is_reading),
        });
        Lobby {
            members: members.collect(),
            settings: self.settings.clone(),
            leader: self.leader(),
            starts_in: self.start.map(|start| start.seconds_left()),
            last_game: self.last_game.clone(),
        }
    }

    pub(super) fn view_of(&self, member: &Member) -> TableView {
        let (me, part) = (member.invited.id, member.invited.part);
        let (stage, hearers) = match &self.game {
            Some(game) => {
                let round = game.round(self.games_begun, me, part != Part::Spectator);
                (Stage::Round(round), game.voice(me).map(|(hearers, _)| hearers))
            }
            None => (Stage::Lobby(self.lobby().into()), Some(Hearers::Everyone)),
        };
        let invitations = (part == Part::Host).then(|| self.invitations());
        TableView {
            me,
            part,
            stage,
            chat: member.chat.clone(),
            hearers,
            note: member.note.clone(),
            invitations,
        }
    }

    /// A screen hears nothing unless its own view has changed.
    pub(super) fn publish(&mut self) {
        for (id, note) in self.game.iter_mut().flat_map(|game| game.take_notes()) {
            self.members.iter_mut().filter(|it| it.invited.id == id).for_each(|it| it.tell(&note));
        }
        for at in 0..self.members.len() {
            let view = self.members[at].screen.as_ref().map(|_| self.view_of(&self.members[at]));
            if let (Some(screen), Some(view)) = (&mut self.members[at].screen, view)
                && screen.last_view != view
            {
                screen.mailbox.post(view.clone());
                screen.last_view = view;
            }
        }
    }
}

impl Member {
    pub(super) fn send_away(&mut self, reason: &'static str) {
        if let Some(screen) = self.screen.take() {
            screen.mailbox.post(TableView { stage: Stage::Closed(reason), ..screen.last_view });
        }
    }
}
