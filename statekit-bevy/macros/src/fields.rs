//! Sorts a context's fields, and keeps its queries apart from the components that it owns.

use syn::visit_mut::{self, VisitMut};
use syn::{Error, GenericArgument, Ident, ItemStruct, Meta, PathArguments, PathSegment, Type, parse_quote};

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Entity,
    Own,
    Param,
}

pub struct Field {
    pub name: Option<Ident>,
    pub role: Role,
    pub ty: Type,
}

/// The system parameters that are references.
const LENT_BY_THE_WORLD: &[&str] =
    &["Archetypes", "Bundles", "Components", "Entities", "EntityAllocator", "RemovedComponentMessages", "World"];

/// A component, by the last name in its path, and whether it is written.
#[derive(Clone)]
struct Use(PathSegment, bool);

impl Use {
    fn clashes_with(&self, other: &Self) -> bool {
        self.0 == other.0 && (self.1 || other.1)
    }
}

/// Takes the `#[own]` marks off.
pub fn sorted(item: &mut ItemStruct, errors: &mut Vec<Error>) -> Vec<Field> {
    let mut owned: Vec<Use> = Vec::new();
    let mut fields = Vec::new();
    for field in &mut item.fields {
        let mark = field.attrs.extract_if(.., |attribute| attribute.path().is_ident("own")).last();
        let mut ty = field.ty.clone();
        let component =
            borrowed(&ty).filter(|Use(name, _)| mark.is_some() || !LENT_BY_THE_WORLD.iter().any(|it| name.ident == it));
        let mistake = match (&mark, &component) {
            (Some(mark), _) if !matches!(mark.meta, Meta::Path(_)) => Some("`#[own]` takes no options; remove them"),
            (Some(_), None) => Some("an `#[own]` field is `&T`, `&mut T` or an `Option` of either; write one of those"),
            (None, Some(_)) => Some("this is no system parameter; for the object's own component, mark it `#[own]`"),
            (_, Some(new)) if owned.iter().any(|old| old.clashes_with(new)) => {
                Some("another `#[own]` field already has this component; keep one")
            }
            _ => None,
        };
        errors.extend(mistake.map(|message| Error::new_spanned(&ty, message)));
        let role = match (&component, mark) {
            (Some(_), _) => Role::Own,
            // It stands as a parameter that asks for nothing, so that it adds no second error.
            (None, Some(_)) => {
                ty = parse_quote!(::core::marker::PhantomData<()>);
                Role::Param
            }
            _ if last_segment(&ty).is_some_and(|last| last.ident == "Entity") => Role::Entity,
            _ => Role::Param,
        };
        owned.extend(component);
        fields.push(Field { name: field.ident.clone(), role, ty });
    }
    let mut excluder = Excluder { owned: &owned, context: &item.ident };
    fields
        .iter_mut()
        .filter(|field| field.role == Role::Param)
        .for_each(|field| excluder.visit_type_mut(&mut field.ty));
    fields
}

fn last_segment(ty: &Type) -> Option<&PathSegment> {
    match ty {
        Type::Group(group) => last_segment(&group.elem),
        Type::Path(ty) => ty.path.segments.last(),
        _ => None,
    }
}

fn type_arguments(segment: &PathSegment) -> impl Iterator<Item = &Type> {
    let list = if let PathArguments::AngleBracketed(list) = &segment.arguments { Some(&list.args) } else { None };
    list.into_iter()
        .flatten()
        .filter_map(|argument| if let GenericArgument::Type(ty) = argument { Some(ty) } else { None })
}

/// What a reference, or an `Option` of one, leads to.
fn borrowed(ty: &Type) -> Option<Use> {
    match ty {
        Type::Group(group) => borrowed(&group.elem),
        Type::Reference(reference) => Some(Use(last_segment(&reference.elem)?.clone(), reference.mutability.is_some())),
        _ => borrowed(type_arguments(last_segment(ty).filter(|last| last.ident == "Option")?).next()?),
    }
}

/// The components that a query's data or filter reads or writes.
fn uses(ty: &Type) -> Vec<Use> {
    if let Type::Tuple(tuple) = ty {
        return tuple.elems.iter().flat_map(uses).collect();
    }
    let Some(last) = last_segment(ty) else { return Vec::from_iter(borrowed(ty)) };
    if ["Ref", "Mut", "Changed", "Added"].iter().any(|name| last.ident == name) {
        return type_arguments(last).filter_map(last_segment).map(|it| Use(it.clone(), last.ident == "Mut")).collect();
    }
    type_arguments(last).flat_map(uses).collect()
}

/// Has each query that Bevy would refuse beside the own components pass over the objects with this context.
struct Excluder<'a> {
    owned: &'a [Use],
    context: &'a Ident,
}

impl VisitMut for Excluder<'_> {
    fn visit_path_segment_mut(&mut self, segment: &mut PathSegment) {
        if !["Query", "Single", "Populated"].iter().any(|name| segment.ident == name) {
            return visit_mut::visit_path_segment_mut(self, segment);
        }
        let has_filter = type_arguments(segment).count() > 1;
        let clashes =
            type_arguments(segment).flat_map(uses).any(|used| self.owned.iter().any(|own| own.clashes_with(&used)));
        if let (true, PathArguments::AngleBracketed(list)) = (clashes, &mut segment.arguments) {
            let context = self.context;
            let written = list.args.last().filter(|_| has_filter).cloned().into_iter();
            let filter = parse_quote!((#(#written,)* ::statekit_bevy::__private::Without<::statekit_bevy::Owner<#context<'static>>>,));
            match list.args.last_mut().filter(|_| has_filter) {
                Some(written) => *written = filter,
                None => list.args.push(filter),
            }
        }
    }
}
