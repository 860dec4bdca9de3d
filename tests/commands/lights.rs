use crate::sandbox::{Sandbox, assert_has};
use serde_json::json;

#[test]
fn rank_takes_each_spelling_of_a_size() {
    let lab = Sandbox::new();
    for size in ["5x7", "5X7", "5×7", "7x5 --check"] {
        assert_has(&lab.json(&format!("lights rank {size}")), json!({ "rank": 31, "nullity": 4 }));
    }
    assert_has(&lab.json("lights rank 5 --torus --check"), json!({ "nullity": 8 }));
    assert_has(&lab.json("lights rank 1000000"), json!({ "rank": 1_000_000_000_000u64 }));
}

#[test]
fn the_all_on_39_board_is_routine_and_159_is_only_bounded() {
    let lab = Sandbox::new();
    assert_has(
        &lab.json("lights solve --all-on 39"),
        json!({ "solvable": true, "clicks": 561, "proved_minimal": true, "solutions": "4294967296" }),
    );
    for beyond in ["159", "95 --time-limit 0.1"] {
        let answer = lab.json(&format!("lights solve --all-on {beyond}"));
        assert_has(&answer, json!({ "solvable": true, "proved_minimal": false }));
        let [low, high] = ["lower_bound", "clicks"].map(|key| answer[key].as_u64().unwrap());
        assert!(0 < low && low < high, "{answer}");
    }
}

#[test]
fn worst_gives_a_board_that_needs_as_many_clicks_as_it_says() {
    let lab = Sandbox::new();
    let worst = lab.json("lights worst 9");
    assert_has(&worst, json!({ "nullity": 8, "lower": 37, "upper": 37, "exact": true }));
    lab.write("board", worst["witness"].to_string());
    assert_has(&lab.json("lights solve board"), json!({ "clicks": 37, "proved_minimal": true }));
    assert!(lab.ok("lights worst 5").starts_with("5x5: the worst case is exactly 15 clicks\nthis board needs 15:"));
}

#[test]
fn the_goal_may_be_all_on() {
    let lab = Sandbox::new();
    lab.write("board", "000/000/000");
    assert_has(&lab.json("lights solve board --goal on"), json!({ "goal": "on", "presses": ["101", "010", "101"] }));
    assert!(lab.ok("lights solve board --goal on").contains("the goal is all on"));
}

#[test]
fn a_batch_gives_a_row_for_each_board() {
    let lab = Sandbox::new();
    for (text, flags, second_line) in [
        ("11/11/11\n10/00/00\n", "", 2),
        ("11\n11\n11\n\n\n10\n00\n00\n", "", 6),
        ("111111\n100000\n", "--size 3x2", 2),
    ] {
        lab.write("boards", text);
        let table = lab.ok(&format!("lights solve boards --batch {flags}"));
        let rows: Vec<&str> = table.lines().collect();
        assert!(rows.len() == 3 && rows[1].starts_with("1,1,3,2,true,2,2,true,4,"), "{table}");
        assert_eq!(rows[2], format!("2,{second_line},3,2,false,,,,0,"));
        assert_eq!(lab.json(&format!("lights solve boards --batch {flags}"))["boards"][1]["solvable"], false);
    }
    lab.write("boards", format!("10 10\n{}", "0000000000\n".repeat(10)));
    assert_eq!(
        lab.ok("lights solve boards --batch").lines().skip(1).map(|row| &row[..10]).collect::<Vec<_>>(),
        ["1,1,10,10,"]
    );
    lab.write("boards", "11/11\n11/1\n");
    lab.refuses("lights solve boards --batch", 2, &["board 2", "row 2"]);
}

#[test]
fn the_derived_5x5_table_is_the_textbook_one() {
    let lab = Sandbox::new();
    let table = lab.ok("lights chase --table 5");
    let rows: Vec<&str> = table.lines().skip(1).map(str::trim).collect();
    assert_eq!(
        rows,
        [
            "..***   ...+.",
            ".*.*.   .+..+",
            ".**.*   +....",
            "*...*   ...++",
            "*.**.   ....+",
            "**.**   ..+..",
            "***..   .+..."
        ]
    );
    let long = lab.json("lights chase --table 12");
    assert!(long["table"].is_null() && long["rule"].as_array().unwrap().len() == 12);
}

#[test]
fn chase_shows_its_clicks_beside_the_minimum() {
    let lab = Sandbox::new();
    lab.write("board", "11000/10000/00000/00000/00000");
    let chased = lab.json("lights chase board");
    assert_has(&chased, json!({ "minimum": 1, "top_row": "10000" }));
    assert!(
        lab.ok("lights chase board")
            .ends_with(&format!("chasing takes {} clicks; the minimum is 1\n", chased["clicks"]))
    );
}

#[test]
fn the_exploring_verbs_agree_with_the_textbook() {
    let lab = Sandbox::new();
    lab.write("board", "101/110/011");
    assert_eq!(lab.ok("lights press board 2,2"), "111\n001\n001\n");
    assert_eq!(lab.ok("lights tuple board"), "(1,0,1,1,1,0,0,1,1)\n");
    assert_eq!(lab.json("lights tuple board")["tuple"][2], 1);
    assert_eq!(lab.ok("lights matrix 2"), "1110\n1101\n1011\n0111\n");
    assert_eq!(lab.json("lights quiet 5")["patterns"].as_array().unwrap().len(), 2);
    assert_eq!(lab.json("lights list 3x2")["boards"].as_array().unwrap().len(), 16);
    assert_eq!(lab.json("lights clicks 5")["distribution"][7]["boards"], "467104");
    assert_eq!(lab.ok("lights random 9 --seed 4"), lab.ok("lights random 9 --seed 4"));
    assert_ne!(lab.ok("lights random 9 --seed 4"), lab.ok("lights random 9 --seed 5"));
}

#[test]
fn ambiguous_symbols_need_the_flag() {
    let lab = Sandbox::new();
    lab.write("board", "O#\n##\n");
    lab.refuses("lights tuple board", 2, &["ambiguous", "--on"]);
    assert_eq!(lab.ok("lights tuple board --on O"), "(1,0,0,0)\n");
    assert_eq!(lab.ok("lights tuple board --on '#'"), "(0,1,1,1)\n");
}

#[cfg(unix)]
#[test]
fn a_closed_pipe_is_no_error() {
    let outcome = Sandbox::new().shell("{ \"$0\" lights list 4x5 -q; echo $? >&2; } | head -n 1");
    assert_eq!((outcome.out.as_str(), outcome.err.as_str()), ("00000/00000/00000/00000\n", "0\n"));
}
