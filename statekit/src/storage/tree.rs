//! Questions about a class's lines. The main line is 0, and regions follow in the order of declaration.

use super::layout::Layout;
use super::many::Many;
use crate::id::StateId;
use crate::meta::catalog::NONE;
use crate::meta::members::Region;

pub trait Tree: Layout {
    const HAS_REGIONS: bool = Self::Regions::LEN > 0;
    const HAS_STACK: bool = Self::Stack::LEN > 0;
    const IS_CHART: bool = Self::HAS_REGIONS || Self::HAS_STACK;

    #[inline(always)]
    fn line_of(key: u16) -> usize {
        if const { Self::HAS_REGIONS } { Self::LINES[usize::from(key)].into() } else { 0 }
    }

    #[inline(always)]
    fn region(line: usize) -> &'static Region {
        &Self::REGIONS[line - 1]
    }

    /// The region directly under `above` that `line` is, or lies in.
    #[inline(always)]
    fn branch(line: usize, above: usize) -> Option<usize> {
        Self::region(line).way.iter().map(|&line| usize::from(line)).find(|&line| Self::region(line).above == above)
    }

    /// Whether the state `key` extends `family`, or is in a region that it hosts. `NONE` is inside nothing.
    #[inline]
    fn is_inside(key: u16, family: u16) -> bool {
        let (catalog, is_state) = (Self::Id::__CATALOG, key != NONE);
        let is_hosted = |&line: &u8| {
            Self::region(line.into()).host != NONE && catalog.is_within(Self::region(line.into()).host, family)
        };
        is_state
            && (catalog.is_within(key, family)
                || Self::line_of(key) > 0 && Self::region(Self::line_of(key)).way.iter().any(is_hosted))
    }

    /// The state that `goto` enters for `key` while nothing is remembered.
    #[inline(always)]
    #[track_caller]
    fn entered(key: u16) -> Self::Id {
        let catalog = Self::Id::__CATALOG;
        match Self::Id::ALL.get(usize::from(catalog.enters[usize::from(key)])) {
            Some(&id) => id,
            None => cannot_be_entered(catalog.name(key)),
        }
    }
}

impl<L: Layout> Tree for L {}

#[cold]
#[track_caller]
fn cannot_be_entered(host: &str) -> ! {
    panic!("this target is in a region that is not live, and its host `{host}` has no `default` to enter")
}
