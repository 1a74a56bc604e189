//! Sets, queues and maps, which change in place. A term only refers to one, so backtracking does
//! not undo a change, and an agent that is sent one shares it.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::Arc;

use super::arguments::{check_length, each_detached, is_free, items, not_a};
use super::{InternalAction, Outcome, query};
use crate::agentspeak::fault::Fault;
use crate::agentspeak::key::{KeyWriter, Keyed};
use crate::agentspeak::solve::{Answer, Context};
use crate::agentspeak::term::{Census, CollectionId, Term};

/// How many collections a system may make, and how many parts they may hold between them.
const MAX_COLLECTIONS: usize = 1_000_000;
const MAX_WEIGHT: usize = 8_000_000;

pub(super) const ACTIONS: &[InternalAction] = &[
    query(".set.create", 1..=1, |context, args| {
        create(context, &args[0], Collection::Set(BTreeSet::new()))
    }),
    query(".set.add", 2..=2, |context, args| add(context, SET, &args[0], vec![args[1].clone()])),
    query(".set.add_all", 2..=2, |context, args| add_all(context, SET, args)),
    query(".set.union", 2..=2, |context, args| add_all(context, SET, args)),
    query(".set.remove", 2..=2, |context, args| subtract(context, &args[0], vec![args[1].clone()])),
    query(".set.difference", 2..=2, |context, args| {
        let others = items(context, &args[1])?;
        subtract(context, &args[0], others)
    }),
    query(".set.intersection", 2..=2, |context, args| {
        let kept = BTreeSet::from_iter(items(context, &args[1])?);
        let mut others = items(context, &args[0])?;
        others.retain(|member| !kept.contains(member));
        subtract(context, &args[0], others)
    }),
    query(".set.clear", 1..=1, |context, args| clear(context, SET, &args[0])),
    query(".set.copy", 2..=2, |context, args| copy(context, SET, args)),
    query(".set.to_list", 2..=2, to_list),
    query(".queue.create", 1..=2, |context, args| {
        let is_sorted = args.get(1).is_some_and(|order| *order == Term::atom("priority"));
        create(context, &args[0], Collection::Queue { items: VecDeque::new(), is_sorted })
    }),
    query(".queue.add", 2..=2, |context, args| {
        add(context, QUEUE, &args[0], vec![args[1].clone()])
    }),
    query(".queue.add_all", 2..=2, |context, args| add_all(context, QUEUE, args)),
    query(".queue.head", 2..=2, |context, args| {
        let head = read(context, QUEUE, &args[0])?.head().cloned();
        each_detached(context, &args[1], head)
    }),
    query(".queue.remove", 2..=2, |context, args| {
        let head = context.platform.stores.collections.remove(QUEUE, &args[0], &Term::Nil)?;
        each_detached(context, &args[1], head)
    }),
    query(".queue.clear", 1..=1, |context, args| clear(context, QUEUE, &args[0])),
    query(".queue.copy", 2..=2, |context, args| copy(context, QUEUE, args)),
    query(".queue.to_list", 2..=2, to_list),
    query(".map.create", 1..=1, |context, args| {
        create(context, &args[0], Collection::Map(BTreeMap::new()))
    }),
    query(".map.put", 3..=3, |context, args| {
        let (key, value) = (args[1].detached(), args[2].detached());
        if is_free(&args[0]) {
            return create(context, &args[0], Collection::Map(BTreeMap::from([(key, value)])));
        }
        context.platform.stores.collections.insert(MAP, &args[0], key, value).map(|()| Answer::Yes)
    }),
    query(".map.get", 3..=4, |context, args| {
        match (entries(context, &args[0])?.get(&args[1]).cloned(), args.get(3)) {
            (None, Some(default)) => context.answer(&args[2], default.clone()),
            (value, _) => each_detached(context, &args[2], value),
        }
    }),
    query(".map.key", 2..=2, |context, args| {
        let map = entries(context, &args[0])?;
        if args[1].is_ground() {
            return Ok(map.contains_key(&args[1]).into());
        }
        let keys: Vec<_> = map.keys().cloned().collect();
        each_detached(context, &args[1], keys)
    }),
    query(".map.value", 2..=2, |context, args| {
        let values: Vec<_> = entries(context, &args[0])?.values().cloned().collect();
        each_detached(context, &args[1], values)
    }),
    query(".map.remove", 3..=3, |context, args| {
        let value = context.platform.stores.collections.remove(MAP, &args[0], &args[1])?;
        each_detached(context, &args[2], value)
    }),
    query(".map.clear", 1..=1, |context, args| clear(context, MAP, &args[0])),
    query(".map.copy", 2..=2, |context, args| copy(context, MAP, args)),
];

/// A kind of collection, as `.type` names it.
type Kind = &'static str;
const SET: Kind = "set";
const QUEUE: Kind = "queue";
const MAP: Kind = "map";

/// Its terms are detached.
#[derive(Clone)]
pub(super) enum Collection {
    Set(BTreeSet<Term>),
    Queue { items: VecDeque<Term>, is_sorted: bool },
    Map(BTreeMap<Term, Term>),
}

fn weight(term: &Term) -> usize {
    term.size() as usize + term.as_str().map_or(0, str::len) / 32 + 1
}

impl Collection {
    pub fn kind(&self) -> Kind {
        match self {
            Self::Set(_) => SET,
            Self::Queue { .. } => QUEUE,
            Self::Map(_) => MAP,
        }
    }

    pub fn len(&self) -> usize {
        match self {
            Self::Set(members) => members.len(),
            Self::Queue { items, .. } => items.len(),
            Self::Map(entries) => entries.len(),
        }
    }

    /// The members of a set or a queue.
    pub fn items(&self) -> Option<Vec<Term>> {
        (self.kind() != MAP).then(|| self.terms().cloned().collect())
    }

    fn head(&self) -> Option<&Term> {
        self.terms().next()
    }

    /// Of a map, each key and then its value.
    fn terms(&self) -> Box<dyn Iterator<Item = &Term> + '_> {
        match self {
            Self::Set(members) => Box::new(members.iter()),
            Self::Queue { items, .. } => Box::new(items.iter()),
            Self::Map(entries) => Box::new(entries.iter().flat_map(|(key, value)| [key, value])),
        }
    }

    fn weight(&self) -> usize {
        self.terms().map(weight).sum()
    }

    /// `{a,b}`, `[a, b]` or `{a->1,b->2}`.
    pub fn text(&self) -> Result<String, Fault> {
        let (open, separators, close) = match self {
            Self::Set(_) => ("{", [",", ","], "}"),
            Self::Queue { .. } => ("[", [", ", ", "], "]"),
            Self::Map(_) => ("{", [",", "->"], "}"),
        };
        let mut text = open.to_owned();
        for (index, term) in self.terms().enumerate() {
            text += &format!("{}{term}", if index > 0 { separators[index % 2] } else { "" });
            check_length(text.len())?;
        }
        Ok(text + close)
    }
}

/// All the collections of a system. A clone shares each until one side changes it.
#[derive(Clone, Default)]
pub(super) struct Collections {
    all: Arc<Vec<Arc<Collection>>>,
    weight: usize,
}

impl Collections {
    pub fn count_memory(&self, census: &mut Census) {
        if !census.is_new(Arc::as_ptr(&self.all).addr()) {
            return;
        }
        census.add_bytes(size_of_val(&self.all[..]) as u64);
        for collection in self.all.iter() {
            if census.is_new(Arc::as_ptr(collection).addr()) {
                for term in collection.terms() {
                    // The nodes of a tree are about half full.
                    census.add_bytes(2 * size_of::<Term>() as u64);
                    census.add_term(term);
                }
            }
        }
    }

    pub fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    /// The sum of the shares that are in use of the two limits.
    pub fn fullness(&self) -> f64 {
        self.all.len() as f64 / MAX_COLLECTIONS as f64 + self.weight as f64 / MAX_WEIGHT as f64
    }

    pub fn get(&self, handle: &Term) -> Option<&Collection> {
        let Term::Collection(id) = handle else { return None };
        self.all.get(id.0 as usize).map(|collection| &**collection)
    }

    fn index(&self, kind: Kind, handle: &Term) -> Result<usize, Fault> {
        match (handle, self.get(handle)) {
            (Term::Collection(id), Some(found)) if found.kind() == kind => Ok(id.0 as usize),
            _ => Err(not_a(&format!("a {kind}"), handle)),
        }
    }

    fn change(&mut self, kind: Kind, handle: &Term) -> Result<&mut Collection, Fault> {
        let index = self.index(kind, handle)?;
        Ok(Arc::make_mut(&mut Arc::make_mut(&mut self.all)[index]))
    }

    fn make_room(&mut self, weight: usize) -> Result<(), Fault> {
        if self.weight + weight > MAX_WEIGHT {
            return Err(Fault::limit(MAX_WEIGHT, "terms in sets, queues and maps"));
        }
        self.weight += weight;
        Ok(())
    }

    /// `value` matters only to a map.
    fn insert(&mut self, kind: Kind, handle: &Term, item: Term, value: Term) -> Result<(), Fault> {
        self.index(kind, handle)?;
        let own = weight(&item);
        self.make_room(own + if kind == MAP { weight(&value) } else { 0 })?;
        self.weight -= match self.change(kind, handle)? {
            Collection::Set(members) => members.replace(item).map_or(0, |_| own),
            Collection::Map(entries) => {
                entries.insert(item, value).map_or(0, |old| own + weight(&old))
            }
            Collection::Queue { items, is_sorted } => {
                let place =
                    if *is_sorted { items.partition_point(|it| *it <= item) } else { items.len() };
                items.insert(place, item);
                0
            }
        };
        Ok(())
    }

    /// Takes out a member of a set, the value of a key, or the head of a queue.
    fn remove(&mut self, kind: Kind, handle: &Term, key: &Term) -> Result<Option<Term>, Fault> {
        let removed = match self.change(kind, handle)? {
            Collection::Set(members) => members.take(key),
            Collection::Queue { items, .. } => items.pop_front(),
            Collection::Map(entries) => entries.remove(key),
        };
        let key_weight = if kind == MAP { weight(key) } else { 0 };
        self.weight =
            self.weight.saturating_sub(removed.as_ref().map_or(0, |it| weight(it) + key_weight));
        Ok(removed)
    }
}

fn read<'c>(context: &'c Context<'_>, kind: Kind, handle: &Term) -> Result<&'c Collection, Fault> {
    let collections = &context.platform.stores.collections;
    Ok(&collections.all[collections.index(kind, handle)?])
}

fn entries<'c>(context: &'c Context<'_>, handle: &Term) -> Result<&'c BTreeMap<Term, Term>, Fault> {
    match context.platform.stores.collections.get(handle) {
        Some(Collection::Map(entries)) => Ok(entries),
        _ => Err(not_a("a map", handle)),
    }
}

fn create(context: &mut Context<'_>, variable: &Term, collection: Collection) -> Outcome {
    let collections = &mut context.platform.stores.collections;
    if !is_free(variable) {
        return Err(not_a("a free variable", variable));
    }
    if collections.all.len() >= MAX_COLLECTIONS {
        return Err(Fault::limit(MAX_COLLECTIONS, "sets, queues and maps"));
    }
    let weight = collection.weight();
    collections.make_room(weight)?;
    let id = CollectionId(collections.all.len() as u64);
    Arc::make_mut(&mut collections.all).push(Arc::new(collection));
    context.spend_fuel(weight as u64 / 4)?;
    context.answer(variable, Term::Collection(id))
}

fn add(context: &mut Context<'_>, kind: Kind, handle: &Term, items: Vec<Term>) -> Outcome {
    context.spend_fuel(items.len() as u64)?;
    if kind == SET && is_free(handle) {
        return create(
            context,
            handle,
            Collection::Set(items.iter().map(Term::detached).collect()),
        );
    }
    for item in items {
        context.platform.stores.collections.insert(kind, handle, item.detached(), Term::Nil)?;
    }
    Ok(Answer::Yes)
}

fn add_all(context: &mut Context<'_>, kind: Kind, args: &[Term]) -> Outcome {
    let items = items(context, &args[1])?;
    add(context, kind, &args[0], items)
}

fn subtract(context: &mut Context<'_>, handle: &Term, members: Vec<Term>) -> Outcome {
    context.spend_fuel(members.len() as u64)?;
    for member in members {
        context.platform.stores.collections.remove(SET, handle, &member.detached())?;
    }
    Ok(Answer::Yes)
}

fn clear(context: &mut Context<'_>, kind: Kind, handle: &Term) -> Outcome {
    let collections = &mut context.platform.stores.collections;
    let collection = collections.change(kind, handle)?;
    let freed = collection.weight();
    match collection {
        Collection::Set(members) => members.clear(),
        Collection::Queue { items, .. } => items.clear(),
        Collection::Map(entries) => entries.clear(),
    }
    collections.weight = collections.weight.saturating_sub(freed);
    Ok(Answer::Yes)
}

fn copy(context: &mut Context<'_>, kind: Kind, args: &[Term]) -> Outcome {
    create(context, &args[1], read(context, kind, &args[0])?.clone())
}

fn to_list(context: &mut Context<'_>, args: &[Term]) -> Outcome {
    let list = Term::list(items(context, &args[0])?);
    context.answer(&args[1], list)
}

impl Keyed for Collections {
    fn write_key(&self, key: &mut KeyWriter) {
        key.list(self.all.iter(), |key, collection| {
            let is_sorted = matches!(**collection, Collection::Queue { is_sorted: true, .. });
            key.plain((collection.kind(), is_sorted));
            key.each(collection.terms());
        });
    }
}
