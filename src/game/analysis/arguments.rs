//! The arguments that a seat could make at a meeting.

use super::Knowledge;
use super::exposure::exposure_given;
use super::whereabouts::{death_window, facts};
use crate::game::argument::{Inquiry, Reason, Sound, search};
use crate::game::{Claim, Ground, Premise, Refusal, Rules, Statement};

/// Every new argument from the record, the `picked` notes, and those of the seat's other notes that
/// give nothing away. The strongest is first.
fn arguments_for(known: &Knowledge, inquiry: Inquiry, picked: &[Claim]) -> Vec<Sound> {
    let window = death_window(known);
    let is_safe = |note: &&Claim| exposure_given(known, window, Statement::tell(**note)).is_none();
    let notes = picked.iter().chain(known.notes().iter().filter(is_safe));
    let premises = inquiry.every_line().skip(1).chain(notes.copied().map(Premise::Note));
    search(inquiry, known.me(), &premises.collect::<Vec<_>>())
}

/// The meeting under way, if this seat may argue at it.
fn open_inquiry(known: &Knowledge) -> Option<Inquiry<'_>> {
    let has_grounds = matches!(known.rules, Rules::Voyage(rules) if rules.grounds);
    known.inquiry().filter(|_| has_grounds && known.in_meeting() && known.is_alive())
}

/// All that a seat could argue now without lying, the strongest first.
pub(crate) fn sound_arguments(known: &Knowledge) -> Vec<Sound> {
    open_inquiry(known).map_or_else(Vec::new, |inquiry| arguments_for(known, inquiry, &[]))
}

/// The same accusation, citing as well each finding that narrows the time of death. A suspect's own
/// finding is left out, and so is one that does not fit what the seat knows.
pub(crate) fn with_time_of_death(known: &Knowledge, sound: Sound) -> Sound {
    let (Ground::OnlyChance(suspects), Some(inquiry), Some(believed)) =
        (sound.argument.ground, known.inquiry(), death_window(known))
    else {
        return sound;
    };
    let checked = |argument| {
        let proof = inquiry.check(known.me(), argument).ok()?;
        let Reason::Window(from, to) = proof.reason else { return None };
        (from <= believed.0 && to >= believed.1).then_some((to - from, proof.unless))
    };
    let findings = facts(known, inquiry).into_iter().filter(|it| {
        matches!(it.claim, Some(Claim::Died { .. } | Claim::Vitals { .. } | Claim::SawBody { .. }))
            && it.speaker.is_some_and(|who| !suspects.seats().contains(who))
    });
    findings.fold(sound, |best, finding| {
        let mut argument = best.argument;
        let has_room = argument.premises.try_push(finding.premise).is_none();
        match (checked(best.argument), checked(argument)) {
            (Some((before, _)), Some((after, unless)))
                if has_room
                    && after < before
                    && known.objection(Statement::Argue(argument)).is_none() =>
            {
                Sound { argument, unless }
            }
            _ => best,
        }
    })
}

/// What follows from these lines and notes, with what everybody knows. The strongest is first.
/// Line 0 with no other line also asks who had the chance, by the whole record and the seat's notes.
pub(crate) fn arguments_from(known: &Knowledge, picks: &[Premise]) -> Vec<Sound> {
    let is_well_formed = |pick: &Premise| match *pick {
        Premise::Note(note) => {
            let objection = known.objection(Statement::tell(note));
            objection.is_none_or(|refusal| refusal == Refusal::Repeated)
        }
        _ => true,
    };
    let inquiry = open_inquiry(known).filter(|_| picks.iter().all(is_well_formed));
    let Some(inquiry) = inquiry else { return Vec::new() };
    let mut found = search(inquiry, known.me(), picks);
    if picks.iter().filter(|pick| matches!(pick, Premise::Line(_))).eq([&Premise::Line(0)]) {
        let picked = picks
            .iter()
            .filter_map(|pick| if let Premise::Note(note) = *pick { Some(note) } else { None });
        let notes: Vec<_> = picked.collect();
        let is_about_chance = |it: &Sound| {
            it.argument.is_defence() || matches!(it.argument.ground, Ground::OnlyChance(_))
        };
        found.retain(|sound| !is_about_chance(sound));
        found.extend(arguments_for(known, inquiry, &notes).into_iter().filter(is_about_chance));
    }
    found
}
