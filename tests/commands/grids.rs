use crate::sandbox::{Sandbox, pack, with_table};

#[test]
fn level_2_6_by_passes_steps_down_from_14_blocks_to_10() {
    let lab = with_table(include_str!("../../experiments/code-hour-2-6-by-passes.toml"));
    let blocks = |passes| match passes {
        1..4 => 14,
        4..12 => 12,
        12..22 => 11,
        _ => 10,
    };
    let expected: String = (1..=25).map(|passes| format!("{passes} {}\n", blocks(passes))).collect();
    assert_eq!(lab.ok("export out --format bfile"), expected);
    lab.write("theirs", expected.replace("22 10", "22 11"));
    assert_eq!(
        lab.run("compare out theirs").out.lines().nth(1),
        Some("pack=code-hour level=2-6 max_passes=22,blocks,10,11")
    );
    assert_eq!(lab.list("out/certificates").len(), 25);
    assert!(
        lab.ok("bot verify out/certificates/2-6.max_passes-12.json")
            .contains("lower bound 11, with slots 12,8,8, at most 12")
    );
    #[cfg(feature = "report")]
    {
        let summary = lab.ok("report out").split_whitespace().collect::<Vec<_>>().join(" ");
        assert!(summary.contains("14 at 1 to 3; 12 at 4 to 11; 11 at 12 to 21; 10 at 22 to 25"), "{summary}");
        let paths: Vec<String> = lab
            .list("out/figures")
            .into_iter()
            .filter(|name| name.starts_with("path") && name.ends_with("svg"))
            .collect();
        assert_eq!(paths, [1, 12, 22, 4].map(|passes| format!("path-2-6.max_passes-{passes}.svg")));
        assert!(lab.read("out/figures/grid.svg").contains("max_passes"));
    }
}

#[test]
fn each_point_has_the_rows_of_its_own_spec_and_a_column_for_each_key() {
    let grids = [
        ("kind = 'bot-census'\nlevels = ['2-1', '3-1']", "slots", ["[12, 8]", "[4, 4, 4]"], ["\"12,8\"", "\"4,4,4\""]),
        ("kind = 'bot-deep'\nlevels = ['3-1']", "max_passes", ["2", "9"], ["2", "9"]),
        ("kind = 'bot-optimum'\nlevels = ['2-1']", "engine", ["'fast'", "'reference'"], ["fast", "reference"]),
        ("kind = 'lights-clicks'\nrows = 5\nsamples = 300", "seed", ["0", "7"], ["0", "7"]),
    ];
    for (spec, key, values, cells) in grids {
        let lab = with_table(&format!("{spec}\n[grid]\n{key} = [{}]", values.join(", ")));
        let mut expected = String::new();
        for (value, cell) in values.into_iter().zip(cells) {
            lab.write("point.toml", format!("{spec}\n{key} = {value}"));
            let table = lab.fresh_table("point.toml");
            let (header, rows) = table.split_once('\n').unwrap();
            if expected.is_empty() {
                expected = format!("{header},{key}\n");
            }
            expected.extend(rows.lines().map(|row| format!("{row},{cell}\n")));
        }
        assert_eq!(lab.read("out/table.csv"), expected);
        #[cfg(feature = "report")]
        assert!(
            lab.ok("report out").contains(&format!("by {key}")) && lab.path("out/figures/grid.png").exists(),
            "{spec}"
        );
    }
}

#[test]
fn a_grid_takes_lists_ranges_and_the_default_in_any_order() {
    let lab = with_table(
        "kind = 'bot-optimum'\nlevels = ['3-1']\n[grid]\nmax_passes = [0, '4-5', 'default']\nslots = ['default', [3, 3]]",
    );
    assert_eq!(
        lab.ok("export out --column status --where grid_slots=3,3").lines().skip(1).collect::<Vec<_>>(),
        ["0,unsolvable", "4,unsolvable", "5,optimal", ",optimal"]
            .map(|end| format!("code-hour,3-1,\"3,3\",{end},\"3,3\""))
    );
    assert!(lab.list("out/certificates").contains(&"3-1.slots-3-3.max_passes-default.json".into()));
    lab.write("spec.toml", "kind = 'bot-optimum'\nlevels = ['3-1']\n[GRID]\nSLOTS = ['default', [3, 3]]\nmax-passes = [0, 4, 5, 'default']");
    assert!(lab.run("run spec.toml --out out").err.contains("no unit was left"));
}

#[test]
fn points_stay_apart_where_a_row_does_not_show_the_value_given() {
    let grids = [
        ("slots = ['default', [12, 8], [12, 8, 0]]", "grid_slots", ["default", "12,8", "12,8,0"].as_slice()),
        ("pack = ['code-hour', 'edited.toml']", "grid_pack", &["code-hour", "edited.toml"]),
        ("no_loops = [true]\nmax_passes = [1, 3]", "grid_max_passes", &["1", "3"]),
    ];
    for (grid, column, values) in grids {
        let lab = Sandbox::new();
        lab.write("edited.toml", format!("name = 'code-hour'\n{}", pack("2-1", "12, 8", "0 0*")));
        lab.write("spec.toml", format!("kind = 'bot-optimum'\nlevels = ['2-1']\n[grid]\n{grid}"));
        lab.ok("run spec.toml --out out");
        for value in values {
            assert_eq!(lab.ok(&format!("export out --where {column}={value}")).lines().count(), 2, "{grid}");
        }
        assert!(lab.run("compare out out/table.csv").err.contains(&format!("{} rows agree", values.len())), "{grid}");
        #[cfg(feature = "report")]
        {
            let summary = lab.ok("report out").split_whitespace().collect::<Vec<_>>().join(" ");
            assert_eq!(summary.matches("proved on 1 of 1 level").count(), values.len(), "{summary}");
            assert_eq!(summary.contains("on levels that differ from the built-in code-hour"), column == "grid_pack");
        }
    }
}

#[test]
fn the_torus_is_a_column_of_a_grid() {
    let lab = with_table("kind = 'lights-rank'\n[grid]\ntorus = [false, true]\nrows = [3, 5]");
    let rows = "3,3,9,0,1/2^0,false\n5,5,23,2,1/2^2,false\n3,3,5,4,1/2^4,true\n5,5,17,8,1/2^8,true\n";
    assert_eq!(lab.read("out/table.csv"), format!("rows,cols,rank,nullity,solvable_fraction,torus\n{rows}"));
    lab.write("theirs", "n,torus,nullity\n5,TRUE,8\n5,false,2\n");
    assert!(lab.run("compare out theirs").err.contains("2 rows agree"));
    lab.refuses("export out --format bfile", 2, &["torus", "--where"]);
}

#[test]
fn a_malformed_grid_names_the_key_and_the_remedy() {
    let lab = Sandbox::new();
    let faults: [(&str, &[&str]); 10] = [
        ("max_pases = [1]", &["did you mean `max_passes`"]),
        ("time_limit = [1, 2]", &["`time_limit` does not change the question"]),
        ("levels = ['1-1']", &["`levels`", "above the [grid] line"]),
        ("all = [true]", &["`all` is also set"]),
        ("max_passes = []", &["`max_passes`", "empty"]),
        ("max_passes = '9-4'", &["`max_passes`", "reversed"]),
        ("max_passes = ['1-4', 3]", &["`3` is listed twice"]),
        ("max_passes = '1-999'\nmax_blocks = '1-999'", &["over the limit"]),
        ("max_passes = [1, -2]", &["at max_passes = -2"]),
        ("slots = [12, 8]", &["at slots = 12", "`slots`"]),
    ];
    for (keys, words) in faults {
        lab.write("spec.toml", format!("kind = 'bot-optimum'\nall = true\n[grid]\n{keys}"));
        lab.refuses("run spec.toml --out out", 2, &[words, &["spec.toml", "[grid]"]].concat());
    }
    assert!(!lab.path("out").exists());
}
