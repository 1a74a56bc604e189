//! The commands that ask: `why`, `why not` and queries.

use serde_json::{Map, Value, json};

use super::reply::Report;
use super::{Call, Outcome, Reply, first_word, term, words};
use crate::agentspeak::trace::{IntentionId, Named};
use crate::debug::session::told;
use crate::debug::{Question, Session, mind};
use crate::files::{Diagnostic, Diagnostics, did_you_mean};

/// How many answers of a query are printed.
const SHOWN_ANSWERS: usize = 200;

impl Session {
    pub(super) fn ask_why(&mut self, call: Call<'_>) -> Outcome {
        let mut explanation = self.why(&self.question(call)?);
        match self.settings.depth {
            Some(depth) => self.inquiry().unfold_all(&mut explanation.nodes, depth),
            None => self.inquiry().unfold_origins(&mut explanation.nodes),
        }
        Ok(Reply::Explanation(explanation))
    }

    fn question(&self, call: Call<'_>) -> Result<Question, Diagnostics> {
        let agent = self.selected();
        let missing =
            |noun, number| Diagnostic::error(format!("there is no {noun} {number} so far"));
        Ok(match first_word(call.rest) {
            ("", _) => Question::LastAction(agent),
            ("not", "") => {
                return Err(call.misuse("`why not` needs an action, a goal or a belief").into());
            }
            ("not", rest) => Question::Not(agent, term(rest)?),
            ("idle", "") => Question::Idle(agent),
            ("failed", "") => Question::LastFailure(agent),
            ("here", "") => match (&self.caught, self.last_step(agent)) {
                (Some(caught), _) if caught.hit.agent == Some(agent) => caught.question.clone(),
                (_, Some((entry, _))) => Question::about(entry.spot),
                _ => Question::Idle(agent),
            },
            ("q", cell) if let [state, action] = words(cell)[..] => {
                let (state, action) = (term(state)?, term(action)?);
                self.table()?.locate(&state, &action)?;
                Question::Cell { agent, state, action }
            }
            ("event", number) if let Some(index) = call.number(number)? => {
                self.game_event(index)
                    .ok_or_else(|| missing("event", number).hint("`log` numbers them"))?;
                Question::GameEvent(index)
            }
            ("message", number) if let Some(id) = call.number::<u64>(number)? => {
                let mut all =
                    self.messages().into_iter().flat_map(|conversation| conversation.messages);
                all.find(|it| it.id == id)
                    .ok_or_else(|| missing("message", number).hint("`messages` numbers them"))?
                    .question
            }
            ("intention", number) if let Some(id) = call.number(number)? => {
                Question::Intention(agent, IntentionId(id))
            }
            _ => Question::Term(agent, term(call.rest)?),
        })
    }

    pub(super) fn set_depth(&mut self, call: Call<'_>) -> Result<Report, Diagnostic> {
        self.settings.depth = match call.required()? {
            "all" => Some(usize::MAX),
            number => call.number(number)?.filter(|depth| *depth > 0),
        };
        Ok(Report::new(format!("Depth {}", call.rest), json!({ "depth": call.rest })))
    }

    pub(super) fn ask_mind(&self, call: Call<'_>) -> Result<Report, Diagnostics> {
        let answers = mind::answers(self.world(), self.selected(), &term(call.required()?)?)?;
        let mut lines = told(&answers);
        if lines.len() > SHOWN_ANSWERS {
            let more = lines.split_off(SHOWN_ANSWERS).len();
            lines.push(format!("… and {more} more"));
        }
        let object = |named: &Named| -> Map<String, Value> {
            named.iter().map(|(name, value)| (name.to_string(), value.to_string().into())).collect()
        };
        Ok(Report::list(
            lines,
            "",
            json!({ "answers": answers.iter().map(object).collect::<Vec<_>>() }),
        ))
    }

    pub(super) fn choose_agent(&mut self, call: Call<'_>) -> Result<Report, Diagnostic> {
        let mut agents = self.agents();
        if !call.rest.is_empty() {
            self.select(self.agent_called(call.rest)?);
            agents = vec![self.selected()];
        }
        let line = |&agent| {
            let mark = if agent == self.selected() { '*' } else { ' ' };
            format!("{mark} {}, {}", self.name(agent), self.role_label(agent))
        };
        let data: Vec<_> = agents
            .iter()
            .map(|&it| json!({ "name": self.name(it), "program": self.role_label(it) }))
            .collect();
        Ok(Report::list(agents.iter().map(line), "No agents", json!({ "agents": data })))
    }

    /// The latest agent of this name, in any case.
    pub(super) fn agent_called(
        &self,
        name: &str,
    ) -> Result<crate::agentspeak::trace::AgentId, Diagnostic> {
        let named = |same: fn(&str, &str) -> bool| {
            self.agents().into_iter().rfind(|&it| same(&self.name(it), name))
        };
        named(|a, b| a == b).or_else(|| named(str::eq_ignore_ascii_case)).ok_or_else(|| {
            let names = self.agents().into_iter().map(|agent| self.name(agent).to_lowercase());
            Diagnostic::error(format!("there is no agent called `{name}`"))
                .hint(did_you_mean(name, names))
        })
    }
}
