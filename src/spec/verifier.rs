//! Lists of checks, with the verifier files that they `use` written out.

use super::check::{Check, CheckKind};
use super::format::{CheckFile, Checks, VerifierFile};
use super::located::{At, Key};
use super::read_check;
use super::scope::Scope;
use super::shared::{Route, SharedFiles};

pub(super) type Verifiers = SharedFiles<VerifierFile>;

impl Verifiers {
    pub(super) fn checks(&self, scope: Scope<'_>, list: &Key<Checks>, route: &Route) -> Vec<Check> {
        self.list(scope, list, route).concat()
    }

    /// The checks that each item stands for.
    fn list(&self, scope: Scope<'_>, list: &Key<Checks>, route: &Route) -> Vec<Vec<Check>> {
        list.get().iter().flat_map(|list| &list.0).filter_map(|item| self.item(scope, item, route)).collect()
    }

    fn item(&self, scope: Scope<'_>, item: &At<CheckFile>, route: &Route) -> Option<Vec<Check>> {
        read_check::one_check(scope, item)?;
        let location = scope.document.source.location(&item.span);
        let line = route.line.unwrap_or(location.line);
        let kind = match (item.verifier.get(), item.any.get()) {
            (Some(path), _) => {
                let route = Route { line: Some(line), ..route.clone() };
                let read =
                    |scope: Scope<'_>, file: &VerifierFile, route: &Route| self.checks(scope, &file.verify, route);
                return self.enter(scope, path, item.with.entries(), route, read);
            }
            (_, Some(_)) => CheckKind::Any(self.list(scope, &item.any, route)),
            _ => read_check::single(scope, item)?,
        };
        Some(vec![Check { kind, line, location, used: route.line.is_some() }])
    }
}
