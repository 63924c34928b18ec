//! Types that are chosen at run time, and built from what serde really derives.
//!
//! `Deserialize` takes no arguments, so the thread holds the type that is being read.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use proptest::collection::{btree_map, vec};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::strategy::LazyJust;
use proptest::{num, option};
use serde::{Deserialize, Deserializer, Serialize};

/// One of the variants of [`Data`], and the types that it holds.
#[derive(Debug, Clone)]
pub struct Type {
    pub kind: Kind,
    pub parts: Rc<[Type]>,
}

thread_local! {
    static READING: RefCell<Option<Type>> = const { RefCell::new(None) };
}

impl Type {
    pub fn has(&self, kind: Kind) -> bool {
        self.kind == kind || self.parts.iter().any(|part| part.has(kind))
    }

    /// Makes [`Data`] this type during `read`.
    pub fn reading<T>(&self, read: impl FnOnce() -> T) -> T {
        let outer = READING.replace(Some(self.clone()));
        let value = read();
        READING.set(outer);
        value
    }
}

/// A value of the type's part number `N`.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(transparent)]
pub struct Part<const N: usize>(pub Box<Data>);

impl<'de, const N: usize> Deserialize<'de> for Part<N> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let part = READING.with_borrow(|outer| outer.as_ref().unwrap().parts[N].clone());
        part.reading(|| Deserialize::deserialize(deserializer)).map(Self)
    }
}

pub fn part<const N: usize>(ty: &Type) -> BoxedStrategy<Part<N>> {
    value(&ty.parts[N]).prop_map(|data| Part(data.into())).boxed()
}

macro_rules! derived {
    ($($item:item)*) => { $(#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)] $item)* };
}

derived! {
    pub struct Marker;
    pub struct Newtype<T>(pub T);
    pub struct Pair(Part<0>, Part<1>);
    pub struct Record { a: Part<0>, #[serde(default, skip_serializing_if = "Option::is_none")] b: Option<Part<1>> }
    pub enum External {
        Unit, None, Null, True, Some(u8), Bare(), Empty {},
        Newtype(Part<0>), Tuple(Part<0>, Part<1>), Struct { a: Part<0> },
    }
    #[serde(tag = "kind")]
    pub enum Internal { Unit, One { a: Part<0> }, Two { a: Part<0>, b: Part<1> } }
    #[serde(tag = "t", content = "c")]
    pub enum Adjacent { Unit, Newtype(Part<0>), Tuple(Part<0>, Part<1>), Struct { a: Part<1> } }
    #[serde(untagged)]
    pub enum Untagged { Number(u8), Numbers(Vec<u8>), A { a: Part<0> }, B { b: Part<1> } }
    pub struct Flattened { own: Part<0>, #[serde(flatten)] rest: Record }
    #[derive(Eq, PartialOrd, Ord)]
    pub enum Key { None, Gold, Null }
}

macro_rules! kinds {
    ($ty:ident: $($Kind:ident($Held:ty) = $values:expr,)*) => {
        #[derive(Debug, Clone, Copy, PartialEq)]
        pub enum Kind { $($Kind,)* }

        const KINDS: &[Kind] = &[$(Kind::$Kind),*];

        #[derive(Debug, Clone, PartialEq, Serialize)]
        #[serde(untagged)]
        pub enum Data { $($Kind($Held),)* }

        impl<'de> Deserialize<'de> for Data {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                match READING.with_borrow(|ty| ty.as_ref().unwrap().kind) {
                    $(Kind::$Kind => Deserialize::deserialize(deserializer).map(Self::$Kind),)*
                }
            }
        }

        pub fn value($ty: &Type) -> BoxedStrategy<Data> {
            match $ty.kind { $(Kind::$Kind => $values.prop_map(Data::$Kind).boxed(),)* }
        }
    };
}

/// Words that some format takes for something else, and the names of the types above.
fn text() -> impl Strategy<Value = String> {
    select(&["", "a", "1", "1.10", "true", "null", "None", "~", "é\n\"", "Newtype", "Record", "Marker"][..])
        .prop_map_into()
}

fn json() -> impl Strategy<Value = serde_json::Value> {
    let texts = ["1", "[1]", "[[]]", "[[1], 2.5]", r#""a""#, r#"{"Newtype": 1}"#, r#"{"a": {"b": [true]}}"#];
    select(texts.to_vec()).prop_map(|text| serde_json::from_str(text).unwrap())
}

const LEAVES: usize = 10;

kinds! { ty:
    Bool(bool) = any::<bool>(),
    Byte(u8) = any::<u8>(),
    Signed(i64) = any::<i64>(),
    Single(f32) = prop_oneof![num::f32::NORMAL, Just(3.0)],
    Double(f64) = num::f64::NORMAL,
    Char(char) = select(&['a', '1', '\'', 'é'][..]),
    Text(String) = text(),
    Unit(()) = Just(()),
    Marker(Marker) = Just(Marker),
    Dynamic(serde_json::Value) = json(),
    Optional(Option<Part<0>>) = option::of(part(ty)),
    List(Vec<Part<0>>) = vec(part(ty), 0..3),
    Lone((Part<0>,)) = (part(ty),),
    Tuple((Part<0>, Part<1>)) = (part(ty), part(ty)),
    Newtype(Newtype<Part<0>>) = part(ty).prop_map(Newtype),
    Pair(Pair) = (part(ty), part(ty)).prop_map(|(a, b)| Pair(a, b)),
    Record(Record) = record(ty),
    ByText(BTreeMap<String, Part<0>>) = btree_map(text(), part(ty), 0..3),
    ByNumber(BTreeMap<i8, Part<0>>) = btree_map(any::<i8>(), part(ty), 0..3),
    ByVariant(BTreeMap<Key, Part<0>>) = btree_map(select(&[Key::None, Key::Gold, Key::Null][..]), part(ty), 0..3),
    Flattened(Flattened) = (part(ty), record(ty)).prop_map(|(own, rest)| Flattened { own, rest }),
    External(External) = prop_oneof![
        select(vec![External::Unit, External::None, External::Null, External::True]),
        select(vec![External::Some(1), External::Bare(), External::Empty {}]),
        part(ty).prop_map(External::Newtype),
        (part(ty), part(ty)).prop_map(|(a, b)| External::Tuple(a, b)),
        part(ty).prop_map(|a| External::Struct { a }),
    ],
    Internal(Internal) = prop_oneof![
        LazyJust::new(|| Internal::Unit),
        part(ty).prop_map(|a| Internal::One { a }),
        (part(ty), part(ty)).prop_map(|(a, b)| Internal::Two { a, b }),
    ],
    Adjacent(Adjacent) = prop_oneof![
        LazyJust::new(|| Adjacent::Unit),
        part(ty).prop_map(Adjacent::Newtype),
        (part(ty), part(ty)).prop_map(|(a, b)| Adjacent::Tuple(a, b)),
        part(ty).prop_map(|a| Adjacent::Struct { a }),
    ],
    Untagged(Untagged) = prop_oneof![
        any::<u8>().prop_map(Untagged::Number),
        vec(any::<u8>(), 0..3).prop_map(Untagged::Numbers),
        part(ty).prop_map(|a| Untagged::A { a }),
        part(ty).prop_map(|b| Untagged::B { b }),
    ],
}

fn record(ty: &Type) -> impl Strategy<Value = Record> + use<> {
    (part(ty), option::of(part(ty))).prop_map(|(a, b)| Record { a, b })
}

pub fn types() -> impl Strategy<Value = Type> {
    let leaf = select(&KINDS[..LEAVES]).prop_map(|kind| Type { kind, parts: [].into() });
    leaf.prop_recursive(3, 64, 2, |inner| {
        (select(&KINDS[LEAVES..]), inner.clone(), inner).prop_map(|(kind, a, b)| Type { kind, parts: [a, b].into() })
    })
}
