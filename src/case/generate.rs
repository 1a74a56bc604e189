//! Playing nights until one makes a good case.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use super::code::{Code, Grade, VERSION, fingerprint};
use super::cut::{Night, Setting};
use super::finding::{Finding, deduce};
use crate::files::{Diagnostic, Diagnostics};
use crate::game::SeatSet;

/// Far more than any setting needs. It only keeps a broken bot from hanging the program.
const MOST_NIGHTS: usize = 20_000;

#[derive(Clone)]
pub(crate) struct Case {
    pub code: Code,
    pub night: Night,
    /// A shortest one.
    pub proof: Vec<Finding>,
}

pub(super) const fn setting(
    ship: &'static str,
    crew: usize,
    impostors: usize,
    doubt: u32,
) -> Setting {
    Setting { ship, crew, impostors, doubt, guest: None }
}

/// With one impostor, any lie that is caught leaves at most two suspects, and so one more step.
/// Longer proofs need two impostors, or one whose story holds.
fn settings(grade: Grade) -> [Setting; 4] {
    match grade {
        Grade::Easy => [
            setting("wren", 4, 1, 2),
            setting("wren", 4, 1, 2),
            setting("heron", 5, 1, 2),
            setting("petrel", 5, 1, 2),
        ],
        Grade::Medium => [
            setting("wren", 4, 2, 2),
            setting("heron", 4, 2, 2),
            setting("petrel", 4, 2, 2),
            setting("heron", 5, 1, 3),
        ],
        Grade::Hard => [
            setting("heron", 5, 2, 2),
            setting("heron", 5, 2, 3),
            setting("petrel", 5, 2, 2),
            setting("petrel", 5, 2, 3),
        ],
    }
}

impl Case {
    pub(crate) fn generate(grade: Grade, seed: u64) -> Result<Self, Diagnostics> {
        // Only raw numbers are drawn, since how `rand` draws from a range may change.
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed ^ (grade as u64) << 62);
        let setting = settings(grade)[(rng.next_u64() % 4) as usize];
        // Most nights can be solved by lies alone, so without this an alibi would seldom matter.
        let needs_alibi = grade == Grade::Hard || rng.next_u64() % 3 > 0;
        let scenario = setting.load()?;
        for _ in 0..MOST_NIGHTS {
            let Some(mut night) = Night::play(setting, &scenario, rng.next_u64() >> 32) else {
                continue;
            };
            // A camera can only shorten a proof.
            if night.shortest_proof().is_some_and(|proof| proof.len() < *grade.steps().start()) {
                continue;
            }
            let mut rooms: Vec<_> =
                scenario.map.room_ids().filter(|&it| it != night.puzzle.scene).collect();
            rooms.sort_by_cached_key(|_| rng.next_u64());
            for room in rooms {
                night.place_camera(room);
                if let Some(proof) = night
                    .shortest_proof()
                    .filter(|proof| is_good(&night, proof, grade, needs_alibi))
                {
                    let code =
                        Code { version: VERSION, grade, seed, fingerprint: fingerprint_of(&night) };
                    return Ok(Self { code, night, proof });
                }
            }
        }
        Err(Diagnostic::error(format!(
            "none of {MOST_NIGHTS} nights made a case that is {}",
            grade.name()
        ))
        .into())
    }

    /// The very case that had this code, or an error.
    pub(crate) fn open(code: Code) -> Result<Self, Diagnostics> {
        if !code.is_current() {
            let title = format!(
                "the case {code} is from version {} of the generator, and this release has version {VERSION}",
                code.version
            );
            let release = if code.version > VERSION { "a newer" } else { "an older" };
            return Err(Diagnostic::error(title)
                .hint(format!("it opens in {release} release of Motive"))
                .into());
        }
        let case = Self::generate(code.grade, code.seed)?;
        if case.code != code {
            let error = Diagnostic::error(format!("this release cannot make the case {code}"));
            return Err(error
                .hint("the code is mistyped, or comes from a build whose cases differ")
                .into());
        }
        Ok(case)
    }
}

/// A proof that only reads alibis off the table is dull. So is a confession, and a camera that saw nobody.
fn is_good(night: &Night, proof: &[Finding], grade: Grade, needs_alibi: bool) -> bool {
    let puzzle = &night.puzzle;
    let has_twist = |it: &Finding| it.is_lie() || grade != Grade::Easy && it.is_indirect(puzzle);
    grade.steps().contains(&proof.len())
        && proof.iter().any(has_twist)
        && !(needs_alibi && proof.iter().all(Finding::is_lie))
        && puzzle.answer_ids().all(|id| !deduce(puzzle, &[id]).iter().any(Finding::is_lie))
        && puzzle.answers.iter().any(|it| it.speaker.is_none() && !it.everyone.is_empty())
}

/// Of all that the player can learn, and the solution. The words are left out, so they may change.
fn fingerprint_of(night: &Night) -> u32 {
    let puzzle = &night.puzzle;
    let bits = |seats: SeatSet| seats.iter().map(|who| 1 << who.index()).sum::<u32>();
    let doors = puzzle.map.doors().iter().flat_map(|door| [door.from, door.to]);
    let rooms = doors.chain([puzzle.scene]).map(|room| room.index() as u32);
    let answers = puzzle.answers.iter().flat_map(|it| {
        let speaker = bits(it.speaker.into_iter().collect());
        [speaker, it.room.index() as u32, *it.ticks.start(), *it.ticks.end(), bits(it.everyone)]
    });
    let rest = [
        *puzzle.death.start(),
        *puzzle.death.end(),
        bits(puzzle.suspects),
        bits(night.truth.impostors),
    ];
    fingerprint(rooms.chain(answers).chain(rest))
}
