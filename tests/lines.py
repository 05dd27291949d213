"""Random command lines, most of them sensible, for the property tests."""

import re

from hypothesis import strategies as st

CAST = {
    "wfrp": [
        "add Anka pc ws=45 bs=40 s=40 t=35 i=50 ag=30 wp=30 int=30 w=12 ap=1 weapon=Axe:8:impale"
        " weapon=Bow:7:ranged fortune=3 fate=2 resolve=1 resilience=1",
        "add Bruno pc ws=35 s=30 t=20 i=30 ag=20 wp=20 w=6 weapon=Net:3:entangle trait=Champion",
        "add Mook x3 ws=30 s=30 t=30 i=30 ag=20 wp=20 w=7 ap=1 weapon=Club:7:hack trait=Venom",
    ],
    "dh": [
        "add Anka pc ws=45 bs=50 s=40 t=35 ag=30 w=12 ap=1 weapon=Axe:1d10+SB:tearing"
        " weapon=Bow:1d10+3:semi3:auto6:clip9:range30 wp=35 int=40 medicae=40 fate=3",
        "add Bruno pc ws=35 s=30 t=20 ag=20 w=6 weapon=Net:1d5",
        "add Mook x3 ws=30 bs=30 s=30 t=30 ag=20 wp=25 w=7 ap=1 weapon=Club:1d10+1:primitive",
    ],
}
PARTS = {
    "where": ["0", "-8", "25", "60", "well", "an", "m1"],
    "who": ["an", "br", "m1", "m2", "m3", "m4", "an", "m1", "pcs", "m1-3", "tr"],
    "one": ["an", "br", "m1", "m2", "m3"],
    "die": ["", "", "01", "11", "23", "50", "66", "97", "00", "+2", "-1", "?"],
    "n": ["1", "2", "3", "7", "12"],
    "cond": ["ab", "bl", "bk", "fa", "pr", "st", "su", "un", "po", "et", "bn", "fi"],
    "change": [
        "ws+10",
        "t-10",
        "s+20",
        "ap+1",
        "attack-10",
        "sl+1",
        "damage+tb",
        "ws-1d10",
        "trait=Ward:8",
        "trait=Hide",
    ],
    "word": [
        "",
        "",
        "",
        "with fists",
        "damage+1",
        "charge",
        "dodge",
        "with bow",
        "with bow auto",
        "called=head",
        "allout",
        *["free", "dual", "with bite free", "with breath", "with stomp", "dark", "deathblow"],
    ],
    "power": ["frenzy", "hatred", "flight", "fury", "ghostly howl", "fast shot", "battle rage"],
    "trick": ["feint", "disarm", "beat blade", "distract", "chill grasp", "petrifying gaze"],
    "lore": ["fire", "metal", "heavens", "life", "witchcraft", "beasts", "death", "shadows"],
    "spell": ["lash", "bark", "Fog cn=1"],
    "magic": ["", "", "rider", "ingredient", "warpstone", "grimoire", "dispel=br", "arc=m2"],
    "deed": ["unjam", "extinguish", "overwatch", "advance", "delay", "ready", "invoke", "refill"],
    "blow": ["feint", "stun", "knockdown", "manoeuvre", "grapple", "staunch", "treat"],
    "luck": ["reroll", "degree", "heal", "stunned", "initiative", "burn"],
    "way": [
        "",
        "swift",
        "lightning",
        "guarded",
        "intomelee",
        "aimed",
        "metres=3",
        "total=9",
        "dual",
    ],
    "aim": ["", "", "damage", "hold", "escape"],
}
MAGIC = [
    "set {who} int=60 fel=50 lore={lore} spell=Lash:2:missile3:targets2"
    " prayer=Hymn:heal1d5:ws+10:rounds2",
    "set {who} int=60 spell=Bark:3:touch:t+10:stunned1:rounds=wpb/2:extend sin={n}",
    *["cast {spell} by {one} at {who} {die} {magic}", "channel {spell} by {one} {die}"] * 2,
    *["pray hymn by {one} at {who} {die}", "dispel by {one} {die}", "dispel bark by {one} {die}"],
    *["interrupt {one} {die}", "corruption {who} major", "darkdeal an", "mishap {one} minor"],
]
FIREFIGHT = [
    *["{deed} {one} {die}", "{deed} {one}", "{blow} {one} by {one} {die}", "fate an {luck}"] * 2,
    *["cover {who} {n}", "suppress m1-3 by an {die}", "attack {one} by {one} {way} {die}"],
    *["option injury full", "fear {who} 2 {die}", "{who} pinned", "roll {one} fire {die}"],
    "set {who} psy=3 wp=40 power=Dart:8:damage=1d10:overbleed3 power=Veil:4:sustained:dodge+10",
    *["manifest dart by {one} at {who}", "manifest veil by {one} 9", "sustain veil by {one}"],
    *["set {one} weapon=Frag:2d10:thrown:blast3", "attack an,br by {one} with frag {die}"],
    *["suffer {one} Dread untilwp half", "set {one} minion=yes", "crit {one} head energy {n}"],
]
USING = [
    *MAGIC,
    *["use {one} {power} {die}", "{trick} {one} by {one} {die}", "grapple {one} {aim} {die}"],
    *["mount {one} on {one}", "dismount {one}", "fall {one} {n}", "sprint {one} {die}"],
    *["extended {n} {one} t {die}", "attack m1-3 by an {word}", "reload {one} {die}"],
]
# Lines for a fight with places, in either game. Each {word} is filled in from PARTS.
PLACES = [
    *["distance {n}", "distance 40", "spot well {n}", "set {who} place={where}"],
    *["move {who} to {where}", "move {one} from {where} {n}", "sprint {one} to {where} {die}"],
    *["flee {one} from {where}", "retreat {one} to {where}", "attack {one} with bow yards={n}"],
    *["move {one} half to {where}", "run {who} from {where}", "fix except={one}"],
]
# The lines that the property tests draw from. A new verb goes here.
FORMS = [
    *PLACES,
    *["give {who} sword, mail shirt", "give {one} crossbow with {n} bolts", "repair {who}"],
    *["give {one} all from {one}", "morale {who}", "aftermath", "option results foes"],
    *["injury {one} ours", "suffer {one} ours"],
    *["next"] * 8,
    *["attack {one} {word} {die} {die}", "attack {one} by {one} {word} {die}"] * 3,
    *["{who} {cond}", "{who} {cond} {n}", "{who} {cond} -1", "{who} -{n}", "{who} +{n}"],
    *["round", "wait", "turn {one}", "start", "end fight", "undo", "undo", "redo"],
    *["remove {who}", "kill {who}", "out {who}", "back {who}", "order {one} before {one}"],
    *["bandage {one} {die}", "number {one} 0", "number {one} 4"],
    *["add Mook t=30 init={n} w=5", "add Stranger", "set {who} init={n}", "set {who} w={n}"],
    "add Troll ws=30 t=40 w=9 size=large trait=Regenerate trait=Swarm trait=Unstable weapon=Fist:9",
    *["roll {one} {cond} {die}", "roll {one} init {n}", "roll 2d10", "damage {who} {n}"],
    *["test {who} t {die}", "test {one} s {die} vs {one} s", "recover {one} {cond} {die}"],
    *["fix roll={die}", "fix hard", "fortune an {die}", "fortune an sl", "deflect", "fate an"],
    *["fix step=-{n} roll={die}", "fix step=-{n} as {one} -{n}", "undo step=-{n}"],
    *["fix step=-{n} target={one}", "fix step=-{n} {n}", "resilience an 11"],
    *["adv {who} +{n}", "resolve an {cond}", "stand {one}", "hide {one}", "rest {who} {n}"],
    *[
        "engage {one} {one}",
        "retreat {one}",
        "flee {one}",
        "defend {one}",
        "aim {one}",
        "run {one}",
    ],
    *["effect {who} {change} for {n}", "effect {one} Might {change} {change}", "unset {one} might"],
    *["define Hide {change}", "set {one} trait=Hide:2", "set {one} trait=Fast", "set {who} t=+{n}"],
    *["count {who} arrows +{n}", "wield an bow", "wield {one} fists", "fix step=-{n} {change}"],
    *["attack an by m1-3 {word} {die}", "attack m1 by pcs {die}", "test {one} t sl+1 {die}"],
    *["{one} takes {n} damage", "{one} charges {one}", "stun {one}", "mooks lose {n} wounds"],
    *[
        "crit {one} {die}",
        "injury {one} Gash -{n} {cond}1 {change} for {n} days",
        "sleep",
        "days {n}",
    ],
    *["suffer {one} Slip {change} for 2 rounds", "treat {who} by {one} {die}", "draught {one}"],
    *[
        "add Wolf t=30 w=5 arrives={n}",
        "set {one} arrives={n}",
        "unset {one} gash",
        "set {one} crits=1",
    ],
    *["injury {one} Stump amputation", "surgery {one} by an", "party save", "add party"],
    *["fortune an first", "resolve an psychology"],
    *USING,
    *FIREFIGHT,
    *["set {one} trait={power}", "set {one} talent={trick}", "set {one} armour=Mail:2:all:partial"],
    *["option sl fast", "option copies together", "option criticals up-in-arms"],
    *["fear {one} {n} from {one}", "terror {one} 2", "effect {who} glow until {one}", "reload an"],
    *[
        "option advantage group",
        "option initiative d10",
        "option cap ib",
        "rules core",
        "rules starter",
    ],
]


_ANY_PART = {name: st.sampled_from(choices) for name, choices in PARTS.items()}


def lines(forms=FORMS):
    """A strategy for a line: one of the forms, with any of the `PARTS` for each `{name}` in it."""
    return _filled_in(st.sampled_from(forms))


@st.composite
def _filled_in(draw, any_form):
    return re.sub(r"\{(\w+)\}", lambda gap: draw(_ANY_PART[gap[1]]), draw(any_form))
