//! Winding a play both ways gives what playing it straight through does.

use std::fs;

use lba2_content::replay::{Line, Replay};
use lba2_content::{Content, Playthrough};
use lba2_sim::{Name, SceneCase};

use crate::fixture::{project, vector_game};

const PATH: &str = "scenes/000.scene";
const SCENE: &str = "hero { position 20480, 512, 21504 }
actor penguin { entity 14 }
actor clock {
  flags invisible; entity 14
  life {
    behaviour start { set_track tick; set_behaviour watch }
    behaviour watch {
      if_once label == 1 {
        add_choice 22; add_choice 20; ask 11
      }
    }
  }
  track {
    label 0 tick:
      wait_seconds 1
      wait_seconds 100
    label 1:
  }
}";

fn content() -> Content {
    let folder = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../vectors/game")).unwrap();
    let names: Vec<_> = folder.map(|it| it.unwrap().file_name().into_string().unwrap()).collect();
    let archives = names.iter().map(|it| &**it).filter(|it| it.to_lowercase().ends_with(".hqr"));
    project(&vector_game("game", &Vec::from_iter(archives)), &[(PATH, SCENE.into())])
}

fn case(ticks: u32, holds: &[&str]) -> SceneCase {
    let mut case = SceneCase::new(Name::Number(0), ticks);
    case.inputs = holds.iter().map(|hold| hold.parse().unwrap()).collect();
    case
}

#[test]
fn any_tick_of_any_case_is_as_if_played_from_the_start() {
    let content = content();
    let (long, turning) = (case(4000, &["up:5-90"]), case(200, &["up:5-90", "left:50-70"]));
    let mut replay = Replay::new(&content, &long).unwrap();
    for (case, tick) in [(&long, 4000), (&long, 77), (&turning, 77), (&turning, 0), (&long, 120)] {
        replay.follow(case).unwrap();
        replay.seek(tick);
        let mut straight = Playthrough::new(&content, case, None).unwrap();
        (0..tick).for_each(|_| assert!(straight.step().unwrap()));
        let [ours, theirs] =
            [replay.world(), straight.world()].map(|it| it.trace(None).to_string());
        assert_eq!(ours, theirs, "tick {tick}");
    }
}

#[test]
fn a_step_that_waits_stops_play_once_and_a_question_until_it_is_answered() {
    let (content, mut case) = (content(), case(6000, &[]));
    let mut replay = Replay::new(&content, &case).unwrap();
    let line = Line { path: PATH.into(), line: 16 };
    let breakpoints = [line.clone()].into();
    assert_eq!(replay.run(6000, &breakpoints).stop.unwrap().0, line);
    assert_eq!(replay.world().ticks(), 52);

    assert_eq!(replay.run(6000, &breakpoints).stop, None);
    assert_eq!(replay.story().question.as_ref().unwrap().choices[0], (22, "Yes.".into()));
    case.answers.push(Name::Number(20));
    replay.follow(&case).unwrap();
    replay.seek(6000);
    assert_eq!((replay.world().ticks(), replay.story().answered), (6000, 1));
}
