//! A function may have any signature.

use std::fmt::Display;
use std::num::ParseIntError;

logged!(Shelf, items: Vec<String>);

pub struct Point {
    x: i32,
    y: i32,
}

#[statekit::states]
mod shelf {
    use super::*;

    pub const CAPACITY: usize = 3;

    pub fn free_function() -> usize {
        CAPACITY
    }

    impl Display for Shelf {
        fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
            write!(f, "{} shelf", self.state.name())
        }
    }

    impl Point {
        pub fn sum(&self) -> i32 {
            self.x + self.y
        }
    }

    impl Shelf {
        pub const WIDTH: u8 = 9;

        pub fn with(items: &[&str]) -> Self {
            Self { items: items.iter().map(ToString::to_string).collect(), ..Self::default() }
        }
        pub fn into_items(self) -> Vec<String> {
            self.items
        }
        pub fn pick(&self) -> Option<&str> {
            self.items.first().map(String::as_str)
        }
        pub fn pick_mut(&mut self) -> &mut String {
            &mut self.items[0]
        }
        pub fn choose<'a>(&self, left: &'a str, _right: &'a str) -> &'a str {
            left
        }
        pub fn or<'a>(&'a self, fallback: &'a str) -> &'a str {
            self.pick().unwrap_or(fallback)
        }
        pub fn show<T>(&self, value: T) -> String
        where
            T: Display,
        {
            format!("<{value}")
        }
        pub fn size_of<T, const N: usize>(&self) -> usize {
            size_of::<T>() * N
        }
        pub fn visit(&self, mut visitor: impl FnMut(&str)) {
            self.items.iter().for_each(|item| visitor(item));
        }
        pub fn mixed<T: Default>(&self, _: impl Display) -> Vec<T> {
            vec![T::default()]
        }
        pub fn patterns(&self, (a, b): (i32, i32), Point { x, .. }: Point, [c, _]: [i32; 2], &d: &i32) -> i32 {
            a + b + x + c + d
        }
        pub fn parse(&mut self, text: &str) -> Result<i32, ParseIntError> {
            Ok(text.parse::<i32>()? + 1)
        }
        pub fn all(&self) -> impl Iterator<Item = &str> {
            self.items.iter().map(String::as_str)
        }
        pub fn boxed(&self) -> Box<dyn Iterator<Item = &String> + '_> {
            Box::new(self.items.iter())
        }
        pub fn chain(&mut self, item: &str) -> &mut Self {
            self.items.push(item.into());
            self
        }
        pub fn swap_with(&mut self, other: &mut Self) {
            std::mem::swap(&mut self.items, &mut other.items);
        }
        pub fn give_up(&self) -> ! {
            panic!("forwards")
        }
    }

    #[state(initial)]
    impl Forwards for Shelf {}

    #[state]
    impl Backwards for Shelf {
        pub fn pick(&self) -> Option<&str> {
            self.items.last().map(String::as_str)
        }
        fn pick_mut(&mut self) -> &mut String {
            self.items.last_mut().unwrap()
        }
        fn choose<'b>(&self, _: &'b str, right: &'b str) -> &'b str {
            right
        }
        fn show<U: Display>(&self, shown: U) -> String {
            global.show(shown) + ">"
        }
        fn size_of<T, const N: usize>(&self) -> usize {
            global.size_of::<T, N>() + 1
        }
        fn visit(&self, mut visitor: impl FnMut(&str)) {
            self.items.iter().rev().for_each(|item| visitor(item));
        }
        fn mixed<T: Default>(&self, _: impl Display) -> Vec<T> {
            Vec::new()
        }
        fn patterns(&self, pair: (i32, i32), Point { y: mut total, .. }: Point, _: [i32; 2], _: &i32) -> i32 {
            total *= pair.1;
            total
        }
        fn parse(&mut self, text: &str) -> Result<i32, ParseIntError> {
            Ok(-global.parse(text)?)
        }
        fn boxed(&self) -> Box<dyn Iterator<Item = &String> + '_> {
            Box::new(self.items.iter().rev())
        }
        fn chain(&mut self, item: &str) -> &mut Self {
            self.items.insert(0, item.into());
            self
        }
        fn swap_with(&mut self, other: &mut Self) {
            other.goto(Backwards);
            self.log.say("refused");
        }
        fn give_up(&self) -> ! {
            panic!("backwards")
        }
    }
}

fn both() -> [Shelf; 2] {
    let mut shelves = [Shelf::with(&["a", "b"]), Shelf::with(&["a", "b"])];
    shelves[1].goto(shelf::Backwards);
    shelves
}

#[test]
fn results_borrow_from_self_or_from_arguments() {
    assert_eq!(both().each_ref().map(Shelf::pick), [Some("a"), Some("b")]);
    assert_eq!(both().each_ref().map(|shelf| shelf.or("none")), ["a", "b"]);
    assert_eq!(both().map(|shelf| shelf.choose("left", "right")), ["left", "right"]);
    assert_eq!(both().map(|shelf| shelf.boxed().cloned().collect::<String>()), ["ab", "ba"]);
    let changed = both().map(|mut shelf| {
        shelf.pick_mut().push('!');
        shelf.chain("c").chain("d");
        shelf.into_items().concat()
    });
    assert_eq!(changed, ["a!bcd", "dcab!"]);
}

#[test]
fn generic_functions_dispatch_with_their_parameters() {
    assert_eq!(both().map(|shelf| shelf.show(7)), ["<7", "<7>"]);
    assert_eq!(both().map(|shelf| shelf.size_of::<u16, 3>()), [6, 7]);
    assert_eq!(both().map(|shelf| shelf.mixed::<u8>("x").len()), [1, 0]);
    let visited = both().map(|shelf| {
        shelf.visit(|item| shelf.log.say(item));
        shelf.log.take()
    });
    assert_eq!(visited, ["a, b", "b, a"]);
}

#[test]
fn each_version_has_its_own_patterns() {
    assert_eq!(both().map(|shelf| shelf.patterns((1, 2), Point { x: 10, y: 20 }, [100, 200], &1000)), [1113, 40]);
}

#[test]
fn errors_and_divergence_pass_through() {
    assert_eq!(both().map(|mut shelf| shelf.parse("4")), [Ok(5), Ok(-5)]);
    assert_eq!(both().map(|mut shelf| shelf.parse("four").is_err()), [true, true]);
    assert_eq!(both().map(|shelf| crate::support::panic_message(|| shelf.give_up())), ["forwards", "backwards"]);
}

#[test]
fn a_single_version_may_return_impl_trait() {
    assert_eq!(both().map(|shelf| shelf.all().collect::<String>()), ["ab", "ab"]);
}

#[test]
fn a_handler_may_move_another_object() {
    let [mut forwards, mut backwards] = both();
    backwards.swap_with(&mut forwards);
    assert_eq!((forwards.state.name(), backwards.log.take().as_str()), ("Backwards", "refused"));
}

#[test]
fn other_items_pass_through() {
    assert_eq!((shelf::free_function(), Shelf::WIDTH, Point { x: 1, y: 2 }.sum()), (3, 9, 3));
    assert_eq!(both().map(|shelf| shelf.to_string()), ["Forwards shelf", "Backwards shelf"]);
}

mod looser_overrides {
    use std::fmt::Debug;

    use statekit::{State, Stateful};

    #[derive(Stateful, Default)]
    pub struct Sign<T: Default, K: sign::SignKind = ()> {
        #[state]
        state: State<Self>,
        text: T,
        kind: K,
    }

    #[statekit::states(open)]
    mod sign {
        use super::*;

        impl<T: Default, K> Sign<T, K> {
            pub fn show<U: Copy + Debug>(&self, _it: U, _other: Option<&Self>) -> String {
                String::new()
            }
            pub fn word(&self, _default: &'static str) -> &str {
                "global"
            }
            pub fn text<'a>(&'a self, _or: &'a T) -> &'a T {
                &self.text
            }
            #[track_caller]
            pub fn line<U: Copy>(&self, _it: U) -> u32 {
                0
            }
        }

        #[state(initial)]
        impl<T: Default, K> Lit for Sign<T, K> {
            fn show<V>(&self, it: V, _: Option<&Self>) -> String
            where
                V: Debug,
            {
                format!("{it:?}")
            }
            fn word(&self, _: &str) -> &'static str {
                "lit"
            }
            fn text<'b, 'c: 'b>(&'b self, or: &'c T) -> &'b T {
                or
            }
            #[track_caller]
            fn line<U>(&self, _: U) -> u32 {
                std::panic::Location::caller().line()
            }
        }
    }

    #[test]
    fn an_override_may_ask_for_less_and_give_more() {
        let sign = Sign::<u8>::default();
        assert_eq!((sign.show(1, None).as_str(), sign.word(""), sign.text(&7)), ("1", "lit", &7));
        assert_eq!(sign.line(()), line!());
    }
}
