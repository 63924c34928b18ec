use core::fmt::{self, Display, Formatter, Write};

use super::diagram::{self, Escaped, Node, indent};
use super::{Class, StateInfo};

impl Class {
    /// Displays as the same diagram in Graphviz's DOT language.
    #[inline]
    pub fn graphviz(self) -> impl Display {
        Graphviz(self)
    }
}

struct Graphviz(Class);

const STYLE: &str = r##"    graph [fontname="Helvetica", labelloc=t, style="rounded,filled", color="#c9c2a6", fillcolor="#8a7a2a14"]
    node [fontname="Helvetica", shape=box, style="rounded,filled", color="#2f6fb3", fillcolor="#dcebfb"]
    edge [fontname="Helvetica", fontsize=11]
    start [shape=point, width=0.15, color=black, fillcolor=black]
"##;

impl Display for Graphviz {
    #[inline]
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let class = self.0;
        write!(f, "digraph {{\n{STYLE}    label=<")?;
        diagram::write_title(class, &mut text(f))?;
        f.write_str(">\n")?;
        if diagram::has_global_arrows(class) {
            f.write_str("    any [label=\"any state\", shape=ellipse, style=dotted, color=black]\n")?;
        }
        if diagram::has_pops(class) {
            f.write_str("    paused [label=\"last paused state\", shape=ellipse, style=dotted, color=black]\n")?;
        }
        class.roots().try_for_each(|state| write_family(f, state, 1))?;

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
        f.write_str("}\n")
    }
}

#[inline]
fn write_family(f: &mut Formatter<'_>, base: StateInfo, depth: usize) -> fmt::Result {
    if base.children().next().is_none() {
        return write_state(f, base, depth);
    }
    indent(f, depth)?;
    write!(f, "subgraph cluster_{} {{ labeljust=l fontsize=11 label=<", Node(base.key))?;
    write!(text(f), "{} family", base.name())?;
    f.write_str(">\n")?;
    write_state(f, base, depth + 1)?;
    base.children().try_for_each(|child| write_family(f, child, depth + 1))?;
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
