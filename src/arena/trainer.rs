//! Training: real games, one after another, each starting from what the last one left.

use std::sync::Arc;

use crate::agentspeak::code::Program;
use crate::agentspeak::load::load_program;
use crate::agentspeak::term::Term;
use crate::arena::policy::{CurvePoint, Policy, Training};
use crate::arena::{AgentSpec, Overrides, Rewards, Scenario, Simulation, game_seed};
use crate::files::{Diagnostic, Diagnostics, Kind, Library, Source};
use crate::game::{Role, SeatId};
use crate::learn::names::{EPSILON, LEARNS_FROM, NEW_ST, Name, PLAYS};
use crate::learn::{CellKey, Method, QTable, declared_cells, fill_large_table, pool, rounded};

/// The points of a finished learning curve.
const CURVE_POINTS: u32 = 50;

/// In `plays(Scenario, either)`: the learner sits on whichever side each game's seed gives it.
const EITHER_ROLE: &str = "either";

/// Training games have seeds with this bit set, and so are never the games of an evaluation.
const TRAINING_SEEDS: u64 = 1 << 63;

/// What to train, and how. Whatever is left out is as it was in the training that is resumed, or
/// else as the agent's beliefs `plays(Scenario, Role)` and `learns_from(Rewards)` have it.
#[derive(Clone, Debug, Default)]
pub(crate) struct TrainingOptions {
    pub agent: Option<String>,
    pub scenario: Option<String>,
    pub overrides: Overrides,
    pub rewards: Option<String>,
    pub method: Method,
    pub seed: Option<u64>,
    pub games: Option<u32>,
}

impl TrainingOptions {
    pub const DEFAULT_GAMES: u32 = 5000;
    const DEFAULT_AGENT: &str = "rl_impostor";
}

pub(crate) struct Trainer {
    scenario: Scenario,
    source: Arc<Source>,
    /// The learner with no policy.
    program: Arc<Program>,
    /// How many cells it declares.
    cells: usize,
    policy: Policy,
    training: Training,
}

/// A training game that has been played and learned from.
pub(crate) struct Episode {
    pub seed: u64,
    pub ended: Simulation,
    pub learners: Vec<SeatId>,
    pub changed: Vec<CellKey>,
    pub score: CurvePoint,
}

impl Trainer {
    /// Starts a training, or carries on the one that made `earlier`.
    pub fn new(
        library: &mut Library,
        options: TrainingOptions,
        earlier: Option<Policy>,
    ) -> Result<Self, Diagnostics> {
        let is_fresh = earlier.is_none();
        let mut policy = earlier.unwrap_or_else(|| Policy {
            agent: TrainingOptions::DEFAULT_AGENT.into(),
            ..Policy::default()
        });
        let agent = options.agent.unwrap_or_else(|| policy.agent.clone());
        let source = library.open(Kind::Agent, &agent)?;
        let program = load_program(library, &source)?.program;
        policy.check_fit(&source, &program)?;

        let mut training = policy.training.take().unwrap_or_else(|| Training {
            scenario: options.scenario.or(declared(&program, PLAYS, 0)).unwrap_or("classic".into()),
            overrides: Overrides::default(),
            seed: options.seed.unwrap_or(1),
            planned_games: policy.games.saturating_add(TrainingOptions::DEFAULT_GAMES),
            curve: Vec::new(),
        });
        training.overrides = combined(options.overrides, training.overrides);
        training.planned_games = options.games.unwrap_or(training.planned_games);
        if training.planned_games < policy.games {
            let error =
                Diagnostic::error(format!("this policy has had {} games already", policy.games));
            return Err(error.hint("--games counts those too, so ask for more").into());
        }
        let default_rewards =
            || declared(&program, LEARNS_FROM, 0).unwrap_or(Rewards::DEFAULT.into());
        if let Some(rewards) = options.rewards.or(is_fresh.then(default_rewards)) {
            policy.rewards = Rewards::load(library, &rewards)?;
        }
        let (scenario, spec) = seat_learner(library, &agent, &source, &program, &mut training)?;
        let method = options.method.or(policy.method).over(training.planned_games);
        let mut policy = Policy { agent, method, explores: true, origin: None, ..policy };
        let program = Arc::clone(&spec.base_program);
        let cells = declared_cells(&program)?.len();
        fill_large_table(&mut policy.learned, &program, cells)?;
        Ok(Self { scenario, source, program, cells, policy, training })
    }

    pub fn name(&self) -> &str {
        self.source.stem()
    }

    pub fn scenario_reference(&self) -> &str {
        &self.training.scenario
    }

    /// The changes to the scenario that seat the learner as in training, with the policy at `path`.
    pub fn overrides_with(&self, path: &str) -> Overrides {
        let line_up = |role: Role| {
            let side: Vec<_> =
                self.scenario.players.iter().filter(|spec| spec.role == Some(role)).collect();
            let entry = |same: &[&Arc<AgentSpec>]| {
                let policy = match &same[0].policy {
                    _ if self.is_learner(same[0]) => Some(path),
                    Some(other) => {
                        Some(other.origin.as_deref().map_or(Policy::UNTRAINED, Source::reference))
                    }
                    None => None,
                };
                let policy = policy.map(|policy| format!("@{policy}")).unwrap_or_default();
                format!("{}{policy}:{}", same[0].source.reference(), same.len())
            };
            let entries: Vec<_> =
                side.chunk_by(|a, b| Arc::ptr_eq(&a.program, &b.program)).map(entry).collect();
            side.iter().any(|spec| self.is_learner(spec)).then(|| entries.join(","))
        };
        let is_crew = |spec: &&Arc<AgentSpec>| spec.role == Some(Role::Crewmate);
        let as_guest = self.scenario.guest.as_ref().and_then(|guest| {
            let mut crew = self.scenario.players.iter().filter(is_crew);
            let (rest, seats) = (crew.next()?.source.reference(), crew.count());
            Some(format!("{}@{path}:1,{rest}:{seats}", guest.source.reference()))
        });
        let own = Overrides {
            crew: as_guest.or_else(|| line_up(Role::Crewmate)),
            impostors: line_up(Role::Impostor),
            ..Overrides::default()
        };
        combined(own, self.training.overrides.clone())
    }

    pub fn scenario(&self) -> &Scenario {
        &self.scenario
    }

    pub fn games(&self) -> u32 {
        self.policy.games
    }

    pub fn planned_games(&self) -> u32 {
        self.training.planned_games
    }

    pub fn is_done(&self) -> bool {
        self.games() >= self.planned_games()
    }

    pub fn curve(&self) -> &[CurvePoint] {
        &self.training.curve
    }

    /// What has been learned so far, to save or to play greedily.
    pub fn policy(&self) -> Policy {
        Policy { explores: false, training: Some(self.training.clone()), ..self.policy.clone() }
    }

    /// The policy that the next game is played with, which still explores.
    pub fn exploring_policy(&self) -> &Policy {
        &self.policy
    }

    /// The table as it will stand at the start of the next game.
    pub fn table(&self) -> Result<QTable, Diagnostics> {
        Ok(QTable::at_start(self.policy.apply_to(&self.program)?))
    }

    /// Gives the learner a lesson or a ban, in place of any other from that teacher on that cell.
    pub fn teach(&mut self, belief: Term) -> Result<(), Diagnostics> {
        let table = self.table()?;
        table.locate(&belief.args()[0], &belief.args()[1])?;
        self.policy.learned.teach(belief);
        Ok(())
    }

    pub fn play(&mut self) -> Result<Episode, Diagnostics> {
        let scenario = self.seated(&self.policy)?;
        let seed = game_seed(self.training.seed, self.games().into()) | TRAINING_SEEDS;
        let ended = scenario.play(seed)?;

        let is_learner = |&seat: &SeatId| self.is_learner(ended.spec(ended.agent_of(seat)));
        let learners: Vec<_> = ended.game().seats().filter(is_learner).collect();
        let beliefs_of =
            |&seat: &SeatId| ended.system().agent(ended.agent_of(seat)).mind().beliefs();
        let beliefs: Vec<_> = learners.iter().map(beliefs_of).collect();
        let changed = pool(&mut self.policy.learned, self.program.beliefs(), &beliefs)?;
        let kept = self.policy.learned.values.len();
        if kept < self.cells {
            let title =
                format!("the learner ended a game with only {kept} of its {} cells", self.cells);
            let hint = "include lib/learning.asl, which gives every cell a value at the start";
            return Err(Diagnostic::error(title).hint(hint).into());
        }
        // Counts that began part of the way through would mislead.
        if self.policy.games == 0 || !self.policy.learned.tries.is_empty() {
            self.policy.learned.count_tries(&beliefs);
        }
        self.policy.games += 1;

        let game = ended.game();
        let earned: f64 = learners.iter().map(|&seat| ended.scorekeeper().earned(seat)).sum();
        let epsilon = EPSILON.facts(beliefs[0]).find_map(|[epsilon]| epsilon.as_number());
        let won = game.ending().and_then(|ending| ending.winner()) == Some(game.role(learners[0]));
        let score = CurvePoint {
            games: 1,
            wins: won.into(),
            reward: earned / learners.len() as f64,
            epsilon: rounded(epsilon.filter(|e| e.is_finite()).unwrap_or(0.0)),
        };
        self.extend_curve(score);
        Ok(Episode { seed, ended, learners, changed, score })
    }

    /// The scenario with this policy in every learner's seat.
    pub fn seated(&self, policy: &Policy) -> Result<Scenario, Diagnostics> {
        let program = Arc::new(policy.apply_to(&self.program)?);
        // The game needs no more of a policy than its rewards.
        let policy =
            Some(Arc::new(Policy { rewards: policy.rewards.clone(), ..Policy::default() }));
        let mut scenario = self.scenario.clone();
        let seats = scenario.players.iter_mut().chain(&mut scenario.guest);
        for spec in seats.filter(|spec| self.is_learner(spec)) {
            *spec = Arc::new(AgentSpec {
                program: Arc::clone(&program),
                policy: policy.clone(),
                ..AgentSpec::clone(spec)
            });
        }
        Ok(scenario)
    }

    fn is_learner(&self, spec: &AgentSpec) -> bool {
        spec.source.name() == self.source.name()
    }

    fn extend_curve(&mut self, score: CurvePoint) {
        let Training { curve, planned_games, .. } = &mut self.training;
        score.join(curve, planned_games.div_ceil(CURVE_POINTS));
        if let Some(last) = curve.last_mut() {
            last.reward = rounded(last.reward);
        }
    }
}

/// An argument of one of the program's initial facts.
fn declared<const ARITY: usize>(
    program: &Program,
    name: Name<ARITY>,
    argument: usize,
) -> Option<String> {
    let term = &name.facts(program.beliefs()).next()?[argument];
    Some(term.as_str().map_or_else(|| term.to_string(), String::from))
}

/// The learner trains in the seats that the line-up gives it, and otherwise fills its side.
fn seat_learner(
    library: &mut Library,
    agent: &str,
    source: &Source,
    program: &Program,
    Training { scenario, overrides, .. }: &mut Training,
) -> Result<(Scenario, Arc<AgentSpec>), Diagnostics> {
    loop {
        let mut scenario = Scenario::load(library, scenario, overrides)?;
        let is_learner = |spec: &Arc<AgentSpec>| spec.source.name() == source.name();
        // A cast must not deal it in with its old policy.
        for cast in scenario.players.iter_mut().filter(|it| it.members.len() > 1) {
            Arc::make_mut(cast).members.retain(|member| !is_learner(member));
        }
        let mut seated = scenario.players.iter().find(|spec| is_learner(spec)).cloned();
        if seated.is_none() && declared(program, PLAYS, 1).is_some_and(|role| role == EITHER_ROLE) {
            seated = Some(scenario.invite(library, agent)?);
        }
        match seated {
            Some(spec) if spec.policy.is_some() => return Ok((scenario, spec)),
            Some(_) => {
                let error = Diagnostic::error(format!(
                    "{agent} is not a learner: it has no plan for a reward"
                ));
                return Err(error
                    .hint(format!("give it a plan for `+{NEW_ST}(S, R)`, as rl_impostor has"))
                    .into());
            }
            None => {}
        }
        let side = match declared(program, PLAYS, 1) {
            Some(role) if role == Role::Crewmate.name() => Some(&mut overrides.crew),
            Some(role) if role == Role::Impostor.name() => Some(&mut overrides.impostors),
            _ => None,
        };
        let Some(side @ None) = side else {
            let error = Diagnostic::error(format!("{agent} has no seat to train in"));
            return Err(error
                .hint(format!("name it in --crew or --impostors, as in `--impostors {agent}:1`"))
                .into());
        };
        *side = Some(format!("{agent}@{}", Policy::UNTRAINED));
    }
}

/// The changes of `later`, and for the rest those of `earlier`.
fn combined(later: Overrides, earlier: Overrides) -> Overrides {
    Overrides {
        crew: later.crew.or(earlier.crew),
        impostors: later.impostors.or(earlier.impostors),
        skill: later.skill.or(earlier.skill),
        machines: later.machines.or(earlier.machines),
        map: later.map.or(earlier.map),
        teachers: later.teachers.or(earlier.teachers),
        crew_size: later.crew_size.or(earlier.crew_size),
        impostor_count: later.impostor_count.or(earlier.impostor_count),
        set: [earlier.set, later.set].concat(),
        ignored: [earlier.ignored, later.ignored].concat(),
        outside: later.outside.over(earlier.outside),
    }
}
