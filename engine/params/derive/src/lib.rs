//! The derive macros of `apsis-params`, which documents their attributes.

use proc_macro2::TokenStream;
use quote::quote;
use syn::{Attribute, Data, DeriveInput, Error, Expr, Field, Ident, Lit, LitStr, Meta, Result};

#[proc_macro_derive(Params, attributes(param, params))]
pub fn derive_params(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    expand_params(&syn::parse_macro_input!(input))
        .unwrap_or_else(Error::into_compile_error)
        .into()
}

#[proc_macro_derive(Choice)]
pub fn derive_choice(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    expand_choice(&syn::parse_macro_input!(input))
        .unwrap_or_else(Error::into_compile_error)
        .into()
}

/// The methods that a struct has only if its attributes ask for them.
fn optional_methods(options: &StructOptions) -> Vec<TokenStream> {
    let mut methods = Vec::new();
    if let Some(kind) = &options.kind {
        methods.push(quote! {
            fn preset_kind(&self) -> Option<&'static str> { Some(#kind) }
        });
    }
    if let Some(check) = &options.check {
        methods.push(quote! {
            fn check(&self) -> Result<(), apsis_params::ValidationError> { #check(self) }
        });
    }
    methods
}

/// Expressions that each say why `key` has no effect. The first answer wins.
fn own_unused_reasons(options: &StructOptions) -> Vec<TokenStream> {
    let mut unused_reasons = Vec::new();
    if let Some(switch) = &options.switch {
        unused_reasons.push(quote! {
            (!self.#switch && key != stringify!(#switch))
                .then_some(concat!("its `", stringify!(#switch), "` is false"))
        });
    }
    for function in &options.unused {
        unused_reasons.push(quote!(#function(self, key)));
    }

    unused_reasons
}

fn expand_params(input: &DeriveInput) -> Result<TokenStream> {
    let Data::Struct(data) = &input.data else {
        return Err(Error::new_spanned(input, "Params needs a struct"));
    };
    let options = StructOptions::parse(&input.attrs)?;

    let mut methods = optional_methods(&options);
    let mut unused_reasons = own_unused_reasons(&options);

    let mut initializers = Vec::new();
    let mut specs = Vec::new();
    let mut view_statements = Vec::new();
    let mut push_statements = Vec::new();
    for field in &data.fields {
        let field = FieldOptions::parse(field)?;
        let FieldOptions { ident, default, .. } = &field;
        initializers.push(quote!(#ident: #default));
        if field.skip {
            continue;
        }
        if field.flatten {
            view_statements.push(quote!(views.extend(apsis_params::Params::views(&self.#ident));));
            push_statements
                .push(quote!(fields.extend(apsis_params::Params::fields(&mut self.#ident));));
            unused_reasons.push(quote!(apsis_params::Params::why_unused(&self.#ident, key)));
            continue;
        }
        let index = specs.len();
        specs.push(field.spec());
        view_statements.push(quote! {
            views.push(apsis_params::FieldView {
                spec: &SPECS[#index],
                view: apsis_params::AsSlot::as_view(&self.#ident),
            });
        });
        push_statements.push(quote! {
            fields.push(apsis_params::Field {
                spec: &SPECS[#index],
                slot: apsis_params::AsSlot::as_slot(&mut self.#ident),
            });
        });
    }
    if !unused_reasons.is_empty() {
        methods.push(quote! {
            fn why_unused(&self, key: &str) -> Option<&'static str> {
                None #(.or(#unused_reasons))*
            }
        });
    }

    let name = &input.ident;
    Ok(quote! {
        impl Default for #name {
            fn default() -> Self { Self { #(#initializers),* } }
        }
        const _: () = {
            static SPECS: &[apsis_params::Spec] = &[#(#specs),*];
            impl apsis_params::Params for #name {
                fn views(&self) -> Vec<apsis_params::FieldView<'_>> {
                    let mut views = Vec::with_capacity(SPECS.len());
                    #(#view_statements)*
                    views
                }
                fn fields(&mut self) -> Vec<apsis_params::Field<'_>> {
                    let mut fields = Vec::with_capacity(SPECS.len());
                    #(#push_statements)*
                    fields
                }
                fn defaults(&self) -> Box<dyn apsis_params::Params> { Box::new(Self::default()) }
                fn reset(&mut self) { *self = Self::default(); }
                #(#methods)*
            }
        };
        impl apsis_params::AsSlot for #name {
            fn as_view(&self) -> apsis_params::View<'_> { apsis_params::View::Table(self) }
            fn as_slot(&mut self) -> apsis_params::Slot<'_> { apsis_params::Slot::Table(self) }
        }
    })
}

/// The contents of a struct's `#[params(...)]` attributes.
#[derive(Default)]
struct StructOptions {
    kind: Option<Expr>,
    check: Option<Expr>,
    switch: Option<Expr>,
    unused: Vec<Expr>,
}

impl StructOptions {
    fn parse(attributes: &[Attribute]) -> Result<Self> {
        let mut options = Self::default();
        for attribute in attributes_named(attributes, "params") {
            attribute.parse_nested_meta(|meta| {
                let value: Expr = meta.value()?.parse()?;
                if meta.path.is_ident("kind") {
                    options.kind = Some(value);
                } else if meta.path.is_ident("check") {
                    options.check = Some(value);
                } else if meta.path.is_ident("switch") {
                    options.switch = Some(value);
                } else if meta.path.is_ident("unused") {
                    options.unused.push(value);
                } else {
                    return Err(meta.error("expected `kind`, `check`, `switch` or `unused`"));
                }
                Ok(())
            })?;
        }
        Ok(options)
    }
}

/// A field's name, its doc comment and the contents of its `#[param(...)]` attributes.
struct FieldOptions<'a> {
    ident: &'a Ident,
    key: String,
    label: String,
    help: String,
    default: TokenStream,
    flatten: bool,
    skip: bool,
    /// Calls to the builder methods of `Spec`, such as `.unit("m")`.
    spec_calls: Vec<TokenStream>,
}

impl<'a> FieldOptions<'a> {
    fn parse(field: &'a Field) -> Result<Self> {
        let Some(ident) = &field.ident else {
            return Err(Error::new_spanned(field, "name this field"));
        };
        let mut options = Self {
            ident,
            key: ident.to_string(),
            label: sentence_case(ident),
            help: doc_comment(&field.attrs),
            default: quote!(Default::default()),
            flatten: false,
            skip: false,
            spec_calls: Vec::new(),
        };
        for attribute in attributes_named(&field.attrs, "param") {
            attribute.parse_nested_meta(|meta| {
                let name = meta.path.require_ident()?;
                match name.to_string().as_str() {
                    "flatten" => options.flatten = true,
                    "skip" => options.skip = true,
                    "log" | "sparse" => options.spec_calls.push(quote!(.#name())),
                    "key" => options.key = meta.value()?.parse::<LitStr>()?.value(),
                    "label" => options.label = meta.value()?.parse::<LitStr>()?.value(),
                    "default" => {
                        let value: Expr = meta.value()?.parse()?;
                        options.default = quote!(#value);
                    }
                    _ => {
                        let value: Expr = meta.value()?.parse()?;
                        options.spec_calls.push(quote!(.#name(#value)));
                    }
                }
                Ok(())
            })?;
        }
        Ok(options)
    }

    /// The expression of its `Spec`.
    fn spec(&self) -> TokenStream {
        let Self {
            key,
            label,
            help,
            spec_calls,
            ..
        } = self;
        quote!(apsis_params::Spec::new(#key, #label, #help) #(#spec_calls)*)
    }
}

fn attributes_named<'a>(
    attributes: &'a [Attribute],
    name: &'a str,
) -> impl Iterator<Item = &'a Attribute> {
    attributes
        .iter()
        .filter(move |attribute| attribute.path().is_ident(name))
}

/// Turns `pulse_count` into "Pulse count".
fn sentence_case(ident: &Ident) -> String {
    let words = ident.to_string().replace('_', " ");
    words[..1].to_uppercase() + &words[1..]
}

/// The lines of a doc comment, joined into one.
fn doc_comment(attributes: &[Attribute]) -> String {
    let mut lines = Vec::new();
    for attribute in attributes_named(attributes, "doc") {
        if let Meta::NameValue(pair) = &attribute.meta
            && let Expr::Lit(literal) = &pair.value
            && let Lit::Str(text) = &literal.lit
        {
            lines.push(text.value().trim().to_owned());
        }
    }
    lines.join(" ")
}

fn expand_choice(input: &DeriveInput) -> Result<TokenStream> {
    let Data::Enum(data) = &input.data else {
        return Err(Error::new_spanned(input, "Choice needs an enum"));
    };
    let name = &input.ident;
    let variants: Vec<_> = data.variants.iter().map(|variant| &variant.ident).collect();
    let words = variants
        .iter()
        .map(|variant| variant.to_string().to_lowercase());
    Ok(quote! {
        impl apsis_params::Choice for #name {
            fn options(&self) -> Vec<&'static str> { vec![#(#words),*] }
            fn chosen(&self) -> usize { *self as usize }
            fn choose(&mut self, index: usize) { *self = [#(Self::#variants),*][index]; }
        }
        impl apsis_params::AsSlot for #name {
            fn as_view(&self) -> apsis_params::View<'_> { apsis_params::View::Choice(self) }
            fn as_slot(&mut self) -> apsis_params::Slot<'_> { apsis_params::Slot::Choice(self) }
        }
    })
}
