//! Checking one argument.

use super::chance::{bears_on, is_out_of_reach, suspects, was_together, window};
use super::clash::{Clash, clash, is_dark};
use super::facts::{Cited, Inquiry};
use crate::game::{
    Argument, Ground, LineNumber, Premise, Refusal, SeatId, SeatSet, Statement, Tick,
};

/// An argument whose conclusion follows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Proof {
    /// With the lines that it needs in place of [`Premise::Record`].
    pub argument: Argument,
    /// The accused is an impostor, or the defended did not kill the reported victim, unless one of
    /// these is an impostor.
    pub unless: SeatSet,
    pub reason: Reason,
}

/// What a proof turns on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Reason {
    Clash(Clash, Cited, Cited),
    Dark(Cited),
    /// The ticks in which the victim can have died.
    Window(Tick, Tick),
}

/// A premise, and what it says.
pub(super) type Source = (Premise, Vec<Cited>);

impl Inquiry<'_> {
    /// Checks that the conclusion follows. The argument's notes must be well formed.
    pub(crate) fn check(self, arguer: SeatId, argument: Argument) -> Result<Proof, Refusal> {
        let is_line = |premise: &Premise| match *premise {
            Premise::Line(number) => usize::from(number) <= self.record.lines.len(),
            _ => true,
        };
        let cite = |premise| self.cite(arguer, premise);
        let who = argument.who;
        let proof = match (argument.ground, &argument.premises[..]) {
            _ if !argument.premises.iter().all(is_line) => return Err(Refusal::NoSuchLine),
            _ if !self.record.living.contains(who) => return Err(Refusal::NotAtMeeting),
            _ if who == arguer && !argument.is_defence() => return Err(Refusal::Oneself),
            (Ground::Contradiction | Ground::TooFar, &[a, b]) => {
                self.check_clash(argument, &cite(a), &cite(b))
            }
            (Ground::InTheDark, &[premise]) => (cite(premise).into_iter())
                .find(|cited| cited.speaker == Some(who) && is_dark(self.record, cited.fact))
                .map(|dark| Proof { argument, unless: SeatSet::EMPTY, reason: Reason::Dark(dark) }),
            (Ground::Contradiction | Ground::TooFar | Ground::InTheDark, _) => None,
            (_, premises) => {
                let named = premises.iter().copied().filter(|&it| it != Premise::Record);
                let mut sources: Vec<Source> = named.map(|it| (it, cite(it))).collect();
                if sources.len() < premises.len() {
                    let required = sources.len();
                    self.add_compatible(&mut sources, arguer, self.every_line());
                    self.drop_needless(&mut sources, required, arguer, argument);
                }
                if sources.len() > argument.premises.capacity()
                    && self.follows(&sources, arguer, argument)
                {
                    return Err(Refusal::TooManyPremises);
                }
                self.check_chance(&sources, arguer, argument)
            }
        };
        proof.ok_or(Refusal::DoesNotFollow)
    }

    pub(crate) fn every_line(self) -> impl Iterator<Item = Premise> + use<> {
        (0..=self.record.lines.len() as LineNumber).map(Premise::Line)
    }

    /// At least one of these is an impostor.
    pub(super) fn culprits(self, clash: Clash, a: &Cited, b: &Cited) -> SeatSet {
        let walker = if let Clash::TooFar(who) = clash { Some(who) } else { None };
        [a.speaker, b.speaker, walker].into_iter().flatten().collect::<SeatSet>()
            & self.record.living
    }

    fn check_clash(self, argument: Argument, these: &[Cited], those: &[Cited]) -> Option<Proof> {
        let pairs = these.iter().flat_map(|a| those.iter().map(move |b| (a, b)));
        let proofs = pairs.filter_map(|(a, b)| {
            let clash = clash(self, a.fact, b.fact)?;
            // Being in two rooms at once is also farther than anyone can walk.
            let fits = match argument.ground {
                Ground::TooFar => a.fact.placement().and(b.fact.placement()).is_some(),
                _ => clash == Clash::Contradiction,
            };
            let culprits = self.culprits(clash, a, b);
            (fits && culprits.contains(argument.who)).then(|| Proof {
                argument,
                unless: culprits.without(argument.who),
                reason: Reason::Clash(clash, *a, *b),
            })
        });
        proofs.min_by_key(|proof| proof.unless.len())
    }

    /// Adds each premise that leaves the victim a tick to die in.
    pub(super) fn add_compatible(
        self,
        sources: &mut Vec<Source>,
        arguer: SeatId,
        premises: impl Iterator<Item = Premise>,
    ) {
        for premise in premises {
            let facts = self.cite(arguer, premise);
            let all = sources.iter().flat_map(|source| &source.1).chain(&facts);
            let is_new = !facts.is_empty() && sources.iter().all(|source| source.0 != premise);
            if is_new && window(self.record, all).is_some() {
                sources.push((premise, facts));
            }
        }
    }

    /// Drops each source past the first `required` that the conclusion can do without. The word of
    /// others goes first, and then the arguer's notes, so that what is left rests on few players.
    pub(super) fn drop_needless(
        self,
        sources: &mut Vec<Source>,
        required: usize,
        arguer: SeatId,
        argument: Argument,
    ) {
        let bears = |cited: &Cited| bears_on(self.record, arguer, argument, cited);
        sources.extract_if(required.., |source| !source.1.iter().any(bears)).for_each(drop);
        let mut optional: Vec<_> = (sources[required..].iter().rev())
            .map(|(premise, facts)| (*premise, facts.first().and_then(|cited| cited.speaker)))
            .collect();
        optional.sort_by_key(|&(premise, speaker)| {
            (speaker.is_none_or(|it| it == arguer), matches!(premise, Premise::Line(_)))
        });
        for (premise, _) in optional {
            let Some(at) = sources.iter().position(|source| source.0 == premise) else { continue };
            let source = sources.remove(at);
            if !self.follows(sources, arguer, argument) {
                sources.insert(at, source);
            }
        }
    }

    /// Whether a conclusion about the chance to kill follows from these sources.
    pub(super) fn follows(self, sources: &[Source], arguer: SeatId, argument: Argument) -> bool {
        let (record, who) = (self.record, argument.who);
        let facts: Vec<_> = sources.iter().flat_map(|source| &source.1).collect();
        let Some(window) = window(record, facts.iter().copied()) else { return false };
        match argument.ground {
            Ground::Together => was_together(record, &facts, arguer, who, window),
            Ground::OutOfReach => is_out_of_reach(record, &facts, who, window),
            Ground::OnlyChance(named) => {
                let (named, others) = (named.seats(), record.living.without(arguer));
                named.contains(who)
                    && (named - others).is_empty()
                    && named != others
                    && (suspects(record, &facts, arguer, window) - named).is_empty()
            }
            Ground::Contradiction | Ground::TooFar | Ground::InTheDark => false,
        }
    }

    pub(super) fn check_chance(
        self,
        sources: &[Source],
        arguer: SeatId,
        mut argument: Argument,
    ) -> Option<Proof> {
        if sources.len() > argument.premises.capacity() || !self.follows(sources, arguer, argument)
        {
            return None;
        }
        let facts = || sources.iter().flat_map(|source| &source.1);
        let (first, last) = window(self.record, facts())?;
        let speakers: SeatSet = facts().filter_map(|cited| cited.speaker).collect();
        let unless = match argument.ground {
            Ground::OnlyChance(named) => {
                (speakers | named.seats()).with(arguer).without(argument.who)
            }
            _ => speakers,
        };
        argument.premises = sources.iter().map(|source| source.0).collect();
        Some(Proof { argument, unless, reason: Reason::Window(first, last) })
    }

    /// Whether the same has been argued on the same players' word.
    pub(super) fn is_on_record(self, proof: &Proof) -> bool {
        let new = proof.argument;
        self.record.lines.iter().any(|line| match line.statement {
            Statement::Argue(old) => {
                (old.who, old.ground, line.unless) == (new.who, new.ground, Some(proof.unless))
            }
            _ => false,
        })
    }
}
