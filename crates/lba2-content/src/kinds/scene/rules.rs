//! The rules of scenes.

use crate::check::rules;

rules! {
    "Scenes"
    MALFORMED: Error "malformed-scene",
        "A scene that is cut short, or in which a count or a script's length is past 32,767.",
        "It takes other bytes for the rest of the scene.",
        "Replace it from a good copy, or shorten the script.";
    BROKEN_SCRIPT: Error "broken-script",
        "A script that cannot be decoded, or that runs on past its last byte.",
        "It runs other bytes as instructions.",
        "Mend the raw bytes, or write the script as statements.";
    STRAY_TARGET: Error "stray-target",
        "A jump, a behaviour or a Track position that is not the start of an instruction.",
        "It runs operands or other bytes as instructions.",
        "Give the target by name.";
    TOO_MANY_ACTORS: Error "too-many-actors",
        "More than 100 actors, counting the hero.",
        "It overwrites the memory after its list.",
        "Use fewer.";
    TOO_MANY_ZONES: Error "too-many-zones",
        "More than 255 zones.",
        "It never finishes loading the scene.",
        "Use fewer.";
    TOO_MANY_POINTS: Warning "too-many-scene-points",
        "More than 255 points.",
        "It is made for 255, and scripts name a point in one byte.",
        "Use fewer.";
    TOO_MANY_PATCHES: Error "too-many-patches",
        "More than 500 instructions that keep state: timed waits, turns, and edge and once tests.",
        "It plays the scene, but refuses to load a game saved there.",
        "Use fewer.";
    FAR_PATCH: Error "far-patch",
        "An instruction that keeps state, more than 32,767 bytes into the scene.",
        "It reads outside the scene when saving, and refuses that save.",
        "Shorten the scripts: together they have about 32 KiB.";
    PATCH_TABLE: Warning "patch-table",
        "A stored patch table that is not the one that the scripts call for.",
        "It saves and restores the wrong bytes of the scripts.",
        "Remove the explicit table from the source, so that it is derived.";
    HIGH_SCENE: Warning "high-scene",
        "A scene numbered above 254.",
        "It has no place for it on the holomap, and `change_scene` reaches only 255.",
        "Give the scene a lower number.";
    NO_PENGUIN: Warning "no-penguin",
        "A scene with no actor after the hero.",
        "It uses actor 1 for the mechanical penguin, and takes what the last scene left there.",
        "Add an actor for the penguin.";
    PENGUIN_DISPLACED: Warning "penguin-displaced",
        "Actor 1 has another entity than in the base, as after putting an actor before it.",
        "It uses actor 1 for the mechanical penguin.",
        "Keep the penguin first, and put new actors after it.";
    EMPTY_ZONE: Warning "empty-zone",
        "A zone whose `from` corner is above its `to` corner on some axis.",
        "Nothing is ever inside it.",
        "Give the low corner first.";
    MISSING_LABEL: Warning "missing-label",
        "A test for a label that the actor's Track does not have.",
        "The test never holds.",
        "Add the label, or test one that exists.";
    PENGUIN_INFO: Error "penguin-info",
        "The second info word of actor 1 is not -1 or 0 to 9.",
        "It writes outside a table of 10 on entering the scene.",
        "Keep actor 1 for the penguin, with that word at -1, and put new actors after it.";
    HIGH_SCENE_VAR: Error "high-scene-var",
        "A scene variable above 79.",
        "It reads or overwrites other memory.",
        "Use one from 0 to 79.";
    HIGH_ITEM: Error "high-item",
        "An item above 39, other than in `mark_item_used`, which ignores it.",
        "It reads or writes outside the inventory.",
        "Use one from 0 to 39.";
    TOO_MANY_CHOICES: Error "too-many-choices",
        "More than 10 `add_choice` in a row with no `ask`.",
        "It overwrites the memory after its queue.",
        "Split the question.";
    MOVE_OF_DEAD: Warning "move-of-dead",
        "`set_move_of` on another actor than the hero, with a move that takes an actor or a point.",
        "It runs that number as an instruction if the actor is dead; 0 switches this Life off.",
        "Let the actor set its own move, or allow this rule where it cannot be dead.";
    ASK_IN_DEMO: Warning "ask-in-demo",
        "`ask` or `ask_as` in scenes 193 to 221, which are the attract demo.",
        "It runs the operands as instructions during the demo.",
        "Ask in another scene.";
    GOTO_NOWHERE: Warning "goto-nowhere",
        "A Track's `goto` to -1.",
        "It runs a byte of the Track's length: a short Track stops, and a longer one restarts or strays.",
        "Write `stop`.";
    CASE_WIDTH: Warning "case-width",
        "A case that comes after a nested switch on a value of another size.",
        "It reads the case's value at the wrong size, so the case fails or the script strays.",
        "Write the inner switch with `if`.";
    ENDLESS_TRACK: Error "endless-track",
        "A Track loop with no instruction that waits.",
        "It hangs once the Track gets there.",
        "Put a wait in the loop, such as `wait_anim`.";
    UNREACHABLE: Warning "unreachable-behaviour",
        "A behaviour that no behaviour that can run leads to.",
        "It never runs it.",
        "Start it with `set_behaviour`, or remove it.";
    NEVER_SET: Warning "never-set",
        "A variable that is tested, and that neither a script nor the engine sets.",
        "It always finds 0.",
        "Set the variable, or test the one that was meant.";
    MISSING_ACTOR: Warning "missing-actor",
        "An actor that the scene lacks.",
        "It uses what an earlier scene left in that slot, and a comparison never matches.",
        "Use an actor of this scene.";
    STRAY_ACTOR: Error "stray-actor",
        "An actor numbered above 99.",
        "It reads or overwrites other memory.",
        "Use an actor of this scene.";
    MISSING_POINT: Error "missing-scene-point",
        "A point that the scene lacks.",
        "It takes other bytes for the position.",
        "Add the point, or use one that exists.";
    MISSING_ZONE: Warning "missing-zone",
        "A number that no zone of that kind has in the scene.",
        "It changes nothing, and a test never finds the zone.",
        "Add the zone, or use one that exists.";
    MISSING_SCENE: Error "missing-scene",
        "An exit or a `change_scene` to a scene with no entry.",
        "It exits when the hero goes there.",
        "Add the scene, or lead to one that exists.";
    MISSING_TEXT: Warning "missing-text",
        "A line that the island's text bank lacks in one of the game's languages.",
        "It shows nothing.",
        "Add the line, or use one that exists.";
    MISSING_ENTITY: Error "missing-entity",
        "An actor whose entity is not in the table.",
        "It takes other memory for the list of bodies and animations.",
        "Use an entity that exists.";
    MISSING_BODY: Warning "missing-actor-body",
        "A body that the actor's entity lacks. The hero's entity changes, so he is not checked.",
        "It shows body 0, or nothing.",
        "Use one of the entity's bodies.";
    MISSING_ANIMATION: Warning "missing-animation",
        "An animation that the actor's entity lacks. The hero is not checked.",
        "It plays `idle`.",
        "Use one of the entity's animations.";
    SAVES_RESTART: Note "saves-restart",
        "A scene whose checksum is not the base's, because its scripts, actors or zones changed.",
        "It keeps the variables and inventory of a game saved there, and starts the scene afresh.",
        "Nothing needs mending: resuming such a save would run the wrong instructions.";
}
