//! The few kinds of fact that every claim comes down to.

use crate::game::{
    Claim, Map, Premise, Record, Role, RoomId, SeatId, SeatSet, SpecialRole, Statement, Tick,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fact {
    At {
        who: SeatId,
        room: RoomId,
        from: Tick,
        to: Tick,
    },
    /// There at `tick`, or at the tick before.
    Near {
        who: SeatId,
        room: RoomId,
        tick: Tick,
    },
    /// Of those at the meeting, nobody else was there.
    Only {
        room: RoomId,
        from: Tick,
        to: Tick,
        everyone: SeatSet,
    },
    /// A sighting of the victim leaves `to` at [`Tick::MAX`].
    Death {
        victim: SeatId,
        from: Tick,
        to: Tick,
    },
    Killer {
        killer: SeatId,
        victim: SeatId,
    },
    Side {
        who: SeatId,
        role: Role,
    },
    Holds {
        who: SeatId,
        role: SpecialRole,
    },
    /// It cannot have been seen if a blackout began by `to` and lasted until `from`. For a moment
    /// of a tick, `to` is the tick before, since only a tick that is dark throughout rules it out.
    Light {
        from: Tick,
        to: Tick,
    },
}

/// A fact, and whose word it rests on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Cited {
    pub fact: Fact,
    /// `None` for what everybody knows.
    pub speaker: Option<SeatId>,
    pub premise: Premise,
    /// The claim that it is part of. A plain statement has none.
    pub claim: Option<Claim>,
}

/// All that an argument is checked against.
#[derive(Clone, Copy)]
pub(crate) struct Inquiry<'a> {
    pub map: &'a Map,
    pub record: &'a Record,
}

impl Inquiry<'_> {
    /// What a premise says when `arguer` cites it. A line that does not exist says nothing.
    pub(crate) fn cite(self, arguer: SeatId, premise: Premise) -> Vec<Cited> {
        match premise {
            Premise::Line(0) => {
                let cited = |fact| Cited { fact, speaker: None, premise, claim: None };
                self.common_knowledge().map(cited).collect()
            }
            Premise::Line(number) => self.record.line(number).map_or_else(Vec::new, |line| {
                self.statement_facts(line.speaker, line.statement, premise)
            }),
            Premise::Note(claim) => self.statement_facts(arguer, Statement::tell(claim), premise),
            Premise::Record => Vec::new(),
        }
    }

    /// What `speaker` says by a statement, which is then cited as `premise`.
    pub(crate) fn statement_facts(
        self,
        speaker: SeatId,
        statement: Statement,
        premise: Premise,
    ) -> Vec<Cited> {
        let mut cited = Vec::new();
        let mut add =
            |claim, fact| cited.push(Cited { fact, speaker: Some(speaker), premise, claim });
        self.plain_facts(speaker, statement, &mut |fact| add(None, fact));
        for claim in statement.claims() {
            self.claim_facts(speaker, claim, &mut |fact| add(Some(claim), fact));
        }
        cited
    }

    /// The facts of all of a player's notes.
    pub(crate) fn note_facts(self, me: SeatId, notes: &[Claim]) -> Vec<Cited> {
        let mut cited = Vec::new();
        for &note in notes {
            let (speaker, premise, claim) = (Some(me), Premise::Note(note), Some(note));
            self.claim_facts(me, note, &mut |fact| {
                cited.push(Cited { fact, speaker, premise, claim })
            });
        }
        cited
    }

    fn common_knowledge(self) -> impl Iterator<Item = Fact> {
        let &Record { first, last, caller, room, earliest_death, victims, .. } = self.record;
        let (start, before) = (self.map.meeting_room(), first - 1);
        let set_out = move |who| Fact::At { who, room: start, from: before, to: before };
        let died = move |victim| Fact::Death { victim, from: earliest_death, to: last };
        (self.record.aboard().iter().map(set_out))
            .chain([Fact::At { who: caller, room, from: last, to: last }])
            .chain(victims.iter().map(died))
    }

    /// That a player was seen alive, if that bears on a death.
    fn alive(self, who: SeatId, dies_from: Tick, add: &mut dyn FnMut(Fact)) {
        if self.record.victims.contains(who) {
            add(Fact::Death { victim: who, from: dies_from, to: Tick::MAX });
        }
    }

    /// A plain statement may be about an earlier round, and then says nothing about this one.
    fn plain_facts(self, me: SeatId, statement: Statement, add: &mut dyn FnMut(Fact)) {
        let is_recent = statement.tick().is_none_or(|tick| tick >= self.record.first);
        let is_aboard = statement.subject().is_none_or(|who| self.record.aboard().contains(who));
        match statement {
            _ if !is_recent || !is_aboard => {}
            Statement::WasIn { room, tick } => add(Fact::Near { who: me, room, tick }),
            Statement::Saw { who, room, tick } => {
                add(Fact::Near { who, room, tick });
                add(moment(tick));
                self.alive(who, tick, add);
            }
            Statement::SawKill { killer, victim } => {
                add(Fact::Killer { killer, victim });
                add(Fact::Side { who: killer, role: Role::Impostor });
            }
            Statement::SawVent { who, .. } => add(Fact::Side { who, role: Role::Impostor }),
            _ => {}
        }
    }

    fn claim_facts(self, me: SeatId, claim: Claim, add: &mut dyn FnMut(Fact)) {
        let at = |who, room, from, to| Fact::At { who, room, from, to };
        if let (Some(room), Some((from, to))) = (claim.room(), claim.ticks()) {
            let present = match claim {
                Claim::Stay { .. } | Claim::With { .. } | Claim::Company { .. } => {
                    claim.named().with(me)
                }
                Claim::Camera { .. } | Claim::Tracked { .. } => claim.named(),
                _ => SeatSet::EMPTY,
            };
            for who in present.iter() {
                add(at(who, room, from, to));
                self.alive(who, to + 1, add);
            }
            if matches!(claim, Claim::Company { .. } | Claim::Camera { .. }) {
                add(Fact::Only { room, from, to, everyone: present });
            }
        }
        let mut witnessed = |who, room, tick, role| {
            add(Fact::Near { who, room, tick });
            add(Fact::Near { who: me, room, tick });
            add(Fact::Side { who, role });
            add(moment(tick));
            self.alive(who, tick, add);
        };
        match claim {
            Claim::SawVent { who, room, tick } => witnessed(who, room, tick, Role::Impostor),
            Claim::SawTask { who, room, tick } => witnessed(who, room, tick, Role::Crewmate),
            Claim::SawKill { killer, victim, room, tick } => {
                // A kill takes the turn, so the killer did not come in during that tick.
                add(at(killer, room, tick - 1, tick));
                add(Fact::Near { who: me, room, tick });
                add(Fact::Side { who: killer, role: Role::Impostor });
                add(Fact::Killer { killer, victim });
                add(Fact::Death { victim, from: tick, to: tick });
                add(moment(tick));
            }
            Claim::Stay { .. } => {}
            Claim::With { from, to, .. } | Claim::Company { from, to, .. } => {
                add(Fact::Light { from, to });
            }
            Claim::SawGo { who, from, to, tick } | Claim::Logged { who, from, to, tick } => {
                add(at(who, from, tick - 1, tick - 1));
                add(at(who, to, tick, tick));
                add(moment(tick));
                self.alive(who, tick, add);
            }
            Claim::Died { victim, from, to } => add(Fact::Death { victim, from, to }),
            Claim::SawBody { victim, tick, .. } => {
                add(Fact::Death { victim, from: self.record.first, to: tick });
                add(at(me, self.map.monitor_room(), tick, tick));
                add(Fact::Light { from: tick, to: tick });
            }
            Claim::Camera { from, to, .. } => {
                add(at(me, self.map.monitor_room(), from, to));
                add(Fact::Light { from, to });
            }
            Claim::Role(role) => add(Fact::Holds { who: me, role }),
            Claim::Vitals { victim, tick } => {
                add(Fact::Death { victim, from: tick, to: tick });
                add(Fact::Holds { who: me, role: SpecialRole::Medic });
            }
            Claim::Tracked { .. } => add(Fact::Holds { who: me, role: SpecialRole::Tracker }),
        }
    }
}

fn moment(tick: Tick) -> Fact {
    Fact::Light { from: tick, to: tick - 1 }
}

/// Whether these intervals leave no tick from `from` to `to` uncovered.
pub(super) fn covers(
    spans: impl Iterator<Item = (Tick, Tick)> + Clone,
    from: Tick,
    to: Tick,
) -> bool {
    let mut next = from;
    loop {
        match spans.clone().filter(|span| span.0 <= next && next <= span.1).map(|it| it.1).max() {
            Some(end) if end >= to => return true,
            Some(end) => next = end + 1,
            None => return false,
        }
    }
}

/// Whether a fact says no more than is `known`.
pub(crate) fn is_implied(fact: Fact, known: &[Cited]) -> bool {
    let known = || known.iter().map(|cited| cited.fact);
    let stays = |one: SeatId, place: RoomId| {
        known().filter_map(move |fact| match fact {
            Fact::At { who, room, from, to } if (who, room) == (one, place) => Some((from, to)),
            _ => None,
        })
    };
    match fact {
        Fact::At { who, room, from, to } => covers(stays(who, room), from, to),
        Fact::Near { who, room, tick } => {
            known().any(|it| it == fact)
                || stays(who, room).any(|(from, to)| from <= tick && to + 1 >= tick)
        }
        Fact::Only { room: place, from, to, everyone: named } => {
            let spans = known().filter_map(move |fact| match fact {
                Fact::Only { room, from, to, everyone } if (room, everyone) == (place, named) => {
                    Some((from, to))
                }
                _ => None,
            });
            covers(spans, from, to)
        }
        Fact::Death { victim: dead, from, to } => {
            let bounds = known().filter_map(|fact| match fact {
                Fact::Death { victim, from, to } if victim == dead => Some((from, to)),
                _ => None,
            });
            bounds
                .reduce(|a, b| (a.0.max(b.0), a.1.min(b.1)))
                .is_some_and(|it| from <= it.0 && it.1 <= to)
        }
        Fact::Light { .. } => true,
        Fact::Killer { .. } | Fact::Side { .. } | Fact::Holds { .. } => {
            known().any(|it| it == fact)
        }
    }
}
