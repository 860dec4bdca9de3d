//! We replace only what we wrote.

use crate::sandbox::{Sandbox, pack, with_table};

/// What the files that were set aside in a directory hold.
fn kept(lab: &Sandbox, dir: &str) -> Vec<String> {
    let names = lab.list(dir).into_iter().filter(|name| name.contains(".replaced-"));
    names.map(|name| lab.read(&format!("{dir}/{name}"))).collect()
}

#[test]
fn a_run_keeps_what_it_finds_in_its_directory() {
    let lab = Sandbox::new();
    lab.write("spec.toml", "kind = 'bot-optimum'\nlevels = ['1-1']");
    lab.write("out/manifest.json", "{\"name\": \"my app\"}");
    lab.write("out/certificates/1-1.json", "a diploma");
    lab.write("out/checkpoint/claims/notes", "mine");
    lab.notes("run spec.toml --out out --quiet", &["manifest.json.replaced-", "1-1.json.replaced-"]);
    lab.write("spec.toml", "kind = 'bot-optimum'\nlevels = ['1-1', '1-3']\nmax_blocks = 9");
    lab.ok("run spec.toml --out out --extend");
    assert_eq!(kept(&lab, "out"), ["{\"name\": \"my app\"}"]);
    assert_eq!(kept(&lab, "out/certificates"), ["a diploma"]);
    assert_eq!(lab.read("out/checkpoint/claims/notes"), "mine");
}

#[cfg(feature = "report")]
#[test]
fn a_report_keeps_foreign_and_edited_files_and_replaces_its_own() {
    let lab = with_table("kind = 'lights-rank'\nrows = '1-9'");
    lab.write("ledger.toml", include_str!("../fixtures/fuzz/ledgers/lightbot"));
    lab.write("claims.toml", "kind = 'claims'\nledger = 'ledger.toml'");
    lab.ok("run claims.toml --out claims");
    for name in ["index.html", "claims.csv", "tables/out-singular.tex"] {
        lab.write(name, format!("my {name}"));
    }
    lab.notes("report . --quiet", &["index.html.replaced-", "claims.csv.replaced-"]);
    let widen = |rows| {
        lab.write("spec.toml", format!("kind = 'lights-rank'\nrows = '1-{rows}'"));
        lab.ok("run spec.toml --out out --extend");
        lab.run("report . --parquet").err
    };
    assert_eq!([widen(12), widen(15)], ["", ""]);
    lab.write("tables/out-singular.tex", "polished");
    assert!(widen(17).contains("out-singular.tex.replaced-"));
    // A clone has the page and not the record.
    std::fs::remove_file(lab.path(".lightlab-report.json")).unwrap();
    assert_eq!(widen(20), "");
    assert_eq!(kept(&lab, "."), ["my claims.csv", "my index.html"]);
    assert_eq!(kept(&lab, "tables").len(), 2);
}

#[test]
fn an_output_flag_never_takes_an_input() {
    let lab = Sandbox::new();
    let levels = pack("1", "4", "0 0*");
    lab.write("p.svg", &levels);
    lab.refuses("bot solve 1 --pack p.svg --certificate ./p.svg", 2, &["--certificate", "would replace the pack"]);
    #[cfg(feature = "report")]
    for line in [
        "bot solve 1 --pack p.svg --draw p.svg",
        "bot play 1 FX --pack p.svg --draw p.svg",
        "bot solve 1-1 --certificate c.svg --draw c.svg",
        "lights solve p.svg --draw p.svg",
    ] {
        lab.refuses(line, 2, &["--draw", "would replace"]);
    }
    assert_eq!(lab.read("p.svg"), levels);
}

#[test]
fn an_output_flag_replaces_an_earlier_output_and_keeps_any_other_file() {
    let mut commands = vec![
        ("bot solve 1-1 --certificate", "bot solve 1-3 --certificate", "json"),
        ("export out --where rows=2 --out", "export out --out", "csv"),
        ("export out --format bfile --where rows<3 --out", "export out --format bfile --out", "txt"),
    ];
    if cfg!(feature = "report") {
        commands
            .extend(["pdf", "svg", "png", "gif"].map(|kind| ("bot solve 1-1 --draw", "bot solve 1-3 --draw", kind)));
        commands.extend(["tex", "md"].map(|kind| ("export out --out", "export out --out", kind)));
        commands.push(("export out --where rows=2 --out", "export out --out", "parquet"));
    }
    let lab = with_table("kind = 'lights-rank'\nrows = '1-9'");
    for (first, second, kind) in commands {
        lab.write(&format!("{kind}/file.{kind}"), "my thesis");
        lab.notes(&format!("{first} {kind}/file.{kind} --quiet"), &["is kept as"]);
        lab.ok(&format!("{second} {kind}/file.{kind}"));
        assert_eq!(kept(&lab, kind), ["my thesis"], "{kind}");
    }
    // A caption names its filter, so a wider table lacks a line of a narrower one.
    for kind in ["tex", "md"].into_iter().filter(|_| cfg!(feature = "report")) {
        lab.ok(&format!("export out --where rows=2 --out narrow-{kind}/file.{kind}"));
        let narrow = lab.read(&format!("narrow-{kind}/file.{kind}"));
        lab.ok(&format!("export out --out narrow-{kind}/file.{kind}"));
        assert_eq!(kept(&lab, &format!("narrow-{kind}")), [narrow], "{kind}");
    }
    lab.write("published.csv", "rows,cols,nullity\n4,4,5\n");
    lab.notes("export out --column nullity --out published.csv", &["is kept as"]);
}

#[cfg(feature = "report")]
#[test]
fn a_figure_of_ours_that_has_been_edited_is_kept() {
    let lab = Sandbox::new();
    for kind in ["pdf", "svg", "png", "gif"] {
        let (line, path) = (format!("bot solve 1-1 --draw {kind}/f.{kind}"), lab.path(&format!("{kind}/f.{kind}")));
        lab.ok(&line);
        let mut edited = std::fs::read(&path).unwrap();
        let middle = edited.len() / 2;
        edited[middle] ^= 1;
        std::fs::write(&path, &edited).unwrap();
        lab.notes(&line, &["is kept as"]);
        let aside = lab.list(kind).into_iter().find(|name| name.contains(".replaced-")).unwrap();
        assert_eq!(std::fs::read(lab.path(&format!("{kind}/{aside}"))).unwrap(), edited);
    }
    // The seal leaves the checksum of its chunk right.
    let file = std::io::BufReader::new(std::fs::File::open(lab.path("png/f.png")).unwrap());
    let image = png::Decoder::new(file).read_info().unwrap();
    assert!(image.info().uncompressed_latin1_text[0].text.starts_with("drawn by lightlab"));
}
