//! The same loop again, dealt out at random to a tree of plugins.

use std::collections::BTreeSet;
use std::mem::take;

use fastrand::Rng;

use crate::channels::Kind;
use crate::claims::{TRAYS, tray};
use crate::entities;
use crate::feature::Cut;
use crate::joined;
use crate::layout::{Head, Layout, List, Node};
use crate::mask::{Mask, STATES};
use crate::systems::Systems;

/// The loop or a plugin. Each comes after its user.
#[derive(Clone, Copy, PartialEq)]
struct Owner(usize);

const HOST: Owner = Owner(0);

/// A gap between the `use` lines of a declaration.
#[derive(Clone, Copy)]
struct Gap(Owner, usize);

#[derive(Default)]
struct Declaration {
    uses: Vec<Owner>,
    /// The sections before each `use`, and after the last.
    gaps: Vec<Vec<String>>,
    /// Its types, as another plugin's `needs` names them.
    owned: Vec<String>,
    stages: Vec<String>,
}

pub struct Split {
    rng: Rng,
    declarations: Vec<Declaration>,
    pass_events: Vec<String>,
    /// Whether it must behave as the loop in one piece. If not, it also does what only plugins can: a commit
    /// leaves some events alone, and one condition covers several passes.
    pub is_faithful: bool,
    pub cuts: BTreeSet<Cut>,
}

impl Split {
    pub fn new(seed: u64, is_faithful: bool, layout: &Layout) -> Self {
        let mut rng = Rng::with_seed(!seed);
        let mut declarations = vec![Declaration::default()];
        for plugin in 1..=rng.usize(2..=4) {
            declarations[rng.usize(..plugin)].uses.push(Owner(plugin));
            declarations.push(Declaration::default());
        }
        for declaration in &mut declarations {
            declaration.gaps.resize(declaration.uses.len() + 1, Vec::new());
        }
        let mut split = Self {
            rng,
            declarations,
            pass_events: Vec::new(),
            is_faithful,
            cuts: BTreeSet::from([Cut::Generics]),
        };
        split.values(layout);
        split.channels(layout);
        split.lists(layout);
        for phase in &layout.phases {
            let body = split.nodes(HOST, &phase.nodes, phase.is_fixed);
            split.declarations[HOST.0].stages.push(format!("{} {{\n{body}\n}}", phase.heading));
        }
        split.shelf();
        if layout.has_world {
            // It stands first in both forms of the loop, so its manager has the same place.
            let host = &mut split.declarations[HOST.0];
            host.gaps[0].insert(0, entities::SECTIONS.to_owned());
            host.owned.extend(entities::NEEDS.map(str::to_owned));
        }
        split
    }

    /// The plugins, and the loop under `header`. `signatures` are those of all of them.
    pub fn source(&self, header: &str, signatures: &str, systems: &Systems) -> String {
        let paces = systems.paces.iter().map(|pace| format!("Pace<Dial<{pace}>>"));
        let types: Vec<_> =
            self.declarations.iter().flat_map(|it| it.owned.clone()).chain(paces).collect();
        let declarations = self.declarations.iter().enumerate().map(|(id, declaration)| {
            let mut uses =
                declaration.uses.iter().map(|used| format!("use {}{}(seed);", used.name(), used.arguments()));
            let gaps =
                declaration.gaps.iter().flat_map(|gap| gap.iter().cloned().chain(uses.next()));
            let body = joined(gaps.chain(declaration.stages.clone()), "\n");
            if Owner(id) == HOST {
                return format!("gameloop! {{\n{header}\n{signatures}\n{body}\n}}");
            }
            let needs = types.iter().filter(|ty| !self.owns(Owner(id), ty)).cloned();
            let (name, needs) = (Owner(id).name(), joined(needs, ", "));
            let (generics, body) = if Owner(id).is_generic() {
                let own = "resources { std::marker::PhantomData<T> }";
                // Its capacities are written in terms of its parameter.
                ("<T: 'static, const TWO: usize>", format!("{own}\n{}", body.replace(">[2", ">[TWO").replace(">[4", ">[2 * TWO")))
            } else {
                ("", body)
            };
            format!(
                "helios::plugin! {{\nplugin {name}{generics};\n{signatures}\nneeds {{ {needs} }}\n{body}\n}}"
            )
        });
        joined(declarations, "\n")
    }

    fn owns(&self, owner: Owner, ty: &String) -> bool {
        let Declaration { uses, owned, .. } = &self.declarations[owner.0];
        owned.contains(ty) || uses.iter().any(|&used| self.owns(used, ty))
    }

    /// The order in which most sections merge.
    fn written_order(&self, owner: Owner) -> Vec<Gap> {
        let mut order = vec![Gap(owner, 0)];
        for (index, &used) in self.declarations[owner.0].uses.iter().enumerate() {
            order.extend(self.written_order(used));
            order.push(Gap(owner, index + 1));
        }
        order
    }

    /// The order of exit hooks and of shutdown. The last gap is the one that written order would get wrong.
    fn closing_order(&self, owner: Owner) -> Vec<Gap> {
        let uses = &self.declarations[owner.0].uses;
        let inner = uses.iter().rev().flat_map(|&used| self.closing_order(used));
        [Gap(owner, uses.len())].into_iter().chain(inner).collect()
    }

    /// Gives each item a gap, so that the items keep their order.
    fn deal<T>(&mut self, order: &[Gap], items: impl IntoIterator<Item = T>) -> Vec<(Gap, T)> {
        let items: Vec<_> = items.into_iter().collect();
        let mut picks: Vec<_> = items.iter().map(|_| self.rng.usize(..order.len())).collect();
        picks.sort_unstable();
        picks.into_iter().map(|pick| order[pick]).zip(items).collect()
    }

    fn write(&mut self, Gap(owner, gap): Gap, cut: Cut, heading: &str, entries: &str) {
        self.cuts.extend((owner != HOST).then_some(cut));
        self.declarations[owner.0].gaps[gap].push(format!("{heading} {{ {entries} }}"));
    }

    fn values(&mut self, layout: &Layout) {
        let order = self.written_order(HOST);
        for (gap, (id, resource)) in self.deal(&order, layout.resources.iter().enumerate()) {
            self.write(gap, Cut::Resource, "resources", resource);
            self.declarations[gap.0.0].owned.push(format!("Probe<{id}>"));
        }
        for (gap, (state, parent)) in self.deal(&order, &layout.states) {
            let cut = if parent.is_empty() { Cut::State } else { Cut::SubState };
            self.write(gap, cut, "states", &format!("{state}{parent}"));
            self.declarations[gap.0.0].owned.push(format!("state {state}"));
        }
    }

    fn shelf(&mut self) {
        let order = self.written_order(HOST);
        let home = order[self.rng.usize(..order.len())];
        self.write(home, Cut::Resource, "resources", "Shelf");
        self.declarations[home.0.0].owned.push("Shelf".to_owned());
        for (gap, tray) in self.deal(&order, (0..TRAYS).map(tray)) {
            self.write(gap, Cut::Part, "parts(Shelf)", &tray);
            self.declarations[gap.0.0].owned.push(format!("part {tray}"));
        }
    }

    fn channels(&mut self, layout: &Layout) {
        let order = self.written_order(HOST);
        let (commands, events): (Vec<_>, Vec<_>) =
            layout.channels.iter().partition(|(channel, _)| channel.kind == Kind::Command);
        for (channels, role, cut) in
            [(events, "event", Cut::Event), (commands, "command", Cut::Command)]
        {
            for (gap, (channel, receivers)) in self.deal(&order, channels) {
                let (section, need) =
                    (format!("{role}s"), format!("{role} {}", channel.type_name()));
                self.pass_events.extend((channel.kind == Kind::Pass).then(|| need.clone()));
                self.declarations[gap.0.0].owned.push(need);

                let other = order[self.rng.usize(..order.len())];
                if other.0 == gap.0 || self.rng.bool() {
                    self.write(
                        gap,
                        cut,
                        &section,
                        &(channel.declaration() + &channel.target(receivers)),
                    );
                    continue;
                }
                let (own, added) = receivers.split_at(receivers.len().min(1));
                let (declared, amendment) = channel.amended(&mut self.rng);
                self.write(gap, cut, &section, &(declared.declaration() + &channel.target(own)));
                self.write(other, Cut::Amendment, &section, &(amendment + &channel.target(added)));
                self.cuts.extend(added.first().map(|_| Cut::AddedListener));
            }
        }
    }

    fn lists(&mut self, layout: &Layout) {
        let (written, closing) = (self.written_order(HOST), self.closing_order(HOST));
        for (gap, manager) in self.deal(&written, &layout.managers) {
            self.write(gap, Cut::Manager, "managers", manager);
        }
        for (order, lists, cut) in [
            (&written, &layout.startup, Cut::Startup),
            (&written, &layout.enters, Cut::EnterHook),
            (&closing, &layout.exits, Cut::ExitHook),
            (&closing, &layout.shutdown, Cut::Shutdown),
        ] {
            let entries = lists.iter().flat_map(|List { heading, systems }| {
                systems.iter().map(move |system| (heading, system))
            });
            for (gap, (heading, system)) in self.deal(order, entries) {
                let entry = self.entry(gap.0, system.clone(), Cut::ListOutsidePass);
                self.write(gap, cut, heading, &entry);
            }
        }
    }

    /// The system itself, or the placement of a list that has it.
    fn entry(&mut self, owner: Owner, system: String, cut: Cut) -> String {
        match self.rng.choice(self.declarations[owner.0].uses.clone()) {
            Some(plugin) if self.rng.u8(..3) == 0 => {
                self.cuts.insert(cut);
                let body = self.entry(plugin, system, Cut::NestedList);
                self.stage(plugin, "", &body)
            }
            _ => system,
        }
    }

    /// Adds a stage, and returns its path.
    fn stage(&mut self, plugin: Owner, mark: &str, body: &str) -> String {
        let stages = &mut self.declarations[plugin.0].stages;
        let name = format!("stage_{}", stages.len());
        stages.push(format!("stage {name}{mark} {{\n{body}\n}}"));
        format!("{}::{name}", plugin.name())
    }

    /// The body of a phase or a stage, with runs of its nodes moved into stages.
    fn nodes(&mut self, owner: Owner, mut nodes: &[Node], is_fixed: bool) -> String {
        let mut lines = Vec::new();
        while let [first, ..] = nodes {
            let plugin = self.rng.choice(self.declarations[owner.0].uses.clone());
            let length = plugin.map_or(0, |plugin| self.run_length(plugin, nodes));
            lines.push(match plugin {
                Some(plugin) if length > 0 => {
                    self.cuts.insert(if owner == HOST { Cut::Stage } else { Cut::NestedStage });
                    self.placement(plugin, nodes[..length].to_vec(), is_fixed)
                }
                _ => self.node(owner, first.clone()),
            });
            nodes = &nodes[length.max(1)..];
        }
        lines.join("\n")
    }

    /// How many of the nodes go to the plugin.
    fn run_length(&mut self, plugin: Owner, nodes: &[Node]) -> usize {
        let can_swap = !self.is_faithful || self.owns_pass_events(plugin);
        let fits = |node: &&Node| can_swap || !matches!(node, Node::Commit { swaps: true, .. });
        match &nodes[0] {
            Node::Pass(pass) if pass.has_plain_guard => 1,
            _ => nodes.iter().take(self.rng.usize(..=4)).take_while(fits).count(),
        }
    }

    fn owns_pass_events(&self, owner: Owner) -> bool {
        self.pass_events.iter().all(|event| self.owns(owner, event))
    }

    fn node(&mut self, owner: Owner, mut node: Node) -> String {
        let cut = match &mut node {
            Node::Commit { swaps: false, .. } => Cut::Commit,
            Node::Commit { .. } if self.owns_pass_events(owner) => Cut::WholeSwap,
            Node::Commit { .. } => Cut::PartialSwap,
            Node::Pass(pass) if pass.is_parallel => Cut::ParallelPass,
            Node::Pass(pass) => {
                for entry in pass.entries.iter_mut().filter(|entry| !entry.has_guard) {
                    entry.system = self.entry(owner, take(&mut entry.system), Cut::ListInPass);
                }
                Cut::Pass
            }
        };
        self.cuts.extend((owner != HOST).then_some(cut));
        node.declaration()
    }

    fn placement(&mut self, plugin: Owner, mut nodes: Vec<Node>, is_fixed: bool) -> String {
        let mut head = Head::default();
        match &mut nodes[..] {
            [Node::Pass(pass)] if pass.has_plain_guard => {
                (head, pass.has_plain_guard) = (take(&mut pass.head), false);
            }
            [Node::Pass(pass)]
            | [Node::Commit { .. }, Node::Pass(pass)]
            | [Node::Pass(pass), Node::Commit { .. }] => {
                (head.options, head.filter) =
                    (take(&mut pass.head.options), take(&mut pass.head.filter));
            }
            _ if self.is_faithful => {}
            _ => {
                self.cuts.insert(Cut::GuardOfSeveralNodes);
                head.filter = format!("({})", Mask::of_any_state(&mut self.rng));
                let (state, millis) = (STATES[self.rng.usize(..STATES.len())], self.rng.u8(10..60));
                head.guard =
                    format!(" if in_state({state}::Low) || every(Duration::from_millis({millis}))");
            }
        }
        let parts =
            [(&head.options, Cut::Options), (&head.filter, Cut::Filter), (&head.guard, Cut::Guard)];
        self.cuts.extend(parts.iter().filter(|(text, _)| !text.is_empty()).map(|&(_, cut)| cut));
        let body = self.nodes(plugin, &nodes, is_fixed);
        let path = self.stage(plugin, if is_fixed { " fixed" } else { "" }, &body);
        format!("    {}", head.around(&path))
    }
}

impl Owner {
    fn is_generic(self) -> bool {
        self.0 == 2
    }

    fn arguments(self) -> &'static str {
        if self.is_generic() { "<u8, 2>" } else { "" }
    }

    fn name(self) -> String {
        format!("Plugin{}", self.0)
    }
}
