//! Objects in an authored state, after a patch to the table or to the class.

use statekit::save::{Rules, StateTable};

use crate::releases::{Release, reasons, release, restored, save_of};

macro_rules! doors {
    ($module:ident, $($more:tt)*) => {
        release!($module [authored] {} {
            #[derive(Default, serde::Serialize, serde::Deserialize)]
            pub struct Closed(pub u8);
            #[derive(serde::Serialize, serde::Deserialize)]
            pub struct Burning(pub u8);

            #[state(initial)]
            impl Closed for Npc {
                #[label] async fn begin(&mut self, _: f32) { self.say("click"); sleep(3.0).await; self.say("creak") }
            }
            #[state(abstract)] impl Burning for Npc {}
            #[state(extends = Burning)] impl Smoking for Npc {}
            #[state(extends = Burning)] impl Blazing for Npc {}
            $($more)*
        });
    };
}

doors!(first,);
doors!(
    promoted,
    #[state(extends = Closed)]
    impl Barred for Npc {}
);

type Table = StateTable<first::Npc, (), Rules<String, String, String>>;

fn table(text: &str) -> Result<Table, String> {
    toml::from_str(text).map_err(|error| error.to_string())
}

fn barred() -> first::Npc {
    let mut door = first::Npc::default();
    door.goto(table("Barred.extends = 'Closed'").unwrap().target("Barred").unwrap());
    door.state.data_mut::<first::Closed>().0 = 7;
    door.play(1);
    door
}

#[test]
fn one_that_has_become_a_compiled_state_is_loaded_as_that_with_its_data_and_its_wait() {
    let (mut door, report) = restored::<promoted::Npc>(&save_of(&barred())).unwrap();
    assert_eq!((door.state.name(), door.state.authored(), reasons(&report).len()), ("Barred", None, 0));
    assert_eq!((door.state.data::<promoted::Closed>().0, door.play(9)), (7, "creak".into()));
}

#[test]
fn a_rule_that_needs_the_data_of_its_new_base_is_passed_over() {
    let patched =
        table("Barred = { extends = 'Smoking', on.kick = [{ if = ['boots'], to = 'Blazing' }, { do = ['thud'] }] }");
    let rule = patched.as_ref().unwrap().rule(&barred(), &"kick".into(), |_| true).unwrap();
    assert!(rule.target().is_none() && rule.effects() == ["thud"]);
}

#[test]
fn a_heading_that_is_no_state_is_told_what_it_may_be_meant_as() {
    for (text, advice) in [
        ("'@cellar'.colour = 'red'", r#"goes under `"@cellar"."*"`"#),
        ("colour = 'red'", r#"goes under `"*"`"#),
        ("cellar.Closed = {}", r#"write `"@cellar"`"#),
        ("Jammed.Extend = 'Closed'", "write `extends` for `Extend`"),
    ] {
        let error = table(text).err().unwrap();
        assert!(error.contains(advice), "{error}");
    }
}
