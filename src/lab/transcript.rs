//! A finished game's meetings as text, with the truth beside them.

use crate::arena::Simulation;
use crate::files::printable;
use crate::game::analysis::falsehood;
use crate::game::{Action, GameEvent, Importance, Narrator, SeatId};

/// The players, and then each kill, statement and vote. False statements are marked.
pub(super) fn transcript(ended: &Simulation, seed: u64) -> Vec<String> {
    let game = ended.game();
    let narrator = Narrator::new(game.map(), None);
    let name = |seat: SeatId| match game.character(seat) {
        Some(character) => format!("{seat} ({})", character.name),
        None => seat.to_string(),
    };
    let mut text = vec![format!("Seed {seed}")];
    for seat in game.seats() {
        let special =
            game.special_role(seat).map_or(String::new(), |it| format!(", {}", it.name()));
        let agent = printable(&ended.spec(ended.agent_of(seat)).name);
        text.push(format!("  {}: {}{special}, played by {agent}", name(seat), game.role(seat)));
    }
    let mut ballots: Vec<(Option<SeatId>, Vec<String>)> = Vec::new();
    for (index, logged) in game.log().iter().enumerate() {
        let is_counting = matches!(logged.event, GameEvent::Counted { .. });
        if !is_counting && !ballots.is_empty() {
            let votes = ballots.drain(..).map(|(against, voters)| {
                let choice = against.map_or("skip".into(), |seat| seat.to_string());
                format!("{choice} {} ({})", voters.len(), voters.join(", "))
            });
            text.push(format!("    Votes: {}", votes.collect::<Vec<_>>().join("; ")));
        }
        match logged.event {
            GameEvent::Said { .. } if let Some(line) = game.line_at(index) => {
                let mark = falsehood(game, index)
                    .map_or("", |it| if it.is_lie { " [lie]" } else { " [mistake]" });
                text.push(format!(
                    "{:>6}. {}: {}{mark}",
                    line.number,
                    name(line.speaker),
                    line.words
                ));
            }
            GameEvent::Counted { voter, against } => {
                match ballots.iter_mut().find(|ballot| ballot.0 == against) {
                    Some((_, voters)) => voters.push(voter.to_string()),
                    None => ballots.push((against, vec![voter.to_string()])),
                }
            }
            GameEvent::Refused { action: Action::Say(_), .. }
            | GameEvent::Mourned { .. }
            | GameEvent::NobodyExpelled { .. } => {
                text.push(format!("    {}", narrator.logged(logged)))
            }
            event if event.importance() == Importance::Major => {
                text.push(format!("  Tick {}: {}", logged.tick, narrator.logged(logged)));
            }
            _ => {}
        }
    }
    text.push(String::new());
    text
}
