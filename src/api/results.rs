//! What a question found.

use std::path::PathBuf;
use std::sync::Arc;

use super::Options;
use crate::engine::Backend;
use crate::error::Error;
use crate::report::{Draft, File};
use crate::run::Machine;
use crate::store::run_file;
use crate::study::Purpose;
use crate::study::inquiry::AnyInquiry;
use crate::study::odds::Odds;
use crate::study::run::Outcomes;

/// What a question found. `A` is the type of its answer.
pub struct Results<A = Outcomes> {
    answer: Arc<A>,
    pub(crate) inquiry: Arc<dyn AnyInquiry>,
    cases: Vec<Odds>,
    warnings: Vec<String>,
    backend: Backend,
    /// The files that its scenario was read from.
    inputs: Vec<PathBuf>,
}

impl<A> Results<A> {
    pub(super) fn new(
        answer: A,
        inquiry: Arc<dyn AnyInquiry>,
        mut warnings: Vec<String>,
        backend: Backend,
        inputs: Vec<PathBuf>,
    ) -> Self {
        warnings.extend(inquiry.warnings().into_iter().map(|warning| warning.text));
        Results { answer: Arc::new(answer), cases: inquiry.odds(), inquiry, warnings, backend, inputs }
    }

    /// The question's own figures.
    pub fn answer(&self) -> &A {
        &self.answer
    }

    /// The odds of each case that was fought, as in summary.csv. In a plain run they come by method, and then
    /// with the last varied key changing fastest.
    pub fn cases(&self) -> &[Odds] {
        &self.cases
    }

    /// What the command would have warned of, such as a key that has no effect.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// The files that the command would write: run.json, the tables, the charts and the page.
    pub fn files(&self) -> Result<Vec<File>, Error> {
        let inquiry = self.watched()?;
        Ok(run_file::with_report(&*inquiry, inquiry.report())?.into_iter().map(Draft::into_file).collect())
    }

    pub(crate) fn watched(&self) -> Result<Box<dyn AnyInquiry>, Error> {
        let mut inquiry = self.inquiry.boxed();
        if inquiry.behaviour().tallied {
            inquiry.watch(Purpose::Page, Machine { backend: self.backend, ..Options::new().machine()? });
        }
        Ok(inquiry)
    }

    /// Writes those files into `folder`, in place of those of any earlier run. It never replaces an input.
    #[cfg(feature = "fs")]
    pub fn write(&self, folder: impl AsRef<std::path::Path>) -> Result<(), Error> {
        let folder = crate::store::folder::Folder::claim(folder.as_ref())?;
        let inquiry = self.watched()?;
        folder.publish(&*inquiry, inquiry.report(), &self.inputs).map(drop)
    }
}

impl<A> Clone for Results<A> {
    fn clone(&self) -> Self {
        Results {
            answer: self.answer.clone(),
            inquiry: self.inquiry.clone(),
            cases: self.cases.clone(),
            warnings: self.warnings.clone(),
            backend: self.backend,
            inputs: self.inputs.clone(),
        }
    }
}

impl<A> std::fmt::Debug for Results<A> {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_struct("Results")
            .field("cases", &self.cases)
            .field("warnings", &self.warnings)
            .finish_non_exhaustive()
    }
}
