use crate::sandbox::{Sandbox, pack};

const LEDGER: &str = include_str!("../../data/claims.toml");

#[test]
fn exactly_the_known_errors_are_refuted() {
    let verdicts = Sandbox::new().ok("claims");
    let not_confirmed: Vec<&str> =
        verdicts.lines().filter(|line| !line.starts_with(' ') && !line.ends_with(": confirmed")).collect();
    assert_eq!(
        not_confirmed,
        ["lightbot-1", "lightbot-1-stage-2", "code-hour/2-6", "oeis-a079873", "oeis-a353071"]
            .map(|id| format!("{id}: refuted"))
    );
}

#[test]
fn a_falsified_claim_turns_refuted_and_a_corrected_one_confirmed() {
    let lab = Sandbox::new();
    let edits = [
        ("code-hour/1-1", "claimed = \"3\"", "claimed = \"4\"", "refuted"),
        ("lightbot-2", "\"always-loops\", levels = \"2-\"", "\"always-loops\", levels = \"1-\"", "refuted"),
        ("lightbot-3", "4 passes; optimal", "5 passes; optimal", "refuted"),
        ("lightbot-4", "opening = \"L\"", "opening = \"R\"", "refuted"),
        ("lightbot-6", "relit_lights = 3", "relit_lights = 13", "refuted"),
        (
            "lightbot-8",
            "\"shares-path\", level = \"3-6\", program = \"1|XJJJFLF1\"",
            "\"shares-path\", level = \"3-6\", program = \"1|XJ1\"",
            "refuted",
        ),
        ("lightbot-9", "pose_cycle = 20", "pose_cycle = 16", "refuted"),
        ("lightbot-9", "passes = 20", "passes = 7", "refuted"),
        (
            "lightbot-7",
            "level = \"2-5\", with = { loops = true, extra_turns = true,",
            "level = \"3-1\", with = {",
            "refuted",
        ),
        ("lightbot-10", "1|222L1|FXJ\" }", "1|2X22L1|FXJ\" }", "refuted"),
        ("lightbot-11", "1|XJXFXFXJL1\" }", "1|XJXFXFXJR1\" }", "refuted"),
        ("lightbot-12", "true, min_helper_calls_per_pass = 2", "true, min_helper_calls_per_pass = 7", "refuted"),
        (
            "lights-9",
            "waste\", size = \"5x5\", table = { \"..***\" = \"...+.",
            "waste\", size = \"5x5\", table = { \"..***\" = \"..+..",
            "refuted",
        ),
        ("lights-2", "[1, 5]", "[1, 4]", "refuted"),
        ("lights-6", "\"..***\" = \"...+.\"", "\"..***\" = \"..+..\"", "refuted"),
        ("lights-6", "\"..***\" = \"...+.\", ", "", "refuted"),
        ("lights-7", "rule = [\"...++\"", "rule = [\"..+.+\"", "refuted"),
        ("lights-8", "tops = [\".+++.\"", "tops = [\".++..\"", "refuted"),
        ("oeis-a079873", "claimed = \"476104\"", "claimed = \"467104\"", "confirmed"),
        ("oeis-a353071", "claimed = \"197\"", "claimed = \"170\"", "undecided"),
    ];
    for (id, old, new, verdict) in edits {
        lab.write("ledger.toml", LEDGER);
        lab.edit("ledger.toml", old, new);
        let ruling = lab.ok(&format!("claims --ledger ledger.toml {id}"));
        assert!(ruling.starts_with(&format!("{id}: {verdict}\n")), "{ruling}");
    }
}

#[test]
fn a_search_that_is_cut_short_decides_nothing() {
    let rulings = Sandbox::new().ok("claims lightbot-1 lightbot-5 --time-limit 0");
    assert_eq!(rulings.matches(": undecided\n").count(), 2, "{rulings}");
}

#[test]
fn a_search_that_is_cut_short_still_refutes_by_the_winner_that_it_has() {
    let lab = Sandbox::new();
    // With no time at all, the exact search proves nothing, and the heuristic makes its fixed effort.
    for (claimed, check) in [
        ("99", "'fewest-blocks', levels = '2-1'"),
        ("'none wins'", "'fewest-blocks', levels = '2-1'"),
        ("'none wins'", "'wins-with-slots', level = '2-1', slots = [12, 8]"),
        ("'optimal'", "'is-optimal', level = '2-1', program = 'LLLLLLLL111|FFFFFFXR'"),
    ] {
        lab.write("ledger.toml", ledger(claimed, &format!("lightbot = [{{ check = {check} }}]")));
        let ruling = lab.ok("claims --ledger ledger.toml --time-limit 0");
        assert!(ruling.starts_with("c: refuted\n"), "{ruling}");
        assert!(!check.contains("fewest") || ruling.contains("The shortest winners that it found"), "{ruling}");
    }
}

/// A ledger of one claim, `c`.
fn ledger(claimed: &str, checks: &str) -> String {
    format!("[[claim]]\nid = 'c'\nsource = 's'\nclaim = 'A claim.'\nclaimed = {claimed}\n{checks}\n")
}

fn lights(check: &str) -> String {
    format!("lights_out = [{{ check = {check} }}]")
}

#[test]
fn every_check_compares_by_value_and_can_fail() {
    let lab = Sandbox::new();
    let bot = |check: &str| format!("lightbot = [{{ check = {check} }}]");
    let clears = "'Clears every solvable board.'";
    // Spellings of the true value, a false value, and one that the check could never give.
    let cases: [(String, &[&str], &str, &str); 16] = [
        (lights("'solvable-fraction', size = '5'"), &["'1/4'", "'1/2^2'", "0.25", "'25 %'"], "'1/3'", "'33%'"),
        (lights("'boards-at-clicks', size = '5', clicks = 7"), &["'467,104'", "467104"], "'476 104'", "'many'"),
        (lights("'worst-case', size = 5"), &["'15 '", "[15]", "'1.5e1'"], "14", "14.5"),
        (
            lights("'press', board = '101/110/011', cells = [[2, 2]]"),
            &["'111 001 001'", "'[1 1 1; 0 0 1; 0 0 1]'"],
            "'111/001/000'",
            "'11/00'",
        ),
        (lights("'presses-commute', size = '3'"), &["'COMMUTE and cancel'"], "'order matters'", "'yes'"),
        (lights("'all-on-solutions', size = '3'"), &["'at most one solution'"], "'several solutions'", "1"),
        (lights("'single-lights', size = '5'"), &["5", "'5 solvable'"], "0", "'5 unsolvable'"),
        (lights("'listings', size = '2'"), &["'same boards'"], "'different boards'", "'same'"),
        (
            lights("'chase-table', size = '1x2', table = { '..' = '..', '**' = '+.' }"),
            &[clears],
            "'is wrong for some row'",
            "''",
        ),
        (
            lights("'chase-table', size = '1x2', table = { '..' = '+.', '**' = '+.' }"),
            &["'is wrong for some row'"],
            clears,
            "0",
        ),
        (bot("'is-optimal', level = '1-1', program = 'FFX'"), &["'Optimal'"], "'not optimal'", "'best'"),
        (bot("'passes', level = '3-5', program = '1|2X22L1|FXJ'"), &["4", "'4 Passes'"], "'1 pass'", "'4 blocks'"),
        (bot("'wins', level = '1-1', program = 'FFX'"), &["'3 blocks'"], "'no win'", "'wins'"),
        (bot("'wins-with-slots', level = '1-1', slots = [2]"), &["'none wins'"], "'one wins'", "2"),
        (bot("'fewest-blocks', levels = '1-1', slots = [2]"), &["'none wins'"], "3", "'none'"),
        (bot("'always-loops', levels = '1-1', slots = [2]"), &["'none wins'"], "'all loop'", "true"),
    ];
    for (checks, truths, falsehood, nonsense) in cases {
        for (claimed, verdict) in truths.iter().map(|&truth| (truth, "confirmed")).chain([(falsehood, "refuted")]) {
            lab.write("ledger.toml", ledger(claimed, &checks));
            let ruling = lab.ok("claims --ledger ledger.toml");
            assert!(ruling.starts_with(&format!("c: {verdict}\n")), "{checks}: {ruling}");
        }
        lab.write("ledger.toml", ledger(nonsense, &checks));
        lab.refuses("claims --ledger ledger.toml", 2, &["ledger.toml", "claim `c`", "`claimed`"]);
    }
}

#[test]
fn a_check_that_would_try_nothing_is_refused_before_a_run_starts() {
    let lab = Sandbox::new();
    lab.write("spec.toml", "kind = 'claims'\nledger = 'ledger.toml'");
    let faults = [
        (lights("'quiet-tops', size = '5', tops = []"), "`tops` is empty"),
        (lights("'chase-rule', size = '2', rule = ['+.', '.+', '++']"), "3 top rows"),
        ("lightbot = [{ check = 'wins', level = '1-1', program = 'FFFX' }]".into(), "slot limit"),
        (String::new(), "no check"),
    ];
    for (checks, cause) in faults {
        lab.write("ledger.toml", ledger("'all quiet'", &checks));
        lab.refuses("run spec.toml --out out", 2, &["claim `c`", cause]);
    }
    assert!(!lab.path("out").exists());
}

#[test]
fn a_ledger_names_any_pack_and_a_changed_level_is_a_new_question() {
    let lab = Sandbox::new();
    lab.write("study/mine.toml", pack("1", "5", "0 0*") + &pack("10", "5", "0 0 0*"));
    let checks = "lightbot = [{ check = 'fewest-blocks', levels = '1' }, { check = 'fewest-blocks', levels = '1', pack = 'lightbot-2008' }]";
    lab.write("study/ledger.toml", format!("pack = 'mine.toml'\n{}", ledger("[2, 3]", checks)));
    let ruling = lab.ok("claims --ledger study/ledger.toml");
    assert!(
        ruling.starts_with("c: confirmed") && ruling.contains("On mine 1, with slots 5 and any number"),
        "{ruling}"
    );
    lab.write("spec.toml", "kind = 'claims'\nledger = 'study/ledger.toml'");
    lab.ok("run spec.toml --out out");
    lab.edit("study/mine.toml", "0 0*", "0 1 0*");
    lab.refuses("run spec.toml --out out", 2, &["--extend"]);
    lab.ok("run spec.toml --out out --extend");
    assert!(lab.read("out/table.csv").contains(",2; 3,3; 3,refuted,"));
}

#[test]
fn the_evidence_warns_of_a_program_with_two_readings() {
    let lab = Sandbox::new();
    lab.write("ledger.toml", ledger("'no win'", "lightbot = [{ check = 'wins', level = '2-1', program = 'f1|X' }]"));
    assert!(lab.ok("claims --ledger ledger.toml").contains("`f1` is read as two blocks"));
}
