//! The table of conditions that Life tests.

use super::opcode::opcodes;

opcodes! {
    /// Object touched; 255 when none (no s8 equals it); -1 only when this actor is dead.
    0 COLLISION "collision" "LF_COL" () -> I8 Actor;
    /// The same for another actor.
    1 COLLISION_OF "collision_of" "LF_COL_OBJ" (object U8 Actor) -> I8 Actor;
    /// Ground distance, at most 32000; 32000 if the actor is dead or 1500 or more above or below.
    2 DISTANCE "distance" "LF_DISTANCE" (object U8 Actor) -> I16 Number;
    /// Number of the type 2 zone it stands in, -1 for none.
    3 ZONE "zone" "LF_ZONE" () -> I8 Zone(Scenario);
    /// The same for another actor.
    4 ZONE_OF "zone_of" "LF_ZONE_OBJ" (object U8 Actor) -> I8 Zone(Scenario);
    /// Current body, 0 to 255 (no s8 equals 128 and above).
    5 BODY "body" "LF_BODY" () -> I8 Body;
    /// The same for another actor.
    6 BODY_OF "body_of" "LF_BODY_OBJ" (object U8 Actor) -> I8 Body;
    /// Current animation.
    7 ANIM "anim" "LF_ANIM" () -> I16 Animation;
    /// The same for another actor.
    8 ANIM_OF "anim_of" "LF_ANIM_OBJ" (object U8 Actor) -> I16 Animation;
    /// Number of the last Track label reached, -1 before any.
    9 LABEL "label" "LF_L_TRACK" () -> U8 Label;
    /// The same for another actor.
    10 LABEL_OF "label_of" "LF_L_TRACK_OBJ" (object U8 Actor) -> U8 Label;
    /// The variable.
    11 SCENE_VAR "scene_var" "LF_VAR_CUBE" (var U8 SceneVar) -> U8 Number;
    /// As distance, but 32000 outside a 90 degree cone; the cone applies to the hero only in discreet mode.
    12 VIEW_DISTANCE "view_distance" "LF_CONE_VIEW" (object U8 Actor) -> I16 Number;
    /// Object that hit this one; 255 when none (no s8 equals it).
    13 HIT_BY "hit_by" "LF_HIT_BY" () -> I8 Actor;
    /// State of the action key.
    14 ACTION "action" "LF_ACTION" () -> I8 Number;
    /// The variable.
    15 GAME_VAR "game_var" "LF_VAR_GAME" (var U8 Asset(GameVar)) -> I16 Number;
    /// Life points.
    16 LIFE "life" "LF_LIFE_POINT" () -> I16 Number;
    /// The same for another actor.
    17 LIFE_OF "life_of" "LF_LIFE_POINT_OBJ" (object U8 Actor) -> I16 Number;
    /// Keys held.
    18 KEYS "keys" "LF_NB_LITTLE_KEYS" () -> I8 Number;
    /// Local currency held.
    19 MONEY "money" "LF_NB_GOLD_PIECES" () -> I16 Number;
    /// The hero's mode.
    20 HERO_MODE "hero_mode" "LF_COMPORTEMENT_HERO" () -> I8 HeroMode;
    /// Game variable 253.
    21 CHAPTER "chapter" "LF_CHAPTER" () -> I8 Number;
    /// Distance in space, at most 32000; 32000 if the actor is dead.
    22 DISTANCE_3D "distance_3d" "LF_DISTANCE_3D" (object U8 Actor) -> I16 Number;
    /// Magic level.
    23 MAGIC_LEVEL "magic_level" "LF_MAGIC_LEVEL" () -> I8 Number;
    /// Magic points.
    24 MAGIC "magic" "LF_MAGIC_POINT" () -> I8 Number;
    /// 1 if the item is being used, or is marked used and owned. Has side effects when 1.
    25 USING_ITEM "using_item" "LF_USE_INVENTORY" (item U8 Item) -> I8 Flag;
    /// Text of the last answer picked.
    26 CHOICE "choice" "LF_CHOICE" () -> I16 Text;
    /// Sets no value: the test sees whatever the engine's shared temporary last held.
    27 FUEL "fuel" "LF_FUEL" () -> I16 Number;
    /// Carrier, -1 for none.
    28 CARRIED_BY "carried_by" "LF_CARRY_BY" () -> I8 Actor;
    /// 1 in CD builds, the reference engine included.
    29 CDROM "cdrom" "LF_CDROM" () -> I8 Flag;
    /// info1 of the first such zone; 2 if there is none.
    30 LADDER_ZONE "ladder_zone" "LF_ECHELLE" (zone U8 Zone(Ladder)) -> I8 Flag;
    /// 0 to bound-1. A bound of 0 gives 0 and draws nothing.
    31 RANDOM "random" "LF_RND" (bound U8 Number) -> U8 Number;
    /// info1 of the first such zone; 2 if there is none.
    32 RAIL_ZONE "rail_zone" "LF_RAIL" (zone U8 Zone(Rail)) -> I8 Flag;
    /// Facing.
    33 ANGLE "angle" "LF_BETA" () -> I16 Angle;
    /// The same for another actor.
    34 ANGLE_OF "angle_of" "LF_BETA_OBJ" (object U8 Actor) -> I16 Angle;
    /// That actor's carrier.
    35 CARRIER_OF "carrier_of" "LF_CARRY_OBJ_BY" (object U8 Actor) -> I8 Actor;
    /// 0 to 2048 between this actor's facing and the direction of the other; 32000 if it is dead.
    36 ANGLE_TO "angle_to" "LF_ANGLE" (object U8 Actor) -> I16 Angle;
    /// As distance, but 32000 unless the actor is roughly in front.
    37 TALK_DISTANCE "talk_distance" "LF_DISTANCE_MESSAGE" (object U8 Actor) -> I16 Number;
    /// Condition 13 for another actor.
    38 HITTER_OF "hitter_of" "LF_HIT_OBJ_BY" (object U8 Actor) -> I8 Actor;
    /// Condition 36 with a sign, -2048 to 2047.
    39 SIGNED_ANGLE_TO "signed_angle_to" "LF_REAL_ANGLE" (object U8 Actor) -> I16 Angle;
    /// 0 game, 1 demo build, 2 attract demo.
    40 DEMO "demo" "LF_DEMO" () -> I8 Number;
    /// 1 when touching scenery; 255 when dead.
    41 SCENERY_COLLISION "scenery_collision" "LF_COL_DECORS" () -> U8 Flag;
    /// The same for another actor, but compared as s8.
    42 SCENERY_COLLISION_OF "scenery_collision_of" "LF_COL_DECORS_OBJ" (object U8 Actor) -> I8 Flag;
    /// 0 Pentium or later, 1 older.
    43 PROCESSOR "processor" "LF_PROCESSOR" () -> I8 Number;
    /// 1 if the actor was drawn.
    44 IS_DRAWN "is_drawn" "LF_OBJECT_DISPLAYED" (object U8 Actor) -> I8 Flag;
    /// Condition 36 seen from the other actor.
    45 ANGLE_FROM "angle_from" "LF_ANGLE_OBJ" (object U8 Actor) -> I16 Angle;
}
