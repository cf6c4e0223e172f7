//! Places the compiler's errors in the user's text, and puts them in an artist's words.

use std::collections::HashMap;
use std::error::Error;

use naga::common::wgsl::TypeContext;
use naga::front::wgsl::ParseError;
use naga::proc::{ResolveContext, TypeResolution};
use naga::valid::{CallError, ExpressionError, FunctionError, ValidationError};
use naga::{Block, Expression, Function, Handle, Module, Span, Statement, TypeInner, WithSpan};

use super::declare::{self, Fault};

/// The offset of `span`, if it starts in the user's own `text`.
pub fn own(span: Span, text: &str) -> Option<usize> {
    span.to_range().map(|range| range.start).filter(|&start| start < text.len())
}

/// `whole` is `text` with all that fogline adds. The parser tells its errors as text alone.
pub fn parse_error(error: &ParseError, text: &str, whole: &str) -> Fault {
    let code = declare::without_comments(whole);
    let Some((offset, span, label)) =
        error.labels().find_map(|(span, label)| Some((own(span, text)?, span, label)))
    else {
        return hidden_built_in(&code, text.len()).unwrap_or_else(|| {
            // Something left open ran on into the prelude. By itself, the text ends too soon instead.
            let alone = naga::front::wgsl::parse_str(text).err();
            let error = alone.as_ref().unwrap_or(error);
            let offset = error.labels().find_map(|(span, _)| own(span, text));
            (offset.unwrap_or(text.trim_end().len()), with_details(error, ""))
        });
    };
    let (message, name) = (error.message(), &whole[span]);
    let is_ours = error.labels().any(|(span, _)| span.is_defined() && own(span, text).is_none());
    let cause = if is_ours && message.starts_with("redefinition") {
        with_details(error, "fogline has that name already")
    } else if message.starts_with("no definition in scope") {
        unknown_name(&code, name)
    } else if message.starts_with("invalid field accessor") {
        unknown_field(&code, offset, name)
    } else if let Some(cause) = wrong_argument(error, whole) {
        cause
    } else {
        with_details(error, label)
    };
    (offset, shorthand(cause))
}

fn with_details(error: &ParseError, label: &str) -> String {
    let message = error.message().replace("found \"\"", "found the end of the file");
    let details = std::iter::once(label).chain(error.notes());
    let news = details.filter(|detail| !detail.split(' ').all(|word| error.message().contains(word)));
    news.fold(message, |message, detail| format!("{message}; {detail}"))
}

/// For a call of one of WGSL's own functions. Types that an effect cannot name are left out.
fn wrong_argument(error: &ParseError, whole: &str) -> Option<String> {
    let (argument, given) = error.labels().find_map(|(_, label)| label.split_once(" has type "))?;
    let (function, given) = (&whole[error.labels().next()?.0], given.trim_matches('`'));
    let mut types = Vec::new();
    for name in error.notes().filter_map(|note| note.strip_prefix("allowed type: ")) {
        if !types.contains(&name) && !["Abstract", "16", "64"].iter().any(|part| name.contains(part)) {
            types.push(name);
        }
    }
    let last = types.pop()?;
    let wanted = if types.is_empty() { last.to_owned() } else { format!("{} or {last}", types.join(", ")) };
    Some(format!(
        "{argument} of `{function}` must be {wanted}, but is {given}{}",
        casting_advice(given, &wanted)
    ))
}

fn casting_advice(one: &str, other: &str) -> &'static str {
    let is_whole = |types: &str| types.contains("i32") || types.contains("u32");
    let mixes = |whole, float: &str| is_whole(whole) && float.contains("f32") && !is_whole(float);
    if mixes(one, other) || mixes(other, one) { "; convert a whole number with `f32(...)`" } else { "" }
}

fn unknown_name(code: &str, name: &str) -> String {
    if name == "params" {
        return "there is no `params`; declare a `struct Params` to have it".to_owned();
    }
    let function = [format!("fx_{name}"), format!("{name}_at")]
        .into_iter()
        .find(|function| declare::declaration(code, "fn", function).is_some());
    let owner = ["params", "px", "frame"].into_iter().find(|owner| fields_of(code, owner).contains(&name));
    let meant = owner.map(|owner| format!("{owner}.{name}")).or(function);
    let advice = meant.map(|meant| format!("; did you mean `{meant}`?"));
    format!("nothing is named `{name}`{}", advice.unwrap_or_default())
}

fn unknown_field(code: &str, offset: usize, name: &str) -> String {
    match declare::owner(code, offset).map(|owner| (owner, fields_of(code, owner))) {
        Some((owner, fields)) if !fields.is_empty() => {
            format!("`{owner}` has no field `{name}`; choose from {}", fields.join(", "))
        }
        _ => format!("this value has no field `{name}`"),
    }
}

/// The fields of the struct that `variable` is declared as.
fn fields_of<'a>(code: &'a str, variable: &str) -> Vec<&'a str> {
    let is_typed =
        |code: &str, offset: usize, word: &str| code[offset + word.len()..].trim_start().starts_with(':');
    let pairs = declare::words(code).zip(declare::words(code).skip(1));
    let structs = pairs.clone().filter(|&((_, word), _)| word == "struct");
    let structs: HashMap<_, _> = structs.map(|(_, (offset, name))| (name, offset)).collect();
    let mut typed = pairs.filter(|&((offset, word), _)| word == variable && is_typed(code, offset, word));
    let start = typed.find_map(|(_, (_, name))| structs.get(name).copied());
    let body = start.and_then(|start| code[start..].split('}').next()).unwrap_or_default();
    let fields = declare::words(body).filter(|&(offset, word)| is_typed(body, offset, word));
    fields.map(|(_, field)| field).filter(|field| !field.starts_with("fogline_")).collect()
}

/// A name of the user's that hides one of WGSL's own functions from what is added after `own_length`.
fn hidden_built_in(code: &str, own_length: usize) -> Option<Fault> {
    let (code, added) = code.split_at(own_length);
    let is_global = |at: usize| code[..at].matches('{').count() == code[..at].matches('}').count();
    let is_called =
        |&(at, name): &(usize, &str)| name != "effect" && added[at + name.len()..].starts_with('(');
    declare::words(added).filter(is_called).find_map(|(_, name)| {
        let mut places =
            ["fn", "const"].into_iter().filter_map(|kind| declare::declaration(code, kind, name));
        let cause = format!("`{name}` is built into WGSL, and fogline needs that one: choose another name");
        Some((places.find(|&at| is_global(at))?, cause))
    })
}

pub fn validation_error(
    error: &WithSpan<ValidationError>,
    module: &Module,
    text: &str,
    whole: &str,
) -> Fault {
    let (statement, cause) = match error.as_inner() {
        ValidationError::Function { handle, source, .. } => {
            Body { module, function: &module.functions[*handle] }.explain(source).unzip()
        }
        _ => (None, None),
    };
    let cause = shorthand(cause.unwrap_or_else(|| root_cause(error.as_inner())));
    // Spans run from the function down to the expression at fault.
    let spans = error.spans().map(|(span, _)| *span).chain(statement.flatten());
    match spans.filter_map(|span| own(span, text)).last() {
        Some(offset) => (offset, cause),
        None => hidden_built_in(&declare::without_comments(whole), text.len()).unwrap_or((0, cause)),
    }
}

/// The validator's own words, without its numbers for expressions, such as `[12]`.
fn root_cause(error: &ValidationError) -> String {
    let causes = std::iter::successors(Some(error as &dyn Error), |cause| (*cause).source());
    let message = causes.last().map(ToString::to_string).unwrap_or_default();
    let is_handle =
        |word: &&str| word.starts_with('[') && word.trim_matches(['[', ']']).parse::<u32>().is_ok();
    message.split(' ').filter(|word| !is_handle(word)).collect::<Vec<_>>().join(" ")
}

/// A function that the validator has refused.
struct Body<'a> {
    module: &'a Module,
    function: &'a Function,
}

impl Body<'_> {
    /// The cause, after the statement at fault where the validator points at a value made elsewhere.
    fn explain(&self, error: &FunctionError) -> Option<(Option<Span>, String)> {
        let (types, name) = (self.module.to_ctx(), self.function.name.as_deref()?);
        let place = |is_it: &dyn Fn(&Statement) -> bool| find_statement(&self.function.body, is_it);
        Some(match *error {
            FunctionError::InvalidReturnType { expression: None, .. } => {
                (None, format!("`{name}` can end without returning a value"))
            }
            FunctionError::InvalidReturnType { expression: Some(given), expected_ty } => {
                let wanted = expected_ty.map_or("nothing".to_owned(), |wanted| types.type_to_string(wanted));
                (
                    place(&|it| matches!(*it, Statement::Return { value } if value == Some(given))),
                    format!("`{name}` must return {wanted}, but this gives {}", self.type_of(given)?),
                )
            }
            FunctionError::InvalidStoreTypes { pointer, value } => {
                let (wanted, given) = (self.type_of(pointer)?, self.type_of(value)?);
                (
                    place(
                        &|it| matches!(*it, Statement::Store { pointer: to, value: from } if (to, from) == (pointer, value)),
                    ),
                    format!(
                        "the variable holds {wanted}, but is given {given}{}",
                        casting_advice(&given, &wanted)
                    ),
                )
            }
            FunctionError::InvalidCall {
                function: callee,
                error: CallError::ArgumentType { index, required, seen_expression },
            } => {
                let is_call = |it: &Statement| {
                    matches!(it, Statement::Call { function, arguments, .. }
                        if *function == callee && arguments.get(index) == Some(&seen_expression))
                };
                let callee = self.module.functions[callee].name.as_deref()?;
                let (wanted, given) = (types.type_to_string(required), self.type_of(seen_expression)?);
                (
                    place(&is_call),
                    format!("argument #{} of `{callee}` must be {wanted}, but is {given}", index + 1),
                )
            }
            FunctionError::InvalidIfType(given) => (
                place(&|it| matches!(*it, Statement::If { condition, .. } if condition == given)),
                format!("a condition must be bool, but this is {}", self.type_of(given)?),
            ),
            FunctionError::Expression { ref source, .. } => (None, self.explain_expression(source)?),
            _ => return None,
        })
    }

    fn explain_expression(&self, error: &ExpressionError) -> Option<String> {
        Some(match error {
            ExpressionError::InvalidBinaryOperandTypes { lhs_type, rhs_type, .. } => {
                let (left, right) = (self.spell(lhs_type), self.spell(rhs_type));
                format!("this operator cannot take {left} and {right}{}", casting_advice(&left, &right))
            }
            ExpressionError::InvalidUnaryOperandType(_, value) => {
                format!("this operator cannot take {}", self.type_of(*value)?)
            }
            ExpressionError::SelectValuesTypeMismatch { accept, reject } => {
                format!("`select` cannot choose between {} and {}", self.spell(reject), self.spell(accept))
            }
            ExpressionError::SelectConditionNotABool { actual } => {
                format!("a condition must be bool, but this is {}", self.spell(actual))
            }
            _ => return None,
        })
    }

    /// For a variable, the type of what it holds.
    fn type_of(&self, value: Handle<Expression>) -> Option<String> {
        let Function { expressions, local_variables, arguments, .. } = self.function;
        let mut types = naga::front::Typifier::new();
        types
            .grow(value, expressions, &ResolveContext::with_locals(self.module, local_variables, arguments))
            .ok()?;
        let held = types.get(value, &self.module.types).pointer_base_type();
        Some(self.module.to_ctx().type_resolution_to_string(held.as_ref().unwrap_or(&types[value])))
    }

    fn spell(&self, inner: &TypeInner) -> String {
        match inner {
            TypeInner::Struct { .. } => "a struct".to_owned(),
            _ => self.module.to_ctx().type_resolution_to_string(&TypeResolution::Value(inner.clone())),
        }
    }
}

fn find_statement(block: &Block, is_it: &dyn Fn(&Statement) -> bool) -> Option<Span> {
    block.span_iter().find_map(|(statement, span)| {
        let inner: Vec<&Block> = match statement {
            _ if is_it(statement) => return Some(*span),
            Statement::Block(block) => vec![block],
            Statement::If { accept, reject, .. } => vec![accept, reject],
            Statement::Loop { body, continuing, .. } => vec![body, continuing],
            Statement::Switch { cases, .. } => cases.iter().map(|case| &case.body).collect(),
            _ => Vec::new(),
        };
        inner.into_iter().find_map(|block| find_statement(block, is_it))
    })
}

/// Spells vectors as the manual does: `vec3f` for `vec3<f32>`.
fn shorthand(mut message: String) -> String {
    for size in 2..=4 {
        for kind in ['f', 'i', 'u'] {
            message = message.replace(&format!("vec{size}<{kind}32>"), &format!("vec{size}{kind}"));
        }
    }
    message
}
