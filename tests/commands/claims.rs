use crate::sandbox::Sandbox;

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
