//! finny has regions but no history, and a submachine cannot reach its parent's context. So each region has one more
//! state, which it waits in while the soldier is down, and the context remembers the state that it left.

use finny::decl::{BuiltFsm, FsmBuilder};
use finny::inspect::null::InspectNull;
use finny::{FsmEventQueueNull, FsmFactory, FsmFrontend, FsmTimersNull, finny_fsm};

use super::{
    ALARMING, ALERT, Body, CALM, FIRING, Input, MAGAZINE, PANIC, PANICKED, READY, RELOADING, SPRINTING, STANDING,
    Soldiering, WALKING,
};

pub struct Context {
    body: Body,
    last_legs: u32,
    last_weapon: u32,
    last_mood: u32,
}

/// With no queue, inspector or timers, which is finny at its fastest.
pub type Soldier = FsmFrontend<Machine, FsmEventQueueNull<Machine>, InspectNull, FsmTimersNull>;

#[derive(Clone)]
pub struct Hit;
#[derive(Clone)]
pub struct Fall;
#[derive(Clone)]
pub struct Rise;

#[derive(Default)]
pub struct Standing;
#[derive(Default)]
pub struct Walking;
#[derive(Default)]
pub struct Sprinting;
#[derive(Default)]
pub struct LegsDown;

#[derive(Default)]
pub struct Ready;
#[derive(Default)]
pub struct Firing;
#[derive(Default)]
pub struct Reloading;
#[derive(Default)]
pub struct WeaponDown;

#[derive(Default)]
pub struct Calm;
#[derive(Default)]
pub struct Alert;
#[derive(Default)]
pub struct Panicked;
#[derive(Default)]
pub struct MoodDown;

#[finny_fsm]
fn build(mut fsm: FsmBuilder<Machine, Context>) -> BuiltFsm {
    fsm.initial_states::<(Standing, Ready, Calm)>();

    fsm.state::<Standing>()
        .on_entry(|_state, cx| {
            cx.body.legs.enter(STANDING);
        })
        .on_exit(|_state, cx| {
            cx.body.legs.exit(STANDING);
        });
    fsm.state::<Standing>()
        .on_event::<Input>()
        .transition_to::<Walking>()
        .guard(|input, _cx, _states| input.stick != 0);
    fsm.state::<Standing>().on_event::<Input>().internal_transition().action(|_input, cx, _state| {
        cx.body.catch_breath();
    });
    fsm.state::<Standing>().on_event::<Fall>().transition_to::<LegsDown>().action(|_fall, cx, _from, _to| {
        cx.last_legs = STANDING;
    });
    fsm.state::<LegsDown>()
        .on_event::<Rise>()
        .transition_to::<Standing>()
        .guard(|_rise, cx, _states| cx.last_legs == STANDING);

    fsm.state::<Walking>()
        .on_entry(|_state, cx| {
            cx.body.legs.enter(WALKING);
        })
        .on_exit(|_state, cx| {
            cx.body.legs.exit(WALKING);
        });
    fsm.state::<Walking>()
        .on_event::<Input>()
        .transition_to::<Standing>()
        .guard(|input, _cx, _states| input.stick == 0);
    fsm.state::<Walking>()
        .on_event::<Input>()
        .transition_to::<Sprinting>()
        .guard(|input, cx, _states| cx.body.can_sprint(*input));
    fsm.state::<Walking>().on_event::<Input>().internal_transition().action(|input, cx, _state| {
        cx.body.walk(*input);
    });
    fsm.state::<Walking>().on_event::<Fall>().transition_to::<LegsDown>().action(|_fall, cx, _from, _to| {
        cx.last_legs = WALKING;
    });
    fsm.state::<LegsDown>()
        .on_event::<Rise>()
        .transition_to::<Walking>()
        .guard(|_rise, cx, _states| cx.last_legs == WALKING);

    fsm.state::<Sprinting>()
        .on_entry(|_state, cx| {
            cx.body.legs.enter(SPRINTING);
        })
        .on_exit(|_state, cx| {
            cx.body.legs.exit(SPRINTING);
        });
    fsm.state::<Sprinting>()
        .on_event::<Input>()
        .transition_to::<Walking>()
        .guard(|input, cx, _states| cx.body.must_slow_down(*input));
    fsm.state::<Sprinting>().on_event::<Input>().internal_transition().action(|input, cx, _state| {
        cx.body.sprint(*input);
    });
    fsm.state::<Sprinting>().on_event::<Hit>().transition_to::<Standing>();
    fsm.state::<Sprinting>().on_event::<Fall>().transition_to::<LegsDown>().action(|_fall, cx, _from, _to| {
        cx.last_legs = SPRINTING;
    });
    fsm.state::<LegsDown>()
        .on_event::<Rise>()
        .transition_to::<Sprinting>()
        .guard(|_rise, cx, _states| cx.last_legs == SPRINTING);

    fsm.state::<Ready>()
        .on_entry(|_state, cx| {
            cx.body.weapon.enter(READY);
        })
        .on_exit(|_state, cx| {
            cx.body.weapon.exit(READY);
        });
    fsm.state::<Ready>()
        .on_event::<Input>()
        .transition_to::<Reloading>()
        .guard(|_input, cx, _states| cx.body.ammo == 0);
    fsm.state::<Ready>().on_event::<Input>().transition_to::<Firing>().guard(|input, _cx, _states| input.trigger);
    fsm.state::<Ready>().on_event::<Input>().internal_transition().action(|_input, cx, _state| {
        cx.body.steady();
    });
    fsm.state::<Ready>().on_event::<Fall>().transition_to::<WeaponDown>().action(|_fall, cx, _from, _to| {
        cx.last_weapon = READY;
    });
    fsm.state::<WeaponDown>()
        .on_event::<Rise>()
        .transition_to::<Ready>()
        .guard(|_rise, cx, _states| cx.last_weapon == READY);

    fsm.state::<Firing>()
        .on_entry(|_state, cx| {
            cx.body.weapon.enter(FIRING);
        })
        .on_exit(|_state, cx| {
            cx.body.weapon.exit(FIRING);
        });
    fsm.state::<Firing>()
        .on_event::<Input>()
        .transition_to::<Ready>()
        .guard(|input, cx, _states| !input.trigger || cx.body.ammo == 0);
    fsm.state::<Firing>().on_event::<Input>().internal_transition().action(|_input, cx, _state| {
        cx.body.fire();
    });
    fsm.state::<Firing>().on_event::<Fall>().transition_to::<WeaponDown>().action(|_fall, cx, _from, _to| {
        cx.last_weapon = FIRING;
    });
    fsm.state::<WeaponDown>()
        .on_event::<Rise>()
        .transition_to::<Firing>()
        .guard(|_rise, cx, _states| cx.last_weapon == FIRING);

    fsm.state::<Reloading>()
        .on_entry(|_state, cx| {
            cx.body.weapon.enter(RELOADING);
        })
        .on_exit(|_state, cx| {
            cx.body.weapon.exit(RELOADING);
        });
    fsm.state::<Reloading>()
        .on_event::<Input>()
        .transition_to::<Ready>()
        .guard(|_input, cx, _states| cx.body.ammo == MAGAZINE);
    fsm.state::<Reloading>().on_event::<Input>().internal_transition().action(|_input, cx, _state| {
        cx.body.load();
    });
    fsm.state::<Reloading>().on_event::<Hit>().transition_to::<Ready>();
    fsm.state::<Reloading>().on_event::<Fall>().transition_to::<WeaponDown>().action(|_fall, cx, _from, _to| {
        cx.last_weapon = RELOADING;
    });
    fsm.state::<WeaponDown>()
        .on_event::<Rise>()
        .transition_to::<Reloading>()
        .guard(|_rise, cx, _states| cx.last_weapon == RELOADING);

    fsm.state::<Calm>()
        .on_entry(|_state, cx| {
            cx.body.mood.enter(CALM);
        })
        .on_exit(|_state, cx| {
            cx.body.mood.exit(CALM);
        });
    fsm.state::<Calm>()
        .on_event::<Input>()
        .transition_to::<Alert>()
        .guard(|input, _cx, _states| input.threat > ALARMING);
    fsm.state::<Calm>().on_event::<Input>().internal_transition().action(|_input, cx, _state| {
        cx.body.heal();
    });
    fsm.state::<Calm>().on_event::<Hit>().transition_to::<Alert>();
    fsm.state::<Calm>().on_event::<Fall>().transition_to::<MoodDown>().action(|_fall, cx, _from, _to| {
        cx.last_mood = CALM;
    });
    fsm.state::<MoodDown>().on_event::<Rise>().transition_to::<Calm>().guard(|_rise, cx, _states| cx.last_mood == CALM);

    fsm.state::<Alert>()
        .on_entry(|_state, cx| {
            cx.body.mood.enter(ALERT);
        })
        .on_exit(|_state, cx| {
            cx.body.mood.exit(ALERT);
        });
    fsm.state::<Alert>()
        .on_event::<Input>()
        .transition_to::<Panicked>()
        .guard(|_input, cx, _states| cx.body.fear > PANIC);
    fsm.state::<Alert>().on_event::<Input>().transition_to::<Calm>().guard(|_input, cx, _states| cx.body.fear == 0);
    fsm.state::<Alert>().on_event::<Input>().internal_transition().action(|input, cx, _state| {
        cx.body.watch(*input);
    });
    fsm.state::<Alert>().on_event::<Hit>().transition_to::<Panicked>();
    fsm.state::<Alert>().on_event::<Fall>().transition_to::<MoodDown>().action(|_fall, cx, _from, _to| {
        cx.last_mood = ALERT;
    });
    fsm.state::<MoodDown>()
        .on_event::<Rise>()
        .transition_to::<Alert>()
        .guard(|_rise, cx, _states| cx.last_mood == ALERT);

    fsm.state::<Panicked>()
        .on_entry(|_state, cx| {
            cx.body.mood.enter(PANICKED);
        })
        .on_exit(|_state, cx| {
            cx.body.mood.exit(PANICKED);
        });
    fsm.state::<Panicked>()
        .on_event::<Input>()
        .transition_to::<Alert>()
        .guard(|_input, cx, _states| cx.body.fear < PANIC / 2);
    fsm.state::<Panicked>().on_event::<Input>().internal_transition().action(|_input, cx, _state| {
        cx.body.cower();
    });
    fsm.state::<Panicked>().on_event::<Fall>().transition_to::<MoodDown>().action(|_fall, cx, _from, _to| {
        cx.last_mood = PANICKED;
    });
    fsm.state::<MoodDown>()
        .on_event::<Rise>()
        .transition_to::<Panicked>()
        .guard(|_rise, cx, _states| cx.last_mood == PANICKED);

    fsm.build()
}

// `dispatch` gives an error for an event that no region takes, which is no mistake here.
impl Soldiering for Soldier {
    fn spawn(body: Body) -> Self {
        let context = Context { body, last_legs: STANDING, last_weapon: READY, last_mood: CALM };
        let mut soldier = Machine::new_with(context, FsmEventQueueNull::new(), InspectNull::new(), FsmTimersNull)
            .expect("the states have defaults");
        soldier.start().expect("a new machine starts");
        soldier
    }

    #[inline]
    fn hit(&mut self, damage: u32) {
        if self.body.health > 0 {
            let _ = self.dispatch(Hit);
            if self.body.wound(damage) {
                let _ = self.dispatch(Fall);
            }
        }
    }

    #[inline]
    fn medic(&mut self) {
        if self.body.health == 0 {
            self.body.patch_up();
            let _ = self.dispatch(Rise);
        }
    }

    #[inline]
    fn tick(&mut self, input: Input) {
        if self.body.health > 0 {
            let _ = self.dispatch(input);
        }
    }

    fn body(&self) -> &Body {
        &self.body
    }
}
