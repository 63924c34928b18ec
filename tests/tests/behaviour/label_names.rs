//! Names in a script resolve as Rust resolves them, and valid Rust compiles there.

const LIMIT: u8 = 9;

fn depth() -> u8 {
    4
}

struct Pair {
    left: u8,
}

scripts! { self, _dt;
    shadowing ["1", "2, 3"] {
        let n = 1;
        self.log.say(n);
        next_update().await;
        let n = 2;
        self.log.say(n);
        let n = n + 1;
        self.log.say(n);
    }
    a_shadow_ends_with_its_block ["inner", "1"] {
        let n: u8 = 1;
        {
            let n = "inner";
            self.log.say(n);
            next_update().await;
        }
        self.log.say(n);
    }
    two_lasting_locals_of_one_name ["", "two, 1"] {
        let n: u8 = 1;
        {
            let n: String = "two".into();
            next_update().await;
            self.log.say(n);
        }
        self.log.say(n);
    }
    a_local_hides_a_function_only_in_its_scope ["1", "4"] {
        {
            let depth = 1;
            self.log.say(depth);
        }
        next_update().await;
        self.log.say(depth());
    }
    let_chains ["0", "6"] {
        let n = 0;
        self.log.say(n);
        next_update().await;
        if let Some(n) = depth().checked_add(1) && let Some(n) = n.checked_add(1) && n > 0 {
            self.log.say(n);
        }
    }
    closures_of_every_form ["0", "1, 2, 3, 4"] {
        let n = 0;
        self.log.say(n);
        next_update().await;
        let (typed, by_pattern) = (|n: u8| -> u8 { n }, |&mut (n, _): &mut (u8, u8)| n);
        let (moved, bound) = (move |Pair { left: n }| n, for_any(|n| n));
        self.log.say(typed(1));
        self.log.say(by_pattern(&mut (2, 0)));
        self.log.say(moved(Pair { left: 3 }));
        self.log.say(bound(&4));
    }
    nested_functions ["2", "6"] {
        let n = 1;
        self.log.say(twice(n));
        next_update().await;
        fn twice(n: impl Into<u8>) -> u8 { n.into() * 2 }
        self.log.say(twice(3));
    }
    items_of_inner_blocks ["1", "1, 9"] {
        {
            const LIMIT: u8 = 1;
            self.log.say(LIMIT);
            next_update().await;
            self.log.say(LIMIT);
        }
        self.log.say(LIMIT);
    }
    a_macro_of_the_label ["5", "6"] {
        let mut n: u8 = 5;
        macro_rules! show { () => { self.log.say(n) }; }
        show!();
        next_update().await;
        n += 1;
        show!();
    }
    a_name_in_a_format_string_is_a_use ["", "  7"] {
        let (n, width): (u8, usize) = (7, 3);
        next_update().await;
        self.log.say(format!("{n:width$}"));
    }
    a_field_is_no_use_of_a_local ["1", "2"] {
        let left = 1;
        self.log.say(left);
        next_update().await;
        self.log.say(Pair { left: 2 }.left);
    }
    any_expression_in_an_if_head ["", "yes"] {
        if match depth() { 4 => &raw const self.log, _ => std::ptr::null() } as *const u8 as usize > const { 0 } {
            next_update().await;
            self.log.say("yes");
        }
    }
    lint_attributes_on_statements ["", "1"] {
        #[allow(unused_mut)]
        let mut n: u8 = 1;
        #[deny(unused_variables)]
        next_update().await;
        #[allow(unused_variables)]
        if n == 1 {
            let spare = 0;
            self.log.say(n);
            next_update().await;
        }
    }
    awaits_of_an_inner_future_are_its_own ["", "1, 2, 3"] {
        let _unused = async { std::future::ready(0).await };
        next_update().await;
        let with_braces = async move |first: u8, second: u8| -> u8 { std::future::ready(first + second).await };
        let without = async |n: u8| std::future::ready(n).await;
        self.log.say(finished(async { std::future::ready(1).await }));
        self.log.say(finished(with_braces(1, 1)));
        self.log.say(finished(without(3)));
    }
    a_wait_in_the_else_of_a_let ["5", "gone"] {
        let Some(found) = depth().checked_add(1) else {
            next_update().await;
            give_in()
        };
        self.log.say(found);
        let Some(_) = depth().checked_sub(5) else {
            next_update().await;
            self.log.say("gone");
            return;
        };
    }
    branches_that_have_a_value ["", "5"] {
        let n: u8 = if depth() == 4 {
            next_update().await;
            5
        } else {
            6
        };
        self.log.say(n);
    }
}

fn give_in() -> ! {
    panic!("it is never called")
}

fn finished<T>(future: impl Future<Output = T>) -> T {
    let mut context = std::task::Context::from_waker(std::task::Waker::noop());
    let std::task::Poll::Ready(value) = std::pin::pin!(future).poll(&mut context) else { panic!("it never waits") };
    value
}

fn for_any(closure: impl Fn(&u8) -> &u8) -> impl Fn(&u8) -> &u8 {
    closure
}
