//! Classes in a crate of edition 2021, where `gen` is a name and `if let` has no chains.

pub mod many_versions;

use statekit::{State, Stateful};

#[derive(Stateful, Default)]
pub struct Cell<K: cell::CellKind = ()> {
    #[state]
    pub state: State<Self>,
    pub gen: u32,
    pub kind: K,
}

#[statekit::states(open)]
pub mod cell {
    use super::*;

    #[derive(Default)]
    pub struct Alive {
        pub age: u32,
    }

    impl<K> Cell<K> {
        pub fn gen(&self) -> u32 {
            self.gen
        }
        pub fn ancestors(&self) -> impl Iterator<Item = u32> + '_ {
            (0..self.gen).map(|gen| self.gen - gen)
        }
    }

    #[state(initial, after(1.0, Alive))]
    impl<K> Dead for Cell<K> {}

    #[state]
    impl<K> Alive for Cell<K> {
        #[transition(to = Dead)]
        fn is_old(&self) -> bool {
            self.state.data::<Alive>().age > 0
        }
        #[label]
        async fn begin(&mut self, _: f32) {
            let gen = self.gen() + 1;
            self.gen = gen;
            sleep(1.0).await;
            self.state.data_mut::<Alive>().age += 1;
        }
    }
}

#[derive(Default)]
pub struct Mutant;

#[statekit::states(extends = cell)]
pub mod mutant {
    use super::*;

    #[state]
    impl Alive for Cell<Mutant> {
        fn gen(&self) -> u32 {
            global.gen() + 10
        }
    }
}

#[test]
fn a_class_and_its_subclass_run() {
    let mut mutant = Cell::<Mutant>::default();
    let names = [1.0; 3].map(|dt| {
        mutant.update(dt);
        mutant.state.name()
    });
    assert_eq!((names, mutant.gen(), mutant.ancestors().count()), (["Alive", "Alive", "Dead"], 11, 11));
}
