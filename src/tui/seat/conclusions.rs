//! What a person can say on the strength of some lines and notes, as menu items.

use std::cmp::Reverse;

use super::menu::{Choice, Item, Menu};
use super::roster;
use crate::game::analysis::{
    Doubts, Exposure, Knowledge, Sound, Suspicion, arguments_from, exposure, sound_arguments,
    suspicion, with_time_of_death,
};
use crate::game::{Action, Argument, Claims, Ground, Premise, SeatId, SeatSet, Statement};
use crate::tui::theme::Tone;

fn is_about_the_kill(argument: &Argument) -> bool {
    argument.is_defence() || matches!(argument.ground, Ground::OnlyChance(_))
}

/// The arguments that need every pick, or else that two of several picks clash. What everybody
/// knows, alone, stands for all that the meeting has heard and the seat has noted.
pub(super) fn arguments(known: &Knowledge, picks: &[Premise]) -> Vec<Sound> {
    let mut found = match picks {
        [] => Vec::new(),
        [Premise::Line(0)] => sound_arguments(known)
            .into_iter()
            .filter(|it| is_about_the_kill(&it.argument))
            .collect(),
        _ => {
            let is_cited = |sound: &Sound, pick: &Premise| {
                *pick == Premise::Line(0) || sound.argument.premises.contains(pick)
            };
            let (whole, mut partial): (Vec<_>, Vec<_>) = (arguments_from(known, picks).into_iter())
                .partition(|sound| picks.iter().all(|pick| is_cited(sound, pick)));
            partial.retain(|it| picks.len() > 2 && !is_about_the_kill(&it.argument));
            if whole.is_empty() { partial } else { whole }
        }
    };
    // Having a few cleared is worth saying, though only after anything stronger.
    let living = known.record().map_or(0, |record| record.living.len());
    let clears_nobody = |it: &Sound| match it.argument.ground {
        Ground::OnlyChance(all) => all.seats().len() + 1 == living,
        _ => false,
    };
    found.retain(|it| (is_telling(known, it) || !clears_nobody(it)) && !is_repeated(known, it));
    found.sort_by_key(|it| (is_circular(it), !is_telling(known, it)));
    found
}

/// Whether the person has named the same suspects and accused the same one, on whatever lines.
fn is_repeated(known: &Knowledge, Sound { argument, .. }: &Sound) -> bool {
    matches!(argument.ground, Ground::OnlyChance(_))
        && own_arguments(known).any(|old| (old.who, old.ground) == (argument.who, argument.ground))
}

pub(super) fn own_arguments(known: &Knowledge) -> impl Iterator<Item = Argument> {
    known.statements().filter_map(|said| match said {
        (speaker, Statement::Argue(argument)) if speaker == known.me() => Some(argument),
        _ => None,
    })
}

/// A defence that needs the word of the player whom it defends.
fn is_circular(Sound { argument, unless }: &Sound) -> bool {
    argument.is_defence() && unless.contains(argument.who)
}

/// Nobody is moved to hear that most of the crew had the chance.
pub(super) fn is_telling(known: &Knowledge, sound: &Sound) -> bool {
    let living = known.record().map_or(0, |record| record.living.len());
    !matches!(sound.argument.ground, Ground::OnlyChance(all) if 2 * all.seats().len() > living)
}

/// The strongest first.
pub(super) fn conclusions(known: &Knowledge, picks: &[Premise]) -> impl Iterator<Item = Item> {
    let doubts = Doubts::new(known);
    let (arguments, weak): (Vec<_>, Vec<_>) =
        arguments(known, picks).into_iter().partition(|it| doubts.weak_witness(it).is_none());
    let argued = arguments.chunk_by(are_alike).map(|group| item_for_any(known, group));
    let mut items: Vec<Item> = argued.collect();
    let at = items.len().min(arguments.iter().filter(|it| !it.argument.is_defence()).count());
    let are_all_notes = picks.iter().all(|it| matches!(it, Premise::Note(_)));
    items.splice(at..at, telling(known, picks).filter(|_| are_all_notes || arguments.is_empty()));
    if arguments.is_empty() {
        let mut suspects = suspects(known, picks, &doubts);
        suspects.retain(|&who| weak.iter().all(|it| it.argument.who != who));
        items.extend(suspects.into_iter().map(|who| {
            Item::new(
                format!("Accuse {who}, with no grounds"),
                Choice::Act(Action::Say(Statement::Accuse(who))),
            )
        }));
    }
    items.extend(weak.chunk_by(are_alike).map(|group| {
        let witness = doubts.weak_witness(&group[0]);
        let note = witness.map(|who| format!("(weak: {who} is contradicted)"));
        item_for_any(known, group).note(note.unwrap_or_default())
    }));
    items.into_iter().map(|item| match item.statement().and_then(|it| warning(known, it)) {
        Some(warning) => item.note(format!("⚠ {warning}")).tone(Tone::Warning),
        None => item,
    })
}

/// Whom the picks cast suspicion on, the most doubted first.
fn suspects(known: &Knowledge, picks: &[Premise], doubts: &Doubts) -> Vec<SeatId> {
    let speaker = |pick: &Premise| match *pick {
        Premise::Line(number) => Some(known.record()?.line(number)?.speaker),
        _ => None,
    };
    let suspects: SeatSet = match suspicion(known, picks) {
        Some(Suspicion::Clash) => picks.iter().filter_map(speaker).collect(),
        shown => shown.and_then(Suspicion::suspect).into_iter().collect(),
    };
    let mut suspects: Vec<_> = suspects
        .iter()
        .filter(|&who| who != known.me() && known.objection(Statement::Accuse(who)).is_none())
        .collect();
    suspects.sort_by_key(|&who| Reverse(doubts.of(who)));
    suspects
}

/// What picks that prove nothing new do show, and why that is no proof.
pub(super) fn shortfall(known: &Knowledge, picks: &[Premise]) -> Option<String> {
    let placed =
        |who, room, tick| format!("That puts {who} in {} at tick {tick}", known.room_name(room));
    Some(match suspicion(known, picks)? {
        Suspicion::Clash => {
            "These cannot all be true, but that has been argued already.".to_owned()
        }
        Suspicion::ByTheBody { who, room, tick } => format!(
            "{}, where the body lay, with no report. It is no proof: nobody has to report a body.",
            placed(who, room, tick)
        ),
        Suspicion::AtTheScene { who, room, tick } => format!(
            "{}, when the kill can have been made. It is no proof until the others are ruled out.",
            placed(who, room, tick)
        ),
        Suspicion::NearMissing { who, room, tick, victim } => format!(
            "{}, where {victim} was last known to be. It is no proof: only a reported body fixes the scene.",
            placed(who, room, tick)
        ),
    })
}

/// What a statement would give away, as the rest of a sentence that starts with "it".
pub(super) fn warning(known: &Knowledge, statement: Statement) -> Option<String> {
    Some(match exposure(known, statement)? {
        Exposure::OwnLine(number) => format!("contradicts your line {number}"),
        Exposure::InTheDark => "claims that you saw in the dark".to_owned(),
        Exposure::AtTheScene => "puts you at the scene".to_owned(),
        Exposure::PartnerAtTheScene(who) => format!("puts {who} at the scene"),
        Exposure::WithVictim => "puts you with your victim".to_owned(),
    })
}

/// Whether two arguments differ only in which of the same suspects they accuse.
pub(super) fn are_alike(one: &Sound, other: &Sound) -> bool {
    matches!(one.argument.ground, Ground::OnlyChance(_))
        && one.argument.ground == other.argument.ground
}

/// One argument, or a choice among several that are alike.
pub(super) fn item_for_any(known: &Knowledge, alike: &[Sound]) -> Item {
    if let [only] = alike {
        return item(known, *only);
    }
    let accuse = |&sound| {
        let argument = with_time_of_death(known, sound).argument;
        Item::player(argument.who, say(argument)).note(roster::note_on_suspect(known, argument.who))
    };
    let picker = Menu::picker("Accuse which of them?", alike.iter().map(accuse).collect());
    Item::new(format!("Accuse…: {}", grounds(known, &alike[0].argument)), Choice::Open(picker))
}

fn say(argument: Argument) -> Choice {
    Choice::Act(Action::Say(Statement::Argue(argument)))
}

/// An argument in a few words, with whose honesty it rests on.
pub(super) fn item(known: &Knowledge, sound: Sound) -> Item {
    let Sound { argument, unless } = with_time_of_death(known, sound);
    let (verb, tone) =
        if argument.is_defence() { ("Defend", Tone::Good) } else { ("Accuse", Tone::Danger) };
    let whom =
        if argument.who == known.me() { "yourself".into() } else { argument.who.to_string() };
    let unless = if let Ground::OnlyChance(suspects) = argument.ground {
        unless - suspects.seats()
    } else {
        unless
    };
    let note = match unless.without(known.me()) {
        _ if unless.is_empty() => "(a proof)".to_owned(),
        _ if is_circular(&Sound { argument, unless }) => {
            let whose =
                if argument.who == known.me() { "your".into() } else { format!("{whom}'s") };
            format!("(weak: it needs {whose} own word)")
        }
        SeatSet::EMPTY => "(on your word)".to_owned(),
        _ => format!("(if they trust {})", known.narrator().names(unless)),
    };
    let label = format!("{verb} {whom}: {}", grounds(known, &argument));
    Item::new(label, say(argument)).note(note).tone(tone)
}

fn grounds(known: &Knowledge, argument: &Argument) -> String {
    match argument.ground {
        Ground::Contradiction => "the two cannot both be true".to_owned(),
        Ground::TooFar => "nobody can walk that far".to_owned(),
        Ground::InTheDark => "it was too dark to see that".to_owned(),
        Ground::OnlyChance(suspects) => {
            format!("only {} had the chance", known.narrator().names(suspects.seats()))
        }
        Ground::Together => "you were together throughout".to_owned(),
        Ground::OutOfReach => "the scene was out of reach".to_owned(),
    }
}

/// Simply telling the notes among the picks.
fn telling(known: &Knowledge, picks: &[Premise]) -> Option<Item> {
    let mut claims = Claims::new();
    for pick in picks {
        let Premise::Note(note) = *pick else { continue };
        claims.try_push(note).is_none().then_some(())?;
    }
    let statement = Statement::Tell(claims);
    let label = match claims.len() {
        told if told < picks.len() => "Tell them what you noted",
        1 => "Tell them this",
        _ => "Tell them these",
    };
    (!claims.is_empty() && known.objection(statement).is_none())
        .then(|| Item::new(label, Choice::Act(Action::Say(statement))))
}
