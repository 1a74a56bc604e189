//! The commands that ask: `why`, `why not` and queries.

use serde_json::{Map, Value, json};

use super::call::Call;
use super::listing::selected_table;
use super::reply::Reply;
use crate::agentspeak::term::Term;
use crate::agentspeak::trace::{AgentId, IntentionId, Named};
use crate::debug::arguments::{first_word, split_at_keyword, term, words};
use crate::debug::mind;
use crate::debug::names::{Bare, undefined};
use crate::debug::navigate::last_step;
use crate::debug::phrases::answer_lines;
use crate::debug::question::Question;
use crate::debug::report::Report;
use crate::debug::session::Session;
use crate::debug::views::{messages, role_label};
use crate::debug::why::{Inquiry, ask, unfold_all, unfold_origins};
use crate::files::{Diagnostic, Diagnostics, did_you_mean};

/// How many answers of a query are printed.
const SHOWN_ANSWERS: usize = 200;

pub(super) fn ask_why(session: &mut Session, call: Call<'_>) -> Result<Reply, Diagnostics> {
    let question = read_question(session, call)?;
    let mut explanation = ask(session, &question);
    let typed = match &question {
        Question::Term(_, term) | Question::Not(_, term) => vec![term],
        Question::Instead(_, done, other) => done.iter().chain([other]).collect(),
        _ => Vec::new(),
    };
    // What only another agent's program has may have been sent or perceived.
    let unknown = |term| undefined(session.target(), &session.agents(), term, Bare::AnyArguments);
    explanation.notices = typed.into_iter().flat_map(unknown).collect();
    if matches!(question, Question::Term(..) | Question::LastAction(_) | Question::Intention(..)) {
        explanation.notices.extend(last_state_notice(session));
    }
    match session.settings.depth {
        Some(depth) => unfold_all(&Inquiry::of(session), &mut explanation.nodes, depth),
        None => unfold_origins(&Inquiry::of(session), &mut explanation.nodes),
    }
    Ok(Reply::Explanation(explanation))
}

fn read_question(session: &Session, call: Call<'_>) -> Result<Question, Diagnostics> {
    let agent = session.selected();
    let missing = |noun, number| Diagnostic::error(format!("there is no {noun} {number} so far"));
    if let (done, Some(rest)) = split_at_keyword(call.rest, "instead") {
        let ("of", other) = first_word(rest) else {
            return Err(call.misuse("`instead` needs `of` and a term after it").into());
        };
        let done = (!done.is_empty()).then(|| term(done)).transpose()?;
        return Ok(Question::Instead(agent, done, term(other)?));
    }
    Ok(match first_word(call.rest) {
        ("", _) => Question::LastAction(agent),
        ("not", "") => {
            return Err(call.misuse("`why not` needs an action, a goal or a belief").into());
        }
        ("not", rest) => Question::Not(agent, term(rest)?),
        ("idle", "") => Question::Idle(agent),
        ("failed", "") => Question::LastFailure(agent),
        ("here", "") => match (&session.firing, last_step(session, agent)) {
            (Some(firing), _) if firing.hit.agent == Some(agent) => firing.question.clone(),
            (_, Some((entry, _))) => Question::about(entry.id),
            _ => Question::Idle(agent),
        },
        ("q", cell) if let [state, action] = words(cell)[..] => {
            let (state, action) = (term(state)?, term(action)?);
            selected_table(session)?.locate(&state, &action)?;
            Question::Cell { agent, state, action }
        }
        ("event", number) if let Some(index) = call.number(number)? => {
            session
                .target()
                .event(index)
                .ok_or_else(|| missing("event", number).hint("`log` numbers them"))?;
            Question::Event(index)
        }
        ("message", number) if let Some(id) = call.number::<u64>(number)? => {
            let mut all =
                messages(session).into_iter().flat_map(|conversation| conversation.messages);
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

pub(super) fn set_depth(session: &mut Session, call: Call<'_>) -> Result<Report, Diagnostic> {
    session.settings.depth = match call.required()? {
        "all" => Some(usize::MAX),
        number => call.number(number)?.filter(|depth| *depth > 0),
    };
    Ok(Report::new(format!("Depth {}", call.rest), json!({ "depth": call.rest })))
}

pub(super) fn ask_mind(session: &Session, call: Call<'_>) -> Result<Report, Diagnostics> {
    let query = term(call.required()?)?;
    let answers = mind::answers(session.target(), session.selected(), &query)?;
    let mut lines = answer_lines(&answers);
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
    )
    .warning(
        notices(session, &query, Bare::NoArguments).into_iter().chain(last_state_notice(session)),
    ))
}

pub(super) fn last_state_notice(session: &Session) -> Option<String> {
    let name = session.name(session.selected());
    mind::is_killed(session.target(), session.selected())
        .then(|| format!("{name} has been killed. This is its mind as it was then."))
}

/// Of the names in `typed` that the selected agent does not have.
pub(super) fn notices(session: &Session, typed: &Term, bare: Bare) -> Vec<String> {
    undefined(session.target(), &[session.selected()], typed, bare)
}

pub(super) fn choose_agent(session: &mut Session, call: Call<'_>) -> Result<Report, Diagnostic> {
    let mut agents = session.agents();
    if !call.rest.is_empty() {
        session.select(agent_called(session, call.rest)?);
        agents = vec![session.selected()];
    }
    let line = |&agent| {
        let mark = if agent == session.selected() { '*' } else { ' ' };
        format!("{mark} {}, {}", session.name(agent), role_label(session, agent))
    };
    let data: Vec<_> = agents
        .iter()
        .map(|&it| json!({ "name": session.name(it), "program": role_label(session, it) }))
        .collect();
    Ok(Report::list(agents.iter().map(line), "No agents", json!({ "agents": data })))
}

/// The latest agent of this name, in any case.
pub(super) fn agent_called(session: &Session, name: &str) -> Result<AgentId, Diagnostic> {
    let named = |same: fn(&str, &str) -> bool| {
        session.agents().into_iter().rfind(|&it| same(&session.name(it), name))
    };
    named(|a, b| a == b).or_else(|| named(str::eq_ignore_ascii_case)).ok_or_else(|| {
        let names = session.agents().into_iter().map(|agent| session.name(agent).to_lowercase());
        Diagnostic::error(format!("there is no agent called `{name}`"))
            .hint(did_you_mean(name, names))
    })
}
