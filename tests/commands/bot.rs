use crate::sandbox::{Sandbox, assert_has, pack};
use lightlab::lightbot::{Level, Pack};
use serde_json::json;

#[test]
fn level_2_6_takes_ten_blocks_and_eleven_within_21_passes() {
    let lab = Sandbox::new();
    assert_has(
        &lab.json("bot solve 2-6 --all"),
        json!({ "status": "optimal", "blocks": 10, "lower_bound": 10, "optimal_programs": 12 }),
    );
    assert_has(&lab.json("bot solve 2-6 --max-passes 21"), json!({ "status": "optimal", "blocks": 11 }));
    assert_has(&lab.json("bot solve 2-3 --slots 12,8,8 --engine reference"), json!({ "blocks": 9 }));
    assert_has(&lab.json("bot solve 2-1 --no-loops"), json!({ "status": "optimal", "passes": 0 }));
}

#[test]
fn a_search_that_a_limit_stops_gives_only_a_bound() {
    let lab = Sandbox::new();
    assert_has(
        &lab.json("bot solve 2-4 --max-blocks 9 --all"),
        json!({ "status": "bounded", "blocks": null, "program": null, "lower_bound": 10, "optimal_programs": null }),
    );
    for engine in ["fast", "reference", "reference --repeats 99"] {
        let answer = lab.json(&format!("bot solve 10 --pack lightbot-2008 --time-limit 0.3 --engine {engine}"));
        assert_has(&answer, json!({ "status": "bounded", "blocks": null }));
        let exhausted = answer["census"].as_array().unwrap().iter().filter(|row| row["exhausted"] == true).count();
        assert_eq!(answer["lower_bound"], exhausted + 1);
    }
}

#[test]
fn play_tells_a_win_from_an_end_and_from_an_endless_loop() {
    let lab = Sandbox::new();
    assert_has(
        &lab.json("bot play 3-6 '1|XJJJFLF1'"),
        json!({ "solved": true, "blocks": 9, "passes": 11, "pose_cycle": 12 }),
    );
    assert_has(&lab.json("bot play 1-1 'Forward,forward LIGHT'"), json!({ "solved": true, "steps": 3, "passes": 0 }));
    assert_has(&lab.json("bot play 1-1 FX"), json!({ "solved": false, "ending": "ended" }));
    for endless in ["1|1", "1|L1F", "1|2X|F1"] {
        assert_has(
            &lab.json(&format!("bot play 2-4 '{endless}'")),
            json!({ "solved": false, "ending": "loops-forever" }),
        );
    }
    assert!(lab.ok("bot play 1-1 FFX --trace").contains("row 0, col 2, facing east, light on"));
}

#[test]
fn play_enforces_the_slots_and_the_commands() {
    let lab = Sandbox::new();
    lab.refuses("bot play 1-1 FFFX", 2, &["level 1-1", "main has 4 blocks", "3"]);
    lab.refuses("bot play 1-1 FJX", 2, &["level 1-1", "block 2", "does not offer J"]);
    lab.refuses("bot play 2-1 '1|F|F'", 2, &["P2", "does not offer"]);
    lab.refuses("bot play 2-1 '1|FQ'", 2, &["level 2-1", "P1", "block 2", "`Q`"]);
}

#[test]
fn a_map_that_rules_out_a_win_is_answered_without_a_search() {
    let lab = Sandbox::new();
    for (map, reason) in [("0 0* . 0*", "row 0, col 3"), ("5 0*/0* .", "no walk visits both")] {
        lab.write("pack.toml", pack("a", "12, 8, 8", map));
        let answer = lab.json("bot solve a --pack pack.toml");
        assert_has(&answer, json!({ "status": "unsolvable", "census": [] }));
        assert!(answer["reason"].as_str().unwrap().contains(reason), "{answer}");
    }
    assert_has(&lab.json("bot solve 3-3 --slots 1,3 --all"), json!({ "status": "unsolvable", "optimal_programs": 0 }));
}

#[test]
fn a_map_of_16_by_16_with_128_lights_is_searched_and_one_with_a_rim_of_60_is_solved() {
    let lab = Sandbox::new();
    let rows: Vec<String> = (0..16).map(|row| if row % 2 == 0 { "0* " } else { "0 " }.repeat(16)).collect();
    lab.write("pack.toml", pack("big", "12, 8, 8", &rows.join("/")));
    assert_has(
        &lab.json("bot solve big --pack pack.toml --max-blocks 8"),
        json!({ "status": "bounded", "lower_bound": 9 }),
    );
    assert_has(&lab.json("bot play big '1|XF1' --pack pack.toml"), json!({ "solved": false, "lights": 128 }));
    let (edge, middle) = ("0* ".repeat(16), format!("0* {}0*/", ". ".repeat(14)));
    lab.write("pack.toml", pack("rim", "12, 8, 8", &format!("{edge}/{}{edge}", middle.repeat(14))));
    let answer = lab.json("bot solve rim --pack pack.toml");
    assert_has(&answer, json!({ "status": "optimal", "blocks": answer["lower_bound"] }));
    assert_has(&lab.json(&format!("bot play rim {} --pack pack.toml", answer["program"])), json!({ "lit": 60 }));
}

#[test]
fn programs_of_other_versions_are_read_or_warned_of() {
    let lab = Sandbox::new();
    for program in ["FFX||||", "walk, step, bulb", "Move move TOGGLE | |", "move forward, step forward toggle light"] {
        assert_has(&lab.json(&format!("bot play 1-1 '{program}'")), json!({ "program": "FFX", "solved": true }));
    }
    lab.refuses("bot play 1-1 'FFX|||||F'", 2, &["6 parts"]);
    lab.notes("bot play 2-1 'f1 f1 f1|FFFXR' --quiet", &["`f1` is read as two blocks", "P1"]);
    assert_eq!(lab.run("bot play 2-1 '1|F1'").err, "");
}

#[test]
fn imported_levels_may_lie_in_javascript_and_say_whose_rules_they_are_played_by() {
    let lab = Sandbox::new();
    let level = "{direction: 1, 'position': {x: 0, y: 0}, medals: {}, // ]\n map: [[{h: 1, t: 'b'}, {h: 1, t: 'l'},]]}";
    let script = format!(
        "/* var old = [{{map: 0}}];\n */\nvar keys = [{{up: 38}}];\nwindow.maps = [\n{level},\n];\nstart(maps);"
    );
    lab.write("maps.js", &script);
    let caveat = ["lightlab's rules", "slots 12,8,8 are assumed", "`medals`"];
    assert!(lab.notes("bot solve 1 --pack maps.js --quiet", &caveat).contains("optimal, 2 blocks: FX"));
    lab.write("spec.toml", "kind = 'bot-optimum'\npack = 'maps.js'");
    lab.notes("run spec.toml --out out", &caveat);
    lab.notes("export out", &caveat);
    #[cfg(feature = "report")]
    assert!(lab.ok("report out").contains("assumed"));
    lab.write("maps.js", script.replace("h: 1, t: 'l'", "h: tall, t: 'l'"));
    lab.refuses("bot levels --pack maps.js", 2, &["maps.js", "line 6"]);
    lab.write("maps.js", format!("{script}\nmore = [{level}]"));
    lab.refuses("bot levels --pack maps.js", 2, &["line 9", "second list"]);
    lab.write("maps.js", format!("{script}\nmaps.push({level});"));
    lab.refuses("bot levels --pack maps.js", 2, &["line 10", "outside"]);
}

#[test]
fn the_witness_of_all_has_the_fewest_steps() {
    let lab = Sandbox::new();
    let all = lab.json("bot solve 3-5 --all");
    let steps = |program| lab.json(&format!("bot play 3-5 {program}"))["steps"].as_u64().unwrap();
    assert_eq!(all["programs"].as_array().unwrap().iter().map(steps).min(), Some(all["steps"].as_u64().unwrap()));
}

#[test]
fn json_levels_count_y_from_the_last_row_and_may_have_lifts() {
    let lab = Sandbox::new();
    let level = |kind| json!({ "direction": 2, "position": { "x": 0, "y": 0 }, "map": [[{ "h": "2", "t": "l" }], [{ "h": 1, "t": kind }]] });
    lab.write("maps.json", json!([level("e"), level("b")]).to_string());
    assert_eq!(lab.json("bot levels --pack maps.json")["levels"][0]["map"], json!(["2*", "1^"]));
    assert_has(&lab.json("bot solve 2 --pack maps.json"), json!({ "program": "JX" }));
    assert_eq!(lab.json("bot levels --pack maps.json")["levels"][0]["slots"], json!([12, 8, 8]));
}

#[test]
fn the_program_space_counts_every_filling() {
    // Level 3-1 offers six blocks, one slot in main and three in P1: two shapes for each size to 3, then one.
    let census = Sandbox::new().json("bot solve 3-1")["census"].clone();
    let spaces: Vec<&str> =
        census.as_array().unwrap().iter().map(|row| row["program_space"].as_str().unwrap()).collect();
    assert_eq!(spaces, ["12", "72", "432", "1296"]);
}

#[test]
fn the_programs_that_players_ran_in_the_real_game_fit_our_slots_and_win_on_our_maps() {
    let (lab, pack) = (Sandbox::new(), Pack::built_in("code-hour").unwrap());
    let rows: Vec<_> = include_str!("../../data/screenshot-programs.csv")
        .lines()
        .skip(1)
        .filter_map(|row| row.split_once(','))
        .collect();
    assert!(rows.iter().map(|row| row.0).eq(pack.levels().map(Level::id)));
    for (level, program) in rows {
        assert_has(&lab.json(&format!("bot play {level} '{program}'")), json!({ "solved": true }));
    }
    for level in ["3-1", "3-2"] {
        lab.refuses(&format!("bot play {level} '1|FJX1'"), 2, &["slot limit of 3"]);
    }
}

#[test]
fn a_map_that_bot_levels_prints_can_be_pasted_into_a_pack() {
    let lab = Sandbox::new();
    for level in lab.json("bot levels")["levels"].as_array().unwrap() {
        let printed = lab.ok(&format!("bot levels {}", level["id"].as_str().unwrap()));
        let map = printed.split_once("\n\n").unwrap().1;
        lab.write("pack.toml", format!("[[level]]\nid = 'a'\nslots = [9]\nmap = '''\n{map}'''"));
        let pasted = lab.json("bot levels --pack pack.toml")["levels"][0].take();
        assert_eq!([&pasted["map"], &pasted["start"]], [&level["map"], &level["start"]]);
    }
    lab.write("pack.toml", crate::sandbox::pack("a", "4", "0 <0 0*"));
    lab.refuses("bot levels --pack pack.toml", 2, &["the arrow on the map is at row 0, col 1, facing west"]);
}
