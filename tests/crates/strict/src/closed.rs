//! A class with every feature but inheritance.

use statekit::{Id, State, Stateful};

/// What an oven can see.
#[derive(Debug)]
pub struct Kitchen<'a> {
    /// The dish that is waiting.
    pub order: Option<&'a str>,
}

/// An oven.
#[derive(Stateful, Default, Debug)]
pub struct Oven {
    #[state]
    state: State<Self>,
    uses: u32,
    previous: Option<oven::OvenState>,
}

/// The states of [`Oven`].
#[statekit::states(context = Kitchen<'_>)]
pub mod oven {
    use super::{Id, Kitchen, Oven};

    /// The data of a hot oven.
    #[derive(Default, Debug)]
    pub struct Hot {
        /// In Celsius.
        pub degrees: f32,
    }

    /// The data of an oven with a dish in it.
    #[derive(Debug)]
    pub struct Baking(pub usize);

    impl Oven {
        /// Whether the door may be touched.
        #[must_use]
        pub fn is_safe(&self) -> bool {
            true
        }
        /// Takes a tray, or hands it back.
        ///
        /// # Errors
        ///
        /// If the oven is cold.
        pub fn load(&mut self, tray: String, _rack: u8) -> Result<(), String> {
            Err(tray)
        }
        fn changed(&mut self, from: Id<Self>, _: Id<Self>, _: &mut Kitchen<'_>) {
            self.previous = Some(from);
        }
    }

    /// Switched off.
    #[state(initial)]
    impl Cold for Oven {
        #[transition]
        fn has_order(&self, kitchen: &Kitchen<'_>) -> Option<Baking> {
            kitchen.order.map(|dish| Baking(dish.len()))
        }
    }

    /// Switched on.
    #[state(abstract, default = Warming, after(60.0, Cold))]
    impl Hot for Oven {
        fn is_safe(&self) -> bool {
            false
        }
        fn load(&mut self, _tray: String, rack: u8) -> Result<(), String> {
            self.uses += u32::from(rack);
            Ok(())
        }
        fn enter_family(&mut self, _: &mut Kitchen<'_>) {
            self.uses += 1;
        }
        fn update(&mut self, dt: f32, _: &mut Kitchen<'_>) {
            self.state.data_mut::<Hot>().degrees += dt;
        }
    }

    /// Hot and empty.
    #[state(extends = Hot)]
    impl Warming for Oven {}

    /// Hot and full.
    #[state(extends = Hot, ignores(is_safe), alias = "Cooking")]
    impl Baking for Oven {
        fn update(&mut self, dt: f32, kitchen: &mut Kitchen<'_>) {
            super.update(dt / 2.0, kitchen);
        }
        #[label]
        async fn begin(&mut self, _: f32, _: &mut Kitchen<'_>) {
            while self.state.data::<Baking>().0 > 0 {
                sleep(1.0).await;
                self.state.data_mut::<Baking>().0 -= 1;
                if self.uses > 100 {
                    return;
                }
            }
            jump!(serve);
        }
        #[label]
        async fn serve(&mut self, _: f32, kitchen: &mut Kitchen<'_>) {
            until(kitchen.order.is_none()).await;
            self.goto(Warming, kitchen);
        }
    }
}
