use bevy::prelude::*;
use statekit_bevy::prelude::*;

use crate::support::{Helpers, bare_app};

#[derive(Component, Stateful, Default)]
pub struct Ogre {
    #[state]
    state: EntityState<Self>,
    blows: u32,
}

#[statekit::states(stack = 1)]
mod ogre {
    use super::*;

    impl Ogre {
        #[event]
        pub fn anim_end(&mut self) {}

        #[latent]
        async fn swing(&mut self, _: f32) {
            called!(anim_end).await;
            self.blows += 1;
        }
    }

    #[state(initial)]
    impl Fighting for Ogre {
        #[label]
        async fn begin(&mut self, dt: f32) {
            while self.swing(dt).within(10.0).await.is_some() {}
            self.goto(Bored);
        }
    }

    #[state]
    impl Bored for Ogre {}

    #[state(abstract, default = Falling)]
    impl KnockedDown for Ogre {}

    #[state(extends = KnockedDown, after(0.25, Rising))]
    impl Falling for Ogre {}

    #[state(extends = KnockedDown, after(0.25, pop))]
    impl Rising for Ogre {}
}

fn fighting_ogre() -> (App, Entity) {
    let mut app = bare_app();
    app.add_plugins(ClassPlugin::<Ogre>::new(Update));
    let entity = app.spawn(Ogre::default());
    app.ticks(2);
    (app, entity)
}

#[test]
fn an_event_that_comes_during_a_knock_down_is_seen_after_it() {
    let (mut app, entity) = fighting_ogre();
    let mut ogre = app.world_mut().get_mut::<Ogre>(entity).unwrap();
    ogre.push_state(ogre::KnockedDown);
    ogre.anim_end();
    app.ticks(1);
    assert_eq!(app.transitions::<Ogre>(), "Fighting>Falling Falling>Rising");
    app.ticks(1);
    assert_eq!(app.get::<Ogre>(entity).blows, 1);
    assert_eq!(app.transitions::<Ogre>(), "Rising>Fighting");
}

#[test]
fn an_object_that_waits_for_an_event_does_not_rest_past_its_limit() {
    let (mut app, entity) = fighting_ogre();
    app.ticks(40);
    assert_eq!(app.get::<Ogre>(entity).state.name(), "Bored");
}
