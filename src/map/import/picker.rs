//! Gathers what a file offers as walls, and settles which are used.

use std::collections::HashMap;

use super::{Document, printable};
use crate::map::{Choice, Map, MapError, OpenOptions};

/// A message lists no more names than this.
const LISTED: usize = 12;

#[derive(Default)]
pub struct Picker {
    choices: Vec<Choice>,
    numbers: HashMap<String, usize>,
    rule: String,
}

impl Picker {
    /// Adds `count` to the choice of this name, and gives its number.
    pub fn offer(&mut self, name: &str, count: usize) -> usize {
        let number = *self.numbers.entry(printable(name)).or_insert_with_key(|name| {
            self.choices.push(Choice { name: name.clone(), count: 0, chosen: false, one_of: None });
            self.choices.len() - 1
        });
        self.choices[number].count += count;
        number
    }

    /// Offers one of a set of alternatives, such as the floors of a building.
    pub fn offer_one_of(&mut self, set: &'static str, name: &str, count: usize) -> usize {
        let number = self.offer(&format!("{set}/{name}"), count);
        self.choices[number].one_of = Some(set);
        number
    }

    /// Chooses what the user asked for. False if the walls are left to the default rule.
    pub fn follow(&mut self, document: Document, options: &OpenOptions) -> Result<bool, MapError> {
        let Some(names) = &options.walls else { return Ok(false) };
        for name in names {
            let found = self.find(name);
            if found.is_empty() {
                let offered = match self.names(|_| true) {
                    offered if offered.is_empty() => "nothing".to_owned(),
                    offered => offered,
                };
                let cause = format!("nothing in it is called `{}`; it offers {offered}", printable(name));
                return Err(MapError::new(document.name, cause));
            }
            found.into_iter().for_each(|number| self.choices[number].chosen = true);
        }
        let walls = self.names(is_wall);
        self.rule = format!("chosen by name: {}", if walls.is_empty() { "nothing" } else { &walls });
        Ok(names.is_empty() || !walls.is_empty())
    }

    fn find(&self, name: &str) -> Vec<usize> {
        if let Some(&number) = self.numbers.get(name.trim()) {
            return vec![number];
        }
        let part = format!("/{}/", name.trim().to_lowercase());
        let matches =
            |&number: &usize| format!("/{}/", self.choices[number].name.to_lowercase()).contains(&part);
        (0..self.choices.len()).filter(matches).collect()
    }

    /// Applies one step of a default rule: chooses those of `numbers` that hold anything. False if
    /// none does.
    pub fn choose(&mut self, rule: &str, numbers: impl IntoIterator<Item = usize>) -> bool {
        for number in numbers {
            self.choices[number].chosen = self.choices[number].count > 0;
        }
        rule.clone_into(&mut self.rule);
        self.choices.iter().any(is_wall)
    }

    /// Settles on the first of `numbers` that was asked for, or else on `default`.
    pub fn settle(&mut self, numbers: &[usize], default: usize) -> usize {
        let winner = numbers.iter().copied().find(|&number| self.is_chosen(number)).unwrap_or(default);
        numbers.iter().for_each(|&number| self.choices[number].chosen = number == winner);
        winner
    }

    pub fn is_chosen(&self, number: usize) -> bool {
        self.choices[number].chosen
    }

    /// Adds the names of what was chosen to the rule.
    pub fn name_the_chosen(&mut self) {
        self.rule = format!("{}: {}", self.rule, self.names(is_wall));
    }

    fn names(&self, wanted: impl Fn(&Choice) -> bool) -> String {
        let all: Vec<_> = self.choices.iter().filter(|choice| wanted(choice)).collect();
        let names: Vec<_> = all.iter().take(LISTED).map(|choice| format!("`{}`", choice.name)).collect();
        match all.len() - names.len() {
            0 => names.join(", "),
            more => format!("{} and {more} more", names.join(", ")),
        }
    }

    pub fn hand_to(self, map: &mut Map) {
        (map.rule, map.choices) = (self.rule, self.choices);
    }
}

fn is_wall(choice: &Choice) -> bool {
    choice.chosen && choice.one_of.is_none()
}

/// Whether `name` holds any of `parts`, in any case.
pub fn mentions(name: &str, parts: &[&str]) -> bool {
    let name = name.to_lowercase();
    parts.iter().any(|part| name.contains(part))
}
