//! Random conditions, alone and combined.

use crate::code::Code;
use crate::feature::Feature;
use crate::mask::STATES;
use crate::systems::{Role, Systems};

/// The conditions of one pass, which later guards may name again.
pub struct Guards {
    /// What its conditions reach by running.
    features: Vec<Feature>,
    last_lone: Option<String>,
    operands: Vec<String>,
    /// The operands in each guard so far, or nothing for a lone condition.
    named: Vec<Vec<String>>,
}

impl Guards {
    pub fn new(features: &[Feature]) -> Self {
        Self {
            features: features.to_vec(),
            last_lone: None,
            operands: Vec::new(),
            named: Vec::new(),
        }
    }

    /// Whether the first guard is made of operands that no later one names, and that push to no stream.
    /// A placement's condition pushes before the pass, so readers that it skips would miss those events.
    pub fn is_first_plain(&self, systems: &Systems) -> bool {
        let pushes = |operand: &String| {
            systems.layout.stream_writers.iter().any(|name| operand.split('(').next() == Some(name))
        };
        self.named.split_first().is_some_and(|(first, later)| {
            !first.is_empty()
                && !first.iter().any(pushes)
                && !later.iter().flatten().any(|name| first.contains(name))
        })
    }

    /// An `if`, which the builder takes through `method`. Adds to `reached` what the guarded reach.
    pub fn next(
        &mut self,
        systems: &mut Systems,
        method: &str,
        reached: &mut Vec<Feature>,
    ) -> Code {
        self.named.push(Vec::new());
        let condition = if systems.one_in(3) {
            self.formula(systems, 2, reached)
        } else {
            self.lone(systems, reached)
        };
        let Code { declared, built } = perhaps_negated(systems, condition, reached);
        Code { declared: format!(" if {declared}"), built: format!(".{method}({built})") }
    }

    fn lone(&mut self, systems: &mut Systems, reached: &mut Vec<Feature>) -> Code {
        if systems.one_in(4) {
            return self.operand(systems, reached);
        }
        let reused = self.last_lone.take().filter(|_| !systems.one_in(3));
        reached.extend(reused.is_some().then_some(Feature::SharedCondition));
        let name = reused.unwrap_or_else(|| systems.define(Role::Condition, &self.features));
        leaf(self.last_lone.insert(name))
    }

    fn formula(&mut self, systems: &mut Systems, depth: u8, reached: &mut Vec<Feature>) -> Code {
        let (sign, method, feature) = if systems.rng.bool() {
            ("&&", "and", Feature::And)
        } else {
            ("||", "or", Feature::Or)
        };
        reached.push(feature);
        let [left, right] = [(); 2].map(|()| {
            let part = if depth > 1 && systems.one_in(4) {
                reached.push(Feature::NestedFormula);
                self.formula(systems, depth - 1, reached)
            } else {
                self.operand(systems, reached)
            };
            perhaps_negated(systems, part, reached)
        });
        Code {
            declared: format!("({} {sign} {})", left.declared, right.declared),
            built: format!("({}).{method}({})", left.built, right.built),
        }
    }

    fn operand(&mut self, systems: &mut Systems, reached: &mut Vec<Feature>) -> Code {
        let (name, feature) = match (systems.rng.u8(..8), systems.rng.choice(&self.operands)) {
            (0, _) => (
                format!("every(Duration::from_millis({}))", systems.rng.u8(10..60)),
                Feature::Every,
            ),
            (1, _) => {
                (format!("in_state({}::Low)", STATES[systems.rng.usize(..2)]), Feature::InState)
            }
            (7, _) => (format!("changed::<{}>", STATES[systems.rng.usize(..2)]), Feature::Changed),
            (2..5, Some(known)) => (known.clone(), Feature::SharedOperand),
            _ => {
                let name = systems.define(Role::Operand, &self.features);
                self.operands.push(name.clone());
                return self.name(&name);
            }
        };
        reached.push(feature);
        self.name(&name)
    }

    fn name(&mut self, operand: &str) -> Code {
        self.named.last_mut().expect("a guard has begun").push(operand.to_owned());
        leaf(operand)
    }
}

fn leaf(name: &str) -> Code {
    Code { declared: name.to_owned(), built: format!("Condition::new({name})") }
}

fn perhaps_negated(systems: &mut Systems, code: Code, reached: &mut Vec<Feature>) -> Code {
    if !systems.one_in(3) {
        return code;
    }
    reached.push(Feature::NegatedCondition);
    Code { declared: format!("!{}", code.declared), built: format!("!{}", code.built) }
}
