use crate::sandbox::{Sandbox, assert_has, rows_of};
use serde_json::json;

const STUDY: &str = "\
who,level,program
ann,1-1,WWS|||
\"=b, c\",2-1,111|WWWSR
cy,2-1,WW
di,2-1,WQS
ed,9-9,WWS
fay,1-1,WWWWS
gus,1-1
hal,2-1,1|WWWSR1
";

#[test]
fn each_row_comes_back_with_its_verdict_and_a_bad_one_stops_no_other() {
    let lab = Sandbox::new();
    lab.write("study.csv", STUDY);
    let reasons = ["line 5: main: block 2", "line 6:", "no level `9-9`", "line 7:", "slot limit", "line 8:", "2 cells"];
    assert_eq!(
        lab.notes("bot grade study.csv --letters W=F,S=X", &reasons),
        "who,level,program,verdict,blocks,steps,optimum,gap,ending,lights_on,first_blocked_step,shortest_walk\n\
         ann,1-1,WWS|||,wins,3,3,3,0,won,1,,3\n\
         \"'=b, c\",2-1,111|WWWSR,wins,8,14,7,1,won,3,,14\n\
         cy,2-1,WW,fails,2,2,7,,ended,0,,14\n\
         di,2-1,WQS,invalid,,,7,,,,,14\n\
         ed,9-9,WWS,invalid,,,,,,,,\n\
         fay,1-1,WWWWS,invalid,5,,3,,,,,3\n\
         gus,1-1,,invalid,,,,,,,,\n\
         hal,2-1,1|WWWSR1,wins,7,14,7,0,won,3,,14\n"
    );
}

#[test]
fn a_search_that_is_cut_short_gives_no_optimum_and_no_gap() {
    let lab = Sandbox::new();
    lab.write("study.csv", "level,program\n2-1,111|FFFXR");
    let table = lab.notes("bot grade study.csv --max-blocks 4", &["no optimum", "5 blocks"]);
    assert!(table.ends_with("wins,8,14,,,won,3,,14\n"), "{table}");
}

#[test]
fn a_failing_program_says_how_it_ended_in_the_words_of_play() {
    let lab = Sandbox::new();
    lab.write("study.csv", "level,program\n2-1,FFFXF\n2-1,1|L1\n2-1,1|FFFFFXR1\n");
    lab.write("spec.toml", "kind = 'bot-grade'\nprograms = 'study.csv'\nmax_steps = 15");
    let expected = [("ended", "1", "5"), ("loops-forever", "0", ""), ("out-of-steps", "2", "4")];
    for table in [lab.ok("bot grade study.csv --max-steps 15"), lab.fresh_table("spec.toml")] {
        for (row, expected) in std::iter::zip(rows_of(&table), expected) {
            assert_eq!((&*row["ending"], &*row["lights_on"], &*row["first_blocked_step"]), expected);
            assert_eq!(lab.json(&format!("bot play 2-1 '{}' --max-steps 15", row["program"]))["ending"], expected.0);
        }
    }
    assert_has(&lab.json("bot grade study.csv")["rows"][2], json!({ "ending": "won", "first_blocked_step": 4 }));
}

#[test]
fn columns_letters_and_delimiters_may_be_the_study_s_own() {
    let lab = Sandbox::new();
    lab.write("study.csv", "\u{feff}A pilot\r\nMap;Code\r\n1-1;go go *\r\n\r\n1-1;\"unclosed\r\n1-1;XXF\r\n");
    lab.refuses("bot grade study.csv", 2, &["study.csv", "no column `level`", "--level-column"]);
    let line = "bot grade study.csv --level-column map --program-column code";
    // Swapped letters are read at once, and not one after the other.
    let graded = lab.json(&format!("{line} --letters go=F,*=X,X=F,F=X"));
    assert_has(&graded, json!({ "wins": 2, "invalid": 1, "columns": ["Map", "Code"] }));
    for (letters, word) in [("W", "such as W=F"), ("W=Q", "`Q`"), ("W=F,W=J", "twice"), ("W=FF", "such as W=F")] {
        lab.refuses(&format!("{line} --letters {letters}"), 2, &[word]);
    }
}

#[test]
fn a_pack_that_states_no_slots_is_graded_with_four_procedures() {
    let lab = Sandbox::new();
    let row = json!([{ "h": 1, "t": "b" }, { "h": 1, "t": "l" }]);
    lab.write("maps.json", json!([{ "direction": 1, "position": { "x": 0, "y": 0 }, "map": [row] }]).to_string());
    lab.write("study.csv", format!("level,program\n1.0,4||||{}FX", "LR".repeat(20)));
    let graded = lab.json("bot grade study.csv --pack maps.json");
    assert_has(&graded["rows"][0], json!({ "verdict": "wins", "optimum": 2, "gap": 41 }));
    assert_eq!(graded["levels"][0]["limits"]["slots"], json!([128, 128, 128, 128, 128]));
    let notes = lab.run("bot grade study.csv --pack maps.json").err;
    assert!(notes.contains("128,128,128,128,128") && !notes.contains("12,8,8"), "{notes}");
    assert_has(&lab.json("bot grade study.csv --pack maps.json --slots 12,8,8"), json!({ "invalid": 1 }));
}

#[cfg(feature = "report")]
#[test]
fn the_report_shows_the_gaps_by_level() {
    let lab = Sandbox::new();
    lab.write("study.csv", STUDY);
    lab.write("spec.toml", "kind = 'bot-grade'\nprograms = 'study.csv'\nletters = 'W=F,S=X'");
    lab.ok("run spec.toml --out out");
    assert!(lab.ok("report out").contains("8 programs, with 3 winning, 1 failing and 4 invalid"));
    assert!(lab.read("out/tables/gaps.md").contains("| 2-1 | 4 | 2 | 7 | 1 | 0 | 0.5 | 0.5 | 1 |"));
    assert!(lab.read("out/figures/gaps.svg").contains("Blocks over the optimum"));
}

#[cfg(feature = "report")]
#[test]
fn the_report_brackets_the_gaps_of_a_bounded_level_and_gives_the_extra_steps() {
    let lab = Sandbox::new();
    // The first program is optimal, so no search can lower the upper bound of 7.
    lab.write("study.csv", "level,program\n2-1,1|FFFXR1\n2-1,111|FFFFXR\n2-1,F");
    lab.write("spec.toml", "kind = 'bot-grade'\nprograms = 'study.csv'\nmax_blocks = 4");
    lab.ok("run spec.toml --out out");
    assert!(lab.ok("report out").contains("`ended` for 1"));
    let (gaps, steps) = (lab.read("out/tables/gaps.md"), lab.read("out/tables/steps.md"));
    assert!(gaps.contains("| 2-1 | 3 | 2 | 5 to 7 |  | 0 to 2 | 1 to 3 | 1.0 to 3.0 | 2 to 4 |"), "{gaps}");
    assert!(steps.contains("| 2-1 | 2 | 14 | 1 | 0 | 1.5 | 1.5 | 3 |"), "{steps}");
    assert!(lab.read("out/figures/steps.svg").contains("Steps over the shortest walk"));
    assert_eq!(rows_of(&lab.ok("export out --where 'gap>=2'")).len(), 1);
}

#[cfg(feature = "report")]
#[test]
fn a_far_outlier_is_named_and_does_not_stretch_the_axis() {
    let lab = Sandbox::new();
    // The last program turns on the spot 64 times before it sets out.
    lab.write("study.csv", format!("level,program\n{}2-1,222222221|FFFXR1|LLLLLLLL", "2-1,1|FFFXR1\n".repeat(20)));
    lab.write("spec.toml", "kind = 'bot-grade'\nprograms = 'study.csv'\nslots = [12, 8, 8]");
    lab.ok("run spec.toml --out out");
    lab.ok("report out");
    let figure = lab.read("out/figures/steps.svg");
    assert!(figure.contains("cut at 10. They reach 64 on 2-1.") && !figure.contains(">60<"), "{figure}");
}

#[test]
fn a_run_keeps_the_study_s_own_columns() {
    let lab = Sandbox::new();
    let study =
        "\"who, exactly\",level,Age,program,steps\n=ann,2-1,9,111|FFFXR,a\nbo,1-1,31,FFX,\"b,c\"\ncy,9-9,10,F,d\n";
    lab.write("study.csv", study);
    lab.write("spec.toml", "kind = 'bot-grade'\nprograms = 'study.csv'");
    lab.ok("run spec.toml --out out");
    assert_eq!(
        lab.ok("export out --column 'who, exactly' --column user_steps --column steps --where 'age<30'"),
        "pack,level,line,slots,steps,\"who, exactly\",user_steps\ncode-hour,2-1,2,\"12,8\",14,'=ann,a\ncode-hour,9-9,4,,,cy,d\n"
    );
    // They change no answer, so nothing is computed again, also from the table alone.
    std::fs::remove_dir_all(lab.path("out/checkpoint")).unwrap();
    lab.write("study.csv", study.replace("Age", "years"));
    lab.notes("run spec.toml --out out --extend", &["kept 3 rows, and computed 0"]);
    assert_eq!(lab.read("out/table.csv"), lab.fresh_table("spec.toml"));
    #[cfg(feature = "report")]
    lab.ok("plot out --x years --y blocks --log x --out p.svg");
}
