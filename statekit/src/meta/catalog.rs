use core::{fmt, iter};

/// Stands for no state and no block in the generated tables.
pub const NONE: u16 = u16::MAX;

/// The names and the tree of a class's states.
///
/// A state's *key* is its place among all states, and its *index* its place among those that have an id. Both follow
/// the order of declaration from the root class down, so a subclass leaves its parents' numbers as they are.
#[derive(Debug, PartialEq, Eq)]
pub struct Catalog {
    pub class: &'static str,
    /// The names that its objects may have been saved under.
    pub class_aliases: &'static [&'static str],
    /// By key.
    pub names: &'static [&'static str],
    /// By key: the key of the state that it extends.
    pub bases: &'static [u16],
    /// By key: the index of the state that `goto` enters for it.
    pub enters: &'static [u16],
    /// By index.
    pub keys: &'static [u16],
    pub aliases: &'static [(&'static str, u16)],
    /// Each retired state, with the key of the one that replaces it.
    pub retired: &'static [(&'static str, u16)],
    /// Each former name of a function, with its present one.
    pub function_aliases: &'static [(&'static str, &'static str)],
    /// The index of the `Null` state that the macro added.
    pub null: u16,
}

impl Catalog {
    pub fn name(&self, key: u16) -> &'static str {
        self.names[usize::from(key)]
    }

    /// The key of the state with this name or alias.
    pub fn find(&self, name: &str) -> Option<u16> {
        let named = (0..).zip(self.names).find_map(|(key, known)| (*known == name).then_some(key));
        named.or_else(|| self.aliases.iter().find_map(|&(alias, key)| (alias == name).then_some(key)))
    }

    /// The index of the state that stands in for a retired one.
    pub fn replacement(&self, name: &str) -> Option<usize> {
        let &(_, key) = self.retired.iter().find(|(retired, _)| *retired == name)?;
        Some(self.enters[usize::from(key)].into())
    }

    /// Whether a save may mean this function by that name.
    pub fn answers_to(&self, function: &str, saved: &(impl PartialEq<str> + ?Sized)) -> bool {
        saved == function || self.function_aliases.iter().any(|&(alias, name)| name == function && saved == alias)
    }

    /// Whether objects of this class may have been saved under that name.
    pub fn is_class(&self, saved: &str) -> bool {
        self.class == saved || self.class_aliases.contains(&saved)
    }

    /// `None` for an abstract state.
    pub fn index(&self, key: u16) -> Option<usize> {
        let index = usize::from(self.enters[usize::from(key)]);
        (self.keys.get(index) == Some(&key)).then_some(index)
    }

    /// The state and all that it extends, inside out.
    pub fn lineage(&self, key: u16) -> impl Iterator<Item = u16> {
        iter::successors(Some(key), |&key| Some(self.bases[usize::from(key)]).filter(|&base| base != NONE))
    }

    #[inline]
    pub fn is_within(&self, key: u16, family: u16) -> bool {
        self.lineage(key).any(|ancestor| ancestor == family)
    }
}

/// Shows names with commas between them, each once.
pub(crate) struct Names<I>(pub I);

impl<I: Iterator<Item = &'static str> + Clone> fmt::Display for Names<I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (place, name) in self.0.clone().enumerate() {
            if !self.0.clone().take(place).any(|earlier| earlier == name) {
                write!(f, "{}`{name}`", if place == 0 { "" } else { ", " })?;
            }
        }
        Ok(())
    }
}
