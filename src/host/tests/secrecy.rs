//! Two games that differ in all that is hidden from a guest must send it the same bytes, at the
//! same times.

use std::time::{Duration, Instant};

use super::client::{Client, PATIENCE};
use super::rig::{Rig, seating};
use crate::arena::{Scenario, Seating, Simulation};
use crate::files::Library;
use crate::game::{Action, Role, SeatId};
use crate::tui::table::{Request, Step};

const PEOPLE: usize = 6;
const GUEST: usize = 0;
const VICTIM: usize = 1;
const SUSPECTS: [usize; 2] = [2, 3];
const BYSTANDER: usize = 4;
const SPECTATOR: usize = PEOPLE;

fn inquest() -> Seating {
    seating("inquest", Some(PEOPLE), &["tasks=1", "first_kill=1", "button_cooldown=1"])
}

/// For each suspect, a seed that makes it the impostor. Both deal the guest the same.
fn seeds() -> [u64; 2] {
    let mut rig = Rig::playing(inquest(), PEOPLE, 0);
    let seats: Vec<SeatId> = (0..PEOPLE).map(|who| rig.known(who).me()).collect();
    let overrides = inquest().resolve_shared().unwrap();
    let scenario = Scenario::load(&mut Library::new(), "inquest", &overrides).unwrap();
    let deal = |seed, suspect: usize| {
        let simulation = Simulation::new(&scenario, seed);
        let is_impostor = simulation.game().role(seats[suspect]) == Role::Impostor;
        is_impostor.then(|| (seed, simulation.game().observe(seats[GUEST]).history))
    };
    let first = (0..).find_map(|seed| deal(seed, SUSPECTS[0])).unwrap();
    let second =
        (0..).filter_map(|seed| deal(seed, SUSPECTS[1])).find(|it| it.1 == first.1).unwrap();
    [first.0, second.0]
}

struct Run {
    rig: Rig,
    start: Instant,
    clients: [Client; 2],
    /// For each client, what it was sent and when.
    sent: [Vec<(Duration, String)>; 2],
}

impl Run {
    /// Ctrl-L has a screen drawn again, so its answer marks that all before it has arrived.
    fn record(&mut self) {
        loop {
            for (client, sent) in self.clients.iter().zip(&mut self.sent) {
                client.press("\x0c");
                let is_repainted = |bytes: &[u8]| bytes.windows(4).any(|it| it == b"\x1b[2J");
                assert!(
                    client.wait(PATIENCE, |it| is_repainted(&it.bytes) && it.is_between_frames())
                );
                let bytes = std::mem::take(&mut client.seen().bytes);
                sent.push((self.rig.now - self.start, String::from_utf8(bytes).unwrap()));
            }
            if !self.rig.pump() {
                return;
            }
        }
    }

    fn press(&mut self, keys: &str) {
        self.clients[0].press(keys);
        self.record();
    }

    fn second(&mut self) {
        self.rig.advance();
        while self.rig.table.is_settling() {
            self.rig.advance();
        }
        self.record();
    }

    fn step(&mut self) {
        let before = self.rig.round(BYSTANDER).unwrap().questions;
        while self.rig.round(BYSTANDER).unwrap().questions == before {
            self.second();
        }
    }
}

/// Three go next door, where one is killed. The guest calls a meeting, and it runs to the ballot.
fn run(seed: u64, world: usize, is_heard: bool) -> [Vec<(Duration, String)>; 2] {
    let (killer, witness) = (SUSPECTS[world], SUSPECTS[1 - world]);
    let mut rig = Rig::new(inquest(), PEOPLE, seed);
    (1..PEOPLE).for_each(|who| rig.sit(who));
    let clients = [GUEST, SPECTATOR].map(|who| rig.join(who));
    rig.all_ready(1..PEOPLE);
    clients[0].press("\r");
    rig.shows(&clients[0], "A CREWMATE");
    rig.shows(&clients[1], "What everyone knows");
    let mut run = Run { start: rig.now, rig, clients, sent: Default::default() };
    run.clients.iter().for_each(|client| client.seen().bytes.clear());
    run.record();
    run.sent = Default::default();

    run.press("\r");
    run.press("\r");
    run.rig.all_ready(1..PEOPLE);
    run.record();
    let known = run.rig.known(VICTIM);
    let next_door = known.map.exits(known.now().room)[0];
    for who in [VICTIM, SUSPECTS[0], SUSPECTS[1]] {
        // In one world they choose at once, and in the other at the last moment.
        (0..world).for_each(|_| run.second());
        run.rig.choose(who, Action::Go(next_door));
        (1..PEOPLE).for_each(|who| run.rig.ask(who, Request::Touch));
        run.step();
    }
    for tick in 0..2 {
        run.rig.choose(killer, if tick == world { Action::Kill(known.me()) } else { Action::Pass });
        run.step();
    }
    assert!(!run.rig.known(VICTIM).is_alive() && run.rig.known(witness).is_alive());
    run.rig.ask(VICTIM, Request::Chat(format!("it was {killer}")));
    run.press("b");
    run.step();

    assert_eq!(run.rig.round(BYSTANDER).unwrap().step, Step::Floor);
    run.rig.ask(BYSTANDER, Request::Chat(if is_heard { "hello" } else { "hallo" }.to_owned()));
    run.record();
    run.rig.ask(VICTIM, Request::Chat(format!("{killer} did it")));
    run.rig.ask(SUSPECTS[world], Request::Ready);
    if world == 0 {
        run.rig.leave(VICTIM);
    }
    for who in 2..PEOPLE {
        (0..world).for_each(|_| run.second());
        run.rig.choose(who, Action::Pass);
    }
    (world..1).for_each(|_| (2..PEOPLE).for_each(|_| run.second()));
    run.press(" ");
    run.step();

    assert_eq!(run.rig.round(BYSTANDER).unwrap().step, Step::Ballot);
    let accused = run.rig.known(killer).me();
    run.rig.choose(witness, Action::Vote(Some(accused)));
    run.second();
    run.sent
}

#[test]
fn a_guest_and_a_spectator_are_sent_nothing_that_depends_on_what_is_hidden() {
    let [one, other] = seeds();
    let (first, second) = (run(one, 0, true), run(other, 1, true));
    for (first, second) in first.iter().zip(&second) {
        let difference = first.iter().zip(second).find(|(first, second)| first != second);
        assert_eq!((difference, first.len()), (None, second.len()));
        assert!(first.iter().any(|(_, bytes)| bytes.contains("hello")));
        assert!(first.iter().all(|(_, bytes)| !bytes.contains("seed")));
    }
    // One letter that they do hear is enough to tell two runs apart.
    assert!(run(one, 0, false).iter().zip(&first).all(|(changed, first)| changed != first));
}
