//! Prints the bug-eyed monster as a diagram or a table: `cargo run --example diagram -- dot`, `mermaid` or `table`.

use std::env;
use std::process::ExitCode;

use statekit::describe::Class;
use statekit_examples::classes::monsters::{BugEyed, Monster};

fn main() -> ExitCode {
    let class = Class::of::<Monster<BugEyed>>();
    match env::args_os().nth(1).unwrap_or("table".into()).to_string_lossy().as_ref() {
        "dot" => print!("{}", class.graphviz()),
        "mermaid" => print!("{}", class.mermaid()),
        "table" => print!("{}", class.table()),
        other => {
            eprintln!("unknown format `{other}`; expected `dot`, `mermaid` or `table`");
            return ExitCode::FAILURE;
        }
    }
    ExitCode::SUCCESS
}
