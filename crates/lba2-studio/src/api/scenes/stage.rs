//! The thread that plays. The page holds the case, so all that is kept here can be made again.

use std::collections::BTreeSet;
use std::sync::{Arc, mpsc};
use std::{panic, thread};

use lba2_content::replay::{Drag, Line, Passage, Replay};
use lba2_content::{Content, NoRoute};
use lba2_formats::Colour;
use lba2_lang::scene::Placed;
use lba2_render::{Frame, SceneRenderer};
use lba2_sim::{ActorId, SceneCase};
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::sync::oneshot;

use super::Id;
use super::overlay::{Layers, Sheet};
use crate::api::picture::Picture;
use crate::refusal::{Refusal, Reply};

/// Half an hour of play, all of which is played again after an edit.
const MOST_TICKS: u32 = 90_000;

/// A tick that the page wants to see.
#[derive(Deserialize)]
pub(super) struct Wish {
    case: SceneCase,
    tick: u64,
    /// When it is playing and not winding: the tick after which breakpoints and sounds count.
    since: Option<u64>,
    breakpoints: BTreeSet<Line>,
    layers: Layers,
    picked: Option<Id>,
    drag: Option<Drag>,
    /// A pixel of the floor to find a route to.
    click: Option<[f64; 2]>,
}

struct Job {
    content: Arc<Content>,
    wish: Wish,
    reply: oneshot::Sender<Reply<Picture>>,
}

#[derive(Clone)]
pub(super) struct Stage(mpsc::Sender<Job>);

impl Stage {
    pub(super) fn open() -> Self {
        let (sender, jobs) = mpsc::channel();
        // As on every other route, a panic costs one request.
        thread::spawn(move || while panic::catch_unwind(|| serve(&jobs)).is_err() {});
        Self(sender)
    }

    pub(super) async fn show(&self, content: Arc<Content>, wish: Wish) -> Reply<Picture> {
        if wish.case.ticks > MOST_TICKS {
            return Err(Refusal::unfit(
                "a play has at most 90,000 ticks: rewind it, or start afresh",
            ));
        }
        let (reply, picture) = oneshot::channel();
        _ = self.0.send(Job { content, wish, reply });
        picture.await?
    }
}

fn serve(jobs: &mpsc::Receiver<Job>) {
    let mut jobs = jobs.iter().peekable();
    while let Some(content) = jobs.peek().map(|job| job.content.clone()) {
        let mut kept = None;
        while let Some(job) = jobs.next_if(|job| Arc::ptr_eq(&job.content, &content)) {
            _ = job.reply.send(perform(&content, &mut kept, &job.wish));
        }
    }
}

fn perform<'a>(
    content: &'a Content,
    kept: &mut Option<(Replay<'a>, SceneRenderer)>,
    wish: &Wish,
) -> Reply<Picture> {
    let (replay, renderer) = match kept {
        Some(kept) => kept,
        None => {
            kept.insert((Replay::new(content, &wish.case)?, SceneRenderer::new(content.entries())?))
        }
    };
    replay.follow(&wish.case)?;
    replay.seek(wish.since.unwrap_or(wish.tick).min(wish.tick));
    let passage = replay.run(wish.tick, &wish.breakpoints);
    let mut frame = Frame::new(replay.world().view().screen(), Colour(0));
    let undrawn = renderer.draw(&mut frame, replay.world(), replay.assets()).err();
    let mut about = describe(replay, wish, passage);
    about["walk"] = match wish.click.map(|pixel| replay.walk_to(pixel)) {
        Some(Some(Ok(route))) => json!({ "holds": route.holds(), "until": route.end.ticks() }),
        Some(Some(Err(NoRoute { message, .. }))) => {
            json!({ "failure": format!("No way: {message}.") })
        }
        Some(None) => json!({ "failure": "There is no floor there." }),
        None => Value::Null,
    };
    about["undrawn"] = json!(undrawn.map(|error| error.to_string()));
    Ok(Picture::new(frame.pixels(), frame.screen().width() as usize, renderer.palette(), about))
}

fn describe(replay: &mut Replay<'_>, wish: &Wish, Passage { stop, sounds, .. }: Passage) -> Value {
    let picked = stop.as_ref().map(|(_, place)| Placed::Actor(place.actor.0.into()));
    let picked = picked.or(wish.picked.map(Placed::from));
    let state = match picked {
        Some(Placed::Actor(number)) => {
            number.try_into().ok().and_then(|it| replay.actor(ActorId(it)))
        }
        _ => None,
    };
    let (plan, variables) = (replay.plan(), replay.variables());
    let (world, story) = (replay.world(), replay.story());
    let sheet = Sheet::new(world, &plan, picked, wish.drag);
    let things = plan.landmarks.iter().map(|it| (Id::from(it.thing), &it.name));
    json!({
        "tick": world.ticks(),
        "scene": world.scene().0,
        "path": plan.path,
        "mode": world.hero_mode().name(),
        "hero": world.actors().first().map(|hero| hero.position().to_array()),
        "ending": world.ending(),
        "log": Vec::from_iter(story.log.iter().map(|entry| &**entry)),
        "speeches": story.speeches,
        "answered": story.answered,
        "question": story.question,
        "failure": story.failure,
        "stop": stop.map(|(line, _)| line),
        "sounds": Vec::from_iter(sounds.iter().map(|sample| sample.0)),
        "things": Vec::from_iter(things),
        "variables": variables,
        "picked": sheet.picked(),
        "state": state,
        "shapes": sheet.shapes(wish.layers),
    })
}
