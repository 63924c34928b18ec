//! A method takes a lasting local before a later wait.

#[derive(statekit::Stateful, Default)]
struct Guard {
    #[state]
    state: statekit::State<Self>,
    size: usize,
}

struct Plan(String);

impl Plan {
    fn into_size(self) -> usize {
        self.0.len()
    }
}

#[statekit::states]
mod guard {
    use super::*;

    #[state(initial)]
    impl Patrol for Guard {
        #[label]
        async fn begin(&mut self) {
            let plan: Plan = Plan(String::new()); //~
            sleep(1.0).await;
            self.size = plan.into_size();
            sleep(1.0).await;
        }
    }
}

fn main() {}
