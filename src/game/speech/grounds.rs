//! An argument's grounds in words, which make sense without looking up the lines that it cites.

use super::claims::{claims_clause, listed, room_name, sometime, throughout};
use crate::game::argument::{Cited, Clash, Fact, Inquiry, Proof, Reason};
use crate::game::{Argument, Claim, Ground, Map, Premise, Role, SeatId, SeatSet, Stay, Tick};

/// The grounds of an argument that has not been checked, by their premises alone.
pub(super) fn cited_grounds(map: &Map, argument: Argument) -> String {
    let point = match argument.ground {
        Ground::Contradiction => "these cannot both be true".into(),
        Ground::TooFar => "nobody can walk that far".into(),
        Ground::InTheDark => "the lights were out".into(),
        Ground::OnlyChance(suspects) => format!("only {} had the chance", either(suspects.seats())),
        Ground::Together => "we were together throughout".into(),
        Ground::OutOfReach => "the scene was out of reach".into(),
    };
    with_premises(map, argument, point)
}

fn either(seats: SeatSet) -> String {
    listed(seats.iter().map(|seat| seat.to_string()), "or")
}

/// The point, the lines by number, and the notes in full, since they are new.
fn with_premises(map: &Map, argument: Argument, point: String) -> String {
    let notes = claims_clause(map, &argument.notes().collect::<Vec<_>>());
    let mut lines: Vec<_> = (argument.premises.iter())
        .filter_map(|premise| if let Premise::Line(n @ 1..) = *premise { Some(n) } else { None })
        .collect();
    lines.sort_unstable();
    lines.dedup();
    let by = match lines[..] {
        [] => String::new(),
        [only] => format!(" (line {only})"),
        _ => format!(" (lines {})", listed(lines.iter().map(|line| line.to_string()), "and")),
    };
    let join = if notes.is_empty() { "" } else { ": " };
    format!("{point}{by}{join}{notes}")
}

pub(super) fn proved_grounds(inquiry: Inquiry, arguer: SeatId, proof: &Proof) -> String {
    let (speaker, who) = (Arguer { inquiry, me: arguer }, proof.argument.who);
    match proof.reason {
        Reason::Clash(clash, a, b) => speaker.clash(clash, who, a, b),
        Reason::Dark(cited) => speaker.darkness(who, cited),
        Reason::Window(from, to) => speaker.chance(proof.argument, from, to),
    }
}

#[derive(Clone, Copy)]
struct Arguer<'a> {
    inquiry: Inquiry<'a>,
    me: SeatId,
}

impl Arguer<'_> {
    fn subject(self, seat: SeatId) -> String {
        if seat == self.me { "I".into() } else { seat.to_string() }
    }

    fn object(self, seat: SeatId) -> String {
        if seat == self.me { "me".into() } else { seat.to_string() }
    }

    fn chance(self, argument: Argument, from: Tick, to: Tick) -> String {
        let Inquiry { map, record } = self.inquiry;
        let victim = record.body.map_or("the victim".into(), |victim| victim.to_string());
        let (scene, when) = (room_name(map, record.room), sometime(from, to));
        let point = match argument.ground {
            Ground::OnlyChance(suspects) => {
                format!("only {} could have been in {scene}", either(suspects.seats()))
            }
            Ground::Together => format!("{} was at my side", argument.who),
            _ => format!("{} could not have been in {scene}", self.subject(argument.who)),
        };
        with_premises(map, argument, format!("{point} when {victim} died, {when}"))
    }

    fn darkness(self, who: SeatId, cited: Cited) -> String {
        let Fact::Light { from, to } = cited.fact else { return "the lights were out".into() };
        let mut blackouts = self.inquiry.record.blackouts.iter();
        let began = blackouts.find(|dark| from <= dark.1 && to >= dark.0).map_or(from, |it| it.0);
        let what = match cited.claim {
            Some(Claim::Logged { .. }) => "an entry in the door log".into(),
            Some(Claim::Camera { .. } | Claim::SawBody { .. }) => "a picture from a camera".into(),
            Some(Claim::Company { room, .. }) => {
                format!("to have seen who was in {}", room_name(self.inquiry.map, room))
            }
            claim => match claim.and_then(Claim::subject) {
                Some(seen) => format!("to have seen {}", self.object(seen)),
                None => "a sighting".into(),
            },
        };
        format!("{who} claims {what} at tick {}, when the lights were out", from.max(began))
    }

    fn clash(self, clash: Clash, accused: SeatId, a: Cited, b: Cited) -> String {
        let swap = match clash {
            Clash::TooFar(_) => first_tick(a.fact) > first_tick(b.fact),
            Clash::Contradiction => b.speaker == Some(accused) && a.speaker != b.speaker,
        };
        let (a, b) = if swap { (b, a) } else { (a, b) };
        let (first, second) = (self.fact(a, b), self.fact(b, a));
        let Clash::TooFar(_) = clash else { return format!("{first}, but {second}") };
        let (Some((walker, [early, _])), Some((_, [_, late]))) =
            (a.fact.placement(), b.fact.placement())
        else {
            return format!("{first}, but {second}");
        };
        let map = self.inquiry.map;
        let second = match b.fact {
            Fact::At { from, .. } if a.speaker == Some(walker) && b.speaker == a.speaker => {
                format!("{} at tick {from}", room_name(map, late.room))
            }
            _ => second,
        };
        let doors = map.distance(early.room, late.room);
        format!("{first}, and {second}: nobody walks {doors} doors that fast")
    }

    /// As much of a fact as bears on the `other`.
    fn fact(self, cited: Cited, other: Cited) -> String {
        let says = |clause: String| match cited.speaker {
            Some(speaker) if speaker != self.me => format!("{speaker} says that {clause}"),
            _ => clause,
        };
        let is_mine = cited.speaker == Some(self.me);
        match cited.fact {
            Fact::At { who, room, from, to } => {
                let tick = first_tick(other.fact).map_or(from, |start| start.clamp(from, to));
                self.placement(cited, who, Stay { room, from: tick, to: tick })
            }
            Fact::Near { who, room, tick } => {
                self.placement(cited, who, Stay { room, from: tick, to: tick })
            }
            Fact::Only { room, from, to, everyone } => {
                let tick = first_tick(other.fact).map_or(from, |start| start.clamp(from, to));
                self.company(cited, Stay { room, from: tick, to: tick }, everyone)
            }
            Fact::Death { victim, from, to: Tick::MAX } => {
                let seen = cited.claim.and_then(Claim::ticks).map_or(from, |(_, last)| last);
                says(format!("{victim} was alive at tick {seen}"))
            }
            Fact::Death { victim, from, to } if cited.speaker.is_none() => {
                format!("{victim} can only have died {}", sometime(from, to))
            }
            Fact::Death { victim, from, to } => {
                says(format!("{victim} died {}", sometime(from, to)))
            }
            Fact::Killer { killer, victim } => {
                says(format!("{} killed {victim}", self.subject(killer)))
            }
            Fact::Side { who, role: Role::Crewmate } => {
                says(format!("{} finished a real task", self.subject(who)))
            }
            Fact::Side { who, .. } => {
                says(format!("{} did what only an impostor can", self.subject(who)))
            }
            Fact::Holds { role, .. } if is_mine => format!("I am the {}", role.name()),
            Fact::Holds { who, role } => format!("{who} claims to be the {}", role.name()),
            Fact::Light { .. } => says("the lights were on".into()),
        }
    }

    fn placement(self, cited: Cited, who: SeatId, Stay { room, from, to }: Stay) -> String {
        let (room, when) = (room_name(self.inquiry.map, room), throughout(from, to));
        let Some(speaker) = cited.speaker else {
            return format!("we all know that {} was in {room} {when}", self.subject(who));
        };
        let source = match cited.claim {
            Some(Claim::Camera { .. }) => "the camera had",
            Some(Claim::Logged { .. }) => "the door log has",
            Some(Claim::Tracked { .. }) => "my tracker had",
            _ => "I saw",
        };
        match (speaker == self.me, speaker == who) {
            (true, true) => format!("I was in {room} {when}"),
            (true, false) => format!("{source} {who} in {room} {when}"),
            (false, true) => format!("{who} claims {room} {when}"),
            (false, false) => format!("{speaker} puts {} in {room} {when}", self.object(who)),
        }
    }

    fn company(self, cited: Cited, Stay { room, from, to }: Stay, everyone: SeatSet) -> String {
        let (room, when) = (room_name(self.inquiry.map, room), throughout(from, to));
        let speaker = cited.speaker.unwrap_or(self.me);
        let names = |seats: SeatSet| listed(seats.iter().map(|it| self.object(it)), "and");
        if let Some(Claim::Camera { .. }) = cited.claim {
            let whose = if speaker == self.me { "the".into() } else { format!("{speaker}'s") };
            let only = if everyone.is_empty() { "" } else { "only " };
            return format!("{whose} camera showed {only}{} in {room} {when}", names(everyone));
        }
        let others = everyone.without(speaker);
        let with =
            if others.is_empty() { "alone".into() } else { format!("with only {}", names(others)) };
        match speaker == self.me {
            true => format!("I was in {room} {when}, {with}"),
            false => format!("{speaker} claims {room} {when}, {with}"),
        }
    }
}

fn first_tick(fact: Fact) -> Option<Tick> {
    match fact {
        Fact::At { from, .. } | Fact::Only { from, .. } | Fact::Near { tick: from, .. } => {
            Some(from)
        }
        _ => None,
    }
}
