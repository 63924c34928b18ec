//! The plugin in headless apps, by topic.

mod change_detection;
mod classes;
mod contexts;
mod despawning;
mod filters;
mod inspector;
mod reflection;
mod saves;
mod scripts;
mod starting;
mod support;
mod tables;
mod transitions;
mod updating;
