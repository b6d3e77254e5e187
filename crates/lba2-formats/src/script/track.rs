//! The table of Track statements.

use super::opcode::opcodes;

opcodes! {
    /// Last byte of the script. Stops the Track.
    0 END "end" "TM_END" ();
    /// Nothing.
    1 NOP "nop" "TM_NOP" ();
    /// Changes body.
    2 SET_BODY "set_body" "TM_BODY" (body U8 Body);
    /// Asks for a repeating animation; retries every tick until it is accepted.
    3 SET_ANIM "set_anim" "TM_ANIM" (anim U16 Animation);
    /// Turns towards the point; waits until within 500. The animation does the moving.
    4 GO_TO "go_to" "TM_GOTO_POINT" (point U8 Point);
    /// Waits for the animation to end. Always gives up the tick.
    5 WAIT_ANIM "wait_anim" "TM_WAIT_ANIM" ();
    /// Counts down; jumps while above 0, otherwise reloads and continues. Scratch starts equal to count.
    6 LOOP "loop" "TM_LOOP" (count U8 Number, left U8 Scratch(Count), target I16 Jump);
    /// Turns a 3D actor and waits. Bit 15 of the operand is scratch and starts clear.
    7 TURN_TO "turn_to" "TM_ANGLE" (angle I16 Angle) patch 1 2;
    /// Moves to the point at once.
    8 TELEPORT "teleport" "TM_POS_POINT" (point U8 Point);
    /// Records the label number and its offset.
    9 LABEL "label" "TM_LABEL" (number U8 Label);
    /// Jumps without giving up the tick.
    10 GOTO "goto" "TM_GOTO" (target I16 Jump);
    /// Stops the Track.
    11 STOP "stop" "TM_STOP" ();
    /// As `go_to`, facing away.
    12 BACK_TO "back_to" "TM_GOTO_SYM_POINT" (point U8 Point);
    /// Waits for that many animation ends. Scratch starts at 0.
    13 WAIT_ANIMS "wait_anims" "TM_WAIT_NB_ANIM" (count U8 Number, done U8 Scratch(Zero)) patch 2 1;
    /// Plays once at the actor.
    14 PLAY_SAMPLE "play_sample" "TM_SAMPLE" (sample I16 Asset(Sample));
    /// Aims a sprite actor in space; waits until within 50, then snaps to the point.
    15 FLY_TO "fly_to" "TM_GOTO_POINT_3D" (point U8 Point);
    /// Travel speed of a sprite or wagon; turning speed of any other actor.
    16 SET_SPEED "set_speed" "TM_SPEED" (speed I16 Number);
    /// Sets actor flag bit 13.
    17 SET_BACKGROUND "set_background" "TM_BACKGROUND" (on U8 Flag);
    /// Waits. Scratch starts at 0.
    18 WAIT_SECONDS "wait_seconds" "TM_WAIT_NB_SECOND" (count U8 Number, deadline U32 Scratch(Zero)) patch 2 4;
    /// Removes the body.
    19 REMOVE_BODY "remove_body" "TM_NO_BODY" ();
    /// Faces that way at once.
    20 SET_ANGLE "set_angle" "TM_BETA" (angle I16 Angle);
    /// Starts a door sliding towards -X.
    21 OPEN_LEFT "open_left" "TM_OPEN_LEFT" (distance I16 Number);
    /// The same towards +X.
    22 OPEN_RIGHT "open_right" "TM_OPEN_RIGHT" (distance I16 Number);
    /// The same towards -Z.
    23 OPEN_UP "open_up" "TM_OPEN_UP" (distance I16 Number);
    /// The same towards +Z.
    24 OPEN_DOWN "open_down" "TM_OPEN_DOWN" (distance I16 Number);
    /// Starts a door sliding back.
    25 CLOSE "close" "TM_CLOSE" ();
    /// Waits until the door stops.
    26 WAIT_DOOR "wait_door" "TM_WAIT_DOOR" ();
    /// Plays once at a random pitch.
    27 PLAY_SAMPLE_RANDOM "play_sample_random" "TM_SAMPLE_RND" (sample I16 Asset(Sample));
    /// Makes it the actor's looping sound.
    28 LOOP_SAMPLE "loop_sample" "TM_SAMPLE_ALWAYS" (sample I16 Asset(Sample));
    /// Stops it.
    29 STOP_SAMPLE "stop_sample" "TM_SAMPLE_STOP" (sample I16 Asset(Sample));
    /// Plays a video.
    30 PLAY_VIDEO "play_video" "TM_PLAY_ACF" (name U8 Video);
    /// Repeat count for the next `play_sample_flat` of any actor.
    31 SET_SAMPLE_REPEATS "set_sample_repeats" "TM_REPEAT_SAMPLE" (count I16 Number);
    /// Plays without a position, then resets the repeat count to 1.
    32 PLAY_SAMPLE_FLAT "play_sample_flat" "TM_SIMPLE_SAMPLE" (sample I16 Asset(Sample));
    /// Turns a 3D actor to the hero and waits. Scratch starts at -1.
    33 FACE_HERO "face_hero" "TM_FACE_TWINSEN" (goal I16 Scratch(MinusOne)) patch 1 2;
    /// Turns a 3D actor either way by less than range and waits. Scratch starts at -1.
    34 TURN_RANDOM "turn_random" "TM_ANGLE_RND" (range I16 Angle, goal I16 Scratch(MinusOne)) patch 3 2;
    /// Nothing; carries no text.
    35 REMARK "remark" "TM_REM" ();
    /// Waits. Scratch starts at 0.
    36 WAIT_TENTHS "wait_tenths" "TM_WAIT_NB_DIZIEME" (count U8 Number, deadline U32 Scratch(Zero)) patch 2 4;
    /// Nothing.
    37 DO "do" "TM_DO" ();
    /// Changes a sprite actor's sprite.
    38 SET_SPRITE "set_sprite" "TM_SPRITE" (sprite I16 Sprite);
    /// Waits 0 to bound-1 seconds. Scratch starts at 0.
    39 WAIT_SECONDS_RANDOM "wait_seconds_random" "TM_WAIT_NB_SECOND_RND" (bound U8 Number, deadline U32 Scratch(Zero)) patch 2 4;
    /// Nothing.
    40 SHOW_TIMER "show_timer" "TM_AFF_TIMER" ();
    /// Sets the animation frame of a 3D actor.
    41 SET_FRAME "set_frame" "TM_SET_FRAME" (frame U8 Number);
    /// Shows a frame of an animated sprite.
    42 SET_FILM_FRAME "set_film_frame" "TM_SET_FRAME_3DS" (frame U8 Number);
    /// Sets its first frame.
    43 SET_FILM_START "set_film_start" "TM_SET_START_3DS" (frame U8 Number);
    /// Sets its last frame.
    44 SET_FILM_END "set_film_end" "TM_SET_END_3DS" (frame U8 Number);
    /// Plays it from the first frame.
    45 PLAY_FILM "play_film" "TM_START_ANIM_3DS" (fps U8 Number);
    /// Stops it.
    46 STOP_FILM "stop_film" "TM_STOP_ANIM_3DS" ();
    /// Waits until it reaches the last frame or stops.
    47 WAIT_FILM "wait_film" "TM_WAIT_ANIM_3DS" ();
    /// Waits for that frame.
    48 WAIT_FILM_FRAME "wait_film_frame" "TM_WAIT_FRAME_3DS" (frame U8 Number);
    /// Waits 0 to bound-1 tenths. Scratch starts at 0.
    49 WAIT_TENTHS_RANDOM "wait_tenths_random" "TM_WAIT_NB_DIZIEME_RND" (bound U8 Number, deadline U32 Scratch(Zero)) patch 2 4;
    /// Sets the shared random pitch range.
    50 SET_SAMPLE_SPREAD "set_sample_spread" "TM_DECALAGE" (spread I16 Number);
    /// Sets the shared pitch.
    51 SET_SAMPLE_PITCH "set_sample_pitch" "TM_FREQUENCE" (pitch I16 Number);
    /// Sets the shared volume.
    52 SET_SAMPLE_VOLUME "set_sample_volume" "TM_VOLUME" (volume U8 Number);
}
