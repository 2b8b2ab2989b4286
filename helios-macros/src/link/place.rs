//! Replaces each placement with the passes or the entries of its stage.

use std::collections::HashSet;

use quote::quote;
use syn::Ident;

use super::Linker;
use crate::errors::{error, unknown};
use crate::spelling::{Extent, spell};
use crate::syntax::{
    Entry, Form, Guard, Kind, Node, Pass, Phase, Placement, Position, StageOutline, StagePath,
    Staged, Target, UseId,
};

struct Placer<'l, 'd, 'a> {
    linker: &'l mut Linker<'d, 'a>,
    placed: HashSet<String>,
}

impl Linker<'_, '_> {
    pub(super) fn place_all(&mut self) {
        let declaration = &mut *self.declaration;
        let (mut phases, mut hooks) =
            (std::mem::take(&mut declaration.phases), std::mem::take(&mut declaration.hooks));
        let (mut startup, mut shutdown) =
            (std::mem::take(&mut declaration.startup), declaration.shutdown.take());
        let mut placer = Placer { placed: declaration.disabled_labels.clone(), linker: self };
        for phase in &mut phases {
            placer.phase(phase);
        }
        for entries in hooks
            .iter_mut()
            .map(|hook| &mut hook.entries)
            .chain([&mut startup])
            .chain(&mut shutdown)
        {
            placer.entries(entries, false);
        }
        let declaration = &mut *placer.linker.declaration;
        (declaration.phases, declaration.hooks) = (phases, hooks);
        (declaration.startup, declaration.shutdown) = (startup, shutdown);
        placer.refuse_other_places();
        if placer.linker.errors.is_empty() {
            for id in placer.linker.uses() {
                placer.check_all_are_placed(id);
            }
        }
    }
}

impl<'a> Placer<'_, '_, 'a> {
    fn phase(&mut self, phase: &mut Phase) {
        let is_fixed =
            phase.fixed.is_some() || phase.stage.as_ref().is_some_and(|stage| stage.is_fixed);
        for node in &mut phase.nodes {
            if let Node::Pass(pass) = node {
                self.entries(&mut pass.entries, is_fixed);
            }
        }
        let mut added = 0;
        for placement in std::mem::take(&mut phase.placements) {
            let index = placement.index + added;
            match self.nodes(placement, is_fixed) {
                Ok(nodes) => {
                    added += nodes.len();
                    phase.nodes.splice(index..index, nodes);
                }
                Err(error) => self.linker.errors.push(error),
            }
        }
    }

    fn nodes(&mut self, placement: Placement, is_fixed: bool) -> syn::Result<Vec<Node>> {
        let Placement { path, filter, guard, allow, options, position, .. } = placement;
        let Some(id) = self.find_use(&path.plugin) else { return Err(self.no_plugin(&path)) };
        let stage = self.find_stage(id, &path, is_fixed)?;
        if stage.form == Form::List {
            let (name, help) = (path.name(), format!("help: write `pass {{ {} }}`", path.name()));
            return Err(error(
                path,
                format!("`{name}` is a list of systems, which goes in a pass\n{help}"),
            ));
        }
        let mut nodes = self.body(id, &path, stage, position)?;
        let has_gate = guard.is_some();
        if let Some(guard) = guard {
            let staged = Staged {
                plugin: self.linker.links.imports[id.0].first_plugin,
                stage: stage.name.clone(),
                is_gate: true,
                gate: None,
                crossings: Vec::new(),
                extent: Extent::of(&path),
            };
            let guard = Some(Guard { is_on_stage: true, ..guard });
            nodes.insert(
                0,
                Node::Pass(Box::new(Pass { guard, staged: Some(staged), ..Pass::default() })),
            );
        }
        for (index, node) in nodes.iter_mut().enumerate() {
            let Node::Pass(pass) = node else { continue };
            pass.filter.splice(..0, filter.iter().cloned());
            pass.allow = pass.allow.or(allow);
            pass.options.add(&options);
            if let Some(staged) = pass.staged.as_mut().filter(|_| has_gate && index > 0) {
                staged.gate.get_or_insert(index);
            }
        }
        Ok(nodes)
    }

    fn entries(&mut self, entries: &mut Vec<Entry>, is_fixed: bool) {
        if self.linker.declaration.uses.is_empty() {
            return;
        }
        for entry in std::mem::take(entries) {
            match self.stage_path(&entry.target) {
                None => entries.push(entry),
                Some((id, path)) => match self.list(&entry, id, &path, is_fixed) {
                    Ok(list) => entries.extend(list),
                    Err(error) => self.linker.errors.push(error),
                },
            }
        }
    }

    fn list(
        &mut self,
        placement: &Entry,
        id: UseId,
        path: &StagePath,
        is_fixed: bool,
    ) -> syn::Result<Vec<Entry>> {
        let (name, stage) = (path.name(), self.find_stage(id, path, is_fixed)?);
        let refusal = match (stage.form, &placement.target) {
            (Form::Passes, _) => {
                Some("has passes of its own\nhelp: put it in a phase, beside the passes")
            }
            (_, Target::Call(..)) => {
                Some("is a list of systems, which takes no filter\nhelp: filter its pass")
            }

            _ if placement.initialiser.is_some() => {
                Some("is a stage, and takes no initialiser\nhelp: remove it")
            }
            _ => None,
        };
        if let Some(refusal) = refusal {
            return Err(error(path, format!("`{name}` {refusal}")));
        }
        let mut entries = match self.body(id, path, stage, placement.position)?.pop() {
            Some(Node::Pass(pass)) => pass.entries,
            _ => Vec::new(),
        };
        if entries.is_empty() {
            self.linker
                .declaration
                .disabled_labels
                .extend(crate::syntax::Labelled::labels(placement));
        }
        for entry in &mut entries {
            let Target::Foreign(foreign) = &mut entry.target else {
                return Err(self.linker.instance(id).malformed());
            };
            foreign.placed_as = Some(name.clone());
            entry.label.clone_from(&placement.label);
            entry.constraints.clone_from(&placement.constraints);
            entry.guard = placement.guard.clone().map(|guard| Guard { is_on_stage: true, ..guard });
            entry.allow = placement.allow;
            entry.options.clone_from(&placement.options);
        }
        Ok(entries)
    }

    fn body(
        &self,
        id: UseId,
        path: &StagePath,
        stage: &StageOutline,
        position: Position,
    ) -> syn::Result<Vec<Node>> {
        let (instance, body) = (self.linker.instance(id), &stage.body);
        let mut phases = instance.parse(quote!(main { #body }), Extent::of(path), position)?.phases;
        let nodes = phases.pop().map(|phase| phase.nodes).unwrap_or_default();
        let is_gate = |index: usize| matches!(&nodes[index], Node::Pass(pass) if pass.guard.is_some() && pass.entries.is_empty() && pass.staged.as_ref().is_some_and(|it| it.is_gate));
        let is_valid = |(index, node): (usize, &Node)| {
            node.staged().is_some_and(|it| {
                (!it.is_gate || is_gate(index))
                    && it.gate.is_none_or(|back| index.checked_sub(back).is_some_and(is_gate))
            })
        };
        if nodes.iter().enumerate().all(is_valid) { Ok(nodes) } else { Err(instance.malformed()) }
    }

    fn find_use(&self, name: &Ident) -> Option<UseId> {
        self.linker
            .declaration
            .uses
            .iter()
            .position(|used| spell(&used.name) == spell(name))
            .map(UseId)
    }

    fn stage_path(&self, target: &Target) -> Option<(UseId, StagePath)> {
        let path = target
            .path()
            .filter(|path| path.qself.is_none() && path.path.leading_colon.is_none())?;
        let mut names = path.path.segments.iter().map(|segment| segment.ident.clone());
        let path = StagePath { plugin: names.next()?, stage: names.next_back()? };
        Some((self.find_use(&path.plugin)?, path))
    }

    fn find_stage(
        &mut self,
        id: UseId,
        path: &StagePath,
        is_fixed: bool,
    ) -> syn::Result<&'a StageOutline> {
        let stage = self.stage_named(id, &path.stage)?;
        self.placed.insert(path.name());
        self.linker.links.imports[id.0].groups.insert(stage.group);
        if stage.is_fixed && !is_fixed {
            let help = match self.linker.declaration.kind {
                Kind::Loop => "help: place it in a phase such as `main fixed(hz = 60) { .. }`",
                Kind::Plugin => "help: place it in a stage that is `fixed` too",
            };
            return Err(error(path, format!("`{}` must run in fixed steps\n{help}", path.name())));
        }
        Ok(stage)
    }

    fn stage_named(&self, id: UseId, name: &Ident) -> syn::Result<&'a StageOutline> {
        let (stages, plugin) = (
            &self.linker.links.imports[id.0].outline.stages,
            &self.linker.declaration.uses[id.0].name,
        );
        let known: Vec<_> = stages.iter().map(|stage| &*stage.name).collect();
        stages.iter().find(|stage| stage.name == spell(name)).ok_or_else(|| match *known {
            [] => error(
                name,
                format!(
                    "the plugin `{plugin}` has no stages\nhelp: its `use` is all that it takes"
                ),
            ),
            _ => unknown(&format!("stage of `{plugin}`:"), name, &known),
        })
    }

    fn no_plugin(&self, path: &StagePath) -> syn::Error {
        let names: Vec<_> =
            self.linker.declaration.uses.iter().map(|used| spell(&used.name)).collect();
        let help = match crate::errors::nearest(
            &spell(&path.plugin),
            names.iter().map(String::as_str),
        ) {
            Some(nearest) => format!("did you mean the plugin `{nearest}`?"),
            None => format!(
                "put systems in a pass: `pass {{ {} }}`; or, if `{1}` is a plugin, add `use {1};`",
                path.name(),
                path.plugin
            ),
        };
        error(
            path,
            format!(
                "a phase holds only passes, commit points and the stages of plugins\nhelp: {help}"
            ),
        )
    }

    /// Any placement that is left is a condition, a manager, a handler or a listener.
    fn refuse_other_places(&mut self) {
        let paths: Vec<_> = self
            .linker
            .declaration
            .targets()
            .filter_map(|target| self.stage_path(target))
            .collect();
        for (_, path) in paths {
            let help = "help: a stage goes in a phase; a list goes in a pass, a hook, `startup` or `shutdown`";
            let message = format!(
                "`{}` names a stage of a plugin, which cannot be placed here\n{help}",
                path.name()
            );
            self.linker.errors.at(path, message);
        }
    }

    fn check_all_are_placed(&mut self, id: UseId) {
        let (used, stages) =
            (&self.linker.declaration.uses[id.0], &self.linker.links.imports[id.0].outline.stages);
        let path = |stage: &StageOutline| format!("{}::{}", spell(&used.name), stage.name);
        if let Some(error) = used.unplaced.iter().find_map(|name| self.stage_named(id, name).err())
        {
            return self.linker.errors.push(error);
        }
        let mut missing = stages.iter().filter(|stage| {
            stage.form != Form::Disabled
                && !self.placed.contains(&path(stage))
                && !used.unplaced.iter().any(|name| spell(name) == stage.name)
        });
        let Some(first) = missing.next() else { return };
        let place = match (first.form, first.is_fixed) {
            (Form::List, _) => "in a pass, a hook, `startup` or `shutdown`",
            _ if self.linker.declaration.kind == Kind::Plugin => "in a stage",
            (_, true) => "in a fixed phase",
            (_, false) => "in a phase",
        };
        let others: Vec<_> = missing.map(|stage| format!("`{}`", path(stage))).collect();
        let others = if others.is_empty() {
            String::new()
        } else {
            format!(" (nor is {})", others.join(", "))
        };
        let help = format!(
            "help: write `{}` {place}; or, to leave it out, put `#[unplaced({})]` on this line",
            path(first),
            first.name
        );
        self.linker.errors.at(
            &used.path.module,
            format!("the stage `{}` is not placed{others}\n{help}", path(first)),
        );
    }
}
