use crate::sandbox::{Sandbox, with_table};

#[test]
fn each_form_of_published_table_shows_the_same_difference() {
    let lab = with_table("kind = 'lights-rank'\nrows = '1-6'\ncols = '1-6'");
    let forms = [
        "# A b-file\n4 4\n5 3\n\n9 8\n",
        "n,nullity\n4,4\n5,3\n9,8\n",
        "\u{feff}My table\r\nN;Deficiency\r\n4;4,0\r\n5;3\r\n;\r\n9;8\r\n",
        "cols\trows\tnullity\tremark\n4\t4\t4\tfine\n5\t5\t3\n9\t9\t8\n",
    ];
    for form in forms {
        lab.write("theirs", form);
        let outcome = lab.run("compare out theirs");
        assert_eq!(
            (outcome.code, outcome.out.as_str()),
            (Some(1), "row,column,ours,published\nrows=5 cols=5,nullity,2,3\n"),
            "{form:?}: {}",
            outcome.err
        );
        assert!(
            outcome.err.contains("1 row agrees") && outcome.err.contains("1 published row is not in our table"),
            "{}",
            outcome.err
        );
    }
    lab.write("theirs", "4 4\n5 2\n");
    lab.ok("compare out/table.csv theirs");
}

#[test]
fn a_value_within_our_bracket_is_not_a_difference() {
    let lab = with_table("kind = 'lights-worst'\nrows = 19\ntime_limit = 0");
    lab.write("theirs", "19 170\n");
    assert!(lab.run("compare out theirs").err.contains("1 lies within a bracket"));
    lab.write("theirs", "19 197\n");
    lab.refuses("compare out theirs", 1, &["differ"]);
}

#[test]
fn a_count_that_was_cut_short_is_only_a_lower_bound() {
    let lab = with_table("kind = 'bot-census'\nlevels = ['2-1']");
    lab.write("theirs", "7 10\n");
    assert!(lab.run("compare out theirs").err.contains("1 lies within a bracket"));
}

#[test]
fn a_comparison_that_would_compare_nothing_is_refused() {
    let lab = with_table("kind = 'lights-rank'\nrows = '1-6'");
    for (theirs, word) in [
        ("50 8\n", "no row in common"),
        ("n,a,b\n4,4,4\n", "--column"),
        ("4 4\n4 5\n", "line 2"),
        ("n,nullity\n4,4\n#N/A,2\n", "line 3"),
        ("hello\n", "b-file"),
        ("n;nullity\n4;4\n1,000;0\n", "line 3"),
    ] {
        lab.write("theirs", theirs);
        lab.refuses("compare out theirs", 2, &[word]);
    }
}

#[test]
fn values_are_compared_as_numbers_and_no_row_is_dropped() {
    let lab = with_table("kind = 'lights-rank'\nrows = '1-40'");
    let alike = [
        ("4 4.000\n5 02\n9.0 8e+00\n", 3),
        ("n,rank,solvable_fraction\n32,\"1,004\",2^-20\n5,23,25% # a quarter\n", 2),
        ("4.000000e+00 4.000000e+00\n", 1),
    ];
    for (theirs, rows) in alike {
        lab.write("theirs", theirs);
        lab.notes("compare out theirs", &[&format!("{rows} row{} agree", if rows == 1 { "" } else { "s" })]);
    }
    for (theirs, value) in [("4 5 # note\n5 2\n9 8\n", "5"), ("4 -4\n5 2\n", "'-4"), ("4 NaN\n5 2\n", "NaN")] {
        lab.write("theirs", theirs);
        let outcome = lab.run("compare out theirs");
        assert_eq!(outcome.code, Some(1), "{theirs}");
        assert!(outcome.out.ends_with(&format!("\nrows=4 cols=4,nullity,4,{value}\n")), "{}", outcome.out);
    }
    for first in ["4 4 4", "4 5*", "4 5 (conjectured)"] {
        lab.write("theirs", format!("{first}\n5 2\n"));
        lab.refuses("compare out theirs", 2, &["line 1", "like a row"]);
    }
    lab.write("theirs", "4 unknown\nn,nullity\n5,2\n9,\n");
    lab.notes("compare out theirs -q", &["line 1 is skipped", "1 published row has no value"]);
}

#[test]
fn a_table_of_singular_squares_stands_for_every_side_in_its_range() {
    let lab = with_table("kind = 'lights-singular'\nrows = '1-600'");
    lab.write("squares.toml", "kind = 'lights-rank'\nrows = '1-600'");
    lab.ok("run squares.toml --out squares");
    let b_file = lab.ok("export squares --format bfile");
    assert_eq!(lab.ok("export out --format bfile"), b_file);
    lab.write("theirs", b_file.replace("\n9 8\n", "\n9 7\n") + "601 0\n");
    lab.refuses("compare out theirs", 1, &["599 rows agree", "1 published row is not in our table", "differ: 1"]);
    lab.write("spec.toml", "kind = 'lights-singular'\nrows = '10-20'");
    lab.ok("run spec.toml --out late");
    lab.notes("compare late theirs", &["Only the listed squares", "1 row agrees"]);
}

#[test]
fn a_lone_index_on_a_table_of_rectangles_says_how_it_is_read() {
    let lab = with_table("kind = 'lights-rank'\nrows = 5\ncols = '1-9'");
    lab.write("theirs", "3 99\n5 2\n");
    lab.notes("compare out theirs -q", &["side of a square", "`cols`"]);
    lab.write("theirs", "cols nullity\n3 99\n5 2\n");
    lab.refuses("compare out theirs", 1, &["differ: 1"]);
}

#[test]
fn a_b_file_may_start_below_zero() {
    let lab = with_table("kind = 'lights-rank'\nrows = '1-6'");
    lab.write("theirs", "-4 9\n0 0\n4 4\n");
    lab.notes("compare out theirs", &["1 row agrees", "2 published rows are not in our table"]);
}

#[test]
fn a_table_that_differs_from_its_manifest_gets_a_warning() {
    let lab = with_table("kind = 'lights-rank'\nrows = '1-6'");
    lab.edit("out/table.csv", "5,5,23,2,", "5,5,23,3,");
    lab.write("theirs", "5 3\n");
    lab.notes("compare out theirs -q", &["differs from the table that its run wrote"]);
}

#[test]
fn the_graphs_of_a_file_pair_by_their_number() {
    let lab = Sandbox::new();
    lab.write("graphs.g6", "A_\nBw\nBg\nC~\nD~{\n");
    lab.write("spec.toml", "kind = 'lights-rank'\ngraph = 'graphs.g6'");
    lab.ok("run spec.toml --out out");
    let b_file = lab.ok("export out --format bfile");
    assert_eq!(b_file, "1 1\n2 2\n3 0\n4 3\n5 4\n");
    for theirs in [b_file.clone(), lab.ok("lights rank --graph graphs.g6")] {
        lab.write("theirs", theirs);
        lab.notes("compare out theirs", &["5 rows agree"]);
    }
    lab.write("theirs", b_file.replace("1 1", "1 0"));
    lab.refuses("compare out theirs", 1, &["4 rows agree", "differ: 1"]);
}
