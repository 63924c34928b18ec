//! Makes up a valid machine from a seed.

use std::collections::BTreeMap;

use fastrand::Rng;

use super::{Block, Condition, FUNCTIONS, Machine, Name, Place, State, Step, Target, Version};

impl Machine {
    pub fn random(seed: u64) -> Self {
        let rng = &mut Rng::with_seed(seed);
        let classes = [1, 2, 3, 4][seed as usize / 2 % 4];
        let mut machine = Self {
            unrealscript: seed % 2 == 1,
            has_context: rng.bool(),
            is_saved: rng.u8(..4) == 0,
            states: Vec::new(),
            initials: Vec::new(),
            blocks: BTreeMap::new(),
        };
        for class in 0..classes {
            machine.add_states(class, rng);
            machine.add_blocks(class, rng);
        }
        // Bodies come last: which calls are legal depends on all the versions there are.
        for place in machine.blocks.keys().copied().collect::<Vec<_>>() {
            for name in machine.blocks[&place].versions.keys().copied().collect::<Vec<_>>() {
                let body = (0..rng.usize(..5)).filter_map(|_| machine.random_step(place, name, rng)).collect();
                if let Some(Version::Steps(steps)) = machine.block_mut(place).versions.get_mut(&name) {
                    *steps = body;
                }
            }
        }
        machine
    }

    fn block_mut(&mut self, place: Place) -> &mut Block {
        self.blocks.entry(place).or_default()
    }

    fn add_states(&mut self, class: usize, rng: &mut Rng) {
        let first = self.states.len();
        for state in first..first + if class == 0 { rng.usize(3..7) } else { rng.usize(..3) } {
            let base = (state > 0 && rng.u8(..3) > 0).then(|| rng.usize(..state));
            self.states.push(State { class, base, is_abstract: false, default: None, has_data: rng.u8(..3) == 0 });
        }
        for state in (first..self.states.len()).rev() {
            let mut heirs = self.concrete_states_of(class);
            heirs.retain(|&heir| heir != state && self.lineage(Some(heir)).contains(&state));
            if !heirs.is_empty() && rng.u8(..3) == 0 {
                self.states[state].is_abstract = true;
                self.states[state].default = rng.choice(heirs).filter(|_| rng.u8(..3) > 0);
            }
        }
        let names_initial = rng.u8(..4) < if class == 0 { 3 } else { 1 };
        self.initials.push(rng.choice(self.concrete_states_of(class)).filter(|_| names_initial));
    }

    fn add_blocks(&mut self, class: usize, rng: &mut Rng) {
        self.add_block(Place { class, state: None }, rng);
        for state in self.states_of(class) {
            if self.states[state].class == class || self.initials[class] == Some(state) || rng.bool() {
                self.add_block(Place { class, state: Some(state) }, rng);
            }
        }
    }

    fn add_block(&mut self, place: Place, rng: &mut Rng) {
        let mut block = Block::default();
        let mut names: Vec<_> = (0..FUNCTIONS).map(Name::Function).collect();
        names.extend([Name::Enter, Name::Exit, Name::Update]);
        if let Some(state) = place.state {
            names.extend([Name::EnterFamily, Name::ExitFamily, Name::Begin, Name::Rest]);
            let state = &self.states[state];
            block.names_base = state.base.is_some() && (state.class == place.class || rng.u8(..3) == 0);
            if rng.u8(..4) == 0 {
                block.after = Some((f32::from(rng.u8(1..6)) / 4.0, self.random_enterable(place.class, rng)));
            }
        } else {
            names.push(Name::Changed);
        }
        let known = self.functions_of(place.class);
        for name in names {
            let can_ignore = match name {
                Name::Function(number) => known.contains(&number),
                _ => matches!(name, Name::Enter | Name::Exit | Name::Update),
            };
            match rng.u8(..12) {
                0..4 => _ = block.versions.insert(name, Version::Steps(Vec::new())),
                4 if can_ignore && place.state.is_some() => _ = block.versions.insert(name, Version::Ignores),
                _ => {}
            }
        }
        // Few names, so that blocks often override each other's conditions.
        let mut names = if place.state.is_some() { vec!["c0", "c1", "c2"] } else { vec!["g0", "g1"] };
        rng.shuffle(&mut names);
        for name in names {
            if rng.u8(..5) == 0 {
                block.conditions.push(Condition { name: name.into(), target: self.random_enterable(place.class, rng) });
            }
        }
        self.blocks.insert(place, block);
    }

    fn random_enterable(&self, class: usize, rng: &mut Rng) -> usize {
        let mut states = self.states_of(class);
        states.retain(|&state| !self.states[state].is_abstract || self.states[state].default.is_some());
        states[rng.usize(..states.len())]
    }

    fn random_target(&self, class: usize, rng: &mut Rng) -> Target {
        let state = self.random_enterable(class, rng);
        let mut data = Vec::new();
        for family in self.lineage(Some(state)).into_iter().rev() {
            // An abstract state has no id, so the only way to name one that has data is to supply it.
            let needed = family == state && self.states[state].is_abstract;
            if self.states[family].has_data && (needed || rng.u8(..3) == 0) {
                data.push((family, rng.u32(1..10) * 100));
            }
        }
        Target { state, data }
    }

    /// Gives `None` when the step it drew would not compile.
    fn random_step(&self, place: Place, within: Name, rng: &mut Rng) -> Option<Step> {
        let class = place.class;
        let inherits = match place.state {
            Some(state) => self.states[state].base.is_some() || self.states[state].class < class,
            None => class > 0,
        };
        let bump = |rng: &mut Rng| rng.choice(self.states_of(class)).filter(|&state| self.states[state].has_data);
        match within {
            Name::Changed => return bump(rng).map(Step::Bump),
            Name::EnterFamily | Name::ExitFamily => {
                let overrides = self.first_version(&self.order_after(class, place, within), within).is_some();
                return if overrides && rng.bool() { Some(Step::Super(within)) } else { bump(rng).map(Step::Bump) };
            }
            _ => {}
        }

        let function = rng.choice(self.functions_of(class)).map(Name::Function);
        let is_label = matches!(within, Name::Begin | Name::Rest);
        let name = if is_label || rng.u8(..3) == 0 { function? } else { within };
        let finds =
            |order: Vec<Place>| !matches!(name, Name::Function(_)) || self.first_version(&order, name).is_some();
        match rng.u8(..10) {
            0 | 1 => function.map(Step::Call),
            2..5 => (inherits && finds(self.order_after(class, place, name))).then_some(Step::Super(name)),
            5 => {
                let base = rng.choice(self.lineage(place.state).into_iter().skip(1))?;
                finds(self.order(class, Some(base))).then_some(Step::SuperOf(base, name))
            }
            6 => finds(self.blocks_of(class, None)).then_some(Step::Global(name)),
            7 => Some(Step::Goto(self.random_target(class, rng))),
            _ if within == Name::Begin => {
                self.first_version(&self.order(class, place.state), Name::Rest).map(|_| Step::JumpToRest)
            }
            _ => bump(rng).map(Step::Bump),
        }
    }
}
