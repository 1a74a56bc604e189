//! Voyage as agents meet it. A learner plays as any bot does, and is also sent `reward(R)`.

use super::interface::{Adapter, Choices, FieldError, Signature, within};
use crate::agentspeak::term::{Symbol, Term};
use crate::arena::learner::{Learner, Occasion};
use crate::arena::level::Level;
use crate::arena::percepts::{self, EventPercept, Fact};
use crate::arena::reward::Rewarded;
use crate::arena::scorekeeper::Decision;
use crate::arena::vocabulary::{Vocabulary, symbol, term};
use crate::game::{
    ActiveSabotage, Balance, Claim, Escort, Fate, Game, GameEvent, GameView, MAX_TICKS, Map,
    Noticed, Question, Role, Sabotage, SeatId, Situation, SpecialRole, Surroundings, VoyageRules,
};
use crate::learn::names::REWARD;

const PERCEPTS: &[Signature] = &[
    ("ways", 2),
    ("vent", 2),
    ("meeting_room", 1),
    ("impostors", 1),
    ("radio", 0),
    ("partner", 1),
    ("aboard", 1),
    ("here", 1),
    ("body", 1),
    ("task", 2),
    ("ghost", 0),
    ("sabotaged", 2),
    ("deadline", 1),
    ("kill_in", 1),
    ("sabotage_ready", 1),
    ("button_ready", 0),
    ("meeting", 0),
    ("speak", 2),
    ("ballot", 0),
    ("glimpse", 3),
    ("moved", 4),
    ("saw_task", 3),
    ("saw_vent", 3),
    ("saw_fixing", 3),
    ("reported", 4),
    ("pressed", 2),
    ("dead", 1),
    ("said", 2),
    ("voted", 2),
    ("adjourned", 1),
    ("rule", 1),
    ("skill", 1),
    ("kill_cooldown", 1),
    ("character", 2),
    ("person", 1),
    ("special_role", 1),
    ("log_room", 1),
    ("monitor_room", 1),
    ("camera_in", 1),
    ("can_track", 0),
    ("following", 2),
    ("followed_by", 1),
    ("invited", 1),
    ("escorting", 3),
    ("declined", 1),
    ("saw_examining", 3),
    ("noted", 1),
    ("reply_to", 1),
    ("round", 2),
    ("blackout", 2),
    ("victim", 1),
    ("scene", 4),
    ("to_scene", 2),
    ("my_route", 1),
    ("note_at", 5),
    ("note_only", 5),
    ("note_death", 4),
    ("claim_at", 6),
    ("claim_near", 5),
    ("claim_only", 6),
    ("claim_death", 5),
    ("claim_side", 4),
    ("claim_role", 3),
    ("claim_light", 4),
    ("argued", 5),
    ("line", 3),
    REWARD.signature(),
];

const ACTIONS: &[Signature] = &[
    ("wait", 0),
    ("report", 0),
    ("kill", 1),
    ("go", 1),
    ("work", 0),
    ("fake", 0),
    ("vent", 1),
    ("sabotage", 1),
    ("fix", 0),
    ("button", 0),
    ("say", 1),
    ("vote", 1),
    ("examine", 0),
    ("read_log", 1),
    ("watch", 0),
    ("track", 1),
    ("invite", 1),
    ("accept", 0),
    ("decline", 0),
];

fn surroundings(now: &Situation) -> &Surroundings {
    let GameView::Voyage(around) = &now.view else { unreachable!("a voyage gives voyage views") };
    around
}

fn sabotage_name(kind: Sabotage) -> Symbol {
    match kind {
        Sabotage::Lights => symbol!("lights"),
        Sabotage::Reactor => symbol!("reactor"),
    }
}

/// The rules that a bot is told of as `rule(Name)`, and whether each is on.
fn optional_rules(rules: &VoyageRules) -> [(&'static str, bool); 9] {
    [
        ("testimony", rules.testimony),
        ("grounds", rules.grounds),
        ("open_floor", rules.open_floor),
        ("door_log", rules.door_log > 0),
        ("cameras", rules.cameras),
        ("examine", rules.examine > 0),
        ("escort", rules.escort > 0),
        ("medic", rules.medic),
        ("tracker", rules.tracker),
    ]
}

impl Adapter for VoyageRules {
    fn check_rules(&self) -> Result<(), FieldError> {
        within("tasks", self.tasks, 1..=100)?;
        within("task_ticks", self.task_ticks, 1..=100)?;
        within("fix_ticks", self.fix_ticks, 1..=100)?;
        within("rounds", self.rounds, 0..=20)?;
        within("kill_cooldown", self.kill_cooldown, 0..=MAX_TICKS)?;
        within("sabotage_cooldown", self.sabotage_cooldown, 0..=MAX_TICKS)?;
        within("button_cooldown", self.button_cooldown, 0..=MAX_TICKS)?;
        within("reactor_countdown", self.reactor_countdown, 1..=MAX_TICKS)?;
        within("first_kill", self.first_kill, 0..=MAX_TICKS)?;
        within("door_log", self.door_log, 0..=MAX_TICKS)?;
        within("examine", self.examine, 0..=MAX_TICKS)?;
        within("escort", self.escort, 0..=MAX_TICKS)?;
        within("crew_skill", self.crew_skill, 1..=3)?;
        within("impostor_skill", self.impostor_skill, 1..=3)?;
        within("hints", self.hints, 0..=2)?;
        let stands_alone = |name| self.testimony || matches!(name, "open_floor" | "escort");
        match optional_rules(self).into_iter().find(|&(name, is_on)| is_on && !stands_alone(name)) {
            Some((name, _)) => {
                Err((name, format!("`{name}` needs `testimony`, by which it is told at a meeting")))
            }
            None => Ok(()),
        }
    }

    fn check_sides(&self, crew: usize, impostors: usize) -> Result<(), FieldError> {
        let players = crew.saturating_add(impostors);
        if !Balance::PLAYERS.contains(&players) {
            let (least, most) = Balance::PLAYERS.into_inner();
            Err(("crew", format!("a voyage is for {least} to {most} players, not {players}")))
        } else if impostors > 4 {
            Err(("impostors", format!("a voyage has 1 to 4 impostors, not {impostors}")))
        } else if impostors >= crew {
            let problem = format!(
                "{impostors} impostors against a crew of {crew} win before a voyage starts"
            );
            Err(("impostors", problem))
        } else {
            Ok(())
        }
    }

    fn bots_for(&self, level: Level, role: Role) -> Option<(&'static str, &'static str)> {
        match (level, role) {
            (Level::Normal, _) => None,
            // Detectives would catch brutes with no help from the person.
            (Level::Easy, Role::Crewmate) => Some(("rookie", "brute")),
            (Level::Easy, Role::Impostor) | (Level::Hard, Role::Crewmate) => {
                Some(("rookie", "schemer"))
            }
            (Level::Hard, Role::Impostor) => Some(("detective", "brute")),
        }
    }

    fn settings_for(&self, level: Level, role: Role) -> Option<[String; 2]> {
        let (skill, hints) = match level {
            Level::Easy => (1, 2),
            Level::Normal => (2, 1),
            Level::Hard => (3, 0),
        };
        let opponents = if role == Role::Crewmate { "impostor" } else { "crew" };
        self.testimony.then(|| [format!("{opponents}_skill={skill}"), format!("hints={hints}")])
    }

    fn balancing_rule(&self, players: usize) -> Option<String> {
        let is_unchanged = self.kill_cooldown == Self::default().kill_cooldown;
        is_unchanged
            .then(|| format!("kill_cooldown={}", Balance::for_players(players).kill_cooldown))
    }

    fn has_radio(&self) -> bool {
        self.radio
    }

    fn percepts(&self) -> &'static [Signature] {
        PERCEPTS
    }

    fn lacks_percept(&self, name: &str) -> bool {
        match name {
            "following" | "followed_by" | "invited" | "escorting" | "declined" => self.escort == 0,
            "can_track" => !self.tracker,
            "saw_examining" => self.examine == 0,
            "log_room" => self.door_log == 0,
            "monitor_room" | "camera_in" => !self.cameras,
            "reply_to" => !self.open_floor,
            "argued" => !self.grounds,
            "person" | "noted" | "line" | "scene" | "my_route" => !self.testimony,
            _ => !self.testimony && (name.starts_with("claim_") || name.starts_with("note_")),
        }
    }

    fn actions(&self) -> &'static [Signature] {
        ACTIONS
    }

    fn choices(&self) -> Vec<Choices> {
        let kinds = |name| (name, Sabotage::ALL.map(Sabotage::name).into());
        let mut choices = Vec::from(["sabotage", "sabotaged", "sabotage_ready"].map(kinds));
        choices.push(("special_role", SpecialRole::ALL.map(SpecialRole::name).into()));
        choices
    }

    /// Each room's `ways` are nearest first.
    fn initial_percepts(&self, names: &Vocabulary, map: &Map, impostors: usize) -> Vec<Term> {
        let room = |id| names.room_term(id);
        let mut percepts = vec![term!("meeting_room", room(map.meeting_room()))];
        percepts.push(term!("impostors", Term::number(impostors as u32)));
        percepts.extend(self.radio.then(|| term!("radio")));
        let rules = optional_rules(self).into_iter().filter(|rule| rule.1);
        percepts.extend(rules.map(|(name, _)| term!("rule", Term::atom(name))));
        percepts.extend((self.door_log > 0).then(|| term!("log_room", room(map.log_room()))));
        if self.cameras {
            percepts.push(term!("monitor_room", room(map.monitor_room())));
            percepts.extend(map.cameras().iter().map(|&it| term!("camera_in", room(it))));
        }
        for from in map.room_ids() {
            let mut rooms: Vec<_> = map.room_ids().collect();
            rooms.sort_by_key(|&to| map.distance(from, to));
            let ways = rooms.into_iter().map(|to| {
                let next = map.step_towards(from, to).unwrap_or(to);
                term!("way", room(to), room(next), Term::number(map.distance(from, to)))
            });
            percepts.push(term!("ways", room(from), Term::list(ways)));
            let vents = map.vents(from).iter().filter(|_| self.vents);
            percepts.extend(vents.map(|&to| term!("vent", room(from), room(to))));
        }
        percepts
    }

    fn person_percept(&self, names: &Vocabulary, seat: SeatId) -> Option<Term> {
        self.testimony.then(|| term!("person", names.seat_term(seat)))
    }

    /// A bot of a plain voyage may have a `kill_cooldown` belief of its own, so it must ask for one.
    fn side_percepts(&self, role: Role, follows_arguments: bool) -> Vec<Term> {
        let mut percepts = Vec::new();
        if self.testimony || follows_arguments {
            percepts.push(term!("kill_cooldown", Term::number(self.kill_cooldown)));
        }
        percepts.extend(self.testimony.then(|| term!("skill", Term::number(self.skill(role)))));
        percepts
    }

    fn seat_percepts(
        &self,
        names: &Vocabulary,
        game: &Game,
        seat: SeatId,
        follows_arguments: bool,
    ) -> Vec<Term> {
        let mut percepts = self.side_percepts(game.role(seat), follows_arguments);
        if self.testimony {
            percepts.extend(game.seats().filter_map(|who| {
                Some(term!(
                    "character",
                    names.seat_term(who),
                    Term::atom(game.character(who)?.agent.as_str())
                ))
            }));
        }
        percepts
            .extend(game.special_role(seat).map(|it| term!("special_role", Term::atom(it.name()))));
        percepts
    }

    fn facts(&self, now: &Situation, facts: &mut Vec<Fact>) {
        let (around, is_alive) = (surroundings(now), now.fate == Fate::Alive);
        facts.extend((!is_alive).then(|| Fact::Flag(symbol!("ghost"))));
        for (name, seats) in [
            (symbol!("partner"), around.partners),
            (symbol!("aboard"), around.aboard.without(now.seat)),
            (symbol!("here"), around.company),
            (symbol!("body"), around.bodies),
        ] {
            facts.extend(seats.iter().map(|seat| Fact::Seat(name, seat)));
        }
        let unfinished = around.tasks.iter().filter(|assigned| assigned.left > 0);
        facts.extend(unfinished.map(|assigned| Fact::Task(symbol!("task"), assigned.task)));
        if let Some(ActiveSabotage { kind, room, deadline }) = around.sabotage {
            facts.extend(deadline.map(|tick| Fact::Number(symbol!("deadline"), tick)));
            facts.push(Fact::AtomInRoom(symbol!("sabotaged"), sabotage_name(kind), room));
        }
        facts.extend(around.kill_in.map(|ticks| Fact::Number(symbol!("kill_in"), ticks)));
        if around.sabotage_in == Some(0) {
            let allowed = Sabotage::ALL.into_iter().filter(|&kind| self.allows(kind));
            facts.extend(
                allowed.map(|kind| Fact::Atom(symbol!("sabotage_ready"), sabotage_name(kind))),
            );
        }
        let can_press = around.buttons > 0 && around.button_in == 0 && around.sabotage.is_none();
        facts.extend((is_alive && can_press).then(|| Fact::Flag(symbol!("button_ready"))));
        facts.extend(around.can_track.then(|| Fact::Flag(symbol!("can_track"))));
        facts.extend(around.escort.map(|Escort { leader, follower, room, .. }| {
            match leader == now.seat {
                true => Fact::Seat(symbol!("followed_by"), follower),
                false => Fact::SeatInRoom(symbol!("following"), leader, room),
            }
        }));
        facts.extend(around.reply_to.map(|line| Fact::Number(symbol!("reply_to"), line.into())));
        facts.extend(around.in_meeting.then(|| Fact::Flag(symbol!("meeting"))));
    }

    fn event_percept(
        &self,
        names: &Vocabulary,
        me: SeatId,
        noticed: Noticed,
    ) -> Option<EventPercept> {
        use EventPercept::{Persistent, Signal};
        use GameEvent::*;
        let (who, place) = (|seat| names.seat_term(seat), |room| names.room_term(room));
        let tick = Term::number(noticed.tick);
        Some(match noticed.event {
            MeetingCalled { caller, body: Some(body), room } => {
                Signal(term!("reported", who(caller), who(body), place(room), tick))
            }
            MeetingCalled { caller, .. } => Signal(term!("pressed", who(caller), tick)),
            Noted { claim: Claim::Role(_), .. } => return None,
            Noted { claim, .. } => Signal(term!("noted", names.claim_term(claim))),
            Responded { seat, leader, accepts: true } => {
                Signal(term!("escorting", who(leader), who(seat), tick))
            }
            Responded { seat, leader, .. } if leader == me => Signal(term!("declined", who(seat))),
            event if event.actor() == Some(me) => {
                return percepts::shared_event(names, me, noticed);
            }
            Moved { seat, from, to } => {
                Signal(term!("moved", who(seat), place(from), place(to), tick))
            }
            Examined { seat, room, .. } => {
                Signal(term!("saw_examining", who(seat), place(room), tick))
            }
            Fixing { seat, room, .. } => Signal(term!("saw_fixing", who(seat), place(room), tick)),
            Finished { seat, task, .. } => {
                Persistent(term!("saw_task", who(seat), place(task.room), tick))
            }
            EnteredVent { seat, room } | LeftVent { seat, room } => {
                Persistent(term!("saw_vent", who(seat), place(room), tick))
            }
            Mourned { seat } => Persistent(term!("dead", who(seat))),
            Counted { voter, against } => {
                Signal(term!("voted", who(voter), names.vote_term(against)))
            }
            Adjourned { .. } => Signal(term!("adjourned", tick)),
            _ => return percepts::shared_event(names, me, noticed),
        })
    }

    fn question_percept(&self, names: &Vocabulary, question: Question) -> Option<Term> {
        match question {
            Question::Speak { round, of } => {
                Some(term!("speak", Term::number(round), Term::number(of)))
            }
            Question::Vote => Some(term!("ballot")),
            Question::Invited { by } => Some(term!("invited", names.seat_term(by))),
            _ => None,
        }
    }

    fn learner_signal(&self, learner: &mut Learner, occasion: Occasion) -> Option<Term> {
        let reward = match occasion {
            Occasion::CaughtUp => Some(learner.take_reward()).filter(|&reward| reward != 0.0)?,
            Occasion::GameOver => learner.take_reward(),
            Occasion::Asked(_) | Occasion::Interrupted(_) => return None,
        };
        Some(REWARD.term([Term::number(reward)]))
    }

    fn judge(&self, game: &Game, decision: &Decision) -> Rewarded {
        decision.judge(game, |line| {
            let witnesses = (line.witnesses & game.living()) - game.impostors();
            witnesses.len() > usize::from(!matches!(line.event, GameEvent::Killed { .. }))
        })
    }
}
