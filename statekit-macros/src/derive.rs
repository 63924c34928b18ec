//! `#[derive(Stateful)]`, which tells the class's module where the `#[state]` field is, and saves where the `#[id]` and
//! `#[saved]` fields are.

use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote, quote_spanned};
use syn::ext::IdentExt;
use syn::parse::ParseStream;
use syn::{
    Attribute, Data, DeriveInput, Error, LitStr, Member, Meta, Path, Token, Type, TypeParamBound, WherePredicate,
    parse_quote,
};

use crate::references;
use crate::tokens::measure;

/// The functions that reach the field. They are inherent, so that the derive need not know the runtime's path, and
/// they take no `self`, so that editors do not offer them as methods.
pub fn accessors(span: Span) -> [Ident; 2] {
    [Ident::new("__statekit_state", span), Ident::new("__statekit_state_mut", span)]
}

pub fn stateful(input: TokenStream) -> TokenStream {
    if let Err(error) = measure(input.clone()) {
        return error.into_compile_error();
    }
    // The compiler has already reported an item that does not parse.
    let Ok(input) = syn::parse2::<DeriveInput>(input) else { return TokenStream::new() };
    let mut errors = Vec::new();
    let fields = fields(&input);
    let runtime = runtime(&input, &mut errors);
    let state = marked(&fields, "state", &mut errors).or_else(|| unmarked_state(&input, &fields, &mut errors));
    let id = marked(&fields, "id", &mut errors);
    let saved = saved_fields(&input, &fields, &mut errors);

    let errors = errors.into_iter().map(Error::into_compile_error);
    let identified = id.map(|id| impl_identified(&input, &runtime, id));
    // Without a mark, the struct need not say where the runtime is.
    let is_marked = id.is_some() || fields.iter().any(|field| field.marks("saved").next().is_some());
    let saved = is_marked.then(|| impl_saved_fields(&input, &runtime, &saved, id.is_some()));
    let accessors = impl_accessors(&input, &runtime, &fields, state);
    quote!(#(#errors)* #identified #saved #accessors)
}

struct Field<'a> {
    syntax: &'a syn::Field,
    member: Member,
}

impl Field<'_> {
    fn marks(&self, name: &'static str) -> impl Iterator<Item = &Attribute> {
        attributes_named(&self.syntax.attrs, name)
    }

    fn name(&self) -> String {
        match &self.member {
            Member::Named(name) => name.unraw().to_string(),
            Member::Unnamed(place) => place.index.to_string(),
        }
    }
}

struct SavedField<'a> {
    field: &'a Field<'a>,
    aliases: Vec<LitStr>,
}

fn fields(input: &DeriveInput) -> Vec<Field<'_>> {
    let Data::Struct(data) = &input.data else { return Vec::new() };
    data.fields.iter().zip(data.fields.members()).map(|(syntax, member)| Field { syntax, member }).collect()
}

fn attributes_named<'a>(attributes: &'a [Attribute], name: &'static str) -> impl Iterator<Item = &'a Attribute> {
    attributes.iter().filter(move |attribute| attribute.path().is_ident(name))
}

fn runtime(input: &DeriveInput, errors: &mut Vec<Error>) -> Path {
    let option = |option: ParseStream| {
        option.parse::<Token![crate]>()?;
        option.parse::<Token![=]>()?;
        option.parse::<Path>()
    };
    let mut runtime = parse_quote!(::statekit);
    for attribute in attributes_named(&input.attrs, "stateful") {
        match attribute.parse_args_with(option) {
            Ok(path) => runtime = path,
            Err(_) => {
                errors.push(Error::new_spanned(attribute, "write this like `#[stateful(crate = path::to::statekit)]`"));
            }
        }
    }
    runtime
}

/// The one field that has this attribute.
fn marked<'a>(fields: &'a [Field<'a>], name: &'static str, errors: &mut Vec<Error>) -> Option<&'a Field<'a>> {
    let mut marks = fields.iter().flat_map(|field| field.marks(name).map(move |mark| (field, mark)));
    let (field, mark) = marks.next()?;
    if !matches!(mark.meta, Meta::Path(_)) {
        errors.push(Error::new_spanned(mark, format!("on a field, `#[{name}]` takes no options; remove them")));
    }
    let repeated = format!("a class has one `#[{name}]` field; remove this mark");
    errors.extend(marks.map(|(_, mark)| Error::new_spanned(mark, &repeated)));
    Some(field)
}

/// Reports that no field is marked, and gives the one that was likely meant.
fn unmarked_state<'a>(input: &DeriveInput, fields: &'a [Field<'a>], errors: &mut Vec<Error>) -> Option<&'a Field<'a>> {
    let is_like_state = |word: &Ident| word.to_string().contains("State");
    let likely = fields.iter().find(|field| mentions(field.syntax.ty.to_token_stream(), &is_like_state));
    let (span, message) = match (likely, &input.data) {
        (Some(field), _) => {
            (first_span(field.syntax), "a class marks the field that holds its state; put `#[state]` on this one")
        }
        (None, Data::Struct(_)) => {
            (input.ident.span(), "a class needs a field to hold its state; add `#[state] state: State<Self>`")
        }
        (None, _) => {
            (input.ident.span(), "a class is a struct; wrap this in one that also has `#[state] state: State<Self>`")
        }
    };
    errors.push(Error::new(span, message));
    likely
}

fn saved_fields<'a>(input: &DeriveInput, fields: &'a [Field<'a>], errors: &mut Vec<Error>) -> Vec<SavedField<'a>> {
    let misplaced = attributes_named(&input.attrs, "saved");
    errors.extend(misplaced.map(|mark| Error::new_spanned(mark, "`#[saved]` marks a field; put it on each to keep")));

    let saved: Vec<_> = fields.iter().filter_map(|field| saved_field(field, errors)).collect();
    check_aliases(&saved, errors);
    saved
}

fn saved_field<'a>(field: &'a Field<'a>, errors: &mut Vec<Error>) -> Option<SavedField<'a>> {
    let mut marks = field.marks("saved");
    let mark = marks.next()?;
    errors.extend(marks.map(|mark| Error::new_spanned(mark, "`#[saved]` is given twice; keep one")));
    // That is always saved, but a class with no other field to save has nowhere else to put the mark.
    if field.marks("state").next().is_some() {
        return None;
    }
    if field.marks("id").next().is_some() {
        errors.push(Error::new_spanned(mark, "a save always holds the `#[id]` field; remove this mark"));
        return None;
    }
    let aliases = aliases(mark).unwrap_or_else(|error| {
        errors.push(Error::new(error.span(), "write this like `#[saved]` or `#[saved(alias = \"old_name\")]`"));
        Vec::new()
    });
    Some(SavedField { field, aliases })
}

fn aliases(mark: &Attribute) -> syn::Result<Vec<LitStr>> {
    let mut aliases = Vec::new();
    if !matches!(mark.meta, Meta::Path(_)) {
        mark.parse_nested_meta(|option| {
            if !option.path.is_ident("alias") {
                return Err(option.error("unknown option"));
            }
            aliases.push(option.value()?.parse()?);
            Ok(())
        })?;
    }
    Ok(aliases)
}

/// Two fields that answer to one name would both take its value.
fn check_aliases(saved: &[SavedField], errors: &mut Vec<Error>) {
    let mut owners: Vec<_> = saved.iter().map(|saved| (saved.field.name(), saved.field)).collect();
    for SavedField { field, aliases } in saved {
        for alias in aliases {
            match owners.iter().find(|(name, _)| *name == alias.value()) {
                Some((name, owner)) => errors.push(Error::new(
                    alias.span(),
                    format!("the field `{}` already answers to `{name}`; remove this alias", owner.name()),
                )),
                None => owners.push((alias.value(), field)),
            }
        }
    }
}

fn impl_identified(input: &DeriveInput, runtime: &Path, Field { syntax, member }: &Field) -> TokenStream {
    let name = &input.ident;
    let (generics, arguments, bounds) = input.generics.split_for_impl();
    let span = first_span(&syntax.ty);
    let this = Ident::new("this", span);
    let value = quote_spanned!(span=> #runtime::__private::class::as_id(&#this.#member));
    quote! {
        impl #generics #runtime::__private::class::Identified for #name #arguments #bounds {
            fn object_id(#this: &Self) -> &dyn ::core::fmt::Display { #value }
        }

        #[doc(hidden)]
        #[allow(dead_code, clippy::all, clippy::pedantic, clippy::nursery, clippy::restriction)]
        impl #generics #name #arguments #bounds {
            #[inline(always)]
            pub(crate) fn __statekit_id(this: &Self) -> ::core::option::Option<&dyn ::core::fmt::Display> {
                ::core::option::Option::Some(#runtime::__private::class::Identified::object_id(this))
            }
        }
    }
}

fn impl_saved_fields(input: &DeriveInput, runtime: &Path, saved: &[SavedField], has_id: bool) -> TokenStream {
    // A generic field decides for each instance whether it can be saved. Any other is checked here and now.
    let is_parameter = |word: &Ident| {
        input.generics.type_params().any(|parameter| parameter.ident == *word || word == "Self")
            || input.generics.const_params().any(|parameter| parameter.ident == *word)
    };
    let mut generics = input.generics.clone();
    for ty in saved.iter().map(|saved| &saved.field.syntax.ty) {
        if mentions(ty.to_token_stream(), &is_parameter) {
            generics.make_where_clause().predicates.push(parse_quote!(#ty: #runtime::__private::class::SavedValue));
        }
    }
    let name = &input.ident;
    let (generics, arguments, bounds) = generics.split_for_impl();

    let [visitor, this] = ["_visitor", "_this"].map(|name| Ident::new(name, Span::mixed_site()));
    let visits = saved.iter().map(|SavedField { field, aliases }| {
        let name = field.name();
        let member = &field.member;
        let ty = &field.syntax.ty;
        quote!(#visitor.field::<#ty>(#name, &[#(#aliases),*], |#this| &#this.#member, |#this| &mut #this.#member);)
    });
    let by_id =
        has_id.then(|| quote!(impl #generics #runtime::__private::class::SavedById for #name #arguments #bounds {}));
    let map_references = references::function(runtime, |this| {
        let map = |SavedField { field: Field { syntax, member }, .. }: &SavedField| {
            references::of_value(&syntax.ty, &quote!((&mut #this.#member)))
        };
        saved.iter().map(map).collect()
    });
    quote! {
        #by_id

        #[automatically_derived]
        impl #generics #runtime::__private::class::SavedFields for #name #arguments #bounds {
            fn visit_fields<'__visit>(#visitor: &mut impl #runtime::__private::class::FieldVisitor<'__visit, Self>)
            where
                Self: '__visit,
            {
                #(#visits)*
            }

            #runtime::__private::expand::if_host! { #map_references }
        }
    }
}

fn impl_accessors(input: &DeriveInput, runtime: &Path, fields: &[Field], state: Option<&Field>) -> TokenStream {
    let name = &input.ident;
    let (generics, arguments, bounds) = input.generics.split_for_impl();
    let [get, get_mut] = accessors(Span::call_site());
    let (ty, shared, exclusive) = match state {
        Some(Field { syntax, member }) => {
            (syntax.ty.to_token_stream(), quote!(&this.#member), quote!(&mut this.#member))
        }
        None => (quote!(#runtime::State<Self>), quote!(::core::unreachable!()), quote!(::core::unreachable!())),
    };
    // An open class must have a field for its subclass, so that field is not dead code even if nothing reads it.
    let subclass = subclass_parameter(input);
    let subclass_fields = fields.iter().filter(|field| subclass.is_some_and(|kind| is_named(&field.syntax.ty, kind)));
    let subclass_members = subclass_fields.map(|field| &field.member);
    quote! {
        #[doc(hidden)]
        #[allow(dead_code, clippy::all, clippy::pedantic, clippy::nursery, clippy::restriction)]
        impl #generics #name #arguments #bounds {
            #[inline(always)]
            pub(crate) fn #get(this: &Self) -> &#ty { #shared }

            #[inline(always)]
            pub(crate) fn #get_mut(this: &mut Self) -> &mut #ty { #exclusive }

            fn __statekit_kind(_this: &Self) { #(let _ = &_this.#subclass_members;)* }
        }
    }
}

/// The last type parameter, if a trait such as `MonsterKind` bounds it.
fn subclass_parameter(input: &DeriveInput) -> Option<&Ident> {
    let last = input.generics.type_params().last()?;
    let predicates = input.generics.where_clause.iter().flat_map(|clause| &clause.predicates);
    let later_bounds = predicates.filter_map(|predicate| match predicate {
        WherePredicate::Type(predicate) if is_named(&predicate.bounded_ty, &last.ident) => Some(&predicate.bounds),
        _ => None,
    });
    let is_kind = |bound: &TypeParamBound| {
        matches!(bound, TypeParamBound::Trait(bound)
            if bound.path.segments.last().is_some_and(|name| name.ident.to_string().ends_with("Kind")))
    };
    last.bounds.iter().chain(later_bounds.flatten()).any(is_kind).then_some(&last.ident)
}

fn is_named(ty: &Type, name: &Ident) -> bool {
    match ty {
        Type::Group(group) => is_named(&group.elem, name),
        Type::Path(ty) => ty.qself.is_none() && ty.path.is_ident(name),
        _ => false,
    }
}

/// It looks at tokens, so that it also sees into a macro that stands for a type.
fn mentions(tokens: TokenStream, is_wanted: &impl Fn(&Ident) -> bool) -> bool {
    tokens.into_iter().any(|token| match token {
        TokenTree::Ident(word) => is_wanted(&word),
        TokenTree::Group(group) => mentions(group.stream(), is_wanted),
        TokenTree::Punct(_) | TokenTree::Literal(_) => false,
    })
}

fn first_span(syntax: &impl ToTokens) -> Span {
    syntax.to_token_stream().into_iter().next().map_or_else(Span::call_site, |token| token.span())
}
