//! The words for a beat: what is happening, and why.

use std::time::Duration;

use super::beat::{Beat, ready_at};
use crate::arena::inspect;
use crate::debug::{self, Phrasing, Question, Session};
use crate::game::{
    Game, GameEvent, Logged, Narrator, Role, RoomId, Sabotage, Scene, SeatId, SeatSet, Tick,
};
use crate::tui::seat::role_tone;
use crate::tui::theme::Tone;

const QUIET_TICK: Duration = Duration::from_millis(280);
/// With the roles hidden there is nothing to see between meetings.
const HIDDEN_TICK: Duration = Duration::from_millis(120);
pub(super) const GLANCE: Duration = Duration::from_millis(800);
const OPENING: Duration = Duration::from_secs(4);
const STALK: Duration = Duration::from_millis(2200);
const VERDICT: Duration = Duration::from_secs(4);
/// For each letter of what happened or was said, and of the reason for it.
const LETTER: Duration = Duration::from_millis(32);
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
    /// The scene is the one on show, which may keep secrets that the game does not.
    pub(super) fn new(
        session: &Session,
        game: &Game,
        beat: Beat,
        scene: &Scene,
        hides_roles: bool,
    ) -> Self {
        match beat {
            Beat::Opening => Self {
                detail:
                    "The show slows for whatever matters. At any time, w stops it and asks why."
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
            Beat::Quiet if hides_roles => Self {
                detail: alarm(game, scene)
                    + "You learn only what everyone aboard is told. Listen at the meeting, and guess.",
                hold: HIDDEN_TICK,
                ..Self::plain(
                    "Roles hidden",
                    Tone::Muted,
                    "The ship goes about its work, out of your sight.",
                )
            },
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
                let own =
                    game.log().iter().rposition(|logged| logged.event.actor() == Some(impostor));
                let detail = own.map_or_else(String::new, |line| {
                    first_sentence(&summary(session, line)).to_owned()
                });
                Self {
                    seat: Some(impostor),
                    detail,
                    hold: STALK,
                    ..Self::plain("Stalk", Tone::Warning, headline)
                }
            }
            Beat::Event(line) => Self::of_event(session, game, line, hides_roles),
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

    fn of_event(session: &Session, game: &Game, line: usize, hides_roles: bool) -> Self {
        use GameEvent::*;
        let (logged, narrator) = (game.log()[line], Narrator::new(game.map(), None));
        let (title, tone) = match logged.event {
            Killed { .. } => ("Kill", Tone::Danger),
            Missed { .. } => ("A miss", Tone::Danger),
            Looked { .. } => ("Stalk", Tone::Warning),
            LeftVent { .. } => ("Vent", Tone::Danger),
            Sabotaged { .. } | Alarm { .. } => ("Sabotage", Tone::Danger),
            Restored(_) => ("Repaired", Tone::Good),
            Examined { .. } | MeetingCalled { body: Some(_), .. } => ("A body", Tone::Warning),
            MeetingCalled { .. } => ("Emergency", Tone::Warning),
            Said { .. } => ("Why", Tone::Accent),
            Voted { .. } => ("Vote", Tone::Accent),
            Accused { .. } | Answered { .. } => ("Dispute", Tone::Warning),
            _ => ("Verdict", Tone::Warning),
        };
        let headline = told(&logged, game, narrator) + ".";
        let seat = logged.event.actor().or(logged.event.subject());
        let caption = Self { seat, ..Self::plain(title, tone, headline) };
        let reason = || match hides_roles {
            true => String::new(),
            false => first_sentence(&reason(session, line)).to_owned(),
        };
        match logged.event {
            Said { .. } => {
                let words = game.line_at(line).map_or("", |said| &said.words);
                let caption =
                    Self { seat, headline: String::new(), ..Self::plain(title, tone, words) }
                        .explained(reason());
                match session
                    .target()
                    .false_claim(line)
                    .filter(|claim| claim.is_lie && !hides_roles)
                {
                    Some(lie) => {
                        let motive = lie
                            .motive
                            .map_or_else(String::new, |it| format!(" It had this to hide: {it}."));
                        Self {
                            title: "A lie",
                            tone: Tone::Danger,
                            detail: caption.detail + &motive,
                            hold: caption.hold + GLANCE,
                            ..caption
                        }
                    }
                    None => caption,
                }
            }
            Voted { .. } => Self { hold: GLANCE, ..caption }.explained(reason()),
            // A crewmate needs no reason to report a body.
            MeetingCalled { caller, body: Some(_), .. }
                if hides_roles || game.role(caller) == Role::Crewmate =>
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
