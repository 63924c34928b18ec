use core::fmt::{self, Display, Formatter, Write};

use super::diagram::{Escaped, distinct};
use super::{Block, Class, StateInfo};

pub(super) struct Table(pub Class);

const HEADINGS: [&str; 4] = ["State", "Function", "Runs", "Next, for super"];

impl Display for Table {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let mut widths = [0; 3];
        self.each_row(|cells| {
            for (widest, cell) in widths.iter_mut().zip(cells) {
                *widest = width(cell)?.max(*widest);
            }
            Ok(())
        })?;
        self.each_row(|cells| {
            let mut padding = 0;
            for (column, cell) in cells.iter().enumerate() {
                write!(f, "{:padding$}{cell}", "")?;
                padding = widths.get(column).map_or(Ok(0), |widest| Ok(widest + 2 - width(cell)?))?;
            }
            f.write_char('\n')
        })
    }
}

impl Table {
    fn each_row(&self, mut row: impl FnMut(&[&dyn Display]) -> fmt::Result) -> fmt::Result {
        row(&HEADINGS.each_ref().map(|heading| heading as &dyn Display))?;
        for state in self.0.states().filter(|state| !state.is_abstract()) {
            row(&[])?;
            let mut heading = state.name();
            for name in distinct(state.lookup_order().flat_map(Block::names), |name| name) {
                let mut versions = state.versions(name);
                let Some(first) = versions.next() else { continue };
                let cells: [&dyn Display; 4] = [&heading, &name, &Version(first, name), &Later(state, name)];
                row(&cells[..if versions.next().is_some() { 4 } else { 3 }])?;
                heading = "";
            }
            if !heading.is_empty() {
                row(&[&heading])?;
            }
        }
        Ok(())
    }
}

fn width(cell: &dyn Display) -> Result<usize, fmt::Error> {
    let mut width = 0;
    let count = |_| {
        width += 1;
        Ok(())
    };
    write!(Escaped(count), "{cell}")?;
    Ok(width)
}

struct Version(Block, &'static str);

impl Display for Version {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self(block, name) = *self;
        let note = if block.ignores().any(|ignored| ignored == name) {
            " (ignores)"
        } else if block.labels().any(|label| label == name) {
            " (label)"
        } else {
            ""
        };
        write!(f, "{block}{note}")
    }
}

/// The versions after the one that runs.
struct Later(StateInfo, &'static str);

impl Display for Later {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self(state, name) = *self;
        for (place, block) in state.versions(name).skip(1).enumerate() {
            write!(f, "{}{}", if place == 0 { "" } else { " > " }, Version(block, name))?;
        }
        Ok(())
    }
}
