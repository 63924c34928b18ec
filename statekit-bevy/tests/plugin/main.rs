//! The plugin in headless apps, by topic.

mod calls;
mod change_detection;
mod classes;
mod contexts;
mod despawning;
mod entities;
mod filters;
mod inspector;
mod levels;
mod own;
mod reflection;
mod rollback;
mod saves;
mod scripts;
mod starting;
mod support;
mod tables;
mod transitions;
mod unmapped;
mod updating;
