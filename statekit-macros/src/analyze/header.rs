//! Finds which type the module is about, which of its `impl`s are blocks of that class, and their common generics.

use proc_macro2::Ident;
use quote::ToTokens;
use syn::{GenericArgument, Type, TypeParamBound, WherePredicate, parse_quote};

use super::model::{Header, is_static};
use super::parts::listing::Listed;
use crate::diagnostic::Errors;
use crate::shape::{self, Level, PartId, Shape};
use crate::syntax::{ClassOptions, ELIDED, Generics, Impl, Item, Param, Renaming, bare, last_segment};
use crate::tokens::{name_of, text};

pub struct Found {
    pub header: Header,
    /// Each with the part whose blocks have it.
    pub namings: Vec<(Renaming, Option<PartId>)>,
    /// By item: its place in `namings`, if it is a block of the class.
    pub naming_of_items: Vec<Option<usize>>,
}

/// Adds the class to `shape`.
pub fn find(
    items: &mut [Item],
    listed: &Listed,
    options: &ClassOptions,
    shape: &mut Shape,
    module: &Ident,
    errors: &mut Errors,
) -> Option<Found> {
    let Some(model) = model_block(items, options, shape) else {
        let message = match items.iter().filter_map(Item::as_impl).any(|block| block.is_for_self) {
            true => {
                "no block of this module says what `Self` is; write the class's type in one, even in an empty `impl YourStruct {}`"
            }
            false => "this module has no block of a class; add one, even an empty `impl YourStruct {}`",
        };
        errors.at(module.span(), message);
        return None;
    };
    let pattern = model.type_pattern();
    let is_spelt = |block: &&Impl| !block.is_for_self && block.type_pattern() == pattern;
    let params = agreed_params(model, items.iter().filter_map(Item::as_impl).filter(is_spelt));
    let self_type = renaming(model, &params, true).ty(&model.self_type);
    let are_of_class: Vec<_> =
        items.iter().map(|item| item.as_impl().is_some_and(|block| block.is_for_self || is_spelt(&block))).collect();
    spell_out_self(items, listed, &self_type, &params);

    let mut namings = vec![(Renaming::default(), None)];
    let mut blocks = Vec::new();
    let naming_of_item = |(place, is_of_class): (usize, bool)| {
        let block = items[place].as_impl()?;
        if !is_of_class {
            let class = text(&self_type).replace(ELIDED, "_");
            let message = format!(
                "a module holds one class, and this one's is `{class}`; write that type here, or move the block"
            );
            errors.over(block.state.as_ref().map(|_| &block.self_type)?, message);
            return Some(0);
        }
        let qualifier = block.part.map(|part| listed.qualifiers[part].keeping(params_of(block)));
        let to_header = renaming(block, &params, true).with(qualifier.clone());
        blocks.push((block, block.generics.predicates.iter().map(|it| to_header.predicate(it)).collect()));

        let own = renaming(block, &params, !renaming(block, &params, false).is_empty());
        let known = namings.iter().position(|(known, part)| known.has_changes_of(&own) && *part == block.part);
        Some(known.unwrap_or_else(|| {
            namings.push((own.with(qualifier), block.part));
            namings.len() - 1
        }))
    };
    let naming_of_items = are_of_class.into_iter().enumerate().map(naming_of_item).collect();

    let mut header = levels(self_type, &Generics { params, predicates: Vec::new() }, options, shape, errors)?;
    header.predicates = inherited_bounds(&header, shape);
    gather_bounds(&mut header, &blocks, shape.parent().is_some());
    shape.has_static_kind |= header.kind_bounds.iter().any(is_static);
    Some(Found { header, namings, naming_of_items })
}

/// A shared part does not know the class's generic parameters, so there they get names that hide none of its own.
fn spell_out_self(items: &mut [Item], listed: &Listed, self_type: &Type, params: &[Param]) {
    let unlisted = |param: &Param| {
        if param.is_lifetime() { param.name().replacen('\'', "'__", 1) } else { format!("__{}", param.name()) }
    };
    let hiding = Renaming::new(params.iter().map(|param| (param.name(), unlisted(param))));
    let keeping = Renaming::default();
    for item in items {
        let Item::Impl(block) = item else { continue };
        if block.is_for_self {
            let is_shared = block.part.is_some_and(|part| listed.parts[part].is_shared);
            let renaming = if is_shared { &hiding } else { &keeping };
            let of_class: Vec<_> = params.iter().map(|param| renaming.param(param)).collect();
            block.self_type = renaming.ty(self_type);
            block.generics.params.retain(|own| of_class.iter().all(|param| param.name() != own.name()));
            block.generics.params.extend(of_class);
        }
    }
}

/// The block that shows best what the class's type is.
fn model_block<'a>(items: &'a [Item], options: &ClassOptions, parent: &Shape) -> Option<&'a Impl> {
    items.iter().filter_map(Item::as_impl).filter(|block| !block.is_for_self && block.part.is_none()).min_by_key(
        |block| {
            let name = last_segment(&block.self_type).map(|(name, _)| name);
            let is_local = || items.iter().any(|it| matches!(it, Item::Type(ty) if Some(&ty.ident) == name));
            let is_other_than_root =
                parent.classes.get(Level(0)).is_some_and(|root| Some(&root.name) != name.map(name_of).as_ref());
            let lacks_kind = options.open.is_some() && block.generics.params.is_empty();
            (lacks_kind, block.state.is_none(), is_other_than_root, block.state.is_none() && is_local())
        },
    )
}

fn params_of(block: &Impl) -> Vec<Param> {
    block.generics.in_order_of(&block.self_type)
}

fn is_elided(param: &Param) -> bool {
    param.name().contains(ELIDED)
}

/// Each parameter of the class's type, as the first block that names it does.
fn agreed_params<'a>(model: &Impl, blocks: impl Iterator<Item = &'a Impl> + Clone) -> Vec<Param> {
    let first_name = |(place, own)| {
        let mut named = blocks.clone().filter_map(|block| params_of(block).into_iter().nth(place));
        named.find(|param| !is_elided(param)).unwrap_or(own)
    };
    params_of(model).into_iter().enumerate().map(first_name).collect()
}

fn renaming(block: &Impl, agreed: &[Param], with_elided: bool) -> Renaming {
    let pairs = params_of(block).into_iter().zip(agreed).filter(|(own, _)| with_elided || !is_elided(own));
    Renaming::new(pairs.map(|(own, agreed)| (own.name(), agreed.name())))
}

/// Follows the type down through each parent's struct to this class's own.
fn levels(
    self_type: Type,
    generics: &Generics,
    options: &ClassOptions,
    shape: &mut Shape,
    errors: &mut Errors,
) -> Option<Header> {
    let as_param = |ty: &Type| {
        let Type::Path(path) = bare(ty) else { return None };
        generics.params.iter().find(|param| matches!(param, Param::Type(name) if path.path.is_ident(name)))
    };
    let mut levels = vec![self_type];
    let mut params = Vec::<Param>::new();
    loop {
        let ty = levels[levels.len() - 1].clone();
        let parent = shape.classes.get(Level(levels.len() - 1));
        let segment = last_segment(&ty)
            .filter(|(name, _)| as_param(&ty).is_none() && syn::parse2::<Ident>(name.to_token_stream()).is_ok());
        let has_subclass = |arguments: &[&GenericArgument], place: usize| {
            matches!(arguments.get(place), Some(GenericArgument::Type(_)))
        };
        let segment = segment
            .filter(|(_, all)| parent.and_then(|it| it.kind_argument).is_none_or(|place| has_subclass(all, place)));
        let Some((name, mut others)) = segment else {
            errors.over(&ty, expected_type(shape));
            return None;
        };
        let is_param =
            |argument: &&GenericArgument| matches!(argument, GenericArgument::Type(ty) if as_param(ty).is_some());
        let own_kind = || others.iter().rposition(is_param).filter(|_| options.open.is_some());
        let kind_argument = parent.map_or_else(own_kind, |parent| parent.kind_argument);
        let kind = match kind_argument.map(|place| others.remove(place)) {
            Some(GenericArgument::Type(kind)) => Some(kind),
            _ => None,
        };
        let used = generics.in_order_of(&others.into_iter().cloned().collect::<Vec<_>>()[..]);
        let is_shared = used.iter().any(|param| params.iter().any(|earlier| earlier.name() == param.name()));
        params.extend(used);
        if is_shared || parent.is_some_and(|parent| parent.params != params.len()) {
            let message = "a subclass stays generic over its parents' other parameters; give each a parameter of its \
                           own, as in `impl<T> Parent<T, Child>`";
            errors.over(&ty, message);
            return None;
        }

        if let (Some(_), Some(subclass)) = (parent, kind) {
            levels.push(subclass.clone());
            continue;
        }
        if let (Some(open), None) = (options.open, kind) {
            let message = format!(
                "an open class takes its subclass as its last type parameter; give `{name}` one, and write its \
                 blocks with `impl<K>` and `{name}<K>`"
            );
            errors.at(open, message);
        }
        shape.classes.push(shape::Class {
            name: name_of(name),
            params: params.len(),
            kind_argument,
            ..Default::default()
        });
        let name = name.clone();
        let kind = kind.and_then(as_param).cloned();
        let (kind_bounds, predicates, storage_predicates) = Default::default();
        return Some(Header { name, levels, params, kind, kind_bounds, predicates, storage_predicates });
    }
}

fn expected_type(parent: &Shape) -> String {
    if parent.classes.len() == 0 {
        return "a class is a struct; name it here".to_owned();
    }
    let nested =
        parent.classes.values().rfold("YourStruct".to_owned(), |inner, class| format!("{}<{inner}>", class.name));
    format!("a subclass's blocks are for its struct inside those of its parents; write `{nested}`")
}

/// A subclass that must be `'static` needs its own parameters to be.
fn inherited_bounds(header: &Header, shape: &Shape) -> Vec<WherePredicate> {
    let Some(parent) = shape.parent().filter(|_| shape.has_static_kind) else { return Vec::new() };
    let own = header.params[shape.classes[parent].params..].iter().filter(|param| !matches!(param, Param::Const(..)));
    own.map(|param| parse_quote!(#param: 'static)).collect()
}

/// Each block comes with its predicates in the header's names.
fn gather_bounds(header: &mut Header, blocks: &[(&Impl, Vec<WherePredicate>)], has_parent: bool) {
    let has_versions = |block: &Impl| block.state.is_some() || block.functions.iter().any(|it| it.receiver.is_some());
    // Such a block can only be there for its bounds.
    let is_empty = |block: &Impl| block.real_trait.is_none() && block.functions.is_empty() && block.others.is_empty();
    let kind_trait = format!("{}Kind", name_of(&header.name));
    let is_kind_trait = |bound: &&TypeParamBound| matches!(bound, TypeParamBound::Trait(it) if it.path.segments.last().is_some_and(|last| last.ident == kind_trait));
    for predicate in
        blocks.iter().filter(|(block, _)| has_versions(block) || is_empty(block)).flat_map(|(_, predicates)| predicates)
    {
        match (&header.kind, predicate) {
            (Some(Param::Type(kind)), WherePredicate::Type(bounded))
                if bounded.lifetimes.is_none()
                    && matches!(&bounded.bounded_ty, Type::Path(it) if it.qself.is_none() && it.path.is_ident(kind)) =>
            {
                bounded
                    .bounds
                    .iter()
                    .filter(|bound| !is_kind_trait(bound))
                    .for_each(|it| push_new(&mut header.kind_bounds, it));
            }
            _ => push_new(&mut header.predicates, predicate),
        }
    }
    // Every block's bounds suffice for the struct, so the fewest are the likeliest to be just the struct's own.
    let size =
        |all: &&Vec<WherePredicate>| all.iter().map(|it| it.to_token_stream().into_iter().count()).sum::<usize>();
    let fewest =
        blocks.iter().filter(|(block, _)| !block.is_for_self).map(|(_, predicates)| predicates).min_by_key(size);
    let fewest = fewest.filter(|_| header.kind.is_none() && !has_parent);
    header.storage_predicates = fewest.unwrap_or(&header.predicates).clone();
    for predicate in &header.storage_predicates {
        push_new(&mut header.predicates, predicate);
    }
}

pub fn push_new<T: PartialEq + Clone>(all: &mut Vec<T>, new: &T) {
    if !all.contains(new) {
        all.push(new.clone());
    }
}
