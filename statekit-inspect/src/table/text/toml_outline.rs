//! Finds where each key and value of a TOML file stands.
//!
//! toml_edit cannot serve here. It prints a whole document anew, which changes line ends and gathers dotted keys, and
//! it refuses integers beyond `i64`, which the loader reads. A test in `toml_text.rs` shows each.

use std::collections::HashMap;
use std::iter;
use std::ops::Range;

use toml_parser::Source;
use toml_parser::parser::{Event, EventKind, parse_document};

use super::change::Step;
use super::lines::{is_blank, is_comment, line_at, line_below};

#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    /// The lines before the first header.
    Top,
    /// The lines from a `[header]` or a `[[header]]` on.
    Section,
    /// `{ … }` or `[ … ]`.
    Inline,
}

pub struct Container {
    pub form: Form,
    pub path: Vec<Step>,
    /// The header, or the brackets with all between them.
    pub span: Range<usize>,
    pub members: Vec<Member>,
    /// Each key of its header and of its members: the path that it ends, and where it is written.
    pub keys: Vec<(Vec<Step>, Range<usize>)>,
}

/// `key = value`, or an item of a list.
pub struct Member {
    /// From the top of the file.
    pub path: Vec<Step>,
    pub start: usize,
    pub value: Range<usize>,
    pub comma: Option<usize>,
}

impl Member {
    pub fn span(&self) -> Range<usize> {
        self.start..self.value.end
    }
}

impl Container {
    fn new(form: Form, path: Vec<Step>, span: Range<usize>) -> Self {
        Self { form, path, span, members: Vec::new(), keys: Vec::new() }
    }

    /// That of its last member, or else of its header.
    pub fn last_span(&self) -> Range<usize> {
        self.members.last().map_or(self.span.clone(), Member::span)
    }

    /// The end of a section's last line. Comments below it are its own, unless they lead up to the next.
    pub fn end(&self, text: &str) -> usize {
        let last = self.last_span().end;
        let below = iter::successors(line_below(text, last), |line| line_below(text, line.end));
        let comments_end = below.take_while(|line| is_comment(&text[line.clone()])).last().map(|line| line.end);
        let closes = |&end: &usize| line_below(text, end).is_none_or(|line| is_blank(&text[line]));
        comments_end.filter(closes).unwrap_or(line_at(text, last).end)
    }
}

/// All containers of a well-formed file. Sections are in the order of the text.
pub fn outline(text: &str) -> Vec<Container> {
    let source = Source::new(text);
    let mut events = Vec::<Event>::new();
    parse_document(&source.lex().into_vec(), &mut events, &mut ());
    let mut reader = Reader {
        current: Container::new(Form::Top, Vec::new(), 0..0),
        around: Vec::new(),
        finished: Vec::new(),
        keys: Vec::new(),
        start: None,
        last_items: HashMap::new(),
    };
    for event in &events {
        reader.read(source, event);
    }
    reader.finished.push(reader.current);
    reader.finished
}

struct Reader {
    current: Container,
    around: Vec<Container>,
    finished: Vec<Container>,
    /// The keys of the header or the member that is being read, and where that starts.
    keys: Vec<(Step, Range<usize>)>,
    start: Option<usize>,
    /// For each list of `[[headers]]`, the index of its last item so far.
    last_items: HashMap<Vec<Step>, usize>,
}

impl Reader {
    fn read(&mut self, source: Source<'_>, event: &Event) {
        let span = event.span().start()..event.span().end();
        match event.kind() {
            EventKind::StdTableOpen | EventKind::ArrayTableOpen => self.start = Some(span.start),
            EventKind::StdTableClose => self.begin_section(span.end, false),
            EventKind::ArrayTableClose => self.begin_section(span.end, true),
            EventKind::SimpleKey => {
                let mut key = String::new();
                source.get(event).inspect(|raw| raw.decode_key(&mut key, &mut ()));
                self.keys.push((Step::Key(key), span.clone()));
                self.start.get_or_insert(span.start);
            }
            EventKind::Scalar => _ = self.add_member(span),
            EventKind::InlineTableOpen | EventKind::ArrayOpen => {
                let inner = Container::new(Form::Inline, self.add_member(span.clone()), span);
                self.around.push(std::mem::replace(&mut self.current, inner));
            }
            EventKind::InlineTableClose | EventKind::ArrayClose => {
                let Some(mut outer) = self.around.pop() else { return };
                self.current.span.end = span.end;
                if let Some(member) = outer.members.last_mut() {
                    member.value.end = span.end;
                }
                self.finished.push(std::mem::replace(&mut self.current, outer));
            }
            EventKind::ValueSep => {
                if let Some(member) = self.current.members.last_mut() {
                    member.comma = Some(span.start);
                }
            }
            _ => {}
        }
    }

    /// Gives its path.
    fn add_member(&mut self, value: Range<usize>) -> Vec<Step> {
        let mut path = self.current.path.clone();
        if self.keys.is_empty() {
            path.push(Step::Index(self.current.members.len()));
        }
        for (key, span) in self.keys.drain(..) {
            path.push(key);
            self.current.keys.push((path.clone(), span));
        }
        let start = self.start.take().unwrap_or(value.start);
        self.current.members.push(Member { path: path.clone(), start, value, comma: None });
        path
    }

    fn begin_section(&mut self, end: usize, is_item: bool) {
        let mut path = Vec::new();
        let mut keys = Vec::new();
        for (key, span) in self.keys.drain(..) {
            path.extend(self.last_items.get(&path).copied().map(Step::Index));
            path.push(key);
            keys.push((path.clone(), span));
        }
        if is_item {
            let index = *self.last_items.entry(path.clone()).and_modify(|last| *last += 1).or_default();
            path.push(Step::Index(index));
        }
        let section = Container { keys, ..Container::new(Form::Section, path, self.start.take().unwrap_or(end)..end) };
        self.finished.push(std::mem::replace(&mut self.current, section));
    }
}
