//! Random waits: the built-in ones, and calls of latent functions.

use super::plan::{Block, FUNCTIONS, Handler, Parameter, Type};
use super::writer::{Kind, Writer};

#[derive(Clone, Copy)]
enum Receiver {
    Current,
    Super,
    Global,
}

impl Writer<'_> {
    /// A wait whose value, if it has one, is dropped.
    pub fn any_wait(&mut self) -> String {
        let call = match self.rng.u8(..6) {
            0 | 1 => self.latent_call(|_| true).map(|(call, _)| call),
            2 | 3 => self.limited_call(|_| true),
            _ => None,
        };
        call.unwrap_or_else(|| self.built_in_wait())
    }

    /// `None` if nothing that this body may call gives the type.
    pub fn wait_for(&mut self, wanted: Type) -> Option<String> {
        if wanted == Type::Unit {
            return Some(self.wait_for_nothing());
        }
        if self.rng.u8(..3) == 0
            && let Some(call) = self.limited_call(|result| result.wrapped() == Some(wanted))
        {
            return Some(call);
        }
        let may_give_up = self.result().unwrapped().is_some();
        let fits = |result: Type| result == wanted || (may_give_up && result.unwrapped() == Some(wanted));
        let call = match self.rng.u8(..4) {
            0 if wanted == Type::Bool => None,
            0 | 1 => self.latent_call(fits),
            _ => self.latent_call(|result| fits(result) && result != wanted).or_else(|| self.latent_call(fits)),
        };
        let wait = match call {
            Some((call, result)) if result != wanted => return Some(call + "?"),
            Some((call, _)) => call,
            None if wanted == Type::Bool => self.within(),
            None => return None,
        };
        Some(if wanted == Type::Bool && self.rng.u8(..3) == 0 { format!("!{wait}") } else { wait })
    }

    pub fn wait_for_nothing(&mut self) -> String {
        self.latent_call(|result| result == Type::Unit).map_or_else(|| self.sleep(), |(call, _)| call)
    }

    pub fn wait_for_bool(&mut self) -> String {
        self.wait_for(Type::Bool).expect("any body can use `within`")
    }

    fn built_in_wait(&mut self) -> String {
        self.retire_fleeting();
        match self.rng.u8(..7) {
            6 => self.dialect.called(&mut self.rng, None),
            0 => self.dialect.either("next_update().await", "stage.next_update().await").into(),
            1 => self.dialect.until(&self.awaited_condition()),
            2 => self.within(),
            _ => self.sleep(),
        }
    }

    fn sleep(&mut self) -> String {
        self.retire_fleeting();
        self.dialect.sleep(&self.seconds())
    }

    fn within(&mut self) -> String {
        self.retire_fleeting();
        let seconds = self.seconds();
        if self.rng.u8(..3) == 0 {
            return self.dialect.called(&mut self.rng, Some(&seconds));
        }
        let condition = self.awaited_condition();
        self.dialect.either(
            format!("until({condition}).within({seconds}).await"),
            format!("stage.until_within(|| {condition}, || {seconds}).await"),
        )
    }

    fn awaited_condition(&mut self) -> String {
        let who = self.local(|kind| matches!(kind, Kind::Constant | Kind::Variable));
        let who = who.map_or_else(|| format!("\"{}\"", self.name()), |local| format!("&{local}.to_string()"));
        if self.rng.u8(..4) == 0 { self.call("flag") } else { format!("{}.probe.ask({who})", self.dialect.this()) }
    }

    fn may_call(&self, receiver: Receiver, function: usize) -> bool {
        let (is_own, is_later) = match self.version.handler {
            Handler::Label(_) => (false, true),
            Handler::Latent(own) => (function == own, function > own),
        };
        match receiver {
            Receiver::Current => is_later,
            Receiver::Super => (is_own || is_later) && self.plan.allows_super(self.version.block, function),
            Receiver::Global => (is_own || is_later) && !self.version.block.is_global(),
        }
    }

    fn latent_call(&mut self, fits: impl Fn(Type) -> bool) -> Option<(String, Type)> {
        self.begun_call(fits).map(|(call, result)| (call + ".await", result))
    }

    /// A call with `.unless`, `.within` or both.
    fn limited_call(&mut self, fits: impl Fn(Type) -> bool) -> Option<String> {
        let (call, _) = self.begun_call(fits)?;
        let form = self.rng.u8(..4);
        let condition = (form != 0).then(|| self.awaited_condition());
        let seconds = (form != 1).then(|| self.seconds());
        let unless = condition.as_ref().map(|condition| format!(".unless({condition})")).unwrap_or_default();
        let within = seconds.as_ref().map(|seconds| format!(".within({seconds})")).unwrap_or_default();
        let limits = if form == 2 { unless + &within } else { within + &unless };
        let condition = condition.unwrap_or_else(|| "false".into());
        let seconds = seconds.map_or_else(|| "None".into(), |seconds| format!("Some({seconds})"));
        Some(self.dialect.either(
            format!("{call}{limits}.await"),
            format!("stage.limited({call}, || {condition}, || {seconds}).await"),
        ))
    }

    /// A call with no `.await` yet.
    fn begun_call(&mut self, fits: impl Fn(Type) -> bool) -> Option<(String, Type)> {
        let receivers = [Receiver::Current, Receiver::Current, Receiver::Super, Receiver::Global];
        let calls = (0..FUNCTIONS.len()).flat_map(|function| receivers.map(|receiver| (receiver, function)));
        let calls =
            calls.filter(|&(receiver, function)| fits(FUNCTIONS[function].result) && self.may_call(receiver, function));
        let calls: Vec<_> = calls.collect();
        let (receiver, function) = self.rng.choice(calls)?;
        let function = &FUNCTIONS[function];
        let arguments: String = function.parameters.iter().map(|&parameter| self.argument(parameter) + ", ").collect();
        self.retire_fleeting();
        let (written, from) = match receiver {
            Receiver::Current => ("self", "FIRST_BLOCKS[state]".into()),
            Receiver::Super => ("super", (self.version.block.place() + 1).to_string()),
            Receiver::Global => ("global", Block::SubclassGlobal.place().to_string()),
        };
        let call = self.dialect.either(
            format!("{written}.{}({arguments}dt, cx)", function.name),
            format!("{}(stage, state, {from}, {arguments})", function.name),
        );
        Some((call, function.result))
    }

    fn argument(&mut self, parameter: Parameter) -> String {
        match parameter {
            Parameter::Number => self.quiet_number(),
            Parameter::Pause => self.seconds(),
            Parameter::Token => self.token(),
        }
    }
}
