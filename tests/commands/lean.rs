//! What `bot lean` writes. That Lean accepts it is tested in `lightbot_searches/lean.rs`.

use crate::sandbox::{Sandbox, assert_has, pack};
use serde_json::json;
use std::path::Path;

#[test]
fn the_committed_proof_is_the_project_of_the_built_in_pack() {
    let lab = Sandbox::new();
    lab.copy(&Path::new(env!("CARGO_MANIFEST_DIR")).join("proof/Lightbot"), "library");
    assert_has(&lab.json("bot lean --out proof"), json!({ "total": 173 }));
    assert_eq!(lab.list("proof/Lightbot"), lab.list("library"));
    assert_eq!(lab.read("proof/Levels.lean"), include_str!("../../proof/Levels.lean"));
    assert_eq!(lab.read("proof/Optima.lean"), include_str!("../../proof/Optima.lean"));
}

#[test]
fn other_slots_and_bounds_are_stated_as_such() {
    let lab = Sandbox::new();
    assert!(lab.ok("bot lean 2-3 --slots 12,8,8 --out proof").contains("with slots 12,8,8: 9 blocks"));
    assert!(lab.read("proof/Levels.lean").contains("other slots than its own 12,8\n"));
    assert_has(&lab.json("bot lean 1-1 2-4 --max-blocks 9 --out proof"), json!({ "total": null }));
    let optima = lab.read("proof/Optima.lean");
    assert!(optima.contains("bound_2_4 : level_2_4.NeedsAtLeast 10") && !optima.contains("total"), "{optima}");
    lab.write("pack.toml", pack("far", "20", &("0 ".repeat(15) + "0*")));
    lab.notes("bot lean --pack pack.toml --out proof", &["level far", "--max-blocks"]);
    lab.refuses("bot lean 1-1 1-1 --out proof", 2, &["1-1", "twice"]);
}

#[test]
fn an_edited_file_is_kept_and_an_unedited_one_replaced() {
    let lab = Sandbox::new();
    lab.ok("bot lean 1-1 --out proof");
    let names = lab.list("proof");
    lab.ok("bot lean 1-2 --out proof");
    assert_eq!(lab.list("proof"), names);
    lab.write("proof/Optima.lean", lab.read("proof/Optima.lean") + "-- my lemma\n");
    lab.edit("proof/Lightbot/Rules.lean", "there < here", "there + 1 = here");
    lab.notes("bot lean 1-2 --out proof --quiet", &["Optima.lean.replaced-", "Rules.lean.replaced-"]);
    lab.write("proof/lakefile.toml", pack("a", "3", "0*"));
    lab.refuses("bot lean --pack proof/lakefile.toml --out proof", 2, &["would replace the pack"]);
}
