//! Each hazard of effects, with an input that raises it and a near miss that does not.
//! The codes are those of `docs/formats/effects.md`.

use lba2_content::{Content, Game, Severity};
use lba2_formats::body::{Body, Line, Vertex};
use lba2_formats::flow::Flow;
use lba2_formats::sprite::Sprite;
use lba2_formats::{ArchiveName, Entries, EntryId, ImpactId, Vec3, offset_table};
use lba2_sim::{Assets, Camera, Case, Firing, Setup, Simulation};

use crate::fixture::{Sources, project, rules, standard};

const IMPACT: &str = "effects/impacts/042.imp";
const FLOW: &str = "effects/flows/096.toml";
const SOUND_FLOW: &str = "alpha=800\nbeta=0\nalpha_spread=200\nbeta_spread=4096\nmin=[-900,-900,-900]
max=[900,900,900]\ndelay=0\nspeed=40\nweight=30\ncount=5\nramp=4\nfirst_colour=9\ncolour_range=6\nflags=0";

/// Hazard, rules raised, then a script and flow settings in which `{raising|near miss}` varies.
#[rustfmt::skip]
const SCRIPTS: &[(&str, &str, &str, &str)] = &[
    ("C1", "zero-scale", "throw_pof 0 500 0 50 30 {0|1}", ""),
    ("C1", "zero-scale", "flow_pof 96 0 {0|1} 900 500 0", ""),
    ("C2", "zero-scale", "flow_pof 96 0 900 {0|1} 500 0", ""),
    ("C2", "zero-scale", "throw_pof 0 500 0 50 30 {65536|32767}", ""),
    ("C3", "scale-crosses-zero", "flow_pof 96 0 900 {-900|1} 500 0", ""),
    ("C3", "scale-crosses-zero scale-wraps", "flow_pof 96 0 900 {32768|32767} 500 0", ""),
    ("C6", "missing-body", "throw_obj {-1|62} 500 0 50 30 0 0", ""),
    ("C6", "missing-body", "flow_obj 96 {66|62} 0", ""),
    ("C7", "missing-sprite", "throw {999|0} 500 0 50 30 0", ""),
    ("C7", "missing-sprite", "sprite 0 {999|7} 500 30 0 0", ""),
    ("C9", "sprite-kind-code", "throw {-2|0} 500 0 50 30 0", ""),
    ("M1", "unknown-opcode", "{raw 0b|}", ""),
    ("M2", "missing-end", "flow 96\n{raw_end|}", ""),
    ("M3", "cut-command", "raw 03 {|60}\n{raw_end|}", ""),
    ("M4", "missing-flow", "flow {97|96}", ""),
    ("M5", "missing-shape", "throw_pof {11|10} 500 0 50 30 900", ""),
    ("M5", "missing-shape", "throw_pof {-1|0} 500 0 50 30 900", ""),
    ("L1", "endless-dots", "flow 96", "weight={0|1} speed=0"),
    ("L1", "endless-dots", "flow 96", "weight=0 alpha=100 speed={2|3}"),
    ("L2", "negative-count", "flow 96", "count={-1|1}"),
    ("L3", "endless-extra", "throw_pof 0 {0|-100} 0 50 0 900", ""),
    ("L4", "endless-extra", "throw 0 {1024|900} 0 50 0 0", ""),
    ("L4", "endless-extra", "flow_obj 96 62 0", "speed=0 weight={0|1}"),
    ("S1", "weight-wraps", "throw 0 500 0 50 {257|255} 0", ""),
    ("S1", "weight-wraps", "flow_obj 96 62 0", "weight={172|171}"),
    ("S2", "tempo-range", "sprite 0 7 {0|1} 30 0 0", ""),
    ("S2", "tempo-range", "flow_sprite 96 0 7 {32768|32767} 30 0 0", ""),
    ("S3", "reversed-frames", "sprite 3 {2|3} 500 30 0 0", ""),
    ("S4", "still-sprite", "flow_sprite 96 3 {3|4} 500 30 1 0", ""),
    ("S5", "scale-wraps", "throw_pof 0 500 0 50 30 {32768|32767}", ""),
    ("S6", "instant-shape", "flow_pof 96 0 900 {901|900} 0 0", ""),
    ("S7", "no-rotation", "flow_pof 96 0 900 900 0 {-2|-1}", ""),
    ("S7", "no-rotation", "throw_obj 62 500 0 50 30 {19|20} 0", ""),
    ("S8", "dot-count", "flow 96", "count={0|1}"),
    ("S8", "dot-count", "flow 96", "count={101|100}"),
    ("S8", "extra-count", "flow_obj 96 62 0", "count={11|10}"),
    ("S9", "origin-outside-box", "flow 96", "min=[-900,{1|0},-900]"),
    ("S9", "origin-outside-box", "{flow 96|flow_obj 96 62 0}", "max=[-1,9,9]"),
    ("S10", "colour-spill", "flow 96", "colour_range={8|7}"),
    ("S10", "colour-spill", "flow 96", "ramp={16|15}"),
    ("S11", "full-pool", "f 96 f 96 f 96 f 96 f 96 f 96 f 96 f 96 f 96 f 96 {f 96|}", ""),
    ("S11", "full-pool", "flow_obj 96 62 0 flow_obj 96 62 0 flow_obj 96 62 0 flow_obj 96 62 0 flow_obj 96 62 0 {sprite 0 7 500 30 0 0|}", "count=10"),
    ("S12", "too-fast", "throw 0 1024 0 {256|255} 30 0", ""),
    ("S12", "too-fast", "throw 0 0 0 {512|511} 30 0", ""),
    ("S14", "negative-spread", "flow 96", "beta_spread={-1|0}"),
    ("S14", "negative-spread", "flow 96", "delay={-1|0}"),
    ("S15", "sprite-scale", "sprite 0 7 500 {0|-1} 0 0", ""),
    ("S16", "missing-sample", "sample {999|-1} 4096 0 127", ""),
    ("S16", "loud-sample", "sample 0 4096 0 {128|127}", ""),
    ("S16", "zero-pitch", "sample 0 100 {200|199} 127", ""),
    ("S18", "throws-nothing", "throw {-1|0} 500 0 50 30 0", ""),
    ("S19", "hits-owner", "flow_obj 96 62 {1|0}", ""),
    ("S19", "hits-owner", "flow_sprite 96 0 7 500 30 0 {1|0}", ""),
];

/// `template` with each `{a|b}` replaced by its first or its second side.
fn choose(template: &str, side: usize) -> String {
    let pieces = template.split(['{', '}']).enumerate();
    pieces
        .map(|(n, piece)| if n % 2 == 1 { piece.split('|').nth(side).unwrap() } else { piece })
        .collect()
}

fn scripted(base: &Game, script: &str, settings: &str) -> Content {
    let key = |line: &str| line.split('=').next().unwrap().to_owned();
    let kept = SOUND_FLOW.lines().filter(|line| settings.split(' ').all(|s| key(s) != key(line)));
    let flow = kept.chain(settings.split(' ')).collect::<Vec<_>>().join("\n");
    project(base, &[(IMPACT, script.into()), (FLOW, flow.into())])
}

fn raised(sources: Sources<'_>) -> String {
    rules(&project(&standard(), sources).check_build())
}

#[test]
fn each_script_raises_its_rule_and_its_near_miss_none() {
    let base = standard();
    for (hazard, expected, script, settings) in SCRIPTS {
        let [raising, near_miss] = [0, 1].map(|side| {
            scripted(&base, &choose(script, side), &choose(settings, side)).check_build()
        });
        assert_eq!(rules(&raising), *expected, "{hazard}: {raising:#?}");
        assert_eq!(rules(&near_miss), "", "near miss of {hazard}: {near_miss:#?}");
        let severity =
            if hazard.starts_with(['C', 'M']) { Severity::Error } else { Severity::Warning };
        assert_eq!(raising[0].severity, severity, "{hazard}");
        assert!(raising[0].location.to_string().starts_with("effects/"), "{hazard}");
    }
}

#[test]
fn s13_a_flow_speed_that_wraps() {
    let with = |speed| rules(&scripted(&standard(), "flow_obj 96 62 0", speed).check_build());
    assert_eq!([with("speed=21846"), with("speed=21845")], ["speed-wraps too-fast", "too-fast"]);
}

#[test]
fn m12_the_closing_sample() {
    let count = standard().slot_count(&ArchiveName::SAMPLES);
    let playing = |sample: usize| raised(&[(IMPACT, format!("sample {sample} 4096 0 127").into())]);
    assert_eq!([playing(count), playing(count + 1)], ["closing-sample", "missing-sample"]);
}

#[test]
fn c8_a_sprite_too_large_for_its_cache() {
    let sprite = |side: u8| Sprite {
        width: side,
        height: side,
        hot: [0; 2],
        pixels: vec![1; usize::from(side).pow(2)],
    };
    let with = |side| raised(&[("raw/spriraw.hqr/000.bin", sprite(side).to_bytes().unwrap())]);
    assert_eq!([with(224), with(223)], ["entry-too-large", ""]);
}

fn with_body(points: usize, lines: usize, size: usize) -> String {
    let body = Body {
        points: vec![Vertex::default(); points],
        lines: vec![Line::default(); lines],
        ..Body::default()
    };
    let mut bytes = body.to_bytes().unwrap();
    bytes.resize(bytes.len().max(size), 0);
    raised(&[("raw/objfix.hqr/062.bin", bytes)])
}

#[test]
fn c10_c11_m10_bodies_past_the_engines_limits() {
    assert_eq!(with_body(550, 550, 50_000), "");
    assert_eq!(with_body(551, 1, 0), "too-many-points");
    assert_eq!(with_body(2, 551, 0), "too-many-parts");
    assert_eq!(with_body(2, 1, 50_001), "small-cache");
    assert_eq!(with_body(2, 1, 300_001), "entry-too-large");
}

#[test]
fn m6_sparks_need_shape_1() {
    let shape = || b"colour=1\npoints=[]\nlines=[]".to_vec();
    let sources = [
        ("effects/impacts/000.imp", b"throw_obj 0 500 0 50 30 0 0".to_vec()),
        ("effects/shapes/000.toml", shape()),
        ("effects/shapes/001.toml", shape()),
    ];
    let with = |sources| rules(&project(&Game::default(), sources).check());
    assert_eq!([with(&sources[..2]), with(&sources)], ["missing-shape", ""]);
}

#[test]
fn m7_a_line_past_the_points() {
    let to = |point| {
        raised(&[(
            "effects/shapes/011.toml",
            format!("colour=1\npoints=[[0,0],[1,1]]\nlines=[[0,{point}]]").into(),
        )])
    };
    assert_eq!([to(2), to(1)], ["missing-point", ""]);
}

#[test]
fn m8_a_sprite_past_the_boxes() {
    let base = standard();
    let boxes = base.read(&EntryId::RAW_SPRITE_BOXES).unwrap().unwrap();
    let sprite = base.read(&ArchiveName::SPRIRAW.entry(0)).unwrap().unwrap();
    let next = boxes.len() / 16;
    let with = |extra: usize| {
        raised(&[
            (&format!("raw/spriraw.hqr/{next}.bin"), sprite.to_vec()),
            ("raw/ress.hqr/008.bin", [&boxes[..], &vec![0; extra]].concat()),
            (IMPACT, format!("throw {next} 500 0 50 30 0").into()),
        ])
    };
    assert_eq!([with(15), with(16)], ["missing-sprite-box", ""]);
}

#[test]
fn m11_colour_tables_too_large_or_cut() {
    let tables = standard().read(&EntryId::INTERIOR_COLOURS).unwrap().unwrap();
    let sized = |size| {
        raised(&[("raw/ress.hqr/042.bin", tables.iter().copied().chain([0]).take(size).collect())])
    };
    assert_eq!(
        [sized(131_885), sized(131_884), sized(99)],
        ["entry-too-large", "", "malformed-entry"]
    );
}

#[test]
fn s20_the_engines_own_numbers() {
    let flows = standard().read(&EntryId::FLOWS).unwrap().unwrap();
    let original =
        lba2_lang::flow::decompile(&flows[..Flow::SIZE], &Default::default()).into_bytes();
    let edited = ("effects/flows/000.toml", SOUND_FLOW.into());
    assert_eq!(raised(&[edited.clone(), (FLOW, original)]), "engine-slot");
    assert_eq!(raised(&[edited]), "");
    assert_eq!(
        raised(&[("lba2kit.toml", b"format = 1\nremove = ['shape 1']".into())]),
        "engine-slot"
    );
    let alone = |path| rules(&project(&Game::default(), &[(path, Vec::new())]).check());
    assert_eq!(
        [alone("effects/impacts/001.imp"), alone("effects/impacts/000.imp")],
        ["engine-slot", ""]
    );
}

/// The rules raised by a case that fires `(tick, impact, z)` before a camera whose eye is at z = 0.
fn fired(content: &Content, firings: &[(u32, i32, i32)]) -> String {
    let firing = |(tick, impact, z): &(u32, i32, i32)| {
        format!(r#"{{"at_tick":{tick},"impact":{impact},"x":0,"y":0,"z":{z}}}"#)
    };
    let case = format!(
        r#"{{"game":".","rng_seed":1,"tick_ms":20,"ticks":999,"rounding":"nearest","floor":0,
        "camera":{{"type":"perspective","target":[0,0,-5000],"alpha":0,"beta":0,"distance":5000}},
        "light":{{"alpha":0,"beta":0}},"background":0,"frames":[],"impacts":[{}]}}"#,
        firings.iter().map(firing).collect::<Vec<_>>().join(",")
    );
    rules(&content.check_case("case.json", &Case::parse(&case).unwrap()))
}

#[test]
fn c4_c5_s11_s17_what_a_case_fires() {
    let content = scripted(&standard(), "sample 0 4096 0 127 f 96 f 96 f 96 f 96 f 96 f 96", "");
    assert_eq!(fired(&content, &[(0, 42, -46_340), (900, 42, 0)]), "");
    assert_eq!(fired(&content, &[(0, 43, 0)]), "missing-impact");
    assert_eq!(fired(&content, &[(0, 500, 0)]), "missing-impact");
    assert_eq!(fired(&content, &[(0, 42, 0), (1, 42, 0)]), "full-pool");
    assert_eq!(fired(&content, &[(0, 42, -46_341)]), "distant-sound");
}

#[test]
fn a_fault_of_the_base_is_kept_but_a_new_one_is_not() {
    let faulty =
        lba2_lang::impact::compile("throw_pof 0 500 0 50 30 0", &Default::default()).unwrap();
    let table = offset_table::write(&[faulty, vec![0]]).unwrap();
    let base = project(&standard(), &[("raw/ress.hqr/047.bin", table)]).game().clone();
    let worst = |path| {
        project(&base, &[(path, b"flow 65\nthrow_pof 0 900 0 50 30 0".into())]).check_build()[0]
            .severity
    };
    assert_eq!(worst("effects/impacts/000.imp"), Severity::Warning);
    assert_eq!(worst("effects/impacts/001.imp"), Severity::Error);
    assert_eq!(project(&base, &[]).check_build()[0].rule, "zero-scale");
}

#[test]
fn a_rule_is_allowed_at_one_place_or_everywhere() {
    let count = |script: &str, allow: &str| {
        let manifest = format!("format = 1\nallow = [{allow}]").into();
        project(&standard(), &[(IMPACT, script.into()), ("lba2kit.toml", manifest)])
            .check_build()
            .len()
    };
    let loud = "sample 0 4096 0 200";
    assert_eq!(count(&format!("{loud}\n{loud}"), ""), 2);
    assert_eq!(count(&format!("{loud} ; allow(loud-sample)\n{loud}"), ""), 1);
    assert_eq!(
        count(&format!("# allow(too-fast, Loud-Sample): on purpose\r\n{loud}\r\n{loud}"), ""),
        1
    );
    assert_eq!(count(&format!("{loud}\n{loud}\n; allow-file(loud-sample)"), ""), 0);
    assert_eq!(count(&format!("{loud}\n{loud}\n; ALLOW-FILE(Loud-Sample)"), ""), 0);
    assert_eq!(count(loud, "'loud-sample'"), 0);
    assert_eq!(count(loud, "'loud-sample in impact 42'"), 0);
    assert_eq!(count(loud, "'loud-sample in impact 41'"), 1);
    assert_eq!(count("", "'loud-smaple'"), 1);
}

#[test]
fn unused_things_are_notes_only_when_nothing_else_could_use_them() {
    let findings = Content::from(standard()).check();
    let notes: Vec<_> =
        findings.iter().filter(|f| f.severity == Severity::Note).map(|f| &*f.message).collect();
    assert_eq!(notes, ["nothing uses shape 2", "nothing uses shape 6"]);
}

#[test]
fn no_run_passes_its_budget() {
    let content = Content::from(standard());
    let (assets, place) = (Assets::new(content.entries()), Vec3::new(16_000, 2048, 16_000));
    for budget in content.budgets() {
        let mut longest = 0;
        for seed in 1..5 {
            let mut setup = Setup::new(Camera::Isometric { target: place });
            (setup.seed, setup.floor) = (seed, 1024);
            let mut run = Simulation::new(&setup);
            run.tick(&assets, &[Firing::new(ImpactId(budget.impact as i16), place)]).unwrap();
            assert_eq!((run.clouds().count(), run.extras().count()), (budget.flows, budget.extras));
            while run.clouds().count() + run.extras().count() > 0 {
                run.tick(&assets, &[]).unwrap();
            }
            longest = longest.max(run.now().0 as u32);
        }
        let bound = budget.duration_ms.unwrap();
        assert!((longest..=3 * longest + 200).contains(&bound), "{budget:?} ran for {longest}");
    }
    let endless = scripted(&standard(), "flow 96", "speed=0 weight=0");
    assert_eq!(endless.budgets()[42].duration_ms, None);
}
