//! A stun, for any actor that lists it.

#[statekit::part]
pub mod stun {
    use crate::level::Cx;

    const SECONDS: f32 = 2.0;

    impl Self {
        fn stun(&mut self, cx: &mut Cx) {
            self.push_state(Stunned, cx);
        }
    }

    /// Whatever it was doing goes on afterwards.
    #[state(after(SECONDS, pop), ignores(stun))]
    impl Stunned for Self {
        fn enter(&mut self, cx: &mut Cx) {
            self.say("is stunned", cx);
        }
    }
}
