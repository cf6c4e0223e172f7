//! Keeps the shader compiler within its stack. It recurses on every operator, bracket, `else` and use of
//! one declaration by another, so these are counted in the text, before it sees any.

use std::collections::HashMap;

use super::declare::Fault;

/// In levels. An operator or a `.` is one.
const MAX_DEPTH: usize = 2000;
/// The levels that a block, an `else` or the use of a declaration counts for.
const STEP: usize = 4;
/// The parser stops there by itself, but names no place.
const MAX_BRACKETS: usize = 200;
const MAX_DECLARATIONS: usize = 4096;
/// In tokens. A driver copies a function into each caller, so a short text can double again and again.
const MAX_INLINED: usize = 4_000_000;
/// Unoptimised, the compiler takes up to 32 MiB at the limits. Only what it touches is ever backed by memory.
const STACK_BYTES: usize = 128 << 20;

/// Does `work` on a stack that is deep enough for any effect within the limits.
pub fn on_deep_stack<T: Send>(work: impl Fn() -> T + Sync) -> T {
    std::thread::scope(|scope| {
        match std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, &work) {
            Ok(thread) => thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
            Err(_) => work(),
        }
    })
}

/// Refuses `code`, which has no comments, if it is past a limit.
pub fn check(code: &str) -> Result<(), Fault> {
    let declarations = declarations(code)?;
    if let Some(extra) = declarations.get(MAX_DECLARATIONS) {
        return Err((
            extra.offset,
            format!("the limit is {MAX_DECLARATIONS} functions, types and constants"),
        ));
    }
    check_chains(&declarations)
}

/// The depth of what stands between one pair of brackets.
#[derive(Default)]
struct Level {
    /// In the present statement or argument: its own levels, and the deepest brackets within it.
    own: usize,
    inner: usize,
    /// The `else`s that lead to the present statement.
    branches: usize,
    /// The `<`s that may still begin a template, whose commas end nothing.
    angles: usize,
    /// Of the statements or arguments before.
    deepest: usize,
}

impl Level {
    fn depth(&self) -> usize {
        self.deepest.max(self.own + self.inner + STEP * self.branches)
    }

    fn end_part(&mut self) {
        *self = Self { deepest: self.depth(), ..Self::default() };
    }
}

/// Something at the top level of the text.
#[derive(Default)]
struct Declaration<'a> {
    keyword: &'a str,
    name: &'a str,
    offset: usize,
    depth: usize,
    tokens: usize,
    /// Each name in it that may be another's, and whether it is called.
    uses: Vec<(&'a str, bool)>,
}

/// WGSL counts the marks of writing direction as spaces.
fn is_blank(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, '\u{200e}' | '\u{200f}')
}

fn is_in_word(letter: char) -> bool {
    !is_blank(letter) && (letter == '_' || !letter.is_ascii_punctuation())
}

/// Each word and each mark, after its offset.
fn tokens(code: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut rest = code;
    std::iter::from_fn(move || {
        rest = rest.trim_start_matches(is_blank);
        let length = rest.find(|letter| !is_in_word(letter)).unwrap_or(rest.len()).max(1);
        let (offset, token) = (code.len() - rest.len(), rest.get(..length)?);
        rest = &rest[length..];
        Some((offset, token))
    })
}

fn declarations(code: &str) -> Result<Vec<Declaration<'_>>, Fault> {
    let (mut found, mut present) = (Vec::new(), Declaration::default());
    let (mut level, mut outer) = (Level::default(), Vec::new());
    let (mut tokens, mut last) = (tokens(code).peekable(), "");
    while let Some((offset, token)) = tokens.next() {
        let next = tokens.peek().map_or("", |&(_, next)| next);
        match token {
            "(" | "[" | "{" => outer.push(std::mem::take(&mut level)),
            ")" | "]" | "}" => {
                let closed = std::mem::replace(&mut level, outer.pop().unwrap_or_default()).depth();
                level.inner = level.inner.max(closed + if token == "}" { STEP } else { 1 });
                level.own += usize::from(token == "]");
                if token == "}" {
                    let branches = if next == "else" { level.branches + 1 } else { 0 };
                    level.end_part();
                    level.branches = branches;
                }
            }
            ";" => level.end_part(),
            "," if level.angles == 0 => level.end_part(),
            "<" => (level.own, level.angles) = (level.own + 1, level.angles + 1),
            ">" => (level.own, level.angles) = (level.own + 1, level.angles.saturating_sub(1)),
            _ if !token.starts_with(is_in_word) => level.own += 1,
            "fn" | "const" | "override" | "var" | "struct" | "alias" if outer.is_empty() => {
                present.keyword = token;
            }
            _ if present.name.is_empty() && !present.keyword.is_empty() && level.angles == 0 => {
                (present.name, present.offset) = (token, offset);
            }
            _ if last != "." && last != "@" && next != ":" => present.uses.push((token, next == "(")),
            _ => {}
        }
        if outer.len() > MAX_BRACKETS {
            return Err((offset, format!("brackets nest deeper than the limit of {MAX_BRACKETS}")));
        }
        if level.depth() > MAX_DEPTH {
            let advice = if level.branches > 1 { "use `switch`" } else { "split it with `let`" };
            return Err((offset, format!("this is deeper than the limit of {MAX_DEPTH} levels: {advice}")));
        }
        (present.tokens, last) = (present.tokens + 1, token);
        if outer.is_empty() && matches!(token, ";" | "}") {
            let whole =
                Declaration { depth: std::mem::take(&mut level).depth(), ..std::mem::take(&mut present) };
            found.extend((!whole.name.is_empty()).then_some(whole));
        }
    }
    Ok(found)
}

/// Adds to each declaration the depth and the size of those that it uses. A circle is left to the compiler.
fn check_chains(declarations: &[Declaration]) -> Result<(), Fault> {
    let numbers: HashMap<_, _> =
        declarations.iter().zip(0..).map(|(one, number)| (one.name, number)).collect();
    let is_function = |number: usize| declarations[number].keyword == "fn";
    let mut users = vec![Vec::new(); declarations.len()];
    let mut waiting = vec![0; declarations.len()];
    for (user, declaration) in declarations.iter().enumerate() {
        for &(name, is_called) in &declaration.uses {
            // Where a function's name is not called, it is a local variable's.
            if let Some(&used) = numbers.get(name).filter(|&&used| is_called || !is_function(used)) {
                users[used].push(user);
                waiting[user] += 1;
            }
        }
    }
    let mut depths: Vec<_> = declarations.iter().map(|one| one.depth).collect();
    let mut sizes: Vec<_> = declarations.iter().map(|one| one.tokens).collect();
    let mut ready: Vec<_> = (0..declarations.len()).filter(|&number| waiting[number] == 0).collect();
    while let Some(used) = ready.pop() {
        let Declaration { name, offset, .. } = declarations[used];
        if depths[used] > MAX_DEPTH {
            let cause =
                format!("with all that it uses, `{name}` is deeper than the limit of {MAX_DEPTH} levels");
            return Err((offset, cause));
        }
        if sizes[used] > MAX_INLINED {
            let cause = format!(
                "with all that it uses written out, `{name}` passes the limit of {MAX_INLINED} tokens"
            );
            return Err((offset, cause));
        }
        for &user in &users[used] {
            depths[user] = depths[user].max(declarations[user].depth + STEP + depths[used]);
            if is_function(user) == is_function(used) {
                sizes[user] = sizes[user].saturating_add(sizes[used]);
            }
            waiting[user] -= 1;
            ready.extend((waiting[user] == 0).then_some(user));
        }
    }
    Ok(())
}
