//! The effects' values, from and to the command line's words.

use std::path::Path;

use anyhow::{Context, Result, bail};
use fogline::fog::FogError;

use super::Effects;

impl Effects {
    /// Takes `NAME=VALUE` for every effect with that parameter, or `N.NAME=VALUE` for the Nth alone.
    pub fn set_all(&mut self, assignments: &[String]) -> Result<()> {
        assignments.iter().try_for_each(|text| self.set(text).with_context(|| format!("--set {text}")))
    }

    fn set(&mut self, assignment: &str) -> Result<()> {
        let (key, value) = assignment.split_once('=').context("it must be NAME=VALUE")?;
        let numbered =
            key.trim().split_once('.').and_then(|(number, name)| Some((number.parse::<usize>().ok()?, name)));
        let (only, name) = numbered.map_or((None, key.trim()), |(number, name)| (Some(number), name));
        let count = self.iter().count();
        if let Some(number) = only.filter(|number| !(1..=count).contains(number)) {
            bail!("there is no effect number {number}; they run from 1 to {count}");
        }
        let (mut known, mut is_known) = (Vec::new(), false);
        for (effect, _) in
            self.iter_mut().zip(1..).filter(|(_, number)| only.is_none_or(|only| only == *number))
        {
            known.extend(effect.params().iter().map(|param| param.name.clone()));
            if effect.params().get(name).is_ok() {
                effect.params_mut().set(name, value)?;
                is_known = true;
            }
        }
        if !is_known {
            known.sort();
            known.dedup();
            bail!(FogError::Unknown { what: "parameter", name: name.to_owned(), known });
        }
        Ok(())
    }

    /// The options that bring these effects back with these values, quoted for a shell.
    pub fn command_line(&self, image: Option<&Path>) -> String {
        let mut words = Vec::new();
        for (option, stack) in [("--effect", &self.main), ("--compare", &self.rival)] {
            words.extend(
                stack.effects.iter().flat_map(|effect| [option, effect.shader().name()].map(str::to_owned)),
            );
        }
        for (effect, number) in self.iter().zip(1..) {
            for param in effect.params().changed() {
                let is_shared =
                    self.iter().filter(|other| other.params().get(&param.name).is_ok()).count() > 1;
                let prefix = if is_shared { format!("{number}.") } else { String::new() };
                words.extend(["--set".to_owned(), format!("{prefix}{}={}", param.name, param.text())]);
            }
        }
        words.extend(image.into_iter().flat_map(|path| ["--image".to_owned(), path.display().to_string()]));
        shell_words::join(words)
    }
}
