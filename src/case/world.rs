//! The ways in which a night can have gone.
//!
//! Everyone takes at most one door a tick. An impostor is at the scene when the victim dies there,
//! and from then on no crewmate is. What a crewmate or the camera says is true. An answer names
//! everyone in its room, so once the time of death is fixed each route can be found by itself.

use super::puzzle::{Answer, AnswerId, Puzzle};
use crate::game::{RoomId, SeatId, SeatSet, Tick};

/// One whole night.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct World {
    pub impostors: SeatSet,
    pub killer: SeatId,
    pub victim: SeatId,
    pub death: Tick,
    pub(super) first: Tick,
    /// By seat, and then by tick from the first. The body stays where it fell.
    pub(super) routes: Vec<Vec<RoomId>>,
}

impl World {
    pub(crate) fn room(&self, who: SeatId, tick: Tick) -> RoomId {
        self.routes[who.index()][(tick - self.first) as usize]
    }

    /// The living who are there.
    pub(crate) fn everyone_in(&self, room: RoomId, tick: Tick) -> SeatSet {
        let is_alive = |who| who != self.victim || tick < self.death;
        let seats = SeatId::all(self.routes.len());
        seats.filter(|&who| is_alive(who) && self.room(who, tick) == room).collect()
    }

    pub(crate) fn bears_out(&self, answer: &Answer, tick: Tick) -> bool {
        self.everyone_in(answer.room, tick) == answer.everyone
    }

    pub(crate) fn is_true(&self, answer: &Answer) -> bool {
        answer.ticks.clone().all(|tick| self.bears_out(answer, tick))
    }
}

/// A set of rooms, a bit for each.
type Rooms = u32;

fn only(room: RoomId) -> Rooms {
    1 << room.index()
}

/// Some answers that are taken as true, and some suspects who are taken as crewmates.
pub(super) struct Assumptions<'a> {
    puzzle: &'a Puzzle,
    answers: Vec<&'a Answer>,
    crew: SeatSet,
}

impl<'a> Assumptions<'a> {
    /// That everyone who gave these answers is a crewmate.
    pub fn trusting(puzzle: &'a Puzzle, answers: &[AnswerId]) -> Self {
        let crew = puzzle.speakers(answers);
        Self { puzzle, answers: answers.iter().map(|&id| puzzle.answer(id)).collect(), crew }
    }

    /// That these are the impostors, so that their answers count for nothing.
    pub fn blaming(puzzle: &'a Puzzle, impostors: SeatSet, answers: &[AnswerId]) -> Self {
        let answers = answers.iter().map(|&id| puzzle.answer(id));
        let answers = answers.filter(|it| it.speaker.is_none_or(|who| !impostors.contains(who)));
        Self { puzzle, answers: answers.collect(), crew: puzzle.suspects - impostors }
    }

    /// The ticks at which the victim can have died, with a route left for everyone.
    pub fn deaths(&self) -> impl Iterator<Item = Tick> {
        let is_possible = |&death: &Tick| {
            self.puzzle.aboard().iter().all(|who| self.has_route(who, death, false))
        };
        self.puzzle.death.clone().filter(is_possible)
    }

    pub fn can_kill(&self, who: SeatId, death: Tick) -> bool {
        !self.crew.contains(who) && self.has_route(who, death, true)
    }

    /// A killer from among these, and a time of death, that fit.
    fn killing(&self, killers: SeatSet) -> Option<(SeatId, Tick)> {
        self.deaths()
            .find_map(|death| Some((killers.iter().find(|&who| self.can_kill(who, death))?, death)))
    }

    /// Where someone may be at a tick, doors aside.
    fn rooms(&self, who: SeatId, tick: Tick, death: Tick, is_killer: bool) -> Rooms {
        let scene = only(self.puzzle.scene);
        let mut about = self.answers.iter().filter(|it| it.ticks.contains(&tick));
        let open = match tick >= death {
            true if who == self.puzzle.victim => {
                return if about.any(|it| it.everyone.contains(who)) { 0 } else { scene };
            }
            true if self.crew.contains(who) => !scene,
            true if is_killer && tick == death => scene,
            _ => Rooms::MAX,
        };
        about.fold(open, |open, it| match it.everyone.contains(who) {
            true => open & only(it.room),
            false => open & !only(it.room),
        })
    }

    fn has_route(&self, who: SeatId, death: Tick, is_killer: bool) -> bool {
        let map = &self.puzzle.map;
        let everywhere = Rooms::MAX >> (Rooms::BITS - map.room_count() as u32);
        let mut reached = everywhere;
        for tick in self.puzzle.ticks.clone() {
            if reached != everywhere {
                let from = map.room_ids().filter(move |&room| reached & only(room) != 0);
                reached =
                    from.flat_map(|room| map.exits(room)).fold(reached, |all, &it| all | only(it));
            }
            reached &= self.rooms(who, tick, death, is_killer);
        }
        reached != 0
    }

    /// The route with the fewest departures from what `who` has said, and then the fewest doors.
    fn route(
        &self,
        who: SeatId,
        death: Tick,
        is_killer: bool,
        heard: &[AnswerId],
    ) -> Option<Vec<RoomId>> {
        let (puzzle, map) = (self.puzzle, &self.puzzle.map);
        let mut best: Vec<((usize, usize), Vec<RoomId>)> = vec![((0, 0), Vec::new())];
        for tick in puzzle.ticks.clone() {
            let open = self.rooms(who, tick, death, is_killer);
            let said = puzzle.answer_at(Some(who), tick).filter(|id| heard.contains(id));
            let arrive = |room: RoomId| {
                let strays = usize::from(said.is_some_and(|id| puzzle.answer(id).room != room));
                let ways = best.iter().filter_map(|((strayed, walked), route)| {
                    let doors = route.last().map_or(0, |&last| map.distance(last, room).into());
                    (doors <= 1).then(|| {
                        ((strayed + strays, walked + doors), [route, &[room][..]].concat())
                    })
                });
                ways.min()
            };
            best =
                map.room_ids().filter(|&room| open & only(room) != 0).filter_map(arrive).collect();
        }
        best.into_iter().min().map(|(_, route)| route)
    }
}

/// The sets of impostors that these answers leave possible.
pub(super) fn fitting(puzzle: &Puzzle, answers: &[AnswerId]) -> impl Iterator<Item = SeatSet> {
    let fits =
        move |&set: &SeatSet| Assumptions::blaming(puzzle, set, answers).killing(set).is_some();
    puzzle.theories().into_iter().filter(fits)
}

/// A night with these impostors and one of these killers. It fits as many of the answers as it can,
/// the earlier ones first.
pub(super) fn imagine(
    puzzle: &Puzzle,
    impostors: SeatSet,
    killers: SeatSet,
    heard: &[AnswerId],
) -> Option<World> {
    let mut kept = Vec::new();
    for &id in heard {
        kept.push(id);
        if Assumptions::blaming(puzzle, impostors, &kept).killing(killers).is_none() {
            kept.pop();
        }
    }
    let assumed = Assumptions::blaming(puzzle, impostors, &kept);
    let (killer, death) = assumed.killing(killers)?;
    let routes = puzzle.aboard().iter().map(|who| assumed.route(who, death, who == killer, heard));
    let (routes, first) = (routes.collect::<Option<_>>()?, *puzzle.ticks.start());
    Some(World { impostors, killer, victim: puzzle.victim, death, first, routes })
}
