//! The engine's enumerations and flags, each with its name in sources and in the engine.

mod words;

use words::words;
pub use words::{Vocabulary, Word};

words! {
    /// What an actor does. Each entity says which animation that is, and may have higher numbers.
    enum GenericAnimation "GEN_ANIM_" {
        0 Idle "idle" "RIEN",
        1 Walk "walk" "MARCHE",
        2 BackUp "back_up" "RECULE",
        3 TurnLeft "turn_left" "GAUCHE",
        4 TurnRight "turn_right" "DROITE",
        5 TakeHit "take_hit" "ENCAISSE",
        6 Shock "shock" "CHOC",
        7 Fall "fall" "TOMBE",
        8 Land "land" "RECEPTION",
        9 LandHard "land_hard" "RECEPTION_2",
        10 Die "die" "MORT",
        11 Action "action" "ACTION",
        12 ClimbUp "climb_up" "MONTE",
        13 Ladder "ladder" "ECHELLE",
        14 Jump "jump" "SAUTE",
        15 Throw "throw" "LANCE",
        16 Hide "hide" "CACHE",
        17 Hit1 "hit_1" "COUP_1",
        18 Hit2 "hit_2" "COUP_2",
        19 Hit3 "hit_3" "COUP_3",
        20 Find "find" "TROUVE",
        21 Drown "drown" "NOYADE",
        22 Shock2 "shock_2" "CHOC2",
        23 Sword "sword" "SABRE",
        24 DrawWeapon "draw_weapon" "DEGAINE",
        25 JumpLeft "jump_left" "SAUTE_GAUCHE",
        26 JumpRight "jump_right" "SAUTE_DROIT",
        27 Push "push" "POUSSE",
        28 Talk "talk" "PARLE",
        29 Dart "dart" "DART",
        30 ClimbDown "climb_down" "DESCEND",
        31 LadderDown "ladder_down" "ECHDESC",
        32 Dock "dock" "ARRIMAGE",
        33 Skate "skate" "SKATE",
        34 SkateLeft "skate_left" "SKATEG",
        35 Blowgun "blowgun" "SARBACANE",
        36 GloveRight "glove_right" "GANT_DROIT",
        37 GloveLeft "glove_left" "GANT_GAUCHE",
        38 LaserPistol "laser_pistol" "PISTOLASER",
        39 Lightning "lightning" "FOUDRE",
        40 DodgeRight "dodge_right" "ESQUIVE_DROITE",
        41 DodgeLeft "dodge_left" "ESQUIVE_GAUCHE",
        42 DodgeForward "dodge_forward" "ESQUIVE_AVANT",
        43 DodgeBack "dodge_back" "ESQUIVE_ARRIERE",
        44 Fire "fire" "FEU",
        45 Blowtron "blowtron" "SARBATRON",
        46 Gas "gas" "GAZ",
        47 Labyrinth "labyrinth" "LABYRINTHE",
    }
}

words! {
    /// How an actor looks. Each entity says which model that is, and may have higher numbers.
    enum GenericBody "GEN_BODY_" {
        0 Normal "normal" "NORMAL",
        1 Tunic "tunic" "TUNIQUE",
        2 Sword "sword" "SABRE",
        3 Blowgun "blowgun" "SARBACANE",
        4 Blowtron "blowtron" "SARBATRON",
        5 Glove "glove" "GANT",
        6 LaserPistol "laser_pistol" "PISTOLASER",
        7 Wizard "wizard" "MAGE",
        8 WizardBlowgun "wizard_blowgun" "MAGE_SARBACANE",
        9 Fire "fire" "FEU",
        10 TunicFiring "tunic_firing" "TUNIQUE_TIR",
        11 WizardFiring "wizard_firing" "MAGE_TIR",
        12 Labyrinth "labyrinth" "LABYRINTHE",
    }
}

words! {
    /// What steers an actor.
    enum MoveType "MOVE_" {
        0 Still "still" "NO_MOVE",
        1 Manual "manual" "MANUAL",
        2 Follow "follow" "FOLLOW",
        3 Track "track" "TRACK",
        4 Follow2 "follow_2" "FOLLOW_2",
        5 TrackAttack "track_attack" "TRACK_ATTACK",
        6 SameXz "same_xz" "SAME_XZ",
        7 Penguin "penguin" "PINGOUIN",
        8 Wagon "wagon" "WAGON",
        9 Circle "circle" "CIRCLE",
        10 Circle2 "circle_2" "CIRCLE2",
        11 SameXzAngle "same_xz_angle" "SAME_XZ_BETA",
        12 Buggy "buggy" "BUGGY",
        13 BuggyManual "buggy_manual" "BUGGY_MANUAL",
    }
}

words! {
    /// The hero's behaviour, outfit or vehicle. It is also the number of his entity.
    enum HeroMode "C_" {
        0 Normal "normal" "NORMAL",
        1 Athletic "athletic" "SPORTIF",
        2 Aggressive "aggressive" "AGRESSIF",
        3 Discreet "discreet" "DISCRET",
        4 Protopack "protopack" "PROTOPACK",
        5 Double "double" "DOUBLE",
        6 Conch "conch" "CONQUE",
        7 DivingInside "diving_inside" "SCAPH_INT_NORM",
        8 Jetpack "jetpack" "JETPACK",
        9 DivingInsideAthletic "diving_inside_athletic" "SCAPH_INT_SPOR",
        10 DivingOutside "diving_outside" "SCAPH_EXT_NORM",
        11 DivingOutsideAthletic "diving_outside_athletic" "SCAPH_EXT_SPOR",
        12 Buggy "buggy" "BUGGY",
        13 Skeleton "skeleton" "SKELETON",
    }
}

words! {
    /// What a zone does.
    enum ZoneKind "" {
        0 Exit "exit" "",
        1 Camera "camera" "",
        2 Scenario "scenario" "",
        3 Fragment "fragment" "",
        4 Bonus "bonus" "",
        5 Text "text" "",
        6 Ladder "ladder" "",
        7 Conveyor "conveyor" "",
        8 Damage "damage" "",
        9 Rail "rail" "",
    }
}

words! {
    /// How a test compares a condition with its value.
    enum Comparison "LT_" {
        0 Equal "==" "EQUAL",
        1 Greater ">" "SUP",
        2 Less "<" "LESS",
        3 AtLeast ">=" "SUP_EQUAL",
        4 AtMost "<=" "LESS_EQUAL",
        5 Different "!=" "DIFFERENT",
    }
}

words! {
    /// What an actor is, as the scene gives it.
    flags ActorFlags "" {
        0 HITS_ACTORS "hits_actors" "CHECK_OBJ_COL",
        1 HITS_SCENERY "hits_scenery" "CHECK_BRICK_COL",
        2 TESTS_ZONES "tests_zones" "CHECK_ZONE",
        3 CLIPPED "clipped" "SPRITE_CLIP",
        4 PUSHABLE "pushable" "PUSHABLE",
        5 LOW_COLLISION "low_collision" "COL_BASSE",
        6 READS_GROUND "reads_ground" "CHECK_CODE_JEU",
        7 FLOOR_ONLY "floor_only" "CHECK_ONLY_FLOOR",
        9 INVISIBLE "invisible" "INVISIBLE",
        10 SPRITE "sprite" "SPRITE_3D",
        11 CAN_FALL "can_fall" "OBJ_FALLABLE",
        12 NO_SHADOW "no_shadow" "NO_SHADOW",
        13 BACKGROUND "background" "OBJ_BACKGROUND",
        14 CARRIER "carrier" "OBJ_CARRIER",
        15 SMALL_BOX "small_box" "MINI_ZV",
        16 INVALID_POSITION "invalid_position" "POS_INVALIDE",
        17 NO_SHOCK "no_shock" "NO_CHOC",
        18 FILM "film" "ANIM_3DS",
        19 NO_PRE_CLIP "no_pre_clip" "NO_PRE_CLIP",
        20 DEPTH_BUFFERED "depth_buffered" "OBJ_ZBUFFER",
        21 IN_WATER "in_water" "OBJ_IN_WATER",
    }
}

words! {
    /// What an actor is doing, as the engine keeps it at run time.
    flags WorkFlags "" {
        0 WAIT_HIT_FRAME "wait_hit_frame" "WAIT_HIT_FRAME",
        1 HITTING "hitting" "OK_HIT",
        2 ANIMATION_ENDED "animation_ended" "ANIM_END",
        3 NEW_FRAME "new_frame" "NEW_FRAME",
        4 DRAWN "drawn" "WAS_DRAWN",
        5 DEAD "dead" "OBJ_DEAD",
        6 DOOR_MOVING "door_moving" "AUTO_STOP_DOOR",
        7 ANIMATION_TURNS "animation_turns" "ANIM_MASTER_ROT",
        8 FALLING "falling" "FALLING",
        9 SUPER_HITTING "super_hitting" "OK_SUPER_HIT",
        10 SHIELDED "shielded" "FRAME_SHIELD",
        11 SHADOW_DRAWN "shadow_drawn" "DRAW_SHADOW",
        12 WEIGHTLESS "weightless" "ANIM_MASTER_GRAVITY",
        13 SKATING "skating" "SKATING",
        14 DEFLECTING "deflecting" "OK_RENVOIE",
        15 LEFT_JUMP "left_jump" "LEFT_JUMP",
        16 RIGHT_JUMP "right_jump" "RIGHT_JUMP",
        17 WAIT_SUPER_HIT "wait_super_hit" "WAIT_SUPER_HIT",
        18 TRACK_TURNS "track_turns" "TRACK_MASTER_ROT",
        19 FLYING "flying" "FLY_JETPACK",
        20 IGNORES_GROUND "ignores_ground" "DONT_PICK_CODE_JEU",
        21 MANUAL_FRAME "manual_frame" "MANUAL_INTER_FRAME",
        22 WAIT_POSITION "wait_position" "WAIT_COORD",
        23 CHECK_FALLING "check_falling" "CHECK_FALLING",
    }
}

words! {
    /// The keys that are held.
    flags Inputs "I_" {
        0 UP "up" "UP",
        1 DOWN "down" "DOWN",
        2 LEFT "left" "LEFT",
        3 RIGHT "right" "RIGHT",
        4 THROW "throw" "THROW",
        5 BEHAVIOUR "behaviour" "COMPORTEMENT",
        6 INVENTORY "inventory" "INVENTORY",
        7 ACTION "action" "ACTION_M",
        8 TALK "talk" "ACTION_ALWAYS",
        9 RECENTRE "recentre" "RETURN",
        10 MENUS "menus" "MENUS",
        11 HOLOMAP "holomap" "HOLOMAP",
        12 PAUSE "pause" "PAUSE",
        13 DODGE "dodge" "ESQUIVE",
        14 NORMAL "normal" "NORMAL",
        15 ATHLETIC "athletic" "SPORTIF",
        16 AGGRESSIVE "aggressive" "AGRESSIF",
        17 DISCREET "discreet" "DISCRET",
        18 HELP "help" "HELP",
        19 SAVE "save" "SAVE",
        20 LOAD "load" "LOAD",
        21 OPTIONS "options" "OPTIONS",
        22 CAMERA "camera" "CAMERA",
        23 CAMERA_UP "camera_up" "CAMERA_LEVEL_PLUS",
        24 CAMERA_DOWN "camera_down" "CAMERA_LEVEL_MOINS",
        25 WEAPON_1 "weapon_1" "WEAPON_1",
        26 WEAPON_2 "weapon_2" "WEAPON_2",
        27 WEAPON_3 "weapon_3" "WEAPON_3",
        28 WEAPON_4 "weapon_4" "WEAPON_4",
        29 WEAPON_5 "weapon_5" "WEAPON_5",
        30 WEAPON_6 "weapon_6" "WEAPON_6",
        31 WEAPON_7 "weapon_7" "WEAPON_7",
    }
}

words! {
    /// What an actor drops or a zone hides.
    flags Bonuses "" {
        4 MONEY "money" "",
        5 LIFE "life" "",
        6 MAGIC "magic" "",
        7 KEY "key" "",
        8 CLOVER "clover" "",
    }
}

words! {
    /// The sides of a zone. North is towards -z and east towards +x.
    flags Sides "" {
        0 NORTH "north" "",
        1 SOUTH "south" "",
        2 EAST "east" "",
        3 WEST "west" "",
    }
}

words! {
    /// How a camera zone works.
    flags CameraFlags "" {
        0 ENABLED "enabled" "",
        3 RE_AIMS "re_aims" "",
    }
}

words! {
    /// The game variables to which the engine itself gives a meaning. The first 40 are the inventory.
    enum EngineVariable "FLAG_" {
        0 Holomap "holomap" "HOLOMAP",
        1 MagicBall "magic_ball" "BALLE_MAGIQUE",
        2 Darts "darts" "DART",
        3 SendellBall "sendell_ball" "BOULE_SENDELL",
        4 Tunic "tunic" "TUNIQUE",
        5 Pearl "pearl" "PERLE",
        6 PyramidKey "pyramid_key" "CLEF_PYRAMID",
        7 SteeringWheel "steering_wheel" "VOLANT",
        8 Money "money" "MONEY",
        9 LaserPistol "laser_pistol" "PISTOLASER",
        10 Sword "sword" "SABRE",
        11 Glove "glove" "GANT",
        12 Protopack "protopack" "PROTOPACK",
        13 FerryTicket "ferry_ticket" "TICKET_FERRY",
        14 MecaPenguin "meca_penguin" "MECA_PINGOUIN",
        15 Gazogem "gazogem" "GAZOGEM",
        16 HalfMedallion "half_medallion" "DEMI_MEDAILLON",
        17 GallicAcid "gallic_acid" "ACIDE_GALLIQUE",
        18 Song "song" "CHANSON",
        19 LightningRing "lightning_ring" "ANNEAU_FOUDRE",
        20 Umbrella "umbrella" "PARAPLUIE",
        21 Gems "gems" "GEMME",
        22 Conch "conch" "CONQUE",
        23 Blowgun "blowgun" "SARBACANE",
        24 RouteDisc "route_disc" "DISQUE_ROUTE",
        25 FireflyTart "firefly_tart" "TART_LUCI",
        26 Radio "radio" "RADIO",
        27 Flower "flower" "FLEUR",
        28 Slate "slate" "ARDOISE",
        29 Translator "translator" "TRADUCTEUR",
        30 Diploma "diploma" "DIPLOME",
        31 FrancoFragment "franco_fragment" "DMKEY_KNARTA",
        32 SupFragment "sup_fragment" "DMKEY_SUP",
        33 MosquibeeFragment "mosquibee_fragment" "DMKEY_MOSQUI",
        34 WannieFragment "wannie_fragment" "DMKEY_BLAFARD",
        35 QueenKey "queen_key" "CLE_REINE",
        36 Pickaxe "pickaxe" "PIOCHE",
        37 BurgomasterKey "burgomaster_key" "CLEF_BOURGMESTRE",
        38 BurgomasterNote "burgomaster_note" "NOTE_BOURGMESTRE",
        39 ProtectionSpell "protection_spell" "PROTECTION",
        40 DivingSuit "diving_suit" "SCAPHANDRE",
        79 StatueRisen "statue_risen" "CELEBRATION",
        94 DinoJourney "dino_journey" "DINO_VOYAGE",
        235 VideosSeen1 "videos_seen_1" "ACF",
        236 VideosSeen2 "videos_seen_2" "ACF2",
        237 VideosSeen3 "videos_seen_3" "ACF3",
        249 EscapePressed "escape_pressed" "ESC",
        251 Clovers "clovers" "CLOVER",
        252 VehicleTaken "vehicle_taken" "VEHICULE_PRIS",
        253 Chapter "chapter" "CHAPTER",
        254 OnZeelich "on_zeelich" "PLANETE_ESMER",
    }
}
