//! However deep an effect is, it compiles or is refused, and never overflows the stack.

use fogline::fog::Shader;

use crate::stage::compile;

fn effect(declarations: &str, body: &str) -> String {
    format!("{declarations}\nfn effect(px: Pixel) -> vec4f {{ var a = px.color; {body} return a; }}")
}

fn value(expression: String) -> String {
    effect("", &format!("a = {expression};"))
}

/// Declarations from `link0` to `linkCOUNT`, last first. In `link`, THIS uses LAST.
fn chain(first: &str, link: &str, count: usize, body: &str) -> String {
    let name = |number: usize| format!("link{number}");
    let links = (1..=count).rev().map(|at| link.replace("THIS", &name(at)).replace("LAST", &name(at - 1)));
    effect(&(links.collect::<String>() + first), &body.replace("LAST", &name(count)))
}

fn calls(result: &str, count: usize) -> String {
    let link = format!("fn THIS(a: vec4f) -> vec4f {{ return {result}; }}");
    chain("fn link0(a: vec4f) -> vec4f { return a; }", &link, count, "a = LAST(a);")
}

/// Makes an effect of so many steps, after a count that is taken and one that is not.
type Kind = (usize, usize, fn(usize) -> String);

const KINDS: [Kind; 14] = [
    (1900, 30_000, |count| value(format!("//\u{2028}{}a", "a+".repeat(count)))),
    (1900, 30_000, |count| value("a+".repeat(count) + "a")),
    (1900, 30_000, |count| value("min(a, a)+".repeat(count) + "a")),
    (300, 30_000, |count| value("array<vec4f, 1>(a)[0]+".repeat(count) + "a")),
    (1900, 30_000, |count| value(format!("a{}", ".wzyx".repeat(count)))),
    (300, 30_000, |count| value(format!("vec4f(f32({}true))", "!".repeat(count / 2)))),
    (150, 30_000, |count| value(format!("{}a{}", "abs(".repeat(count), ")".repeat(count)))),
    (15, 150, |count| {
        value(format!("{}a{}", "(".repeat(count), format!("{})", "+a".repeat(100)).repeat(count)))
    }),
    (100, 30_000, |count| effect("", &("{".repeat(count) + &"}".repeat(count)))),
    (480, 30_000, |count| effect("", &("if a.x < 0.0 {} else ".repeat(count) + "{}"))),
    (170, 3000, |count| calls("LAST(a)", count)),
    (6, 40, |count| calls("LAST(a) + LAST(a)", count)),
    (300, 20_000, |count| chain("const link0 = 1.0;", "const THIS = LAST;", count, "a *= LAST;")),
    (100, 3000, |count| chain("alias link0 = f32;", "struct THIS { a: LAST }", count, "var b: LAST;")),
];

#[test]
fn an_effect_past_a_limit_is_refused() {
    for (kind, (_, count, make)) in KINDS.into_iter().enumerate() {
        let cause = Shader::parse("deep.wgsl", &make(count)).map(drop).unwrap_err().cause;
        assert!(cause.contains("limit") && !cause.contains("MiB"), "kind {kind}: {cause}");
    }
}

#[test]
fn an_effect_within_the_limits_compiles_on_a_small_stack() {
    std::sync::LazyLock::force(&crate::rig::GPU);
    let work = || {
        for (kind, (count, _, make)) in KINDS.into_iter().enumerate() {
            let shader = Shader::parse("deep.wgsl", &make(count));
            compile(&shader.unwrap_or_else(|error| panic!("kind {kind}: {}", error.cause)));
        }
    };
    std::thread::Builder::new().stack_size(256 << 10).spawn(work).unwrap().join().unwrap();
}

#[test]
fn long_lists_and_many_statements_are_not_deep() {
    let table = format!("const table = array<vec2f, 1500>({});", "vec2<f32>(-1.0, 2.0), ".repeat(1500));
    let text = effect(&table, &"if a.x < 0.5 { a += 1.0; } else { a -= 1.0; }".repeat(1000));
    assert_eq!(Shader::parse("wide.wgsl", &text).map(drop), Ok(()));
}
