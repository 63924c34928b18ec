//! Names and docs that mean something to Graphviz, to Mermaid or to HTML.
#![allow(non_camel_case_types)]

use statekit::{State, Stateful};

#[derive(Stateful)]
pub struct Graph {
    #[state]
    state: State<Self>,
}

#[statekit::states]
#[rustfmt::skip]
pub mod graph {
    use super::*;

    #[doc = r#"Says "hi"]; a -> b } | {c} \N \G \n \"#]
    #[state(initial, after(if "<i>|\"" < "&" { 1.0 } else { 2.0 }, End))]
    impl Node for Graph {}

    #[doc = "</b></font><script>alert(1)</script> <img src=x> &amp; &#65; #35; ]]> <!-- x"]
    #[state(extends = Node)]
    impl End for Graph {
        pub fn __click__(&mut self) { self.goto(end) }
    }

    #[doc = "direction LR %%{init: {}}%% %% `code` **bold** _it_ $$x^2$$ fa:fa-car [a](b) www.a.b"]
    #[state]
    impl end for Graph {
        pub fn r#type(&mut self) { self.goto(subgraph) }
    }

    #[doc = "1. style a:#fff; classDef b:#000; --> ::: @{x} ﬂ°°35¶ß"]
    #[state(extends = end, after(1.0, Überfall))]
    impl subgraph for Graph {}

    #[doc = "A bell \u{7} and a 蛙"]
    #[state(after(1.0, start))]
    impl Überfall for Graph {}

    #[state(after(1.0, s0))]
    impl start for Graph {}

    #[state]
    impl s0 for Graph {}
}
