//! The commands that ask what if.

use serde_json::json;

use super::command::Verb;
use super::reply::Report;
use super::{Call, first_word, term};
use crate::arena::{ACTIONS, Edit, Input};
use crate::debug::Session;
use crate::debug::voice::{action_names, counted};
use crate::files::{Diagnostic, Diagnostics, did_you_mean};
use crate::learn;

impl Session {
    fn edit(
        &mut self,
        agent: crate::agentspeak::trace::AgentId,
        edit: Edit,
    ) -> Result<Report, Diagnostics> {
        let agent = self.mind_of(agent)?.name().to_string();
        self.what_if(Input::Edit { agent, edit })
    }

    fn what_if(&mut self, input: Input) -> Result<Report, Diagnostics> {
        self.apply(input)?;
        let number = self.branch_number();
        let text = format!("Now on branch {number}. Run on, or see what changes with `diff`.");
        Ok(Report::new(text, json!({ "branch": number })))
    }

    pub(super) fn edit_mind(&mut self, call: Call<'_>) -> Result<Report, Diagnostics> {
        let (agent, text) = (self.selected(), call.required()?.trim_end_matches('.').to_owned());
        match call.command.verb {
            Verb::Believe => self.edit(agent, Edit::Believe(text)),
            Verb::Forget => self.edit(agent, Edit::Forget(text)),
            Verb::Goal => self.edit(agent, Edit::Goal(text)),
            _ => {
                let (to, rest) = first_word(&text);
                let (performative, content) = first_word(rest);
                if content.is_empty() {
                    return Err(call.misuse("`send` takes 3 arguments").into());
                }
                let from = self.mind_of(agent)?.name().to_string();
                let edit = Edit::Message {
                    from,
                    performative: performative.into(),
                    content: content.into(),
                };
                self.edit(self.agent_called(to)?, edit)
            }
        }
    }

    pub(super) fn edit_cell(&mut self, call: Call<'_>) -> Result<Report, Diagnostics> {
        let (state, action, value) = match call.command.verb {
            Verb::Forbid => call.exactly().map(|[state, action]| (state, action, "0"))?,
            _ => call.exactly().map(|[state, action, value]| (state, action, value))?,
        };
        let (state, action) = (term(state)?, term(action)?);
        self.table()?.locate(&state, &action)?;
        let number = value.parse::<f64>().ok().filter(|value| value.is_finite());
        let value = number.ok_or_else(|| call.misuse(&format!("`{value}` is not a number")))?;
        let edit = match call.command.verb {
            Verb::Set => Edit::Goal(learn::set_value(state, action, value).to_string()),
            Verb::Teach => Edit::Believe(learn::lesson(state, action, value).to_string()),
            _ => Edit::Believe(learn::ban(state, action).to_string()),
        };
        self.edit(self.selected(), edit)
    }

    pub(super) fn force(&mut self, call: Call<'_>) -> Result<Report, Diagnostics> {
        let wanted = term(call.required()?)?;
        let seated =
            self.simulation().and_then(|game| Some((game, game.seat_of(self.selected())?)));
        let (game, seat) = seated.ok_or_else(|| {
            Diagnostic::error(format!("{} has no seat in a game", self.name(self.selected())))
                .hint("to make an agent do something, give it a goal with `goal`")
        })?;
        let name = wanted.name().map_or(call.rest, |name| name.as_str());
        let names = action_names(self.world());
        let action = game.vocabulary().action(&wanted).filter(|_| names.contains(name));
        let action = action.ok_or_else(|| {
            let hint = match ACTIONS.iter().find(|(it, _)| *it == name && names.contains(it)) {
                Some((_, arity)) => format!(
                    "`{name}` takes {}: players and rooms go by their lower-case names",
                    counted(*arity, "argument")
                ),
                None => did_you_mean(name, names),
            };
            Diagnostic::error(format!("`{}` is not an action of this game", call.rest)).hint(hint)
        })?;
        self.what_if(Input::Force { seat, action })
    }

    pub(super) fn choose_branch(&mut self, call: Call<'_>) -> Result<Report, Diagnostic> {
        if let Some(number) = call.number(call.rest)? {
            self.switch(number)?;
        }
        let branches = self.branches();
        let lines = branches.iter().enumerate().flat_map(|(number, branch)| {
            let mark = if branch.current { '*' } else { ' ' };
            let from = if number == 0 {
                String::new()
            } else {
                format!(", from tick {}", branch.from_tick)
            };
            let difference =
                branch.first_difference.iter().map(|difference| format!("     {difference}"));
            std::iter::once(format!("{mark} {number}  {}{from}", branch.name)).chain(difference)
        });
        Ok(Report::list(lines, "", json!({ "branches": branches })))
    }

    pub(super) fn show_difference(&self, call: Call<'_>) -> Result<Report, Diagnostic> {
        let difference = self.compare(call.number(call.rest)?)?;
        let same = "From outside the minds, the two branches look the same";
        Ok(Report::list(difference.clone(), same, json!({ "first_difference": difference })))
    }

    pub(super) fn reload_sources(&mut self) -> Result<Report, Diagnostics> {
        let lost = self.reload()?;
        let done = format!(
            "Reloaded, and replayed to tick {} as branch {}",
            self.tick(),
            self.branch_number()
        );
        let data = json!({ "branch": self.branch_number(), "notice": lost });
        Ok(Report::list(std::iter::once(done).chain(lost), "", data))
    }
}
