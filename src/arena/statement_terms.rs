//! Statements, claims and grounds as AgentSpeak terms, and back.

use tinyvec::{Array, ArrayVec};

use super::vocabulary::{Vocabulary, term};
use crate::agentspeak::term::Term;
use crate::game::{
    Argument, Claim, Ground, Group, Premise, Route, SeatSet, SpecialRole, Statement, Stay, Tick,
};

fn tick(term: &Term) -> Option<Tick> {
    term.as_number().map(|n| (n, n as Tick)).filter(|&(n, t)| f64::from(t) == n).map(|n| n.1)
}

fn items(list: &Term) -> Option<impl Iterator<Item = &Term>> {
    matches!(list.list_end(), Term::Nil).then(|| list.items())
}

/// `None` if an item cannot be read, or there are too many.
fn short_list<'t, A: Array>(
    terms: impl IntoIterator<Item = &'t Term>,
    read: impl Fn(&Term) -> Option<A::Item>,
) -> Option<ArrayVec<A>> {
    let mut list = ArrayVec::new();
    let fits =
        terms.into_iter().all(|term| read(term).is_some_and(|it| list.try_push(it).is_none()));
    fits.then_some(list)
}

impl Vocabulary {
    pub(crate) fn statement(&self, term: &Term) -> Option<Statement> {
        let (seat, room) = (|term| self.seat(term), |term| self.room(term));
        Some(match (term.name()?.as_str(), term.args()) {
            ("was_in", [at, when]) => Statement::WasIn { room: room(at)?, tick: tick(when)? },
            ("saw", [who, at, when]) => {
                Statement::Saw { who: seat(who)?, room: room(at)?, tick: tick(when)? }
            }
            ("saw_kill", [killer, victim]) => {
                Statement::SawKill { killer: seat(killer)?, victim: seat(victim)? }
            }
            ("saw_vent", [who, at]) => Statement::SawVent { who: seat(who)?, room: room(at)? },
            ("vouch", [who]) => Statement::Vouch(seat(who)?),
            ("accuse", [who]) => Statement::Accuse(seat(who)?),
            ("ask", [who, when]) => Statement::Ask { who: seat(who)?, tick: tick(when)? },
            ("ask_route", [who, since]) => {
                Statement::AskRoute { who: seat(who)?, since: tick(since)? }
            }
            ("route", [stays]) => {
                let stay = |term| match self.claim(term)? {
                    Claim::Stay { room, from, to } => Some(Stay { room, from, to }),
                    _ => None,
                };
                Statement::Route(Route::new(items(stays)?.map(stay).collect::<Option<Vec<_>>>()?)?)
            }
            ("tell", [claims]) => Statement::Tell(short_list(items(claims)?, |it| self.claim(it))?),
            (verb @ ("accuse" | "defend"), [who, grounds]) => {
                Statement::Argue(self.argument(verb, who, grounds)?)
            }
            _ => Statement::tell(self.claim(term)?),
        })
    }

    fn argument(&self, verb: &str, who: &Term, grounds: &Term) -> Option<Argument> {
        let premise = |term: &Term| match term.as_number() {
            Some(_) => Some(Premise::Line(tick(term)?.try_into().ok()?)),
            None if *term == term!("record") => Some(Premise::Record),
            None => self.claim(term).map(Premise::Note),
        };
        let listed = |list| short_list(items(list)?, premise);
        let (ground, premises) = match (verb, grounds.name()?.as_str(), grounds.args()) {
            ("accuse", "contradiction", both @ [_, _]) => {
                (Ground::Contradiction, short_list(both, premise)?)
            }
            ("accuse", "too_far", both @ [_, _]) => (Ground::TooFar, short_list(both, premise)?),
            ("accuse", "in_the_dark", one @ [_]) => (Ground::InTheDark, short_list(one, premise)?),
            ("accuse", "only_chance", [suspects, list]) => {
                (Ground::OnlyChance(self.group(suspects)?), listed(list)?)
            }
            ("defend", "together", [list]) => (Ground::Together, listed(list)?),
            ("defend", "too_far", [list]) => (Ground::OutOfReach, listed(list)?),
            _ => return None,
        };
        Some(Argument { who: self.seat(who)?, ground, premises })
    }

    fn group(&self, list: &Term) -> Option<Group> {
        items(list)?.map(|who| self.seat(who)).collect::<Option<SeatSet>>().map(Group::from)
    }

    fn claim(&self, term: &Term) -> Option<Claim> {
        let (seat, room) = (|term| self.seat(term), |term| self.room(term));
        Some(match (term.name()?.as_str(), term.args()) {
            ("stay", [at, from, to]) => {
                Claim::Stay { room: room(at)?, from: tick(from)?, to: tick(to)? }
            }
            (name @ ("with" | "tracked"), [who, at, from, to]) => {
                let (who, room, from, to) = (seat(who)?, room(at)?, tick(from)?, tick(to)?);
                match name {
                    "with" => Claim::With { who, room, from, to },
                    _ => Claim::Tracked { who, room, from, to },
                }
            }
            (name @ ("company" | "camera"), [at, from, to, list]) => {
                let (room, from, to, group) =
                    (room(at)?, tick(from)?, tick(to)?, self.group(list)?);
                match name {
                    "company" => Claim::Company { room, from, to, others: group },
                    _ => Claim::Camera { room, from, to, everyone: group },
                }
            }
            (name @ ("saw_go" | "logged"), [who, from, to, when]) => {
                let (who, from, to, tick) = (seat(who)?, room(from)?, room(to)?, tick(when)?);
                match name {
                    "saw_go" => Claim::SawGo { who, from, to, tick },
                    _ => Claim::Logged { who, from, to, tick },
                }
            }
            ("saw_kill", [killer, victim, at, when]) => {
                let (killer, victim) = (seat(killer)?, seat(victim)?);
                Claim::SawKill { killer, victim, room: room(at)?, tick: tick(when)? }
            }
            ("saw_vent", [who, at, when]) => {
                Claim::SawVent { who: seat(who)?, room: room(at)?, tick: tick(when)? }
            }
            ("saw_task", [who, at, when]) => {
                Claim::SawTask { who: seat(who)?, room: room(at)?, tick: tick(when)? }
            }
            ("saw_body", [who, at, when]) => {
                Claim::SawBody { victim: seat(who)?, room: room(at)?, tick: tick(when)? }
            }
            ("died", [who, from, to]) => {
                Claim::Died { victim: seat(who)?, from: tick(from)?, to: tick(to)? }
            }
            ("vitals", [who, when]) => Claim::Vitals { victim: seat(who)?, tick: tick(when)? },
            ("i_am", [role]) => {
                let name = role.as_atom()?.as_str();
                Claim::Role(SpecialRole::ALL.into_iter().find(|role| role.name() == name)?)
            }
            _ => return None,
        })
    }

    pub(super) fn statement_term(&self, statement: Statement) -> Term {
        let (seat, place) = (|seat| self.seat_term(seat), |room| self.room_term(room));
        let tick = |tick: Tick| Term::number(tick);
        match statement {
            Statement::WasIn { room, tick: at } => term!("was_in", place(room), tick(at)),
            Statement::Saw { who, room, tick: at } => {
                term!("saw", seat(who), place(room), tick(at))
            }
            Statement::SawKill { killer, victim } => term!("saw_kill", seat(killer), seat(victim)),
            Statement::SawVent { who, room } => term!("saw_vent", seat(who), place(room)),
            Statement::Vouch(who) => term!("vouch", seat(who)),
            Statement::Accuse(who) => term!("accuse", seat(who)),
            Statement::Ask { who, tick: at } => term!("ask", seat(who), tick(at)),
            Statement::AskRoute { who, since } => term!("ask_route", seat(who), tick(since)),
            Statement::Route(_) => term!("route", self.claims_term(&statement.claims())),
            Statement::Tell(claims) => term!("tell", self.claims_term(&claims)),
            Statement::Argue(argument) if argument.is_defence() => {
                term!("defend", seat(argument.who), self.grounds_term(argument))
            }
            Statement::Argue(argument) => {
                term!("accuse", seat(argument.who), self.grounds_term(argument))
            }
        }
    }

    fn grounds_term(&self, Argument { ground, premises, .. }: Argument) -> Term {
        let premises = premises.iter().map(|premise| match *premise {
            Premise::Line(number) => Term::number(number),
            Premise::Note(claim) => self.claim_term(claim),
            Premise::Record => term!("record"),
        });
        match ground {
            Ground::Contradiction | Ground::TooFar | Ground::InTheDark => {
                Term::structure(ground.name(), premises)
            }
            Ground::OnlyChance(suspects) => {
                term!("only_chance", self.seats_term(suspects.seats()), Term::list(premises))
            }
            Ground::Together | Ground::OutOfReach => {
                Term::structure(ground.name(), [Term::list(premises)])
            }
        }
    }

    pub(super) fn claims_term(&self, claims: &[Claim]) -> Term {
        Term::list(claims.iter().map(|&claim| self.claim_term(claim)))
    }

    pub(super) fn claim_term(&self, claim: Claim) -> Term {
        let (seat, place) = (|seat| self.seat_term(seat), |room| self.room_term(room));
        let (n, group) =
            (|tick: Tick| Term::number(tick), |group: Group| self.seats_term(group.seats()));
        match claim {
            Claim::Stay { room, from, to } => term!("stay", place(room), n(from), n(to)),
            Claim::With { who, room, from, to } => {
                term!("with", seat(who), place(room), n(from), n(to))
            }
            Claim::Company { room, from, to, others } => {
                term!("company", place(room), n(from), n(to), group(others))
            }
            Claim::SawGo { who, from, to, tick } => {
                term!("saw_go", seat(who), place(from), place(to), n(tick))
            }
            Claim::SawKill { killer, victim, room, tick } => {
                term!("saw_kill", seat(killer), seat(victim), place(room), n(tick))
            }
            Claim::SawVent { who, room, tick } => {
                term!("saw_vent", seat(who), place(room), n(tick))
            }
            Claim::SawTask { who, room, tick } => {
                term!("saw_task", seat(who), place(room), n(tick))
            }
            Claim::Died { victim, from, to } => term!("died", seat(victim), n(from), n(to)),
            Claim::SawBody { victim, room, tick } => {
                term!("saw_body", seat(victim), place(room), n(tick))
            }
            Claim::Camera { room, from, to, everyone } => {
                term!("camera", place(room), n(from), n(to), group(everyone))
            }
            Claim::Logged { who, from, to, tick } => {
                term!("logged", seat(who), place(from), place(to), n(tick))
            }
            Claim::Role(role) => term!("i_am", Term::atom(role.name())),
            Claim::Vitals { victim, tick } => term!("vitals", seat(victim), n(tick)),
            Claim::Tracked { who, room, from, to } => {
                term!("tracked", seat(who), place(room), n(from), n(to))
            }
        }
    }
}
