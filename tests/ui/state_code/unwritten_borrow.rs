//! A local that borrows `self` from a method outside the module needs its type.

#[derive(statekit::Stateful, Default)]
struct Guard {
    #[state]
    state: statekit::State<Self>,
    items: Vec<u8>,
}

impl Guard {
    fn items_mut(&mut self) -> &mut Vec<u8> {
        &mut self.items
    }
}

#[statekit::states]
mod guard {
    use super::*;

    #[state(initial)]
    impl Patrol for Guard {
        #[label]
        async fn begin(&mut self) {
            let items = self.items_mut(); //~
            items.push(1);
        }
    }
}

fn main() {}
