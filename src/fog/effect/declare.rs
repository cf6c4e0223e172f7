//! Reads `struct Params`, and the notes beside its fields:
//!
//! ```wgsl
//! drift: f32, // default=0.2 range=0..2 label="Drift speed"
//! ```

use naga::{ScalarKind, TypeInner};

use super::{Control, Param, Params};

/// As many as prelude.wgsl has room for.
pub const MAX_PARAMS: usize = 64;

/// All that end a comment in WGSL.
const LINE_ENDS: [char; 7] = ['\n', '\r', '\u{b}', '\u{c}', '\u{85}', '\u{2028}', '\u{2029}'];
/// A slider's ends are at most this far from 0, so that its length is finite.
const FURTHEST_END: f32 = f32::MAX / 2.0;

/// A byte of the source, and what is wrong there.
pub type Fault = (usize, String);

/// `text` with each comment blanked out, so that offsets stay the same.
pub fn without_comments(text: &str) -> String {
    let (mut code, mut rest) = (String::with_capacity(text.len()), text);
    let mut depth = 0usize;
    while let Some(letter) = rest.chars().next() {
        let (length, is_comment) = if rest.starts_with("/*") {
            depth += 1;
            (2, true)
        } else if depth > 0 && rest.starts_with("*/") {
            depth -= 1;
            (2, true)
        } else if depth == 0 && rest.starts_with("//") {
            (rest.find(LINE_ENDS).unwrap_or(rest.len()), true)
        } else {
            (letter.len_utf8(), depth > 0)
        };
        if is_comment {
            code.extend(std::iter::repeat_n(' ', length));
        } else {
            code.push(letter);
        }
        rest = &rest[length..];
    }
    code
}

/// Each name or number in `code`, after its offset.
pub fn words(code: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    let words =
        code.split(|letter: char| !letter.is_alphanumeric() && letter != '_').filter(|word| !word.is_empty());
    words.map(move |word| (word.as_ptr().addr() - code.as_ptr().addr(), word))
}

/// Where `keyword name` stands in `code`, as the offset of the name.
pub fn declaration(code: &str, keyword: &str, name: &str) -> Option<usize> {
    let mut pairs = words(code).zip(words(code).skip(1));
    pairs.find(|&((_, first), (_, second))| first == keyword && second == name).map(|(_, (offset, _))| offset)
}

/// If the word at `offset` is a field, the name before its dot. That is empty after a bracket.
pub fn owner(code: &str, offset: usize) -> Option<&str> {
    let before = code[..offset].trim_end().strip_suffix('.')?.trim_end();
    before.rsplit(|letter: char| !letter.is_alphanumeric() && letter != '_').next()
}

/// The parameters of the struct at `start`, and WGSL statements that fill `params` in.
pub fn read(module: &naga::Module, text: &str, code: &str, start: usize) -> Result<(Params, String), Fault> {
    let members = module.types.iter().find_map(|(_, declared)| match &declared.inner {
        TypeInner::Struct { members, .. } if declared.name.as_deref() == Some("Params") => Some(&members[..]),
        _ => None,
    });
    let members = members.unwrap_or_default();
    if members.len() > MAX_PARAMS {
        return Err((start, format!("`Params` has {} fields, and the limit is {MAX_PARAMS}", members.len())));
    }
    let is_field = |&(offset, word): &(usize, &str)| {
        offset > start && code[offset + word.len()..].trim_start().starts_with(':')
    };
    let mut statements = String::new();
    let mut params = Vec::new();
    for (slot, (member, (offset, name))) in members.iter().zip(words(code).filter(is_field)).enumerate() {
        let (kind, count) = match module.types[member.ty].inner {
            TypeInner::Scalar(scalar) => (scalar.kind, 1),
            TypeInner::Vector { size, scalar } if scalar.kind != ScalarKind::Bool => {
                (scalar.kind, size as usize)
            }
            _ => return Err((offset, format!("`{name}` must be a bool, a number or a vector of numbers"))),
        };
        let scalar = match kind {
            ScalarKind::Bool => "bool",
            ScalarKind::Sint => "i32",
            ScalarKind::Uint => "u32",
            _ => "f32",
        };
        let cast = if count == 1 { scalar.to_owned() } else { format!("vec{count}<{scalar}>") };
        statements +=
            &format!("params.{name} = {cast}(fogline_state.params[{slot}].{});\n", &"xyzw"[..count]);
        let param = annotated(bare(name, kind, count), &note_beside(text, offset));
        params.push(param.map_err(|cause| (offset, cause))?);
    }
    Ok((Params(params), statements))
}

fn bare(name: &str, kind: ScalarKind, count: usize) -> Param {
    let (control, default) = match kind {
        ScalarKind::Bool => (Control::Toggle, 0.0),
        ScalarKind::Float if count >= 3 => (Control::Color, 1.0),
        ScalarKind::Float => (Control::Slider { range: 0.0..=1.0, whole: false }, 0.5),
        _ => (Control::Slider { range: 0.0..=10.0, whole: true }, 1.0),
    };
    let (default, label) = (vec![default; count], name.replace('_', " "));
    Param {
        name: name.to_owned(),
        label,
        control,
        value: default.clone(),
        default,
        is_unsigned: kind == ScalarKind::Uint,
    }
}

/// The comment at the end of the line at `offset`, and the one on the line above if it stands alone.
fn note_beside(text: &str, offset: usize) -> String {
    let beside =
        text[offset..].split(LINE_ENDS).next().and_then(|line| line.split_once("//")).map(|(_, note)| note);
    let before = text[..offset].replace("\r\n", "\n");
    let above = before.rsplit(LINE_ENDS).nth(1).and_then(|line| line.trim_start().strip_prefix("//"));
    format!(" {} {}", beside.unwrap_or_default(), above.unwrap_or_default().trim_start_matches('/'))
}

/// What follows `key=` in a note: a quotation, or else up to a space that is not inside a list or a range.
fn setting<'a>(note: &'a str, key: &str) -> Option<&'a str> {
    let mut after_key = words(note).filter(|(_, word)| word.eq_ignore_ascii_case(key));
    let rest = after_key
        .find_map(|(offset, _)| note[offset + key.len()..].trim_start().strip_prefix('='))?
        .trim_start();
    if let Some(quoted) = rest.strip_prefix('"') {
        return quoted.split('"').next();
    }
    let starts_number = |text: &str| {
        text.trim_start().starts_with(|first: char| first.is_ascii_digit() || "-.".contains(first))
    };
    let mut spaces = rest.match_indices(char::is_whitespace).map(|(at, _)| at);
    let goes_on = |at: usize| {
        let (before, after) = (rest[..at].trim_end(), &rest[at..]);
        after.trim_start().starts_with("..")
            || [",", "..", "..="].iter().any(|mark| before.ends_with(mark)) && starts_number(after)
    };
    let end = spaces.find(|&at| !goes_on(at));
    Some(rest[..end.unwrap_or(rest.len())].trim_end_matches(','))
}

/// Refuses a `key=` that is nearly one of ours. Any other is left to be prose.
fn check_keys(note: &str) -> Result<(), String> {
    let unquoted = note.split('"').step_by(2).collect::<Vec<_>>().join(" ").to_ascii_lowercase();
    let strangers = |word: &str, other: &str| word.chars().filter(|&letter| !other.contains(letter)).count();
    for (_, word) in words(&unquoted).filter(|(at, word)| unquoted[at + word.len()..].starts_with('=')) {
        let is_meant = |key: &&str| {
            let is_near =
                word.len().abs_diff(key.len()) <= 1 && strangers(word, key) + strangers(key, word) <= 1;
            word != *key && (is_near || *key == "range" && matches!(word, "min" | "max"))
        };
        if let Some(key) = ["default", "range", "label"].into_iter().find(is_meant) {
            return Err(format!("there is no note `{word}=`; write `{key}=`"));
        }
    }
    Ok(())
}

/// Refuses a note that is whole but for a `:` in place of its `=`.
fn check_colons(param: &Param, note: &str) -> Result<(), String> {
    let mended = note.split('"').step_by(2).collect::<Vec<_>>().join("\"").replace(':', "=");
    let is_meant = |key: &&str| {
        setting(&mended, key).filter(|_| setting(note, key).is_none()).is_some_and(|value| match *key {
            "default" => param.parse(value).is_ok(),
            "range" => value.split_once("..").is_some_and(|(low, _)| low.trim().parse::<f32>().is_ok()),
            _ => mended[..value.as_ptr().addr() - mended.as_ptr().addr()].ends_with('"'),
        })
    };
    let key = ["default", "range", "label"].into_iter().find(is_meant);
    key.map_or(Ok(()), |key| Err(format!("there is no note `{key}:`; write `{key}=`")))
}

/// With no quotes, a label runs up to a comma, two spaces or the next note.
fn label_in(note: &str) -> Option<&str> {
    let start = setting(note, "label")?;
    let (before, rest) = note.split_at(start.as_ptr().addr() - note.as_ptr().addr());
    if before.ends_with('"') {
        return Some(start);
    }
    let next_note = words(rest).find(|(at, word)| rest[at + word.len()..].trim_start().starts_with('='));
    let ends = [rest.find(','), rest.find("  "), next_note.map(|(at, _)| at)];
    Some(rest[..ends.into_iter().flatten().min().unwrap_or(rest.len())].trim_end())
}

fn annotated(mut param: Param, note: &str) -> Result<Param, String> {
    check_keys(note)?;
    check_colons(&param, note)?;
    if let Some(label) = label_in(note) {
        label.clone_into(&mut param.label);
    }
    let declared_range = setting(note, "range").filter(|_| param.control != Control::Toggle);
    if let Some(text) = declared_range {
        let ends = text.split_once("..").and_then(|(low, high)| {
            Some((low.trim().parse::<f32>().ok()?, high.trim_start_matches(['=', ' ']).parse::<f32>().ok()?))
        });
        let (low, high) = ends
            .map(|(low, high)| (if param.is_unsigned { low.max(0.0) } else { low }, high))
            .filter(|(low, high)| low < high && (high - low).is_finite())
            .ok_or_else(|| format!("the range of `{}` is `{text}`, but must be like 0..2", param.name))?;
        let whole = matches!(param.control, Control::Slider { whole: true, .. });
        param.control = Control::Slider { range: low..=high, whole };
        param.default.fill(if whole { low.ceil() } else { low.midpoint(high) });
    }
    if let Some(text) = setting(note, "default") {
        param.default = param.parse(text).map_err(|error| error.to_string())?;
    }
    if let (Control::Slider { range, .. }, None) = (&mut param.control, declared_range) {
        // A slider with no range of its own must still reach its default.
        let widen = |(low, high): (f32, f32), &value: &f32| (low.min(2.0 * value), high.max(2.0 * value));
        let (low, high) = param.default.iter().fold((*range.start(), *range.end()), widen);
        *range = low.max(-FURTHEST_END)..=high.min(FURTHEST_END);
    }
    param.value.clone_from(&param.default);
    Ok(param)
}
