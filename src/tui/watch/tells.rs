//! Opening a character's mind while it is an impostor puts its tell in the player's dossier.

use super::Watch;
use super::layout::Slot;
use crate::arena::inspect;
use crate::game::Role;
use crate::record;
use crate::tui::screen::ScreenRequests;

impl Watch {
    pub(super) fn uncover_tell(&mut self, requests: &mut ScreenRequests) {
        let is_in_view = self.show.is_none()
            && (!self.arrangement.zoomed || self.arrangement.focus().slot() == Slot::Inspector);
        let game = inspect::simulation(&self.session).map(|it| it.game());
        let seat = inspect::seat_of(&self.session, self.session.selected());
        let impostor = game.zip(seat).filter(|(game, seat)| game.role(*seat) == Role::Impostor);
        let Some(character) = impostor.and_then(|(game, seat)| game.character(seat)) else {
            return;
        };
        if !is_in_view
            || self.session.is_read_only()
            || requests.notice.is_some()
            || character.tell.is_empty()
            || !self.opened_minds.insert(character.agent.clone())
        {
            return;
        }
        let mut is_new = false;
        match record::update(|record| is_new = record.note_tell(character)).warning {
            Some(warning) => requests.refuse(warning),
            None if is_new => requests
                .inform(format!("New in your dossier on {}: {}", character.name, character.tell)),
            None => {}
        }
    }
}
