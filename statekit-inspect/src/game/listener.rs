//! Collects the library's `tracing` events, on whichever thread they happen.

use std::fmt::Debug;
use std::mem;
use std::sync::Arc;

use parking_lot::{Mutex, RwLock};
use tracing::field::{Field, Visit};
use tracing::level_filters::LevelFilter;
use tracing::subscriber::Interest;
use tracing::{Metadata, Subscriber, span};
use tracing_subscriber::layer::{Context, Filter, Layer, SubscriberExt};
use tracing_subscriber::registry::LookupSpan;

use super::jobs::FORCED_IN;
use crate::limits;
use crate::report::{Event, Events, Texts};
use crate::transition::{Cause, Way};

/// The field by which a span names the object that it is about.
const SPAN_FIELD: &str = "object";

/// Those of the inspectors that are listening. A subscriber outlives them, and is often made first.
static MAILBOXES: RwLock<Vec<Arc<Mutex<Mailbox>>>> = RwLock::new(Vec::new());

#[derive(Default)]
struct Mailbox {
    events: Events,
    has_overflowed: bool,
}

/// What feeds the history, for a game that has a `tracing` subscriber of its own.
///
/// Add it to that subscriber before [`Inspector::serve`](crate::Inspector::serve). It has its own filter, but a filter
/// on the whole subscriber must let `statekit=debug` through. In a game with no subscriber, `serve` installs one.
pub fn layer<S: Subscriber + for<'a> LookupSpan<'a>>() -> impl Layer<S> + Send + Sync {
    Recorder.with_filter(WhileListening)
}

pub fn subscribe_unless_the_game_has() {
    _ = tracing::subscriber::set_global_default(tracing_subscriber::registry().with(layer()));
}

/// One inspector's end of the layer.
#[derive(Default)]
pub struct Listener {
    mailbox: Arc<Mutex<Mailbox>>,
    is_listening: bool,
}

impl Listener {
    /// While no inspector listens, a transition costs the game one test.
    pub fn listen(&mut self, listens: bool) {
        if mem::replace(&mut self.is_listening, listens) == listens {
            return;
        }
        let mut mailboxes = MAILBOXES.write();
        mailboxes.retain(|mailbox| !Arc::ptr_eq(mailbox, &self.mailbox));
        mailboxes.extend(listens.then(|| self.mailbox.clone()));
        drop(mailboxes);
        tracing::callsite::rebuild_interest_cache();
    }

    pub fn is_listening(&self) -> bool {
        self.is_listening
    }

    /// The events so far, and whether some were lost.
    pub fn take(&self) -> (Events, bool) {
        let Mailbox { events, has_overflowed } = &mut *self.mailbox.lock();
        (if events.all.is_empty() { Events::default() } else { events.take() }, mem::take(has_overflowed))
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        self.listen(false);
    }
}

struct WhileListening;

fn is_wanted(metadata: &Metadata<'_>) -> bool {
    let is_ours = if metadata.is_span() {
        metadata.fields().field(SPAN_FIELD).is_some()
    } else {
        metadata.target() == "statekit"
    };
    is_ours && !MAILBOXES.read_recursive().is_empty()
}

impl<S> Filter<S> for WhileListening {
    fn enabled(&self, metadata: &Metadata<'_>, _: &Context<'_, S>) -> bool {
        is_wanted(metadata)
    }

    fn callsite_enabled(&self, metadata: &'static Metadata<'static>) -> Interest {
        if is_wanted(metadata) { Interest::always() } else { Interest::never() }
    }

    fn max_level_hint(&self) -> Option<LevelFilter> {
        Some(if MAILBOXES.read_recursive().is_empty() { LevelFilter::OFF } else { LevelFilter::TRACE })
    }
}

struct Recorder;

/// What a span calls its object.
#[derive(Default)]
struct Named(String);

impl Visit for Named {
    fn record_str(&mut self, field: &Field, value: &str) {
        self.record_debug(field, &format_args!("{value}"));
    }

    fn record_debug(&mut self, field: &Field, value: &dyn Debug) {
        if field.name() == SPAN_FIELD {
            self.0 = format!("{value:?}");
        }
    }
}

impl<S: Subscriber + for<'a> LookupSpan<'a>> Layer<S> for Recorder {
    fn on_new_span(&self, attributes: &span::Attributes<'_>, id: &span::Id, context: Context<'_, S>) {
        let mut named = Named::default();
        attributes.record(&mut named);
        if let Some(span) = context.span(id) {
            span.extensions_mut().replace(named);
        }
    }

    fn on_event(&self, traced: &tracing::Event<'_>, context: Context<'_, S>) {
        for mailbox in MAILBOXES.read().iter() {
            let Mailbox { events: Events { texts, all }, has_overflowed } = &mut *mailbox.lock();
            if all.len() == limits::TRANSITIONS_IN_A_TICK {
                *has_overflowed = true;
                continue;
            }
            let mut reader = Reader { texts, event: Event::default() };
            traced.record(&mut reader);
            let mut event = reader.event;
            // The id comes first, as a hook of one object may move another inside the first one's span.
            event.id =
                event.id.or_else(|| Some(texts.add(&context.event_span(traced)?.extensions().get::<Named>()?.0)));
            if event.detail.as_ref().is_some_and(|place| texts.get(place).starts_with(FORCED_IN)) {
                (event.cause, event.detail) = (Cause::Inspector, None);
            }
            all.push(event);
        }
    }
}

struct Reader<'a> {
    texts: &'a mut Texts,
    event: Event,
}

impl Visit for Reader<'_> {
    fn record_str(&mut self, field: &Field, value: &str) {
        let Self { texts, event } = self;
        match (field.name(), value) {
            ("class", _) => event.class = texts.add(value),
            ("from", _) => event.from = texts.add(value),
            ("to", _) => event.to = texts.add(value),
            ("condition" | "verb", _) => event.detail = Some(texts.add(value)),
            ("cause", "condition") => event.cause = Cause::Condition,
            ("cause", "rule") => event.cause = Cause::Rule,
            ("cause", "timeout") => event.cause = Cause::Timeout,
            ("stack", "push") => event.way = Way::Push,
            ("stack", "replace") => event.way = Way::Replace,
            ("stack", "pop") => event.way = Way::Pop,
            _ => {}
        }
    }

    fn record_debug(&mut self, field: &Field, value: &dyn Debug) {
        match field.name() {
            "id" => self.event.id = Some(self.texts.show(format_args!("{value:?}"))),
            "location" => self.event.detail = Some(self.texts.show(format_args!("{value:?}"))),
            _ => {}
        }
    }
}
