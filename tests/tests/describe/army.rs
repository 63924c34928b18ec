//! A class of 25 states, 18 of them inherited, with families three deep.

use statekit::{State, Stateful};

#[derive(Stateful, Default)]
pub struct Soldier<K: soldier::SoldierKind = ()> {
    #[state]
    pub state: State<Self>,
    pub health: i32,
    pub ammo: u32,
    pub kind: K,
}

#[statekit::states(open)]
#[rustfmt::skip]
pub mod soldier {
    use super::*;

    impl<K> Soldier<K> {
        #[transition(to = Dying)]
        fn is_killed(&self) -> bool { self.health < 0 }
        pub fn hit(&mut self) { self.goto(Flinching) }
    }

    /// Knows of no danger.
    ///
    /// This paragraph is not in the summary.
    #[state(abstract, default = Standing)]
    impl<K> Calm for Soldier<K> {
        pub fn hear(&mut self) { self.goto(Suspicious) }
        fn enter_family(&mut self) { self.health += 1 }
    }
    #[state(initial, extends = Calm, after(4.0, Patrolling))]
    impl<K> Standing for Soldier<K> {}
    #[state(extends = Calm, alias = "Walking")]
    impl<K> Patrolling for Soldier<K> {
        #[label]
        async fn begin(&mut self, _: f32) { sleep(9.0).await; jump!(rest) }
        #[label]
        async fn rest(&mut self, _: f32) { self.goto(Sitting) }
    }
    #[state(extends = Calm, after(60.0, Sleeping))]
    impl<K> Sitting for Soldier<K> {}
    #[state(extends = Sitting, ignores(hear))]
    impl<K> Sleeping for Soldier<K> {}

    #[state(after(2.0, Searching))]
    impl<K> Suspicious for Soldier<K> { fn hear(&mut self) { self.goto(Combat) } }
    #[state(extends = Suspicious, after(20.0, Calm))]
    impl<K> Searching for Soldier<K> {}

    #[derive(Default)]
    pub struct Combat;

    #[state(abstract, default = Aiming)]
    impl<K> Combat for Soldier<K> {
        #[transition(to = Fleeing)]
        fn is_hurt(&self) -> bool { self.health < 20 }
        fn hit(&mut self) { self.goto(Ducking) }
    }
    #[state(abstract, extends = Combat)]
    impl<K> Ranged for Soldier<K> {
        #[transition(to = Reloading)]
        fn is_empty(&self) -> bool { self.ammo == 0 }
    }
    #[state(extends = Ranged, after(0.5, Firing))]
    impl<K> Aiming for Soldier<K> {}
    #[state(extends = Ranged)]
    impl<K> Firing for Soldier<K> { fn enter(&mut self) { self.goto(Aiming) } }
    #[state(extends = Combat, after(2.0, Aiming))]
    impl<K> Reloading for Soldier<K> {}
    #[state(extends = Combat, after(1.0, Aiming))]
    impl<K> Ducking for Soldier<K> {}

    #[state(after(0.3, Combat))]
    impl<K> Flinching for Soldier<K> {}
    #[state(after(8.0, Hiding))]
    impl<K> Fleeing for Soldier<K> {}
    #[state(extends = Fleeing, after(30.0, Calm))]
    impl<K> Hiding for Soldier<K> {}
    #[state(ignores(hit), after(2.0, Dead))]
    impl<K> Dying for Soldier<K> {}
    #[state(extends = Dying)]
    impl<K> Dead for Soldier<K> {}
}

#[derive(Default)]
pub struct Officer;

#[statekit::states(extends = soldier)]
#[rustfmt::skip]
pub mod officer {
    use super::*;

    #[state(after(1.0, Briefing))]
    impl Standing for Soldier<Officer> {}
    #[state]
    impl Patrolling for Soldier<Officer> {
        #[label]
        async fn rest(&mut self, _: f32) { self.goto(Briefing) }
    }
    #[state(ignores(hear))]
    impl Suspicious for Soldier<Officer> {}
    #[state]
    impl Combat for Soldier<Officer> {
        #[transition(to = Surrendering)]
        fn is_hurt(&self) -> bool { self.health < 5 }
        fn hit(&mut self) { super.hit(); self.goto(Rallying) }
    }

    /// Tells the others what the plan is, at some length.
    #[state(extends = Calm, after(5.0, Patrolling))]
    impl Briefing for Soldier<Officer> {}
    #[state(extends = Combat, after(1.0, Melee))]
    impl Rallying for Soldier<Officer> {}
    #[state(abstract, extends = Combat, default = Charging)]
    impl Melee for Soldier<Officer> {}
    #[state(extends = Melee, after(1.5, Slashing))]
    impl Charging for Soldier<Officer> {}
    #[state(extends = Melee, after(0.4, Parrying))]
    impl Slashing for Soldier<Officer> { fn hit(&mut self) { self.goto(Parrying) } }
    #[state(extends = Melee, after(0.6, Slashing))]
    impl Parrying for Soldier<Officer> {}
    #[state(ignores(hit))]
    impl Surrendering for Soldier<Officer> {}
}
