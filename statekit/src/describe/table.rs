use core::fmt::{self, Display, Formatter, Write};
use core::ptr;

use super::diagram::Escaped;
use super::trial::Trial;
use super::{Block, Class, StateInfo};

impl Class {
    /// Displays as a text table: for each state and function, the version that runs and those that follow it.
    #[inline]
    pub fn table(self) -> impl Display {
        Table(self)
    }
}

struct Table(Class);

impl Display for Table {
    #[inline]
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let mut states = self.0.states().filter(|state| !state.is_abstract());
        let versions = self.0.blocks().flat_map(|block| block.names().map(move |name| Version { block, name }));
        let columns = Columns {
            state: widest("State", states.clone().map(StateInfo::name))?,
            function: widest("Function", versions.clone().map(|version| version.name))?,
            runs: widest("Runs", versions)?,
        };
        let Columns { state, function, runs } = columns;
        writeln!(f, "{:state$}{:function$}{:runs$}Next, for super", "State", "Function", "Runs")?;
        states.try_for_each(|state| columns.write_state(f, state))
    }
}

/// The widths of the columns, gaps included.
#[derive(Clone, Copy)]
struct Columns {
    state: usize,
    function: usize,
    runs: usize,
}

impl Columns {
    #[inline]
    fn write_state(self, f: &mut Formatter<'_>, state: StateInfo) -> fmt::Result {
        write!(f, "\n{}", state.name())?;
        let mut column = state.name().chars().count();
        for block in state.lookup_order() {
            for name in block.names() {
                let mut versions = state.versions(name);
                if !versions.next().is_some_and(|first| ptr::eq(first.raw, block.raw)) {
                    continue;
                }
                let trial = state.trial(name);
                if trial == Some(Trial::Elsewhere) && block.state().is_none() {
                    continue;
                }
                let runs = Version { block, name };
                write!(f, "{:1$}{name:2$}{runs}", "", self.state - column, self.function)?;
                for (place, block) in versions.enumerate() {
                    match place {
                        0 => write!(f, "{:1$}", "", self.runs - width(runs)?)?,
                        _ => f.write_str(" > ")?,
                    }
                    write!(f, "{}", Version { block, name })?;
                }
                if trial.is_some_and(|it| it != Trial::Tried) {
                    f.write_str(" (skipped here)")?;
                }
                state.rivals(name).try_for_each(|rival| write!(f, " (not while {rival})"))?;
                f.write_char('\n')?;
                column = 0;
            }
        }
        if column > 0 { f.write_char('\n') } else { Ok(()) }
    }
}

fn widest(heading: &str, mut cells: impl Iterator<Item = impl Display>) -> Result<usize, fmt::Error> {
    Ok(cells.try_fold(heading.len(), |widest, cell| Ok(width(cell)?.max(widest)))? + 2)
}

fn width(cell: impl Display) -> Result<usize, fmt::Error> {
    let mut width = 0;
    let count = |_| {
        width += 1;
        Ok(())
    };
    write!(Escaped(count), "{cell}")?;
    Ok(width)
}

#[derive(Clone, Copy)]
struct Version {
    block: Block,
    name: &'static str,
}

impl Display for Version {
    #[inline]
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (Self { block, name }, class) = (*self, self.block.class);
        let is_it = |known| known == name;
        write!(f, "{block}")?;
        if block.ignores().any(is_it) {
            return f.write_str(" (ignores)");
        }
        let marks = [
            (block.labels().any(is_it), "label"),
            (block.latent_functions().any(is_it), "latent"),
            (class.timer_functions().any(is_it), "timer"),
            (class.switchable_functions().any(is_it), "switchable"),
        ];
        marks.iter().filter(|(holds, _)| *holds).try_for_each(|(_, mark)| write!(f, " ({mark})"))
    }
}
