//! The totals of each pairing, and which of them count.

use std::collections::BTreeMap;

use super::plan::{BASELINE, BySide, Conduct, Incident, Pairing, Piece, Plan, Played};
use super::ratings::{GROUPS, Outcomes};

pub(super) struct Tally<'a> {
    pub plan: &'a Plan,
    pairings: BTreeMap<Pairing, Totals>,
    /// By entrant: what it was first withdrawn for, and where.
    pub withdrawals: BTreeMap<usize, (Pairing, Incident)>,
}

pub(super) struct Totals {
    pub groups: Vec<Outcomes>,
    pub sides: BySide<Conduct>,
}

impl<'a> Tally<'a> {
    pub fn new(plan: &'a Plan) -> Self {
        Self { plan, pairings: BTreeMap::new(), withdrawals: BTreeMap::new() }
    }

    /// Whether an entrant has been withdrawn in a game against the baseline. Its later pieces may
    /// not have been played, so they are never looked at.
    fn is_void(&self, pairing: Pairing) -> bool {
        let entrants = (0..2).filter_map(|side| self.plan.contender(pairing, side).entrant);
        entrants.filter_map(|it| self.withdrawals.get(&it)).any(|(at, _)| at.has_baseline())
    }

    /// Whether this could have come from the piece that is due.
    pub fn fits(&self, piece: &Piece, played: &Played) -> bool {
        let (games, due) = (played.winners.len() as u64, piece.games.end - piece.games.start);
        let is_cut_short = games < due && played.withdrawn_sides().next().is_some();
        self.is_void(piece.pairing)
            || (games == due || is_cut_short)
                && played.winners.chars().all(|it| Played::WINNERS.contains(&it))
                && played.withdrawn_sides().all(|side| piece.pairing.contenders[side] != BASELINE)
    }

    /// Pieces are added in order.
    pub fn add(&mut self, Piece { pairing, games }: Piece, played: Played) {
        if self.is_void(pairing) {
            return;
        }
        let groups = GROUPS.min(self.plan.games as usize);
        let blank = || Totals { groups: vec![[0; 3]; groups], sides: Default::default() };
        let totals = self.pairings.entry(pairing).or_insert_with(blank);
        for (game, winner) in games.zip(played.winners.chars()) {
            let outcome = Played::WINNERS.iter().position(|&it| it == winner).unwrap_or(2);
            totals.groups[game as usize % groups][outcome] += 1;
        }
        for (side, conduct) in played.sides.into_iter().enumerate() {
            let cause = conduct.incidents.iter().find(|it| it.kind.withdraws());
            if let Some((entrant, cause)) = self.plan.contender(pairing, side).entrant.zip(cause) {
                self.withdrawals.entry(entrant).or_insert_with(|| (pairing, cause.clone()));
            }
            totals.sides[side].absorb(conduct);
        }
    }

    /// A division's pairings, but for those of entrants that were withdrawn.
    pub fn pairings(&self, division: usize) -> Vec<(Pairing, &Totals)> {
        let stands = |pairing: Pairing| {
            let mut entrants = (0..2).filter_map(|side| self.plan.contender(pairing, side).entrant);
            pairing.division == division && entrants.all(|it| !self.withdrawals.contains_key(&it))
        };
        self.pairings.iter().map(|(at, totals)| (*at, totals)).filter(|it| stands(it.0)).collect()
    }

    /// Which contenders are neither withdrawn, nor copies, nor ever at fault against an opponent
    /// among `judges`.
    pub fn sound(
        &self,
        division: usize,
        judges: impl Fn(usize, usize) -> bool,
    ) -> BySide<Vec<bool>> {
        let is_eligible = |entrant: usize| {
            !self.withdrawals.contains_key(&entrant)
                && self.plan.entrants[entrant].same_as.is_none()
        };
        let mut sound: BySide<Vec<bool>> = (self.plan.divisions[division].sides.each_ref())
            .map(|side| side.iter().map(|it| it.entrant.is_none_or(is_eligible)).collect());
        for (Pairing { contenders, .. }, totals) in self.pairings(division) {
            for side in (0..2)
                .filter(|&it| contenders[it] != BASELINE && judges(1 - it, contenders[1 - it]))
            {
                sound[side][contenders[side]] &=
                    !totals.sides[side].incidents.iter().any(|it| it.kind.is_fault());
            }
        }
        sound
    }
}
