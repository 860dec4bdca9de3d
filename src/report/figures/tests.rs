use super::font::EM;
use super::picture::Primitive;
use super::*;
use crate::lightbot::Pack;
use crate::lights_out::Puzzle;
use crate::lights_out::Size;

fn drawings() -> Vec<Drawing> {
    let pack = Pack::built_in("code-hour").unwrap();
    let level = pack.level("2-6").unwrap();
    let program = "1|J22L1|RJXF".parse().unwrap();
    let [haan, logicbot] = ["haan", "logicbot"].map(|name| Pack::built_in(name).unwrap());
    let (repeats, colours) =
        ("2(JX)2(J4(R99(F)X))".parse().unwrap(), "1p:Lp:XJFFFLJLJ1|g:Rg:XFXp:Bg:1".parse().unwrap());
    let puzzle = Puzzle::plain(Size::new(5, 5).unwrap());
    let panel = ("A caption of some length".to_owned(), puzzle.all_on().unwrap(), puzzle.all_on().unwrap());
    let numbers = Vec::from_iter((1..=900).map(f64::from));
    let [rows, cols] = [31.0, 29.0].map(|side| Vec::from_iter(numbers.iter().map(|number| number % side)));
    let names = Vec::from_iter((0..70).map(|number| format!("{number} is a level with a rather long name")));
    let long_title = "A title that no column of any journal would have the room for";
    vec![
        isometric::still(level, Some(&program)),
        path::drawing(level, &program).unwrap(),
        Drawing::pair("Two", [isometric::still(level, None), path::drawing(level, &program).unwrap()]),
        isometric::still(haan.level("15").unwrap(), Some(&repeats)),
        path::drawing(haan.level("15").unwrap(), &repeats).unwrap(),
        isometric::still(logicbot.level("24").unwrap(), Some(&colours)),
        path::drawing(logicbot.level("24").unwrap(), &colours).unwrap(),
        boards::drawing(long_title, &puzzle, vec![panel; 7]),
        stock::nullities(&rows, &cols, &numbers, Some(2)).titled(long_title),
        stock::brackets(long_title, &[1e9, 2e9], [&[1.0, 5e4], &[1.0, 6e4]], &[0.0, 1.0]).titled(""),
        stock::blocks_compared("Level", names, &[(long_title.into(), (0..70).collect())]).titled(""),
    ]
}

#[test]
fn every_text_keeps_its_size_on_the_page_and_clear_of_the_others() {
    for (drawing, index) in drawings().iter().zip(0..) {
        for (width, font_size) in [(140.0, 8.0), (241.0, 7.0), (241.0, 8.0), (241.0, 11.0), (510.0, 8.0)] {
            let picture = drawing.print(&Page { width, font_size, ..Page::default() }).unwrap().picture;
            let mut boxes: Vec<[i32; 4]> = Vec::new();
            for (mark, points) in &picture.marks {
                let (Primitive::Text(text, lettering), (x, y)) = (mark, points[0]) else { continue };
                let (before, length) = lettering.span(text);
                let tall = lettering.size * 3 / 4;
                let [left, top, right, bottom] = match lettering.is_turned {
                    true => [x - tall, y + before - length, x, y + before],
                    false => [x - before, y - tall, x - before + length, y],
                };
                let is_inside = left >= 0 && top >= 0 && right <= picture.width && bottom <= picture.height;
                let is_clear = boxes.iter().all(|b| right <= b[0] || b[2] <= left || bottom <= b[1] || b[3] <= top);
                assert!(lettering.size >= EM && is_inside && is_clear, "{text:?} in {index} at {width}, {font_size}");
                boxes.push([left, top, right, bottom]);
            }
            assert!(boxes.len() > 3);
        }
    }
}
