//! Questions about a class's lines. The main line is 0, and regions follow in the order of declaration.

use super::layout::Layout;
use super::many::Many;
use crate::id::StateId;
use crate::meta::catalog::NONE;
use crate::meta::members::Region;

/// The main one, and as many regions as the macro allows.
pub const MAX_LINES: usize = 32;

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

    /// Each region under `above` in the order of entry hooks, with the family on that line which it lives and dies
    /// with. That is `NONE` for one that always lives.
    #[inline(always)]
    fn under(above: usize) -> impl DoubleEndedIterator<Item = (usize, u16)> {
        let lines = Self::ENTRY_ORDER.iter().map(|&line| usize::from(line));
        lines.filter_map(move |line| Some((line, Self::region(Self::branch(line, above)?).host)))
    }

    /// That family for one line. It is `NONE` also if the line is not under `above`.
    #[inline(always)]
    fn host_on(above: usize, line: usize) -> u16 {
        let branch = if line == 0 { None } else { Self::branch(line, above) };
        branch.map_or(NONE, |branch| Self::region(branch).host)
    }

    /// The state itself, or else the family on the main line that its region lives in.
    #[inline(always)]
    fn on_main_line(key: u16) -> u16 {
        if Self::line_of(key) == 0 { key } else { Self::host_on(0, Self::line_of(key)) }
    }

    /// The state that `goto` enters for `key` while nothing is remembered. An abstract one may have none.
    #[inline(always)]
    fn entered(key: u16) -> Option<Self::Id> {
        Self::Id::ALL.get(usize::from(Self::Id::__CATALOG.enters[usize::from(key)])).copied()
    }
}

impl<L: Layout> Tree for L {}
