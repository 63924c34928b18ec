use super::{Class, StateInfo};

impl Class {
    /// The states that no transition in the class's blocks, no `default` and no initial state leads to.
    ///
    /// `None` if the class computes some target, since that could be any state. A `goto` from outside its module is
    /// not known here.
    #[inline]
    pub fn unreached_states(self) -> Option<impl Iterator<Item = StateInfo>> {
        let named = move || {
            let targets = self.blocks().flat_map(|block| block.transitions()).map(|transition| transition.to);
            // A `goto` into a region enters its hosts too.
            let with_hosts = targets.flat_map(|to| core::iter::successors(Some(to), |state| state.region()?.host()));
            with_hosts.chain(self.states().filter(|state| state.is_region())).chain([self.initial()])
        };
        let is_reached =
            move |state: &StateInfo| named().any(|named| named.default_child().unwrap_or(named).key == state.key);
        (!self.raw.computes_targets)
            .then(|| self.states().filter(move |state| !state.is_abstract() && !is_reached(state)))
    }
}
