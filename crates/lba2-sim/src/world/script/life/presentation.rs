//! Commands that speak, show or set off an effect.

use lba2_formats::script::life as op;
use lba2_formats::{Angle, FlowId, ImpactId, TextId, Vec3};

use super::{Command, Run, inventory};
use crate::world::{ActorId, Outcome, dialogue, extras, overlay, rain};

const ZOE_COLOUR: u8 = 4;
const TENTH: i32 = 100;
const HERO_COLOUR: u8 = 12;
/// A flow on an actor starts somewhere in a box this wide, and half as high.
const SCATTER: i32 = 256;

#[inline(always)]
pub(super) fn execute(run: &mut Run<'_, '_>, opcode: u8) -> Outcome<Command> {
    let assets = run.assets;
    match opcode {
        op::SAY | op::SAY_MORE | op::SAY_AS | op::SAY_MORE_AS => {
            let speaker = run.subject(matches!(opcode, op::SAY_AS | op::SAY_MORE_AS))?;
            if let (Some(id), text) = (speaker, text(run)?) {
                dialogue::say(run.world, assets, id, text)?;
            }
        }
        op::SAY_AS_ZOE => {
            let text = text(run)?;
            run.world.actors.hero_mut().colour = ZOE_COLOUR;
            dialogue::say(run.world, assets, ActorId::HERO, text)?;
            run.world.actors.hero_mut().colour = HERO_COLOUR;
        }
        op::ADD_CHOICE => {
            let text = text(run)?;
            dialogue::offer(run.world, text)?;
        }
        // The demonstration asks nothing, and takes the operands for instructions.
        op::ASK | op::ASK_AS if run.world.demo => {}
        op::ASK | op::ASK_AS => {
            if let (Some(id), text) = (run.subject(opcode == op::ASK_AS)?, text(run)?) {
                dialogue::ask(run.world, assets, id, text)?;
            }
        }
        op::SHOW_FOUND_ITEM => {
            let item = inventory::item(run)?;
            dialogue::show_found(run.world, assets, item)?;
        }
        op::SHOW_PICTURE => {
            let [picture, effect] = run.cursor.bytes(run.world)?;
            dialogue::show_picture(run.world, assets, [picture, effect], None)?;
        }
        op::SHOW_PICTURE_SAY => {
            let picture = run.cursor.bytes(run.world)?;
            if let (Some(id), text) = (run.living()?, text(run)?) {
                dialogue::show_picture(run.world, assets, picture, Some((id, text)))?;
            }
        }
        op::PLAY_VIDEO => {
            let name = run.cursor.name(run.world)?;
            dialogue::play_video(run.world, assets, &name)?;
        }
        op::SET_PALETTE | op::FADE_TO_PALETTE => {
            let palette = run.u8()?;
            dialogue::change_palette(run.world, palette, opcode == op::FADE_TO_PALETTE);
        }
        op::SET_SPEECH_BUBBLES | op::SET_TEXTURE_ANIMATION | op::END_MESSAGE_OF => _ = run.u8()?,

        op::LIGHTNING => {
            let tenths = i32::from(run.u8()?);
            overlay::flash_lightning(run.world, tenths * TENTH);
        }
        op::RAIN => {
            let tenths = i32::from(run.u8()?);
            rain::start_shower(run.world, tenths * TENTH);
        }
        op::IMPACT_AT => {
            if let (Some(id), impact, height) = (run.living()?, ImpactId(run.i16()?), run.i16()?) {
                let at = run.world.actors[id].position + Vec3::new(0, height.into(), 0);
                extras::fire_impact(run.world, assets, impact, at, id)?;
            }
        }
        op::IMPACT_AT_POINT => {
            let (at, impact) = (run.point()?, ImpactId(run.i16()?));
            extras::fire_impact(run.world, assets, impact, at, run.id)?;
        }
        op::FLOW_AT_POINT => {
            let (at, flow) = (run.point()?, FlowId(run.u8()?));
            extras::start_flow(run.world, assets, flow, at, Angle(0))?;
        }
        op::FLOW_AT => {
            if let (Some(id), flow) = (run.living()?, FlowId(run.u8()?)) {
                // The reference build draws these from the last to the first.
                let [z, y, x] =
                    [SCATTER, SCATTER / 2, SCATTER].map(|size| run.world.random.below(size));
                let actor = &run.world.actors[id];
                let at = actor.position + Vec3::new(x - SCATTER / 2, y, z - SCATTER / 2);
                extras::start_flow(run.world, assets, flow, at, actor.heading)?;
            }
        }
        _ => return Ok(Command::Unknown),
    }
    Ok(Command::Done)
}

fn text(run: &mut Run<'_, '_>) -> Outcome<TextId> {
    run.i16().map(TextId)
}
