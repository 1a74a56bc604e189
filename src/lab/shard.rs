//! Part of an experiment's work, kept so that the parts from several machines can be merged.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use super::experiment::{Changes, Experiment};
use super::work_unit::Played;
use crate::agentspeak::environment::EnvironmentChoice;
use crate::files::{Diagnostic, Library, Source};

pub(crate) const SHARD_ENDING: &str = ".shard.ron";

/// `K/N`: every Nth piece of work, starting with the Kth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Share {
    pub number: usize,
    pub of: usize,
}

impl Share {
    pub const WHOLE: Self = Self { number: 1, of: 1 };

    pub(super) fn pick<T>(self, pieces: impl Iterator<Item = T>) -> impl Iterator<Item = T> {
        pieces.skip(self.number - 1).step_by(self.of)
    }
}

impl FromStr for Share {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let share = text
            .split_once('/')
            .and_then(|(k, n)| Some(Self { number: k.parse().ok()?, of: n.parse().ok()? }));
        share
            .filter(|it| (1..=it.of).contains(&it.number))
            .ok_or("write K/N, with K from 1 to N; in Slurm, use --array=1-N".into())
    }
}

impl fmt::Display for Share {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.of)
    }
}

pub(crate) struct Shard {
    pub(super) share: Share,
    /// The text of the experiment, so that a merge needs nothing but the shards.
    pub(super) experiment: String,
    pub(super) changes: Changes,
    /// Of this program's version and every file that was read.
    pub(super) fingerprint: u64,
    pub(super) pieces: Vec<Played>,
}

impl Shard {
    pub(super) fn new(
        experiment: &Experiment,
        library: &Library,
        share: Share,
        pieces: Vec<Played>,
    ) -> Self {
        let (text, changes) = (experiment.source.text().into(), experiment.changes.clone());
        Self {
            share,
            experiment: text,
            changes,
            fingerprint: fingerprint(library, &experiment.environment),
            pieces,
        }
    }
}

/// Reads shards, each with its name, in order. They must be all the parts of one run, which
/// `identify` tells from another. `writer` is the command that makes them.
pub(super) fn read_all<S, Run: PartialEq>(
    sources: &[Arc<Source>],
    parse: fn(&Arc<Source>) -> Result<S, Diagnostic>,
    identify: fn(&S) -> (Share, Run),
    writer: &str,
) -> Result<Vec<(S, String)>, Diagnostic> {
    let read = |source: &Arc<Source>| Ok((parse(source)?, source.name().to_owned()));
    let mut shards = sources.iter().map(read).collect::<Result<Vec<_>, Diagnostic>>()?;
    shards.sort_by_cached_key(|(shard, _)| identify(shard).0.number);
    let parts: Vec<_> = shards.iter().map(|(shard, name)| (identify(shard), name)).collect();
    let Some(((Share { of, .. }, run), first_name)) = parts.first() else {
        return Err(Diagnostic::error("there are no shards to merge")
            .hint(format!("`{writer} --shard K/N` writes them")));
    };
    if let Some((_, name)) = parts.iter().find(|((share, it), _)| share.of != *of || it != run) {
        return Err(Diagnostic::error(format!(
            "`{name}` and `{first_name}` are shards of different runs"
        ))
        .hint("run every shard with the same files, flags, N and version of Motive"));
    }
    if let Some([((share, _), one), (_, other)]) =
        parts.windows(2).find(|pair| pair[0].0.0 == pair[1].0.0)
    {
        return Err(Diagnostic::error(format!("`{one}` and `{other}` are both shard {share}")));
    }
    if let Some(missing) = (1..=*of)
        .find(|&number| parts.get(number - 1).is_none_or(|((share, _), _)| share.number != number))
    {
        return Err(Diagnostic::error(format!("shard {missing}/{of} is missing"))
            .hint(format!("run `{writer} --shard {missing}/{of}`")));
    }
    Ok(shards)
}

/// The experiment that some shards are of, and what its pieces gave, in order.
pub(super) fn join(sources: &[Arc<Source>]) -> Result<(Experiment, Vec<Played>), Diagnostic> {
    let identify =
        |it: &Shard| (it.share, (it.fingerprint, it.changes.clone(), it.experiment.clone()));
    let shards = read_all(sources, Shard::parse, identify, "motive lab EXPERIMENT")?;
    let ((first, first_name), of) = (&shards[0], shards.len());
    let source = Source::new(format!("the experiment in {first_name}"), first.experiment.clone());
    let experiment = Experiment::parse(&source, first.changes.clone())?;
    let mut queues: Vec<_> =
        shards.into_iter().map(|(shard, name)| (shard.pieces.into_iter(), name)).collect();
    let mut all = Vec::new();
    for (index, piece) in experiment.pieces().enumerate() {
        let (queue, name) = &mut queues[index % of];
        let played = queue.next().filter(|played| played.fits(&experiment, &piece));
        all.push(played.ok_or_else(|| {
            Diagnostic::error(format!("`{name}` is damaged: its games do not fit its experiment"))
        })?);
    }
    Ok((experiment, all))
}

/// FNV-1a, which is the same on every machine.
pub(super) fn hash(text: &str) -> u64 {
    text.bytes().fold(0xcbf2_9ce4_8422_2325_u64, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3)
    })
}

/// Folders differ between machines, so names are left out.
pub(super) fn fingerprint(library: &Library, environment: &EnvironmentChoice) -> u64 {
    let command = match environment {
        EnvironmentChoice::Process(command, _) => Some(hash(&command.to_string())),
        _ => None,
    };
    library
        .sources()
        .map(|source| hash(source.text()))
        .chain(command)
        .fold(hash(env!("CARGO_PKG_VERSION")), u64::wrapping_add)
}
