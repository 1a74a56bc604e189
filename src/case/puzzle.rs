//! What a player can learn of a night.

use std::ops::RangeInclusive;
use std::sync::Arc;

use crate::game::{Map, RoomId, SeatId, SeatSet, Tick};

/// That exactly these were in a room, alive, at each of some ticks.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Answer {
    /// `None` for the camera, which never lies.
    pub speaker: Option<SeatId>,
    pub room: RoomId,
    pub ticks: RangeInclusive<Tick>,
    /// The speaker too.
    pub everyone: SeatSet,
}

impl Answer {
    pub(crate) fn others(&self) -> SeatSet {
        self.everyone - self.speaker.into_iter().collect()
    }
}

/// An answer's place in its puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct AnswerId(pub(super) usize);

#[derive(Clone, Debug)]
pub(crate) struct Puzzle {
    /// It has no vents and no one-way doors.
    pub map: Arc<Map>,
    /// Those that can be asked about. They end before the body is found.
    pub ticks: RangeInclusive<Tick>,
    pub victim: SeatId,
    pub scene: RoomId,
    /// The victim died at one of these.
    pub death: RangeInclusive<Tick>,
    pub camera: RoomId,
    pub suspects: SeatSet,
    /// One or two.
    pub impostors: usize,
    /// Each suspect, and the camera, has exactly one for each tick.
    pub(super) answers: Vec<Answer>,
}

impl Puzzle {
    pub(crate) fn answer(&self, id: AnswerId) -> &Answer {
        &self.answers[id.0]
    }

    pub(crate) fn answer_ids(&self) -> impl Iterator<Item = AnswerId> + Clone + use<> {
        (0..self.answers.len()).map(AnswerId)
    }

    /// What a suspect, or the camera, has to say of a tick.
    pub(crate) fn answer_at(&self, speaker: Option<SeatId>, tick: Tick) -> Option<AnswerId> {
        let is_it = |it: &Answer| it.speaker == speaker && it.ticks.contains(&tick);
        self.answers.iter().position(is_it).map(AnswerId)
    }

    pub(crate) fn speakers(&self, answers: &[AnswerId]) -> SeatSet {
        answers.iter().filter_map(|&id| self.answer(id).speaker).collect()
    }

    /// The suspects and the victim, who between them have every seat.
    pub(crate) fn aboard(&self) -> SeatSet {
        self.suspects.with(self.victim)
    }

    pub(crate) fn room_name(&self, room: RoomId) -> &str {
        &self.map.room(room).name
    }

    /// Every set of suspects that is the right size to be the impostors.
    pub(super) fn theories(&self) -> Vec<SeatSet> {
        (0..self.impostors).fold(vec![SeatSet::EMPTY], |sets, _| {
            let grown = sets.into_iter().flat_map(|set| {
                let later = self.suspects.iter().filter(move |&who| set.iter().all(|it| it < who));
                later.map(move |who| set.with(who))
            });
            grown.collect()
        })
    }
}
