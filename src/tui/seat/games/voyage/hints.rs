//! The line of advice for each choice of a voyage.

use super::leads::{lead_hint, threat_hint};
use crate::files::counted;
use crate::game::analysis::{Knowledge, lead, unreported_impostor};
use crate::game::{Action, Claim, Sabotage, SpecialRole, Surroundings};
use crate::tui::seat::help_level::unanswered_lie;

pub(super) fn crew_hint(known: &Knowledge, around: &Surroundings) -> String {
    let here = known.now().room;
    let assigned =
        around.tasks.iter().find(|assigned| assigned.left > 0 && assigned.task.room == here);
    let is_examined = around.bodies.iter().all(|body| {
        known.notes().iter().any(|it| matches!(*it, Claim::Died { victim, .. } if victim == body))
    });
    match (around.sabotage, assigned) {
        _ if known.can(Action::Examine)
            && !is_examined
            && around.special_role != Some(SpecialRole::Medic) =>
        {
            "Report it now, or first spend a turn to learn when they died.".to_owned()
        }
        _ if known.can(Action::Report) => {
            "Note who is here and who just left, then press r to report.".to_owned()
        }
        (Some(sabotage), _) if sabotage.kind == Sabotage::Reactor => {
            let doors = counted(known.map.distance(here, sabotage.room).into(), "door");
            format!("The reactor is {doors} away. Press f to run there and fix it.")
        }
        (Some(_), _) => {
            "In the dark a killer goes unseen. Press f to go and fix the lights.".to_owned()
        }
        (None, _)
            if around.buttons > 0
                && let Some(culprit) = unreported_impostor(known) =>
        {
            format!("You know what {culprit} is. Press b to go and call a meeting.")
        }
        _ if let Some(lead) = lead(known) => lead_hint(lead, known),
        _ if let Some(other) = known.threat_at_work() => {
            format!("{} Risk it, or find company?", threat_hint(other, known))
        }
        _ if around.can_track && !around.company.is_empty() => {
            "You are the tracker: tag someone (t), and learn their route at the meeting.".to_owned()
        }
        (None, Some(assigned)) => {
            let turns = counted(assigned.left.into(), "turn");
            format!("Press w to {}: {turns}.", known.narrator().task(assigned.task))
        }
        _ if known.task_rooms().next().is_some() => {
            "Your tasks are marked ⚙. Press w to walk to the nearest and do it.".to_owned()
        }
        _ => "Your tasks are done. Search for bodies, or press o to keep an eye on someone."
            .to_owned(),
    }
}

/// For a player who is owed a reply, where there are routes.
pub(super) fn reply_hint(known: &Knowledge) -> Option<String> {
    known.surroundings()?.reply_to?;
    let words = match known.asker() {
        Some(_) => "Answer with your route (a digit, or r). Silence is held against you.",
        None if unanswered_lie(known).is_some() && !known.is_impostor() => return None,
        None => "Answer with a digit, or argue (p). Silence leaves the charge standing.",
    };
    Some(words.to_owned())
}

/// For a crewmate who has the floor, where there are arguments.
pub(super) fn argument_hint(known: &Knowledge, round: u8) -> String {
    match unanswered_lie(known) {
        Some(line) => {
            format!(
                "You know that {}'s line {} is false. Press p to prove it.",
                line.speaker, line.number
            )
        }
        None if round > 1 => {
            "Say more with a digit or p, or press z to listen until the vote.".to_owned()
        }
        None => "A digit tells what you know. With p you argue from lines and notes.".to_owned(),
    }
}

pub(super) fn impostor_hint(known: &Knowledge, around: &Surroundings) -> String {
    let crew = around.company - around.partners;
    match (crew.first(), crew.len()) {
        _ if known.can(Action::Report) => {
            "Get away from the body, or report it as if you had found it.".to_owned()
        }
        _ if around.kill_in != Some(0) => {
            "Until you can kill, be seen working: it is your alibi.".to_owned()
        }
        (None, _) => "You are ready to kill. Find someone alone, or put the lights out.".to_owned(),
        _ if known.is_dark() => "In the dark nobody would see you kill.".to_owned(),
        (Some(only), 1) => format!("You are alone with {only}. Who saw you come in?"),
        _ => "Too many witnesses. Follow one (o) until you are alone, or put the lights out."
            .to_owned(),
    }
}
