//! The method of a scenario that names none.

use super::edit::Edit;
use super::given::Given;
use super::{Scenario, vary};
use crate::error::{Notes, Place};
use crate::rules::Method;
use crate::scenario::keys;
use crate::scenario::read::node::Node;
use crate::scenario::read::text;

impl Scenario {
    /// Whether anyone would fight with a gun after `edits`, where guns are allowed.
    fn has_guns_after(&self, edits: &[Edit]) -> bool {
        let edits = [edits, &[Edit::of(keys::METHOD.name, Method::FOR_GUNS)]].concat();
        let mut has_guns = false;

        // Its faults are told when its cases are made in earnest.
        _ = self.each_case_with(&edits, &mut Given::default(), &mut Notes::quiet(), &mut |planned, _| {
            has_guns |= planned.case.everyone().any(|who| who.weapons().any(|weapon| !weapon.is_melee()));
            Ok(())
        });
        has_guns
    }

    /// In any variant, or with any varied value. No number makes a gun of a sword, so a long sweep costs nothing.
    fn has_guns(&self) -> bool {
        let first_case = self.first_case();
        let unvaried = |edit: &Edit| {
            let mut others = first_case.clone();
            others.varies.retain(|vary| !vary.edit.same_key(&edit.heading()));
            others
        };

        let in_variant = self.variants.iter().any(|variant| first_case.has_guns_after(&variant.edits));
        let in_sweep = self.varies.iter().any(|vary| {
            let others = unvaried(&vary.edit);
            let mut words =
                vary.values[1..].iter().filter(|value| text::whole_number(&vary::label(value)).is_none());
            words.any(|value| others.has_guns_after(&[vary.edit.with_value(value)]))
        });

        first_case.has_guns_after(&[]) || in_variant || in_sweep
    }

    /// `usual` stands in for [`Method::DEFAULT`].
    pub(in crate::scenario) fn choose_method(&mut self, usual: Option<Method>) {
        if keys::METHOD.find(&self.root).is_some() {
            return;
        }

        let needs_guns = !usual.unwrap_or(Method::DEFAULT).profile().allows_guns && self.has_guns();
        if needs_guns {
            self.remark =
                Some(format!("No method was given and someone has a gun, so it is {}.", Method::FOR_GUNS));
        }
        if let Some(method) = needs_guns.then_some(Method::FOR_GUNS).or(usual) {
            self.root.put(keys::METHOD.name, Node::new(method.word(), &Place::Nowhere));
        }
    }
}
