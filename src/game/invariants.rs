//! What must hold of any game at any moment. Batches can check it after every choice.

use super::{Claim, Ending, Fate, Game, GameEvent, Role, Rules, Seen};

impl Game {
    /// Checks the state against itself and against its log, and names the first breach.
    pub(crate) fn check_invariants(&self) -> Result<(), String> {
        let holds = |condition: bool, rule: &str| {
            condition.then_some(()).ok_or_else(|| format!("at tick {}, {rule}", self.tick()))
        };
        let (scene, progress) = (self.scene(), self.progress());
        for (seat, player) in self.seats().zip(&scene.players) {
            let told = (player.role, player.fate, player.room, player.seen);
            let real = (Some(self.role(seat)), self.fate(seat), Some(self.room(seat)), Seen::Now);
            holds(told == real, "the log and the state disagree about a player")?;
            let is_alive = self.fate(seat) == Fate::Alive;
            holds(is_alive == self.living().contains(seat), "the list of the living is wrong")?;
        }
        holds(scene.progress == progress, "the log and the state disagree about the task bar")?;
        holds(progress.done <= progress.total, "more work is done than there was")?;
        holds(self.tick() <= self.rules().tick_limit(), "the game is past its tick limit")?;
        holds(self.prompt().is_some() != self.ending().is_some(), "it neither asks nor ends")?;
        if let Some(prompt) = self.prompt() {
            holds(!self.legal_actions(prompt.seat).is_empty(), "a player has no legal action")?;
        }
        holds(
            self.ending().is_none_or(|end| self.justifies(end)),
            "the state does not match the ending",
        )?;
        let said = self.log().iter().filter_map(|line| match line.event {
            GameEvent::Said { seat, statement } => Some((seat, statement)),
            _ => None,
        });
        let lines = self.meetings().flat_map(|record| &record.lines);
        holds(
            said.eq(lines.map(|it| (it.speaker, it.statement))),
            "the log and the meetings' records disagree",
        )?;
        self.check_log().map_err(|(line, rule)| format!("at line {line} of the log, {rule}"))
    }

    fn justifies(&self, ending: Ending) -> bool {
        let impostors = (self.living() & self.impostors()).len();
        let crew = self.living().len() - impostors;
        match ending {
            Ending::CrewGone => crew == 0,
            Ending::Parity => impostors >= crew,
            Ending::Meltdown => {
                self.scene().sabotage.is_some_and(|it| it.deadline == Some(self.tick()))
            }
            Ending::WorkDone => self.progress().done == self.progress().total,
            Ending::ImpostorsExpelled => impostors == 0,
            Ending::TickLimit => self.tick() == self.rules().tick_limit(),
        }
    }

    fn check_log(&self) -> Result<(), (usize, &'static str)> {
        use GameEvent::*;
        let has_ghosts = matches!(self.rules(), Rules::Voyage(rules) if rules.ghosts);
        let mut living = self.world.everyone;
        let mut tick = 0;
        for (index, line) in self.log().iter().enumerate() {
            let holds = |condition: bool, rule| condition.then_some(()).ok_or((index, rule));
            holds(std::mem::replace(&mut tick, line.tick) <= line.tick, "time runs backwards")?;
            if let Some(actor) = line.event.actor() {
                let needs = match line.event {
                    Killed { .. }
                    | Deceived { .. }
                    | Faked { .. }
                    | Sabotaged { .. }
                    | EnteredVent { .. }
                    | LeftVent { .. } => Some(Role::Impostor),
                    Repaired { .. } | Worked { .. } | Finished { .. } => Some(Role::Crewmate),
                    _ => None,
                };
                holds(
                    needs.is_none_or(|role| role == self.role(actor)),
                    "a player uses the other role's action",
                )?;
                let is_open_to_ghosts = has_ghosts
                    && matches!(
                        line.event,
                        Moved { .. }
                            | Worked { .. }
                            | Finished { .. }
                            | Passed { .. }
                            | Refused { .. }
                            | Stalled { .. }
                    );
                let unseen_ghost = is_open_to_ghosts && line.witnesses.is_empty();
                holds(living.contains(actor) || unseen_ghost, "a dead player acts")?;
            }
            match line.event {
                Killed { victim: seat, .. } | Expelled { seat, .. } => {
                    holds(living.contains(seat), "a player dies twice")?;
                    living = living.without(seat);
                }
                Moved { from, to, .. } => {
                    holds(self.map().exits(from).contains(&to), "a player walks through a wall")?;
                }
                Noted { seat, claim: Claim::Vitals { .. } } | Tagged { seat, .. } => {
                    holds(
                        self.special_role(seat).is_some(),
                        "a player uses a special role that it lacks",
                    )?;
                }
                Ended(_) => holds(index + 1 == self.log().len(), "play goes on after the end")?,
                _ => {}
            }
        }
        Ok(())
    }
}
