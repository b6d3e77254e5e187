//! Numbers that mean something only within a scene, and name nothing there.

use std::cell::OnceCell;
use std::collections::BTreeSet;

use lba2_formats::entity::Entity;
use lba2_formats::scene::{Scene, Zone};
use lba2_formats::script::{self, Instruction, Language, Operand, Role, life};
use lba2_formats::vocabulary::{ActorFlags, Comparison, ZoneKind};
use lba2_formats::{Entries, text};
use lba2_lang::{Part, Spot};

use super::limits::MAX_ACTORS;
use super::listing::{Listing, Listings};
use super::references;
use super::rules;
use crate::check::At;
use crate::refs::Access;
use crate::table::Table;

const SCENE_VARS: i64 = 80;
const ITEMS: i64 = 40;
const NO_LABEL: i64 = 255;
const NO_BODY: i64 = 255;
const LANGUAGES: [&str; text::LANGUAGES] =
    ["English", "French", "German", "Spanish", "Italian", "Portuguese"];

/// What a scene's numbers can name.
struct Scope<'a> {
    scene: &'a Scene,
    zones: BTreeSet<(ZoneKind, i64)>,
    set_variables: BTreeSet<i64>,
    /// The sorted ids of the island's lines, in each language that the game has.
    lines: OnceCell<Vec<(&'static str, Vec<u16>)>>,
    /// Each actor's entity.
    entities: Vec<OnceCell<Option<Entity>>>,
}

pub(super) fn check(scene: &Scene, listings: &Listings<'_>, at: &mut At<'_, '_>) {
    let zone = |zone: &Zone| Some((zone.known_kind()?, zone.id().into()));
    let set = |it: &Instruction<'_>| {
        it.find(Role::SceneVar).filter(|_| references::access(it) == Access::Write)
    };
    let scope = Scope {
        scene,
        zones: scene.zones.iter().filter_map(zone).collect(),
        set_variables: listings
            .lives()
            .flat_map(|life| &life.instructions)
            .filter_map(set)
            .collect(),
        lines: OnceCell::new(),
        entities: vec![OnceCell::new(); scene.actors.len()],
    };
    (1..scene.actors.len()).for_each(|actor| scope.attributes(actor, at));
    for (index, zone) in scene.zones.iter().enumerate() {
        if zone.known_kind() == Some(ZoneKind::Text) {
            let spot = |key| Spot::field(key).within(Part::Zone(index));
            scope.number(Role::Text, zone.number.into(), spot("text"), at);
            if zone.info1 != 0 {
                scope.number(Role::Zone(ZoneKind::Camera), zone.info1.into(), spot("camera"), at);
            }
        }
    }
    let all_decoded = listings.lives().all(|life| life.error.is_none());
    for listing in listings.all() {
        for (index, it) in listing.instructions.iter().enumerate() {
            scope.instruction(listing, it, listing.spot(index), all_decoded, at);
        }
    }
}

impl Scope<'_> {
    fn attributes(&self, actor: usize, at: &mut At<'_, '_>) {
        let attributes = &self.scene.actors[actor].attributes;
        let spot = |key| Spot::field(key).within(Part::Actor(actor));
        if let Some(&Operand { role, .. }) = Operand::of_move(attributes.move_type.into()) {
            let key = if role == Role::Actor { "follows" } else { "circles" };
            self.number(role, attributes.info3.into(), spot(key), at);
        }
        self.of_entity(actor, Role::Body, attributes.body.into(), spot("body"), at);
        // An actor with no body is often only a script, and has no use for its animation.
        if i64::from(attributes.body) != NO_BODY {
            self.of_entity(
                actor,
                Role::Animation,
                attributes.animation.into(),
                spot("animation"),
                at,
            );
        }
    }

    fn instruction(
        &self,
        listing: &Listing<'_>,
        it: &Instruction<'_>,
        spot: Spot,
        all_decoded: bool,
        at: &mut At<'_, '_>,
    ) {
        let mut comparison = None;
        for argument in it.arguments() {
            let (role, number) = (argument.operand.role, argument.value);
            match (role, comparison) {
                (Role::Comparison, _) => comparison = Some(number),
                // A value after a comparison may be a bound, or -1 for none.
                (_, Some(how)) if number < 0 || how != Comparison::Equal as i64 => {}
                (Role::Actor, Some(_)) => {
                    let missing = number >= self.scene.actors.len() as i64;
                    at.raise_if(
                        missing,
                        rules::MISSING_ACTOR,
                        spot,
                        format_args!("there is no actor {number}"),
                    );
                }
                (Role::Label, Some(_)) => {
                    let actor = it.find(Role::Actor).map_or(listing.actor, |actor| actor as usize);
                    let switches = it.condition().is_none();
                    let missing =
                        !switches && number != NO_LABEL && self.lacks_label(actor, number);
                    let message = format_args!("the Track of actor {actor} has no label {number}");
                    at.raise_if(missing, rules::MISSING_LABEL, spot, message);
                }
                (Role::Body | Role::Animation, None) => {
                    let actor = it.find(Role::Actor).map_or(listing.actor, |actor| actor as usize);
                    self.of_entity(actor, role, number, spot, at);
                }
                (Role::SceneVar, _) if number < SCENE_VARS => at.raise_if(
                    all_decoded && !self.set_variables.contains(&number),
                    rules::NEVER_SET,
                    spot,
                    format_args!("nothing in this scene sets scene_var {number}"),
                ),
                (Role::Item, _) if it.opcode == life::MARK_ITEM_USED => {}
                _ => self.number(role, number, spot, at),
            }
        }
    }

    fn lacks_label(&self, actor: usize, number: i64) -> bool {
        self.scene.actors.get(actor).is_some_and(|actor| {
            let mut track = script::decode(Language::Track, &actor.track);
            track.all(|it| it.is_ok_and(|it| it.find(Role::Label) != Some(number)))
        })
    }

    fn number(&self, role: Role, number: i64, spot: Spot, at: &mut At<'_, '_>) {
        let outside = |count: usize| !(0..count as i64).contains(&number);
        let (rule, noun) = match role {
            Role::Actor if outside(MAX_ACTORS) => (rules::STRAY_ACTOR, "actor"),
            Role::Actor if outside(self.scene.actors.len()) => (rules::MISSING_ACTOR, "actor"),
            Role::Point if outside(self.scene.points.len()) => (rules::MISSING_POINT, "point"),
            Role::SceneVar if number >= SCENE_VARS => (rules::HIGH_SCENE_VAR, "scene_var"),
            Role::Item if number >= ITEMS => (rules::HIGH_ITEM, "item"),
            Role::Zone(kind) if !self.zones.contains(&(kind, number)) => {
                let message = format!("there is no {} zone {number}", kind.name());
                return at.raise(rules::MISSING_ZONE, spot, message);
            }
            Role::Text => return self.line(number, spot, at),
            _ => return,
        };
        at.raise(rule, spot, format_args!("there is no {noun} {number}"));
    }

    fn line(&self, id: i64, spot: Spot, at: &mut At<'_, '_>) {
        let island = usize::from(self.scene.settings.island);
        if island >= text::ISLANDS {
            return;
        }
        let bank = |(language, name)| {
            let mut ids = text::read_ids(&at.game.read(&text::ids_entry(language, island)).ok()??);
            ids.sort_unstable();
            Some((name, ids))
        };
        let banks = self.lines.get_or_init(|| (0..).zip(LANGUAGES).filter_map(bank).collect());
        let lacking =
            banks.iter().find(|(_, ids)| ids.binary_search_by_key(&id, |&id| id.into()).is_err());
        if let Some((language, _)) = lacking {
            let message = format!("island {island} has no text {id} in {language}");
            at.raise(rules::MISSING_TEXT, spot, message);
        }
    }

    fn of_entity(&self, actor: usize, role: Role, number: i64, spot: Spot, at: &mut At<'_, '_>) {
        let Some(own) = self.scene.actors.get(actor).filter(|_| actor > 0) else { return };
        let (flags, which) = (own.attributes.flags, own.attributes.entity);
        let item = || at.game.items(Table::Entities).ok()?.get(usize::try_from(which).ok()?);
        let entity =
            self.entities[actor].get_or_init(|| item().map(|it| Entity::read(it))).as_ref();
        let Some(entity) = entity.filter(|_| !flags.contains(ActorFlags::SPRITE)) else { return };
        let (rule, noun, found) = if role == Role::Body {
            (rules::MISSING_BODY, "body", number == NO_BODY || entity.has_body(number))
        } else {
            (rules::MISSING_ANIMATION, "animation", entity.has_animation(number))
        };
        at.raise_if(!found, rule, spot, format_args!("entity {which} has no {noun} {number}"));
    }
}
