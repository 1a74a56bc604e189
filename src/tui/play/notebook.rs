//! The notebook, which fills itself: sightings, claims, and how the one bears on the other.

use ratatui::text::Line;

use super::alibis;
use super::knowledge::Knowledge;
use crate::game::{
    Fate, GameEvent, Importance, Noticed, Role, RoomId, Sabotage, ScenePlayer, SeatId, Seen,
    Sighting, Statement, Tick,
};
use crate::tui::theme::{Theme, Tone};
use crate::tui::widgets::list::Row;
use crate::tui::widgets::text;

/// How a claim compares with what this seat saw for itself.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Check {
    Confirmed,
    Contradicted(String),
}

fn glimpses_at(known: &Knowledge, tick: Tick) -> &[Sighting] {
    let all = &known.observation.sightings;
    &all[all.partition_point(|g| g.tick < tick)..all.partition_point(|g| g.tick <= tick)]
}

/// The rooms in which this seat knows that `who` was during a tick.
pub(super) fn rooms_at(known: &Knowledge, who: SeatId, tick: Tick) -> impl Iterator<Item = RoomId> {
    let shows = move |sighting: &&Sighting| who == known.me() || sighting.company.contains(who);
    glimpses_at(known, tick).iter().filter(shows).map(|sighting| sighting.room)
}

/// Whether this seat may have missed someone during a tick: in the dark, or as a ghost, which
/// looks about only at its own turn.
fn was_blind(known: &Knowledge, tick: Tick) -> bool {
    let last_change = known.history().iter().rev().find_map(|noticed| match noticed.event {
        GameEvent::Alarm { kind: Sabotage::Lights, .. } if noticed.tick <= tick => Some(true),
        GameEvent::Restored(Sabotage::Lights) if noticed.tick < tick => Some(false),
        _ => None,
    });
    !known.is_alive() || (!known.is_impostor() && last_change == Some(true))
}

/// `None` if this seat saw nothing that bears on the claim.
pub(super) fn check(known: &Knowledge, speaker: SeatId, claim: Statement) -> Option<Check> {
    let saw = |wanted: &dyn Fn(GameEvent) -> bool| known.history().iter().any(|n| wanted(n.event));
    let about_me = |who| (who == known.me()).then(|| Check::Contradicted("you did not".to_owned()));
    match claim {
        Statement::WasIn { room, tick } => check_place(known, speaker, room, tick),
        Statement::Saw { who, room, tick } => {
            // A player takes a door, and from there sees who takes the next.
            let out_of_sight =
                rooms_at(known, speaker, tick).find(|&at| doors(known, at, room) > 2);
            match out_of_sight {
                Some(at) => Some(Check::Contradicted(format!(
                    "you saw {speaker} in {}",
                    known.room_name(at)
                ))),
                None => check_place(known, who, room, tick),
            }
        }
        Statement::SawKill { killer, victim } => {
            let seen = known.history().iter().find_map(|noticed| match noticed.event {
                GameEvent::Killed { killer, victim: dead, .. } if dead == victim => Some(killer),
                _ => None,
            });
            match seen {
                Some(seen) if seen == killer => Some(Check::Confirmed),
                Some(seen) if seen == known.me() => {
                    Some(Check::Contradicted("it was you".to_owned()))
                }
                Some(seen) => Some(Check::Contradicted(format!("you saw {seen} do it"))),
                None => about_me(killer),
            }
        }
        Statement::SawVent { who, room } => {
            let vents = [
                GameEvent::EnteredVent { seat: who, room },
                GameEvent::LeftVent { seat: who, room },
            ];
            saw(&|event| vents.contains(&event))
                .then_some(Check::Confirmed)
                .or_else(|| about_me(who))
        }
        Statement::Vouch(_) | Statement::Accuse(_) | Statement::Ask { .. } => None,
    }
}

fn doors(known: &Knowledge, one: RoomId, other: RoomId) -> usize {
    known.map.distance(one, other).min(known.map.distance(other, one)).into()
}

fn check_place(known: &Knowledge, who: SeatId, room: RoomId, tick: Tick) -> Option<Check> {
    let seen: Vec<RoomId> = rooms_at(known, who, tick).collect();
    // A player can be in two rooms during a tick, but only in two that a door joins.
    let apart = |other| doors(known, other, room) > 1;
    let reason = match seen[..] {
        _ if seen.contains(&room) => return Some(Check::Confirmed),
        [.., mine] if who == known.me() => format!("you were in {}", known.room_name(mine)),
        [.., other] if seen.len() > 1 || apart(other) => {
            format!("you saw {who} in {}", known.room_name(other))
        }
        _ => match glimpses_at(known, tick) {
            [only]
                if only.room == room && !only.bodies.contains(who) && !was_blind(known, tick) =>
            {
                format!("you were there, and {who} was not")
            }
            _ => return None,
        },
    };
    Some(Check::Contradicted(reason))
}

/// The weightiest thing that this seat knows of a player, in a few words.
pub(super) fn evidence(known: &Knowledge, who: SeatId) -> Option<(&'static str, Tone)> {
    let figure = known.scene.players.get(who.index())?;
    match figure.role {
        Some(Role::Impostor) if known.is_impostor() => {
            return Some(("your partner", Tone::Impostor));
        }
        Some(Role::Impostor) => return Some(("an impostor", Tone::Impostor)),
        Some(Role::Crewmate) if figure.fate == Fate::Expelled => {
            return Some(("a crewmate", Tone::Crew));
        }
        _ => {}
    }
    let deeds = known.history().iter().filter(|noticed| noticed.event.actor() == Some(who));
    let weighed = deeds.filter_map(|noticed| match noticed.event {
        GameEvent::Killed { .. } => Some((5, "seen killing", Tone::Danger)),
        GameEvent::EnteredVent { .. } | GameEvent::LeftVent { .. } => {
            Some((4, "seen venting", Tone::Danger))
        }
        GameEvent::Finished { visibly: true, .. } => Some((3, "proved innocent", Tone::Good)),
        GameEvent::Said { statement, .. } => {
            let lied = matches!(check(known, who, statement), Some(Check::Contradicted(_)));
            lied.then_some((2, "caught lying", Tone::Warning))
        }
        GameEvent::SeenWorking { .. } if known.voyage().is_none() => {
            Some((1, "seen working", Tone::Muted))
        }
        _ => None,
    });
    weighed.max_by_key(|found| found.0).map(|(_, words, tone)| (words, tone))
}

/// What this seat knows of a player and then, during a meeting, what it has heard.
fn standing(known: &Knowledge, who: SeatId) -> impl Iterator<Item = (String, Tone)> {
    let heard = if known.in_meeting() { alibis::hearsay(known, who) } else { Vec::new() };
    evidence(known, who).map(|(words, tone)| (words.to_owned(), tone)).into_iter().chain(heard)
}

/// What to say beside a player's name in a menu.
pub(super) fn remark(known: &Knowledge, who: SeatId) -> String {
    standing(known, who).take(2).map(|(words, _)| words).collect::<Vec<_>>().join(", ")
}

/// A line for each other player: its fate, or else its standing, or where it was last seen.
pub(super) fn roster(known: &Knowledge, theme: &Theme) -> Vec<Line<'static>> {
    let mut figures: Vec<&ScenePlayer> =
        known.scene.players.iter().filter(|f| f.seat != known.me()).collect();
    figures.sort_by_key(|figure| figure.fate != Fate::Alive);
    let began = known.round_began();
    let at = |room, tick| format!("{} at {tick}", known.room_name(room));
    let last_alive = |who| {
        let last = known.observation.sightings.iter().rfind(|seen| seen.company.contains(who))?;
        (last.tick > began).then(|| at(last.room, last.tick))
    };
    let last_seen = |figure: &ScenePlayer| match (figure.room, figure.seen) {
        (Some(_), Seen::Now) if !known.in_meeting() => Some("here".to_owned()),
        (Some(room), Seen::At(tick)) if tick >= began => Some(at(room, tick)),
        _ => last_alive(figure.seat),
    };
    let line = |figure @ &ScenePlayer { seat, fate, role, .. }: &ScenePlayer| {
        let (words, tone) = match fate {
            Fate::Killed => {
                (format!("† {}", last_alive(seat).as_deref().unwrap_or("killed")), Tone::Faint)
            }
            Fate::Expelled => {
                (format!("⊘ {}", role.map_or("expelled", Role::with_article)), Tone::Faint)
            }
            Fate::Alive => (standing(known, seat).next())
                .or_else(|| Some((last_seen(figure)?, Tone::Muted)))
                .unwrap_or(("not seen lately".to_owned(), Tone::Faint)),
        };
        let mut line = text::pad(theme.name(seat).into(), 8);
        line.push_span(theme.span(words, tone));
        line
    };
    figures.into_iter().map(line).collect()
}

/// A statement after its speaker's name, marked if this seat can confirm or contradict it.
pub(super) fn claim(
    known: &Knowledge,
    speaker: SeatId,
    statement: Statement,
    theme: &Theme,
) -> Line<'static> {
    let mut line = text::pad(theme.name(speaker).into(), 8);
    line.extend(theme.prose(&known.narrator().statement(statement)));
    match check(known, speaker, statement).filter(|_| speaker != known.me()) {
        Some(Check::Confirmed) => line.push_span(theme.span(" ✓", Tone::Good)),
        Some(Check::Contradicted(why)) => {
            line.push_span(theme.span(format!(" ✗ {why}"), Tone::Danger))
        }
        None => {}
    }
    line
}

/// The whole notebook: the players, then all that was seen and said, the latest first.
pub(super) fn pages(known: &Knowledge, theme: &Theme) -> Vec<Row<usize>> {
    let heading = |title: &'static str| Line::from(theme.span(title, Tone::Title));
    let mut dated: Vec<(Tick, Line)> = Vec::new();
    let same =
        |a: &Sighting, b: &Sighting| (a.room, a.company, a.bodies) == (b.room, b.company, b.bodies);
    for stay in known.observation.sightings.chunk_by(same) {
        let (first, last) = (stay[0].tick, stay[stay.len() - 1].tick);
        let when = if first == last { first.to_string() } else { format!("{first}-{last}") };
        dated.push((first, sighting_line(known, &stay[0], when, theme)));
    }
    for &Noticed { tick, event } in known.history() {
        let text = match event {
            GameEvent::Said { seat, statement } => claim(known, seat, statement, theme),
            _ if is_worth_noting(known, event) => {
                theme.prose_in(&known.narrator().event(&event), super::story::tone(event))
            }
            _ => continue,
        };
        let mut line = Line::from(theme.span(format!("{tick:<8}"), Tone::Faint));
        line.extend(text);
        dated.push((tick, line));
    }
    dated.sort_by_key(|&(tick, _)| tick);

    let mut lines = vec![heading("Players")];
    lines.extend(roster(known, theme));
    lines.extend([Line::default(), heading("Seen and heard, the latest first")]);
    lines.extend(dated.into_iter().rev().map(|(_, line)| line));
    lines.into_iter().enumerate().map(|(index, line)| Row::new(index, line).wrapped(8)).collect()
}

fn is_worth_noting(known: &Knowledge, event: GameEvent) -> bool {
    match event {
        GameEvent::SeenWorking { .. } | GameEvent::Looked { .. } => known.voyage().is_none(),
        GameEvent::Counted { .. } => true,
        GameEvent::Voted { .. } => false,
        _ => event.importance() > Importance::Routine,
    }
}

fn sighting_line(
    known: &Knowledge,
    sighting: &Sighting,
    when: String,
    theme: &Theme,
) -> Line<'static> {
    let names = |seats| known.narrator().names(seats);
    let mut words = known.room_name(sighting.room).to_owned();
    words += &match sighting.company.is_empty() {
        false => format!(", with {}", names(sighting.company)),
        true if was_blind(known, sighting.tick) => ", in the dark".to_owned(),
        true => ", alone".to_owned(),
    };
    if !sighting.bodies.is_empty() {
        words += &format!("; {} lay dead", names(sighting.bodies));
    }
    let mut line = Line::from(theme.span(format!("{when:<8}"), Tone::Faint));
    line.extend(theme.prose(&words));
    line
}
