//! The words for a beat: what is happening, and why.

use std::time::Duration;

use super::beat::{Beat, ready_at};
use crate::arena::inspect;
use crate::debug::{self, Phrasing, Question, Session};
use crate::game::analysis::{Knowledge, Verdict, check_claim, falsehood};
use crate::game::{
    Game, GameEvent, Logged, Narrator, Role, RoomId, Sabotage, Scene, SeatId, SeatSet, Statement,
    Tick,
};
use crate::tui::seat::role_tone;
use crate::tui::theme::Tone;

const QUIET_TICK: Duration = Duration::from_millis(280);
/// With the roles hidden, a tick in which the crewmate who is followed is alone, or is not.
const TICK_ALONE: Duration = Duration::from_millis(450);
const TICK_IN_COMPANY: Duration = Duration::from_millis(900);
/// A ballot that goes the same way as an earlier one.
const SAME_BALLOT: Duration = Duration::from_millis(400);
const QUESTION: Duration = Duration::from_millis(1000);
/// A line that only fills in the table.
const ALIBI: Duration = Duration::from_millis(1500);
pub(super) const GLANCE: Duration = Duration::from_millis(800);
const OPENING: Duration = Duration::from_secs(4);
const SUSPENSE: Duration = Duration::from_millis(2200);
const VERDICT: Duration = Duration::from_secs(4);
/// For each letter of what happened or was said, and of the reason for it.
const LETTER: Duration = Duration::from_millis(28);
const REASON_LETTER: Duration = Duration::from_millis(18);

pub(super) struct Caption {
    pub title: &'static str,
    pub tone: Tone,
    /// Whom it is about.
    pub seat: Option<SeatId>,
    pub headline: String,
    /// The reason, or in a quiet tick how things stand.
    pub detail: String,
    pub hold: Duration,
}

impl Caption {
    /// The scene is the one on show, which may keep secrets that the game does not. With the
    /// roles hidden, `known` is what the crewmate who is followed knows.
    pub(super) fn new(
        session: &Session,
        game: &Game,
        beat: Beat,
        scene: &Scene,
        known: Option<&Knowledge>,
    ) -> Self {
        match beat {
            Beat::Opening => Self {
                detail: match known {
                    Some(_) => "Watch who goes where, and listen at the meetings. At any time, g takes your guess.",
                    None => "The show slows for whatever matters. At any time, w stops it and asks why.",
                }
                .to_owned(),
                hold: OPENING,
                ..Self::plain("All aboard", Tone::Accent, "The game is about to begin.")
            },
            Beat::End => {
                let tone = scene.ending.and_then(|it| it.winner()).map_or(Tone::Warning, role_tone);
                let headline = format!("{}.", scene.ending.map_or("", |it| it.sentence()));
                Self::plain("The end", tone, headline)
                    .explained("R deals a new game, and r shows this one again.".to_owned())
            }
            Beat::Quiet if scene.in_meeting => {
                Self { hold: QUIET_TICK, ..Self::plain("Meeting", Tone::Warning, "") }
            }
            Beat::Quiet if let Some(known) = known => Self::following(session, game, known),
            Beat::Quiet => Self {
                detail: standing(game, scene),
                hold: QUIET_TICK,
                ..Self::plain("Quiet", Tone::Muted, quiet_headline(game, scene))
            },
            Beat::Stalk { impostor, prey } => {
                let room = game.room(prey);
                let company = game.living().iter().filter(|&seat| game.room(seat) == room).count();
                let (room, ready) = (
                    &game.map().room(room).name,
                    readiness(game, ready_at(game, impostor).unwrap_or(0)),
                );
                let headline = match company {
                    2 => format!("{impostor} has {prey} alone in {room}, and can kill{ready}."),
                    _ => format!(
                        "{prey} is the only crewmate in {room}, and {impostor} can kill{ready}."
                    ),
                };
                Self {
                    seat: Some(impostor),
                    detail: last_choice(session, game, impostor),
                    hold: SUSPENSE,
                    ..Self::plain("Stalk", Tone::Warning, headline)
                }
            }
            Beat::Event(line) => Self::of_event(session, game, line, known),
        }
    }

    fn plain(title: &'static str, tone: Tone, headline: impl Into<String>) -> Self {
        let headline = headline.into();
        let hold = GLANCE + LETTER * headline.chars().count() as u32;
        Self { title, tone, seat: None, headline, detail: String::new(), hold }
    }

    fn explained(self, detail: String) -> Self {
        let hold = self.hold + REASON_LETTER * first_sentence(&detail).chars().count() as u32;
        Self { detail, hold, ..self }
    }

    /// A quiet tick, as the crewmate who is followed has it.
    fn following(session: &Session, game: &Game, known: &Knowledge) -> Self {
        let (seat, narrator) = (known.me(), Narrator::new(game.map(), None));
        let room = &game.map().room(known.now().room).name;
        let (company, bodies) = known
            .surroundings()
            .map_or((SeatSet::EMPTY, SeatSet::EMPTY), |it| (it.company, it.bodies));
        let is_dark = known.scene.sabotage.is_some_and(|it| it.kind == Sabotage::Lights);
        let mut headline = match company {
            _ if is_dark || known.surroundings().is_none() => format!("{seat} is in {room}."),
            SeatSet::EMPTY => format!("{seat} is alone in {room}."),
            _ => format!("{seat} is in {room} with {}.", narrator.names(company)),
        };
        let mut hold = if company.is_empty() { TICK_ALONE } else { TICK_IN_COMPANY };
        if !bodies.is_empty() {
            headline += &format!(" Dead on the floor: {}.", narrator.names(bodies));
            hold = SUSPENSE;
        }
        let own = last_choice(session, game, seat);
        Self {
            seat: Some(seat),
            detail: alarm(game, &known.scene) + &own,
            hold,
            ..Self::plain(
                "Following",
                if bodies.is_empty() { Tone::Muted } else { Tone::Danger },
                headline,
            )
        }
    }

    fn of_line(
        session: &Session,
        game: &Game,
        line: usize,
        (speaker, statement): (SeatId, Statement),
        known: Option<&Knowledge>,
    ) -> Self {
        let words = game.line_at(line).map_or("", |said| &said.words);
        let mut caption = Self::plain("Why", Tone::Accent, words);
        (caption.seat, caption.headline) = (Some(speaker), String::new());
        match known {
            Some(known) if known.me() != speaker => caption.title = "Speaking",
            _ => caption.detail = first_sentence(&reason(session, line)).to_owned(),
        }
        let is_doubted = known.is_some_and(|known| {
            matches!(check_claim(known, speaker, statement), Some(Verdict::Contradicted(_)))
        });
        let lie = falsehood(game, line).filter(|it| it.is_lie && known.is_none());
        if let Some(lie) = lie {
            (caption.title, caption.tone) = ("A lie", Tone::Danger);
            if let Some(kill) = lie.covers {
                let kill_words = Narrator::new(game.map(), None).event(&kill.event);
                caption.detail += &format!(" {kill_words} at tick {}.", kill.tick);
            }
        }
        caption.hold = match statement {
            _ if lie.is_some() || is_doubted => caption.hold + GLANCE,
            Statement::Ask { .. } | Statement::AskRoute { .. } => QUESTION,
            Statement::Route(_) | Statement::WasIn { .. } | Statement::Vouch(_) => ALIBI,
            _ => caption.hold,
        };
        caption
    }

    fn of_event(session: &Session, game: &Game, line: usize, known: Option<&Knowledge>) -> Self {
        use GameEvent::*;
        let (logged, narrator) = (game.log()[line], Narrator::new(game.map(), None));
        let followed = known.map(Knowledge::me);
        let (title, tone) = match logged.event {
            Said { seat, statement } => {
                return Self::of_line(session, game, line, (seat, statement), known);
            }
            Killed { victim, room, .. } if Some(victim) == followed => {
                let headline = format!("{victim} was killed in {}.", game.map().room(room).name);
                let detail =
                    "You did not see by whom. You go on with another crewmate, if one is left.";
                let caption =
                    Self::plain("Kill", Tone::Danger, headline).explained(detail.to_owned());
                return Self { seat: followed, hold: VERDICT, ..caption };
            }
            Finished { .. } => ("Cleared", Tone::Good),
            Killed { .. } => ("Kill", Tone::Danger),
            Missed { .. } => ("A miss", Tone::Danger),
            Looked { .. } => ("Stalk", Tone::Warning),
            EnteredVent { .. } | LeftVent { .. } => ("Vent", Tone::Danger),
            Sabotaged { .. } | Alarm { .. } => ("Sabotage", Tone::Danger),
            Restored(_) => ("Repaired", Tone::Good),
            Examined { .. } | MeetingCalled { body: Some(_), .. } => ("A body", Tone::Warning),
            MeetingCalled { .. } => ("Emergency", Tone::Warning),
            Voted { .. } => ("Vote", Tone::Accent),
            Accused { .. } | Answered { .. } => ("Dispute", Tone::Warning),
            _ => ("Verdict", Tone::Warning),
        };
        let headline = match followed {
            Some(_) => narrator.event(&logged.event),
            None => told(&logged, game, narrator),
        } + ".";
        let seat = logged.event.actor().or(logged.event.subject());
        let caption = Self { seat, ..Self::plain(title, tone, headline) };
        // With the roles hidden, only the mind of the crewmate who is followed is open.
        let reason = || match followed {
            Some(_) if followed != logged.event.actor() => String::new(),
            _ => first_sentence(&reason(session, line)).to_owned(),
        };
        match logged.event {
            Killed { .. } | EnteredVent { .. } | LeftVent { .. } | Finished { .. }
                if let Some(witness) = followed =>
            {
                caption.explained(format!("{witness} saw it."))
            }
            Voted { against, .. } => {
                let earlier = game.log()[..line].iter().rev().map(|it| it.event);
                let mut earlier = earlier.take_while(|it| !matches!(it, MeetingCalled { .. }));
                let is_same =
                    earlier.any(|it| matches!(it, Voted { against: same, .. } if same == against));
                let caption = Self { hold: GLANCE, ..caption }.explained(reason());
                Self { hold: if is_same { SAME_BALLOT } else { caption.hold }, ..caption }
            }
            // A crewmate needs no reason to report a body.
            MeetingCalled { caller, body: Some(_), .. }
                if followed.is_some() || game.role(caller) == Role::Crewmate =>
            {
                caption.explained("Everyone is called to a meeting.".to_owned())
            }
            Expelled { .. } | NobodyExpelled { .. } if game.meetings().next().is_some() => {
                Self { hold: VERDICT, ..caption }
            }
            Expelled { .. } => caption.explained(reason()),
            _ if logged.event.actor().is_none() => caption,
            _ => caption.explained(reason()),
        }
    }
}

/// A line of the log, with only crewmates as witnesses, and not their ghosts.
pub(super) fn told(logged: &Logged, game: &Game, narrator: Narrator) -> String {
    let earlier = game.log().iter().take_while(|&earlier| earlier != logged);
    let gone = earlier
        .filter(|it| matches!(it.event, GameEvent::Killed { .. } | GameEvent::Expelled { .. }));
    let gone: SeatSet = gone.filter_map(|it| it.event.subject()).collect();
    narrator.logged(&Logged { witnesses: logged.witnesses - gone - game.impostors(), ..*logged })
}

/// What a player last chose to do in this round, and why.
fn last_choice(session: &Session, game: &Game, seat: SeatId) -> String {
    use GameEvent::*;
    let lines = game.log().iter().map(|it| it.event).enumerate().rev();
    let mut round = lines.take_while(|(_, event)| !matches!(event, Adjourned { .. }));
    let own = round.find(|(_, event)| {
        event.actor() == Some(seat)
            && !matches!(event, Boarded { .. } | Assigned { .. } | Noted { .. })
    });
    own.map_or_else(String::new, |(line, _)| first_sentence(&summary(session, line)).to_owned())
}

fn summary(session: &Session, line: usize) -> String {
    debug::ask(session, &Question::Event(line)).summary
}

/// The debugger's answer, without the opening that only says again what happened.
fn reason(session: &Session, line: usize) -> String {
    let (summary, happened) =
        (summary(session, line), session.target().describe_event(line, Phrasing::Choice));
    // Both ends of a vent are one choice, which is told by the first.
    let entry =
        inspect::game_event(session, line).filter(|it| matches!(it, GameEvent::LeftVent { .. }));
    let happened =
        entry.map_or(happened, |_| session.target().describe_event(line - 1, Phrasing::Choice));
    match summary.strip_prefix(&happened) {
        Some(rest) if let Some(cause) = rest.strip_prefix(" because") => format!("Because{cause}"),
        Some(rest) if let Some(means) = rest.strip_prefix(" by ") => format!("By {means}"),
        Some(rest) if rest.starts_with(' ') => format!("It did so{rest}"),
        _ => summary,
    }
}

fn first_sentence(words: &str) -> &str {
    words.find(". ").map_or(words, |end| &words[..=end])
}

/// What follows "can kill", for an impostor whose wait ends at this tick.
fn readiness(game: &Game, tick: Tick) -> String {
    if tick > game.tick() { format!(" from tick {tick}") } else { String::new() }
}

fn quiet_headline(game: &Game, scene: &Scene) -> String {
    let narrator = Narrator::new(game.map(), None);
    let bodies = game.map().room_ids().filter(|room| !scene.rooms[room.index()].bodies.is_empty());
    let place = |room: RoomId| {
        format!(
            "{} in {}",
            narrator.names(scene.rooms[room.index()].bodies),
            game.map().room(room).name
        )
    };
    let bodies: Vec<_> = bodies.map(place).collect();
    match (&bodies[..], scene.has_machines()) {
        (_, true) => {
            "The crew looks for machines to repair, and the impostors for victims.".to_owned()
        }
        ([], _) => "The crew goes about its tasks.".to_owned(),
        _ => format!("Dead, and not yet reported: {}.", bodies.join("; ")),
    }
}

/// A sentence on the sabotage under way, with a space after it.
fn alarm(game: &Game, scene: &Scene) -> String {
    scene.sabotage.map_or_else(String::new, |sabotage| {
        let room = &game.map().room(sabotage.room).name;
        match (sabotage.kind, sabotage.deadline) {
            (Sabotage::Reactor, Some(last)) => {
                format!("The reactor melts down unless it is fixed in {room} by tick {last}. ")
            }
            _ => format!("The crew is in the dark until the lights are fixed in {room}. "),
        }
    })
}

fn standing(game: &Game, scene: &Scene) -> String {
    let impostors = game.living().iter().filter(|&seat| game.role(seat) == Role::Impostor);
    let waits = impostors.filter_map(|seat| Some((ready_at(game, seat)?, seat)));
    let waits: Vec<_> = waits.collect();
    let soonest = waits.iter().map(|wait| wait.0).min().map_or_else(String::new, |tick| {
        let who = waits.iter().filter(|wait| wait.0 == tick).map(|wait| wait.1).collect();
        let names = Narrator::new(game.map(), None).names(who);
        let ready = if tick > game.tick() {
            readiness(game, tick)
        } else {
            ", given the chance".to_owned()
        };
        format!("{names} can kill{ready}.")
    });
    alarm(game, scene) + &soonest
}
