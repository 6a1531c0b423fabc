//! The derives of `apsis-params`, which documents their attributes.

use proc_macro2::TokenStream;
use quote::quote;
use syn::{Attribute, Data, DeriveInput, Error, Expr, Field, Ident, Lit, LitStr, Meta, Result};

#[proc_macro_derive(Params, attributes(param, params))]
pub fn derive_params(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    params(&syn::parse_macro_input!(input))
        .unwrap_or_else(Error::into_compile_error)
        .into()
}

#[proc_macro_derive(Choice)]
pub fn derive_choice(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    choice(&syn::parse_macro_input!(input))
        .unwrap_or_else(Error::into_compile_error)
        .into()
}

fn params(input: &DeriveInput) -> Result<TokenStream> {
    let Data::Struct(data) = &input.data else {
        return Err(Error::new_spanned(input, "Params needs a struct"));
    };
    let mut methods = Vec::new();
    let mut reasons = Vec::new();
    for attribute in input.attrs.iter().filter(|a| a.path().is_ident("params")) {
        attribute.parse_nested_meta(|meta| {
            let value: Expr = meta.value()?.parse()?;
            if meta.path.is_ident("kind") {
                methods
                    .push(quote!(fn preset_kind(&self) -> Option<&'static str> { Some(#value) }));
            } else if meta.path.is_ident("check") {
                methods.push(
                    quote!(fn check(&self) -> Result<(), apsis_params::Fault> { #value(self) }),
                );
            } else if meta.path.is_ident("unused") {
                reasons.push(quote!(#value(self, key)));
            } else {
                return Err(meta.error("expected `kind`, `check` or `unused`"));
            }
            Ok(())
        })?;
    }
    let (defaults, pushes, flattened): (Vec<_>, Vec<_>, Vec<_>) =
        data.fields.iter().map(field).collect::<Result<_>>()?;
    for ident in flattened.into_iter().flatten() {
        reasons.push(quote!(apsis_params::Params::why_unused(&self.#ident, key)));
    }
    if !reasons.is_empty() {
        methods.push(quote!(fn why_unused(&self, key: &str) -> Option<&'static str> { None #(.or(#reasons))* }));
    }
    let name = &input.ident;
    Ok(quote! {
        impl Default for #name {
            fn default() -> Self { Self { #(#defaults),* } }
        }
        impl apsis_params::Params for #name {
            fn fields(&mut self) -> Vec<apsis_params::Field<'_>> {
                let mut fields = Vec::new();
                #(#pushes)*
                fields
            }
            fn reset(&mut self) { *self = Self::default(); }
            #(#methods)*
        }
        impl apsis_params::AsSlot for #name {
            fn as_slot(&mut self) -> apsis_params::Slot<'_> { apsis_params::Slot::Table(self) }
        }
    })
}

/// A field's default, the statement that lists it, and its name if it is flattened.
fn field(field: &Field) -> Result<(TokenStream, TokenStream, Option<&Ident>)> {
    let ident = field
        .ident
        .as_ref()
        .ok_or_else(|| Error::new_spanned(field, "name this field"))?;
    let mut key = ident.to_string();
    let mut label = None;
    let mut default = quote!(Default::default());
    let mut flatten = false;
    let mut settings = Vec::new();
    for attribute in field.attrs.iter().filter(|a| a.path().is_ident("param")) {
        attribute.parse_nested_meta(|meta| {
            let setting = meta.path.require_ident()?;
            match setting.to_string().as_str() {
                "flatten" => flatten = true,
                "log" => settings.push(quote!(.log())),
                "key" => key = meta.value()?.parse::<LitStr>()?.value(),
                "label" => label = Some(meta.value()?.parse::<LitStr>()?.value()),
                other => {
                    let value: Expr = meta.value()?.parse()?;
                    match other {
                        "default" => default = quote!(#value),
                        _ => settings.push(quote!(.#setting(#value))),
                    }
                }
            }
            Ok(())
        })?;
    }
    let label = label.unwrap_or_else(|| {
        let words = ident.to_string().replace('_', " ");
        words[..1].to_uppercase() + &words[1..]
    });
    let help = doc_comment(&field.attrs);
    let push = if flatten {
        quote!(fields.extend(apsis_params::Params::fields(&mut self.#ident));)
    } else {
        quote!({
            static SPEC: apsis_params::Spec = apsis_params::Spec::new(#key, #label, #help) #(#settings)*;
            fields.push(apsis_params::Field { spec: &SPEC, slot: apsis_params::AsSlot::as_slot(&mut self.#ident) });
        })
    };
    Ok((quote!(#ident: #default), push, flatten.then_some(ident)))
}

fn doc_comment(attributes: &[Attribute]) -> String {
    let lines = attributes
        .iter()
        .filter(|a| a.path().is_ident("doc"))
        .filter_map(|attribute| {
            let Meta::NameValue(pair) = &attribute.meta else {
                return None;
            };
            let Expr::Lit(literal) = &pair.value else {
                return None;
            };
            let Lit::Str(text) = &literal.lit else {
                return None;
            };
            Some(text.value().trim().to_owned())
        });
    lines.collect::<Vec<_>>().join(" ")
}

fn choice(input: &DeriveInput) -> Result<TokenStream> {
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
            fn options(&self) -> &'static [&'static str] { &[#(#words),*] }
            fn chosen(&self) -> usize { *self as usize }
            fn choose(&mut self, index: usize) { *self = [#(Self::#variants),*][index]; }
        }
        impl apsis_params::AsSlot for #name {
            fn as_slot(&mut self) -> apsis_params::Slot<'_> { apsis_params::Slot::Choice(self) }
        }
    })
}
