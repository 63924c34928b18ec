//! A guard that is held across a wait needs a type that can be saved.

#[derive(statekit::Stateful, Default)]
struct Guard {
    #[state]
    state: statekit::State<Self>,
}

static BUSY: std::sync::Mutex<()> = std::sync::Mutex::new(());

#[statekit::states]
mod guard {
    use super::*;

    #[state(initial)]
    impl Patrol for Guard {
        #[label]
        async fn begin(&mut self) {
            let _claim = String::new(); //~
            let _lock: std::sync::MutexGuard<'_, ()> = BUSY.lock().unwrap(); //~
            if let Some(_item) = Some(String::new()) { //~
                sleep(1.0).await;
            }
            let _after = String::new();
        }
    }
}

fn main() {}
