use core::fmt::{self, Display, Formatter, Write};

use super::additions::{AddedState, Additions, Anchor};
use super::diagram::{self, Escaped, Node, indent};
use super::{Class, StateInfo};

impl Class {
    /// Displays as the same diagram in Graphviz's DOT language.
    #[inline]
    pub fn graphviz(self) -> impl Display {
        self.graphviz_with(Additions::default())
    }

    #[inline]
    pub(crate) fn graphviz_with(self, additions: Additions<'_>) -> impl Display {
        Graphviz(self, additions)
    }
}

struct Graphviz<'a>(Class, Additions<'a>);

const STYLE: &str = r##"    graph [fontname="Helvetica", labelloc=t, style="rounded,filled", color="#c9c2a6", fillcolor="#8a7a2a14"]
    node [fontname="Helvetica", shape=box, style="rounded,filled", color="#2f6fb3", fillcolor="#dcebfb"]
    edge [fontname="Helvetica", fontsize=11]
    start [shape=point, width=0.15, color=black, fillcolor=black]
"##;

impl Display for Graphviz<'_> {
    #[inline]
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self(class, additions) = *self;
        write!(f, "digraph {{\n{STYLE}    label=<")?;
        diagram::write_title(class, &mut text(f))?;
        f.write_str(">\n")?;
        if diagram::has_global_arrows(class) || additions.has_global_arrows() {
            f.write_str("    any [label=\"any state\", shape=ellipse, style=dotted, color=black]\n")?;
        }
        if diagram::has_pops(class) {
            f.write_str("    paused [label=\"last paused state\", shape=ellipse, style=dotted, color=black]\n")?;
        }
        class.roots().try_for_each(|state| write_family(f, state, additions, 1))?;

        writeln!(f, "    start -> {}", Node(class.initial().key))?;
        for state in class.states() {
            if let Some(child) = state.default_child() {
                writeln!(f, "    {} -> {} [label=\" default\", arrowhead=empty]", Node(state.key), Node(child.key))?;
            }
        }
        for arrow in diagram::arrows(class) {
            write!(f, "    {} -> {} [label=< ", arrow.from, arrow.to)?;
            arrow.write_label(&mut text(f))?;
            let style =
                if arrow.is_inherited() { r##", style=dashed, color="#777777", fontcolor="#555555""## } else { "" };
            writeln!(f, " >{style}{}]", if arrow.uses_stack() { ", penwidth=2.5" } else { "" })?;
        }
        for arrow in additions.arrows {
            write!(f, "    {} -> {} [label=< ", arrow.from, arrow.to)?;
            text(f).write_str(arrow.label)?;
            f.write_str(" >, color=\"#3f8a2f\"]\n")?;
        }
        f.write_str("}\n")
    }
}

#[inline]
fn write_family(f: &mut Formatter<'_>, base: StateInfo, additions: Additions<'_>, depth: usize) -> fmt::Result {
    if base.children().next().is_none() && additions.inside(base.key).next().is_none() {
        return write_state(f, base, depth);
    }
    indent(f, depth)?;
    write!(f, "subgraph cluster_{} {{ labeljust=l fontsize=11 label=<", Node(base.key))?;
    write!(text(f), "{} family", base.name())?;
    f.write_str(">\n")?;
    write_state(f, base, depth + 1)?;
    base.children().try_for_each(|child| write_family(f, child, additions, depth + 1))?;
    additions.inside(base.key).try_for_each(|(node, state)| write_added(f, node, state, depth + 1))?;
    indent(f, depth)?;
    f.write_str("}\n")
}

#[inline]
fn write_state(f: &mut Formatter<'_>, state: StateInfo, depth: usize) -> fmt::Result {
    indent(f, depth)?;
    write!(f, "{} [label=<<b>", Node(state.key))?;
    text(f).write_str(state.name())?;
    f.write_str("</b>")?;
    // An empty element is a syntax error.
    if diagram::has_notes(state) {
        f.write_str("<font point-size=\"10\">")?;
        diagram::write_notes(state, &mut text(f))?;
        f.write_str("</font>")?;
    }
    writeln!(f, ">{}]", if state.is_inherited() { r##", color="#777777", fillcolor="#eeeeee""## } else { "" })
}

#[inline]
fn write_added(f: &mut Formatter<'_>, node: Anchor, state: &AddedState<'_>, depth: usize) -> fmt::Result {
    indent(f, depth)?;
    write!(f, "{node} [label=<<b>")?;
    text(f).write_str(state.name)?;
    f.write_str("</b><font point-size=\"10\">")?;
    write!(text(f), "\n(authored, extends {})", state.base)?;
    f.write_str("</font>>, color=\"#3f8a2f\", fillcolor=\"#e3f5dc\"]\n")
}

/// Writes into an HTML-like label.
#[inline]
fn text(f: &mut Formatter<'_>) -> impl Write {
    Escaped(|c| match c {
        '\n' => f.write_str("<br/>"),
        // Graphviz replaces `\N` and its like in these labels too.
        '\\' => f.write_str("\\\\"),
        '&' => f.write_str("&amp;"),
        '<' | '>' | '"' | '[' | ']' => write!(f, "&#{};", u32::from(c)),
        _ => f.write_char(c),
    })
}
