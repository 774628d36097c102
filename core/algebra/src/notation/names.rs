//! The names of a group's generators: letters, then perhaps a number, as in `a`, `x1`, `s_0`, `tau`.

use alloc::{format, string::String, vec, vec::Vec};

use super::{
    MAX_NAME_LETTERS,
    error::Parsed,
    text::Text,
    tokens::{Index, index, is_letter},
};
use crate::Letter;

/// The names, and a trie that finds those with which a text begins.
#[derive(Clone, Debug)]
pub(super) struct Names {
    /// How each generator and its inverse are spelled.
    spellings: Vec<[String; 2]>,
    nodes: Vec<Node>,
}

#[derive(Clone, Debug, Default)]
struct Node {
    /// Sorted by step.
    children: Vec<(Step, usize)>,
    letter: Option<Letter>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Step {
    Letter(char),
    Number(i64),
}

/// A name at the start of a text.
pub(super) struct Match<'a> {
    pub letter: Letter,
    pub index: Option<Index>,
    pub rest: &'a str,
}

impl Names {
    pub fn new<'a>(names: impl Iterator<Item = &'a str>) -> Parsed<Names> {
        let mut trie = Names { spellings: Vec::new(), nodes: vec![Node::default()] };
        let mut paths = Vec::new();
        for (name, generator) in names.zip(1..) {
            let text = Text::new(name);
            let (plain, whole) = (text.plain.trim(), 0..text.plain.len());
            let Some(path) = path(plain) else {
                let help =
                    format!("use up to {MAX_NAME_LETTERS} letters, then perhaps a number: `a`, `x1`, `s_0`");
                return Err(text.refuse(whole, "cannot name a generator", &help));
            };
            if !trie.insert(&path, generator) {
                return Err(text.refuse(whole, "names two generators", "give each generator its own name"));
            }
            // Written with its blank, `x _2` would read back as two generators.
            let name: String = plain.split_whitespace().collect();
            trie.spellings.push([name.clone(), format!("{name}^-1")]);
            paths.push(path);
        }
        // A capital stands for an inverse only where no generator has taken it.
        for (place, mut path) in paths.into_iter().enumerate() {
            if let Step::Letter(first) = &mut path[0] {
                first.make_ascii_uppercase();
            }
            if trie.insert(&path, -(place as Letter + 1)) {
                let [name, inverse] = &mut trie.spellings[place];
                inverse.clone_from(name);
                inverse[..1].make_ascii_uppercase();
            }
        }
        Ok(trie)
    }

    /// Gives `path` to `letter`, and says whether it was still free.
    fn insert(&mut self, path: &[Step], letter: Letter) -> bool {
        let mut node = 0;
        for &step in path {
            node = self.child(node, step).unwrap_or_else(|place| {
                let child = self.nodes.len();
                self.nodes[node].children.insert(place, (step, child));
                self.nodes.push(Node::default());
                child
            });
        }
        *self.nodes[node].letter.get_or_insert(letter) == letter
    }

    /// The child of `node` along `step`, or else the place where it would be listed.
    fn child(&self, node: usize, step: Step) -> Result<usize, usize> {
        let children = &self.nodes[node].children;
        children.binary_search_by_key(&step, |child| child.0).map(|place| children[place].1)
    }

    /// The names with which `text` begins, shortest first. A name takes all of the index after it.
    pub fn matches<'a>(&self, text: &'a str) -> impl Iterator<Item = Match<'a>> {
        let (mut characters, mut node) = (text.chars(), 0);
        let stems = core::iter::from_fn(move || {
            node = self.child(node, Step::Letter(characters.next()?)).ok()?;
            Some((node, characters.as_str()))
        });
        stems.fuse().filter_map(|(mut node, mut rest)| {
            let index = index(&mut rest);
            if let Some(index) = index {
                node = self.child(node, Step::Number(index.number)).ok()?;
            }
            Some(Match { letter: self.nodes[node].letter?, index, rest })
        })
    }

    pub fn count(&self) -> usize {
        self.spellings.len()
    }

    pub fn spelling(&self, letter: Letter) -> Option<&str> {
        let place = (letter.unsigned_abs() as usize).checked_sub(1)?;
        Some(&self.spellings.get(place)?[usize::from(letter < 0)])
    }

    /// Whether every name is one character, so that a word needs no spaces.
    pub fn are_single_letters(&self) -> bool {
        self.spellings.iter().all(|[name, _]| name.chars().nth(1).is_none())
    }
}

/// The steps that spell `name`, if it is one.
fn path(name: &str) -> Option<Vec<Step>> {
    let mut rest = name.trim_start_matches(is_letter);
    let mut path: Vec<Step> = name[..name.len() - rest.len()].chars().map(Step::Letter).collect();
    if !(1..=MAX_NAME_LETTERS).contains(&path.len()) {
        return None;
    }
    if let Some(index) = index(&mut rest) {
        (index.power.is_none() && index.number < i64::MAX).then_some(())?;
        path.push(Step::Number(index.number));
    }
    rest.is_empty().then_some(path)
}
