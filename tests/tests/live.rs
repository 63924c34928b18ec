//! The view of a live object, and `explain`.

use statekit::describe::StateInfo;
use statekit::live::{CannotEnter, Inspect, Outcome, View, explain, fields, goto_named};
use statekit::{Id, Machine, State, Stateful};

/// The names of the conditions that hold.
pub struct Facts<'a>(&'a [&'a str]);

impl Facts<'_> {
    fn has(&self, fact: &str) -> bool {
        self.0.contains(&fact)
    }
}

#[derive(Stateful, Default)]
pub struct Guard<K: guard::GuardKind = ()> {
    #[id]
    number: u32,
    #[state]
    state: State<Self>,
    kind: K,
}

#[statekit::states(open, context = Facts<'_>, stack = 1)]
pub mod guard {
    use super::*;

    #[derive(Debug, Default)]
    pub struct Awake(pub u8);
    #[derive(Default)]
    pub struct Stunned(pub u8);
    pub struct Carrying(pub u8);

    impl<K> Guard<K> {
        #[transition(to = Dead)]
        fn dies(&self, facts: &Facts<'_>) -> bool {
            facts.has("dies")
        }

        #[transition(push = Stunned)]
        #[switchable]
        fn is_hit(&self, facts: &Facts<'_>) -> bool {
            facts.has("is_hit")
        }

        pub fn brace(&mut self) {
            disable!(is_hit);
            start_timer!(blink, every = 3.0);
        }

        #[timer]
        fn blink(&mut self, _: &mut Facts<'_>) {}

        #[latent]
        async fn rest(&mut self, seconds: f32, _: f32, _: &mut Facts<'_>) {
            sleep(seconds).await; // in the parent
        }
    }

    #[state(abstract, default = Idle, history = shallow, after(5.0, Dead))]
    impl<K> Awake for Guard<K> {}

    #[state(initial, extends = Awake)]
    impl<K> Idle for Guard<K> {
        #[transition]
        fn picks(&self, facts: &Facts<'_>) -> Option<Id<Self>> {
            facts.has("picks").then(|| GuardState::Patrol.into())
        }
    }

    #[state(extends = Awake, after(2.0, Idle))]
    impl<K> Patrol for Guard<K> {}

    #[state]
    impl<K> Stunned for Guard<K> {
        #[transition(pop)]
        fn recovers(&self, facts: &Facts<'_>) -> bool {
            facts.has("recovers")
        }
    }

    #[state(uninterruptible, after(1.0, Awake))]
    impl<K> Dead for Guard<K> {}

    #[state]
    impl<K> Carrying for Guard<K> {}

    #[state(region, within = Awake, default = Sheathed)]
    impl<K> Weapon for Guard<K> {}

    #[state(extends = Weapon)]
    impl<K> Sheathed for Guard<K> {
        #[transition(to = Drawn)]
        fn draws(&self, facts: &Facts<'_>) -> bool {
            facts.has("draws")
        }
    }

    #[state(extends = Weapon, after(1.0, Sheathed))]
    impl<K> Drawn for Guard<K> {}
}

#[derive(Default)]
pub struct Captain;

#[statekit::states(extends = guard)]
pub mod captain {
    use super::*;

    #[state(ignores(dies), after(4.0, Idle))]
    impl Patrol for Guard<Captain> {
        #[label]
        async fn begin(&mut self, dt: f32, facts: &mut Facts<'_>) {
            next_update().await;
            self.rest(3.0, dt, facts).await; // in the subclass
        }
    }
}

#[derive(Stateful, Default, Debug)]
struct Cart {
    #[state]
    state: State<Self>,
}

#[statekit::states]
mod cart {
    use super::*;

    #[derive(Debug)]
    pub struct Loaded(#[allow(dead_code)] pub u8);

    #[state(initial)]
    impl Empty for Cart {}

    #[state]
    impl Loaded for Cart {}

    #[state(region, within = Loaded, default = Steady)]
    impl Load for Cart {}

    #[state(extends = Load)]
    impl Steady for Cart {}
}

fn explained<'a>(object: &(impl Inspect<Facts<'a>> + ?Sized), facts: &'a [&'a str]) -> Vec<String> {
    let mut lines = Vec::new();
    explain(object, &Facts(facts), |candidate| {
        let outcome = match candidate.outcome {
            Outcome::Counting { elapsed, length } => format!("{elapsed} of {length}"),
            Outcome::Skipped(reason) => reason.to_string(),
            other => format!("{other:?}"),
        };
        let to = candidate.to.map_or("?", |to| to.name());
        lines.push(format!("{} {} -> {to}: {outcome}", candidate.block, candidate.trigger));
    });
    lines
}

fn line_with(text: &str) -> u32 {
    (1..).zip(include_str!("live.rs").lines()).find(|(_, line)| line.ends_with(text)).unwrap().0
}

#[test]
fn a_view_shows_the_stack_regions_data_timers_and_code_through_dyn() {
    let (mut captain, facts) = (Guard::<Captain> { number: 317, ..Guard::default() }, &mut Facts(&[]));
    captain.start(facts);
    captain.goto(guard::GuardState::Patrol, facts);
    (0..3).for_each(|_| captain.update(0.5, facts));
    captain.push_state(guard::Stunned(1), facts);
    captain.brace();

    let object: Box<dyn guard::GuardClass + Send> = Box::new(captain);
    let view = View::of(&*object);
    assert_eq!((view.class().name(), view.state().name()), ("Captain", "Stunned"));
    assert_eq!(view.id().unwrap().to_string(), "317");
    let members: Vec<_> = view.members().collect();
    let names: Vec<_> = members.iter().map(|it| (it.state().name(), it.is_paused())).collect();
    assert_eq!(names, [("Stunned", false), ("Patrol", true), ("Sheathed", true)]);

    let data = |place: usize| members[place].data().map(|(state, data)| format!("{} {data:?}", state.name()));
    assert_eq!(data(0).collect::<Vec<_>>(), ["Stunned None"]);
    assert_eq!(data(1).next().unwrap(), "Awake Some(Awake(0))");
    let afters: Vec<_> = members[1].afters().map(|(state, elapsed)| (state.name(), elapsed)).collect();
    assert_eq!(afters, [("Awake", 1.5), ("Patrol", 1.5)]);

    let code: Vec<_> = members[1].code().map(|it| (it.script, it.number, it.elapsed, it.file, it.line)).collect();
    let (subclass, parent) = (line_with("; // in the subclass"), line_with("; // in the parent"));
    assert_eq!(code, [("begin", 2, None, file!(), subclass), ("rest", 1, Some(0.5), file!(), parent)]);
    assert_eq!(members[0].code().count(), 0);

    let timers: Vec<_> = view.timers().map(|it| (it.name, it.left, it.repeats)).collect();
    assert_eq!((timers, view.disabled().collect()), (vec![("blink", 3.0, true)], vec!["is_hit"]));
}

#[derive(Stateful, Default)]
struct Porter {
    #[state]
    state: State<Self>,
}

#[statekit::states]
mod porter {
    #[state(initial)]
    impl Waiting for super::Porter {
        #[event]
        pub fn knock(&mut self) {}

        #[latent]
        async fn answer(&mut self, _: f32) {
            called!(knock).await;
        }

        #[label]
        async fn begin(&mut self, dt: f32) {
            self.answer(dt).within(5.0).await;
        }
    }
}

#[test]
fn a_view_shows_the_limit_of_a_call_and_whether_an_event_has_come() {
    let code = |porter: &Porter| -> Vec<_> {
        let member = View::of(porter).members().next().unwrap();
        member.code().map(|it| (it.elapsed, it.event, it.is_called)).collect()
    };
    let mut porter = Porter::default();
    (0..3).for_each(|_| porter.update(1.0));
    assert_eq!(code(&porter), [(Some(2.0), None, false), (None, Some("knock"), false)]);
    porter.knock();
    assert_eq!(code(&porter)[1], (None, Some("knock"), true));
}

#[test]
fn a_view_shows_histories_and_an_object_with_no_id() {
    let (mut guard, facts) = (<Guard>::default(), &mut Facts(&[]));
    guard.goto(guard::GuardState::Patrol, facts);
    guard.goto(guard::Dead, facts);
    assert_eq!(View::of(&guard).histories().collect::<Vec<_>>(), [("Awake", "Patrol")]);

    let cart: &dyn Machine = &Cart::default();
    assert!(View::of(cart).id().is_none());
}

#[test]
fn an_object_shows_its_fields_if_it_is_debug() {
    let cart: &dyn Machine = &Cart::default();
    assert_eq!(format!("{:?}", fields(cart).unwrap()), "Cart { state: Empty }");
    assert!(fields(&<Guard>::default() as &dyn guard::GuardClass).is_none());
}

#[test]
fn a_condition_tells_where_it_is_written() {
    let mut sources = Vec::new();
    explain(&Guard::<Captain>::default(), &Facts(&[]), |candidate| sources.push(candidate.source));
    let first = line_with("fn dies(&self, facts: &Facts<'_>) -> bool {");
    assert_eq!((sources[0], sources[4]), (Some((file!(), first, first + 2)), None));
}

#[test]
fn explain_lists_candidates_in_the_order_of_update_and_takes_none() {
    let mut guard = <Guard>::default();
    guard.start(&mut Facts(&[]));
    guard.update(1.0, &mut Facts(&[]));
    assert_eq!(
        explained(&guard, &["picks", "draws"]),
        [
            "Guard when dies -> Dead: Fails",
            "Guard when is_hit -> Stunned: Fails",
            "Guard.Sheathed when draws -> Drawn: Holds",
            "Guard.Idle when picks -> Patrol: Holds",
            "Guard.Awake after 5.0 -> Dead: 1 of 5",
        ]
    );
    assert_eq!(guard.state.ids().map(|id| id.name()).collect::<Vec<_>>(), ["Idle", "Sheathed"]);
}

#[test]
fn explain_says_why_a_candidate_is_skipped() {
    let (mut guard, facts) = (<Guard>::default(), &mut Facts(&[]));
    guard.goto(guard::Dead, facts);
    assert_eq!(
        explained(&guard, &["dies", "is_hit"])[..2],
        ["Guard when dies -> Dead: already in `Dead`", "Guard when is_hit -> Stunned: `Dead` is uninterruptible"]
    );

    guard.goto(guard::Stunned(0), facts);
    assert_eq!(explained(&guard, &["recovers"])[2], "Guard.Stunned when recovers -> ?: no state is paused");
    guard.goto(guard::Idle, facts);
    guard.push_state(guard::Stunned(0), facts);
    assert_eq!(explained(&guard, &["recovers"])[2], "Guard.Stunned when recovers -> ?: Holds");

    guard.replace_state(guard::Carrying(0), facts);
    assert_eq!(explained(&guard, &["is_hit"])[1], "Guard when is_hit -> Stunned: the stack is full");
    guard.goto(guard::Idle, facts);
    guard.brace();
    assert_eq!(explained(&guard, &["is_hit"])[1], "Guard when is_hit -> Stunned: it is disabled");
}

#[test]
fn explain_follows_a_subclass() {
    let mut captain = Guard::<Captain>::default();
    captain.goto(guard::GuardState::Patrol, &mut Facts(&[]));
    let lines = explained(&captain as &dyn captain::CaptainClass, &["dies"]);
    assert_eq!(lines[0], "Guard when dies -> Dead: `Captain.Patrol` ignores it");
    assert_eq!(lines[3..], ["Captain.Patrol after 4.0 -> Idle: 0 of 4", "Guard.Awake after 5.0 -> Dead: 0 of 5"]);
}

#[test]
fn an_overdue_after_goes_before_what_would_starve_it() {
    let mut guard = <Guard>::default();
    guard.start(&mut Facts(&[]));
    guard.update(5.0, &mut Facts(&["picks"]));
    let overdue = "the `after` of `Awake` is overdue, and goes first";
    guard.goto(guard::Idle, &mut Facts(&[]));
    let lines = explained(&guard, &["picks", "draws"]);
    assert_eq!(lines[2], "Guard.Sheathed when draws -> Drawn: Holds");
    assert_eq!(lines[3], format!("Guard.Idle when picks -> Patrol: {overdue}"));
    assert_eq!(lines[4], "Guard.Awake after 5.0 -> Dead: Holds");
}

#[test]
fn an_object_moves_exactly_when_explain_says_that_something_holds() {
    const FACTS: [&str; 5] = ["dies", "is_hit", "picks", "recovers", "draws"];
    let (mut guard, mut seed, mut moves) = (<Guard>::default(), 1_u32, 0);
    guard.start(&mut Facts(&[]));
    for _ in 0..3000 {
        let mut draw = |limit| {
            seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            (seed >> 16) % limit
        };
        let facts: Vec<_> = FACTS.into_iter().filter(|&fact| draw(if fact == "dies" { 40 } else { 4 }) == 0).collect();
        let mut first = None;
        explain(&guard, &Facts(&facts), |it| first = first.or(matches!(it.outcome, Outcome::Holds).then_some(it)));

        let before: Vec<_> = guard.state.ids().collect();
        guard.update(0.0, &mut Facts(&facts));
        let after: Vec<_> = guard.state.ids().collect();
        assert_eq!(first.is_some(), before != after, "{before:?} became {after:?} with {facts:?}");
        let host_has_moved = |to: &StateInfo| to.name() == "Drawn" && before[0] != after[0];
        if let Some(to) = first.and_then(|it| it.to).filter(|to| !to.is_abstract() && !host_has_moved(to)) {
            assert!(after.iter().any(|id| id.name() == to.name()), "{before:?} became {after:?}, not {to:?}");
        }
        moves += u32::from(first.is_some());
        guard.update(draw(3) as f32, &mut Facts(&facts));
    }
    assert!(moves > 300);
}

#[test]
fn a_goto_by_name_is_refused_where_it_would_panic() {
    let (mut guard, facts) = (<Guard>::default(), &mut Facts(&[]));
    assert_eq!(goto_named(&mut guard, "Carrying", facts), Err(CannotEnter::NeedsData("Carrying")));
    assert!(goto_named(&mut guard, "Asleep", facts).unwrap_err().to_string().contains("has no state `Asleep`"));
    goto_named(&mut guard, "Dead", facts).unwrap();
    goto_named(&mut guard, "Drawn", facts).unwrap();
    assert_eq!(guard.state.ids().map(|id| id.name()).collect::<Vec<_>>(), ["Idle", "Drawn"]);

    let mut cart = Cart::default();
    assert_eq!(goto_named(&mut cart, "Steady", &mut ()), Err(CannotEnter::NeedsData("Steady")));
    cart.goto(cart::Loaded(1));
    assert!(cart.state.can_enter(cart::CartState::Steady));
}

#[derive(Stateful)]
struct Chest {
    #[state]
    state: State<Self>,
}

#[statekit::states(authored, stack = 1)]
mod chest {
    #[state(initial)]
    impl Shut for super::Chest {}

    #[state]
    impl Shaking for super::Chest {}
}

#[test]
fn a_member_names_its_authored_state() {
    use statekit::save::{Rules, StateTable};

    let table: StateTable<Chest, (), Rules<String, (), ()>> = toml::from_str("Dented.extends = 'Shut'").unwrap();
    let mut chest = Chest { state: State::new(table.target("Dented").unwrap()) };
    chest.push_state(chest::Shaking);
    assert!(View::of(&chest).members().map(|member| member.authored()).eq([None, Some("Dented")]));
}
