//! Ordinary spellings of a file read as the clean one.

use ressort_core::art::{Color, Ink};
use ressort_core::prelude::*;
use ressort_core::sim::{Axis, LayerKind};
use ressort_formats::{rml, rr, spr};

use super::canonical;

/// One file of each format, in canonical form.
pub(super) const SAMPLES: [(&str, &str); 14] = [
    (
        "rml",
        r#"scene version=1 name="двор \"1\"" gravity=1900 tile=32 seed=7
set hostages=1
layer name=sky depth=0.86 color=38,22,58 y=120 h=460 kind=skyline
legend = flags=solid floor=0,16
path lift 1,1 2,1 speed=60
rope from=1,0 to=1,1
prefab 哨兵 kind=2 hw=9 hh=17 hp=3 beh=gravity,collider
spawn 哨兵 at=2,1 hp=7
entity name=spartan at=1,1 loot=3,gold
tiles
#..#
#=/#
end
"#,
    ),
    (
        "spr",
        "sprite lamp 4x2 version=1 anchor=2,2\ncolor 0 12,10,20\ncolor a 255,200,80\nframe\n.00.\n0aa0\nend\n",
    ),
    (
        "rr",
        "replay version=1 game=toy rules=1 seed=5 scene=yard digest=5be1a90c44d2f871
attach scene
| scene version=1 name=yard gravity=1900 tile=32 seed=0
| tiles
| #.
| end
60 8c1f02aa 20:- 34:R 6:RJ~50,-20@3,4/A
120 17e0b3d9 60:RA
end frames=120 checksum=7899bb1ad171ac0f
",
    ),
    (
        "jsonl",
        "{\"format\":\"grid\",\"version\":1,\"width\":3,\"height\":2}\n[[3,1]]\n[[1,0],[2,-5]]\n",
    ),
    (
        "sil",
        "sil version=1\nname лампа\ncontract prop\nanchor 3,5\nlight -1,-1\nzone # metal\nzone @ glow\n.####.\n##@@##\n..##..\n",
    ),
    ("ask", "request version=1 contract=prop text=\"a lamp; lit\"\n"),
    (
        "proj",
        "project version=1 name=yard assets=art light=1,-1 palette=desert\ncolor v 1,2,3\nmaterial rust ramp=89a rim=t glow=yes\nzone # rust\ncontract person canvas=4x2 anchor=2,2 rules=canvas,legs\n  joint neck at=2,1\n",
    ),
    (
        "spr",
        "sprite run 1x1 version=1 anchor=0,1 contract=prop source=00000000000000aa,00000000000000bb pal=night\ncolor 0 1,2,3\ntag go from=0 to=1 direction=pingpong repeat=2\nframe duration=80\n0\nend\nframe duration=90\n.\nend\n",
    ),
    (
        "rig",
        "rig scout 4x2 version=1 face=left\npart torso x=0,4 y=0,1 pivot=2,1 z=3\npart coat poly=0,1,4,1,2,2 pivot=2,0.5 tip=2,2 parent=torso minus=torso limit=-20,45 gain=0.5 lag=0.1\n",
    ),
    (
        "mot",
        "motion nod version=1 frames=2 fps=7.5 loop=no\nhold       150  50\ntravel       0 100\nangle head   0 -90\n",
    ),
    (
        "anm",
        "anim scout version=1 poser=1 box=4x2 anchor=2,2 frames=1\nsprite a/scout.spr digest=00000000000000aa\nrig scout.rig digest=00000000000000bb\nclip kind=walk fps=12 loop=yes\nframe 00000000000000cc ms=83\n",
    ),
    ("pref", include_str!("../../../fuzz/seeds/auto.pref")),
    (
        "sfx",
        "sound zap version=1 level=-6 seed=4 loop=yes seconds=2 tempo=90 echo=0.1,0.25\nlayer square pitch=220.5 gain=2 delay=0.1 attack=0.01 hold=0.1 punch=1 decay=0.3 slide=-12 leap=7,0.05 vibrato=0.5,6 tremolo=0.5,9 duty=0.25 lowpass=4000,400 highpass=90 resonance=0.5 drive=1\n  notes C#4 - . x\n",
    ),
    (
        "ini",
        "[sheet]\nversion = 1\ncell = 4x2\nframes = 2\ninterval = 80,90\nanchor = 2,-1\ndirections = south,northeast\nloop = no\n",
    ),
];

/// Applies `change` to each line that has a space in it, which no picture row has.
fn directives(text: &str, change: impl Fn(&str) -> String) -> String {
    let is_directive =
        |line: &str| line.trim_start_matches("| ").contains(' ') && !line.starts_with("legend");
    text.lines()
        .map(|line| if is_directive(line) { change(line) } else { line.into() } + "\n")
        .collect()
}

/// Applies `change` to a line, but not to what it has in quotes.
fn outside_quotes(line: &str, change: impl Fn(&str) -> String) -> String {
    match (line.find('"'), line.rfind('"')) {
        (Some(from), Some(to)) => {
            change(&line[..from]) + &line[from..=to] + &change(&line[to + 1..])
        }
        _ => change(line),
    }
}

fn shout_keys(text: &str) -> String {
    let shout = |(index, word): (usize, &str)| match word.split_once('=') {
        Some((key, value)) => format!("{}={value}", key.to_uppercase()),
        None if index == 0 => word.to_uppercase(),
        None => word.into(),
    };
    text.split(' ').enumerate().map(shout).collect::<Vec<_>>().join(" ")
}

#[test]
fn every_listed_spelling_reads_as_the_clean_file() {
    for (extension, text) in SAMPLES {
        let utf16 = |unit: fn(u16) -> [u8; 2]| {
            format!("\u{feff}{text}").encode_utf16().flat_map(unit).collect::<Vec<_>>()
        };
        let swap = |from: &str, to: &str| {
            directives(text, |line| outside_quotes(line, |part| part.replace(from, to)))
        };
        let spellings = [
            text.into(),
            format!("\u{feff}{text}"),
            text.replace('\n', "\r\n"),
            text.replace('\n', "\r"),
            text.trim_end().into(),
            format!("{text}\u{1a}"),
            format!("\n \n{}", text.replace('\n', "\n\n\t\n")),
            format!("  {}", text.replace('\n', "\n\t ")),
            text.replace('\n', " \t\u{a0}\n"),
            swap(" ", "\t"),
            swap(" ", "\u{a0}"),
            swap(" ", "   "),
            swap("=", " = "),
            swap(",", ", "),
            directives(text, shout_keys)
                .replace("\nend", "\nEnd")
                .replace("\ntiles", "\nTILES")
                .replace("\nframe\n", "\nFrame\n"),
            text.replace("version=1 ", "").replace("\"version\":1,", ""),
            text.replace("4x2", "4X2"),
            text.replace("4x2", "4×2"),
            text.replace("0aa0", "0AA0").replace("color 0 12,10,20", "colour 0 #0C0a14 # dusk"),
            text.replace("RJ", "jr").replace("8c1f", "8C1F"),
            text.replace("=gravity,collider", "=Gravity,COLLIDER")
                .replace("hp=7", "hp=+7.0")
                .replace("0.86", ".860"),
            format!(
                "; a note\n{} another\n{}",
                if extension == "sil" { ';' } else { '#' },
                text.replace('\n', "\n; a note with a \" and an =\n")
            ),
            directives(text, |line| format!("{line};note")),
            directives(text, |line| format!("{line}  # a note"))
                .replace("\nend\n", "\nend # done\n"),
            text.replace("hp=7", "hp=7#tough").replace("name=spartan", "name=“spartan”"),
        ];
        for spelling in spellings
            .into_iter()
            .map(String::into_bytes)
            .chain([utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)])
        {
            assert_eq!(
                canonical(extension, &spelling).as_deref(),
                Ok(text),
                "{}",
                String::from_utf8_lossy(&spelling)
            );
        }
    }
}

#[test]
fn a_scene_means_what_it_says() {
    let scene =
        rml::parse(&SAMPLES[0].1.replace("kind=skyline", "kind=1").replace("#..#", "#")).unwrap();
    assert_eq!((&*scene.name, scene.gravity, scene.seed), ("двор \"1\"", fx!(1900), Seed(7)));
    let sky = &scene.layers[0];
    assert_eq!(
        (sky.depth, sky.color, sky.y, sky.height, sky.kind),
        (fx!(0.86), Color::new(38, 22, 58), 120, 460, LayerKind::Skyline)
    );
    assert_eq!(
        (scene.spawns[0].at, scene.spawns[0].traits.hp, scene.prefabs[0].traits.half_height),
        (Vec2::int(2, 1), Some(7), Some(fx!(17)))
    );
    assert_eq!(
        scene.tiles.to_string(),
        "#...\n#=/#\n",
        "a short row is padded, and # is no comment there"
    );

    let tricky = rml::parse(
        "scene name=\"a;b # \\\\ \\n\" # note\nlegend # flags=ledge\nspawn room#2 at=0,0",
    )
    .unwrap();
    assert_eq!(
        (&*tricky.name, tricky.legend[0].symbol, &*tricky.spawns[0].prefab.as_ref().unwrap().text),
        ("a;b # \\ \n", '#', "room#2")
    );
}

#[test]
fn a_sprite_and_a_replay_mean_what_they_say() {
    let sprite = spr::parse(&SAMPLES[1].1.replace(" anchor=2,2", "")).unwrap();
    let color_at = |column, row| {
        sprite.palette().get(*sprite.frames()[0].get(Cell::new(column, row)).unwrap())
    };
    assert_eq!(
        (sprite.anchor, color_at(0, 0), color_at(1, 1)),
        (Point::new(2, 2), None, Some(Color::new(255, 200, 80)))
    );
    assert_eq!(Ink::from_symbol('v').and_then(Ink::slot), Some(31));

    let replay = rr::parse(SAMPLES[2].1).unwrap();
    let first = Input::from(Buttons::letter('R') | Buttons::letter('J'))
        .with_axes([50, -20].map(Axis::from_percent))
        .with_pointer(Point::new(3, 4));
    assert_eq!(replay.tape().at(Tick(54)), Some(&[first, Buttons::letter('A').into()][..]));
    assert_eq!(
        (replay.checkpoints()[1].check, replay.end.unwrap().0),
        (0x17e0_b3d9, 0x7899_bb1a_d171_ac0f)
    );
}
