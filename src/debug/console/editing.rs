//! The commands that ask what if.

use serde_json::json;

use super::asking::{agent_called, notices};
use super::call::Call;
use super::command::Verb;
use super::listing::{mind_of, selected_table};
use crate::agentspeak::trace::AgentId;
use crate::debug::arguments::{first_word, term};
use crate::debug::names::Bare;
use crate::debug::navigate::stop_if_property_fails;
use crate::debug::report::Report;
use crate::debug::session::Session;
use crate::debug::target::{Edit, Input};
use crate::debug::what_if::{apply, reload, switch_branch};
use crate::files::{Diagnostic, Diagnostics};
use crate::learn;

fn apply_edit(session: &mut Session, agent: AgentId, edit: Edit) -> Result<Report, Diagnostics> {
    let agent = mind_of(session, agent)?.name().to_string();
    apply_what_if(session, Input::Edit { agent, edit })
}

fn apply_what_if(session: &mut Session, input: Input) -> Result<Report, Diagnostics> {
    apply(session, input)?;
    let number = session.branches.number();
    let text = format!("Now on branch {number}. Run on, or see what changes with `diff`.");
    let stop = stop_if_property_fails(session).map(|stop| stop.to_string());
    let lines = std::iter::once(text).chain(stop.clone());
    Ok(Report::list(lines, "", json!({ "branch": number, "notice": stop })))
}

pub(super) fn edit_mind(session: &mut Session, call: Call<'_>) -> Result<Report, Diagnostics> {
    let (agent, text) = (session.selected(), call.required()?.trim_end_matches('.').to_owned());
    // An edit defines what it names, so the names are looked up first.
    let unknown = term(&text).map_or(Vec::new(), |it| notices(session, &it, Bare::NoArguments));
    match call.command.verb {
        Verb::Believe => Ok(apply_edit(session, agent, Edit::Believe(text))?.warning(unknown)),
        Verb::Forget => apply_edit(session, agent, Edit::Forget(text)),
        Verb::Goal => Ok(apply_edit(session, agent, Edit::Goal(text))?.warning(unknown)),
        _ => {
            let (to, rest) = first_word(&text);
            let (performative, content) = first_word(rest);
            if content.is_empty() {
                return Err(call.misuse("`send` takes 3 arguments").into());
            }
            let from = mind_of(session, agent)?.name().to_string();
            let edit =
                Edit::Message { from, performative: performative.into(), content: content.into() };
            apply_edit(session, agent_called(session, to)?, edit)
        }
    }
}

pub(super) fn edit_cell(session: &mut Session, call: Call<'_>) -> Result<Report, Diagnostics> {
    let (state, action, value) = match call.command.verb {
        Verb::Forbid => call.exactly().map(|[state, action]| (state, action, "0"))?,
        _ => call.exactly().map(|[state, action, value]| (state, action, value))?,
    };
    let (state, action) = (term(state)?, term(action)?);
    selected_table(session)?.locate(&state, &action)?;
    let number = value.parse::<f64>().ok().filter(|value| value.is_finite());
    let value = number.ok_or_else(|| call.misuse(&format!("`{value}` is not a number")))?;
    let edit = match call.command.verb {
        Verb::Set => Edit::Goal(learn::set_value(state, action, value).to_string()),
        Verb::Teach => Edit::Believe(learn::lesson(state, action, value).to_string()),
        _ => Edit::Believe(learn::ban(state, action).to_string()),
    };
    apply_edit(session, session.selected(), edit)
}

pub(super) fn force(session: &mut Session, call: Call<'_>) -> Result<Report, Diagnostics> {
    let action = term(call.required()?)?;
    apply_what_if(session, Input::Force { agent: session.selected(), action })
}

pub(super) fn choose_branch(session: &mut Session, call: Call<'_>) -> Result<Report, Diagnostic> {
    if let Some(number) = call.number(call.rest)? {
        switch_branch(session, number)?;
    }
    let branches = session.branches.views();
    let lines = branches.iter().enumerate().flat_map(|(number, branch)| {
        let mark = if branch.current { '*' } else { ' ' };
        let from =
            if number == 0 { String::new() } else { format!(", from tick {}", branch.from_tick) };
        let difference =
            branch.first_difference.iter().map(|difference| format!("     {difference}"));
        std::iter::once(format!("{mark} {number}  {}{from}", branch.name)).chain(difference)
    });
    Ok(Report::list(lines, "", json!({ "branches": branches })))
}

pub(super) fn show_difference(session: &Session, call: Call<'_>) -> Result<Report, Diagnostics> {
    let other = call.number(call.rest)?;
    let difference = session.branches.compare(other)?;
    let same = "From outside the minds, the two branches look the same";
    let mut text = difference.clone().unwrap_or(same.into());
    let mut data = json!({ "first_difference": difference });
    if let Some(comparison) = session.branches.compare_versions(other, session.seed())? {
        text = format!("{comparison}\n{text}");
        data["versions"] = json!(comparison);
    }
    Ok(Report::new(text, data))
}

pub(super) fn reload_sources(session: &mut Session) -> Result<Report, Diagnostics> {
    let lost = reload(session)?;
    let done = format!(
        "Reloaded, and replayed to tick {} as branch {}",
        session.tick(),
        session.branches.number()
    );
    let data = json!({ "branch": session.branches.number(), "notice": lost });
    Ok(Report::list(std::iter::once(done).chain(lost), "", data))
}
