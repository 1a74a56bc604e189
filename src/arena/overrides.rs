//! Changes to a scenario that are given beside it: on the command line, or by an experiment.

use super::file::Entry;
use super::outside::OutsideSeats;
use super::stored::set_rule;
use crate::files::Diagnostic;
use crate::game::Rules;

/// Between the two paths of `"AGENT"@"POLICY"`.
const QUOTED_POLICY: &str = "\"@\"";

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Overrides {
    /// `AGENT[@POLICY][:N],…`. An agent with no count fills the seats that are left.
    pub crew: Option<String>,
    pub impostors: Option<String>,
    pub skill: Option<f64>,
    pub machines: Option<u32>,
    pub map: Option<String>,
    pub teachers: Option<Vec<String>>,
    /// Seats on a side. Its line-up is stretched or shrunk to fit, in the same proportions.
    pub crew_size: Option<usize>,
    pub impostor_count: Option<usize>,
    /// Any rule, as `name=value`.
    pub set: Vec<String>,
    /// The files that no include or cast finds.
    pub ignored: Vec<String>,
    /// The agents that other programs play.
    pub outside: OutsideSeats,
}

impl Overrides {
    /// The flags that ask for these changes.
    pub(crate) fn arguments(&self) -> Vec<String> {
        let single = [
            ("--crew", self.crew.clone()),
            ("--impostors", self.impostors.clone()),
            ("--skill", self.skill.map(|skill| skill.to_string())),
            ("--machines", self.machines.map(|count| count.to_string())),
            ("--map", self.map.clone()),
            ("--crew-size", self.crew_size.map(|count| count.to_string())),
            ("--impostor-count", self.impostor_count.map(|count| count.to_string())),
        ];
        let teachers = self.teachers.iter().flatten().map(|name| ("--teacher", name.clone()));
        let settings = self.set.iter().map(|setting| ("--set", setting.clone()));
        let given = single.into_iter().filter_map(|(flag, value)| Some((flag, value?)));
        given
            .chain(teachers)
            .chain(settings)
            .chain(self.ignored.iter().map(|file| ("--ignore", file.clone())))
            .chain(self.outside.flags())
            .flat_map(|(flag, value)| match value.starts_with('-') {
                true => vec![format!("{flag}={value}")],
                false => vec![flag.into(), value],
            })
            .collect()
    }

    /// The line-up that fills a side with one agent, whatever characters its path has.
    pub(crate) fn whole_side(agent: &str, policy: Option<&str>) -> String {
        let paths: Vec<_> = std::iter::once(agent).chain(policy).collect();
        match paths.iter().any(|it| it.contains([',', ':', '@', '"']) || it.trim() != *it) {
            true => format!("\"{}\"", paths.join(QUOTED_POLICY)),
            false => paths.join("@"),
        }
    }

    pub(super) fn change(&self, mut rules: Rules) -> Result<Rules, Diagnostic> {
        let skill = self.skill.map(|skill| format!("skill={skill}"));
        let machines = self.machines.map(|count| format!("machines={count}"));
        for setting in skill.iter().chain(&machines).chain(&self.set) {
            rules = set_rule(rules, setting)?;
        }
        Ok(rules)
    }
}

/// Reads `AGENT[@POLICY][:N],…` for a side that has `seats` unless the counts say otherwise.
/// One agent in double quotes fills the side, and its path is taken as it stands.
pub(super) fn line_up(text: &str, seats: usize) -> Result<Vec<Entry>, Diagnostic> {
    let error = |problem: String| {
        Diagnostic::error(format!("in the line-up `{text}`, {problem}"))
            .hint("write agents with their counts, such as methodical:3,rl_impostor:1")
    };
    if let Some(quoted) = text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
        let (agent, policy) = (quoted.split_once(QUOTED_POLICY))
            .map_or((quoted, None), |(agent, policy)| (agent, Some(policy.into())));
        return Ok(vec![Entry { count: seats, policy, ..Entry::of(agent) }]);
    }
    let mut parts = Vec::new();
    for part in text.split(',').map(str::trim) {
        // The colon of a path such as C:\bots\mine.asl starts no count.
        let counted = part.rsplit_once(':').filter(|(_, tail)| !tail.contains(['/', '\\']));
        let (name, count) = match counted {
            Some((name, count)) => match count.trim().parse::<u32>() {
                Ok(count) => (name, Some(count as usize)),
                Err(_) => return Err(error(format!("`{count}` is not a count"))),
            },
            None => (part, None),
        };
        let with_policy = name.rsplit_once('@').filter(|_| !name.ends_with(".asl"));
        let (agent, policy) =
            with_policy.map_or((name, None), |(agent, policy)| (agent, Some(policy)));
        if agent.is_empty() {
            return Err(error("an agent's name is missing".into()));
        }
        parts.push((Entry { policy: policy.map(Into::into), ..Entry::of(agent) }, count));
    }
    let mut left = seats.saturating_sub(parts.iter().filter_map(|part| part.1).sum());
    let mut uncounted = parts.iter().filter(|part| part.1.is_none()).count();
    let mut entries = Vec::new();
    for (entry, count) in parts {
        let count = match count {
            Some(count) => count,
            None if left == 0 => {
                return Err(error(format!("no seat is left for `{}`", entry.agent)));
            }
            None => {
                let share = left.div_ceil(uncounted);
                (left, uncounted) = (left - share, uncounted - 1);
                share
            }
        };
        entries.push(Entry { count, ..entry });
    }
    Ok(entries)
}

/// Stretches or shrinks a line-up to `seats`. The earlier entries get any odd seat.
pub(super) fn resize(entries: &mut [Entry], seats: usize) {
    let total = entries.iter().map(|entry| entry.count).fold(0, usize::saturating_add).max(1);
    let (mut counted, mut placed) = (0usize, 0);
    for entry in entries {
        counted = counted.saturating_add(entry.count);
        let reach = (counted as u128 * seats as u128).div_ceil(total as u128) as usize;
        (entry.count, placed) = (reach - placed, reach);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn counts(entries: &[Entry]) -> Vec<(&str, usize)> {
        entries.iter().map(|entry| (entry.agent.as_str(), entry.count)).collect()
    }

    #[test]
    fn agents_without_a_count_share_the_seats_that_are_left() {
        let entries = line_up(r"a:2, b@mine.ron, C:\bots\c.asl", 5).unwrap();
        assert_eq!(counts(&entries), [("a", 2), ("b", 2), (r"C:\bots\c.asl", 1)]);
        assert_eq!(entries[1].policy.as_deref(), Some("mine.ron"));
        for (text, problem) in
            [("a:4,b", "no seat is left"), ("a:-1", "not a count"), (":2", "missing")]
        {
            assert!(line_up(text, 4).unwrap_err().title.contains(problem));
        }
    }

    #[test]
    fn a_line_up_keeps_its_proportions_when_resized() {
        let mut entries = line_up("a:4,b:2", 0).unwrap();
        resize(&mut entries, 10);
        assert_eq!(counts(&entries), [("a", 7), ("b", 3)]);
        resize(&mut entries, 1);
        assert_eq!(counts(&entries), [("a", 1), ("b", 0)]);
    }
}
