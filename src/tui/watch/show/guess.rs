//! The watcher's guess at the impostors, and how good it was.

use crate::game::{Fate, Narrator, Role, Scene, ScenePlayer, SeatId, SeatSet, Tick};

#[derive(Default)]
pub(super) struct Guess {
    /// Each suspect with the tick at which it was named, the oldest first.
    marks: Vec<(SeatId, Tick)>,
    /// Whether a suspect was named after the roles had been on show.
    is_late: bool,
}

/// Whether there is anything left to guess about a player.
pub(super) fn is_open(player: &ScenePlayer) -> bool {
    player.role.is_none() && player.fate != Fate::Killed
}

impl Guess {
    pub(super) fn suspects(&self) -> SeatSet {
        self.marks.iter().map(|mark| mark.0).collect()
    }

    /// Names a suspect, or takes that back. One too many replaces a suspect who has turned out
    /// innocent, or else the oldest that is still in doubt.
    pub(super) fn toggle(&mut self, seat: SeatId, scene: &Scene, most: usize, is_late: bool) {
        if !is_open(&scene.players[seat.index()]) {
            return;
        } else if self.suspects().contains(seat) {
            return self.marks.retain(|mark| mark.0 != seat);
        }
        self.marks.push((seat, scene.tick));
        self.is_late |= is_late;
        if self.marks.len() > most {
            let players = self.marks.iter().map(|mark| &scene.players[mark.0.index()]);
            let weakest = players
                .filter(|it| it.role != Some(Role::Impostor))
                .min_by_key(|it| is_open(it))
                .map(|it| it.seat);
            self.marks.retain(|mark| Some(mark.0) != weakest);
        }
    }

    /// A sentence on the guess as it stands.
    pub(super) fn status(&self, narrator: Narrator) -> String {
        match self.suspects() {
            SeatSet::EMPTY => "Whom do you suspect? Press g to guess.".to_owned(),
            suspects => format!("Your guess: {}. Press g to change it.", narrator.names(suspects)),
        }
    }

    /// How it compares with the truth. There is nothing to say if no guess was made.
    pub(super) fn result(&self, impostors: SeatSet, narrator: Narrator) -> Option<String> {
        self.marks.first()?;
        let right = self.marks.iter().filter(|mark| impostors.contains(mark.0));
        let right: Vec<_> = right.map(|(seat, tick)| format!("{seat} at tick {tick}")).collect();
        let mut words = format!("You found {} of {}", right.len(), impostors.len());
        words += &if right.is_empty() { ".".into() } else { format!(": {}.", right.join(", ")) };
        let wrong = self.suspects() - impostors;
        if !wrong.is_empty() {
            words += &format!(" You were wrong about {}.", narrator.names(wrong));
        }
        if self.is_late {
            words += " But you had seen the roles.";
        }
        Some(words)
    }
}
