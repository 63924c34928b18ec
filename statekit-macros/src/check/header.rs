//! Finds which type the module is about, which of its `impl`s are blocks of that class, and their common generics.

use crate::errors::Errors;
use crate::lists::Listed;
use crate::model::Header;
use crate::parse::{ELIDED, angle_brackets};
use crate::shape::{self, Shape};
use crate::syntax::{ClassOptions, GenericParam, Generics, Impl, Item, Tokens};
use crate::tokens::{Name, Token, find_outside_angles, is_lone_colon, renamed, split_commas, text};

/// Adds the class to `shape`. Gives, for each item, whether it is a block of the class.
pub fn find(
    items: &[Item],
    options: &ClassOptions,
    shape: &mut Shape,
    module: &Name,
    errors: &mut Errors,
) -> Option<(Header, Vec<bool>)> {
    let Some(model) = model_block(items, options, shape) else {
        errors.at(module.span(), "this module has no block of a class; add one, even an empty `impl YourStruct {}`");
        return None;
    };
    let pattern = model.type_pattern();
    let mut blocks = Vec::new();
    let mut is_block = |item| {
        let Some(block) = as_impl(item) else { return false };
        let is_same = block.type_pattern() == pattern;
        if is_same {
            blocks.push(block);
        } else if block.state.is_some() {
            let class = text(&model.self_type).replace(ELIDED, "_");
            errors.over(
                &block.self_type,
                format!(
                    "a module holds one class, and this one's is `{class}`; write that type here, or move the block"
                ),
            );
        }
        is_same || block.state.is_some()
    };
    let is_block = items.iter().map_list(&mut is_block);

    let (self_type, generics) = name_elided_lifetimes(model, &blocks);
    let mut header = levels(self_type, &generics, options, shape, errors)?;
    gather_bounds(&mut header, &blocks, shape.depth() > 0);
    Some((header, is_block))
}

fn as_impl(item: &Item) -> Option<&Impl> {
    if let Item::Impl(block) = item { Some(block) } else { None }
}

/// The block that shows best what the class's type is.
fn model_block<'a>(items: &'a [Item], options: &ClassOptions, parent: &Shape) -> Option<&'a Impl> {
    items.iter().filter_map(as_impl).min_by_key(|block| {
        let name = split_type(&block.self_type).map(|(name, _)| name.text);
        let is_local = || items.iter().any(|it| matches!(it, Item::Type(ty) if Some(&ty.name.text) == name.as_ref()));
        let is_other_than_root = parent.classes.first().is_some_and(|root| Some(&root.name) != name.as_ref());
        let lacks_kind = options.open.is_some() && block.generics.params.is_empty();
        (lacks_kind, block.state.is_none(), is_other_than_root, block.state.is_none() && is_local())
    })
}

/// A path type's last segment, and its generic arguments.
pub fn split_type(ty: &[Token]) -> Option<(Name, Vec<&[Token]>)> {
    let (path, rest) = ty.split_at(ty.iter().take_while(|it| it.word().is_some() || it.is_punct(':')).count());
    let name = path.iter().rfind(|token| token.word().is_some())?.name()?;
    match angle_brackets(rest) {
        ([], []) => Some((name, Vec::new())),
        ([_, arguments @ .., _], []) => Some((name, split_commas(arguments))),
        _ => None,
    }
}

/// Where the model block elides a lifetime that another block names, takes that name.
fn name_elided_lifetimes(model: &Impl, blocks: &[&Impl]) -> (Tokens, Generics) {
    let mut params = model.generics.in_order_of(&model.self_type);
    let mut changes = Vec::new();
    for (place, param) in params.iter_mut().enumerate().filter(|(_, param)| param.name.contains(ELIDED)) {
        let mut others = blocks.iter().filter_map(|it| it.generics.in_order_of(&it.self_type).get(place).cloned());
        if let Some(named) = others.find(|other| !other.name.contains(ELIDED)) {
            changes.push((param.name.clone(), named.name.clone()));
            *param = named;
        }
    }
    (renamed(&model.self_type, &changes), Generics { params, predicates: Vec::new() })
}

/// Follows the type down through each parent's struct to this class's own.
fn levels(
    self_type: Tokens,
    generics: &Generics,
    options: &ClassOptions,
    shape: &mut Shape,
    errors: &mut Errors,
) -> Option<Header> {
    let (mut levels, mut params) = (vec![self_type], Vec::<GenericParam>::new());
    loop {
        let (ty, parent) = (levels[levels.len() - 1].clone(), shape.classes.get(levels.len() - 1));
        let types = generics.params.iter().filter(|param| param.declaration.len() == 1);
        let types = types.map_list(|param| param.name.as_str());
        let is_param = |argument: &[Token]| matches!(argument, [only] if only.is_any(&types));
        let split = split_type(&ty).filter(|_| !is_param(&ty));
        let Some((name, arguments)) =
            split.filter(|(_, all)| parent.is_none_or(|it| it.kind_argument < Some(all.len())))
        else {
            errors.over(&ty, expected_type(shape));
            return None;
        };
        let own_kind = || arguments.iter().rposition(|argument| is_param(argument)).filter(|_| options.open.is_some());
        let kind_argument = parent.map_or_else(own_kind, |parent| parent.kind_argument);
        let mut others = arguments.clone();
        let kind = kind_argument.map(|place| others.remove(place));
        let used = generics.in_order_of(&others.concat());
        let is_shared = used.iter().any(|param| params.iter().any(|earlier| earlier.name == param.name));
        params.extend(used);
        if is_shared || parent.is_some_and(|parent| parent.params != params.len()) {
            let message = "a subclass stays generic over its parents' other parameters; give each a parameter of its \
                           own, as in `impl<T> Parent<T, Child>`";
            errors.over(&ty, message);
            return None;
        }

        if let (Some(_), Some(subclass)) = (parent, kind) {
            levels.push(subclass.to_vec());
            continue;
        }
        if let (Some(open), None) = (options.open, kind) {
            let name = &name.text;
            let message = format!(
                "an open class takes its subclass as its last type parameter; give `{name}` one, and write its \
                 blocks with `impl<K>` and `{name}<K>`"
            );
            errors.at(open, message);
        }
        let kind = kind.and_then(|kind| generics.in_order_of(kind).pop());
        let class = shape::Class { name: name.text.clone(), params: params.len(), kind_argument, ..Default::default() };
        shape.classes.push(class);
        let (kind_bounds, predicates, storage_predicates) = Default::default();
        return Some(Header { name, levels, params, kind, kind_bounds, predicates, storage_predicates });
    }
}

fn expected_type(parent: &Shape) -> String {
    if parent.classes.is_empty() {
        return "a class is a struct; name it here".to_owned();
    }
    let nested =
        parent.classes.iter().rfold("YourStruct".to_owned(), |inner, class| format!("{}<{inner}>", class.name));
    format!("a subclass's blocks are for its struct inside those of its parents; write `{nested}`")
}

fn gather_bounds(header: &mut Header, blocks: &[&Impl], has_parent: bool) {
    let has_versions = |it: &&&Impl| it.state.is_some() || it.functions.iter().any(|it| it.receiver.is_some());
    let kind_trait = format!("{}Kind", header.name.text);
    let predicates = blocks.iter().filter(has_versions).map(|block| block.generics.predicates.as_slice());
    for predicate in &predicates.list().concat() {
        match (&header.kind, predicate.as_slice()) {
            (Some(kind), [subject, _, bounds @ ..]) if subject.is(&kind.name) && is_lone_colon(predicate, 1) => {
                let mut bounds = bounds;
                while !bounds.is_empty() {
                    let end = find_outside_angles(bounds, &|at| bounds[at].is_punct('+')).unwrap_or(bounds.len());
                    if !bounds[..end].last().is_none_or(|last| last.is(&kind_trait)) {
                        push_new(&mut header.kind_bounds, &bounds[..end]);
                    }
                    bounds = bounds.get(end + 1..).unwrap_or_default();
                }
            }
            _ => push_new(&mut header.predicates, predicate),
        }
    }
    // Every block's bounds suffice for the struct, so the fewest are the likeliest to be just the struct's own.
    let fewest = blocks.iter().map(|block| &block.generics.predicates).min_by_key(|all| all.concat().len());
    let fewest = fewest.filter(|_| header.kind.is_none() && !has_parent);
    header.storage_predicates = fewest.unwrap_or(&header.predicates).clone();
    for predicate in &header.storage_predicates {
        push_new(&mut header.predicates, predicate);
    }
}

pub fn push_new(all: &mut Vec<Tokens>, new: &[Token]) {
    if !all.iter().any(|old| text(old) == text(new)) {
        all.push(new.to_vec());
    }
}
