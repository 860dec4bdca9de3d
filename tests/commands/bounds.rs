//! A bound is never shown as a value.
//!
//! Every kind of experiment runs twice: under a limit that leaves some rows open, and without it. Whatever a filter, a
//! b-file or a comparison then says of the first run must be true of the second.

use crate::sandbox::{Sandbox, with_table};
use std::collections::{BTreeMap, BTreeSet};

struct Case {
    kind: &'static str,
    keys: &'static str,
    /// What the limited run has beside those, and what the full one has.
    limited: &'static str,
    full: &'static str,
    /// The main column, and how many leading columns identify a row.
    column: (&'static str, usize),
    /// The column and the cell that mark a row as open. None for a kind whose units always finish.
    open: Option<(&'static str, &'static str)>,
}

const fn timed(kind: &'static str, keys: &'static str, column: (&'static str, usize)) -> Case {
    Case { kind, keys, limited: "time_limit = 0", full: "", column, open: None }
}

const CASES: [Case; 15] = [
    timed("lights-rank", "rows = '1-9'", ("nullity", 2)),
    timed("lights-rank", "graph = 'graphs.g6'", ("nullity", 2)),
    timed("lights-singular", "rows = '1-99'", ("nullity", 1)),
    Case { open: Some(("proved_minimal", "false")), ..timed("lights-all-on", "rows = '1-20'", ("clicks", 2)) },
    Case { open: Some(("proved_minimal", "false")), ..timed("lights-all-on", "graph = 'graphs.g6'", ("clicks", 2)) },
    Case { open: Some(("exact", "false")), ..timed("lights-worst", "rows = '1-9'", ("lower", 2)) },
    Case { open: Some(("exact", "false")), ..timed("lights-worst", "graph = 'graphs.g6'", ("lower", 2)) },
    Case {
        limited: "samples = 50",
        open: Some(("method", "sampled")),
        ..timed("lights-clicks", "rows = 4", ("boards", 3))
    },
    Case {
        limited: "samples = 50",
        open: Some(("method", "sampled")),
        ..timed("lights-clicks", "graph = 'petersen.g6'", ("boards", 3))
    },
    Case { open: Some(("complete", "false")), ..timed("lights-graphs", "vertices = 3", ("graphs", 2)) },
    Case {
        limited: "max_blocks = 6",
        open: Some(("status", "bounded")),
        ..timed("bot-optimum", LEVELS, ("blocks", 2))
    },
    Case {
        limited: "",
        full: "all = true",
        open: Some(("exhausted", "false")),
        ..timed("bot-census", "pack = 'lightbot-2008'\nlevels = [2]", ("solutions", 3))
    },
    Case { open: Some(("outcome", "unfinished")), ..timed("bot-deep", LEVELS, ("reference_lower_bound", 2)) },
    Case { limited: "max_blocks = 5", open: Some(("status", "bounded")), ..timed("bot-grade", GRADED, ("gap", 3)) },
    Case { open: Some(("verdict", "undecided")), ..timed("claims", "ledger = 'ledger.toml'", ("measured", 1)) },
];
const LEVELS: &str = "pack = 'lightbot-2008'\nlevels = [1, 2, 3]";
const GRADED: &str = "programs = 'study.csv'";

/// The rows of a table by their keys, each with its cells by column.
type Table = BTreeMap<Vec<String>, BTreeMap<String, String>>;

fn table(text: &str, keys: usize) -> Table {
    let rows = csv::Reader::from_reader(text.as_bytes()).into_records().map(Result::unwrap);
    let header = Vec::from_iter(text.lines().next().unwrap().split(',').map(String::from));
    let cells = |row: csv::StringRecord| Vec::from_iter(row.iter().map(String::from));
    rows.map(cells).map(|row| (row[..keys].to_vec(), header.iter().cloned().zip(row).collect())).collect()
}

fn with_inputs() -> Sandbox {
    let lab = Sandbox::new();
    // The first graph is a path of 3 vertices. The second is the 9 x 9 grid, whose searches a limit of 0 cuts short.
    lab.write("grid", lab.ok("lights matrix 9"));
    let rows = Vec::from_iter(lab.read("grid").lines().map(|row| row.as_bytes().to_vec()));
    let bits = Vec::from_iter((0..81).flat_map(|col| rows[..col].iter().map(move |row| row[col] - b'0')));
    let six = |bits: &[u8]| char::from(63 + bits.iter().fold(0, |six, bit| six << 1 | bit));
    lab.write("graphs.g6", format!("Bg\n~?@P{}\n", String::from_iter(bits.chunks(6).map(six))));
    lab.write("petersen.g6", "IheA@GUAo\n");
    lab.write("study.csv", "level,program\n1-1,FFX\n2-1,111|FFFXR\n2-1,1111|FFFXR\n");
    let claim = |id, level| {
        format!(
            "[[claim]]\nid = '{id}'\nsource = 's'\nclaim = 'c'\nclaimed = '7'\nlightbot = [{{ check = 'fewest-blocks', \
             levels = '{level}' }}]\n"
        )
    };
    lab.write("ledger.toml", claim("1", "2-1") + &claim("2", "2-2"));
    lab.write("bin/geng", "#!/bin/sh\nprintf 'B?\\nBO\\nBW\\nBw\\n'\n");
    lab
}

#[test]
fn no_kind_of_experiment_shows_a_bound_as_a_value() {
    // What stands in for geng is a shell script.
    for case in CASES.into_iter().filter(|case| cfg!(unix) || case.kind != "lights-graphs") {
        let lab = with_inputs();
        let run = |name: &str, limit: &str| {
            lab.write("spec.toml", format!("kind = '{}'\n{}\n{limit}", case.kind, case.keys));
            #[cfg(not(unix))]
            let outcome = lab.run(&format!("run spec.toml --out {name}"));
            #[cfg(unix)]
            let outcome = lab.shell(&format!("chmod +x bin/*; PATH=\"$PWD/bin\" \"$0\" run spec.toml --out {name}"));
            assert_eq!(outcome.code, Some(0), "{}: {}", case.kind, outcome.err);
            (outcome.out, table(&lab.read(&format!("{name}/table.csv")), case.column.1))
        };
        let ((ending, limited), (full_ending, full)) = (run("limited", case.limited), run("full", case.full));
        let is_open = |key: &&Vec<String>| case.open.is_some_and(|(column, cell)| limited[*key][column] == cell);
        let open = BTreeSet::from_iter(limited.keys().filter(is_open).cloned());
        let runs = Runs { lab: &lab, case: &case, limited: &limited, full: &full, open };
        println!("{} with {}", case.kind, case.keys);
        assert_eq!(runs.open.is_empty(), case.open.is_none());

        assert!(!full_ending.contains(';'), "{full_ending}");
        assert_eq!(ending.contains(&format!("; {} of them", runs.open.len())), case.open.is_some(), "{ending}");
        runs.check_filters();
        runs.check_comparison();
        runs.check_b_file();
        #[cfg(feature = "report")]
        runs.check_captions_and_plots();
    }
}

struct Runs<'a> {
    lab: &'a Sandbox,
    case: &'a Case,
    limited: &'a Table,
    full: &'a Table,
    open: BTreeSet<Vec<String>>,
}

impl Runs<'_> {
    /// Each row passes a test, passes its opposite or is counted as undecided, and only the truth passes.
    fn check_filters(&self) {
        let (column, keys) = self.case.column;
        // The cells of a sample, and of a column that is named as a bound, are tested as they stand.
        let is_as_it_stands = ["boards", "lower", "reference_lower_bound"].contains(&column);
        let truth = if is_as_it_stands { self.limited } else { self.full };
        let cells = self.open.iter().flat_map(|key| [&self.limited[key][column], &self.full[key][column]]);
        let mut was_undecided = false;
        for limit in BTreeSet::from_iter(cells.filter_map(|cell| cell.parse::<u64>().ok()).chain([1])) {
            for signs in [[">=", "<"], ["=", "!="]] {
                let outcomes = signs.map(|sign| self.lab.run(&format!("export limited --where {column}{sign}{limit}")));
                let [passing, failing] = outcomes.each_ref().map(|outcome| table(&outcome.out, keys));
                for (key, passes) in passing.keys().map(|key| (key, true)).chain(failing.keys().map(|key| (key, false)))
                {
                    let value: u64 = truth[key][column].parse().unwrap();
                    assert_eq!(
                        if signs[0] == "=" { value == limit } else { value >= limit },
                        passes,
                        "{key:?} at {limit}"
                    );
                }
                let undecided = self.limited.len() - passing.len() - failing.len();
                let is_counted =
                    |note: &str| note.starts_with(&format!("{undecided} row")) && note.contains("undecided");
                assert_eq!(outcomes[0].err.lines().any(is_counted), undecided > 0, "{}", outcomes[0].err);
                was_undecided |= undecided > 0;
            }
        }
        assert_eq!(was_undecided, !self.open.is_empty() && !is_as_it_stands);
    }

    /// The true values never differ from a bound, and never agree with one.
    fn check_comparison(&self) {
        let outcome = self.lab.run(&format!("compare limited full/table.csv --column {}", self.case.column.0));
        assert_eq!(outcome.code, Some(0), "{}{}", outcome.out, outcome.err);
        assert_eq!(outcome.err.contains("undecided"), !self.open.is_empty(), "{}", outcome.err);
        if self.case.kind != "lights-singular" {
            assert!(
                outcome.err.contains(&format!(": {} row", self.limited.len() - self.open.len())),
                "{}",
                outcome.err
            );
        }
    }

    fn check_b_file(&self) {
        let filter = if self.case.kind == "bot-grade" { "--where level=2-1" } else { "" };
        let [limited, full] =
            ["limited", "full"].map(|run| self.lab.run(&format!("export {run} --format bfile {filter}")));
        assert!(limited.code == Some(0) && !full.out.is_empty(), "{}", limited.err);
        assert!(full.out.starts_with(&limited.out) && (limited.out == full.out) == self.open.is_empty());
        assert_eq!(limited.err.contains("is not proved"), !self.open.is_empty(), "{}", limited.err);
    }

    #[cfg(feature = "report")]
    fn check_captions_and_plots(&self) {
        let (column, keys) = self.case.column;
        let typeset = self.lab.ok(&format!("export limited --format markdown --column {column}"));
        let place = typeset.lines().nth(2).unwrap().split('|').position(|cell| cell.trim().replace('\\', "") == column);
        let is_marked = |row: &&str| {
            let cell = row.split('|').nth(place.unwrap()).unwrap();
            cell.contains(['≥', '≤', '(']) || cell.contains(" to ")
        };
        assert_eq!(typeset.lines().skip(4).filter(is_marked).count(), self.open.len(), "{typeset}");
        let caption = typeset.lines().next().unwrap();
        assert_eq!(caption.contains("not values") || caption.contains("a sample"), !self.open.is_empty(), "{caption}");

        let last_key = self.lab.read("limited/table.csv").split(',').nth(keys - 1).unwrap().to_owned();
        for axes in [format!("--x {last_key} --y {column} --mark point"), format!("--x {column} --mark histogram")] {
            let outcome = self.lab.run(&format!("plot limited {axes} --out p.svg"));
            let told = if outcome.code == Some(0) { self.lab.read("p.svg") } else { outcome.err };
            let says_so = ["Hollow: a bound", "no proved value", "no row has a proved value"]
                .iter()
                .any(|words| told.contains(words));
            assert_eq!(says_so, !self.open.is_empty(), "{axes}: {told}");
        }
        self.lab.ok("report limited");
    }
}

#[test]
fn a_lower_bound_passes_a_filter_that_it_proves() {
    let lab = with_table("kind = 'bot-optimum'\nlevels = ['1-1', '1-2', '2-6']\nmax_blocks = 8");
    let levels = |test: &str| {
        Vec::from_iter(table(&lab.ok(&format!("export out --where '{test}'")), 2).into_keys().map(|key| key[1].clone()))
    };
    assert_eq!([levels("blocks>=9"), levels("blocks!=3"), levels("blocks=")], [["1-2", "2-6"]; 3]);
    assert!(levels("blocks>9").is_empty());
    lab.write("theirs", "level,optimal_programs\n2-6,12\n");
    lab.notes("compare out theirs", &["0 rows agree", "1 row is undecided"]);
}

#[test]
fn either_end_of_a_bracket_is_held_against_the_whole() {
    let lab = with_table("kind = 'lights-worst'\nrows = 19\ntime_limit = 0");
    let row = table(&lab.read("out/table.csv"), 2).into_values().next().unwrap();
    for value in [&row["lower"], "170", &row["upper"]] {
        lab.write("theirs", format!("n,worst\n19,{value}\n"));
        lab.notes("compare out theirs --column upper=worst", &["0 rows agree", "1 row is undecided"]);
    }
}

#[test]
fn a_column_of_bounds_is_never_exported_alone() {
    let lab = with_table("kind = 'lights-all-on'\nrows = '18-19'\ntime_limit = 0");
    assert_eq!(lab.ok("export out --column clicks --where rows=18"), "rows,cols,clicks\n18,18,188\n");
    let both = lab.ok("export out --column clicks");
    assert!(
        both.starts_with("rows,cols,clicks,proved_minimal\n18,18,188,true\n") && both.ends_with(",false\n"),
        "{both}"
    );
    #[cfg(all(unix, feature = "report"))]
    {
        assert_eq!(lab.shell("\"$0\" export out | \"$0\" plot - --x rows --out p.svg").code, Some(0));
        assert!(lab.read("p.svg").contains("Hollow: a bound"));
        lab.write("some.csv", &both);
        lab.refuses("plot some.csv --x rows --y clicks --out p.svg", 2, &["line 3", "`clicks` is not proved"]);
        lab.ok("plot some.csv --x rows --y clicks --where proved_minimal=true --out p.svg");
        lab.ok("plot out --x rows --y cols --mark heat --out p.svg");
        assert!(lab.read("p.svg").contains(">≤ "));
    }
}

#[cfg(feature = "report")]
#[test]
fn a_report_marks_a_count_that_was_cut_short_and_a_plot_leaves_out_an_unknown_gap() {
    for (all, solutions) in [(false, "| ≥ 2 |"), (true, "| 12 |")] {
        let lab = with_table(&format!("kind = 'bot-census'\nlevels = ['2-6']\nall = {all}"));
        lab.ok("report out");
        assert!(lab.read("out/tables/totals.md").trim_end().ends_with(solutions));
    }
    let lab = with_table("kind = 'bot-grade'\nmax_blocks = 4");
    lab.ok("plot out --x gap --out p.svg");
    assert!(lab.read("p.svg").contains("Left out: 17 rows") && !lab.read("p.svg").contains("Hollow"));
    // A program that is longer than the best one found has a gap of at least that difference.
    let rows = table(&lab.read("out/table.csv"), 3);
    let unknown = rows.values().filter(|row| row["gap"].is_empty() && row["blocks"] == row["upper_bound"]).count();
    lab.ok("plot out --x level --y gap --out p.svg");
    assert!(lab.read("p.svg").contains(&format!("Left out: {unknown} rows")) && lab.read("p.svg").contains("Hollow"));
}
