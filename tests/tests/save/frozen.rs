//! The files `frozen/version-3*` and `frozen/shape.json`. Players and games have such files, so never write them again.

use statekit::save::SaveGame;

use crate::classes::{file_text, read_bytes};
use crate::releases::{Release, reasons, release, restored, save_of};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/save/frozen");

release!(shipped [stack = 1] { #[saved] pub reach: f32 } {
    #[derive(Default, serde::Serialize, serde::Deserialize)]
    pub struct Quest(pub Option<u8>);

    impl Npc {
        #[timer] #[switchable] pub fn tip(&mut self) {}
        #[event] pub fn knock(&mut self) {}
        #[latent] async fn listen(&mut self, patience: f32, _: f32) { called!(knock).within(patience).await; }
    }
    #[state(initial, after(60.0, Quest))]
    impl Quest for Npc {
        #[label]
        async fn begin(&mut self, dt: f32) {
            start_timer!(tip, every = 7.0);
            disable!(tip);
            let prize: u8 = 4;
            let prize: String = format!("{prize} coins");
            for round in 0..3 {
                if self.is_angry { until(self.said.is_empty()).await } else { next_update().await }
                self.listen(5.0, dt).within(9.0).await;
                self.say(format!("{round}: {prize}"));
            }
        }
    }
    #[state] impl Stunned for Npc {}
    #[state(region, default = Calm)] impl Mood for Npc {}
    #[state(extends = Mood)] impl Calm for Npc {}
});

fn played() -> shipped::Npc {
    let mut npc = shipped::Npc::default();
    npc.reach = f32::INFINITY;
    npc.play(4);
    npc.knock();
    npc.push_state(shipped::Stunned);
    npc
}

#[test]
fn version_3_is_written_and_read_as_it_always_was() {
    let mut save = save_of(&played());
    save.mark_gone("town", 7);
    let [file, embedded, bytes] =
        [".json", "-embedded.json", ".postcard"].map(|end| std::fs::read(format!("{FOLDER}/version-3{end}")).unwrap());
    assert_eq!(file_text(&save).as_bytes(), file);
    assert_eq!(serde_json::to_vec_pretty(&save).unwrap(), embedded.trim_ascii_end());
    assert_eq!(postcard::to_allocvec(&save).unwrap(), bytes);

    let copies: [SaveGame; 3] =
        [read_bytes(file).unwrap(), serde_json::from_slice(&embedded).unwrap(), postcard::from_bytes(&bytes).unwrap()];
    for copy in copies {
        let (mut npc, report) = restored::<shipped::Npc>(&copy).unwrap();
        assert!(copy.is_gone("town", 7) && reasons(&report).is_empty() && npc.reach == f32::INFINITY);
        assert_eq!(save_of(&npc), save_of(&played()));
        npc.pop_state();
        assert_eq!(npc.play(1), "0: 4 coins");
    }
}

#[test]
fn a_shape_is_read_as_it_always_was() {
    assert_eq!(shipped::Npc::shape().check(format!("{FOLDER}/shape.json")), Ok(()));
}
