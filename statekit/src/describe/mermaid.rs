//! A flowchart, because Mermaid's state diagrams cannot draw one arrow differently from another.

use core::fmt::{self, Display, Formatter, Write};

use super::additions::{AddedState, Additions, Anchor};
use super::diagram::{self, Escaped, Node, indent};
use super::{Class, StateInfo};

impl Class {
    /// Displays as a Mermaid flowchart of the states and the transitions between them.
    #[inline]
    pub fn mermaid(self) -> impl Display {
        self.mermaid_with(Additions::default())
    }

    #[inline]
    pub(crate) fn mermaid_with(self, additions: Additions<'_>) -> impl Display {
        Mermaid(self, additions)
    }
}

struct Mermaid<'a>(Class, Additions<'a>);

const STYLE: &str = "    classDef own fill:#dcebfb,stroke:#2f6fb3,color:#000
    classDef inherited fill:#eeeeee,stroke:#777777,color:#000
    classDef family fill:#8a7a2a14,stroke:#c9c2a6
";

impl Display for Mermaid<'_> {
    #[inline]
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self(class, additions) = *self;
        // The title is made of identifiers, which need no escaping between YAML's quotes.
        f.write_str("---\ntitle: \"")?;
        diagram::write_title(class, f)?;
        write!(f, "\"\n---\nflowchart TB\n{STYLE}    start((\" \"))\n    style start fill:#000,stroke:#777777\n")?;
        if diagram::has_global_arrows(class) || additions.has_global_arrows() {
            f.write_str("    any([\"any state\"])\n    style any fill:none,stroke:#777777,stroke-dasharray:2\n")?;
        }
        if diagram::has_pops(class) {
            f.write_str("    paused([\"last paused state\"])\n")?;
            f.write_str("    style paused fill:none,stroke:#777777,stroke-dasharray:2\n")?;
        }
        class.roots().try_for_each(|state| write_family(f, state, additions, 1))?;

        writeln!(f, "    start --> {}", Node(class.initial().key))?;
        for state in class.states() {
            if let Some(child) = state.default_child() {
                writeln!(f, "    {} --o|\"default\"| {}", Node(state.key), Node(child.key))?;
            }
        }
        for arrow in diagram::arrows(class) {
            // No kind of link is both dotted and thick. The label still names the way.
            let link = match (arrow.is_inherited(), arrow.uses_stack()) {
                (true, _) => "-.->",
                (false, true) => "==>",
                (false, false) => "-->",
            };
            write!(f, "    {} {link}|\"", arrow.from)?;
            arrow.write_label(&mut text(f))?;
            writeln!(f, "\"| {}", arrow.to)?;
        }
        for arrow in additions.arrows {
            write!(f, "    {} -->|\"", arrow.from)?;
            text(f).write_str(arrow.label)?;
            writeln!(f, "\"| {}", arrow.to)?;
        }
        if !additions.states.is_empty() {
            f.write_str("    classDef authored fill:#e3f5dc,stroke:#3f8a2f,color:#000\n")?;
        }
        Ok(())
    }
}

#[inline]
fn write_family(f: &mut Formatter<'_>, base: StateInfo, additions: Additions<'_>, depth: usize) -> fmt::Result {
    if base.children().next().is_none() && additions.inside(base.key).next().is_none() {
        return write_state(f, base, depth);
    }
    indent(f, depth)?;
    write!(f, "subgraph family_{} [\"", Node(base.key))?;
    write!(text(f), "{} family", base.name())?;
    f.write_str("\"]\n")?;
    write_state(f, base, depth + 1)?;
    base.children().try_for_each(|child| write_family(f, child, additions, depth + 1))?;
    additions.inside(base.key).try_for_each(|(node, state)| write_added(f, node, state, depth + 1))?;
    indent(f, depth)?;
    f.write_str("end\n")?;
    indent(f, depth)?;
    writeln!(f, "class family_{} family", Node(base.key))
}

#[inline]
fn write_state(f: &mut Formatter<'_>, state: StateInfo, depth: usize) -> fmt::Result {
    indent(f, depth)?;
    write!(f, "{}(\"<b>", Node(state.key))?;
    text(f).write_str(state.name())?;
    f.write_str("</b>")?;
    if diagram::has_notes(state) {
        f.write_str("<small>")?;
        diagram::write_notes(state, &mut text(f))?;
        f.write_str("</small>")?;
    }
    writeln!(f, "\"):::{}", if state.is_inherited() { "inherited" } else { "own" })
}

#[inline]
fn write_added(f: &mut Formatter<'_>, node: Anchor, state: &AddedState<'_>, depth: usize) -> fmt::Result {
    indent(f, depth)?;
    write!(f, "{node}(\"<b>")?;
    text(f).write_str(state.name)?;
    f.write_str("</b><small>")?;
    write!(text(f), "\n(authored, extends {})", state.base)?;
    f.write_str("</small>\"):::authored\n")
}

/// Writes into a quoted label. Mermaid looks for HTML, Markdown, formulas, icons and directives there, so nearly all
/// punctuation becomes an entity code.
#[inline]
fn text(f: &mut Formatter<'_>) -> impl Write {
    let mut recent = ['\n'; 4];
    Escaped(move |c: char| {
        let plain = match c {
            // The lexer takes any line with `direction LR` in it for that statement, quoted or not.
            ' ' => recent != ['t', 'i', 'o', 'n'],
            // Emphasis cannot start inside a word.
            '_' => recent[3].is_alphanumeric(),
            '(' | ')' | ',' => true,
            _ => c.is_alphanumeric(),
        };
        recent = [recent[1], recent[2], recent[3], c];
        match c {
            '\n' => f.write_str("<br>"),
            // Mermaid acts on `\n`, `$$`, `fa:fa-` and its own placeholders after it has decoded the entities, so an
            // invisible word joiner breaks them up.
            '\\' | '$' | ':' | 'ﬂ' | '¶' => write!(f, "#{};#8288;", u32::from(c)),
            _ if plain => f.write_char(c),
            _ => write!(f, "#{};", u32::from(c)),
        }
    })
}
