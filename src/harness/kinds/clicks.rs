//! `lights-clicks`: how many solvable boards need each number of clicks.

use super::puzzles::{BOARD, BY_NULLITY, DIRECTED, GRAPH, GRAPH_FORMAT, HOLE, Listed, NO_SELF, PATTERN, SHAPE, STATES};
use super::sizes::{COLS, ROWS};
use crate::core::{Job, Result, unless_stopped};
use crate::formats::cells::Rows;
use crate::formats::fields::Fields;
use crate::harness::kind::Kind;
use crate::harness::question::{Answer, Context, Pace, Question, Setting};
use crate::harness::row::{Row, Type};
use crate::harness::standing::{Standing, Uncertain};
use crate::lights_out::distribution::{self, Bar, Method, Sampling};
use serde::{Deserialize, Serialize, Serializer};

inventory::submit!(Kind::of::<Clicks>());
inventory::submit!(Kind::on_graphs::<Clicks>(
    "lights-clicks on graphs",
    "Solvable boards by fewest clicks on each graph",
    &[SAMPLES, SEED, GRAPH, GRAPH_FORMAT, DIRECTED, NO_SELF, STATES]
));

const SAMPLES: Setting = Setting::new("samples", Type::Integer);
const SEED: Setting = Setting::new("seed", Type::Integer);

#[derive(Serialize, Deserialize)]
pub(crate) struct ClicksRow {
    pub rows: usize,
    pub cols: usize,
    clicks: u64,
    pub method: Method,
    boards: String,
    pub out_of: String,
    #[serde(serialize_with = "scientific")]
    share: f64,
    #[serde(serialize_with = "scientific")]
    share_low: f64,
    #[serde(serialize_with = "scientific")]
    share_high: f64,
}

fn scientific<S: Serializer>(share: &f64, serializer: S) -> std::result::Result<S::Ok, S::Error> {
    serializer.collect_str(&format_args!("{share:.6e}"))
}

impl Row for ClicksRow {
    const TITLE: &'static str = "Solvable boards by fewest clicks";
    const KEYS: usize = 3;
    const VALUE: &'static str = "boards";
    const SPELT_NUMBERS: &'static [&'static str] = &["boards", "out_of"];
    const UNCERTAIN: &'static [Uncertain<Self>] = &[
        Uncertain::value("boards", Self::count),
        Uncertain::value("out_of", Self::count),
        Uncertain::value("share", Self::count),
        Uncertain::bound("share_low", Self::count),
        Uncertain::bound("share_high", Self::count),
    ];
    const PROOF: &'static str = "method";
}

impl ClicksRow {
    fn count(&self) -> Standing {
        Standing::proved_or(self.method == Method::Exact, Standing::Sampled)
    }
}

#[derive(Serialize)]
pub(crate) struct Clicks {
    size: Listed,
    sampling: Sampling,
}

impl Question for Clicks {
    type Row = ClicksRow;
    const KIND: &'static str = "lights-clicks";
    const SETTINGS: &'static [Setting] = &[SAMPLES, SEED, SHAPE, PATTERN, NO_SELF, STATES, BOARD, HOLE, ROWS, COLS];
    const CHOOSERS: &'static [&'static str] = BY_NULLITY;
    const PACE: Pace = Pace::Divisible;

    fn read(fields: &mut Fields, context: &mut Context) -> Result<Vec<Self>> {
        let sizes = Listed::read_all(fields, context)?;
        let sampling = Sampling::new(fields.optional("samples")?, fields.optional("seed")?.unwrap_or(0))?;
        sizes
            .into_iter()
            .map(|size| distribution::check(&size.puzzle(), sampling).map(|()| Self { size, sampling }))
            .collect()
    }

    fn label(&self) -> String {
        self.size.label()
    }

    fn cost(&self, _: bool) -> u64 {
        self.size.solving_cost().saturating_mul(self.sampling.samples / 10 + 1)
    }

    fn answer(&self, job: &mut Job) -> Result<Answer> {
        let Some(found) = unless_stopped(distribution::of(&self.size.puzzle(), self.sampling, job))? else {
            return Ok(Answer::default());
        };
        let row = |bar: &Bar| ClicksRow {
            rows: self.size.rows,
            cols: self.size.cols,
            clicks: bar.clicks,
            method: found.method,
            boards: bar.boards.to_string(),
            out_of: found.out_of.to_string(),
            share: bar.share,
            share_low: bar.low,
            share_high: bar.high,
        };
        Ok(Rows::of(found.bars.iter().map(row)).into())
    }

    fn owns(&self, row: &ClicksRow) -> bool {
        self.size.is(row.rows, row.cols)
    }

    fn is_open(&self, rows: &[ClicksRow]) -> bool {
        let could_be_exact = || !self.sampling.forced && distribution::is_countable(&self.size.puzzle()) == Ok(true);
        let is_short = |row: &ClicksRow| row.out_of != self.sampling.samples.to_string();
        rows.first().is_none_or(|row| row.method == Method::Sampled && (is_short(row) || could_be_exact()))
    }
}
