//! Writes out the lifetimes that a system's signature may leave out and a struct may not.

use syn::visit_mut::{self, VisitMut};
use syn::{GenericArgument, Lifetime, PathArguments, PathSegment, Type, TypeReference, parse_quote};

/// System parameters, with how many lifetimes each takes.
const PARAMETERS: &[(&str, usize)] = &[
    ("Commands", 2),
    ("Deferred", 1),
    ("Gizmos", 2),
    ("LoadedTable", 1),
    ("Local", 1),
    ("MessageMutator", 2),
    ("MessageReader", 2),
    ("MessageWriter", 1),
    ("ParallelCommands", 2),
    ("ParamSet", 2),
    ("Populated", 2),
    ("PopulatedMessageReader", 2),
    ("Query", 2),
    ("RemovedComponents", 2),
    ("Res", 1),
    ("ResMut", 1),
    ("Single", 2),
];

/// What a query can fetch that takes one lifetime.
const QUERY_DATA: &[&str] = &["EntityMut", "EntityRef", "Mut", "Ref"];

/// Parameters that Bevy calls read-only although they keep something between runs. Each thread would have its own.
const STATEFUL: &[&str] = &["Local", "MessageReader", "PopulatedMessageReader", "RemovedComponents"];

/// The parameter, borrowing for `lifetime`. What it merely names, such as a query's data, is `'static`.
pub fn spelled(parameter: &Type, lifetime: &Lifetime) -> Type {
    let mut parameter = parameter.clone();
    Speller { lifetime: lifetime.clone(), is_parameter: true }.visit_type_mut(&mut parameter);
    parameter
}

pub fn is_stateful(parameter: &Type) -> bool {
    struct Search(bool);

    impl VisitMut for Search {
        fn visit_path_segment_mut(&mut self, segment: &mut PathSegment) {
            self.0 |= !segment.arguments.is_none() && STATEFUL.iter().any(|name| segment.ident == name);
            visit_mut::visit_path_segment_mut(self, segment);
        }
    }

    let mut search = Search(false);
    search.visit_type_mut(&mut parameter.clone());
    search.0
}

struct Speller {
    lifetime: Lifetime,
    /// Elsewhere a name such as `Single` may be one of the user's components.
    is_parameter: bool,
}

impl Speller {
    fn lifetimes_of(&self, segment: &PathSegment) -> usize {
        if self.is_parameter {
            PARAMETERS.iter().find(|(name, _)| segment.ident == name).map_or(0, |&(_, count)| count)
        } else {
            QUERY_DATA.iter().any(|name| segment.ident == name).into()
        }
    }
}

impl VisitMut for Speller {
    fn visit_lifetime_mut(&mut self, lifetime: &mut Lifetime) {
        if lifetime.ident == "_" {
            *lifetime = self.lifetime.clone();
        }
    }

    fn visit_type_reference_mut(&mut self, reference: &mut TypeReference) {
        reference.lifetime.get_or_insert_with(|| self.lifetime.clone());
        visit_mut::visit_type_reference_mut(self, reference);
    }

    fn visit_type_path_mut(&mut self, ty: &mut syn::TypePath) {
        let Some(segment) = ty.path.segments.last_mut() else { return };
        if ["Option", "If", "Result"].iter().any(|wrapper| segment.ident == wrapper) {
            return visit_mut::visit_path_segment_mut(self, segment);
        }
        let count = self.lifetimes_of(segment);
        if count > 0 && segment.arguments.is_none() {
            segment.arguments = PathArguments::AngleBracketed(parse_quote!(<>));
        }
        let mut inner = Self { lifetime: parse_quote!('static), is_parameter: segment.ident == "ParamSet" };
        let PathArguments::AngleBracketed(list) = &mut segment.arguments else { return };
        if !matches!(list.args.first(), Some(GenericArgument::Lifetime(_))) {
            (0..count).for_each(|_| list.args.insert(0, parse_quote!('_)));
        }
        for argument in &mut list.args {
            match argument {
                GenericArgument::Lifetime(lifetime) => self.visit_lifetime_mut(lifetime),
                other => inner.visit_generic_argument_mut(other),
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use quote::{ToTokens, quote};

    use super::*;

    #[test]
    fn a_parameter_borrows_and_what_it_names_does_not() {
        let cases = [
            (quote!(Commands), quote!(Commands<'a, 'a>)),
            (quote!(Option<bevy::Res<Score>>), quote!(Option<bevy::Res<'a, Score>>)),
            (quote!(Query<(&A, Option<Ref<B>>)>), quote!(Query<'a, 'a, (&'static A, Option<Ref<'static, B>>)>)),
            (quote!(Query<&Single, With<Local>>), quote!(Query<'a, 'a, &'static Single, With<Local>>)),
            (quote!(ParamSet<(Res<A>,)>), quote!(ParamSet<'a, 'a, (Res<'static, A>,)>)),
            (quote!(Res<'_, A>), quote!(Res<'a, A>)),
            (quote!(Senses<'_, '_>), quote!(Senses<'a, 'a>)),
            (quote!(&Entities), quote!(&'a Entities)),
        ];
        for (written, expected) in cases {
            let [written, expected] = [written, expected].map(|ty| syn::parse2::<Type>(ty).unwrap());
            let found = spelled(&written, &parse_quote!('a));
            assert_eq!(found.to_token_stream().to_string(), expected.to_token_stream().to_string());
        }
    }
}
