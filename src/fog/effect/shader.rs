//! An effect's source, checked with no GPU.

use naga::valid::{Capabilities, ValidationFlags, Validator};

use super::declare::{self, Fault};
use super::explain::{self, own};
use super::{Params, Reads, gallery, limits};
use crate::fog::{FogError, ShaderError};

const PRELUDE: &str = include_str!("../../../shaders/pipeline/prelude.wgsl");
const ENTRY: &str = include_str!("../../../shaders/pipeline/entry.wgsl");
const SIGNATURE: &str = "`fn effect(px: Pixel) -> vec4f`";

/// The longest source that is taken.
const MAX_BYTES: usize = 1 << 20;
/// The largest array. Every pixel has a copy, and a driver can take minutes to compile a huge one.
const MAX_ARRAY_BYTES: u32 = 16 << 10;

/// An effect's WGSL, checked and ready for [`Effect::new`](super::Effect::new).
#[derive(Clone, Debug)]
pub struct Shader {
    name: String,
    text: String,
    /// The text with all that fogline adds to it.
    pub(super) whole: String,
    reads: Reads,
    params: Params,
}

impl Shader {
    /// Checks WGSL that defines `fn effect(px: Pixel) -> vec4f`. `name` is for messages.
    pub fn parse(name: &str, text: &str) -> Result<Self, ShaderError> {
        let text = text.trim_start_matches('\u{feff}');
        limits::on_deep_stack(|| Self::check(name, text))
            .map_err(|(offset, cause)| ShaderError::at(name, text, offset, cause))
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
    #[doc(hidden)]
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

    /// Which inputs it uses.
    pub fn reads(&self) -> Reads {
        self.reads
    }

    /// An error about the effect as a whole, placed at its `effect` function.
    #[doc(hidden)]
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
        validate(&parse(text, &whole)?, text, &whole)?;
        Ok(Self {
            name: name.to_owned(),
            text: text.to_owned(),
            whole,
            reads: Reads::of(text, &code),
            params,
        })
    }
}

fn parse(text: &str, whole: &str) -> Result<naga::Module, Fault> {
    naga::front::wgsl::parse_str(whole).map_err(|error| explain::parse_error(&error, text, whole))
}

/// What must be refused before the compiler sees it.
fn check_text(code: &str) -> Result<(), Fault> {
    if let Some((offset, _)) = declare::words(code).next().filter(|(_, word)| *word == "enable") {
        return Err((
            offset,
            "an effect cannot enable extensions, since it must run on any device".to_owned(),
        ));
    }
    limits::check(code)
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

fn validate(module: &naga::Module, text: &str, whole: &str) -> Result<(), Fault> {
    let mut validator = Validator::new(ValidationFlags::all(), Capabilities::default());
    validator
        .validate(module)
        .map(drop)
        .map_err(|error| explain::validation_error(&error, module, text, whole))
}
