//! Parameters of every kind with `where` clauses, each used by one state alone.

use std::marker::PhantomData;

use statekit::{State, Stateful};

#[derive(Stateful)]
pub struct Reader<'text, I, const N: usize = 2, K: reader::ReaderKind = ()>
where
    I: Iterator,
    I::Item: Copy,
{
    #[state]
    state: State<Self>,
    _parameters: PhantomData<(&'text str, I, K)>,
}

#[statekit::states(open)]
mod reader {
    use super::*;

    pub struct Quoting<'text>(pub &'text str);
    pub struct Buffering<const N: usize>(pub [u8; N]);
    pub struct Peeking<I>(pub I::Item)
    where
        I: Iterator;

    #[state(initial)]
    impl<'text, I, const N: usize, K> Idle for Reader<'text, I, N, K>
    where
        I: Iterator,
        I::Item: Copy,
    {
        pub fn pending(&self) -> usize {
            0
        }
    }

    #[state]
    impl<'text, I, const N: usize, K> Quoting for Reader<'text, I, N, K>
    where
        I: Iterator,
        I::Item: Copy,
    {
        fn pending(&self) -> usize {
            self.state.data::<Quoting<'text>>().0.len()
        }
    }

    #[state]
    impl<'text, I, const N: usize, K> Buffering for Reader<'text, I, N, K>
    where
        I: Iterator,
        I::Item: Copy,
    {
        fn pending(&self) -> usize {
            self.state.data::<Buffering<N>>().0.len()
        }
    }

    #[state]
    impl<'text, I, const N: usize, K> Peeking for Reader<'text, I, N, K>
    where
        I: Iterator,
        I::Item: Copy,
    {
        pub fn peek(&self) -> Option<I::Item> {
            Some(self.state.data::<Peeking<I>>().0)
        }
    }
}

pub struct Greedy;

#[statekit::states(extends = reader)]
mod greedy {
    use super::*;

    #[state]
    impl<'text, I, const N: usize> Buffering for Reader<'text, I, N, Greedy>
    where
        I: Iterator,
        I::Item: Copy,
    {
        fn pending(&self) -> usize {
            super.pending() * N
        }
    }
}

#[test]
fn an_open_class_takes_every_kind_of_parameter() {
    let text = String::from("quote");
    let mut reader = Reader::<std::str::Chars, 3, Greedy> { state: State::default(), _parameters: PhantomData };
    reader.goto(reader::Quoting(&text));
    assert_eq!((reader.pending(), reader.peek()), (5, None));
    reader.goto(reader::Buffering([0; 3]));
    assert_eq!(reader.pending(), 9);
    reader.goto(reader::Peeking('q'));
    assert_eq!(reader.peek(), Some('q'));
}

#[derive(Stateful)]
pub struct Hand<T: ?Sized> {
    #[state]
    state: State<Self>,
    _holds: PhantomData<T>,
}

#[statekit::states]
mod hand {
    use super::*;

    pub struct Holding<T: ?Sized>(pub Box<T>);

    #[state(initial)]
    impl<T: ?Sized> Empty for Hand<T> {}

    #[state]
    impl<T: ?Sized> Holding for Hand<T> {
        pub fn held(&self) -> Option<&T> {
            Some(&self.state.data::<Holding<T>>().0)
        }
    }
}

#[test]
fn a_parameter_may_be_unsized() {
    let mut hand = Hand::<str> { state: State::default(), _holds: PhantomData };
    hand.goto(hand::Holding("key".into()));
    assert_eq!(hand.held(), Some("key"));
}
