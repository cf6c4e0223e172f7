//! An effect's source, checked with no GPU.

use std::collections::HashSet;
use std::error::Error;

use naga::valid::{Capabilities, ValidationFlags, Validator};

use super::declare::{self, Fault};
use super::{Params, gallery};
use crate::fog::{FogError, ShaderError};

const PRELUDE: &str = include_str!("../../../shaders/pipeline/prelude.wgsl");
const ENTRY: &str = include_str!("../../../shaders/pipeline/entry.wgsl");
const SIGNATURE: &str = "`fn effect(px: Pixel) -> vec4f`";

/// The longest source that is taken.
const MAX_BYTES: usize = 1 << 20;
/// The most operators in one expression. The compiler recurses on each, and would run out of stack.
const MAX_OPERATORS: usize = 400;
/// The largest array. Every pixel has a copy, and a driver can take minutes to compile a huge one.
const MAX_ARRAY_BYTES: u32 = 16 << 10;

/// An effect's WGSL, checked and ready for [`Effect::new`](super::Effect::new).
#[derive(Clone, Debug)]
pub struct Shader {
    name: String,
    text: String,
    /// The text with all that fogline adds to it.
    pub(super) whole: String,
    words: HashSet<String>,
    params: Params,
}

impl Shader {
    /// Checks WGSL that defines `fn effect(px: Pixel) -> vec4f`. `name` is for messages.
    pub fn parse(name: &str, text: &str) -> Result<Self, ShaderError> {
        let text = text.trim_start_matches('\u{feff}');
        Self::check(name, text).map_err(|(offset, cause)| ShaderError::at(name, text, offset, cause))
    }

    /// One of the effects that come with fogline.
    pub fn built_in(name: &str) -> Result<Self, FogError> {
        let (_, text) =
            gallery::EFFECTS.iter().find(|(known, _)| *known == name).ok_or_else(|| FogError::Unknown {
                what: "built-in effect",
                name: name.to_owned(),
                known: Self::built_ins().map(|(name, _)| name.to_owned()).collect(),
            })?;
        Ok(Self::parse(name, text)?)
    }

    /// The name of each built-in effect, and a line about it.
    pub fn built_ins() -> impl ExactSizeIterator<Item = (&'static str, &'static str)> + Clone {
        let first_line =
            |text: &'static str| text.lines().next().unwrap_or_default().trim_start_matches("// ");
        gallery::EFFECTS.iter().map(move |&(name, text)| (name, first_line(text)))
    }

    /// Whether an effect of this name comes with fogline.
    pub fn is_built_in(name: &str) -> bool {
        Self::built_ins().any(|(known, _)| known == name)
    }

    /// What messages call it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The WGSL as it was given.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Its parameters, at their defaults.
    pub fn params(&self) -> &Params {
        &self.params
    }

    /// Whether its code has this name anywhere. What it never names, such as `light`, need not be drawn.
    pub fn mentions(&self, name: &str) -> bool {
        self.words.contains(name)
    }

    /// An error about the effect as a whole, placed at its `effect` function.
    pub fn error(&self, cause: impl ToString) -> ShaderError {
        let offset = declare::declaration(&declare::without_comments(&self.text), "fn", "effect");
        ShaderError::at(&self.name, &self.text, offset.unwrap_or_default(), cause)
    }

    fn check(name: &str, text: &str) -> Result<Self, Fault> {
        if text.len() > MAX_BYTES {
            return Err((0, format!("it is longer than the limit of {} MiB", MAX_BYTES >> 20)));
        }
        let code = declare::without_comments(text);
        check_text(&code)?;
        let params_at = declare::declaration(&code, "struct", "Params");
        let variable = if params_at.is_some() { "var<private> params: Params;" } else { "" };
        let mut whole = format!("{text}\n{PRELUDE}{variable}\n");
        let module = parse(text, &whole)?;
        check_arrays(&module, text, &code)?;
        check_contract(&module, text, &code)?;
        let (params, statements) = params_at
            .map(|start| declare::read(&module, text, &code, start))
            .transpose()?
            .unwrap_or_default();

        whole += &format!("{ENTRY}fn fogline_set_params() {{\n{statements}}}\n");
        validate(&parse(text, &whole)?, text)?;
        let words = declare::words(&code).map(|(_, word)| word.to_owned()).collect();
        Ok(Self { name: name.to_owned(), text: text.to_owned(), whole, words, params })
    }
}

/// The offset of `span`, if it starts in the user's own `text`.
fn own(span: naga::Span, text: &str) -> Option<usize> {
    span.to_range().map(|range| range.start).filter(|&start| start < text.len())
}

fn parse(text: &str, whole: &str) -> Result<naga::Module, Fault> {
    let explained = |error: &naga::front::wgsl::ParseError, label: &str| {
        let details = std::iter::once(label).chain(error.notes());
        let news = details.filter(|detail| !detail.split(' ').all(|word| error.message().contains(word)));
        news.fold(error.message().to_owned(), |message, detail| format!("{message}; {detail}"))
    };
    naga::front::wgsl::parse_str(whole).map_err(|error| {
        if let Some((offset, label)) =
            error.labels().find_map(|(span, label)| Some((own(span, text)?, label)))
        {
            let is_ours = error.labels().any(|(span, _)| span.is_defined() && own(span, text).is_none());
            let taken = is_ours && error.message().starts_with("redefinition");
            let lacks_params = error.message().ends_with("identifier: `params`");
            let label = match (taken, lacks_params) {
                (true, _) => "fogline has that name already",
                (_, true) => "declare a `struct Params` to have it",
                _ => label,
            };
            return (offset, explained(&error, label));
        }
        if let Some(fault) = hidden_built_in(text) {
            return fault;
        }
        // Something left open ran on into the prelude. By itself, the text ends too soon instead.
        let error = naga::front::wgsl::parse_str(text).err().unwrap_or(error);
        let offset = error.labels().find_map(|(span, _)| own(span, text));
        (offset.unwrap_or(text.trim_end().len()), explained(&error, ""))
    })
}

/// A name of the user's that hides one of WGSL's own functions from the prelude, which calls it.
fn hidden_built_in(text: &str) -> Option<Fault> {
    let (code, prelude) = (declare::without_comments(text), declare::without_comments(PRELUDE));
    let is_global = |at: usize| code[..at].matches('{').count() == code[..at].matches('}').count();
    let mut called =
        declare::words(&prelude).filter(|(at, name)| prelude[at + name.len()..].starts_with('('));
    called.find_map(|(_, name)| {
        let mut places =
            ["fn", "const"].into_iter().filter_map(|kind| declare::declaration(&code, kind, name));
        let cause = format!("`{name}` is built into WGSL, and fogline needs that one: choose another name");
        Some((places.find(|&at| is_global(at))?, cause))
    })
}

/// What must be refused before the compiler sees it.
fn check_text(code: &str) -> Result<(), Fault> {
    if let Some((offset, _)) = declare::words(code).next().filter(|(_, word)| *word == "enable") {
        return Err((
            offset,
            "an effect cannot enable extensions, since it must run on any device".to_owned(),
        ));
    }
    let mut operators = 0;
    for (offset, letter) in code.char_indices() {
        operators =
            if ";{},".contains(letter) { 0 } else { operators + usize::from("+-*/%&|^[".contains(letter)) };
        if operators > MAX_OPERATORS {
            let cause = format!("this expression has over {MAX_OPERATORS} operators: split it with `let`");
            return Err((offset, cause));
        }
    }
    Ok(())
}

fn check_arrays(module: &naga::Module, text: &str, code: &str) -> Result<(), Fault> {
    let is_huge = |inner: &naga::TypeInner| {
        matches!(inner, naga::TypeInner::Array { .. })
            && inner.try_size(module.to_ctx()).is_none_or(|bytes| bytes > MAX_ARRAY_BYTES)
    };
    let Some((huge, _)) = module.types.iter().find(|(_, declared)| is_huge(&declared.inner)) else {
        return Ok(());
    };
    let mut locals = module.functions.iter().flat_map(|(_, function)| {
        let variables = &function.local_variables;
        variables.iter().filter(|(_, local)| local.ty == huge).map(|(handle, _)| variables.get_span(handle))
    });
    let first_array = || declare::words(code).find(|(_, word)| *word == "array").map(|(offset, _)| offset);
    let offset = locals.find_map(|span| own(span, text)).or_else(first_array);
    Err((
        offset.unwrap_or_default(),
        format!("an array is larger than the limit of {} KiB", MAX_ARRAY_BYTES >> 10),
    ))
}

fn check_contract(module: &naga::Module, text: &str, code: &str) -> Result<(), Fault> {
    for (handle, variable) in module.global_variables.iter() {
        if let Some(offset) = own(module.global_variables.get_span(handle), text)
            && variable.space != naga::AddressSpace::Private
        {
            let advice = "put values in `struct Params`, and read an image with `image_at`";
            return Err((offset, format!("an effect cannot have bindings of its own: {advice}")));
        }
    }
    let mut unset = module.overrides.iter().filter(|(_, constant)| constant.init.is_none());
    if let Some(offset) = unset.find_map(|(handle, _)| own(module.overrides.get_span(handle), text)) {
        return Err((offset, "nothing sets this override: make it a field of `struct Params`".to_owned()));
    }
    if let Some(entry) = module.entry_points.first() {
        let offset = declare::declaration(code, "fn", &entry.name).unwrap_or_default();
        return Err((offset, format!("an effect has no entry points of its own, only a plain {SIGNATURE}")));
    }
    let Some((_, effect)) =
        module.functions.iter().find(|(_, function)| function.name.as_deref() == Some("effect"))
    else {
        let last_function = declare::words(code).filter(|(_, word)| *word == "fn").last();
        return Err((last_function.map_or(0, |(offset, _)| offset), format!("there is no {SIGNATURE}")));
    };
    let takes_pixel =
        matches!(&effect.arguments[..], [only] if module.types[only.ty].name.as_deref() == Some("Pixel"));
    let color = naga::TypeInner::Vector { size: naga::VectorSize::Quad, scalar: naga::Scalar::F32 };
    if takes_pixel && effect.result.as_ref().is_some_and(|result| module.types[result.ty].inner == color) {
        return Ok(());
    }
    Err((declare::declaration(code, "fn", "effect").unwrap_or_default(), format!("this must be {SIGNATURE}")))
}

fn validate(module: &naga::Module, text: &str) -> Result<(), Fault> {
    let mut validator = Validator::new(ValidationFlags::all(), Capabilities::default());
    validator.validate(module).map(drop).map_err(|error| {
        // Spans run from the function down to the expression at fault.
        let offset = error.spans().filter_map(|(span, _)| own(*span, text)).last();
        let causes = std::iter::successors(Some(error.as_inner() as &dyn Error), |cause| (*cause).source());
        let cause = plainly(&causes.last().map(ToString::to_string).unwrap_or_default());
        match offset {
            Some(offset) => (offset, cause),
            None => hidden_built_in(text).unwrap_or((0, cause)),
        }
    })
}

/// The validator's message with types spelt as in WGSL, and without its numbers for expressions.
fn plainly(message: &str) -> String {
    if message.starts_with("The `return` expression None") {
        return "this function can end without returning a value".to_owned();
    }
    if message.starts_with("The `return` expression") {
        return "this is not of the type that the function returns".to_owned();
    }
    if message.contains("doesn't match the type stored in") {
        return "this value is not of the type of the variable that it is assigned to".to_owned();
    }
    let mut message = message.to_owned();
    for (kind, scalar) in [("Float", "f32"), ("Sint", "i32"), ("Uint", "u32"), ("Bool", "bool")] {
        let inner = format!("Scalar {{ kind: {kind}, width: {} }}", if kind == "Bool" { 1 } else { 4 });
        for (size, count) in [("Bi", 2), ("Tri", 3), ("Quad", 4)] {
            let vector = format!("Vector {{ size: {size}, scalar: {inner} }}");
            message = message.replace(&vector, &format!("vec{count}<{scalar}>"));
        }
        message = message.replace(&format!("Scalar({inner})"), scalar);
    }
    let is_handle = |word: &str| {
        word.strip_prefix('[')
            .and_then(|rest| rest.strip_suffix(']'))
            .is_some_and(|n| n.parse::<u32>().is_ok())
    };
    let words: Vec<_> = message.split(' ').filter(|word| !is_handle(word)).collect();
    words.join(" ").replace("(of type ", "a value (of type ")
}
