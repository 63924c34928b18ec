//! Markdown tables, and the targets that the figures are held to.

#[derive(Default)]
pub struct Report {
    targets: Vec<Target>,
    untargeted: Vec<(String, f64)>,
}

struct Target {
    measure: String,
    figure: f64,
    limit: f64,
    /// Past this a strict run fails. It is above `limit` only for a target that is known to be missed.
    ceiling: f64,
}

impl Report {
    pub fn at_most(&mut self, measure: String, figure: f64, limit: f64) {
        self.targets.push(Target { measure, figure, limit, ceiling: limit });
    }

    /// A target that is not reached. It is printed as a miss, and a run fails only if it gets worse than `ceiling`.
    pub fn known_miss(&mut self, measure: String, figure: f64, limit: f64, ceiling: f64) {
        self.targets.push(Target { measure, figure, limit, ceiling });
    }

    /// A figure that is printed, and that no run fails on.
    pub fn note(&mut self, measure: String, figure: f64) {
        self.untargeted.push((measure, figure));
    }

    /// Prints the figures, and gives the number of those that a strict run fails on.
    pub fn finish(self) -> usize {
        if !self.untargeted.is_empty() {
            let rows = self.untargeted.into_iter().map(|(measure, figure)| vec![measure, format!("{figure:.2}")]);
            table("Ratios with no target", &["Measured"], rows);
        }
        let holds = |target: &Target| target.figure <= target.limit;
        let rows = self.targets.iter().map(|target| {
            let verdict = if holds(target) { "yes" } else { "**no**" };
            vec![
                target.measure.clone(),
                format!("{:.2}", target.figure),
                format!("{:.2}", target.limit),
                verdict.into(),
            ]
        });
        if !self.targets.is_empty() {
            table("Targets", &["Measured", "At most", "Holds"], rows);
        }
        self.targets.iter().filter(|target| target.figure > target.ceiling).count()
    }
}

/// The first cell of each row is its name, and has no column heading.
pub fn table(title: &str, columns: &[&str], rows: impl IntoIterator<Item = Vec<String>>) {
    println!("### {title}\n\n| | {} |\n|---|{}", columns.join(" | "), "--:|".repeat(columns.len()));
    for row in rows {
        println!("| {} |", row.join(" | "));
    }
    println!();
}
