//! The formats of graphs.

use lightlab::lights_out::Graph;
use petgraph::graph::UnGraph;
use petgraph::graph6::ToGraph6;
use rand::{Rng, SeedableRng};

#[test]
fn graph6_reads_as_petgraph_writes_it() {
    let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(4);
    for vertices in (1..20).chain([61, 62, 63, 64, 65, 130]) {
        let pairs = (0..vertices).flat_map(|a| (0..a).map(move |b| (a, b)));
        let edges = Vec::from_iter(pairs.filter(|_| random.random()));
        let mut theirs = UnGraph::<(), ()>::default();
        let nodes = Vec::from_iter((0..vertices).map(|_| theirs.add_node(())));
        edges.iter().for_each(|&(a, b)| _ = theirs.add_edge(nodes[a], nodes[b], ()));
        assert_eq!(theirs.graph6_string().parse(), Graph::from_edges(vertices, edges), "{vertices}");
    }
}

/// The two examples are those of nauty's description of its formats.
#[test]
fn sparse6_and_digraph6_read_as_their_description_says() {
    assert_eq!(":Fa@x^".parse(), Graph::from_edges(7, [(0, 1), (0, 2), (1, 2), (5, 6)]));
    assert_eq!("&DI?AO?".parse(), Graph::from_arcs(5, [(0, 2), (0, 4), (3, 1), (3, 4)]));
}

#[test]
fn one_graph_reads_the_same_in_every_format() {
    for text in [
        "DhC",
        ">>graph6<<DhC\r\n",
        "The path\nDhC\n",
        "c a path\np edge 5 4\ne 1 2\ne 2 3\ne 3 4\ne 4 5\n",
        "p col 5 8\ne 1 2\ne 2 1\ne 2 3\ne 3 2\ne 3 4\ne 4 3\ne 4 5\ne 5 4\n",
        "c e source target\np edge 5 4\ne 1 2\ne 2 3\ne 3 4\ne 4 5\n",
        "Roads from A to E\n1 2\n2 3\n3 4\n4 5\n",
        "id source target\n7 1 2\n8 2 3\n9 3 4\n6 4 5\n",
        "0 1\n1 2\n2 3\n3 4\n",
        "# a path\n4\t5\n1\t2\n3\t2\n3\t4 # the last\n",
        "0 1 {}\n1 2 {'weight': 3}\n2 3 {}\n3 4 {}\n",
        "Source,Target,Weight\na,b,1\nb,c,2.5\nc,d,1\nd,e,1\n",
        "sep=;\nid;to;from;kind\n1;\"Den Haag\";Delft;rail\n2;Leiden;Den Haag;rail\n3;Gouda;Leiden;bus\n4;Ede;Gouda;bus\n",
        "u v\n10 20\n20 30\n30 40\n40 50\n",
        "1-2\n2-3\n3-4\n4-5\n",
        "[(0, 1), (1, 2), (2, 3), (3, 4)]",
        "5 4\n1 2\n2 3\n3 4\n4 5\n",
        "5 4\n0 1\n1 2\n2 3\n3 4\n",
        "01000\n10100\n01010\n00101\n00010\n",
        "[[0,1,0,0,0],[1,0,1,0,0],[0,1,0,1,0],[0,0,1,0,1],[0,0,0,1,0]]",
    ] {
        assert_eq!(text.parse(), Graph::from_edges(5, (0..4).map(|vertex| (vertex, vertex + 1))), "{text}");
    }
}

#[test]
fn a_spoilt_graph_is_refused_with_its_place() {
    for (text, words) in [
        ("", "no graph"),
        ("Dh", "line 1, `Dh`: 5 vertices take 2"),
        ("?", "no vertex"),
        ("~~~~~~~~", "line 1"),
        ("p edge 3 2\ne 1 2\ne 2 4", "line 3: `4` is not a vertex from 1 to 3"),
        ("p edge 3 3\ne 1 2\ne 2 3", "cut short"),
        ("e 1 2\np edge 2 1", "line 1 comes before"),
        ("1 2\n2 3 4 5", "line 2 has 4 words"),
        ("source,target", "no edge"),
        ("from,to\na,b\n\"b,c\nc,d", "line 3 has a quote"),
        ("1 -> 2\n2 -> 3", "arrow"),
        ("0 1 1\n1 0 1\n1 1 0\n1 1 1", "4x3"),
        ("0 1 1 0\n1 0 1\n1 1 0 0\n1 1 1 0", "line 2"),
        ("0 1 2\n1 0 1\n2 1 0", "--graph-format"),
    ] {
        let error = text.parse::<Graph>().expect_err(text).to_string();
        assert!(error.contains(words), "{text}: {error}");
    }
}
