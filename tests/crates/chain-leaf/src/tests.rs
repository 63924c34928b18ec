use game::guard::{self, GuardClass};
use game::pawn::{self, PawnClass};
use game::{Damage, Flag, Guard, Pawn, World};
use statekit::Stateful;

use crate::Captain;
use crate::captain::{self, CaptainClass, CaptainState};

type Leaf = Pawn<Guard<Captain>>;

fn crowd() -> [Box<dyn PawnClass>; 3] {
    [Box::new(<Pawn>::default()), Box::new(Pawn::<Guard>::default()), Box::new(Leaf::default().clone())]
}

#[test]
fn calls_reach_across_all_three_crates() {
    assert_eq!(crowd().map(|pawn| pawn.gait()), ["walk pawn", "walk guard pawn", "stride walk guard pawn"]);
    assert_eq!(crowd().map(|mut pawn| pawn.hurt(Damage(5))), [Damage(5), Damage(3), Damage(1)]);
}

#[test]
fn the_middle_crates_state_and_function_are_inherited() {
    let mut captain = Leaf::default();
    captain.goto(guard::Sheltered, &mut World::default());
    assert_eq!((captain.hurt(Damage(5)), captain.salute()), (Damage(0), "sir"));
    assert!(captain.state().is::<pawn::Resting>());
}

#[test]
fn labels_are_overridden_and_jumped_to_across_crates() {
    let stories = crowd().map(|mut pawn| {
        let mut world = World::default();
        (0..4).for_each(|_| pawn.update(1.0, &mut world));
        format!("{}: {}", pawn.state_name(), world.log.join(", "))
    });
    let expected = [
        "Walking: pawn sets out, pawn arrives",
        "Resting: pawn sets out, guard says sir, pawn retires",
        "Parading: pawn sets out, guard says at ease, captain took 1 step, guard says at ease",
    ];
    assert_eq!(stories, expected);
}

#[test]
fn latent_functions_timers_and_switches_work_across_crates() {
    let stories = crowd().map(|mut pawn| {
        let mut world = World::default();
        pawn.drill();
        (0..4).for_each(|_| pawn.update(1.0, &mut world));
        world.log.join(", ")
    });
    assert_eq!(stories, ["2 paces, 2 of 2, pant", "2 paces, pant, 3 paces, 5 of 2", "20 paces, 21 paces, 43 of 2"]);
}

#[test]
fn events_and_limits_work_across_crates() {
    let mut captain = Leaf::default();
    let mut world = World::default();
    captain.goto(CaptainState::Parading, &mut world);
    (0..3).for_each(|_| captain.update(1.0, &mut world));
    for event in [Leaf::whistle, Leaf::dismiss] {
        event(&mut captain);
        captain.update(1.0, &mut world);
    }
    assert_eq!(world.log, ["None", "Some(())", "fall out"]);
}

#[test]
fn the_roots_feature_decides_which_states_the_leaf_has() {
    let names: Vec<_> = CaptainState::ALL.iter().map(|id| id.name()).collect();
    let all = ["Swimming", "Walking", "Resting", "Sheltered", "Parading", "Soaked"];
    assert_eq!(names, all[usize::from(!cfg!(feature = "lakes"))..]);
}

#[cfg(feature = "lakes")]
#[test]
fn the_optional_state_works_in_the_leaf() {
    let (mut captain, world) = (Leaf::default(), &mut World::default());
    captain.goto(pawn::Swimming { depth: 3 }, world);
    assert_eq!(captain.gait(), "swim stride walk guard pawn");
    assert_eq!(captain.state().data::<pawn::Swimming>().depth, 3);
    captain.update(1.0, world);
    assert_eq!(captain.state().id(), CaptainState::Resting);
}

#[test]
fn a_root_class_works_with_a_renamed_statekit() {
    let mut flag = Flag::default();
    flag.update(1.0);
    assert_eq!(flag.state.name(), "Raised");
}

#[test]
fn the_roots_trait_is_cast_to_those_of_other_crates() {
    let salutes = crowd().map(|pawn| pawn.downcast_ref::<dyn GuardClass>().map(GuardClass::salute));
    assert_eq!(salutes, [None, Some("sir"), Some("at ease")]);

    let [_, mut guard, mut leaf] = crowd();
    assert!(guard.downcast_mut::<dyn CaptainClass>().is_none());
    leaf.downcast_mut::<dyn CaptainClass>().unwrap().goto(captain::Parading, &mut World::default());
    assert!(leaf.is::<pawn::Walking>() && leaf.state_name() == "Parading");
}

#[test]
fn a_part_of_another_crate_keeps_its_names_and_its_features() {
    let mut captain = Leaf::default();
    let mut world = World::default();
    captain.soak(Damage(4), &mut world);
    for _ in 0..2 {
        captain.update(2.0, &mut world);
    }
    let splash = if cfg!(feature = "lakes") { "splash 4 and swims" } else { "splash 4" };
    assert_eq!((captain.can_swim(), world.log), (cfg!(feature = "lakes"), vec![splash.into(), "3 drops".into()]));
}
