//! An effect's source with the notes in its `struct Params`, and the values of `--set`.
#![no_main]

use fogline::fog::{Control, Shader};
use libfuzzer_sys::Corpus;

/// Added where it is missing, so that an input need hold only the struct.
const EFFECT: &str = "\nfn effect(px: Pixel) -> vec4f { return px.color; }";

fn check(data: &[u8]) -> Corpus {
    let text = String::from_utf8_lossy(data);
    let source = format!("{text}{}", if text.contains("fn effect") { "" } else { EFFECT });
    let shader = match Shader::parse("effect", &source) {
        Ok(shader) => shader,
        Err(error) => {
            assert!(error.to_string().starts_with("effect:"), "{error}");
            return Corpus::Keep;
        }
    };
    let mut params = shader.params().clone();
    for param in shader.params().iter() {
        assert!(param.default.iter().all(|value| value.is_finite()), "{param:?}");
        if let Control::Slider { range, .. } = &param.control {
            assert!(range.start() < range.end() && (range.end() - range.start()).is_finite(), "{param:?}");
        }
        params.set(&param.name, &param.text()).unwrap();
        assert_eq!(params.get(&param.name).unwrap(), param);
        if params.set(&param.name, text.rsplit("//").next().unwrap()).is_ok() {
            assert_eq!(params.get(&param.name).unwrap().value().len(), param.default.len());
        }
    }
    Corpus::Keep
}

fogline_fuzz::text_target!(check);
