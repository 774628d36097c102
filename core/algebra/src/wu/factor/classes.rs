//! What the search knows of each conjugacy class that it meets.
//!
//! Wicks forms see only conjugacy classes, but a conjugator costs letters. So a class has a **floor**, which is
//! its cost if conjugators were free, and **anchors**, which are the few of its words that really are cheapest.

use alloc::{rc::Rc, vec, vec::Vec};
use core::cell::OnceCell;

use super::{
    Expression, Factor,
    conjugacy::{Conjugate, root},
    insert_sorted,
    pairs::{Pair, conjugate_pair, letters, nearby_pairs},
    search::{Search, UNLIMITED},
    spelling::{UNIT, cost, spelled},
    wicks,
};
use crate::Word;
use crate::letters::split_tail;

/// How many pairs of arguments are tried for each Wicks form.
const PAIRS: usize = 9;
/// The most commutators that give anchors, and how much dearer than the cheapest they may be.
const SOLUTIONS: usize = 3;
const SLACK: usize = 2 * UNIT + UNIT / 2;
/// A leaf is tried in this many rotations.
const ROTATIONS: usize = 4;

pub(super) struct Class {
    /// Arguments whose commutator is in the class, each after its floor, lowest first.
    pub pairs: Vec<(usize, Pair)>,
    /// A word and an exponent, if the class is a power of a commutator. No commutator is one.
    power: Option<(Word, usize)>,
    /// The cost of the class's shortest word, in letters.
    pub in_letters: usize,
    /// The floor of the class as a commutator or a power of one, if it is that.
    pub as_term: Option<usize>,
    anchors: OnceCell<Vec<Anchor>>,
}

impl Class {
    pub fn floor(&self) -> usize {
        self.as_term.unwrap_or(UNLIMITED).min(self.in_letters)
    }
}

pub(super) struct Anchor {
    pub word: Conjugate,
    pub expression: Expression,
    pub cost: usize,
}

impl Anchor {
    fn of(expression: Expression) -> Anchor {
        Anchor { word: Conjugate::of(&expression.expand()), cost: cost(&expression), expression }
    }
}

impl Search {
    /// The class of the reduced `word`. With the budget spent, it still has a pair if it holds a commutator.
    pub fn class(&mut self, word: &Word) -> Rc<Class> {
        let core = Conjugate::of(word).core;
        self.spend(word.len());
        if let Some(class) = self.classes.get(&core) {
            return class.clone();
        }
        self.spend(4 * word.len());
        let pairs = self.pairs(&core);
        let power = Some(root(&core)).filter(|(_, exponent)| *exponent > 1);
        let as_term = match &power {
            Some((root, _)) => self.class(root).as_term.map(|floor| floor + "^2".len() * UNIT),
            None => pairs.first().map(|(floor, _)| *floor),
        };
        let in_letters = cost(&spelled(&core));
        let class = Rc::new(Class { pairs, power, in_letters, as_term, anchors: OnceCell::new() });
        self.classes.insert(core, class.clone());
        class
    }

    fn pairs(&mut self, core: &Word) -> Vec<(usize, Pair)> {
        let mut pairs = Vec::new();
        for form in wicks::forms(core) {
            let count = if self.spend_on(core, 2 * PAIRS) { PAIRS } else { 1 };
            for pair in nearby_pairs(form, count) {
                // Arguments shorter than the word are what makes the recursion end.
                if pair.iter().all(|word| split_tail(word).0.len() < core.len()) {
                    let floor = UNIT + self.class(&pair[0]).floor() + self.class(&pair[1]).floor();
                    insert_sorted(&mut pairs, (floor, pair), |entry| entry.0);
                }
            }
            if count == 1 {
                break;
            }
        }
        pairs
    }

    /// The anchors of `class`, cheapest first. There are some exactly if it has a floor as a term.
    pub fn anchors<'a>(&mut self, class: &'a Class) -> &'a [Anchor] {
        class.anchors.get_or_init(|| match &class.power {
            Some((root, exponent)) => {
                let raised = |anchor: &Anchor| Factor::Power(anchor.expression.clone(), *exponent).into();
                let root = self.class(root);
                self.anchors(&root).iter().map(raised).map(Anchor::of).collect()
            }
            None => self.solutions(&class.pairs).into_iter().flat_map(turns).map(Anchor::of).collect(),
        })
    }

    /// The cheapest ways to write any conjugate of any of `pairs`.
    fn solutions(&mut self, pairs: &[(usize, Pair)]) -> Vec<[Expression; 2]> {
        let (mut best, mut limit) = (Vec::<(usize, [Expression; 2])>::new(), UNLIMITED);
        for (floor, pair) in pairs {
            if *floor >= limit || (self.steps == 0 && !best.is_empty()) {
                break;
            }
            for home in self.homes(pair) {
                let Some([u, v]) = self.arguments(&home, limit) else { continue };
                insert_sorted(&mut best, (UNIT + cost(&u) + cost(&v), [u, v]), |entry| entry.0);
                best.truncate(SOLUTIONS);
                limit = best.get(SOLUTIONS - 1).map_or(limit, |last| last.0).min(best[0].0 + SLACK);
            }
        }
        best.into_iter().filter(|(cost, _)| *cost <= limit).map(|(_, arguments)| arguments).collect()
    }

    /// The conjugates of `pair` in which an argument needs no conjugator, shortest first.
    fn homes(&mut self, pair: &Pair) -> Vec<Pair> {
        let mut homes = vec![pair.clone()];
        for word in pair {
            let (class, here) = (self.class(word), Conjugate::of(word));
            let mut found = Vec::new();
            if class.as_term.is_some() {
                for anchor in self.anchors(&class) {
                    let conjugates = here.paths_to(&anchor.word).map(|path| conjugate_pair(pair, &path));
                    found.extend(conjugates.into_iter().min_by_key(letters));
                }
            }
            if class.floor() == class.in_letters {
                let (middle, tail) = split_tail(word);
                let back = Word::from(tail).inverse();
                let starts = 0..ROTATIONS.min(middle.len());
                found.extend(starts.map(|start| conjugate_pair(pair, &back.times(&middle[..start].into()))));
            }
            for home in found {
                self.spend(4 * letters(&home));
                if !homes.contains(&home) {
                    insert_sorted(&mut homes, home, letters);
                }
            }
        }
        homes
    }
}

/// `[u,v]`, `[v,u⁻¹]`, `[u⁻¹,v⁻¹]` and `[v⁻¹,u]`, which are conjugate.
fn turns([u, v]: [Expression; 2]) -> [Expression; 4] {
    let (u_inverse, v_inverse) = (u.inverse(), v.inverse());
    [(&u, &v), (&v, &u_inverse), (&u_inverse, &v_inverse), (&v_inverse, &u)]
        .map(|(first, second)| first.clone().commutator(second.clone()))
}
