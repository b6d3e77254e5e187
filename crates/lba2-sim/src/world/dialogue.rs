//! Everything that stops the game to show or ask something.
//!
//! Each is a [`Happening`] for the host to present, and is over at once: what it leaves behind is
//! what the engine leaves when the player dismisses it on its first frame.

mod found;

use std::collections::VecDeque;

use lba2_formats::TextId;
use lba2_formats::scene::Zone;
use lba2_formats::text::BoxStyle;
use lba2_formats::video::VideoNames;
use lba2_formats::vocabulary::{EngineVariable, Inputs, ZoneKind};

pub(super) use self::found::show as show_found;
use super::land::Land;
use super::overlay::{self, Badge};
use super::{ActorId, Happening, Outcome, Tint, World, appearance, camera, entering, tick};
use crate::{Assets, Error, Pixel};

const NOTE: TextId = TextId(800);
/// The first menu to open seeds its plasma from the game's own random stream.
const PLASMA_DRAWS: usize = 48;
const MOST_CHOICES: usize = 10;
/// The top of the usual box is this far above the bottom of the picture.
const BOX_HEIGHT: i32 = 138;
/// A picture takes this long to appear: the scene fades out, and it fades in.
const PICTURE_MILLIS: i32 = 400;
const FLOATS_FOR: i32 = 2000;
/// These hide the scene.
const COVERING: BoxStyle = BoxStyle::LARGE
    .union(BoxStyle::FULL_SCREEN)
    .union(BoxStyle::INVENTORY)
    .union(BoxStyle::CAPTION);

/// The question that is being put together, and the answers.
#[derive(Debug, Clone, Default)]
pub(super) struct Conversation {
    /// The first dialogue box leaves the font with a narrower space.
    pub(super) has_opened_box: bool,
    choices: Vec<TextId>,
    waiting: VecDeque<TextId>,
    has_asked: bool,
    /// The last one given.
    pub(super) answer: TextId,
}

impl Conversation {
    pub(super) fn answering(answers: &[TextId]) -> Self {
        Self { waiting: answers.iter().copied().collect(), ..Self::default() }
    }
}

impl World {
    /// Queues the answer to a question that a script will ask, as the text of the choice.
    ///
    /// With no answer waiting, the first choice is taken. One that is not offered stops the tick.
    pub fn answer(&mut self, choice: TextId) {
        self.conversation.waiting.push_back(choice);
    }
}

fn clear_words(world: &mut World) {
    world.overlays.remove(|overlay| matches!(overlay.badge, Badge::Speech(_) | Badge::Mode(_)));
}

/// A pause reads the keys for itself, so one that stays down through it counts as pressed anew.
fn forget_keys(world: &mut World) {
    world.keys.held = Inputs::empty();
}

/// An extra drawing in the middle of a tick, whose own is still to come.
fn draw(world: &mut World, assets: &Assets<'_>, afresh: bool) -> Outcome {
    let due = world.camera.redraw;
    world.camera.redraw |= afresh;
    tick::draw(world, assets)?;
    world.camera.redraw = due;
    entering::forget_arrival(world);
    Ok(())
}

/// Does something `millis` into a pause. The clock then goes back, and leaves it in the future.
pub(super) fn in_pause(
    world: &mut World,
    millis: i32,
    act: impl FnOnce(&mut World) -> Outcome,
) -> Outcome {
    world.clock.pause();
    let paused = world.clock.clone();
    world.clock.now = paused.now + millis;
    let outcome = act(world);
    world.clock = paused;
    outcome
}

pub(super) fn say(world: &mut World, assets: &Assets<'_>, actor: ActorId, text: TextId) -> Outcome {
    open_box(world, assets, actor, text)?
        .map_or(Ok(()), |covers| wait(world, assets, actor, covers))
}

/// The one item that speaks when it is used.
pub(super) fn read_note(world: &mut World, assets: &Assets<'_>) -> Outcome {
    world.clock.pause();
    overlay::show_item(world, EngineVariable::BurgomasterNote as u8);
    clear_words(world);
    world.emit(Happening::Read(NOTE));
    let style = assets.general_box_style(NOTE)?;
    style.map_or(Ok(()), |style| wait(world, assets, ActorId::HERO, style.intersects(COVERING)))
}

/// The pause while a box is open.
fn wait(world: &mut World, assets: &Assets<'_>, actor: ActorId, covers: bool) -> Outcome {
    if world.camera.redraw || !covers {
        draw(world, assets, false)?;
    }
    world.clock.pause();
    forget_keys(world);
    if covers { Ok(()) } else { gesture(world, assets, actor) }
}

/// Reports a line and, if it has a box, tells whether that hides the scene.
///
/// A line that the island lacks is reported all the same.
fn open_box(
    world: &mut World,
    assets: &Assets<'_>,
    actor: ActorId,
    text: TextId,
) -> Outcome<Option<bool>> {
    let island = world.settings.island;
    clear_words(world);
    world.emit(Happening::Said { actor, island, text });
    let style = assets.box_style(island, text)?;
    if !style.is_some_and(|style| style.contains(BoxStyle::FLOATING)) {
        world.conversation.has_opened_box |= style.is_some();
        return Ok(style.map(|style| style.intersects(COVERING)));
    }
    let ramp = world.actors[actor].colour;
    if let Some(words) =
        overlay::show(world, Badge::Speech(text), Pixel::default(), false, FLOATS_FOR)
    {
        (words.follows, words.ramp) = (Some(actor), ramp);
    }
    Ok(None)
}

/// A speaker whom the box does not hide talks for a frame, then starts its own animation again.
fn gesture(world: &mut World, assets: &Assets<'_>, id: ActorId) -> Outcome {
    let (view, actor) = (&world.camera.view, &mut world.actors[id]);
    let box_top = view.screen().height() - world.camera.bars - BOX_HEIGHT;
    let is_seen = view.locate(actor.position).is_none_or(|feet| feet.y < box_top);
    let Some(own) = actor.playback.entry.filter(|_| is_seen && !actor.is_sprite()) else {
        return Ok(());
    };
    if let Some(talk) = appearance::look_up(assets, actor.entity, actor.talk_animation)?.entry {
        actor.playback.start(talk, world.clock.now, assets)?;
        actor.playback.advance(assets.animation(talk)?, world.clock.now);
        actor.playback.start(own, world.clock.after(1), assets)?;
        actor.body = actor.next_body;
    }
    Ok(())
}

pub(super) fn read_sign(
    world: &mut World,
    assets: &Assets<'_>,
    text: TextId,
    view: Option<&Zone>,
) -> Outcome {
    if let Some(view) = view {
        camera::fix(world, view);
        draw(world, assets, true)?;
    }
    say(world, assets, ActorId::HERO, text)
}

pub(super) fn offer(world: &mut World, choice: TextId) -> Outcome {
    match &mut world.conversation.choices {
        _ if world.demo => {}
        choices if choices.len() < MOST_CHOICES => choices.push(choice),
        _ => return Err(Error::new(format_args!("a question has at most {MOST_CHOICES} choices"))),
    }
    Ok(())
}

pub(super) fn ask(world: &mut World, assets: &Assets<'_>, actor: ActorId, text: TextId) -> Outcome {
    let choices = std::mem::take(&mut world.conversation.choices);
    let first = *choices.first().ok_or_else(|| Error::new("the question has no choices"))?;
    let answer = world.conversation.waiting.pop_front().unwrap_or(first);
    if !choices.contains(&answer) {
        let offered: Vec<_> = choices.iter().map(|choice| choice.0.to_string()).collect();
        let (answer, offered) = (answer.0, offered.join(", "));
        return Err(Error::new(format_args!(
            "the answer {answer} is not among the choices: {offered}"
        )));
    }
    clear_words(world);
    if !std::mem::replace(&mut world.conversation.has_asked, true) {
        (0..PLASMA_DRAWS).for_each(|_| _ = world.random.below(2));
    }
    world.conversation.answer = answer;
    world.emit(Happening::Asked { actor, island: world.settings.island, text, choices, answer });
    world.clock.pause();
    forget_keys(world);
    draw(world, assets, true)
}

pub(super) fn show_picture(
    world: &mut World,
    assets: &Assets<'_>,
    [picture, effect]: [u8; 2],
    caption: Option<(ActorId, TextId)>,
) -> Outcome {
    world.emit(Happening::Picture { picture, effect });
    forget_keys(world);
    in_pause(world, PICTURE_MILLIS, |world| match caption {
        Some((actor, text)) if open_box(world, assets, actor, text)? == Some(false) => {
            gesture(world, assets, actor)
        }
        _ => Ok(()),
    })?;
    draw(world, assets, true)?;
    world.clock.fades_in = true;
    Ok(())
}

/// A name that the game does not list plays nothing.
pub(super) fn play_video(world: &mut World, assets: &Assets<'_>, name: &[u8]) -> Outcome {
    if let Some(video) = assets.video_names()?.find(name) {
        forget_keys(world);
        let number = video.0 as usize;
        if let Some(seen) =
            world.progress.game_vars.get_mut(EngineVariable::VideosSeen1 as usize + number / 16)
        {
            *seen |= 1 << (number % 16);
        }
        world.emit(Happening::Video(String::from_utf8_lossy(VideoNames::stem(name)).into_owned()));
    }
    world.clock.pause();
    world.clock.fades_in = true;
    (world.effects.clouds, world.camera.redraw) = (Default::default(), true);
    reload_room(world, assets)
}

/// The fragments that are on go back in the order of their zones, which shows where they overlap.
fn reload_room(world: &mut World, assets: &Assets<'_>) -> Outcome {
    let fragments = world.zones.iter().filter(|zone| zone.known_kind() == Some(ZoneKind::Fragment));
    if fragments.clone().next().is_some() && !world.land.is_outdoors() {
        world.land = Land::load(world, assets)?;
    }
    fragments
        .filter(|zone| zone.info2 != 0)
        .try_for_each(|zone| world.land.set_fragment(zone, true, assets))
}

pub(super) fn change_palette(world: &mut World, palette: u8, fade: bool) {
    if let Some(&tint) = Tint::ALL.get(usize::from(palette)) {
        world.sight.tint = tint;
        world.emit(Happening::Palette { palette, fade });
        if fade {
            world.clock.pause();
            world.clock.fades_in |= tint == Tint::Black;
        }
    }
}
