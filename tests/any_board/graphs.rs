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
        "e 1 2\nc a comment (with a bracket\ne 2 3\ne 3 4\ne 4 5\n",
        "(0, 0) (0, 1) {}\n(0, 1) (1, 1) {}\n(1, 1) (1, 0) {'name': '} #'}\n(1, 0) (2, 0) {}\n",
        "(0, 1)\n(1, 2)\n(2, 3)\n(3, 4)\n",
        "[\n  [0, 1],\n  [1,\n 2],\n  [2, 3], [3, 4]\n]",
        "C# F#\nF# \"G flat\"\n\"G flat\" O'Hare\nO'Hare 光\n",
        "New York\tOslo\nOslo\tDen Haag\nDen Haag\tRome\nRome\tBern\n",
        ",u,v\n0,a,b\n1,b,c\n2,c,d\n3,d,e\n",
        "\"\",\"V1\",\"V2\"\n\"1\",1,2\n\"2\",2,3\n\"3\",3,4\n\"4\",4,5\n",
        "u,v\na,b\nb,c\nc,d\nd,e\n",
        "u v\nv w\nw x\nx y\n",
        "source,target\n1,2.0\n2,3.0\n3,4.0\n4,5.0\n5,\n",
        "0 -- 1;\n1 -- 2;\n2 -- 3;\n3 -- 4;\n",
        "1: 2\n2: 1, 3\n4: 3, 5\n",
        "0 1\n1 0 2\n2 3\n3 4\n4\n",
        "strict Graph \"a path\" { /* { */ node [shape=box]; rankdir=LR; a -- b:n [label=<<b>x</b>>]\n c -- {b; subgraph s {d}}; \"d\" -- \"e\" + \"f\" }",
        "Creator \"x\"\ngraph [ edge [ source 7 target 1 ] node [ id 7 graphics [ x 1.5 ] ] node [ id 1 ] node [ id 2 ] node [ id 3 ]\nnode [ id 4 ] edge [ source 1 target 2 ] edge [ source 3 target 2 ] edge [ source 3 target 4 ] ]",
        "*Network n\n*Vertices 5\n1 \"a b\"\n*Edgeslist\n2 1 3\n*Arcs\n3 4 1.0\n4 3\n*Edges\n4 5\n",
        "%%MatrixMarket matrix coordinate integer symmetric\n%\n5 5 5\n2 1 1\n3 2 1\n4 3 1\n5 4 1\n5 1 0\n",
        r#"{"nodes": [{}, {}, {}, {}, {}], "links": [{"source": 0, "target": 1}, {"source": 1, "target": 2},
            {"source": 2, "target": 3}, {"source": 3, "target": 4}]}"#,
        ",a,b,c,d,e\ne,0,0,0,1,0\na,0,1,0,0,0\nb,1,0,1,0,0\nc,0,1,0,1,0\nd,0,0,1,0,1\n",
        "a;b;c;d;e\n0;1;0;0;0\n1;0;1;0;0\n0;1;0;1;0\n0;0;1;0;1\n0;0;0;1,0;0\n",
        "A path,,,,,,\n,,,,,,\n,a,b,c,d,e,\na,0,1,0,0,0,\nb,1,0,1,0,0,\nc,0,1,0,1,0,\nd,0,0,1,0,1,\ne,0,0,0,1,0,\n",
        "A path,\n,\nsource,target\n1E+00,2\n2E+00,3\n3E+00,4\n4E+00,5\n",
        ",V1,V2,\n1,1,2,\n2,2,3,\n3,3,4,\n4,4,5,\n",
        "\"a:é\": b\nb: c\nc: d\nd: e\n",
        "1 2 7\n2 3 1\n3 4 2\n4 5 9\n",
        "1 s\ns 2\n2 3\n3 4\n",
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
        ("e 1 2\np edge 2 1", "line 2: the line `p edge VERTICES EDGES` must come before"),
        ("1 2\n2 3 4 5", "line 2: it has 4 words"),
        ("source,target", "no edge"),
        ("from,to\na,b\n\"b,c\nc,d", "line 3: a quote opens"),
        ("1 -> 2 -> 3", "line 1: a dash or an arrow"),
        ("a b {} c d", "line 1: more text follows"),
        ("a b {} c d\n1 2 {}", "line 1: more text follows"),
        ("New York Oslo {}\nOslo Rome {}", "line 1: it has 3 words"),
        ("5 4\n0 1\n1 2\n2 3\n3 4\n", "counted-edges and another in the format edges"),
        ("0 1 2\n1 2\n", "may be a weight or a neighbour"),
        ("x,y\na,b\nb,c", "line 1: it may be an edge or the headings"),
        ("id,x,y\n1,5,6\n2,6,7", "line 1: the headings do not say"),
        ("0,5,6\n1,6,7\n2,7,8", "may number the rows"),
        (",x,y,w\n0,5,6,1\n1,6,7,1", "line 1: the headings do not say"),
        ("Graph 1\n1 2", "may be a title or an edge"),
        ("0,1\n1,2\n2 3", "line 3: `2 3` may be one name or several"),
        ("source,target\n1,2\n2,NA\n3,NA\n3,4", "line 3: `NA` stands among numbered vertices"),
        ("My graph\n(0, 0) (0, 1)\n(0, 1) (1, 1)", "line 1: `My` stands among numbered vertices"),
        ("(0, 0) (0, 1)\n(0,1) (1, 1)", "line 2: `(0,1)` differs from `(0, 1)` only in its blanks"),
        ("source\n0\n0\n1\n1\n2", "the column `target` is missing"),
        ("0,0,1\n1,0,2\n2,1,2\n3,2,3\n4,0,3", "may number the rows"),
        ("0,0,1,1\n1,0,2,1\n2,1,2,1\n3,2,3,1\n4,0,3,1\n5,1,3,1\n6,3,4,1", "line 1: it has 4 words"),
        ("0 1 2\n1 2 3\n2 3 4\n3 4 0\n4 0 1", "edges and another in the format adjacency-list"),
        ("0 1 2\n1 2 3\n2 3 0\n3 0 1", "If its format is not matrix"),
        ("5\n0 1\n1 2\n2 3\n3 4", "line 1: 5 may be a count"),
        ("3\n4\n1 2\n2 3\n3 1\n1 1", "line 2: 4 may be a count"),
        ("0,1\nv0,v1\nv1,v2", "line 1: it may be an edge or the headings"),
        ("Graph 1, order 2.\n 0 : 1;\n 1 : 0;", "line 1 has no colon"),
        ("1 a\n2 b\n3 c\n#\n1 2\n2 3", "line 4: a lone #"),
        ("1 2\n2-3", "line 2: `2-3` may be an edge or one vertex"),
        ("target\n1\n2", "the column `source` is missing"),
        ("name\nann\nbob", "no edge"),
        (":Fa@x^\n;Fa@x^", "another graph"),
        (";Fa@x^", "incremental sparse6"),
        (",a,b,c\na,0,2,0\nb,2,0,1\nc,0,1,0", "line 2: a matrix holds only 0 and 1"),
        ("graph {\n a -> b }", "line 2: this graph joins its nodes with `--`"),
        ("graph {\n a -- b", "line 2: DOT has a node here, not the end of the file"),
        ("graph { 1a -- b }", "put it in quotes"),
        ("graph [\n node [ id 1 ]\n edge [ source 1 target 2 ] ]", "line 3: an edge ends at `2`"),
        ("graph [\n node [ id 1 ]", "cut short"),
        ("*Vertices 2\n*Edges\n1 3", "line 3: `3` is not a vertex from 1 to 2"),
        ("*Vertices 99999999999", "from 1 to 1000000 vertices"),
        ("%%MatrixMarket matrix coordinate pattern general\n2 2 2\n1 2", "cut short"),
        ("%%MatrixMarket matrix coordinate pattern general\n2 3 1\n1 2", "line 2: the matrix of a graph is square"),
        ("{\"nodes\": [{\"id\": 1}],\n\"edges\": [{\"source\": 1, \"target\": 2}]}", "line 2: an edge ends at `2`"),
        ("{\"nodes\": []}", "missing field `edges`"),
        ("<graphml>\n<graph edgedefault='directed'><node id='a'/>", "cut short"),
        ("<graphml><graph edgedefault='directed'>\n<hyperedge/></graph></graphml>", "line 2: a hyperedge"),
        (
            "<?xml version='1.0'?>\n<!DOCTYPE g [<!ENTITY e SYSTEM 'other.txt'>]><graphml/>",
            "line 2: the file defines XML entities",
        ),
        ("0 1 1\n1 0 1\n1 1 0\n1 1 1", "4x3"),
        ("0 1 1 0\n1 0 1\n1 1 0 0\n1 1 1 0", "line 2"),
        ("0 1 2\n1 0 1\n2 1 0", "--graph-format"),
    ] {
        let error = text.parse::<Graph>().expect_err(text).to_string();
        assert!(error.contains(words), "{text}: {error}");
    }
}

#[test]
fn arcs_loops_and_labels_are_kept() {
    for text in [
        "a->b\n'c d' <- b\n\"c d\" -> \"c d\"\ne",
        "Source,Target,Type\na,b,Directed\nb,c d,Directed\nc d,c d,Undirected\ne,,\n",
        "digraph { a -> b -> \"c d\" -> \"c d\"; e }",
        "*Vertices 4\n1 a\n2 b\n3 \"c d\" 0.0 0.0\n4 e\n*Matrix\n0 1 0 0\n0 0 1 0\n0 0 1 0\n0 0 0 0",
        "<graphml><key id='k' for='node' attr.name='name'/><graph edgedefault='undirected'><node id='a'/><node id='b'/>
         <node id='n2'><data key='k'>c&#32;d</data></node><node id='e'/><edge source='a' target='b' directed='true'/>
         <edge source='b' target='n2' directed='true'/><edge source='n2' target='n2'/></graph></graphml>",
    ] {
        let graph: Graph = text.parse().expect(text);
        assert_eq!(Ok(&graph), Graph::from_arcs(4, [(0, 1), (1, 2), (2, 2)]).as_ref(), "{text}");
        assert_eq!(graph.labels().unwrap(), ["a", "b", "c d", "e"], "{text}");
    }
}

#[test]
fn deep_nesting_is_refused_by_its_limit() {
    let deep = |open: &str| open.repeat(100_000);
    for text in [
        format!("graph {}", deep("{")),
        format!("graph [ {}", deep("a [ ")),
        format!("<graphml>{}", deep("<a>")),
        format!(r#"{{"edges": [], "nodes": [{{"id": {}{}}}]}}"#, deep("["), deep("]")),
    ] {
        let error = text.parse::<Graph>().unwrap_err().to_string();
        assert!(error.contains("nested over 128 deep"), "{error}");
    }
}
