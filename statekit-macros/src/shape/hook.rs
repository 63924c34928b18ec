//! The one table of hooks.

use super::index::FunctionId;

/// Hooks are the first functions of every class, in the order of [`Hook::ALL`].
#[derive(PartialEq, Debug)]
pub struct Hook {
    pub name: &'static str,
    pub place: Place,
    /// What a version may take between `self` and the context.
    pub params: &'static [HookParam],
    /// Whether its name is a hook's only in a class with a stack.
    pub needs_stack: bool,
    pub runs_in_transitions: bool,
    /// Whether it runs while no other transition may be made.
    pub is_locked: bool,
    /// The method of the runtime's `Hooks` that runs it.
    pub dispatch: &'static str,
    /// What that takes between the object and the context.
    pub dispatch_params: &'static [HookParam],
    /// The method of the runtime's `Hooks` that serves its `super` and `global` calls.
    pub inherited: &'static str,
}

/// The blocks that may have a version.
#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Place {
    Any,
    /// A state's. The states that extend it do not inherit it.
    Family,
    Global,
}

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum HookParam {
    /// The state that is left, which at `start` is none.
    Origin,
    From,
    To,
    Dt,
}

impl HookParam {
    /// Its name in generated code.
    pub fn name(self) -> &'static str {
        match self {
            Self::Origin => "origin",
            Self::From => "from",
            Self::To => "to",
            Self::Dt => "dt",
        }
    }

    /// As a message shows it.
    pub fn written(self) -> &'static str {
        match self {
            Self::Origin => "from: Option<Id<Self>>",
            Self::From => "from: Id<Self>",
            Self::To => "to: Id<Self>",
            Self::Dt => "dt: f32",
        }
    }
}

impl Hook {
    pub const ENTER: Self = Self {
        name: "enter",
        place: Place::Any,
        params: &[HookParam::Origin],
        needs_stack: false,
        runs_in_transitions: true,
        is_locked: false,
        dispatch: "dispatch_enter",
        dispatch_params: &[HookParam::Origin, HookParam::To],
        inherited: "inherited_enter",
    };
    pub const EXIT: Self = Self {
        name: "exit",
        params: &[HookParam::To],
        dispatch: "dispatch_exit",
        dispatch_params: &[HookParam::From, HookParam::To],
        inherited: "inherited_exit",
        ..Self::ENTER
    };
    pub const UPDATE: Self = Self {
        name: "update",
        place: Place::Any,
        params: &[HookParam::Dt],
        needs_stack: false,
        runs_in_transitions: false,
        is_locked: false,
        dispatch: "dispatch_update",
        dispatch_params: &[HookParam::To, HookParam::Dt],
        inherited: "inherited_update",
    };
    pub const ENTER_FAMILY: Self = Self {
        name: "enter_family",
        place: Place::Family,
        params: &[],
        needs_stack: false,
        runs_in_transitions: true,
        is_locked: true,
        dispatch: "dispatch_enter_families",
        dispatch_params: &[HookParam::To],
        inherited: "inherited_family",
    };
    pub const EXIT_FAMILY: Self = Self {
        name: "exit_family",
        dispatch: "dispatch_exit_families",
        dispatch_params: &[HookParam::From],
        ..Self::ENTER_FAMILY
    };
    pub const CHANGED: Self = Self {
        name: "changed",
        place: Place::Global,
        params: &[HookParam::From, HookParam::To],
        dispatch: "dispatch_changed",
        dispatch_params: &[HookParam::From, HookParam::To],
        inherited: "inherited_changed",
        ..Self::ENTER_FAMILY
    };
    pub const PAUSE: Self = Self {
        name: "pause",
        needs_stack: true,
        dispatch: "dispatch_pause",
        inherited: "inherited_pause",
        ..Self::EXIT
    };
    pub const RESUME: Self = Self {
        name: "resume",
        params: &[HookParam::From],
        dispatch: "dispatch_resume",
        inherited: "inherited_resume",
        ..Self::PAUSE
    };

    pub const ALL: &[Self] = &[
        Self::ENTER,
        Self::EXIT,
        Self::UPDATE,
        Self::ENTER_FAMILY,
        Self::EXIT_FAMILY,
        Self::CHANGED,
        Self::PAUSE,
        Self::RESUME,
    ];

    pub fn of(function: FunctionId) -> Option<&'static Self> {
        Self::ALL.get(function.0)
    }

    pub fn is_of_family(&self) -> bool {
        self.place == Place::Family
    }

    pub fn function(&self) -> FunctionId {
        FunctionId(Self::ALL.iter().take_while(|hook| hook.name != self.name).count())
    }
}
