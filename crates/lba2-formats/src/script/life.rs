//! The table of Life statements.

use super::opcode::opcodes;

opcodes! {
    /// Last byte of the script. Ends the tick and switches this actor's Life off.
    0 END "end" "LM_END" ();
    /// Nothing.
    1 NOP "nop" "LM_NOP" ();
    /// A fired if_edge. Always jumps; turns back into `if_edge` when the test fails.
    2 IF_EDGE_HELD "if_edge_held" "LM_SNIF" (test U8 Condition, compare U8 Comparison, value U8 Compared, target I16 Jump) patch 0 1;
    /// Jumps.
    3 GOTO "goto" "LM_OFFSET" (target I16 Jump);
    /// A fired if_once. Evaluates the test, side effects included, and always jumps.
    4 IF_ONCE_SPENT "if_once_spent" "LM_NEVERIF" (test U8 Condition, compare U8 Comparison, value U8 Compared, target I16 Jump) patch 0 1;
    /// Unassigned; the engine skips the byte.
    5 UNASSIGNED_5 "unassigned_5" "" ();
    /// Unassigned; the engine skips the byte.
    6 UNASSIGNED_6 "unassigned_6" "" ();
    /// Unassigned; the engine skips the byte.
    7 UNASSIGNED_7 "unassigned_7" "" ();
    /// Unassigned; the engine skips the byte.
    8 UNASSIGNED_8 "unassigned_8" "" ();
    /// Unassigned; the engine skips the byte.
    9 UNASSIGNED_9 "unassigned_9" "" ();
    /// Switches to palette 0 to 3; other values are ignored.
    10 SET_PALETTE "set_palette" "LM_PALETTE" (palette U8 Number);
    /// Ends the tick.
    11 RETURN "return" "LM_RETURN" ();
    /// Jumps when the test fails.
    12 IF "if" "LM_IF" (test U8 Condition, compare U8 Comparison, value U8 Compared, target I16 Jump);
    /// Jumps when the test fails; on success rewrites itself to `if_edge_held` and continues.
    13 IF_EDGE "if_edge" "LM_SWIF" (test U8 Condition, compare U8 Comparison, value U8 Compared, target I16 Jump) patch 0 1;
    /// Jumps when the test fails; on success rewrites itself to `if_once_spent` and continues.
    14 IF_ONCE "if_once" "LM_ONEIF" (test U8 Condition, compare U8 Comparison, value U8 Compared, target I16 Jump) patch 0 1;
    /// Jumps.
    15 ELSE "else" "LM_ELSE" (target I16 Jump);
    /// Nothing.
    16 END_IF "end_if" "LM_ENDIF" ();
    /// Changes body.
    17 SET_BODY "set_body" "LM_BODY" (body U8 Body);
    /// Changes a living actor's body.
    18 SET_BODY_OF "set_body_of" "LM_BODY_OBJ" (object U8 Actor, body U8 Body);
    /// Asks for a repeating animation.
    19 SET_ANIM "set_anim" "LM_ANIM" (anim U16 Animation);
    /// The same for a living actor.
    20 SET_ANIM_OF "set_anim_of" "LM_ANIM_OBJ" (object U8 Actor, anim U16 Animation);
    /// Enables or disables the camera zones with that number and re-arms them.
    21 SET_CAMERA_ZONE "set_camera_zone" "LM_SET_CAMERA" (zone U8 Zone(Camera), on U8 Flag);
    /// Recentres the camera, turned by that many quarters.
    22 CENTER_CAMERA "center_camera" "LM_CAMERA_CENTER" (quarter_turns U8 Number);
    /// Resets the scratch of the current Track instruction, then starts the Track at the offset.
    23 SET_TRACK "set_track" "LM_SET_TRACK" (target I16 OwnTrack);
    /// The same for a living actor.
    24 SET_TRACK_OF "set_track_of" "LM_SET_TRACK_OBJ" (object U8 Actor, target I16 ActorTrack);
    /// Shows a dialogue.
    25 SAY "say" "LM_MESSAGE" (text I16 Text);
    /// 0 cannot fall, 1 can, 2 cannot and a fall under way stops.
    26 SET_CAN_FALL "set_can_fall" "LM_FALLABLE" (mode U8 Number);
    /// Changes movement mode.
    27 SET_MOVE "set_move" "LM_SET_DIR" (mode U8 MoveType, argument U8 MoveArgument);
    /// The same for a living actor. For a dead one the optional byte is NOT skipped and runs as an opcode.
    28 SET_MOVE_OF "set_move_of" "LM_SET_DIR_OBJ" (object U8 Actor, mode U8 MoveType, argument U8 MoveArgument);
    /// Makes the camera follow the actor.
    29 CAMERA_FOLLOW "camera_follow" "LM_CAM_FOLLOW" (object U8 Actor);
    /// Changes the hero's mode (normal, sporty and so on).
    30 SET_HERO_MODE "set_hero_mode" "LM_COMPORTEMENT_HERO" (mode U8 HeroMode);
    /// Assigns.
    31 SET_SCENE_VAR "set_scene_var" "LM_SET_VAR_CUBE" (var U8 SceneVar, value U8 Number);
    /// Skips its operand.
    32 BEHAVIOUR_HEADER "behaviour_header" "LM_COMPORTEMENT" (number U8 Number);
    /// Sets where the next tick starts. The current tick carries on.
    33 SET_BEHAVIOUR "set_behaviour" "LM_SET_COMPORTEMENT" (target I16 OwnLife);
    /// The same for a living actor.
    34 SET_BEHAVIOUR_OF "set_behaviour_of" "LM_SET_COMPORTEMENT_OBJ" (object U8 Actor, target I16 ActorLife);
    /// Ends the tick.
    35 END_BEHAVIOUR "end_behaviour" "LM_END_COMPORTEMENT" ();
    /// Assigns. Writing the money variable also sets the currency not in use on this planet.
    36 SET_GAME_VAR "set_game_var" "LM_SET_VAR_GAME" (var U8 Asset(GameVar), value I16 Number);
    /// Removes the actor. The tick carries on, even for its own number.
    37 KILL "kill" "LM_KILL_OBJ" (object U8 Actor);
    /// Removes this actor and ends the tick.
    38 DIE "die" "LM_SUICIDE" ();
    /// Takes one key if the hero has any.
    39 USE_KEY "use_key" "LM_USE_ONE_LITTLE_KEY" ();
    /// Takes local currency from the hero, down to 0.
    40 TAKE_MONEY "take_money" "LM_GIVE_GOLD_PIECES" (amount I16 Number);
    /// Ends the tick and switches this actor's Life off.
    41 STOP_LIFE "stop_life" "LM_END_LIFE" ();
    /// Stops the Track and remembers the offset of its last label.
    42 PAUSE_TRACK "pause_track" "LM_STOP_L_TRACK" ();
    /// Restarts the Track at the remembered label.
    43 RESUME_TRACK "resume_track" "LM_RESTORE_L_TRACK" ();
    /// Shows a dialogue spoken by a living actor.
    44 SAY_AS "say_as" "LM_MESSAGE_OBJ" (object U8 Actor, text I16 Text);
    /// Adds 1 to game variable 253.
    45 NEXT_CHAPTER "next_chapter" "LM_INC_CHAPTER" ();
    /// Plays the found-item scene. Does not set the item's variable.
    46 SHOW_FOUND_ITEM "show_found_item" "LM_FOUND_OBJECT" (item U8 Item);
    /// Puts a door at that distance from its rest position, towards -X.
    47 PLACE_DOOR_LEFT "place_door_left" "LM_SET_DOOR_LEFT" (distance I16 Number);
    /// The same towards +X.
    48 PLACE_DOOR_RIGHT "place_door_right" "LM_SET_DOOR_RIGHT" (distance I16 Number);
    /// The same towards -Z.
    49 PLACE_DOOR_UP "place_door_up" "LM_SET_DOOR_UP" (distance I16 Number);
    /// The same towards +Z.
    50 PLACE_DOOR_DOWN "place_door_down" "LM_SET_DOOR_DOWN" (distance I16 Number);
    /// Drops this actor's bonus; 0 also marks it as having nothing more to give.
    51 DROP_BONUS "drop_bonus" "LM_GIVE_BONUS" (again U8 Flag);
    /// Asks for a scene change. The tick carries on.
    52 CHANGE_SCENE "change_scene" "LM_CHANGE_CUBE" (scene U8 Asset(Scene));
    /// Sets actor flag bit 0.
    53 SET_OBJECT_COLLISION "set_object_collision" "LM_OBJ_COL" (on U8 Flag);
    /// 0 none, 1 full, 2 low.
    54 SET_SCENERY_COLLISION "set_scenery_collision" "LM_BRICK_COL" (mode U8 Number);
    /// Jumps when the test succeeds.
    55 OR_IF "or_if" "LM_OR_IF" (test U8 Condition, compare U8 Comparison, value U8 Compared, target I16 Jump);
    /// Sets actor flag bit 9.
    56 SET_INVISIBLE "set_invisible" "LM_INVISIBLE" (on U8 Flag);
    /// Shows or hides a living actor's shadow.
    57 SET_SHADOW_OF "set_shadow_of" "LM_SHADOW_OBJ" (object U8 Actor, on U8 Flag);
    /// Moves to the point at once.
    58 TELEPORT "teleport" "LM_POS_POINT" (point U8 Point);
    /// Sets the level and fills magic to 20 per level.
    59 SET_MAGIC_LEVEL "set_magic_level" "LM_SET_MAGIC_LEVEL" (level U8 Number);
    /// Subtracts, down to 0.
    60 SUB_MAGIC "sub_magic" "LM_SUB_MAGIC_POINT" (amount U8 Number);
    /// Sets life points; revives a dead actor.
    61 SET_LIFE_OF "set_life_of" "LM_SET_LIFE_POINT_OBJ" (object U8 Actor, value U8 Number);
    /// Subtracts, down to 0.
    62 SUB_LIFE_OF "sub_life_of" "LM_SUB_LIFE_POINT_OBJ" (object U8 Actor, amount U8 Number);
    /// Hits a living actor.
    63 HIT "hit" "LM_HIT_OBJ" (object U8 Actor, force U8 Number);
    /// Plays a video.
    64 PLAY_VIDEO "play_video" "LM_PLAY_ACF" (name U8 Video);
    /// Flashes lightning for that many tenths of a second.
    65 LIGHTNING "lightning" "LM_ECLAIR" (tenths U8 Number);
    /// Adds a clover box, up to 10.
    66 ADD_CLOVER_BOX "add_clover_box" "LM_INC_CLOVER_BOX" ();
    /// Marks the item as used; 40 and above are ignored.
    67 MARK_ITEM_USED "mark_item_used" "LM_SET_USED_INVENTORY" (item U8 Item);
    /// Queues an answer. The queue holds 10 and is not checked.
    68 ADD_CHOICE "add_choice" "LM_ADD_CHOICE" (text I16 Text);
    /// Asks with the queued answers. In the attract demo the operand is NOT skipped and runs as opcodes.
    69 ASK "ask" "LM_ASK_CHOICE" (text I16 Text);
    /// Makes this actor the buggy: 0 restore only, 1 also place it the first time, 2 always place it here.
    70 INIT_BUGGY "init_buggy" "LM_INIT_BUGGY" (mode U8 Number);
    /// Adds a picture to the slate (5 at most) if the hero owns it.
    71 ADD_SLATE_PICTURE "add_slate_picture" "LM_MEMO_ARDOISE" (picture U8 Number);
    /// Turns a holomap arrow on.
    72 SET_HOLOMAP_MARK "set_holomap_mark" "LM_SET_HOLO_POS" (place U8 Number);
    /// Turns a holomap arrow off.
    73 CLEAR_HOLOMAP_MARK "clear_holomap_mark" "LM_CLR_HOLO_POS" (place U8 Number);
    /// Skips its operand.
    74 ADD_FUEL "add_fuel" "LM_ADD_FUEL" (amount U8 Number);
    /// Skips its operand.
    75 SUB_FUEL "sub_fuel" "LM_SUB_FUEL" (amount U8 Number);
    /// Applies or removes the zone's grid fragment.
    76 SET_FRAGMENT_ZONE "set_fragment_zone" "LM_SET_GRM" (zone U8 Zone(Fragment), on U8 Flag);
    /// Enables or disables the type 0 zones whose info4 (not number) is id.
    77 SET_EXIT_ZONE "set_exit_zone" "LM_SET_CHANGE_CUBE" (id U8 Zone(Exit), on U8 Flag);
    /// Shows a dialogue in Zoe's colour.
    78 SAY_AS_ZOE "say_as_zoe" "LM_MESSAGE_ZOE" (text I16 Text);
    /// Fills life, magic and the horn.
    79 REFILL_HERO "refill_hero" "LM_FULL_POINT" ();
    /// Faces that way at once.
    80 SET_ANGLE "set_angle" "LM_BETA" (angle I16 Angle);
    /// Fades to a palette; 3 is black.
    81 FADE_TO_PALETTE "fade_to_palette" "LM_FADE_TO_PAL" (palette U8 Number);
    /// Acts as if the action key were pressed.
    82 PRESS_ACTION "press_action" "LM_ACTION" ();
    /// Sets the animation frame of a 3D actor.
    83 SET_FRAME "set_frame" "LM_SET_FRAME" (frame U8 Number);
    /// Changes a sprite actor's sprite.
    84 SET_SPRITE "set_sprite" "LM_SET_SPRITE" (sprite I16 Sprite);
    /// Shows a frame of an animated sprite.
    85 SET_FILM_FRAME "set_film_frame" "LM_SET_FRAME_3DS" (frame U8 Number);
    /// Runs an impact that far above a living actor.
    86 IMPACT_AT "impact_at" "LM_IMPACT_OBJ" (object U8 Actor, impact U16 Asset(Impact), height I16 Number);
    /// Runs an impact at the point.
    87 IMPACT_AT_POINT "impact_at_point" "LM_IMPACT_POINT" (point U8 Point, impact U16 Asset(Impact));
    /// Same effect as `say`.
    88 SAY_MORE "say_more" "LM_ADD_MESSAGE" (text I16 Text);
    /// Shows or hides speech bubbles.
    89 SET_SPEECH_BUBBLES "set_speech_bubbles" "LM_BULLE" (on U8 Flag);
    /// Sets actor flag bit 17.
    90 SET_NO_SHOCK "set_no_shock" "LM_NO_CHOC" (on U8 Flag);
    /// Opcode 69 spoken by a living actor. In the attract demo the operands are NOT skipped.
    91 ASK_AS "ask_as" "LM_ASK_CHOICE_OBJ" (object U8 Actor, text I16 Text);
    /// 0 off, otherwise letterbox; 2 and above let Esc during a video end it.
    92 SET_CINEMA "set_cinema" "LM_CINEMA_MODE" (mode U8 Number);
    /// Remembers the hero's mode and body.
    93 SAVE_HERO "save_hero" "LM_SAVE_HERO" ();
    /// Restores them.
    94 RESTORE_HERO "restore_hero" "LM_RESTORE_HERO" ();
    /// Sets the animation at once.
    95 FORCE_ANIM "force_anim" "LM_ANIM_SET" (anim U16 Animation);
    /// Rains for that many tenths of a second.
    96 RAIN "rain" "LM_PLUIE" (tenths U8 Number);
    /// Kills the hero, removes the clovers, ends the tick.
    97 GAME_OVER "game_over" "LM_GAME_OVER" ();
    /// Ends the game with the credits; ends the tick.
    98 THE_END "the_end" "LM_THE_END" ();
    /// Writes info1 of the conveyor zones with that number.
    99 SET_CONVEYOR_ZONE "set_conveyor_zone" "LM_ESCALATOR" (zone U8 Zone(Conveyor), on U8 Flag);
    /// Plays music and cancels the scene's own.
    100 PLAY_MUSIC "play_music" "LM_PLAY_MUSIC" (music U8 Music);
    /// Stores the current Track label number, 0 if none.
    101 STORE_LABEL "store_label" "LM_TRACK_TO_VAR_GAME" (var U8 Asset(GameVar));
    /// Starts the Track at the first label with the stored number, else at label 0, else stops it.
    102 SET_TRACK_FROM_VAR "set_track_from_var" "LM_VAR_GAME_TO_TRACK" (var U8 Asset(GameVar));
    /// Turns animated textures on or off.
    103 SET_TEXTURE_ANIMATION "set_texture_animation" "LM_ANIM_TEXTURE" (on U8 Flag);
    /// Same effect as `say_as`.
    104 SAY_MORE_AS "say_more_as" "LM_ADD_MESSAGE_OBJ" (object U8 Actor, text I16 Text);
    /// Leaves the game without credits; ends the tick.
    105 QUIT "quit" "LM_BRUTAL_EXIT" ();
    /// Nothing; carries no text.
    106 REMARK "remark" "LM_REM" ();
    /// Writes info1 of the ladder zones with that number.
    107 SET_LADDER_ZONE "set_ladder_zone" "LM_ECHELLE" (zone U8 Zone(Ladder), on U8 Flag);
    /// Read as signed, stored in an unsigned byte.
    108 SET_ARMOUR "set_armour" "LM_SET_ARMURE" (armour I8 Number);
    /// The same for a living actor.
    109 SET_ARMOUR_OF "set_armour_of" "LM_SET_ARMURE_OBJ" (object U8 Actor, armour I8 Number);
    /// Adds, up to 255; revives a dead actor.
    110 ADD_LIFE_OF "add_life_of" "LM_ADD_LIFE_POINT_OBJ" (object U8 Actor, amount U8 Number);
    /// Chooses the item's inventory model. The item is not range-checked.
    111 SET_ITEM_STATE "set_item_state" "LM_STATE_INVENTORY" (item U8 Item, state U8 Number);
    /// Same effect as `if`.
    112 AND_IF "and_if" "LM_AND_IF" (test U8 Condition, compare U8 Comparison, value U8 Compared, target I16 Jump);
    /// Stores the value (as s16) and its type in the actor's single switch slot.
    113 SWITCH "switch" "LM_SWITCH" (test U8 Condition);
    /// Jumps when the stored value passes the test.
    114 OR_CASE "or_case" "LM_OR_CASE" (target I16 Jump, compare U8 Comparison, value U8 Switched);
    /// Jumps when the stored value fails the test.
    115 CASE "case" "LM_CASE" (target I16 Jump, compare U8 Comparison, value U8 Switched);
    /// Nothing.
    116 DEFAULT "default" "LM_DEFAULT" ();
    /// Jumps.
    117 BREAK "break" "LM_BREAK" (target I16 Jump);
    /// Nothing; the slot keeps its value.
    118 END_SWITCH "end_switch" "LM_END_SWITCH" ();
    /// Writes the damage of the zones with that number; 0 disables.
    119 SET_DAMAGE_ZONE "set_damage_zone" "LM_SET_HIT_ZONE" (zone U8 Zone(Damage), damage U8 Number);
    /// Remembers where the next tick would start.
    120 SAVE_BEHAVIOUR "save_behaviour" "LM_SAVE_COMPORTEMENT" ();
    /// Makes the next tick start there.
    121 RESTORE_BEHAVIOUR "restore_behaviour" "LM_RESTORE_COMPORTEMENT" ();
    /// Plays once at the actor.
    122 PLAY_SAMPLE "play_sample" "LM_SAMPLE" (sample I16 Asset(Sample));
    /// Plays once at a random pitch.
    123 PLAY_SAMPLE_RANDOM "play_sample_random" "LM_SAMPLE_RND" (sample I16 Asset(Sample));
    /// Makes it the actor's looping sound.
    124 LOOP_SAMPLE "loop_sample" "LM_SAMPLE_ALWAYS" (sample I16 Asset(Sample));
    /// Stops it.
    125 STOP_SAMPLE "stop_sample" "LM_SAMPLE_STOP" (sample I16 Asset(Sample));
    /// Plays it count times.
    126 REPEAT_SAMPLE "repeat_sample" "LM_REPEAT_SAMPLE" (sample I16 Asset(Sample), count U8 Number);
    /// Sets actor flag bit 13.
    127 SET_BACKGROUND "set_background" "LM_BACKGROUND" (on U8 Flag);
    /// Adds, up to 32767. Money as for `set_game_var`.
    128 ADD_GAME_VAR "add_game_var" "LM_ADD_VAR_GAME" (var U8 Asset(GameVar), amount I16 Number);
    /// Subtracts, down to the engine's s16 minimum, not 0. Money as for `set_game_var`.
    129 SUB_GAME_VAR "sub_game_var" "LM_SUB_VAR_GAME" (var U8 Asset(GameVar), amount I16 Number);
    /// Adds, up to 255.
    130 ADD_SCENE_VAR "add_scene_var" "LM_ADD_VAR_CUBE" (var U8 SceneVar, amount U8 Number);
    /// Subtracts, down to 0.
    131 SUB_SCENE_VAR "sub_scene_var" "LM_SUB_VAR_CUBE" (var U8 SceneVar, amount U8 Number);
    /// Unassigned; the engine skips the byte.
    132 UNASSIGNED_132 "unassigned_132" "" ();
    /// Writes info1 of the rail zones with that number.
    133 SET_RAIL_ZONE "set_rail_zone" "LM_SET_RAIL" (zone U8 Zone(Rail), on U8 Flag);
    /// Adds half a turn at once.
    134 TURN_AROUND "turn_around" "LM_INVERSE_BETA" ();
    /// Removes the body.
    135 REMOVE_BODY "remove_body" "LM_NO_BODY" ();
    /// Gives local currency to the hero, up to 999.
    136 GIVE_MONEY "give_money" "LM_ADD_GOLD_PIECES" (amount I16 Number);
    /// Opcode 42 for a living actor.
    137 PAUSE_TRACK_OF "pause_track_of" "LM_STOP_L_TRACK_OBJ" (object U8 Actor);
    /// Opcode 43 for a living actor.
    138 RESUME_TRACK_OF "resume_track_of" "LM_RESTORE_L_TRACK_OBJ" (object U8 Actor);
    /// Opcode 120 for a living actor.
    139 SAVE_BEHAVIOUR_OF "save_behaviour_of" "LM_SAVE_COMPORTEMENT_OBJ" (object U8 Actor);
    /// Opcode 121 for a living actor.
    140 RESTORE_BEHAVIOUR_OF "restore_behaviour_of" "LM_RESTORE_COMPORTEMENT_OBJ" (object U8 Actor);
    /// Nothing.
    141 SPY "spy" "LM_SPY" ();
    /// Nothing.
    142 DEBUG "debug" "LM_DEBUG" ();
    /// Nothing.
    143 DEBUG_OF "debug_of" "LM_DEBUG_OBJ" ();
    /// Nothing.
    144 POPCORN "popcorn" "LM_POPCORN" ();
    /// Starts a particle flow at the point.
    145 FLOW_AT_POINT "flow_at_point" "LM_FLOW_POINT" (point U8 Point, flow U8 Asset(Flow));
    /// Starts a flow near a living actor; draws three random numbers.
    146 FLOW_AT "flow_at" "LM_FLOW_OBJ" (object U8 Actor, flow U8 Asset(Flow));
    /// Sets the animation used while speaking.
    147 SET_TALK_ANIM "set_talk_anim" "LM_SET_ANIM_DIAL" (anim U16 Animation);
    /// Shows a full-screen picture.
    148 SHOW_PICTURE "show_picture" "LM_PCX" (picture U8 Picture, effect U8 Number);
    /// Nothing.
    149 END_MESSAGE "end_message" "LM_END_MESSAGE" ();
    /// Skips its operand.
    150 END_MESSAGE_OF "end_message_of" "LM_END_MESSAGE_OBJ" (object U8 Actor);
    /// Sets the shared sound parameters.
    151 SET_SAMPLE_PARAMS "set_sample_params" "LM_PARM_SAMPLE" (spread I16 Number, volume U8 Number, pitch I16 Number);
    /// Sets them and plays once.
    152 PLAY_SAMPLE_WITH "play_sample_with" "LM_NEW_SAMPLE" (sample I16 Asset(Sample), spread I16 Number, volume U8 Number, pitch I16 Number);
    /// Puts the first actor, if alive, next to the second.
    153 PLACE_BESIDE "place_beside" "LM_POS_OBJ_AROUND" (moved U8 Actor, anchor U8 Actor);
    /// Shows a picture with a dialogue, if the speaker is alive.
    154 SHOW_PICTURE_SAY "show_picture_say" "LM_PCX_MESS_OBJ" (picture U8 Picture, effect U8 Number, speaker U8 Actor, text I16 Text);
}
