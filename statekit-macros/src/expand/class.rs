//! The pipeline of a class, and the detours that it may take on its way into it.

use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote};
use syn::Path;

use super::request::{Request, detours, import_macro};
use crate::diagnostic::Errors;
use crate::lower::Ir;
use crate::shape::Shape;
use crate::syntax::{self, ClassOptions, Config, Module, Part, without_bodies};
use crate::tokens::{carrier, name_of, route, text};
use crate::{analyze, codegen, limits, lower};

/// What a class that is not open hands over in place of a shape.
const CLOSED: &str = "closed";

/// What a class that could not be made hands its parts.
pub const FAILED: &str = "failed";

pub fn expand(request: &Request) -> TokenStream {
    let config = request.config();
    let mut errors = Errors::default();
    let mut options = syntax::class_options(request.options.clone(), &mut errors);
    let read = |errors: &mut Errors| syntax::module(request.module.clone(), "states", &config, errors);
    let detours = detours(options.runtime.as_ref());
    if let Some(excess) = options.parts.get(limits::PARTS) {
        errors.over(excess, format!("a class can list {} parts; merge some", limits::PARTS));
        options.parts.truncate(limits::PARTS);
    }
    if let Some(head) =
        syntax::ModuleHead::parse(request.module.clone()).filter(|_| request.parts.len() < options.parts.len())
    {
        return ask_parts(request, &options.parts, &detours, &name_of(&head.name));
    }
    let Some(module) = read(&mut errors) else {
        let item = &request.module;
        return quote!(#errors #item);
    };
    let parts = parts(request, &options, &config);
    if let Some(detour) = request.ask_compiler(&config, &detours, "states", &module.head.name) {
        return detour;
    }
    let parent = match (&options.extends, &request.parent) {
        (None, _) => Ok(None),
        (Some(path), None) => return ask_parent(request, path, &detours, &name_of(&module.head.name)),
        (Some(path), Some(carried)) => parent_shape(path, carried).map(Some).map_err(|it| errors.over(path, it)),
    };
    let output = match parent.ok().and_then(|parent| lowered(options, module, parts, parent, &config, &mut errors)) {
        Some(ir) => Some(codegen::class(&ir, &for_parts(request, &ir, &errors, &detours))),
        None => read(&mut Errors::default()).map(|it| codegen::without_class(&it, &hand_to_parts(quote!(#FAILED)))),
    };
    quote!(#errors #output)
}

/// The parts that have been gathered. Each reports by itself what cannot be read in it.
pub fn parts(request: &Request, options: &ClassOptions, config: &Config) -> Vec<Part> {
    let read = |(listed, part): (&Path, &Request)| {
        let errors = &mut Errors::default();
        let of = syntax::part_options(part.options.clone(), errors).of;
        Some(Part::new(listed.clone(), of, syntax::module(part.module.clone(), "part", config, errors)?, config))
    };
    options.parts.iter().zip(&request.parts).filter_map(read).collect()
}

/// `None` if no class can be made of the module.
fn lowered(
    options: ClassOptions,
    module: Module,
    parts: Vec<Part>,
    parent: Option<Shape>,
    config: &Config,
    errors: &mut Errors,
) -> Option<Ir> {
    let model = analyze::class(options, module, parts, parent, errors)?;
    let ir = lower::class(model, config, errors)?;
    if let Some(error) = analyze::forgotten_parent(&ir).filter(|_| !errors.is_empty()) {
        *errors = error;
        return None;
    }
    for (id, part) in ir.parts.iter() {
        ir.remark_on(Some(id)).inspect(|remark| errors.remark_inside(&part.head.braces, remark));
    }
    Some(ir)
}

/// The compiler's errors in a part's code name the macro that it has come from, so that is named after both.
fn ask_parts(request: &Request, parts: &[Path], detours: &TokenStream, class: &str) -> TokenStream {
    let mut imports = TokenStream::new();
    let mut carriers: Vec<TokenStream> = Vec::new();
    for path in parts {
        let name = path.segments.last().map(|last| name_of(&last.ident)).unwrap_or_default();
        let mut alias = format!("part_{name}_of_{class}");
        while carriers.iter().any(|taken| taken.to_string() == alias) {
            alias.push('_');
        }
        let (import, invoked) = import_macro(path, "statekit_part", &alias);
        imports.extend(import);
        carriers.push(invoked.into_token_stream());
    }
    let route = route(&carriers, &quote!(#detours::with_parts), &request.to_token_stream());
    quote!(#imports #route)
}

fn ask_parent(request: &Request, path: &Path, detours: &TokenStream, class: &str) -> TokenStream {
    let (import, invoked) = import_macro(path, "statekit_class", &format!("__shape_for_{class}"));
    quote!(#import #invoked! { [#detours::subclass] #request })
}

fn parent_shape(path: &Path, carried: &str) -> Result<Shape, String> {
    if carried == CLOSED {
        return Err(format!(
            "the class in `{}` is not open, so it cannot be extended; mark it `#[states(open)]` and give its struct \
             a parameter for the subclass",
            text(path)
        ));
    }
    Shape::decode(carried).map_err(|versions| format!("{versions}; make both crates depend on the same statekit"))
}

/// The macro through which the class's own parts learn all that they need to write their bodies. They need no bodies
/// but their own, unless a mistake has been mended on the evidence of one.
fn for_parts(request: &Request, ir: &Ir, errors: &Errors, detours: &TokenStream) -> TokenStream {
    if !ir.has_own_parts() {
        return quote!(#[allow(unused_imports)] pub(crate) use #detours::no_parts as statekit_parts;);
    }
    let mut outline = request.clone();
    if errors.is_empty() {
        for module in outline.parts.iter_mut().map(|part| &mut part.module).chain([&mut outline.module]) {
            *module = without_bodies(std::mem::take(module));
        }
    }
    let shape = ir.shape.encode();
    hand_to_parts(quote!(#shape #outline))
}

fn hand_to_parts(cargo: TokenStream) -> TokenStream {
    let name = format_ident!("__statekit_parts");
    let carrier = carrier(&name, cargo);
    quote!(#[allow(unused_macros)] #carrier #[allow(unused_imports)] pub(crate) use #name as statekit_parts;)
}
