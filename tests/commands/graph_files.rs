//! Files of graphs on the command line: which format is taken, and how labels come back. The readers themselves are
//! tested in `tests/any_board`, and against the libraries that write such files by `scripts/check_graph_files.py`.

use crate::sandbox::{Sandbox, assert_has};
use serde_json::json;

/// As edges, it is the path 0, 1, 2, 3. If its first line counts vertices and edges, it is the path 0, 1, 2.
const AMBIGUOUS: &str = "3 2\n0 1\n1 2\n";

#[test]
fn an_ambiguous_file_needs_a_format_or_an_extension() {
    let lab = Sandbox::new();
    ["graph.txt", "graph.edgelist", "graph.gml"].iter().for_each(|name| lab.write(name, AMBIGUOUS));
    lab.refuses("lights rank --graph graph.txt", 2, &["graph.txt", "line 1", "counted-edges", "--graph-format"]);
    lab.refuses("lights rank --graph graph.gml", 2, &["graph.gml", "line 1"]);
    for (flags, vertices) in [("graph.edgelist", 4), ("graph.edgelist --graph-format counted-edges", 3)] {
        assert_has(&lab.json(&format!("lights rank --graph {flags}")), json!({ "vertices": vertices }));
    }
    lab.write("spec.toml", "kind = 'lights-rank'\ngraph = 'graph.txt'");
    lab.refuses("run spec.toml --out out", 2, &["graph.txt", "`graph_format`"]);
}

#[test]
fn presses_go_in_and_come_out_by_label() {
    let lab = Sandbox::new();
    lab.write("star.csv", "source,target\nOslo,New York\nNew York,光\nNew York,\"a\"\"b\"\n");
    let found = lab.json("lights solve --all-on --graph star.csv --states 3");
    assert_has(&found, json!({ "labels": ["Oslo", "New York", "光", "a\"b"], "pressed": { "New York": 2 } }));
    assert!(lab.ok("lights solve --all-on --graph star.csv").ends_with("by label: \"New York\"\n"));
    lab.write("board", "0000");
    for (presses, after) in [("Oslo", "1100\n"), ("--vertex 光 --vertex 'New York'", "1001\n"), ("4", "0101\n")] {
        assert_eq!(lab.ok(&format!("lights press board {presses} --graph star.csv")), after);
    }
    lab.refuses("lights press board Olso --graph star.csv", 2, &["`Olso`", "the choices are"]);
    lab.write("path", "0 1\n1 2\n2 3");
    assert_eq!(lab.notes("lights press board 1 --graph path", &["--vertex 1"]), "1100\n");
    assert_eq!(lab.ok("lights press board --vertex 1 --graph path"), "1110\n");
}

#[test]
fn a_list_is_directed_only_if_the_user_says_so() {
    let lab = Sandbox::new();
    lab.write("arcs", "a b\nb a\nb c\n");
    assert_eq!(lab.notes("lights matrix --graph arcs", &["--directed"]), "110\n111\n011\n");
    assert_eq!(lab.ok("lights matrix --graph arcs --directed"), "110\n111\n001\n");
    lab.write("spec.toml", "kind = 'lights-rank'\ngraph = 'arcs'\n[grid]\ndirected = [false, true]");
    assert!(lab.fresh_table("spec.toml").ends_with("1,3,3,0,1/2^0,arcs,false\n1,3,2,1,1/2^1,arcs,true\n"));
    lab.write("other", "Bg");
    lab.refuses("lights rank --graph other --directed", 2, &["says itself whether it is directed"]);
}

#[test]
fn the_format_decides_the_shape_of_the_json_and_not_the_number_of_graphs() {
    let lab = Sandbox::new();
    lab.write("one", "IheA@GUAo\n");
    lab.write("two", "IheA@GUAo\nBg\n");
    for verb in ["rank", "rank --check", "solve --all-on", "worst", "clicks", "quiet"] {
        let [one, two] = ["one", "two"].map(|file| lab.json(&format!("lights {verb} --graph {file}")));
        assert_eq!(one, json!({ "graphs": [two["graphs"][0]] }), "{verb}");
    }
    let utf_16 = "\u{feff}IheA@GUAo\r\nBg\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for saved in [b"IheA@GUAo\rBg\r".to_vec(), utf_16] {
        lab.write("saved", saved);
        assert_eq!(lab.ok("lights rank --graph saved"), lab.ok("lights rank --graph two"));
    }
}

/// `--check` keeps a graph off the fast path for small ones.
#[test]
fn the_fast_json_of_a_small_rank_is_that_of_any_other() {
    let lab = Sandbox::new();
    lab.write("graphs.g6", "@\nA_\nBg\nIheA@GUAo\nD\\\\\n");
    for rules in ["", "--no-self"] {
        let checked = lab.ok(&format!("lights rank --graph graphs.g6 --json --check {rules}"));
        let fast = lab.ok(&format!("lights rank --graph graphs.g6 --json {rules}"));
        assert_eq!(fast, checked.replace(",\"checked\":true", ""));
    }
}
