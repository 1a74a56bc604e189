//! Where a training is saved.

use std::path::PathBuf;
use std::time::Duration;

use super::Chart;
use crate::arena::{Trainer, curve_csv};
use crate::files::{Diagnostics, save, save_or_rescue};

pub(crate) struct TrainingFiles {
    pub policy: PathBuf,
    /// As a chart if it ends in `.svg`, and otherwise as CSV.
    pub curve: PathBuf,
}

impl TrainingFiles {
    /// The most work that a crash or a power cut can lose.
    pub const SAVE_EVERY: Duration = Duration::from_secs(10);

    /// With the curve beside the policy, unless it has a place of its own.
    pub fn new(policy: PathBuf, curve: Option<PathBuf>) -> Self {
        Self { curve: curve.unwrap_or_else(|| policy.with_extension("curve.csv")), policy }
    }

    pub fn save(&self, trainer: &Trainer) -> Result<(), Diagnostics> {
        save(&self.policy, trainer.policy().to_ron()?)?;
        self.save_curve(trainer)
    }

    /// For when nobody is there to choose another place.
    pub fn save_policy_or_rescue(&self, trainer: &Trainer) -> Result<(), Diagnostics> {
        Ok(save_or_rescue(&self.policy, &trainer.policy().to_ron()?)?)
    }

    pub fn save_curve(&self, trainer: &Trainer) -> Result<(), Diagnostics> {
        let is_picture = self.curve.extension().is_some_and(|it| it.eq_ignore_ascii_case("svg"));
        let drawing = if is_picture {
            Chart::of_rewards(trainer.name(), trainer.curve()).to_svg()?
        } else {
            curve_csv(trainer.curve())
        };
        Ok(save(&self.curve, drawing)?)
    }
}
