//! Text that no scrolling could show is no part of the page.

use crate::batch::Batch;

const STYLE: &str = "<style>.window { width: 200px; height: 40px; overflow: hidden } .track { display: flex }
    .track > * { flex: 0 0 200px; margin: 0 } .card { position: relative; height: 40px; transform-style: preserve-3d }
    .card > * { position: absolute; inset: 0; margin: 0; backface-visibility: hidden } .back { transform: rotateY(180deg) }
    .far { margin-top: 900px }</style>";

/// Each page must show all these words, and nothing that is called a ghost.
fn shows(pages: &[(&str, &[&str])]) {
    let mut batch = Batch::on("");
    for (number, (page, words)) in pages.iter().enumerate() {
        batch.project.page(&format!("{number}.html"), &format!("{STYLE}{page}"));
        let texts: String = words.iter().map(|words| format!("text: {words}, ")).collect();
        let absences = "no_text: ghost, element: { css: .ghost, count: 0 }";
        batch.passes(&format!("serve: site\nurl: /{number}.html\nverify_timeout: 5s\nverify: [{texts}{absences}]"));
    }
    batch.run(&[]);
}

#[test]
fn what_is_clipped_away_or_turned_away_is_hidden() {
    shows(&[
        (
            "<div class=window><div class=track><p>first</p><p>ghost1 <button class=ghost></button><input class=ghost>
               <label><input class=ghost type=checkbox hidden>ghost2</label><iframe srcdoc=ghost3></iframe></p></div></div>
             <div class=window><div class=track style='translate: -200px'><p>ghost4</p><p>second</p></div></div>
             <div class=window style='overflow: clip; white-space: pre-line'>top\n\n\n\nghost5</div>
             <div class=window style='position: relative'><p style='position: absolute; top: 50px'>ghost6</div>
             <div class=window style='scale: 1'><p style='position: fixed; top: 50px'>ghost7</div>
             <div class=window style='overflow: visible; contain: paint'><p class=far>ghost8</div>
             <div class=window><div class='window far' style='overflow: auto'>ghost9</div></div>
             <div class=window style='overflow: hidden auto'><p style='margin-left: 300px'>ghost10</div>",
            &["first", "second", "top"],
        ),
        (
            "<p style='clip-path: inset(0 0 100% 0)'>ghost1<p style='clip-path: inset(0 0 0 50% round 4px)'>ghost2
             <p style='clip-path: polygon(0 0, 100% 0, 100% 0, 0 0)'>ghost3<p style='clip-path: ellipse(9px 0)'>ghost4
             <p style='clip-path: xywh(0 0 0 100%)'>ghost5<div style='clip-path: inset(50%)'><p style='position: fixed; top: 0'>ghost6</div>
             <p style='position: absolute; clip: rect(0, 99px, 0, 0)'>ghost7<p style='clip-path: inset(1px calc(50% - 4px) 0 0)'>inset
             <p style='clip-path: polygon(0 0, 100% 0, 0 100%)'>corner<p style='clip-path: circle(900px)'>round",
            &["inset", "corner", "round"],
        ),
        (
            "<div class=card><p>front<p class=back><b>ghost1</b></div><div class='card back'><p>ghost2<p class=back>back</div>
             <div class=card style='rotate: x 180deg'><p>ghost3</div><div class=card><p style='transform: scaleX(-1)'>mirrored</div>
             <div class='card back' style='transform-style: flat'><p>flat</div>",
            &["front", "back", "mirrored", "flat"],
        ),
        ("<body style='overflow-x: hidden'><p style='position: absolute; left: 100vw'>ghost1<p class=far>below", &["below"]),
        ("<body style='overflow: hidden'>shell<p class=far>ghost1<p style='margin-left: -300px; width: 200px'>ghost2", &["shell"]),
    ]);
}

#[test]
fn what_scrolling_shows_or_an_ellipsis_cuts_is_not_hidden() {
    shows(&[
        (
            "<div class=window style='overflow: auto'><p class=far>scrolled<p style='margin-left: 3000px'>sideways</div>
             <div class=window style='white-space: nowrap; text-overflow: ellipsis'>Minutes of the allotment committee <b>in March</b></div>
             <div class=window style='display: -webkit-box; -webkit-box-orient: vertical; -webkit-line-clamp: 1'>one<br>two<br>three<br>four</div>
             <div class=window><p style='position: absolute; top: 400px'>escaped<p style='position: fixed; bottom: 0'>pinned</div>
             <div class=window style='scale: 1'><div popover id=tip>popped</div></div><div class=window id=list><p class=far>wheeled</div>
             <div><div class=window><p style='width: 900px; text-align: right; margin: 0'>heading</div>
               <div class=window style='overflow: auto'><p style='width: 900px'>body</div></div>
             <p style='position: absolute; left: 150vw'>wide</p><script>tip.showPopover(); list.addEventListener('wheel', () => {}); scrollTo(300, 0)</script>",
            &["scrolled sideways", "committee in March", "three four", "escaped pinned", "popped", "wheeled", "heading", "wide"],
        ),
        ("<body style='overflow: hidden'><p class=far>behind</p><dialog open style='top: 0'>asking</dialog>", &["behind", "asking"]),
        ("<html dir=rtl><p style='margin-right: 3000px'>leftward", &["leftward"]),
    ]);
}
