//! Finding the arguments that follow from some premises.

use super::chance::{suspects, window};
use super::check::{Proof, Source};
use super::clash::{Clash, clash, is_dark};
use super::facts::{Cited, Inquiry};
use crate::game::{Argument, Ground, Premise, Premises, SeatId, SeatSet};

/// An argument that the game would accept.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Sound {
    pub argument: Argument,
    /// Its conclusion holds unless one of these is an impostor.
    pub unless: SeatSet,
}

/// What `arguer` could argue from these premises and common knowledge, and nobody has yet.
///
/// Accusations come first, and those that rest on the fewest other players before the rest. Of
/// arguments that differ only in their premises, the one from the earliest premises is kept.
pub(crate) fn search(inquiry: Inquiry, arguer: SeatId, premises: &[Premise]) -> Vec<Sound> {
    let premises: Vec<_> = [Premise::Line(0)].iter().chain(premises).copied().collect();
    let own_word = premises.iter().copied().filter(|&premise| {
        inquiry.cite(arguer, premise).iter().all(|it| it.speaker.is_none_or(|by| by == arguer))
    });
    let own_word: Vec<_> = own_word.collect();
    // The arguer's own word comes first, so that a lie of another's cannot crowd it out.
    let all = (own_word.len() < premises.len()).then(|| [&own_word[..], &premises].concat());
    let proofs = from_clashes(inquiry, arguer, &premises)
        .into_iter()
        .chain(from_chance(inquiry, arguer, &own_word))
        .chain(all.into_iter().flat_map(|all| from_chance(inquiry, arguer, &all)));
    let mut found: Vec<Sound> = Vec::new();
    for proof @ Proof { argument, unless, .. } in proofs {
        let is_same = |it: &Sound| {
            (it.argument.who, it.argument.ground, it.unless)
                == (argument.who, argument.ground, unless)
        };
        if !inquiry.is_on_record(&proof) && !found.iter().any(is_same) {
            found.push(Sound { argument, unless });
        }
    }
    found.sort_by_key(|Sound { argument, unless }| {
        (argument.is_defence(), unless.without(arguer).len(), unless.len())
    });
    found
}

fn from_clashes(inquiry: Inquiry, arguer: SeatId, premises: &[Premise]) -> Vec<Proof> {
    let facts: Vec<Cited> = premises.iter().flat_map(|&it| inquiry.cite(arguer, it)).collect();
    let mut arguments: Vec<Argument> = Vec::new();
    let mut add = |who, ground, premises: &[Premise]| {
        let argument = Argument { who, ground, premises: premises.iter().copied().collect() };
        if !arguments.contains(&argument) {
            arguments.push(argument);
        }
    };
    for (at, b) in facts.iter().enumerate() {
        if let Some(who) = b.speaker.filter(|_| is_dark(inquiry.record, b.fact)) {
            add(who, Ground::InTheDark, &[b.premise]);
        }
        for a in &facts[..at] {
            let Some(clash) = clash(inquiry, a.fact, b.fact) else { continue };
            let ground = match clash {
                Clash::Contradiction => Ground::Contradiction,
                Clash::TooFar(_) => Ground::TooFar,
            };
            for who in inquiry.culprits(clash, a, b).iter() {
                add(who, ground, &[a.premise, b.premise]);
            }
        }
    }
    arguments.into_iter().filter_map(|argument| inquiry.check(arguer, argument).ok()).collect()
}

fn from_chance(inquiry: Inquiry, arguer: SeatId, premises: &[Premise]) -> Vec<Proof> {
    let mut sources: Vec<Source> = Vec::new();
    inquiry.add_compatible(&mut sources, arguer, premises.iter().copied());
    let facts: Vec<_> = sources.iter().flat_map(|source| &source.1).collect();
    let Some(window) = window(inquiry.record, facts.iter().copied()) else { return Vec::new() };
    let left = suspects(inquiry.record, &facts, arguer, window);
    let prove = |who, ground| {
        let argument = Argument { who, ground, premises: Premises::new() };
        let mut needed = inquiry.follows(&sources, arguer, argument).then(|| sources.clone())?;
        inquiry.drop_needless(&mut needed, 0, arguer, argument);
        inquiry.check_chance(&needed, arguer, argument)
    };
    // The same premises leave the same suspects, whichever of them is accused.
    let first = left.first().and_then(|who| prove(who, Ground::OnlyChance(left.into())));
    let accusations = first.into_iter().flat_map(|proof| {
        left.iter().map(move |who| Proof {
            argument: Argument { who, ..proof.argument },
            unless: proof.unless.with(proof.argument.who).without(who),
            ..proof
        })
    });
    let defences = (inquiry.record.living.iter())
        .filter_map(|who| prove(who, Ground::Together).or_else(|| prove(who, Ground::OutOfReach)));
    accusations.chain(defences).collect()
}
