//! `plot`, judged by the shapes and texts in its SVG.

use crate::sandbox::{Sandbox, with_table};

fn attributes<'a>(svg: &'a str, name: &str) -> Vec<&'a str> {
    svg.split(&format!(" {name}=\"")).skip(1).map(|rest| rest.split('"').next().unwrap()).collect()
}

/// The width in millimetres, and the smallest font in points.
pub fn measure(svg: &str) -> (f64, f64) {
    let width: f64 = attributes(svg, "width")[0].strip_suffix("mm").unwrap().parse().unwrap();
    let units: f64 = attributes(svg, "viewBox")[0].split(' ').nth(2).unwrap().parse().unwrap();
    let smallest = attributes(svg, "font-size").iter().map(|size| size.parse().unwrap()).fold(f64::MAX, f64::min);
    (width, (100.0 * smallest * width / units * 72.0 / 25.4).round() / 100.0)
}

fn plot(lab: &Sandbox, line: &str) -> String {
    lab.ok(&format!("plot {line} --out p.svg"));
    lab.read("p.svg")
}

fn texts(svg: &str) -> String {
    let lines = svg.lines().filter_map(|line| line.strip_prefix("<text")?.split(['>', '<']).nth(1));
    lines.collect::<Vec<_>>().join(" ")
}

/// Whether the heights of the first series' markers are those values, up to scale and offset.
fn has_heights(svg: &str, values: &[f64]) -> bool {
    let ys: Vec<f64> = attributes(svg, "cy").iter().map(|y| y.parse().unwrap()).collect();
    let scale = (ys[1] - ys[0]) / (values[1] - values[0]);
    ys.len() == values.len()
        && scale < 0.0
        && ys.iter().zip(values).all(|(y, value)| (ys[0] + scale * (value - values[0]) - y).abs() < 4.0)
}

/// The heights of the first series' bars, as shares of the tallest.
fn bars(svg: &str) -> Vec<f64> {
    let height = |line: &str| {
        let ys: Vec<f64> = attributes(line, "points")[0].split([' ', ',']).map(|n| n.parse().unwrap()).collect();
        ys[5] - ys[1]
    };
    let heights: Vec<f64> = svg.lines().filter(|line| line.contains("fill=\"#0072b2\"")).map(height).collect();
    let tallest = heights.iter().copied().fold(0.0, f64::max);
    heights.iter().map(|height| (100.0 * height / tallest).round() / 100.0).collect()
}

#[test]
fn fractions_are_numbers_and_a_log_scale_keeps_the_tiniest() {
    let lab = with_table("kind = 'lights-rank'\nrows = '3-5'");
    assert!(has_heights(&plot(&lab, "out --x rows --y solvable_fraction"), &[1.0, 0.0625, 0.25]));
    lab.write("t.csv", "n,share\n1,1\n2,1/2^4000\n3,1/2^1000\n4,0\n");
    let svg = plot(&lab, "t.csv --x n --y share --log y");
    assert!(has_heights(&svg, &[0.0, -4000.0, -1000.0]) && texts(&svg).contains("Left out: 1 value of 0 or less"));
    // What a log scale cannot show still counts in a mean.
    lab.write("t.csv", "x,y\n1,1000\n2,0\n2,200\n3,-98\n3,100\n");
    assert!(has_heights(&plot(&lab, "t.csv --x x --y y --mark line --log y"), &[3.0, 2.0, 0.0]));
    lab.write("t.csv", "x;y\n1;0,998\n2;1,522\n3;0,75\n4;2,125\n");
    assert!(has_heights(&plot(&lab, "t.csv --x x --y y --where 'y<2'"), &[0.998, 1.522, 0.75]));
}

#[test]
fn rows_are_filtered_grouped_and_combined() {
    let lab = Sandbox::new();
    lab.write("t.csv", "team,score,year\nb,1,2020\na,2,2020\nb,7,2021\nc,8,2020\nb,1,2022\na,NA,2021\n");
    let cases: [(&str, &[f64], &str); 6] = [
        ("--x team --y score --mark bar", &[0.38, 0.25, 1.0], "their mean is shown"),
        ("--x team --y score --mark bar --combine sum --where 'year<2022'", &[1.0, 0.25, 1.0], "year &lt; 2022"),
        ("--x team", &[1.0, 0.67, 0.33], "Count"),
        ("--x score --mark histogram --bins 2", &[1.0, 0.67], "Left out: 1 row"),
        ("--x year --y score --mark histogram", &[1.0, 0.64, 0.09], "their sum"),
        ("--x year --y score --mark bar --where team=b --y-label Goals", &[0.14, 1.0, 0.14], "Goals"),
    ];
    for (flags, heights, words) in cases {
        let svg = plot(&lab, &format!("t.csv {flags}"));
        let near =
            bars(&svg).len() == heights.len() && bars(&svg).iter().zip(heights).all(|(a, b)| (a - b).abs() < 0.02);
        assert!(near && texts(&svg).contains(words), "{flags}: {:?}, {}", bars(&svg), texts(&svg));
    }
    assert!(texts(&plot(&lab, "t.csv --x year --y score --color team")).contains("score year b a c"));
    assert!(texts(&plot(&lab, "t.csv --x year --y team --color score --mark heat")).contains("year 8 2 1 7 1"));
}

#[test]
fn a_pooled_heat_map_keeps_a_rare_value() {
    let lab = Sandbox::new();
    let row = |cell: u32| format!("{},{},{}\n", cell % 600, cell / 600, u32::from(cell == 1001) * 9);
    lab.write("t.csv", format!("x,y,v\n{}", (0..3000).map(row).collect::<String>()));
    let svg = plot(&lab, "t.csv --x x --y y --color v --mark heat");
    // One tile, and the end of the key.
    assert!(svg.matches("#fee825").count() == 2 && texts(&svg).contains("Each tile of 3 x 1 shows the largest"));
    lab.write("t.csv", "x,y,v\n1,0.1,7\n10,0.1,8\n1000,0.5,9\n");
    let uneven = texts(&plot(&lab, "t.csv --x x --y y --color v --mark heat"));
    assert!(uneven.starts_with("1 10 1000 ") && uneven.contains("x 7 8 9"), "{uneven}");
}

#[test]
fn a_plot_of_a_run_names_its_rules_and_marks_what_is_not_proved() {
    let lab = with_table("kind = 'lights-worst'\nrows = '18-20'\ntime_limit = 0");
    assert!(texts(&plot(&lab, "out --x rows")).contains("a bound, or from a sample"));
    assert!(texts(&plot(&lab, "out --x rows --y cols --mark heat")).contains("Not proved"));
    assert!(!texts(&plot(&lab, "out --x rows --y nullity")).contains("a bound"));

    assert!(lab.ok("export out --format latex --column lower").contains("18 & 18 & 324 \\\\\n    19 & 19 & ${\\geq}"));

    let lab =
        with_table("kind = 'bot-optimum'\nlevels = ['1-1', '1-2']\nmax_blocks = 4\n[grid]\nmax_drop = ['default', 1]");
    let bounded = texts(&plot(&lab, "out --x max_drop --combine sum --mark bar"));
    assert!(bounded.contains("default 1") && bounded.contains("Hollow") && !bounded.contains("Left out"), "{bounded}");

    let lab = with_table("kind = 'lights-rank'\nrows = '1-6'\n[grid]\nstates = [2, 3]");
    assert!(texts(&plot(&lab, "out --x rows --color states")).contains("states 2 states 3"));
    assert!(texts(&plot(&lab, "out --x rows")).contains("also differ in states"));
    assert!(texts(&plot(&lab, "out --x rows --where states=3")).contains("Rules: with 3 states"));
    lab.notes("plot out --x rows --where states=3 --no-notes --no-title --out p.svg", &["with 3 states"]);
    assert!(!["states", "Lights Out"].iter().any(|word| lab.read("p.svg").contains(word)));
}

#[test]
fn a_figure_has_the_size_that_was_asked_for() {
    let lab = with_table("kind = 'lights-rank'\nrows = '1-9'");
    assert_eq!(measure(&plot(&lab, "out --x rows")), (85.0, 8.0));
    let svg = plot(&lab, "out --x rows --width 7in --height 5cm --font-size 9.5");
    assert!(measure(&svg) == (177.8, 9.5) && attributes(&svg, "height")[0] == "50mm");
    lab.ok("plot out --x rows --width 3in --height 2in --dpi 200 --out p.png");
    assert_eq!(std::fs::read(lab.path("p.png")).unwrap()[16..24], [600u32, 400].map(u32::to_be_bytes).concat());
}

#[test]
fn a_csv_file_reads_the_same_however_it_was_saved() {
    let lab = Sandbox::new();
    lab.write("t.csv", "n,the value,note\n1,0.5,a\n2,1.5,b\n3,1,c\n");
    let expected = plot(&lab, "t.csv --x n --y 'the value'");
    let utf_16 =
        "\u{feff}n\tthe value\r\n1\t0.5\r\n2\t1.5\r\n3\t1\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let files: [Vec<u8>; 5] = [
        "# n,the value\n1,0.5\n2,1.5\n3,1\n".into(),
        "\u{feff}# made by hand\n\nn; the value\r\n1;0,5\r\n\r\n2;1,5\r\n3;1".into(),
        ",n,\"the value\",n\n0,1,1/2,\"a,\n\"\"b\"\"\"\n# more\n1,2,3/2,\n2, 3 ,100%,\n".into(),
        "n,the value\r3,1\r1,.5\r2,15e-1\r".into(),
        utf_16,
    ];
    for file in files {
        lab.write("t.csv", &file);
        assert!(plot(&lab, "t.csv --x N --y 'the value'") == expected, "{}", String::from_utf8_lossy(&file));
    }
}

#[test]
fn a_mistake_is_named_and_leaves_no_file() {
    let lab = with_table("kind = 'lights-rank'\nrows = '1-30'\ncols = '1-3'");
    lab.write("t.csv", "size,time\n1,2\n2,slow\n");
    lab.write("short.csv", "a,b\n1,2\n3\n");
    lab.write("open.csv", "a,b\n1,\"2\n3,4\n");
    lab.write("empty.csv", "");
    let cases: [(&str, &[&str]); 14] = [
        ("out --x rows --y nulity", &["--y", "did you mean `nullity`"]),
        ("t.csv --x sise", &["--x", "did you mean `size`"]),
        ("t.csv --x size --y time", &["line 3", "`slow`"]),
        ("t.csv --x size --where 'time>1'", &["t.csv: line 3"]),
        ("short.csv --x a", &["short.csv: line 3", "1 cell,"]),
        ("open.csv --x a", &["line 2", "never closes"]),
        ("empty.csv --x a", &["is empty"]),
        ("nowhere --x a", &["nowhere"]),
        ("out --x rows --where 'rows>99'", &["no row passes"]),
        ("out --x rows --mark heat", &["--y"]),
        ("out --x cols --color rows --mark bar", &["30 series"]),
        ("out --x rows --width 85", &["a unit"]),
        ("out --x rows --width 20mm", &["--font-size"]),
        ("out --x rows --height 12mm", &["--height"]),
    ];
    for (line, words) in cases {
        lab.refuses(&format!("plot {line} --out p.pdf"), 2, words);
    }
    assert!(!lab.path("p.pdf").exists());
}

#[test]
fn a_number_has_one_reading_in_plot_and_in_compare() {
    let lab = with_table("kind = 'lights-rank'\nrows = '31-33'");
    // The ranks are 961, 1004 and 1073.
    for (text, is_clear) in [
        ("n,rank\n31,961\n32,\"1,004\"\n33,\"1,073\"\n", true),
        ("My table\nn;rank\n31;961,0\n32;1.004\n33;1073\n", true),
        ("n\trank\n31\t961.0\n32\t1,004\n33\t1,073\n", true),
        ("n;rank\n31;961\n32;1,004\n33;1073\n", false),
        ("n\trank\n31\t961\n32\t\"1,004\"\n33\t1073\n", false),
    ] {
        lab.write("t.csv", text);
        if is_clear {
            assert!(has_heights(&plot(&lab, "t.csv --x n --y rank"), &[961.0, 1004.0, 1073.0]), "{text}");
            lab.notes("compare out t.csv", &["3 rows agree"]);
        } else {
            for line in ["plot t.csv --x n --y rank --out p.svg", "compare out t.csv"] {
                lab.refuses(line, 2, &["line 3", "`1,004` may split thousands or start a fraction"]);
            }
        }
    }
}

#[test]
fn a_text_that_the_font_lacks_is_never_drawn_as_boxes() {
    let lab = with_table("kind = 'lights-rank'\nrows = '1-9'");
    for line in ["plot out --x rows --title 光と --out p.png", "bot solve 1-1 --title 光と --draw p.gif"] {
        lab.refuses(line, 2, &["光 (U+5149)", "と (U+3068)", ".svg"]);
    }
    assert!(!lab.path("p.png").exists() && texts(&plot(&lab, "out --x rows --title 光と")).contains("光と"));
}

#[test]
fn a_figure_and_a_caption_say_which_puzzles_are_missing() {
    let lab = with_table("kind = 'lights-all-on'\nrows = '1-6'\ncols = '1-6'\nmin_nullity = 1\nmax_nullity = 2");
    let drawn = texts(&plot(&lab, "out --x rows --y cols --mark heat"));
    assert!(drawn.contains("No value in the table"), "{drawn}");
    lab.ok("report out");
    for caption in [drawn, lab.ok("export out --format markdown").replace('\\', ""), lab.read("out/index.html")] {
        assert!(caption.contains("min_nullity = 1") && caption.contains("max_nullity = 2"), "{caption}");
    }
}
