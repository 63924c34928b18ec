//! Macros in scripts: the variables that they declare, and a `?` in their arguments.

macro_rules! bind {
    ($name:ident = $value:expr) => {
        let $name = $value;
    };
}

macro_rules! double {
    ($name:ident) => {
        $name *= 2
    };
}

macro_rules! consume {
    ($name:ident) => {
        drop($name)
    };
}

macro_rules! pair {
    ($key:ident : $value:expr) => {
        format!("{}={}", $key, $value)
    };
}

macro_rules! set {
    ($name:ident = $value:expr, $times:expr) => {
        $name = $value * $times
    };
}

mod own {
    macro_rules! sum { ($($term:expr),*) => { 0 $(+ $term)* }; }
    pub(super) use {sum as at, sum as file, sum as word_matches};
}

scripts! { self, _dt;
    a_name_in_input_that_is_not_rust_is_a_use ["", "k=1, {\"k\":2}"] {
        let key: String = "k".to_owned();
        next_update().await;
        self.log.say(pair!(key: 1));
        self.log.say(serde_json::json!({ key: 2 }));
    }
    an_argument_is_a_use_whatever_the_macro_is_called ["", "1", "2", "3", "0"] {
        let n: u8 = 0;
        for n in 1..2 { next_update().await; self.log.say(own::at!(0, n)); }
        for n in 2..3 { next_update().await; self.log.say(own::file!(n)); }
        for n in 3..4 { next_update().await; self.log.say(own::word_matches!(0, n)); }
        next_update().await;
        self.log.say(n);
    }
    an_assignment_beside_a_literal_is_a_use ["1", "", "6"] {
        let mut n: u8 = 1;
        self.log.say(n);
        next_update().await;
        set!(n = 2, 3);
        next_update().await;
        self.log.say(n);
    }
    an_inner_let_leaves_the_outer_local_alone ["7", "1"] {
        let x: i32 = 1;
        {
            bind!(x = 7);
            self.log.say(x);
            next_update().await;
        }
        self.log.say(x);
    }
    so_does_one_in_a_later_piece ["", "seven", "seven", "1"] {
        let x: i32 = 1;
        next_update().await;
        for _ in 0..2 {
            bind!(x = "seven");
            self.log.say(x);
            next_update().await;
        }
        self.log.say(x);
    }
    a_let_in_the_same_block_takes_the_place_of_the_local ["1", "0", "7"] {
        let x: i32 = 1;
        self.log.say(x);
        bind!(x = 7);
        next_update().await;
        {
            let x: i32 = 0;
            self.log.say(x);
            next_update().await;
        }
        self.log.say(x);
    }
    a_macro_that_declares_nothing_uses_the_outer_local ["", "2", "4, 4"] {
        let mut x: i32 = 1;
        for round in 0..2 {
            double!(x);
            bind!(_copy = round);
            next_update().await;
            self.log.say(x);
            assert!(round < 2);
        }
        self.log.say(x);
    }
    it_may_move_the_outer_local ["", "new"] {
        let mut word: String = "old".to_owned();
        {
            consume!(word);
            word = "new".to_owned();
            next_update().await;
            self.log.say(&word);
        }
    }
}

logged!(Packer);

#[statekit::states]
mod packer {
    use super::*;

    #[state(initial)]
    impl Packing for Packer {
        #[latent]
        async fn pack(&mut self, item: Option<u8>, count: Option<usize>, _: f32) -> Option<Vec<u8>> {
            Some(vec![item?; count?])
        }
        #[latent]
        async fn is_small(&mut self, item: Option<u8>, _: f32) -> Option<bool> {
            Some(matches!(item?, size @ 1.. if size < 5))
        }
        #[label]
        async fn begin(&mut self, dt: f32) {
            let full = self.pack(Some(1), Some(2), dt).await;
            self.log.say(format!("{full:?}"));
            let empty = self.pack(None, Some(2), dt).await;
            self.log.say(format!("{empty:?}"));
            let small = self.is_small(None, dt).await;
            self.log.say(format!("{small:?}"));
        }
    }
}

#[test]
fn a_question_mark_in_a_standard_macro_ends_the_latent_function() {
    let mut packer = Packer::default();
    assert_eq!(ticks!(packer, [1.0]), ["Some([1, 1]), None, None"]);
}
